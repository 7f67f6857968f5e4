//! `-I`, `--hide` and `-B`: GNU's patterns for names to leave out.

use super::{Filter, Parent};
use crate::entry::{Entry, Unknown, Verdict};
use crate::facts::Facts;
use crate::text::glob::Glob;

pub struct Ignore {
    pub patterns: Vec<Glob>,
    /// The verdict on an entry that matches.
    pub left_out: Verdict,
}

impl Filter for Ignore {
    fn needs(&self) -> Facts {
        Facts::empty()
    }

    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        let matches = |pattern: &Glob| pattern.matches(entry.name, parent.locale);
        Ok(Verdict::all_unless(
            self.patterns.iter().any(matches),
            self.left_out,
        ))
    }
}
