//! Hands a scan to whichever method the policy chooses, until nothing is left to do.
//!
//! A `scan` is the work on one directory, and its jobs wait in a `queue`. The `planner` asks the
//! `policy` which method runs them: the `ring`, or synchronous `calls` made inline or on the pool.
//! All methods take jobs from the same queue, so one can take over where another stopped.

mod calls;
pub mod planner;
pub mod policy;
pub mod queue;
mod ring;
mod ring_targets;
pub mod scan;

use std::sync::PoisonError;

use crate::entry::Entry;
use crate::gather::read::reader::Reader;
use crate::sys::thread::lock;
use policy::{Method, SLOW_CALL};
use scan::Scan;

pub struct ScanResult<'l> {
    /// The entries, in the directory's order.
    pub entries: Vec<Entry<'l>>,
    /// The reader that came to the end, or to an error, if the queue had one.
    pub reader: Option<Reader>,
    /// Whether fetching some entry's metadata failed.
    pub has_met_failure: bool,
    pub slow_calls: usize,
}

/// Runs every job in the queue, including the jobs that reading adds.
pub fn run<'l>(scan: Scan<'_, 'l>) -> ScanResult<'l> {
    let directory = scan.context.directory;
    if let Some((_, volume)) = directory.filter(|(_, volume)| volume.is_slow()) {
        let pace = &mut lock(&scan.state).pace;
        while policy::significant_slow_calls(volume.kind(), pace.slow_calls()) == 0 {
            pace.note_slow(SLOW_CALL);
        }
    }
    scan.choose_pages(&mut lock(&scan.state));
    while let Some(method) = next_method(&scan) {
        match method {
            Method::Ring => ring::run(&scan),
            Method::Inline | Method::Threads(_) => calls::run(&scan),
        }
    }

    let state = scan.state.into_inner();
    let state = state.unwrap_or_else(PoisonError::into_inner);
    let (entries, reader) = state.queue.into_entries();
    ScanResult {
        entries,
        reader,
        has_met_failure: state.has_met_failure,
        slow_calls: state.pace.slow_calls(),
    }
}

/// The method that the policy chooses now, or `None` once the queue is empty.
fn next_method(scan: &Scan<'_, '_>) -> Option<Method> {
    let mut state = lock(&scan.state);
    (state.queue.jobs(1) > 0).then(|| scan.plan(&mut state).decision.method)
}
