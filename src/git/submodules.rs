//! What is going on inside submodules.
//!
//! Git must not enter submodules, because their configuration can run commands. lsr runs git in each
//! with those commands disabled, and applies the settings for how much of a submodule to ignore.

use super::command::{Command, Failure, literal};
use super::discovery::may_have_dot_git;
use super::query::Query;
use super::queue::Queue;
use super::settings::Settings;
use super::statuses::Statuses;
use crate::bytes::path;
use crate::entry::GitStatus;
use crate::gather::real_path;

const MODIFIED_INSIDE: GitStatus = GitStatus(*b" m");
const UNTRACKED_INSIDE: GitStatus = GitStatus(*b" ?");
/// Each level takes room on a small stack.
const DEEPEST_NESTING: usize = 32;

/// The repository that holds the submodules.
pub struct Parent<'a> {
    pub query: &'a Query,
    pub queue: &'a Queue,
    /// How deeply this repository is nested in submodules on the current thread.
    pub nesting: usize,
    pub top: &'a [u8],
    pub settings: &'a Settings,
    /// What `.gitmodules` says.
    pub modules: &'a Settings,
    pub shows_untracked: bool,
}

/// The paths of the submodules in the index, whether or not `.gitmodules` knows them, except for
/// those marked assume-unchanged or skip-worktree.
pub fn list(command: &Command, limit: &[u8]) -> Result<Vec<Vec<u8>>, Failure> {
    let output = command.run(b"ls-files --stage -v -z", &literal(limit))?;
    let mut paths = Vec::new();
    for record in output.split(|&byte| byte == 0) {
        // A tag, the mode, the commit and the stage come before a tab. Other tags mean
        // assume-unchanged or skip-worktree, and other stages belong to conflicts.
        if record.starts_with(b"H 160000 ")
            && let Some(tab) = record.iter().position(|&byte| byte == b'\t')
            && record[..tab].ends_with(b" 0")
        {
            paths.push(record[tab + 1..].to_vec());
        }
    }
    Ok(paths)
}

impl Parent<'_> {
    /// Gives each submodule the letter that `git status --short` has for it.
    pub fn add_states(&self, paths: &[Vec<u8>], statuses: &mut Statuses) {
        // All are submitted before any is waited for, so that other threads can take some.
        let mut asked = Vec::new();
        for path in paths {
            let ignored = self.ignored_in(path);
            let start_directory = path::join(self.top, path);
            if ignored == b"all" {
                statuses.forget_work_tree_change(path);
            } else if ignored != b"dirty" && self.may_enter(&start_directory) {
                let job = self.queue.submit(Query {
                    wants_untracked: self.query.wants_untracked,
                    ..Query::about_whole(start_directory)
                });
                asked.push((path, job, ignored != b"untracked"));
            }
        }
        for (path, job, counts_untracked) in asked {
            let answer = match self.queue.wait_nested(&job, self.nesting + 1) {
                Ok(answer) => answer,
                Err(Failure::NoWorkTree) => continue,
                Err(_) => {
                    statuses.add(path, GitStatus::MAYBE_DIRTY);
                    continue;
                }
            };
            // With a broken `.git`, git goes on to a repository further up.
            if answer.repository.top != job.query.start_directory {
                continue;
            }
            match answer.statuses.changes_of(b"") {
                GitStatus::CLEAN => {}
                GitStatus::MAYBE_DIRTY => statuses.add(path, GitStatus::MAYBE_DIRTY),
                GitStatus::UNTRACKED | UNTRACKED_INSIDE if !counts_untracked => {}
                GitStatus::UNTRACKED | UNTRACKED_INSIDE => statuses.add(path, UNTRACKED_INSIDE),
                _ => statuses.add(path, MODIFIED_INSIDE),
            }
        }
    }

    /// The submodule's `ignore` setting: `all`, `dirty`, `untracked` or `none`.
    fn ignored_in(&self, path: &[u8]) -> &[u8] {
        let own = self
            .modules
            .ignore_key_of_submodule(path)
            .and_then(|key| self.settings.get(&key).or_else(|| self.modules.get(&key)));
        let usual: &[u8] = if self.shows_untracked {
            b"none"
        } else {
            b"untracked"
        };
        own.or_else(|| self.settings.get(b"diff.ignoresubmodules"))
            .unwrap_or(usual)
    }

    /// A submodule's query must start below its parent's, or the two could wait for each other.
    fn may_enter(&self, start_directory: &[u8]) -> bool {
        let query = self.query;
        let is_below = path::below(&query.start_directory, start_directory)
            .is_some_and(|rest| !rest.is_empty());
        (is_below || query.uses_git_environment)
            && self.nesting < DEEPEST_NESTING
            && may_have_dot_git(start_directory)
            && real_path::resolve(start_directory).is_ok_and(|real| real == start_directory)
    }
}
