//! The branch of a repository, and whether it is dirty.

use std::sync::Arc;

use super::Git;
use super::command::Failure;
use super::discovery::may_have_dot_git;
use super::query::Query;
use super::queue::Job;
use crate::entry::{GitStatus, Repository};
use crate::gather::real_path;

/// A summary that git is working on.
pub struct PendingSummary(Arc<Job>);

impl Git {
    /// Sets git to work if `directory` may be the top of a work tree, and does not wait. Any path
    /// will do, on any thread. Other directories cost one system call, and give `None`.
    ///
    /// Call this for every directory of a listing and only then [`Git::summary`] for each, so that
    /// several repositories are asked at once.
    pub fn start_summary(&self, directory: &[u8]) -> Option<PendingSummary> {
        if !may_have_dot_git(directory) {
            return None;
        }
        let start_directory = real_path::resolve(directory).ok()?;
        // `GIT_DIR` would make every repository look the same, so it is not followed.
        Some(PendingSummary(self.queue.submit(Query {
            wants_untracked: true,
            ..Query::about_whole(start_directory)
        })))
    }

    /// Like [`Git::start_summary`], for a real path whose files will be listed too.
    pub fn start_listing(&self, directory: &[u8]) -> Option<PendingSummary> {
        may_have_dot_git(directory)
            .then(|| self.enter_path(directory, None))?
            .job
            .map(PendingSummary)
    }

    /// The sum of the statuses, where that decides on a row.
    pub fn selecting_summary(&self, pending: &PendingSummary) -> GitStatus {
        let status = self
            .summary(pending)
            .map_or(GitStatus::NONE, |summary| summary.status);
        if status == GitStatus::UNANSWERED {
            self.queue
                .failures
                .note_affected_selection(&pending.0.query.start_directory);
        }
        status
    }

    /// Waits for git. `None` means that the directory is not the top of a work tree after all.
    pub fn summary<'p>(&self, pending: &'p PendingSummary) -> Option<Repository<'p>> {
        match self.queue.wait(&pending.0) {
            Ok(answer) if answer.repository.top == pending.0.query.start_directory => {
                Some(Repository {
                    branch: &answer.statuses.head.name,
                    status: answer.statuses.changes_of(b""),
                    upstream: answer.statuses.head.upstream(),
                    has_commits: !answer.statuses.head.is_unborn,
                })
            }
            // Without git there is no column, so that one alias serves on every machine.
            Err(Failure::NoGit) if !self.request.selects() => None,
            Ok(_) | Err(Failure::NoWorkTree) => None,
            Err(_) => Some(Repository {
                branch: b"",
                status: GitStatus::UNANSWERED,
                upstream: None,
                has_commits: false,
            }),
        }
    }
}
