//! The scheduler on mock trees. A directory is represented by its path, which is also its result.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc;

use super::*;
use crate::sys::pool::TEST_TURN;

type Path = Vec<usize>;

struct Tree<'a> {
    children: &'a (dyn Fn(&Path) -> usize + Sync),
    on_visit: &'a (dyn Fn(&Path) + Sync),
    workers: &'a (dyn Fn() -> usize + Sync),
}

impl Visitor for Tree<'_> {
    type Unread = Path;
    type Result = Path;
    type ThreadState = ();

    fn thread_state(&self, _: bool) {}

    fn visit(&self, (): &mut (), directory: Path) -> Visit<Path, Path> {
        (self.on_visit)(&directory);
        let child = |index| [&directory[..], &[index]].concat();
        Visit {
            below: (0..(self.children)(&directory)).map(child).collect(),
            size: 1,
            result: directory,
        }
    }

    fn workers(&self, _: usize, _: usize) -> usize {
        (self.workers)()
    }
}

impl Tree<'_> {
    fn depth_first(&self, directory: Path, all: &mut Vec<Path>) {
        all.push(directory.clone());
        for index in 0..(self.children)(&directory) {
            self.depth_first([&directory[..], &[index]].concat(), all);
        }
    }

    fn run(&self, [ready, early]: [usize; 2], consume: &mut dyn FnMut(&mut Results<'_, Self>)) {
        let budget = Budget { ready, early };
        let _turn = lock(&TEST_TURN);
        run(self, vec![Path::new()], budget, consume);
    }
}

/// A tree that is one root with `leaves` children.
fn flat(leaves: usize) -> impl Fn(&Path) -> usize {
    move |directory| if directory.is_empty() { leaves } else { 0 }
}

#[test]
fn each_directory_is_visited_once_and_results_come_in_order() {
    for seed in 0..60 {
        let children = |directory: &Path| {
            let hash = directory
                .iter()
                .fold(seed, |hash: u64, &index| hash * 31 + index as u64 + 1);
            let most = if directory.len() < 5 { 6 } else { 0 };
            fastrand::Rng::with_seed(hash).usize(..=most)
        };
        let visits = AtomicUsize::new(0);
        let on_visit = |_: &Path| {
            if visits.fetch_add(1, SeqCst).is_multiple_of(7) {
                std::thread::yield_now();
            }
        };
        // The number of workers changes all the time, or is always the same.
        let workers = || match seed % 4 {
            3 => fastrand::usize(..9),
            fixed => [0, 1, 5][fixed as usize],
        };
        let tree = Tree {
            children: &children,
            on_visit: &on_visit,
            workers: &workers,
        };
        let mut expected = Vec::new();
        tree.depth_first(Path::new(), &mut expected);
        let mut got = Vec::new();
        let budget = |number: usize| [1, 8, 10_000][number % 3];
        let budgets = [budget(seed as usize), budget(seed as usize / 3)];
        tree.run(budgets, &mut |results| {
            got.extend(std::iter::from_fn(|| results.next(&mut || {})));
        });
        assert_eq!(got, expected, "seed {seed}");
        assert_eq!(visits.load(SeqCst), expected.len());
    }
}

#[test]
fn a_visit_that_hangs_holds_back_nothing_before_it_and_the_budget_bounds_what_follows() {
    const BUDGET: usize = 100;
    const WORKERS: usize = 4;
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let visits = AtomicUsize::new(0);
    let on_visit = |directory: &Path| {
        visits.fetch_add(1, SeqCst);
        if directory == &[3] {
            let _ = lock(&released).recv();
        }
    };
    let tree = Tree {
        children: &flat(5000),
        on_visit: &on_visit,
        workers: &|| WORKERS,
    };
    let mut release = Some(release);
    tree.run([BUDGET / 10, BUDGET], &mut |results| {
        for expected in [vec![], vec![0], vec![1], vec![2]] {
            assert_eq!(results.next(&mut || {}), Some(expected));
        }
        let mut once_exhausted = || {
            let state = lock(&results.scheduler.state);
            if state.stack.early_size >= BUDGET && state.idle_workers + 1 == state.workers {
                assert!(visits.load(SeqCst) <= 5 + BUDGET + WORKERS);
                release = None;
            }
        };
        // `next` needs the results to itself, so the wait is made here.
        while !lock(&results.scheduler.state).has_ready() {
            once_exhausted();
            std::thread::yield_now();
        }
        assert_eq!(
            std::iter::from_fn(|| results.next(&mut || {})).count(),
            4997
        );
    });
    assert!(release.is_none(), "the budget was never exhausted");
}

#[test]
fn a_consumer_that_stops_stops_the_workers() {
    const BUDGET: usize = 50;
    let visits = AtomicUsize::new(0);
    let on_visit = |_: &Path| {
        visits.fetch_add(1, SeqCst);
    };
    let tree = Tree {
        children: &flat(5000),
        on_visit: &on_visit,
        workers: &|| 3,
    };
    tree.run([BUDGET; 2], &mut |results| {
        while lock(&results.scheduler.state).stack.ready.size < BUDGET {
            results.let_workers_run_ahead();
        }
    });
    // Each budget can be overdrawn by the visits in progress.
    assert!((BUDGET..=2 * (BUDGET + 3)).contains(&visits.load(SeqCst)));
}

#[test]
fn without_workers_the_consumer_is_warned_before_each_visit_and_nothing_is_read_ahead() {
    let events = Mutex::new(String::new());
    let tree = Tree {
        children: &flat(2),
        on_visit: &|_| lock(&events).push('v'),
        workers: &|| 0,
    };
    tree.run([100; 2], &mut |results| {
        while results.next(&mut || lock(&events).push('w')).is_some() {
            lock(&events).push('r');
        }
    });
    assert_eq!(*lock(&events), "wvrwvrwvr");
}
