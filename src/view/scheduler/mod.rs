//! Visits the directories of a tree on several threads, and gives the results back in order.
//!
//! A [`Visitor`] turns an unread directory into a result and its unread subdirectories. The order
//! is that of a depth-first walk, which the [`WalkStack`] keeps. Workers always take the earliest
//! unread directory. A result is *early* until all before it are finished, and then *ready* for the
//! consumer, which is the thread that called [`run`].
//!
//! Results take memory, so there is a budget for each of the two kinds. When the ready ones fill
//! theirs, the consumer is the bottleneck and the workers wait. When the early ones fill theirs, a
//! slow visit is holding them up, and only directories that come before all of them are visited.
//!
//! While there are workers, the consumer visits nothing. So a visit that hangs cannot keep it from
//! printing what is ready.

mod stack;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::sys::pool::{self, Team};
use crate::sys::thread::{lock, wait};
use stack::WalkStack;
pub use stack::{Budget, Visit};

/// Waking the consumer for each result would cost as much as a small directory. So the consumer is
/// woken when the ready results reach their budget divided by this number, and otherwise polls at
/// each `TICK`.
const SHARE_THAT_WAKES: usize = 4;
const TICK: Duration = Duration::from_millis(25);

pub trait Visitor: Sync {
    type Unread: Send;
    type Result: Send;
    /// The state that one thread keeps from visit to visit.
    type ThreadState;

    fn thread_state(&self, is_worker: bool) -> Self::ThreadState;
    fn visit(
        &self,
        thread_state: &mut Self::ThreadState,
        directory: Self::Unread,
    ) -> Visit<Self::Unread, Self::Result>;
    /// How many workers there should be now, given the unfinished directories and the present
    /// workers. With none, the consumer does the visits.
    fn workers(&self, unfinished: usize, workers: usize) -> usize;
    /// Whether a visit is unlikely to keep the consumer waiting.
    fn is_quick(&self, _: &Self::Unread) -> bool {
        false
    }
}

struct Scheduler<'a, V: Visitor> {
    visitor: &'a V,
    budget: Budget,
    state: Mutex<State<V::Unread, V::Result>>,
    can_visit: Condvar,
    can_consume: Condvar,
}

struct State<P, R> {
    stack: WalkStack<P, R>,
    workers: usize,
    idle_workers: usize,
    wanted_workers: usize,
    /// While the consumer sleeps, the size of ready results at which to wake it.
    wakes_consumer_at: Option<usize>,
    /// Whether the consumer has stopped taking results.
    is_closed: bool,
}

/// The results of a walk, in order.
pub struct Results<'a, V: Visitor> {
    scheduler: &'a Scheduler<'a, V>,
    team: &'a Team<'a>,
    thread_state: Option<V::ThreadState>,
    taken: VecDeque<V::Result>,
    waited_at: Instant,
}

