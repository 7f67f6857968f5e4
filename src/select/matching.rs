//! `--match`: files must match, and directories are shown whatever their names.

use super::{Filter, Parent};
use crate::entry::{Entry, Verdict};
use crate::facts::Facts;
use crate::text::pattern::Patterns;

pub struct Match {
    pub patterns: Vec<Patterns>,
    /// What remains of a file that does not match.
    pub left_out: Verdict,
}

impl Match {
    /// Its own blocks are no match either.
    fn of_directory(&self) -> Verdict {
        (Verdict::ALL - Verdict::COUNTED) | self.left_out
    }
}

impl Filter for Match {
    fn needs(&self) -> Facts {
        Facts::TYPE
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Verdict {
        if entry.mode.is_directory() {
            return self.of_directory();
        }
        Verdict::all_unless(!parent.has_match(entry, &self.patterns), self.left_out)
    }

    fn judge_operand(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Verdict {
        Verdict::all_unless(entry.mode.is_directory(), self.of_directory())
    }
}
