//! What git says about the listed files. Git is the authority, and lsr only decides where to ask.
//!
//! `discovery` finds the directories in which git could find a repository. Each gets a `query`
//! about the listed part of the work tree, which waits as a job in the `queue` for one of a few
//! threads. There the `runner` finds the `repository`, reads its `settings` if they can matter,
//! runs `git status` as a guarded `command`, marks the `filtered` files that git cannot judge, and
//! adds what the `submodules` say. The answer is a table of `statuses`. `check_ignore` covers the
//! few files that `git status` never reports. Where git fails, entries are marked as unanswered,
//! and `failures` keeps the reason.

mod changes;
mod check_ignore;
mod command;
mod details;
mod diff;
mod discovery;
mod failures;
mod filtered;
mod history;
mod logical_paths;
mod operands;
mod query;
mod queue;
mod report;
mod repositories;
mod repository;
mod request;
mod runner;
mod settings;
mod status;
mod statuses;
mod stream;
mod submodules;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bumpalo_herd::Member;
use rustix::io::Errno;

use crate::bytes::{SharedPath, path};
use crate::diag::Diagnostics;
use crate::entry::{GitStatus, Listing, Mode};
use crate::facts::Facts;
use crate::gather::OpenDirectory;
use crate::select::{Parent, Selection};
use command::Failure;
pub use discovery::may_be_in_work_tree;
use discovery::{Discovery, Step};
use query::{Answer, Query};
use queue::{Job, Queue};
pub use request::Request;

/// What git has been asked so far. All threads share it.
pub struct Git {
    discovery: Discovery,
    queue: Arc<Queue>,
    request: Request,
}

/// The job that covers a directory, and the directory's device. Subdirectories inherit both.
#[derive(Clone, Default)]
pub struct Scope {
    job: Option<Arc<Job>>,
    device: Option<u64>,
}

/// The directory whose entries are annotated.
#[derive(Clone, Copy)]
pub struct Context<'c> {
    pub scope: &'c Scope,
    pub selection: &'c Selection,
    /// If its path is empty, the names of the entries are paths.
    pub parent: &'c Parent<'c>,
    pub is_deleted: bool,
}

/// A name that git reports, and that the work tree no longer has.
struct Missing {
    pub name: Vec<u8>,
    /// For a directory, the sum of the statuses of what it held.
    pub status: GitStatus,
    pub was_directory: bool,
}

impl Git {
    pub fn new(request: Request) -> Self {
        Self {
            discovery: Discovery::default(),
            queue: Queue::new(runner::answer, request),
            request,
        }
    }

    /// Sets git to work for a directory that has just been opened, without waiting for it. `outer` is
    /// the scope of its parent.
    pub fn enter(&self, open: &OpenDirectory<'_>, outer: Scope) -> Scope {
        let place = open.place();
        match open
            .real_path()
            .filter(|_| self.request.has(Facts::OF_GIT - Facts::REPOSITORY))
        {
            None => Scope::default(),
            Some(Ok(real_path)) if place.depth == 1 => {
                self.queue
                    .logical_paths
                    .note(&place.path.bytes(), &real_path);
                self.enter_path(&real_path, None)
            }
            Some(_) if place.is_deleted && place.depth > 1 => outer,
            Some(Ok(real_path)) => {
                self.enter_path(&real_path, open.inherits_real_path().then_some(&outer))
            }
            Some(Err(error)) => Scope {
                job: self
                    .request
                    .selects()
                    .then(|| Job::failed(&place.path.bytes(), Failure::NotStarted(error))),
                device: None,
            },
        }
    }

