//! `--git-ignore` and `--git-changed`: selecting by git's status.

use super::{Filter, Parent};
use crate::entry::{Entry, GitStatus, Unknown, Verdict};
use crate::facts::Facts;

#[derive(Clone, Copy)]
pub struct ByStatus {
    pub hides_ignored: bool,
    pub only_changes: bool,
    /// A person can be told that rows are unfiltered. A program would take them for the answer.
    pub shows_unanswered: bool,
    /// What remains of an entry that does not pass.
    pub left_out: Verdict,
}

/// With `--git-ignore`, git's own files are no more part of a project than what it ignores.
pub struct HideDotGit {
    pub left_out: Verdict,
}

impl Filter for HideDotGit {
    fn needs(&self) -> Facts {
        Facts::empty()
    }

    fn judge(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        Ok(Verdict::all_unless(entry.name == b".git", self.left_out))
    }
}

impl Filter for ByStatus {
    fn needs(&self) -> Facts {
        Facts::GIT
            | if self.only_changes {
                Facts::TYPE
            } else {
                Facts::empty()
            }
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        // Outside a repository, a directory may lead to one.
        if self.only_changes
            && entry.git == GitStatus::NONE
            && entry.mode.is_directory()
            && entry.name != b".git"
        {
            return Ok(Verdict::matched_if(false));
        }
        let is_left_out = match entry.git {
            GitStatus::UNANSWERED => !self.shows_unanswered,
            // An ignored directory is read only where the user has named it, or one above it.
            GitStatus::IGNORED => self.only_changes || (self.hides_ignored && !parent.is_ignored),
            status => self.only_changes && !status.is_change(),
        };
        Ok(Verdict::all_unless(is_left_out, self.left_out))
    }

    fn is_test(&self) -> bool {
        self.only_changes
    }
}
