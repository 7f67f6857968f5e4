//! Drives tasks by plain calls on threads, which start on demand and last until the process ends.
//!
//! If no thread can start, the caller does all the work itself.

use std::collections::VecDeque;
use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use rustix::thread::sched_getaffinity;

use super::{Bound, Task, Workload, complete};
use crate::sys::thread;

const THREADS_FOR_LATENCY: usize = 128;
/// Beyond this, threads mostly contend for the directory's locks.
const MOST_PROCESSORS: usize = 8;

type Job = Box<dyn FnOnce() + Send>;

/// A value that threads share, and a way to wait for it to change.
#[derive(Default)]
struct Shared<T> {
    value: Mutex<T>,
    changed: Condvar,
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
        self.changed
            .wait(guard)
            .unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    idle_threads: usize,
}

#[derive(Default)]
pub struct Pool {
    queue: Arc<Shared<Queue>>,
    threads: usize,
    cannot_grow: bool,
    processors: Option<usize>,
}

impl Pool {
    /// How many calls should be in progress at once.
    fn width(&mut self, bound: Bound) -> usize {
        match bound {
            Bound::Latency => THREADS_FOR_LATENCY,
            Bound::Processor => *self.processors.get_or_insert_with(|| {
                sched_getaffinity(None).map_or(MOST_PROCESSORS, |set| {
                    MOST_PROCESSORS.min(set.count() as usize)
                })
            }),
        }
    }

    fn submit(&mut self, job: Job, bound: Bound) {
        let mut queue = self.queue.lock();
        queue.jobs.push_back(job);
        let (waiting, idle) = (queue.jobs.len(), queue.idle_threads);
        drop(queue);
        if idle > 0 {
            self.queue.changed.notify_one();
        }
        // The caller counts as one of the threads.
        if waiting > idle && !self.cannot_grow && self.threads + 1 < self.width(bound) {
            let queue = Arc::clone(&self.queue);
            self.cannot_grow = !thread::spawn(
                thread::Start::OnAnotherProcessor,
                Box::new(move || serve(&queue)),
            );
            self.threads += usize::from(!self.cannot_grow);
        }
    }

    /// Runs one waiting job on this thread, if that is of use. While a server is slow it is not: the
    /// main thread should stay free to take a signal.
    fn lend_a_hand(&self, bound: Bound) -> bool {
        if bound == Bound::Latency && self.threads > 0 {
            return false;
        }
        let job = self.queue.lock().jobs.pop_front();
        job.map(|job| job()).is_some()
    }
}

fn serve(shared: &Shared<Queue>) {
    let mut queue = shared.lock();
    loop {
        if let Some(job) = queue.jobs.pop_front() {
            drop(queue);
            job();
            queue = shared.lock();
        } else {
            queue.idle_threads += 1;
            queue = shared.wait(queue);
            queue.idle_threads -= 1;
        }
    }
}

/// The finished bundles of one crew.
struct Returns<T> {
    bundles: Vec<Vec<T>>,
    awaited: bool,
}

/// The tasks of one workload that are with the pool. They travel in bundles.
pub struct Crew<T> {
    bound: Bound,
    filling: Vec<T>,
    bundles_out: usize,
    returns: Arc<Shared<Returns<T>>>,
}

impl<T: Task> Crew<T> {
    pub(super) fn new(bound: Bound) -> Self {
        let returns = Mutex::new(Returns {
            bundles: Vec::new(),
            awaited: false,
        });
        let returns = Arc::new(Shared {
            value: returns,
            changed: Condvar::new(),
        });
        Self {
            bound,
            filling: Vec::new(),
            bundles_out: 0,
            returns,
        }
    }

    /// Given a workload to return finished tasks to, this waits rather than let the queue grow long.
    pub(super) fn add(&mut self, pool: &mut Pool, task: T, work: Option<&mut dyn Workload<T>>) {
        let size = if self.bound == Bound::Latency {
            1
        } else {
            T::GRAIN
        };
        self.filling.reserve_exact(size - self.filling.len());
        self.filling.push(task);
        if self.filling.len() == size {
            self.dispatch(pool);
            if let Some(work) = work {
                let limit = 4 * pool.width(self.bound);
                self.collect(pool, work, limit);
            }
        }
    }

    pub(super) fn dispatch(&mut self, pool: &mut Pool) {
        if self.filling.is_empty() {
            return;
        }
        let (mut bundle, shared) = (mem::take(&mut self.filling), Arc::clone(&self.returns));
        let job = move || {
            bundle.iter_mut().for_each(complete);
            let mut returns = shared.lock();
            returns.bundles.push(bundle);
            let awaited = mem::take(&mut returns.awaited);
            drop(returns);
            if awaited {
                shared.changed.notify_one();
            }
        };
        self.bundles_out += 1;
        pool.submit(Box::new(job), self.bound);
    }

    pub(super) fn finish(mut self, pool: &mut Pool, work: &mut dyn Workload<T>) {
        self.dispatch(pool);
        self.collect(pool, work, 0);
    }

    /// Takes back finished tasks until at most `limit` bundles are out.
    fn collect(&mut self, pool: &Pool, work: &mut dyn Workload<T>, limit: usize) {
        while self.bundles_out > 0 {
            let finished = self.returns.lock().bundles.pop();
            if let Some(bundle) = finished {
                self.bundles_out -= 1;
                bundle.into_iter().for_each(|task| work.finish(task));
            } else if self.bundles_out <= limit {
                return;
            } else if !pool.lend_a_hand(self.bound) {
                let mut returns = self.returns.lock();
                while returns.bundles.is_empty() {
                    returns.awaited = true;
                    returns = self.returns.wait(returns);
                }
            }
        }
    }
}
