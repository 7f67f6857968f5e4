//! Pruning: a directory stays only if there is something to show below it.

use crate::bytes::path;
use crate::config::{Pruning, View};
use crate::entry::{Entry, Verdict};
use crate::gather::Directory;
use crate::row::Row;

/// Whether a directory has something to show, whatever is in its subdirectories.
pub fn has_content(view: &View, directory: &Directory) -> bool {
    let listing = directory.listing();
    let has_row = |entry: &&Entry<'_>| entry.is_shown() && !path::is_dot_or_dot_dot(entry.name);
    let mut rows = listing.entries.iter().filter(has_row);
    match view.pruning {
        Pruning::None => false,
        Pruning::UnmatchedAncestors => directory.is_listed() && rows.any(Entry::is_match),
        // An error counts as content, so that it is shown with its directory.
        Pruning::All => {
            !listing.problems.is_empty() || rows.any(|entry| !entry.mode.is_directory())
        }
    }
}

/// Removes a directory's row and listing, unless the directory is to stay.
pub fn apply(view: &View, row: &mut Row<'_>, has_content: bool) {
    // Inside a directory that is `Verdict::COUNTS_ALL_BELOW`, everything is counted.
    let holds_counted_matches = || {
        view.is_usage
            && !row.verdict.contains(Verdict::COUNTS_ALL_BELOW)
            && row.sums().is_some_and(|sums| sums.inodes > 0)
    };
    let stays = match view.pruning {
        Pruning::None => true,
        Pruning::UnmatchedAncestors => has_content || row.is_match() || holds_counted_matches(),
        Pruning::All => has_content || row.entry().is_some_and(Entry::has_failed),
    };
    if !stays {
        row.verdict -= Verdict::SHOWN | Verdict::ENTERED;
    }
}
