//! The statuses of the operands, which may lie anywhere.

use bumpalo_herd::Member;
use rustix::io::Errno;

use super::changes::mode_of_missing;
use super::command::Failure;
use super::details::EntryQuery;
use super::query::{Answer, Query};
use super::{Git, check_ignore};
use crate::bytes::path;
use crate::entry::{Entry, GitStatus, Listing, State};
use crate::facts::Facts;
use crate::gather::real_path;
use crate::select::Selection;

/// A directory in which git is worth asking.
struct Located {
    real_path: Vec<u8>,
    start_directory: Vec<u8>,
}

/// The latest directory that was looked up. Operands from a wildcard share theirs.
#[derive(Default)]
struct Latest<'l> {
    given: &'l [u8],
    located: Option<Located>,
}

impl Git {
    /// Asks each repository among the operands once, about the directory that holds them all, and
    /// gives those operands that are shown their status. This comes before [`Git::annotate`].
    pub fn start_operands<'l>(
        &self,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        selection: &Selection,
    ) {
        if !self.request.has(Facts::OF_GIT - Facts::REPOSITORY) {
            return;
        }
        let shows_directories = selection.depth == 0 || self.request.shows_roots;
        let asked = self.ask_about_paths(listing, shows_directories, &|_| true);
        for (position, job, real_path) in asked.into_iter().filter(|_| self.request.has(Facts::GIT))
        {
            let entry = &mut listing.entries[position];
            let start_directory = &job.query.start_directory;
            let answer = self.queue.wait(&job).map_err(Failure::clone);
            if entry.has_failed() {
                if let Ok(answer) = answer {
                    restore_deleted(answer, entry, &real_path);
                }
                continue;
            }
            match answer.and_then(|answer| Ok((answer, status_of(answer, entry, &real_path)?))) {
                Ok((answer, status)) => {
                    entry.git = status;
                    self.add_rename(
                        entry,
                        answer,
                        answer.relative_path(&real_path).unwrap_or_default(),
                        arena,
                    );
                }
                Err(Failure::NoWorkTree) => {}
                Err(failure) => {
                    entry.git = GitStatus::UNANSWERED;
                    self.queue.failures.note(start_directory, &failure);
                    if self.request.only_changes {
                        self.queue.failures.note_affected_selection(start_directory);
                    }
                }
            }
        }
        if self.request.only_changes {
            self.select_changed_operands(listing, selection, shows_directories);
        }
    }

    /// Submits the queries for entries whose names are paths, and returns the entries that are
    /// shown.
    pub(super) fn ask_about_paths(
        &self,
        listing: &Listing<'_>,
        shows_directories: bool,
        is_wanted: &dyn Fn(&Entry<'_>) -> bool,
    ) -> Vec<EntryQuery> {
        let mut queries: Vec<Query> = Vec::new();
        let mut shown = Vec::new();
        let mut latest = Latest::default();
        for (position, entry) in listing
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_wanted(entry))
        {
            let is_entered =
                entry.mode.is_directory() && (self.request.shows_roots || !shows_directories);
            let Some(Located {
                real_path,
                start_directory,
            }) = self.locate_operand(entry, is_entered, &mut latest)
            else {
                continue;
            };
            // A missing operand may have been a directory.
            let is_entered = is_entered || !entry.is_present();
            let limit = if is_entered {
                self.limit_for_listing(&start_directory, &real_path)
            } else {
                &real_path
            };
            let deepest = if is_entered {
                self.deepest_below(&real_path)
            } else {
                path::count_components(&real_path)
            };
            let known = queries
                .iter()
                .rposition(|known| known.start_directory == start_directory);
            let index = known.unwrap_or(queries.len());
            match queries.get_mut(index) {
                Some(query) => {
                    widen(&mut query.limit, limit);
                    query.deepest = query.deepest.max(deepest);
                }
                None => queries.push(Query {
                    start_directory,
                    limit: limit.to_vec(),
                    deepest,
                    revision: self.request.revision,
                    is_nested: false,
                    uses_git_environment: true,
                    wants_untracked: false,
                }),
            }
            if shows_directories || !is_entered || !entry.is_present() {
                shown.push((position, index, real_path));
            }
        }

        let mut jobs = Vec::new();
        for query in queries {
            jobs.push(self.queue.submit(query));
        }
        shown
            .into_iter()
            .map(|(position, index, real_path)| (position, jobs[index].clone(), real_path))
            .collect()
    }

    /// An operand has the status that a listing of its directory gives it. A directory that is
    /// entered, or whose parent is in no repository, has that of its own `.`.
    fn locate_operand<'l>(
        &self,
        entry: &Entry<'l>,
        is_entered: bool,
        latest: &mut Latest<'l>,
    ) -> Option<Located> {
        let is_missing = entry
            .extras()
            .is_some_and(|extras| matches!(extras.error, Some(Errno::NOENT | Errno::NOTDIR)));
        if entry.is_deleted() {
            return self.locate(real_path::resolve(entry.name).ok()?);
        }
        if entry.has_failed() {
            let may_be_deleted = is_missing && self.request.only_changes;
            return self.locate(
                real_path::resolve(entry.name)
                    .ok()
                    .filter(|_| may_be_deleted)?,
            );
        }
        if !entry.mode.is_directory() {
            return self.locate_in_parent(entry.name, latest);
        }
        let real_path = real_path::resolve(entry.name).ok()?;
        self.queue.logical_paths.note(entry.name, &real_path);
        if !is_entered
            && !path::is_dot_or_dot_dot(path::split(entry.name).1)
            && !self.discovery.is_dictated()
            && let Some(start_directory) =
                self.discovery.search(path::split(&real_path).0, &mut None)
        {
            let start_directory = start_directory.to_vec();
            return Some(Located {
                real_path,
                start_directory,
            });
        }
        self.locate(real_path)
    }

    fn locate_in_parent<'l>(&self, given: &'l [u8], latest: &mut Latest<'l>) -> Option<Located> {
        let (directory, name) = path::split(given);
        let directory = match directory {
            b"" => b".",
            _ => directory,
        };
        if directory != latest.given {
            latest.given = directory;
            latest.located = real_path::resolve(directory)
                .ok()
                .and_then(|real_path| self.locate(real_path));
        }
        let parent = latest.located.as_ref()?;
        Some(Located {
            real_path: path::join(&parent.real_path, name),
            start_directory: parent.start_directory.clone(),
        })
    }

    fn locate(&self, real_path: Vec<u8>) -> Option<Located> {
        let start_directory = self.discovery.search(&real_path, &mut None)?.to_vec();
        Some(Located {
            real_path,
            start_directory,
        })
    }
}