/// Visits `roots` and all that is below them, as `consume` asks for the results.
pub fn run<V: Visitor>(
    visitor: &V,
    roots: Vec<V::Unread>,
    budget: Budget,
    consume: &mut dyn FnMut(&mut Results<'_, V>),
) {
    let state = State {
        stack: WalkStack::new(roots),
        workers: 0,
        idle_workers: 0,
        wanted_workers: 0,
        wakes_consumer_at: None,
        is_closed: false,
    };
    let scheduler = Scheduler {
        visitor,
        budget,
        state: Mutex::new(state),
        can_visit: Condvar::new(),
        can_consume: Condvar::new(),
    };
    pool::lead(&|team| scheduler.work(team), |team| {
        consume(&mut Results {
            scheduler: &scheduler,
            team,
            thread_state: None,
            taken: VecDeque::new(),
            waited_at: Instant::now(),
        });
    });
}

impl<P, R> State<P, R> {
    fn has_visited_all(&self) -> bool {
        self.stack.unfinished() == 0
    }

    fn may_visit(&self, budget: Budget) -> bool {
        self.stack.next_to_visit(budget).is_some()
    }

    fn has_ready(&self) -> bool {
        !self.stack.ready.results.is_empty()
    }
}

type Guard<'a, V> = MutexGuard<'a, State<<V as Visitor>::Unread, <V as Visitor>::Result>>;

impl<V: Visitor> Scheduler<'_, V> {
    fn work(&self, team: &Team<'_>) {
        let mut thread_state = self.visitor.thread_state(true);
        let mut state = lock(&self.state);
        while !state.is_closed && !state.has_visited_all() && state.workers <= state.wanted_workers
        {
            if state.may_visit(self.budget) {
                state = self.visit_next(state, &mut thread_state);
                state = self.start_workers(state, team);
            } else {
                state.idle_workers += 1;
                state = wait(&self.can_visit, state);
                state.idle_workers -= 1;
            }
        }
        state.workers -= 1;
        if state.workers == 0 && state.wakes_consumer_at.take().is_some() {
            self.can_consume.notify_one();
        }
        // The idle workers may have been waiting for this worker, or for the end.
        if state.idle_workers > 0 {
            self.can_visit.notify_all();
        }
    }

    fn visit_next<'s>(
        &'s self,
        mut state: Guard<'s, V>,
        thread_state: &mut V::ThreadState,
    ) -> Guard<'s, V> {
        let Some((ticket, directory)) = state.stack.start(self.budget) else {
            return state;
        };
        let has_work_for_another = state.idle_workers > 0 && state.may_visit(self.budget);
        drop(state);
        if has_work_for_another {
            self.can_visit.notify_one();
        }

        let visit = self.visitor.visit(thread_state, directory);
        let mut state = lock(&self.state);
        state.stack.finish(ticket, visit);
        if let Some(size) = state.wakes_consumer_at
            && (state.stack.ready.size >= size || state.has_visited_all())
        {
            state.wakes_consumer_at = None;
            self.can_consume.notify_one();
        }
        state
    }

    /// Starts as many workers as the visitor wants. Surplus workers leave after their visits.
    fn start_workers<'s>(&'s self, mut state: Guard<'s, V>, team: &Team<'_>) -> Guard<'s, V> {
        state.wanted_workers = self
            .visitor
            .workers(state.stack.unfinished(), state.workers);
        while !state.is_closed && !state.has_visited_all() && state.workers < state.wanted_workers {
            state.workers += 1;
            drop(state);
            let has_joined = team.invite();
            state = lock(&self.state);
            if !has_joined {
                state.workers -= 1;
                break;
            }
        }
        state
    }

    /// Sleeps until `size` is ready, all is visited, or a tick has passed. Returns false if the
    /// tick ran out.
    fn sleep<'s>(&'s self, mut state: Guard<'s, V>, size: usize) -> (Guard<'s, V>, bool) {
        state.wakes_consumer_at = Some(size);
        let woken = self.can_consume.wait_timeout(state, TICK);
        let mut state = woken.unwrap_or_else(PoisonError::into_inner).0;
        let was_woken = state.wakes_consumer_at.take().is_none();
        (state, was_woken)
    }
}

impl<V: Visitor> Results<'_, V> {
    /// The next result. `while_waiting` is called before anything that may take long, and again and
    /// again during a long wait for the workers.
    pub fn next(&mut self, while_waiting: &mut dyn FnMut()) -> Option<V::Result> {
        if let Some(result) = self.taken.pop_front() {
            return Some(result);
        }
        let scheduler = self.scheduler;
        let mut state = lock(&scheduler.state);
        while !state.has_ready() && !state.has_visited_all() {
            if state.workers == 0 {
                state = scheduler.start_workers(state, self.team);
            }
            if state.has_ready() || state.has_visited_all() {
                break;
            }
            let visits_itself = state.workers == 0;
            let is_brief;
            if visits_itself {
                let next = state.stack.next_directory(scheduler.budget);
                is_brief = next.is_some_and(|directory| scheduler.visitor.is_quick(directory))
                    && self.waited_at.elapsed() < TICK;
            } else {
                (state, is_brief) =
                    scheduler.sleep(state, scheduler.budget.ready / SHARE_THAT_WAKES);
            }
            if !is_brief {
                drop(state);
                while_waiting();
                self.waited_at = Instant::now();
                state = lock(&scheduler.state);
            }
            if visits_itself {
                let thread_state = self
                    .thread_state
                    .get_or_insert_with(|| scheduler.visitor.thread_state(false));
                state = scheduler.visit_next(state, thread_state);
            }
        }
        std::mem::swap(&mut self.taken, &mut state.stack.ready.results);
        state.stack.ready.size = 0;
        if state.idle_workers > 0 && state.may_visit(scheduler.budget) {
            scheduler.can_visit.notify_one();
        }
        self.taken.pop_front()
    }

    /// Gives the workers a moment to get as far ahead as the budget allows.
    pub fn let_workers_run_ahead(&mut self) {
        const TIMEOUT_IN_TICKS: usize = 4;
        let scheduler = self.scheduler;
        let mut state = scheduler.start_workers(lock(&scheduler.state), self.team);
        for _ in 0..TIMEOUT_IN_TICKS {
            if state.workers == 0
                || state.stack.ready.size >= scheduler.budget.ready
                || state.has_visited_all()
            {
                return;
            }
            state = scheduler.sleep(state, scheduler.budget.ready).0;
        }
    }
}

impl<V: Visitor> Drop for Results<'_, V> {
    fn drop(&mut self) {
        let mut state = lock(&self.scheduler.state);
        state.is_closed = true;
        if state.idle_workers > 0 {
            self.scheduler.can_visit.notify_all();
        }
    }
}
