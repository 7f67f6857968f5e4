//! The errors that were met while reading ahead. Most are reported with their directory's listing,
//! and those of a directory that gets none come last. Either way, each is reported once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::entry::{Failure, Problem};
use crate::gather::Directory;
use crate::render::Output;
use crate::sys::thread::lock;

/// By path, which the values therefore lack.
#[derive(Default)]
pub struct Strays(Mutex<BTreeMap<Vec<u8>, Problem<'static>>>);

impl Strays {
    pub fn note(&self, directory: &Directory) {
        for problem in &directory.listing().problems {
            let failure = if directory.is_listed() {
                problem.failure
            } else {
                Failure::Measure
            };
            let stray = Problem {
                path: b"",
                failure,
                ..*problem
            };
            lock(&self.0).insert(problem.path.to_vec(), stray);
        }
    }

    pub fn report(&self, problems: &[Problem<'_>], output: &mut Output<'_>) {
        for problem in problems {
            lock(&self.0).remove(problem.path);
        }
        output.report(problems);
    }

    pub fn report_rest(&self, output: &mut Output<'_>) {
        for (path, stray) in &*lock(&self.0) {
            output.report(&[Problem { path, ..*stray }]);
        }
    }
}
