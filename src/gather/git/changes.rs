//! `--git-changed`: adds the names that are gone, and refuses what no repository holds.

use rustix::io::Errno;

use crate::entry::{Entry, Failure, FileType, GitStatus, Listing, Mode, Problem, Verdict};
use crate::gather::{Directory, Gatherer, Place};
use crate::select::Parent;

impl Gatherer<'_> {
    /// Completes a directory whose entries have their statuses.
    pub(in crate::gather) fn add_deleted(&self, directory: &mut Directory, parent: &Parent<'_>) {
        let Some(itself) = directory.itself.clone() else {
            return;
        };
        let is_operand = directory.depth == 1;
        let selection = &self.config.view.selection;
        directory.edit(|arena, listing| {
            let parent = &Parent {
                path: listing.path,
                ..*parent
            };
            let place = itself.git.as_ref().zip(listing.real_path);
            let Some((scope, real_path)) =
                place.filter(|(scope, path)| self.git.can_list_changes(scope, path))
            else {
                if is_operand {
                    listing.problems = vec![outside_repositories(listing.path)];
                }
                return;
            };
            for missing in self.git.missing(scope, real_path) {
                let kind = if missing.was_directory {
                    FileType::Directory
                } else {
                    FileType::RegularFile
                };
                let mode = Mode::of_type(kind);
                if let Some(verdict) = selection.by_name(&missing.name, mode, parent) {
                    listing.entries.push(Entry {
                        verdict: verdict | Verdict::FAILED,
                        git: missing.status,
                        ..Entry::new(arena.alloc_slice_copy(&missing.name), mode)
                    });
                }
            }
        });
    }

    /// Leaves out the unchanged operands, except for directories that are entered. Those have a
    /// status only if they are shown.
    pub(in crate::gather) fn select_changed_operands(
        &self,
        listing: &mut Listing<'_>,
        shows_directories: bool,
    ) {
        listing.entries.retain(|entry| {
            let is_directory = entry.mode.is_directory();
            let has_no_status = entry.git == GitStatus::NONE
                || (entry.git == GitStatus::UNANSWERED && !self.config.git.shows_unanswered);
            if has_no_status && !entry.has_failed() && (shows_directories || !is_directory) {
                listing.problems.push(outside_repositories(entry.name));
                return false;
            }
            entry.git.is_change() || (is_directory && self.config.view.selection.depth > 0)
        });
    }
}

/// Stands for a directory that is gone. It shares its parent's place with git.
pub fn deleted_directory(place: Place) -> Directory {
    let mut directory = Directory::empty(&place.path, place.depth);
    directory.verdict = place.verdict;
    directory.operand_length = place.operand_length;
    directory.itself = place.parent;
    directory.edit(|arena, listing| {
        listing.real_path = place.real_path.map(|path| &*arena.alloc_slice_copy(&path));
    });
    directory
}

fn outside_repositories(path: &[u8]) -> Problem<'_> {
    Problem {
        position: 0,
        failure: Failure::NoRepository,
        path,
        error: Errno::NOENT,
        serious: true,
    }
}
