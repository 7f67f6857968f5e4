//! Runs many small tasks at once, through io_uring or on threads.
//!
//! A [`Task`] is a chain of system calls on one path, each chosen from the results before it. It only
//! names its next call and takes the reply, so any of three runners can drive it: the ring, a pool of
//! threads, or the caller's own thread. A task can move from the ring to the others between two calls.
//! That is how calls that the ring lacks are made, and how work survives a ring that fails.
//!
//! Tasks own all that they refer to. Nothing here borrows from the arena.

mod pool;
#[cfg_attr(not(target_pointer_width = "64"), path = "no_ring.rs")]
mod ring;
#[cfg(target_pointer_width = "64")]
mod seccomp;

use std::ffi::CStr;
use std::mem;

use rustix::fd::OwnedFd;
use rustix::fs::{CWD, Mode, Statx, StatxFlags, openat};
use rustix::io::{Errno, retry_on_intr};

use super::file;
pub use pool::Crew;
use pool::Pool;
use ring::Ring;

/// The value of `LSR_ENGINE`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Ring,
    Threads,
}

/// What limits a workload, and so how many calls should be in flight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    /// Answers come from memory: one call for each processor.
    #[default]
    Processor,
    /// Answers come from a server: as many calls as it will take.
    Latency,
}

#[derive(Clone, Copy)]
pub enum Call {
    Stat {
        follow: bool,
        mask: StatxFlags,
    },
    /// Asks whether an extended attribute exists. Links are followed.
    HasAttribute(&'static CStr),
    OpenDirectory,
    /// A call that the ring does not offer. The task makes it itself, on [`Reply::YourTurn`].
    Own,
}

pub enum Reply<'a> {
    Stat(Result<&'a Statx, Errno>),
    HasAttribute(Result<(), Errno>),
    Opened(Result<OwnedFd, Errno>),
    YourTurn,
}

pub trait Task: Send + 'static {
    /// How many processor-bound tasks repay the cost of waking a thread or starting the ring.
    const GRAIN: usize;
    /// Whether the ring can make most of the task's calls. If not, none is set up for it.
    const SUITS_RING: bool;

    /// Ends with a NUL.
    fn path(&self) -> &[u8];
    /// `None` once the task is done. Until a reply comes, it names the same call.
    fn next_call(&self) -> Option<Call>;
    fn accept(&mut self, reply: Reply<'_>);
    /// A copy that takes over from this task, which is waiting for a reply that may never come.
    #[cfg_attr(
        not(target_pointer_width = "64"),
        allow(dead_code, reason = "only the ring abandons tasks")
    )]
    fn afresh(&self) -> Self;
}

/// A source of tasks, and the place where they end up. It is used by the calling thread alone.
pub trait Workload<T> {
    fn next(&mut self) -> Option<T>;
    /// Tasks finish in no particular order.
    fn finish(&mut self, task: T);
}

enum RingState {
    Untried,
    Ready(Box<Ring>),
    Unavailable,
}

pub struct Engine {
    choice: Choice,
    ring: RingState,
    pool: Pool,
}

impl Engine {
    /// Fails only if the ring is demanded and cannot be had.
    pub fn new(choice: Choice) -> Result<Self, Errno> {
        let ring = match choice {
            Choice::Auto => RingState::Untried,
            Choice::Ring => RingState::Ready(Box::new(Ring::new()?.tried_out()?)),
            Choice::Threads => RingState::Unavailable,
        };
        Ok(Self {
            choice,
            ring,
            pool: Pool::default(),
        })
    }

    /// Runs every task of `work`, of which there are about `expected`, to its end.
    pub fn run<T: Task>(&mut self, work: &mut dyn Workload<T>, expected: usize, bound: Bound) {
        let few = if bound == Bound::Latency { 1 } else { T::GRAIN };
        if expected <= few && self.choice != Choice::Ring {
            while let Some(mut task) = work.next() {
                complete(&mut task);
                work.finish(task);
            }
            return;
        }
        if T::SUITS_RING && matches!(self.ring, RingState::Untried) {
            self.ring = Ring::new().map_or(RingState::Unavailable, |ring| {
                RingState::Ready(Box::new(ring))
            });
        }
        let mut crew = Crew::new(bound);
        if let RingState::Ready(ring) = &mut self.ring {
            let pool = &mut self.pool;
            if ring
                .run(work, bound, &mut |task, work| {
                    crew.add(pool, task, Some(work))
                })
                .is_err()
            {
                self.ring = RingState::Unavailable;
            }
        }
        while let Some(task) = work.next() {
            crew.add(&mut self.pool, task, Some(work));
        }
        self.finish(crew, work);
    }

    /// Like [`Engine::run`], but on the threads unless the ring is demanded.
    pub fn run_on_threads<T: Task>(
        &mut self,
        work: &mut dyn Workload<T>,
        expected: usize,
        bound: Bound,
    ) {
        let set_aside = (self.choice != Choice::Ring)
            .then(|| mem::replace(&mut self.ring, RingState::Unavailable));
        self.run(work, expected, bound);
        if let Some(ring) = set_aside {
            self.ring = ring;
        }
    }

    /// Hands the tasks of `work` to the threads, and returns while they run.
    pub fn start<T: Task>(&mut self, work: &mut dyn Workload<T>, bound: Bound) -> Crew<T> {
        let mut crew = Crew::new(bound);
        while let Some(task) = work.next() {
            crew.add(&mut self.pool, task, None);
        }
        crew.dispatch(&mut self.pool);
        crew
    }

    /// Waits for the tasks that [`Engine::start`] began.
    pub fn finish<T: Task>(&mut self, crew: Crew<T>, work: &mut dyn Workload<T>) {
        crew.finish(&mut self.pool, work);
    }
}

/// Makes a task's remaining calls on this thread.
pub fn complete<T: Task>(task: &mut T) {
    while let Some(call) = task.next_call() {
        let path = || file::c_path(task.path());
        match call {
            Call::Stat { follow, mask } => {
                let result = file::stat(CWD, path(), file::stat_flags(follow), mask);
                task.accept(Reply::Stat(result.as_ref().map_err(|&error| error)));
            }
            Call::HasAttribute(name) => {
                let result = file::attribute(path(), name, true, &mut []);
                task.accept(Reply::HasAttribute(result.map(drop)));
            }
            Call::OpenDirectory => {
                let result =
                    retry_on_intr(|| openat(CWD, path(), file::DIRECTORY_FLAGS, Mode::empty()));
                task.accept(Reply::Opened(result));
            }
            Call::Own => task.accept(Reply::YourTurn),
        }
    }
}
