//! Visits the nodes of a tree on whichever threads the scheduler picks. A visit reads a node unless
//! it is already in memory, and gives it to the callback of the pass or flow that started the walk.

use std::sync::Mutex;

use super::Walk;
use super::scheduler::{self, Budget, Visitor};
use super::tree::{Node, Pending};
use crate::gather::engine::planner::StorageState;
use crate::gather::engine::policy::walkers::WalkLoad;
use crate::gather::mount::Kind;
use crate::gather::{Caller, Directory};
use crate::render::printer::Printer;
use crate::sys::process::{self, PLENTY_OF_DESCRIPTORS};
use crate::sys::thread::lock;

/// How many bytes of results may wait for the main thread. A larger budget made no tree faster.
const BUDGET: usize = 1 << 20;
/// With this budget for early results, the other workers go on while one reads a huge directory. It
/// saves 5% of `--flat /usr`.
const EARLY_BUDGET_OF_HELD_TREE: usize = 16 << 20;
/// The cap on the count of slow calls. Each quick directory subtracts only one, so a higher count
/// would be slow to fall again.
const MOST_SLOW_CALLS: usize = 16;

/// `R` is what a step hands to the main thread.
pub type Visit<R> = scheduler::Visit<Pending, R>;
pub type Results<'r, 's, 'a, R> = scheduler::Results<'r, Walker<'s, 'a, R>>;
type Step<'s, 'a, R> = dyn Fn(Node, &mut ThreadState<'a>) -> Visit<R> + Sync + 's;

/// How deep a walk goes, and how its directories are scheduled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Nothing below the roots is read.
    Roots,
    Tree,
    /// A tree whose rows are all held until the end, so that holding the workers back saves little
    /// memory.
    HeldTree,
    /// A tree that is read one directory at a time, because it matters which path reaches a
    /// directory first.
    TreeInTurn,
}

pub struct Walker<'s, 'a, R> {
    walk: &'a Walk<'a>,
    step: &'s Step<'s, 'a, R>,
    reach: Reach,
    /// Whether there is only one directory, and nothing below it is read.
    is_alone: bool,
    observations: Mutex<Observations>,
}

/// What the latest visits have shown.
#[derive(Default)]
struct Observations {
    /// `None` before the first visit.
    storage: Option<StorageState>,
    descriptors: Option<usize>,
}

/// The state that one thread keeps from visit to visit.
pub struct ThreadState<'a> {
    pub caller: Caller,
    pub printer: Option<Box<dyn Printer<'a> + 'a>>,
}

impl<'a> Walk<'a> {
    /// Walks the trees at `roots` depth first, as `consume` asks for the results.
    pub(super) fn visit_all<'s, R: Send>(
        &'a self,
        roots: Vec<Pending>,
        reach: Reach,
        step: &'s Step<'s, 'a, R>,
        consume: &mut dyn FnMut(&mut Results<'_, 's, 'a, R>),
    ) {
        let walker = Walker {
            walk: self,
            step,
            reach,
            is_alone: roots.len() == 1 && reach == Reach::Roots,
            observations: Mutex::default(),
        };
        let (ready, early) = match reach {
            Reach::HeldTree => (BUDGET, EARLY_BUDGET_OF_HELD_TREE),
            _ => (BUDGET, BUDGET),
        };
        scheduler::run(&walker, roots, Budget { ready, early }, consume);
    }

    /// Like [`Walk::visit_all`], for a pass that takes every result and prints nothing.
    pub(super) fn for_each<R: Send>(
        &'a self,
        roots: Vec<Pending>,
        reach: Reach,
        step: impl Fn(Node) -> Visit<R> + Sync,
        take: &mut dyn FnMut(R),
    ) {
        let step = |node: Node, _: &mut _| {
            self.errors.note(node.directory());
            step(node)
        };
        self.visit_all(roots, reach, &step, &mut |results| {
            std::iter::from_fn(|| results.next(&mut || {})).for_each(&mut *take);
        });
    }

    /// The reach of a walk through the directories that are listed.
    pub(super) fn reach(&self) -> Reach {
        match self.config.view.selection.depth {
            0 | 1 => Reach::Roots,
            _ => Reach::Tree,
        }
    }
}

impl<R> Walker<'_, '_, R> {
    fn note_conditions(&self, directory: &Directory) {
        let storage = &mut lock(&self.observations).storage;
        let storage = storage.get_or_insert(StorageState::on(directory.volume));
        storage.volume = directory.volume;
        storage.slow_calls = match directory.slow_calls {
            0 => storage.slow_calls.saturating_sub(1),
            more => MOST_SLOW_CALLS.min(storage.slow_calls + more),
        };
    }
}

impl<'a, R: Send> Visitor for Walker<'_, 'a, R> {
    type Unread = Pending;
    type Result = R;
    type ThreadState = ThreadState<'a>;

    fn thread_state(&self, is_worker: bool) -> ThreadState<'a> {
        let caller = match (is_worker, self.is_alone) {
            (true, _) => Caller::Worker,
            (false, true) => Caller::Alone,
            (false, false) => Caller::InTurn,
        };
        ThreadState {
            caller,
            printer: None,
        }
    }

    fn visit(&self, thread_state: &mut ThreadState<'a>, pending: Pending) -> Visit<R> {
        let node = match pending {
            Pending::Held(node) => *node,
            Pending::Unread(place, outer) => self.walk.read(place, outer, thread_state.caller),
        };
        self.note_conditions(node.directory());
        (self.step)(node, thread_state)
    }

    fn workers(&self, unfinished: usize, workers: usize) -> usize {
        let Observations {
            storage,
            descriptors,
        } = &mut *lock(&self.observations);
        let count_descriptors = process::free_descriptors::<PLENTY_OF_DESCRIPTORS>;
        let work = WalkLoad {
            has_begun: storage.is_some(),
            unfinished,
            workers,
            descriptors: storage.map_or(0, |_| *descriptors.get_or_insert_with(count_descriptors)),
            is_sequential: self.reach == Reach::TreeInTurn,
        };
        let unknown = &mut StorageState::on(Kind::Other);
        (self.walk.gatherer.planner).walkers(storage.as_mut().unwrap_or(unknown), &work)
    }

    fn is_quick(&self, pending: &Pending) -> bool {
        let is_near =
            |storage: StorageState| storage.volume == Kind::Local && storage.slow_calls == 0;
        // As with GNU ls, a terminal gets every line so far before a mount below can hang.
        !self.walk.config.destination.is_terminal()
            && !matches!(pending, Pending::Unread(place, _) if place.depth == 1)
            && lock(&self.observations).storage.is_some_and(is_near)
    }
}
