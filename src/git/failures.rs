//! The repositories for which git gave no answer. Each is reported once, after the listing.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::command::Failure;
use crate::diag::{Diagnostics, SERIOUS_TROUBLE};
use crate::facts::Facts;
use crate::sys::thread::lock;

/// Both maps are keyed by the directory in which git was run.
#[derive(Default)]
pub struct Failures {
    errors: Mutex<BTreeMap<Vec<u8>, Record>>,
    warnings: Mutex<BTreeMap<Vec<u8>, Warning>>,
}

/// Git succeeded, but could not read everything.
struct Warning {
    message: Vec<u8>,
    affects_selection: bool,
}

struct Record {
    failure: Failure,
    /// Rows were to be selected by the answer.
    affects_selection: bool,
    /// What is missing, if git did give the statuses.
    missing: Facts,
}

impl Failures {
    pub fn note(&self, start_directory: &[u8], failure: &Failure) {
        self.note_missing(start_directory, failure, Facts::empty());
    }

    /// Notes a failure that cost only the last commits, or only the counts of lines.
    pub fn note_missing(&self, start_directory: &[u8], failure: &Failure, missing: Facts) {
        if !matches!(failure, Failure::NoWorkTree) {
            let first = || Record {
                failure: failure.clone(),
                affects_selection: false,
                missing,
            };
            lock(&self.errors)
                .entry(start_directory.to_vec())
                .or_insert_with(first);
        }
    }

    pub fn note_warning(&self, start_directory: &[u8], message: &[u8], affects_selection: bool) {
        let first = || Warning {
            message: message.to_vec(),
            affects_selection,
        };
        lock(&self.warnings)
            .entry(start_directory.to_vec())
            .or_insert_with(first);
    }

    /// Notes that a failure which is already known decided which rows there are.
    pub fn note_affected_selection(&self, start_directory: &[u8]) {
        if let Some(record) = lock(&self.errors).get_mut(start_directory) {
            record.affects_selection = true;
        }
    }

    /// `keeps_rows_if_git_fails` says what became of the rows that could not be selected.
    pub fn report(&self, diagnostics: &Diagnostics<'_>, keeps_rows_if_git_fails: bool) {
        for (start_directory, record) in &*lock(&self.errors) {
            let consequence: &[u8] = match record.failure {
                _ if record.affects_selection && keeps_rows_if_git_fails => {
                    b"; its files are unfiltered"
                }
                _ if record.affects_selection => b"; its files are left out",
                // Without git there is just no column, so one alias serves on every machine.
                Failure::NoGit => continue,
                _ if record.missing == Facts::COMMIT => b"; its last commits are unknown",
                _ if record.missing == Facts::DIFF => b"; its lines are not counted",
                _ => b"",
            };
            let reason = [&record.failure.reason(), consequence].concat();
            diagnostics.warn_about_repository(start_directory, &reason);
            if record.affects_selection {
                diagnostics.raise_status(SERIOUS_TROUBLE);
            }
        }
        for (start_directory, warning) in &*lock(&self.warnings) {
            let reason = [&warning.message[..], b"; its status is incomplete"].concat();
            diagnostics.warn_about_repository(start_directory, &reason);
            if warning.affects_selection {
                diagnostics.raise_status(SERIOUS_TROUBLE);
            }
        }
    }
}
