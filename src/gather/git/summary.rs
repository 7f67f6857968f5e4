//! The branch of a repository, and whether it is dirty.

use std::sync::Arc;

use super::Git;
use super::discovery::has_dot_git;
use super::question::Question;
use super::queue::Query;
use crate::entry::GitStatus;
use crate::gather::real_path;

/// A summary that git is working on.
pub struct PendingSummary(Arc<Query>);

pub struct Summary<'a> {
    /// The branch, or the first digits of the commit if there is none. It is other people's text.
    pub branch: &'a [u8],
    /// `git status` has something to report, if only an untracked file.
    pub is_dirty: bool,
}

impl Git {
    /// Sets git to work if `directory` may be the top of a work tree, and does not wait. Any path
    /// will do, on any thread. Other directories cost one system call, and give `None`.
    ///
    /// Call this for every directory of a listing and only then [`Git::summary`] for each, so that
    /// several repositories are asked at once. `--git` shares the answers.
    pub fn start_summary(&self, directory: &[u8]) -> Option<PendingSummary> {
        if !has_dot_git(directory) {
            return None;
        }
        let origin = real_path::resolve(directory).ok()?;
        Some(PendingSummary(self.queue.submit(Question {
            limit: origin.clone(),
            origin,
            // `GIT_DIR` would make every repository look the same.
            follows_variables: false,
        })))
    }

    /// Waits for git. `None` means that the directory is not the top of a work tree after all, or
    /// that git failed, and then [`Git::report`] says why.
    pub fn summary<'p>(&self, pending: &'p PendingSummary) -> Option<Summary<'p>> {
        let answer = self.queue.wait(&pending.0)?;
        (answer.repository.top == pending.0.question.origin).then(|| Summary {
            branch: &answer.statuses.head,
            is_dirty: answer.statuses.changes_of(b"") != GitStatus::CLEAN,
        })
    }
}
