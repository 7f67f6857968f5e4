//! Which directories a walk goes down into.

use crate::config::Selection;
use crate::entry::Entry;
use crate::text::path;

/// Whether an entry at `depth` is a directory that gets listed in turn.
pub fn is_entered(selection: &Selection, entry: &Entry<'_>, depth: usize) -> bool {
    depth < selection.depth && is_subdirectory(selection, entry)
}

/// Whether an entry is a directory that belongs to the tree.
pub fn is_subdirectory(selection: &Selection, entry: &Entry<'_>) -> bool {
    entry.mode.is_directory()
        && !path::is_dot_or_dot_dot(entry.name)
        && !is_off_limits(selection, entry)
}

/// Whether `--one-file-system` excludes what an entry holds.
pub fn is_off_limits(selection: &Selection, entry: &Entry<'_>) -> bool {
    selection.one_file_system
        && entry
            .extras()
            .is_some_and(|extras| extras.other_device.is_some())
}
