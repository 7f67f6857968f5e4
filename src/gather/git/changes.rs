//! `--git-changed`: adds the names that are gone, finds the repositories in a folder, and refuses
//! what has none.

use std::sync::Arc;

use rustix::fd::AsFd;
use rustix::fs::OFlags;
use rustix::io::Errno;

use super::Git;
use super::discovery::may_have_dot_git;
use crate::bytes::path;
use crate::entry::{Entry, Failure, FileType, GitStatus, Listing, Mode, Problem, State};
use crate::gather::read::reader::{BLOCK, Reader};
use crate::gather::stat::real_path;
use crate::gather::{Directory, Gatherer, Place};
use crate::select::Parent;
use crate::sys::location;

impl Gatherer<'_> {
    /// Completes a directory whose entries have their statuses.
    pub(in crate::gather) fn complete_changes(
        &self,
        directory: &mut Directory,
        parent: &Parent<'_>,
    ) {
        let Some(itself) = directory.itself.clone() else {
            return;
        };
        let is_deleted = directory.is_deleted;
        let selection = &self.config.view.selection;
        directory.edit(|arena, listing| {
            let parent = &Parent {
                path: listing.path,
                ..*parent
            };
            let place = itself.git.as_ref().zip(listing.real_path);
            let Some((scope, real_path)) =
                place.filter(|(scope, path)| self.git.is_in_work_tree(scope, path))
            else {
                if parent.depth == 1 && !self.is_folder_of_repositories(listing.path) {
                    listing.problems = vec![outside_repositories(listing.path)];
                    return listing.entries.clear();
                }
                return add_states_of_repositories(&self.git, listing);
            };
            for missing in self.git.missing(scope, real_path, is_deleted) {
                let mode = mode_of_missing(missing.was_directory);
                if let Some(verdict) = selection.by_name(&missing.name, mode, parent) {
                    listing.entries.push(Entry {
                        verdict,
                        state: State::Deleted,
                        git: missing.status,
                        ..Entry::new(arena.alloc_slice_copy(&missing.name), mode)
                    });
                }
            }
        });
    }

    /// A view that goes down also takes a folder of such folders, as in `src/owner/project`.
    fn is_folder_of_repositories(&self, path: &[u8]) -> bool {
        holds_repository(path, self.config.view.selection.depth.min(2))
    }

    /// Stands for a directory that is gone. It shares its parent's place with git.
    pub(in crate::gather) fn deleted_directory(&self, mut place: Place) -> Directory {
        let mut directory = Directory::empty(&place.path, place.depth);
        directory.verdict = place.verdict;
        directory.is_deleted = true;
        directory.operand_length = place.operand_length;
        if place.depth == 1 {
            place.real_path = real_path::resolve(&place.path).ok();
            let scope = place
                .real_path
                .as_ref()
                .map(|path| self.git.enter(path, None));
            place.parent = Some(Arc::new(place.make_ancestor((0, 0), scope)));
        }
        directory.itself = place.parent;
        directory.edit(|arena, listing| {
            listing.real_path = place.real_path.map(|path| &*arena.alloc_slice_copy(&path));
        });
        directory
    }

    /// Leaves out the unchanged operands, except for directories that are entered. Those have a
    /// status only if they are shown.
    pub(in crate::gather) fn select_changed_operands(
        &self,
        listing: &mut Listing<'_>,
        shows_directories: bool,
    ) {
        let goes_down = self.config.view.selection.depth > 0;
        listing.entries.retain(|entry| {
            let is_entered = entry.mode.is_directory() && goes_down;
            if entry.is_deleted() {
                listing
                    .problems
                    .retain(|problem| problem.path != entry.name);
            }
            let has_status = entry.is_present() && (shows_directories || !is_entered);
            match entry.git {
                GitStatus::UNANSWERED => self.config.git.shows_unanswered,
                GitStatus::NONE
                    if has_status
                        && !(is_entered && self.is_folder_of_repositories(entry.name)) =>
                {
                    listing.problems.push(outside_repositories(entry.name));
                    false
                }
                status => status.is_change() || is_entered,
            }
        });
    }
}

pub fn mode_of_missing(was_directory: bool) -> Mode {
    Mode::of_type(if was_directory {
        FileType::Directory
    } else {
        FileType::RegularFile
    })
}

fn holds_repository(directory: &[u8], levels: usize) -> bool {
    let Ok(opened) = location::open_directory(directory, OFlags::RDONLY) else {
        return false;
    };
    let mut below = Vec::new();
    let mut reader = Reader::new();
    while reader.has_more() {
        reader.read(opened.as_fd(), BLOCK, &mut |name, mode| {
            if (mode.is_directory() || mode == Mode::UNKNOWN) && !path::is_dot_or_dot_dot(name) {
                below.push(path::join(directory, name));
            }
        });
    }
    drop(opened);
    below.iter().any(|path| may_have_dot_git(path))
        || (levels > 1 && below.iter().any(|path| holds_repository(path, levels - 1)))
}

/// Outside a repository, the top of one stands for the changes in it.
fn add_states_of_repositories(git: &Git, listing: &mut Listing<'_>) {
    let directories = listing
        .entries
        .iter_mut()
        .filter(|entry| entry.mode.is_directory());
    // Every git is started before any is waited for, so that they run at once.
    let start = |entry: &Entry<'_>| git.start_listing(&path::join(listing.real_path?, entry.name));
    let pending: Vec<_> = directories
        .filter_map(|entry| Some((start(entry)?, entry)))
        .collect();
    for (pending, entry) in pending {
        entry.git = git.selecting_summary(&pending);
    }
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
