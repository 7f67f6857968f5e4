//! Chooses how to read and stat the entries of one directory, or the operands.

use std::time::Duration;

use super::{
    Conditions, Decision, FEW_ENTRIES, Method, ONE_PROCESSOR, PROC_SHOWS_THREADS,
    SCARCE_DESCRIPTORS, SLOW_CALL, TOO_LITTLE,
};
use crate::gather::engine::queue::Batching;
use crate::gather::mount::Kind;
use crate::sys::engine::EngineChoice;

/// Up to this many entries, the ring is ahead of every other lister in both time and system calls.
/// Threads are faster still, and with more entries their lead is noticeable.
const MOST_FOR_RING: usize = 30_000;
/// If fewer than one name in this many needs a stat, reading is most of the work, which the ring
/// cannot share.
const NAMES_PER_STAT: usize = 4;
/// After this many quick calls, an overlay's layers are local.
const QUICK_CALLS: usize = 16;
/// Reading this many names takes about as long as starting several threads.
const NAMES_PER_READER: usize = 1500;
/// With two, `-l` takes a quarter longer over 20,000 cold entries on ext4.
const READERS_OF_COLD_DIRECTORY: usize = 8;
/// XFS reads this many inodes at once. With twice as many in a batch, each thread comes back for a
/// block that a spinning disk has passed, and `-l` takes a third longer there.
const INODES_PER_READ: u32 = 32;
/// A worker takes so long over this many entries that the others run out of directories. With fewer
/// entries, one thread is also best for a quick FUSE daemon, since many daemons serve one lookup at
/// a time.
const MANY_FOR_WORKER: usize = 4096;
/// The entries in one batch: enough to make taking a batch cheap, and few enough that all threads
/// end together.
const BATCH: usize = 24;
/// While one thread reads this many bytes, the others do not run out of entries and leave. With
/// whole blocks, threads take 1.5 times as long over 1,000 entries.
const SHARED_BLOCK: usize = 8 << 10;

#[derive(Clone, Copy)]
pub struct ScanLoad {
    pub caller: Caller,
    /// Whether a ring is available that supports every request needed here.
    pub has_ring: bool,
    /// Whether the directory can be read in parts.
    pub can_split: bool,
    /// Whether fetching metadata opens descriptors, and too few are free for many threads at once.
    pub lacks_descriptors: bool,
    /// The estimated number of names in the directory.
    pub names: usize,
    /// How many of the names need a stat, and how many have had one.
    pub to_stat: usize,
    pub stats_done: usize,
    /// How many threads are working on the directory.
    pub busy: usize,
    /// How many more threads could run during one thread's waits.
    pub overlap: usize,
}

/// Which thread gathers a directory, and so what else runs meanwhile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// The main thread, which lists nothing else.
    Alone,
    /// The main thread, which gathers several directories in turn.
    InTurn,
    /// A worker, while others are busy with other directories.
    Worker,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub decision: Decision,
    /// How many threads read the directory, each its own part.
    pub readers: usize,
    /// The most bytes to read at a time.
    pub block: usize,
    pub batch: Batching,
    /// How many entries a thread stats between two readings of the clock.
    pub entries_per_timing: usize,
    /// An entry that takes longer than this counts as slow.
    pub slow_threshold: Duration,
}

pub fn plan(conditions: &Conditions, load: &ScanLoad) -> Plan {
    let is_local = conditions.is_local();
    let most_readers = if conditions.is_slow() {
        READERS_OF_COLD_DIRECTORY
    } else {
        conditions.useful_processors()
    };
    let readers = if load.can_split && load.caller != Caller::Worker {
        (load.names / NAMES_PER_READER).clamp(1, most_readers)
    } else {
        1
    };
    let decision = decide(conditions, load, readers);
    let has_threads = matches!(decision.method, Method::Threads(_));
    let shares_blocks = has_threads && is_local && readers == 1 && !conditions.is_slow();
    let batch = match (conditions.is_slow(), is_local) {
        (false, _) => Batching::InOrder(BATCH),
        (true, true) => Batching::ByInode(INODES_PER_READ),
        (true, false) => Batching::InOrder(1),
    };
    Plan {
        decision,
        readers: if has_threads { readers } else { 1 },
        block: if shares_blocks {
            SHARED_BLOCK
        } else {
            usize::MAX
        },
        batch,
        // A disk is fast on average even when cold, but a single slow call reveals a server.
        entries_per_timing: if is_local { batch.size() } else { 1 },
        slow_threshold: slow_threshold(conditions.volume, load.busy),
    }
}

