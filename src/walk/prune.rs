//! `--prune`: reads whole trees before anything is printed, and leaves out each directory that has
//! nothing to show below it.
//!
//! The directories that remain are kept, so that printing does not read them again.

use super::Walk;
use super::walker::{Found, Purpose, Walker};
use crate::gather::Directory;
use crate::text::path;

/// A directory on the way down to the latest one.
struct Open {
    directory: Directory,
    /// For each subdirectory that has been finished, whether it remains.
    remains: Vec<bool>,
}

/// Reads the trees at `paths`, and leaves what remains of them in `walk.kept`.
pub fn read<'a>(walk: &'a Walk<'a>, paths: &[&[u8]]) {
    let mut branch = Vec::new();
    let mut kept = Vec::new();
    let roots = paths.iter().map(|path| walk.place_of_operand(path));
    Walker::run(walk, Purpose::Pruning, roots.collect(), &mut |results| {
        while let Some(Found::Directory(directory)) = results.next(&mut || {}) {
            finish_below(directory.depth - 1, &mut branch, &mut kept);
            branch.push(Open {
                directory,
                remains: Vec::new(),
            });
        }
    });
    finish_below(0, &mut branch, &mut kept);
    for directory in kept {
        walk.kept.keep(directory);
    }
}

/// Settles the directories of the branch that are deeper than `depth`, from the bottom up.
fn finish_below(depth: usize, branch: &mut Vec<Open>, kept: &mut Vec<Directory>) {
    while let Some(Open {
        mut directory,
        remains,
    }) = branch.pop_if(|open| open.directory.depth > depth)
    {
        let mut remains = remains.into_iter();
        directory.edit(|_, contents| {
            contents.listing.entries.retain(|entry| {
                if entry.is_entered() {
                    return remains.next() == Some(true);
                }
                // As in tree, a directory that is not read has nothing to show.
                !entry.mode.is_directory() || path::is_dot_or_dot_dot(entry.name)
            });
        });
        let listing = directory.listing();
        // A directory with a problem remains, so that the problem is reported.
        let has_content = !listing.problems.is_empty()
            || listing
                .entries
                .iter()
                .any(|entry| !path::is_dot_or_dot_dot(entry.name));
        if let Some(parent) = branch.last_mut() {
            parent.remains.push(has_content);
        }
        if has_content || branch.is_empty() {
            kept.push(directory);
        }
    }
}