fn status_of(answer: &Answer, entry: &Entry<'_>, real_path: &[u8]) -> Result<GitStatus, Failure> {
    let Some(inside) = answer.relative_path(real_path) else {
        let is_dot_git = path::split(real_path) == (&answer.repository.top, b".git");
        return is_dot_git
            .then_some(GitStatus::CLEAN)
            .ok_or(Failure::NoWorkTree);
    };
    let (directory, name) = path::split(inside);
    let git = answer.statuses.of(inside, entry.mode.kind());
    let mut renamed = [Entry {
        name,
        git,
        ..*entry
    }];
    check_ignore::mark_ignored(answer, directory, &mut renamed)?;
    Ok(renamed[0].git)
}

/// Makes a missing operand a deleted one, if git knows it.
fn restore_deleted(answer: &Answer, entry: &mut Entry<'_>, real_path: &[u8]) {
    let Some(inside) = answer.relative_path(real_path) else {
        return;
    };
    let status = answer.statuses.changes_of(inside);
    if status.is_change() {
        entry.git = status;
        entry.state = State::Deleted;
        entry.stat = None;
        entry.mode = mode_of_missing(!answer.statuses.removed_from(inside).is_empty());
    }
}

/// Shortens `limit` until it holds `path` too.
fn widen(limit: &mut Vec<u8>, path: &[u8]) {
    while path::below(limit, path).is_none() && limit != b"/" {
        limit.truncate(path::split(limit).0.len());
    }
}
