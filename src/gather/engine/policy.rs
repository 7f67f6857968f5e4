//! Chooses how work is done. The choice changes the speed, and never the bytes.
//!
//! [`choose`] is asked again whenever more is known, so work can change its method halfway. Every
//! threshold stands in it, with its reason. `LSR_DEBUG=1` prints each new answer.

use std::ops::Range;
use std::time::Duration;

use crate::gather::mount::Kind;
use crate::sys::engine::Choice;

/// Starting the ring or a thread costs about as much as examining this many local entries.
pub const FEW_ENTRIES: usize = 48;

/// An answer from memory takes a few microseconds, and the quickest from a server about this long.
pub const SLOW_ANSWER: Duration = Duration::from_micros(100);

/// Reading a name from memory takes well under this.
pub const SLOW_NAME: Duration = Duration::from_micros(3);

/// With this many entries, the ring repays a huge page for its slots.
pub const MANY_FOR_RING: usize = 400;

/// Following this many links takes as long as checking that the ring can do so.
pub const FEW_LINKS: usize = 8;

/// Fewer entries touch too few pages to repay a huge one. If far more are foreseen, they will
/// outgrow the heap's regions, and huge pages there would only hold blocks that are no longer used.
pub const SUIT_HUGE_PAGES: Range<usize> = 2000..200_000;

/// Rendering this many entries takes a few times as long as starting a thread.
const ENTRIES_PER_RENDERER: usize = 1500;
/// Fewer entries are always rendered by one thread.
pub const LEAST_FOR_RENDERERS: usize = 2 * ENTRIES_PER_RENDERER;

/// Enough for every thread that lsr can start to hold one directory and count another's entries.
pub const DESCRIPTORS_FOR_COUNTING: usize = 512;

/// Left for the ring, git, and the files that hold the locale and the owners.
const RESERVED_DESCRIPTORS: usize = 16;

/// How many directories may stay open for those below them, given the free descriptors.
pub fn parents_to_hold(descriptors: usize) -> usize {
    /// Few trees are deeper.
    const MOST_PARENTS: usize = 16;
    MOST_PARENTS.min(descriptors.saturating_sub(RESERVED_DESCRIPTORS) / 4)
}

/// What is known when a choice is made.
#[derive(Clone, Copy)]
pub struct Facts {
    pub engine: Choice,
    pub processors: usize,
    pub volume: Kind,
    /// How many answers have been slow lately.
    pub slow_answers: usize,
    pub work: Work,
}

#[derive(Clone, Copy)]
pub enum Work {
    /// The entries of one directory, or the operands.
    Entries {
        caller: Caller,
        may_use_ring: bool,
        /// Examining opens descriptors, and there are too few for many threads to do that at once.
        lacks_descriptors: bool,
        /// How many names there are in all, as far as can be foreseen.
        names: usize,
        /// How many of those are to be examined, and how many have been.
        to_examine: usize,
        examined: usize,
        /// How many threads are at work on them.
        busy: usize,
        /// How many more than one the waits have room for.
        overlap: usize,
    },
    /// The directories of a tree, or of several operands.
    Directories {
        waiting: usize,
        /// How many more descriptors can be opened.
        descriptors: usize,
        /// Each directory must be finished before the next is begun.
        is_sequential: bool,
    },
    /// The lines of a listing that has been gathered.
    Rendering { entries: usize, descriptors: usize },
}

/// What else goes on while a directory is gathered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// It is all that is listed.
    Alone,
    /// It is one of several, which the main thread gathers in turn.
    InTurn,
    /// A worker gathers it, and others are busy with other directories.
    Worker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The calling thread makes plain calls.
    Inline,
    Ring,
    /// So many threads make plain calls.
    Threads(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub method: Method,
    /// How many threads read the directory, each its own part, where the file system allows that.
    pub readers: usize,
    /// The most bytes to read at a time.
    pub block: usize,
    /// How many entries a thread takes at a time.
    pub batch: usize,
    /// After how many entries it looks at the clock.
    pub lap: usize,
    /// An entry that takes longer than this counts as slow.
    pub slow_answer: Duration,
    pub reason: &'static str,
}