fn decide(conditions: &Conditions, load: &ScanLoad, readers: usize) -> Decision {
    let ring = |reason| Decision {
        method: Method::Ring,
        reason,
    };
    let Conditions { volume, .. } = *conditions;
    let processors = conditions.useful_processors();
    let threads = (conditions.requests()).min(processors.max(load.overlap.saturating_add(1)));
    let has_local_speed =
        conditions.is_local() || (volume == Kind::Overlay && !conditions.is_slow());
    let can_use_ring =
        load.has_ring && has_local_speed && load.caller != Caller::Worker && load.to_stat > 0;
    let suits_ring = load.caller == Caller::Alone
        && processors > 1
        && load.to_stat <= MOST_FOR_RING
        && (load.to_stat > load.names / NAMES_PER_STAT || readers == 1);
    let few = if load.caller == Caller::Worker || volume == Kind::Other {
        MANY_FOR_WORKER
    } else {
        FEW_ENTRIES
    };

    if volume == Kind::Proc {
        Decision::inline(PROC_SHOWS_THREADS)
    } else if can_use_ring && conditions.engine == EngineChoice::Ring {
        ring("the ring was demanded")
    } else if load.lacks_descriptors {
        Decision::inline(SCARCE_DESCRIPTORS)
    } else if conditions.is_slow() && conditions.is_local() {
        Decision::threads(
            threads,
            "the disk is slow, so requests overlap, in the order of the inodes",
        )
    } else if conditions.is_slow() {
        Decision::threads(threads, "answers are slow, so requests overlap")
    } else if load.to_stat <= few && readers == 1 {
        Decision::inline(TOO_LITTLE)
    } else if threads == 1 {
        Decision::inline(ONE_PROCESSOR)
    } else if !can_use_ring || !suits_ring {
        Decision::threads(threads, "threads are quickest")
    } else if volume == Kind::Overlay && load.stats_done < QUICK_CALLS {
        Decision::inline("the overlay's speed is unknown")
    } else {
        ring("one local directory")
    }
}

/// The time above which a call counts as slow. It grows with the `busy` threads, because they queue
/// for a processor or a daemon and so delay each other.
fn slow_threshold(volume: Kind, busy: usize) -> Duration {
    /// A FUSE daemon's reply from its own cache can take this long on a busy machine.
    const SLOW_FOR_DAEMON: Duration = Duration::from_micros(250);
    const QUEUE_DELAY: Duration = Duration::from_micros(10);
    const QUEUE_DELAY_AT_DAEMON: Duration = Duration::from_micros(40);
    /// Without this bound, a server's latency would be mistaken for queueing among lsr's threads,
    /// and threads would leave.
    const ALWAYS_SLOW: Duration = Duration::from_micros(1500);
    ALWAYS_SLOW.min(match volume {
        Kind::Other => SLOW_FOR_DAEMON + QUEUE_DELAY_AT_DAEMON * busy as u32,
        _ => SLOW_CALL + QUEUE_DELAY * busy as u32,
    })
}

#[cfg(test)]
mod tests {
    use super::Method::{Inline, Ring, Threads};
    use super::*;
    use crate::gather::engine::policy::Conditions as C;

    const fn alone(count: usize) -> ScanLoad {
        ScanLoad {
            caller: Caller::Alone,
            has_ring: true,
            can_split: false,
            lacks_descriptors: false,
            names: count,
            to_stat: count,
            stats_done: 0,
            busy: 0,
            overlap: usize::MAX,
        }
    }

