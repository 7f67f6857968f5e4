//! The errors that were met while reading ahead. Most are reported with their directory's listing,
//! and the errors of a directory that gets no listing come last. Either way, each is reported once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::entry::{Failure, Problem};
use crate::gather::Directory;
use crate::render::Output;
use crate::sys::thread::lock;

#[derive(Default)]
pub struct DeferredErrors {
    /// The errors not reported yet. The key is the path, so the values leave theirs empty.
    waiting: Mutex<BTreeMap<Vec<u8>, Problem<'static>>>,
    /// The latest failure that was reported for each path and error number.
    reported: Mutex<BTreeMap<(Vec<u8>, i32), Failure>>,
}

impl DeferredErrors {
    pub fn note(&self, directory: &Directory) {
        for problem in &directory.listing().problems {
            let mut deferred = Problem {
                path: b"",
                ..*problem
            };
            if !directory.is_listed() && problem.failure != Failure::CountEntries {
                deferred.failure = Failure::Measure;
            }
            lock(&self.waiting).insert(problem.path.to_vec(), deferred);
        }
    }

    pub fn report<'p>(&self, all: impl IntoIterator<Item = &'p Problem<'p>>, to: &mut Output<'_>) {
        for problem in all {
            lock(&self.waiting).remove(problem.path);
            self.report_once(problem, to);
        }
    }

    fn report_once(&self, problem: &Problem<'_>, output: &mut Output<'_>) {
        let path = problem.path.strip_prefix(b"./").unwrap_or(problem.path);
        let key = (path.to_vec(), problem.error.raw_os_error());
        let earlier = lock(&self.reported).insert(key, problem.failure);
        // Counting a directory's entries and listing them fail for the same reason, so one message
        // is enough.
        let is_repeat = |earlier| [earlier, problem.failure].contains(&Failure::CountEntries);
        if problem.serious || !earlier.is_some_and(is_repeat) {
            output.report(problem);
        }
    }

    pub fn report_rest(&self, output: &mut Output<'_>) {
        for (path, deferred) in &*lock(&self.waiting) {
            self.report_once(&Problem { path, ..*deferred }, output);
        }
    }
}
