//! `--match`: files must match, and directories are shown whatever their names.

use super::{Filter, Parent};
use crate::entry::{Entry, Unknown, Verdict};
use crate::facts::Facts;
use crate::text::pattern::Patterns;

pub struct Match {
    pub patterns: &'static [Patterns],
    /// The verdict on a file that does not match.
    pub left_out: Verdict,
}

impl Match {
    /// The verdict on a directory, whose own blocks do not count as a match.
    fn of_directory(&self) -> Verdict {
        (Verdict::ALL - Verdict::COUNTED - Verdict::SELECTED) | self.left_out
    }
}

impl Filter for Match {
    fn needs(&self) -> Facts {
        Facts::TYPE
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        if entry.mode.is_directory() {
            return Ok(self.of_directory());
        }
        Ok(Verdict::all_unless(
            !parent.has_match(entry, self.patterns),
            self.left_out,
        ))
    }

    fn judge_operand(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        Ok(Verdict::all_unless(
            entry.mode.is_directory(),
            self.of_directory(),
        ))
    }
}
