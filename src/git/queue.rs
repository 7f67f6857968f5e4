//! The queue of jobs for git, and the few threads of the pool that run them.
//!
//! Each query is run once. A thread that needs an answer which nobody is working on runs the job
//! itself if there is room, so everything still gets done where no thread can be started.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, Weak};

use super::Request;
use super::command::{self, Failure};
use super::failures::Failures;
use super::logical_paths::LogicalPaths;
use super::query::{Answer, Query};
use crate::progress::Wait;
use crate::sys::pool;
use crate::sys::process::{self, PLENTY_OF_DESCRIPTORS};
use crate::sys::thread::{lock, wait};

/// Each git takes two descriptors, and the one that is starting five more.
const MOST_AT_ONCE: usize = 4;
/// With fewer free descriptors, a git in the background could keep a directory from being opened.
const AMPLE_DESCRIPTORS: usize = 20;

/// Answers a query, and may submit queries about submodules to the queue. `nesting` is how many
/// repositories on this thread are waiting for this one, as their submodule.
pub type Answerer = fn(&Query, &Queue, nesting: usize) -> Result<Answer, Failure>;

pub struct Job {
    pub query: Query,
    answer: OnceLock<Result<Answer, Failure>>,
}

pub struct Queue {
    pub request: Request,
    pub logical_paths: LogicalPaths,
    /// The failures of the jobs that somebody waited for. Whether other jobs run depends on timing.
    pub failures: Failures,
    answerer: Answerer,
    itself: Weak<Queue>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Every job, sorted by start directory.
    all: Vec<Arc<Job>>,
    waiting: VecDeque<Arc<Job>>,
    running: usize,
    /// Zero until the first query.
    most_running: usize,
    threads: usize,
}

impl Job {
    /// A job that has failed before git could be run.
    pub fn failed(path: &[u8], failure: Failure) -> Arc<Self> {
        Arc::new(Self {
            query: Query::about_whole(path.to_vec()),
            answer: OnceLock::from(Err(failure)),
        })
    }

    pub fn is_answered(&self) -> bool {
        self.answer.get().is_some()
    }
}

impl Queue {
    pub fn new(answerer: Answerer, request: Request) -> Arc<Self> {
        Arc::new_cyclic(|itself| Self {
            request,
            logical_paths: LogicalPaths::default(),
            failures: Failures::default(),
            answerer,
            itself: itself.clone(),
            state: Mutex::default(),
            changed: Condvar::new(),
        })
    }

    /// Queues a query, unless an earlier one covers it. Does not wait.
    pub fn submit(&self, mut query: Query) -> Arc<Job> {
        query.uses_git_environment &= command::has_repository_variables();
        let mut state = lock(&self.state);
        let place = state
            .all
            .partition_point(|known| known.query.start_directory < query.start_directory);
        for known in &state.all[place..] {
            if known.query.start_directory != query.start_directory {
                break;
            }
            if known.query.covers(&query) {
                return known.clone();
            }
        }
        let job = Arc::new(Job {
            query,
            answer: OnceLock::new(),
        });
        state.all.insert(place, job.clone());
        state.waiting.push_back(job.clone());
        self.start_thread_if_needed(&mut state);
        self.changed.notify_all();
        job
    }

    fn start_thread_if_needed(&self, state: &mut State) {
        if state.most_running == 0 {
            state.most_running = match process::free_descriptors::<PLENTY_OF_DESCRIPTORS>() {
                AMPLE_DESCRIPTORS.. => MOST_AT_ONCE,
                _ => 1,
            };
        }
        let wanted = state.most_running.min(state.running + state.waiting.len());
        if state.most_running > 1
            && state.threads < wanted
            && let Some(queue) = self.itself.upgrade()
            && pool::spawn(move || queue.serve())
        {
            state.threads += 1;
        }
    }

    fn serve(&self) {
        let mut state = lock(&self.state);
        while !state.waiting.is_empty() {
            if state.running < state.most_running
                && let Some(job) = state.waiting.pop_front()
            {
                state = self.work(state, &job, 0);
            } else {
                state = wait(&self.changed, state);
            }
        }
        state.threads -= 1;
    }

    /// Runs a job. A submodule's job uses the slot of its parent, which is only waiting.
    fn work<'q>(
        &'q self,
        mut state: MutexGuard<'q, State>,
        job: &Job,
        nesting: usize,
    ) -> MutexGuard<'q, State> {
        let room = usize::from(nesting == 0);
        state.running += room;
        drop(state);
        let answer = || (self.answerer)(&job.query, self, nesting);
        job.answer.get_or_init(answer);
        let mut state = lock(&self.state);
        state.running -= room;
        self.changed.notify_all();
        state
    }

    pub fn wait<'q>(&self, job: &'q Arc<Job>) -> Result<&'q Answer, &'q Failure> {
        let _wait = (!job.is_answered()).then(Wait::for_git);
        self.wait_nested(job, 0)
    }

    /// Like [`Queue::wait`], from a thread that is `nesting` submodules deep.
    pub fn wait_nested<'q>(
        &self,
        job: &'q Arc<Job>,
        nesting: usize,
    ) -> Result<&'q Answer, &'q Failure> {
        let mut state = lock(&self.state);
        loop {
            if let Some(answer) = job.answer.get() {
                let start_directory = &job.query.start_directory;
                match answer {
                    Ok(Answer {
                        warning: Some(warning),
                        ..
                    }) => {
                        self.failures.note_warning(
                            start_directory,
                            warning,
                            self.request.only_changes,
                        );
                    }
                    Ok(_) => {}
                    Err(failure) => self.failures.note(start_directory, failure),
                }
                return answer.as_ref();
            }
            let is_it = |other: &Arc<Job>| Arc::ptr_eq(other, job);
            if let Some(place) = state.waiting.iter().position(is_it) {
                // A job that is waited for goes first.
                state.waiting.swap(0, place);
                if nesting > 0 || state.running < state.most_running {
                    state.waiting.pop_front();
                    state = self.work(state, job, nesting);
                    continue;
                }
            }
            state = wait(&self.changed, state);
        }
    }
}
