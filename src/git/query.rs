//! What is asked about one repository, and what comes back.

use std::sync::Mutex;

use super::Request;
use super::command::Failure;
use super::diff::Lines;
use super::history::History;
use super::repository::Repository;
use super::statuses::Statuses;
use crate::bytes::path;
use crate::entry::Commit;
use crate::sys::thread::lock;

/// `start_directory` and `limit` are real paths.
pub struct Query {
    /// Where git starts to look for the repository.
    pub start_directory: Vec<u8>,
    /// Only what is here or below is of interest.
    pub limit: Vec<u8>,
    /// How many names the longest real path of a row has. No ignored file below that is sought.
    pub deepest: usize,
    /// Changes are counted from the merge base with this revision.
    pub revision: Option<&'static [u8]>,
    /// The start directory lies inside the repository that `revision` is meant for. If a nested repository
    /// starts at the start directory, `revision` does not apply to it.
    pub is_nested: bool,
    /// Whether `GIT_DIR` and its like apply.
    pub uses_git_environment: bool,
    /// Untracked files count, whatever `status.showUntrackedFiles` says.
    pub wants_untracked: bool,
}

pub struct Answer {
    pub repository: Repository,
    pub statuses: Statuses,
    /// Why the statuses are incomplete, in git's words.
    pub warning: Option<Vec<u8>>,
    /// A clone without blobs has its statuses, and cannot count lines.
    pub lines: Result<Lines, Failure>,
    /// Started by the first call of [`Answer::last_commit`].
    history: Mutex<Option<History>>,
    /// The part of the work tree that was asked about, from its top.
    limit: Vec<u8>,
    /// How many components the longest path of a row has, from the top.
    deepest: usize,
}

impl Query {
    /// A query about the state of a whole repository, whose files get no rows.
    pub fn about_whole(start_directory: Vec<u8>) -> Self {
        Self {
            limit: start_directory.clone(),
            start_directory,
            deepest: 0,
            revision: None,
            is_nested: false,
            uses_git_environment: false,
            wants_untracked: false,
        }
    }

    /// Whether the answer to this query also answers `other`, which has the same start directory.
    pub fn covers(&self, other: &Self) -> bool {
        self.uses_git_environment == other.uses_git_environment
            && self.wants_untracked == other.wants_untracked
            && (self.revision, self.is_nested) == (other.revision, other.is_nested)
            && self.deepest >= other.deepest
            && path::below(&self.limit, &other.limit).is_some()
    }
}

impl Answer {
    /// An answer without any changes.
    pub fn new(repository: Repository, limit: Vec<u8>, deepest: usize) -> Self {
        Self {
            repository,
            statuses: Statuses::default(),
            warning: None,
            lines: Ok(Lines::default()),
            history: Mutex::default(),
            limit,
            deepest,
        }
    }

    /// `inside` is a path from the top.
    pub fn last_commit(
        &self,
        inside: &[u8],
        request: Request,
    ) -> Result<Option<&'static Commit>, Failure> {
        let mut history = lock(&self.history);
        let history = history.get_or_insert_with(|| {
            let command = self.repository.command();
            History::start(command, &self.limit, self.deepest, request)
        });
        history.last_commit(inside).map_err(Failure::clone)
    }

    /// The path from the top, for a real path that is in the work tree.
    pub fn relative_path<'p>(&self, real_path: &'p [u8]) -> Option<&'p [u8]> {
        let inside = path::below(&self.repository.top, real_path)?;
        let mut names = inside.split(|&byte| byte == b'/');
        (!names.any(|name| name == b".git")).then_some(inside)
    }
}
