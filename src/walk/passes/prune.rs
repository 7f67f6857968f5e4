//! Pruning: a directory stays only if there is something to show below it.

use crate::entry::{Entry, Listing, Verdict};
use crate::text::path;

/// Whether a listing has something to show, whatever is in its subdirectories. A problem counts, so
/// that it is seen where it belongs.
pub fn has_content(listing: &Listing<'_>) -> bool {
    let is_content = |entry: &Entry<'_>| entry.is_shown() && !entry.mode.is_directory();
    !listing.problems.is_empty() || listing.entries.iter().any(is_content)
}

/// Takes the row and the listing from a directory that has nothing to show.
pub fn drop_empty(entry: &mut Entry<'_>) {
    if !path::is_dot_or_dot_dot(entry.name) {
        entry.verdict -= Verdict::SHOWN | Verdict::ENTERED;
    }
}
