//! How many threads visit the directories of a tree, or of several operands.

use super::{Conditions, Decision, ONE_PROCESSOR, PROC_SHOWS_THREADS, SCARCE_DESCRIPTORS};
use crate::gather::mount::Kind;
use crate::sys::engine::EngineChoice;

/// Listing this many small directories takes as long as starting the workers.
pub const FEW_DIRECTORIES: usize = 4;
/// With more than 64 descriptors the kernel must grow their table, which stalls every thread.
const MOST_DIRECTORIES: usize = 44;
/// The descriptors left for the ring, git, and the files that hold the locale and the owners.
const RESERVED_DESCRIPTORS: usize = 16;

#[derive(Clone, Copy)]
pub struct WalkLoad {
    /// Whether a directory has been visited, which shows what kind of volume this is.
    pub has_begun: bool,
    /// The directories that are waiting or being visited.
    pub unfinished: usize,
    /// How many workers there are already.
    pub workers: usize,
    /// How many more descriptors can be opened.
    pub descriptors: usize,
    /// Whether each directory must be finished before the next is begun.
    pub is_sequential: bool,
}

/// With `Inline`, any workers leave and the main thread visits the directories.
pub fn decide(conditions: &Conditions, load: &WalkLoad) -> Decision {
    // Opening a directory can take a second descriptor for its parent.
    let reserved = RESERVED_DESCRIPTORS + parents_to_hold(load.descriptors);
    let most_open = MOST_DIRECTORIES.min(load.descriptors.saturating_sub(reserved) / 2);
    // A worker that is idle for a moment is cheaper to keep than to restart.
    let workers = (conditions.requests().min(most_open)).min(load.unfinished.max(load.workers));
    let few = if conditions.is_slow() {
        2
    } else {
        FEW_DIRECTORIES
    };

    if !load.has_begun {
        Decision::inline("the volume is unknown")
    } else if load.is_sequential {
        Decision::inline("the order of reading matters")
    } else if most_open == 0 {
        Decision::inline(SCARCE_DESCRIPTORS)
    } else if load.workers == 0 && conditions.volume == Kind::Proc {
        Decision::inline(PROC_SHOWS_THREADS)
    } else if load.workers == 0 && load.unfinished < few {
        Decision::inline("few directories are waiting")
    } else if conditions.engine == EngineChoice::Ring && conditions.is_local() {
        Decision::inline("the ring was demanded, and has one owner")
    } else if conditions.is_slow() {
        Decision::threads(workers, "answers are slow, so directories overlap")
    } else if conditions.processors == 1 {
        Decision::inline(ONE_PROCESSOR)
    } else {
        Decision::threads(workers, "a worker for each idle processor")
    }
}

/// How many directories may stay open for opening their subdirectories, given the free descriptors.
pub fn parents_to_hold(descriptors: usize) -> usize {
    /// Few trees are deeper.
    const MOST_PARENTS: usize = 16;
    MOST_PARENTS.min(descriptors.saturating_sub(RESERVED_DESCRIPTORS) / 4)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gather::engine::policy::Conditions as C;
    use crate::gather::engine::policy::Method::{self, Inline, Threads};

    const TREE: WalkLoad = WalkLoad {
        has_begun: true,
        unfinished: 1000,
        workers: 0,
        descriptors: 128,
        is_sequential: false,
    };
    const SERVER: C = C::on(Kind::Network, 50);

    #[rustfmt::skip]
    const TABLE: &[(C, WalkLoad, Method)] = &[
        (C::IDLE, TREE, Threads(2)),
        (C::with(64), TREE, Threads(8)),
        (C::with(64), WalkLoad { unfinished: 5, ..TREE }, Threads(5)),
        (C::BUSY, TREE, Inline),
        (C::DEMANDED, TREE, Inline),
        (C::IDLE, WalkLoad { has_begun: false, ..TREE }, Inline),
        (C::IDLE, WalkLoad { is_sequential: true, ..TREE }, Inline),
        (C::IDLE, WalkLoad { unfinished: 3, ..TREE }, Inline),
        (C::IDLE, WalkLoad { unfinished: 1, workers: 2, ..TREE }, Threads(2)),
        (C::on(Kind::Local, 50), TREE, Threads(44)),
        (C::on(Kind::Proc, 9), TREE, Inline),
        (SERVER, TREE, Threads(44)),
        (C { processors: 1, ..SERVER }, TREE, Threads(44)),
        (SERVER, WalkLoad { unfinished: 2, ..TREE }, Threads(2)),
        (SERVER, WalkLoad { descriptors: 24, ..TREE }, Threads(3)),
        (SERVER, WalkLoad { descriptors: 17, ..TREE }, Inline),
    ];

    #[test]
    fn the_workers_suit_the_tree() {
        for (row, (conditions, load, method)) in TABLE.iter().enumerate() {
            assert_eq!(decide(conditions, load).method, *method, "row {row}");
        }
    }
}
