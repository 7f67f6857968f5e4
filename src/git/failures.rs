//! The repositories for which git gave no answer. Each is reported once, after the listing.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::command::Failure;
use crate::diag::{Diagnostics, SERIOUS_TROUBLE};
use crate::facts::Facts;
use crate::sys::thread::lock;

/// By the path at which git was asked.
#[derive(Default)]
pub struct Failures {
    errors: Mutex<BTreeMap<Vec<u8>, Trouble>>,
    warnings: Mutex<BTreeMap<Vec<u8>, Warning>>,
}

/// Git succeeded, but could not read everything.
struct Warning {
    message: Vec<u8>,
    affects_selection: bool,
}

struct Trouble {
    failure: Failure,
    /// Rows were to be selected by the answer.
    spoils_selection: bool,
    /// What is missing, if git did give the statuses.
    lack: Facts,
}

impl Failures {
    pub fn note(&self, origin: &[u8], failure: &Failure) {
        self.note_lack(origin, failure, Facts::empty());
    }

    /// Notes a failure that cost only the last commits, or only the counts of lines.
    pub fn note_lack(&self, origin: &[u8], failure: &Failure, lack: Facts) {
        if !matches!(failure, Failure::NoWorkTree) {
            let first = || Trouble {
                failure: failure.clone(),
                spoils_selection: false,
                lack,
            };
            lock(&self.errors)
                .entry(origin.to_vec())
                .or_insert_with(first);
        }
    }

    pub fn note_warning(&self, origin: &[u8], message: &[u8], affects_selection: bool) {
        let first = || Warning {
            message: message.to_vec(),
            affects_selection,
        };
        lock(&self.warnings)
            .entry(origin.to_vec())
            .or_insert_with(first);
    }

    /// Notes that a failure which is already known decided which rows there are.
    pub fn note_spoilt_selection(&self, origin: &[u8]) {
        if let Some(trouble) = lock(&self.errors).get_mut(origin) {
            trouble.spoils_selection = true;
        }
    }

    /// `shows_unanswered` says what became of the rows that could not be selected.
    pub fn report(&self, diagnostics: &Diagnostics<'_>, shows_unanswered: bool) {
        for (origin, trouble) in &*lock(&self.errors) {
            let consequence: &[u8] = match trouble.failure {
                _ if trouble.spoils_selection && shows_unanswered => b"; its files are unfiltered",
                _ if trouble.spoils_selection => b"; its files are left out",
                // Without git there is just no column, so one logical_top serves on every machine.
                Failure::NoGit => continue,
                _ if trouble.lack == Facts::COMMIT => b"; its last commits are unknown",
                _ if trouble.lack == Facts::DIFF => b"; its lines are not counted",
                _ => b"",
            };
            let reason = [&trouble.failure.reason(), consequence].concat();
            diagnostics.warn_about_repository(origin, &reason);
            if trouble.spoils_selection {
                diagnostics.raise_status(SERIOUS_TROUBLE);
            }
        }
        for (origin, warning) in &*lock(&self.warnings) {
            let reason = [&warning.message[..], b"; its status is incomplete"].concat();
            diagnostics.warn_about_repository(origin, &reason);
            if warning.affects_selection {
                diagnostics.raise_status(SERIOUS_TROUBLE);
            }
        }
    }
}
