//! `--git-ignore` and `--git-changed`: selecting by git's status.

use super::{Filter, Parent};
use crate::entry::{Entry, GitStatus, Unknown, Verdict};
use crate::facts::Facts;

#[derive(Clone, Copy)]
pub struct ByStatus {
    pub hides_ignored: bool,
    pub only_changes: bool,
    /// Rows stay when git fails. A person can be warned, but a program would take them for the
    /// answer.
    pub keeps_rows_if_git_fails: bool,
    /// The verdict on an entry that does not pass.
    pub left_out: Verdict,
}

/// `--git-ignore` also hides `.git`, which is no more part of a project than ignored files are.
pub struct HideDotGit {
    pub left_out: Verdict,
}

/// `--git-ignore=only`. What git fails to judge is no match, and that failure is reported.
pub struct OnlyIgnored;

impl Filter for OnlyIgnored {
    fn needs(&self) -> Facts {
        Facts::GIT
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        Ok(match entry.name {
            // The repository is never searched, but one inside an ignored directory takes space.
            b".git" if parent.verdict.contains(Verdict::COUNTS_ALL_BELOW) => Verdict::ONLY_COUNTED,
            b".git" => Verdict::empty(),
            _ => self.judge_operand(entry, parent)?,
        })
    }

    fn judge_operand(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        Ok(Verdict::matched_if(entry.git == GitStatus::IGNORED))
    }

    fn is_test(&self) -> bool {
        true
    }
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
            GitStatus::UNANSWERED => !self.keeps_rows_if_git_fails,
            // An ignored directory is read only if the user named it or one of its ancestors.
            GitStatus::IGNORED => self.only_changes || (self.hides_ignored && !parent.is_ignored),
            status => self.only_changes && !status.is_change(),
        };
        Ok(Verdict::all_unless(is_left_out, self.left_out) & self.judge_operand(entry, parent)?)
    }

    /// A directory's status only sums up the changes below it.
    fn judge_operand(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        let only_leads = self.only_changes && entry.mode.is_directory();
        Ok(Verdict::all_unless(
            only_leads,
            Verdict::ALL - Verdict::SELECTED,
        ))
    }

    fn is_test(&self) -> bool {
        self.only_changes
    }
}
