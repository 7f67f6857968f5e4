//! Hands a survey to whichever method the policy chooses, until nothing is left to do.
//!
//! Every method takes its jobs from the same queue, so one can take over where another stopped.

use std::sync::PoisonError;

use super::policy::{Method, SLOW_ANSWER};
use super::reader::Reader;
use super::survey::Survey;
use super::{plain_calls, through_ring};
use crate::entry::Entry;
use crate::sys::thread::lock;

pub struct Outcome<'l> {
    /// In the directory's order.
    pub entries: Vec<Entry<'l>>,
    /// The reader that came to the end, or to an error, if the queue had one.
    pub reader: Option<Reader>,
    /// Some entry could not be examined in full.
    pub has_met_failure: bool,
    pub slow_answers: usize,
}

/// Does all that is in the queue, and all that reading adds to it.
pub fn run<'l>(survey: Survey<'_, 'l>) -> Outcome<'l> {
    let directory = survey.surroundings.directory;
    if directory.is_some_and(|(_, volume)| volume.is_slow()) {
        lock(&survey.state).pace.note_slow(SLOW_ANSWER);
    }
    while let Some(method) = next_method(&survey) {
        match method {
            Method::Ring => through_ring::run(&survey),
            Method::Inline | Method::Threads(_) => plain_calls::run(&survey),
        }
    }

    let state = survey.state.into_inner();
    let state = state.unwrap_or_else(PoisonError::into_inner);
    let (entries, reader) = state.queue.into_entries();
    Outcome {
        entries,
        reader,
        has_met_failure: state.has_met_failure,
        slow_answers: state.pace.slow_answers(),
    }
}

/// `None` once the queue is empty.
fn next_method(survey: &Survey<'_, '_>) -> Option<Method> {
    let mut state = lock(&survey.state);
    (state.queue.jobs(1) > 0).then(|| survey.plan(&mut state).method)
}
