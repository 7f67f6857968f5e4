//! What a search has met, so that an empty answer can say where it did not look.

use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub struct Coverage {
    pub has_match: Flag,
    /// A directory was not entered, because of the depth.
    pub has_skipped_level: Flag,
    pub has_skipped_dot_file: Flag,
}

/// A fact that any thread can find to be true.
#[derive(Default)]
pub struct Flag(AtomicBool);

impl Flag {
    pub fn raise_if(&self, is_true: bool) {
        // A needless store would take the cache line from the other processors.
        if is_true && !self.is_raised() {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
