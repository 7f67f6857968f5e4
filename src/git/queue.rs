//! The questions for git, and the few threads of the pool that put them.
//!
//! Each question is put once. A thread that needs an answer which nobody is working on does the
//! work itself if there is room, so everything still gets done where no thread can be started.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, Weak};

use super::Request;
use super::command::{self, Failure};
use super::failures::Failures;
use super::logical_paths::LogicalPaths;
use super::question::{Answer, Question};
use crate::progress::Wait;
use crate::sys::pool;
use crate::sys::process::{self, PLENTY_OF_DESCRIPTORS};
use crate::sys::thread::{lock, wait};

/// Each git takes two descriptors, and the one that is starting five more.
const MOST_AT_ONCE: usize = 4;
/// With fewer to spare, a git in the background could keep a directory from being opened.
const AMPLE_DESCRIPTORS: usize = 20;

/// Works out an answer, and may put questions about submodules to the queue. `nesting` is how many
/// repositories on this thread are waiting for this one, as their submodule.
pub type Answerer = fn(&Question, &Queue, nesting: usize) -> Result<Answer, Failure>;

pub struct Query {
    pub question: Question,
    answer: OnceLock<Result<Answer, Failure>>,
}

pub struct Queue {
    pub request: Request,
    pub logical_paths: LogicalPaths,
    /// Only those that somebody waited for. Whether the others come about depends on timing.
    pub failures: Failures,
    answerer: Answerer,
    itself: Weak<Queue>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// In the order of their origins.
    all: Vec<Arc<Query>>,
    waiting: VecDeque<Arc<Query>>,
    running: usize,
    /// Zero until the first question.
    most_running: usize,
    threads: usize,
}

impl Query {
    /// One that cannot even be put.
    pub fn failed(path: &[u8], failure: Failure) -> Arc<Self> {
        Arc::new(Self {
            question: Question::about_whole(path.to_vec()),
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

    /// Has a question put, unless an earlier one covers it. Does not wait.
    pub fn submit(&self, mut question: Question) -> Arc<Query> {
        question.follows_variables &= command::has_repository_variables();
        let mut state = lock(&self.state);
        let place = state
            .all
            .partition_point(|known| known.question.origin < question.origin);
        for known in &state.all[place..] {
            if known.question.origin != question.origin {
                break;
            }
            if known.question.covers(&question) {
                return known.clone();
            }
        }
        let query = Arc::new(Query {
            question,
            answer: OnceLock::new(),
        });
        state.all.insert(place, query.clone());
        state.waiting.push_back(query.clone());
        self.start_thread_if_needed(&mut state);
        self.changed.notify_all();
        query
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
                && let Some(query) = state.waiting.pop_front()
            {
                state = self.work(state, &query, 0);
            } else {
                state = wait(&self.changed, state);
            }
        }
        state.threads -= 1;
    }

    /// A submodule takes the room of its parent, which is only waiting.
    fn work<'q>(
        &'q self,
        mut state: MutexGuard<'q, State>,
        query: &Query,
        nesting: usize,
    ) -> MutexGuard<'q, State> {
        let room = usize::from(nesting == 0);
        state.running += room;
        drop(state);
        let answer = || (self.answerer)(&query.question, self, nesting);
        query.answer.get_or_init(answer);
        let mut state = lock(&self.state);
        state.running -= room;
        self.changed.notify_all();
        state
    }

    pub fn wait<'q>(&self, query: &'q Arc<Query>) -> Result<&'q Answer, &'q Failure> {
        let _wait = (!query.is_answered()).then(Wait::for_git);
        self.wait_nested(query, 0)
    }

    /// Like [`Queue::wait`], from a thread that is `nesting` inquiries deep.
    pub fn wait_nested<'q>(
        &self,
        query: &'q Arc<Query>,
        nesting: usize,
    ) -> Result<&'q Answer, &'q Failure> {
        let mut state = lock(&self.state);
        loop {
            if let Some(answer) = query.answer.get() {
                let origin = &query.question.origin;
                match answer {
                    Ok(Answer {
                        warning: Some(warning),
                        ..
                    }) => {
                        self.failures
                            .note_warning(origin, warning, self.request.only_changes);
                    }
                    Ok(_) => {}
                    Err(failure) => self.failures.note(origin, failure),
                }
                return answer.as_ref();
            }
            let is_it = |other: &Arc<Query>| Arc::ptr_eq(other, query);
            if let Some(place) = state.waiting.iter().position(is_it) {
                // Somebody needs it now, so it goes first.
                state.waiting.swap(0, place);
                if nesting > 0 || state.running < state.most_running {
                    state.waiting.pop_front();
                    state = self.work(state, query, nesting);
                    continue;
                }
            }
            state = wait(&self.changed, state);
        }
    }
}