pub fn choose(facts: &Facts) -> Plan {
    /// Beyond this, threads mostly contend for one directory's locks.
    const MOST_PROCESSORS: usize = 8;
    /// A disk that must seek keeps this many requests for each processor busy. More only wait.
    const DISK_REQUESTS: usize = 4;
    /// A server's answers overlap up to about here, and then starting threads costs more than it
    /// saves.
    const SERVER_REQUESTS: usize = 128;
    /// Each slow answer brings in so many threads. A stray one then costs little, and a slow server
    /// has them all after three round trips.
    const THREADS_PER_SLOW_ANSWER: usize = 12;
    /// A thread that was preempted looks slow too. A cold disk is slow more often than this.
    const STRAY_SLOW_ANSWERS: usize = 2;
    /// A FUSE daemon's answer from its own cache can take this long on a busy machine.
    const SLOW_FOR_DAEMON: Duration = Duration::from_micros(250);
    /// lsr's own threads queue for a processor or a daemon, and each adds about this much to the
    /// others' waits.
    const TURN: Duration = Duration::from_micros(10);
    const TURN_AT_DAEMON: Duration = Duration::from_micros(40);
    /// Without this bound, a server's latency would pass for such a queue, and threads would leave.
    const ALWAYS_SLOW: Duration = Duration::from_micros(1500);
    /// Up to here the ring is ahead of every other lister in both time and system calls. Threads
    /// are faster still, and beyond it their lead is long enough to notice.
    const MOST_FOR_RING: usize = 30_000;
    /// If so many answers were quick, an overlay's layers are local.
    const QUICK_ANSWERS: usize = 16;
    /// Reading this many names takes about as long as starting several threads.
    const NAMES_PER_READER: usize = 1500;
    /// A worker takes so long over this many entries that the others run out of directories. Below
    /// it, a quick FUSE daemon is best asked by one thread too, since many take one lookup at a
    /// time.
    const MANY_FOR_WORKER: usize = 4096;
    /// Listing this many small directories takes as long as starting the workers.
    const FEW_DIRECTORIES: usize = 4;
    /// With more than 64 descriptors the kernel must grow their table, which stalls every thread.
    const MOST_DIRECTORIES: usize = 44;
    /// Large enough to make taking a batch cheap, and small enough that all threads end together.
    const BATCH: usize = 24;
    /// While one thread reads this many bytes, the others do not run out of entries.
    const SHARED_BLOCK: usize = 8 << 10;
    /// Unless one name in so many is examined, reading is most of the work, and the ring cannot
    /// share it.
    const NAMES_PER_EXAMINED: usize = 4;

    let processors = facts.processors.min(MOST_PROCESSORS);
    let is_local = facts.volume == Kind::Local;
    let excused = if is_local { STRAY_SLOW_ANSWERS } else { 0 };
    let slow_answers = facts.slow_answers.saturating_sub(excused);
    let is_slow = slow_answers > 0;
    let most_requests = if is_local {
        DISK_REQUESTS * processors
    } else {
        SERVER_REQUESTS
    };
    let requests = most_requests.min(processors + THREADS_PER_SLOW_ANSWER * slow_answers);
    let plan = |method, reason| Plan {
        method,
        readers: 1,
        block: usize::MAX,
        batch: if is_slow && !is_local { 1 } else { BATCH },
        // A disk is fast on average even when cold, but one answer gives a server away.
        lap: if is_local { BATCH } else { 1 },
        slow_answer: SLOW_ANSWER,
        reason,
    };
    if facts.volume == Kind::Proc {
        return plan(Method::Inline, "/proc would show lsr's own threads");
    }

    match facts.work {
        Work::Rendering {
            entries,
            descriptors,
        } => {
            let threads = processors.min(entries / ENTRIES_PER_RENDERER);
            if threads < 2 {
                plan(Method::Inline, "there is too little to share")
            } else if descriptors < threads {
                // Each may open a file of the locale, and would silently do without.
                plan(Method::Inline, "descriptors are scarce")
            } else {
                plan(
                    Method::Threads(threads),
                    "lines do not depend on each other",
                )
            }
        }
        Work::Directories {
            waiting,
            descriptors,
            is_sequential,
        } => {
            // Opening a directory can take a second descriptor for its parent.
            let reserved = RESERVED_DESCRIPTORS + parents_to_hold(descriptors);
            let most_open = (descriptors.saturating_sub(reserved) / 2).min(MOST_DIRECTORIES);
            let workers = Method::Threads(requests.min(most_open));
            if is_sequential {
                plan(Method::Inline, "the order of reading matters")
            } else if waiting < 2 || (waiting < FEW_DIRECTORIES && !is_slow) {
                plan(Method::Inline, "few directories are waiting")
            } else if most_open == 0 {
                plan(Method::Inline, "descriptors are scarce")
            } else if facts.engine == Choice::Ring && is_local {
                plan(Method::Inline, "the ring was demanded, and has one owner")
            } else if is_slow {
                plan(workers, "answers are slow, so directories overlap")
            } else {
                plan(workers, "a worker for each processor")
            }
        }
        Work::Entries {
            caller,
            may_use_ring,
            lacks_descriptors,
            names,
            to_examine,
            examined,
            busy,
            overlap,
        } => {
            let requests = requests.min(processors.max(overlap.saturating_add(1)));
            let slow_answer = match facts.volume {
                Kind::Other => SLOW_FOR_DAEMON + TURN_AT_DAEMON * busy as u32,
                _ => SLOW_ANSWER + TURN * busy as u32,
            };
            let slow_answer = slow_answer.min(ALWAYS_SLOW);
            let plan = |method, reason| Plan {
                slow_answer,
                ..plan(method, reason)
            };
            let is_quick_overlay = facts.volume == Kind::Overlay && !is_slow;
            let suits_ring = may_use_ring && caller != Caller::Worker && to_examine > 0;
            let is_demanded = facts.engine == Choice::Ring && (is_local || is_quick_overlay);
            let few = if caller == Caller::Worker || facts.volume == Kind::Other {
                MANY_FOR_WORKER
            } else {
                FEW_ENTRIES
            };
            let can_split = is_local && caller != Caller::Worker;
            let readers = if can_split {
                (names / NAMES_PER_READER).clamp(1, processors)
            } else {
                1
            };

            if suits_ring && is_demanded {
                plan(Method::Ring, "the ring was demanded")
            } else if lacks_descriptors {
                plan(Method::Inline, "descriptors are scarce")
            } else if is_slow && !is_local {
                plan(
                    Method::Threads(requests),
                    "answers are slow, so requests overlap",
                )
            } else if to_examine <= few && readers == 1 {
                plan(Method::Inline, "there is too little to share")
            } else if requests == 1 {
                plan(Method::Inline, "there is one processor")
            } else if suits_ring
                && caller == Caller::Alone
                && processors > 1
                && to_examine <= MOST_FOR_RING
                && (to_examine > names / NAMES_PER_EXAMINED || readers == 1)
                && (is_local || is_quick_overlay)
            {
                if is_local || examined >= QUICK_ANSWERS {
                    plan(Method::Ring, "one local directory")
                } else {
                    plan(Method::Inline, "the overlay's speed is unknown")
                }
            } else {
                let is_shared = is_local && readers == 1;
                Plan {
                    readers,
                    block: if is_shared { SHARED_BLOCK } else { usize::MAX },
                    ..plan(Method::Threads(requests), "threads are quickest")
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(caller: Caller, names: usize, to_examine: usize) -> Facts {
        let work = Work::Entries {
            caller,
            may_use_ring: true,
            lacks_descriptors: false,
            names,
            to_examine,
            examined: 0,
            busy: 0,
            overlap: usize::MAX,
        };
        Facts {
            engine: Choice::Auto,
            processors: 2,
            volume: Kind::Local,
            slow_answers: 0,
            work,
        }
    }

    fn lone(count: usize) -> Facts {
        entries(Caller::Alone, count, count)
    }

    fn directories(waiting: usize, descriptors: usize) -> Facts {
        let work = Work::Directories {
            waiting,
            descriptors,
            is_sequential: false,
        };
        Facts { work, ..lone(0) }
    }

    fn method(facts: Facts) -> Method {
        choose(&facts).method
    }

    #[test]
    fn the_ring_takes_one_local_directory_of_middling_size() {
        let sizes = [10, 48, 49, 30_000, 30_001];
        let expected = [
            Method::Inline,
            Method::Inline,
            Method::Ring,
            Method::Ring,
            Method::Threads(2),
        ];
        assert_eq!(sizes.map(|count| method(lone(count))), expected);
        assert_eq!(
            method(Facts {
                processors: 1,
                ..lone(1000)
            }),
            Method::Inline
        );
        assert_eq!(
            method(entries(Caller::InTurn, 1000, 1000)),
            Method::Threads(2)
        );
        assert_eq!(method(entries(Caller::Worker, 1000, 1000)), Method::Inline);
    }

    #[test]
    fn many_bare_names_are_read_in_parts() {
        assert_eq!(choose(&entries(Caller::Alone, 10_000, 0)).readers, 2);
        assert_eq!(method(entries(Caller::Alone, 1000, 0)), Method::Inline);
        assert_eq!(
            choose(&entries(Caller::Worker, 100_000, 100_000)).readers,
            1
        );
    }

    #[test]
    fn many_lines_are_rendered_on_every_processor() {
        let rendering = |entries, processors| Facts {
            work: Work::Rendering {
                entries,
                descriptors: 100,
            },
            processors,
            ..lone(0)
        };
        assert_eq!(method(rendering(1000, 8)), Method::Inline);
        assert_eq!(method(rendering(5000, 8)), Method::Threads(3));
        assert_eq!(method(rendering(1_000_000, 2)), Method::Threads(2));
        assert_eq!(method(rendering(1_000_000, 1)), Method::Inline);
    }

    #[test]
    fn a_server_gets_many_requests_only_once_it_is_slow() {
        for volume in [Kind::Network, Kind::Other, Kind::Overlay] {
            let after = |slow_answers| {
                choose(&Facts {
                    volume,
                    slow_answers,
                    ..lone(5)
                })
            };
            assert_eq!(after(0).method, Method::Inline);
            assert_eq!(after(1).method, Method::Threads(14));
            assert_eq!(
                (after(50).method, after(50).batch),
                (Method::Threads(128), 1)
            );
        }
        let cold_disk = Facts {
            slow_answers: 50,
            ..directories(100, 100)
        };
        assert_eq!(method(cold_disk), Method::Threads(8));
    }

    #[test]
    fn a_queue_of_lsr_s_own_making_is_not_a_slow_server() {
        let slow_answer_among = |threads| {
            let mut facts = Facts {
                volume: Kind::Other,
                ..lone(1000)
            };
            if let Work::Entries { busy, .. } = &mut facts.work {
                *busy = threads;
            }
            choose(&facts).slow_answer
        };
        assert!(slow_answer_among(100) > 4 * slow_answer_among(0));
    }

    #[test]
    fn an_overlay_gets_the_ring_once_it_has_proved_quick() {
        let mut facts = Facts {
            volume: Kind::Overlay,
            ..lone(1000)
        };
        assert_eq!(method(facts), Method::Inline);
        if let Work::Entries { examined, .. } = &mut facts.work {
            *examined = 24;
        }
        assert_eq!(method(facts), Method::Ring);
        assert_eq!(
            method(Facts {
                slow_answers: 1,
                ..facts
            }),
            Method::Threads(14)
        );
    }

    #[test]
    fn workers_never_take_the_last_descriptors() {
        let slow = |descriptors| Facts {
            volume: Kind::Network,
            slow_answers: 50,
            ..directories(1000, descriptors)
        };
        let expected = [
            Method::Inline,
            Method::Inline,
            Method::Threads(3),
            Method::Threads(44),
        ];
        assert_eq!([2, 17, 24, 1000].map(|free| method(slow(free))), expected);
    }

    #[test]
    fn proc_is_left_to_one_thread_whatever_was_demanded() {
        for facts in [lone(1000), directories(100, 100)] {
            let facts = Facts {
                engine: Choice::Ring,
                volume: Kind::Proc,
                slow_answers: 9,
                ..facts
            };
            assert_eq!(method(facts), Method::Inline);
        }
    }
}