    const SOME: ScanLoad = alone(1000);
    const NAMES: ScanLoad = ScanLoad {
        to_stat: 0,
        can_split: true,
        ..alone(10_000)
    };

    /// Each row ends with the expected method and number of readers.
    #[rustfmt::skip]
    const TABLE: &[(C, ScanLoad, Method, usize)] = &[
        (C::IDLE, alone(48), Inline, 1),
        (C::IDLE, alone(49), Ring, 1),
        (C::IDLE, alone(30_000), Ring, 1),
        (C::IDLE, alone(30_001), Threads(2), 1),
        (C::BUSY, SOME, Inline, 1),
        (C::BUSY, NAMES, Inline, 1),
        (C::DEMANDED, alone(1), Ring, 1),
        (C::IDLE, ScanLoad { has_ring: false, ..SOME }, Threads(2), 1),
        (C::IDLE, ScanLoad { caller: Caller::InTurn, ..SOME }, Threads(2), 1),
        (C::IDLE, ScanLoad { caller: Caller::Worker, ..SOME }, Inline, 1),
        (C::IDLE, ScanLoad { lacks_descriptors: true, ..SOME }, Inline, 1),
        (C::IDLE, NAMES, Threads(2), 2),
        (C::with(64), NAMES, Threads(8), 6),
        (C::IDLE, ScanLoad { can_split: false, ..NAMES }, Inline, 1),
        (C::IDLE, ScanLoad { names: 1000, ..NAMES }, Inline, 1),
        (C::on(Kind::Local, 2), SOME, Ring, 1),
        (C::on(Kind::Local, 3), SOME, Threads(14), 1),
        (C::on(Kind::Local, 3), ScanLoad { caller: Caller::Worker, ..SOME }, Threads(14), 1),
        (C { processors: 1, ..C::on(Kind::Local, 50) }, SOME, Threads(128), 1),
        (C::on(Kind::Local, 3), ScanLoad { names: 20_000, ..NAMES }, Threads(14), 8),
        (C::on(Kind::Network, 0), alone(5), Inline, 1),
        (C::on(Kind::Network, 1), alone(5), Threads(14), 1),
        (C::on(Kind::Other, 50), alone(5), Threads(128), 1),
        (C::on(Kind::Other, 50), ScanLoad { overlap: 9, ..SOME }, Threads(10), 1),
        (C::on(Kind::Overlay, 0), SOME, Inline, 1),
        (C::on(Kind::Overlay, 0), ScanLoad { stats_done: 24, ..SOME }, Ring, 1),
        (C::on(Kind::Overlay, 1), ScanLoad { stats_done: 24, ..SOME }, Threads(14), 1),
        (C { engine: EngineChoice::Ring, ..C::on(Kind::Proc, 9) }, SOME, Inline, 1),
    ];

    #[test]
    fn the_method_suits_the_load() {
        for (row, (conditions, load, method, readers)) in TABLE.iter().enumerate() {
            let plan = plan(conditions, load);
            assert_eq!(
                (plan.decision.method, plan.readers),
                (*method, *readers),
                "row {row}"
            );
        }
    }

    #[test]
    fn a_slow_server_s_entries_are_taken_one_by_one() {
        let batch = |slow_calls| plan(&C::on(Kind::Network, slow_calls), &SOME).batch;
        assert_eq!([0, 1].map(batch), [BATCH, 1].map(Batching::InOrder));
    }

    #[test]
    fn a_slow_disk_s_entries_are_taken_by_inode() {
        let batch = |slow_calls| plan(&C::on(Kind::Local, slow_calls), &SOME).batch;
        assert_eq!(
            [0, 3].map(batch),
            [Batching::InOrder(BATCH), Batching::ByInode(INODES_PER_READ)]
        );
    }

    #[test]
    fn a_queue_of_lsr_s_own_making_is_not_a_slow_server() {
        assert!(slow_threshold(Kind::Other, 100) > 4 * slow_threshold(Kind::Other, 0));
    }
}
