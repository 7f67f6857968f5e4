//! `--git-changed`: adds the names that are gone, finds the repositories in a folder, and refuses
//! what has none.

use bumpalo_herd::Member;

use rustix::fd::AsFd;
use rustix::fs::OFlags;
use rustix::io::Errno;

use super::discovery::may_have_dot_git;
use super::{Context, Git};
use crate::bytes::path;
use crate::entry::{Entry, Failure, FileType, GitStatus, Listing, Mode, Problem, State};
use crate::gather::{BLOCK, Reader};
use crate::select::Selection;
use crate::sys::location;

impl Git {
    /// Completes a directory whose entries have their statuses.
    pub(super) fn complete_changes<'l>(
        &self,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        context: Context<'_>,
    ) {
        let Context {
            scope,
            selection,
            parent,
            is_deleted,
        } = context;
        if listing.refusal().is_some() {
            return;
        }
        let Some(real_path) = listing
            .real_path()
            .filter(|path| self.is_in_work_tree(scope, path))
        else {
            if parent.depth == 1 && !is_folder_of_repositories(parent.path, selection) {
                listing.problems = vec![outside_repositories(arena.alloc_slice_copy(parent.path))];
                return listing.entries.clear();
            }
            return add_states_of_repositories(self, listing);
        };
        for missing in self.missing(scope, &real_path, is_deleted) {
            let mode = mode_of_missing(missing.was_directory);
            if let Some(verdict) = selection.judge_before_stat(&missing.name, mode, parent) {
                listing.entries.push(Entry {
                    verdict,
                    state: State::Deleted,
                    git: missing.status,
                    ..Entry::new(arena.alloc_slice_copy(&missing.name), mode)
                });
            }
        }
    }

    /// Leaves out the unchanged operands, except for directories that are entered. Those have a
    /// status only if they are shown.
    pub(super) fn select_changed_operands(
        &self,
        listing: &mut Listing<'_>,
        selection: &Selection,
        shows_directories: bool,
    ) {
        let goes_down = selection.depth > 0;
        listing.entries.retain(|entry| {
            let is_entered = entry.mode.is_directory() && goes_down;
            if entry.is_deleted() {
                listing
                    .problems
                    .retain(|problem| problem.path != entry.name);
            }
            let has_status = entry.is_present() && (shows_directories || !is_entered);
            match entry.git {
                GitStatus::UNANSWERED => self.request.keeps_rows_if_git_fails,
                GitStatus::NONE
                    if has_status
                        && !(is_entered && is_folder_of_repositories(entry.name, selection)) =>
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

/// Whether `path` directly holds repositories. A recursive view also accepts a folder of such
/// folders, as in `src/owner/project`.
fn is_folder_of_repositories(path: &[u8], selection: &Selection) -> bool {
    holds_repository(path, selection.depth.min(2))
}

fn holds_repository(directory: &[u8], levels: usize) -> bool {
    let Ok(opened) = location::open_directory(directory, OFlags::RDONLY) else {
        return false;
    };
    let mut below = Vec::new();
    let mut reader = Reader::new();
    while reader.has_more() {
        reader.read(opened.as_fd(), BLOCK, &mut |name, mode, _| {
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
    let start = |entry: &Entry<'_>| {
        git.start_listing(&listing.real_path.as_ref()?.join(entry.name).bytes())
    };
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