    /// Waits for git, and adds the `facts` to the entries.
    pub fn annotate<'l>(
        &self,
        facts: Facts,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        context: Context<'_>,
    ) {
        if facts.contains(Facts::GIT) && context.parent.depth > 0 {
            self.add_statuses(context.scope, listing, arena);
            if self.request.only_changes && !context.parent.enters_links {
                self.complete_changes(listing, arena, context);
            }
        }
        if facts.intersects(Facts::DIFF | Facts::COMMIT) {
            self.add_details(facts, listing, arena, context);
        }
        if facts.contains(Facts::REPOSITORY) {
            self.add_repositories(listing, arena);
        }
    }

    /// `parent` is the scope of the directory whose real path this one's extends, if that is listed.
    fn enter_path(&self, real_path: &[u8], parent: Option<&Scope>) -> Scope {
        let mut device = None;
        let start_directory = match parent {
            None => self.discovery.search(real_path, &mut device),
            Some(parent) => {
                let is_in_repository = parent.job.is_some();
                device = parent.device;
                match self
                    .discovery
                    .step_down(real_path, is_in_repository, &mut device)
                {
                    Step::Ask => Some(real_path),
                    Step::Stop => None,
                    Step::Pass => {
                        let job = parent.job.clone();
                        return Scope { job, device };
                    }
                }
            }
        };
        let job = start_directory.map(|start_directory| {
            self.queue.submit(Query {
                start_directory: start_directory.to_vec(),
                limit: self.limit_for_listing(start_directory, real_path).to_vec(),
                deepest: self.deepest_below(real_path),
                revision: self.request.revision,
                is_nested: self.request.revision.is_some()
                    && parent.is_some_and(|parent| parent.job.is_some()),
                uses_git_environment: true,
                wants_untracked: false,
            })
        });
        Scope { job, device }
    }

    fn deepest_below(&self, directory: &[u8]) -> usize {
        path::count_components(directory).saturating_add(self.request.levels)
    }

    /// The part of a work tree that a listing of `directory` shows.
    fn limit_for_listing<'p>(&self, start_directory: &[u8], directory: &'p [u8]) -> &'p [u8] {
        if self.request.shows_parents
            && (directory != start_directory || self.discovery.is_dictated())
        {
            path::split(directory).0
        } else {
            directory
        }
    }

    /// Whether [`Git::annotate`] would return at once.
    pub fn has_answered(&self, scope: &Scope) -> bool {
        scope.job.as_ref().is_none_or(|job| job.is_answered())
    }

    /// Waits for git, and gives each entry its status.
    fn add_statuses<'l>(&self, scope: &Scope, listing: &mut Listing<'l>, arena: &Member<'l>) {
        let Some(job) = &scope.job else {
            return;
        };
        let start_directory = &job.query.start_directory;
        let is_complete = match self.queue.wait(job) {
            Ok(answer) => self
                .apply(answer, listing, arena)
                .inspect_err(|failure| self.queue.failures.note(start_directory, failure))
                .is_ok(),
            Err(Failure::NoWorkTree) => true,
            Err(_) => {
                for entry in &mut listing.entries {
                    entry.git = GitStatus::UNANSWERED;
                }
                false
            }
        };
        if self.request.selects() && !is_complete {
            self.queue.failures.note_affected_selection(start_directory);
        }
    }

    fn apply<'l>(
        &self,
        answer: &Answer,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
    ) -> Result<(), Failure> {
        let real_path = listing.real_path.as_ref().map(SharedPath::bytes);
        let Some(inside) = real_path
            .as_ref()
            .and_then(|path| answer.relative_path(path))
        else {
            return Ok(());
        };
        let statuses = &answer.statuses;
        let inherited = statuses.inherited_in(inside);
        listing.is_ignored = inherited == GitStatus::IGNORED;
        let mut path = inside.to_vec();
        for entry in &mut listing.entries {
            let kind = entry.mode.kind();
            entry.git = match entry.name {
                b".git" => GitStatus::CLEAN,
                b"." => statuses.of(inside, kind),
                b".." if inside.is_empty() => GitStatus::CLEAN,
                b".." => statuses.of(path::split(inside).0, kind),
                name => {
                    path.truncate(inside.len());
                    path::push(&mut path, name);
                    statuses.of_entry(&path, kind, inherited)
                }
            };
            if !path::is_dot_or_dot_dot(entry.name) {
                self.add_rename(entry, answer, &path, arena);
            }
        }
        check_ignore::mark_ignored(answer, inside, &mut listing.entries)
    }

    /// Waits for git, and tells whether a directory is in a work tree. Where git fails, it may be.
    fn is_in_work_tree(&self, scope: &Scope, real_path: &[u8]) -> bool {
        match scope.job.as_ref().map(|job| self.queue.wait(job)) {
            Some(Ok(answer)) => answer.relative_path(real_path).is_some(),
            Some(Err(Failure::NoWorkTree)) | None => false,
            Some(Err(_)) => true,
        }
    }

    /// Waits for git, and gives the names directly inside `real_path` that were deleted or renamed
    /// away, in no particular order. To list what a missing directory held, call this again with
    /// the same scope, the name joined to the path, and `is_deleted`.
    ///
    /// Names that exist get their status from [`Git::add_statuses`]. A directory whose status is clean
    /// or ignored holds nothing that is changed or missing, and need not be entered. With
    /// `--git-ignore` that also skips the deletions inside an ignored directory.
    fn missing(&self, scope: &Scope, real_path: &[u8], is_deleted: bool) -> Vec<Missing> {
        let mut missing = Vec::new();
        let Some((Answer { statuses, .. }, inside)) = self.answer(scope, real_path) else {
            return missing;
        };
        for name in statuses.removed_from(inside) {
            let path = path::join(inside, name);
            let was_directory = !statuses.removed_from(&path).is_empty();
            // Whatever has taken the place of a directory, what that held is gone.
            let status = match discovery::look_at(real_path, name) {
                _ if is_deleted => statuses.changes_of(&path),
                Err(Errno::NOENT | Errno::NOTDIR) => statuses.changes_of(&path),
                Ok(found) if was_directory && !Mode(found.stx_mode).is_directory() => {
                    statuses.changes_below(&path)
                }
                Ok(_) => continue,
                Err(error) => {
                    self.queue
                        .failures
                        .note(real_path, &Failure::NotStarted(error));
                    self.queue.failures.note_affected_selection(real_path);
                    continue;
                }
            };
            missing.push(Missing {
                name: name.clone(),
                status,
                was_directory,
            });
        }
        missing
    }

    /// Waits for git. Gives its answer, and the path from the top of the work tree.
    fn answer<'s>(&self, scope: &'s Scope, real_path: &'s [u8]) -> Option<(&'s Answer, &'s [u8])> {
        let answer = self.queue.wait(scope.job.as_ref()?).ok()?;
        Some((answer, answer.relative_path(real_path)?))
    }

    /// Says once for each repository why git gave no answer, in the order of their paths.
    pub fn report(&self, diagnostics: &Diagnostics<'_>) {
        self.queue
            .failures
            .report(diagnostics, self.request.keeps_rows_if_git_fails);
    }
}
