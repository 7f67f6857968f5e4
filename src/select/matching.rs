//! `--match`: files must match, and directories are shown whatever their names.

use super::{Filter, Parent};
use crate::entry::{Entry, Verdict};
use crate::facts::Facts;
use crate::text::glob::Glob;

pub struct Match {
    pub patterns: Vec<Glob>,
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
        let matches = |pattern: &Glob| pattern.matches(entry.name, parent.locale);
        Verdict::all_unless(!self.patterns.iter().any(matches), self.left_out)
    }

    fn judge_operand(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Verdict {
        Verdict::all_unless(entry.mode.is_directory(), self.of_directory())
    }
}
