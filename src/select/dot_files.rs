//! `-a` and `-A`: the names that start with a dot.

use super::coverage::Coverage;
use super::{Filter, Parent};
use crate::bytes::path;
use crate::entry::{Entry, Unknown, Verdict};
use crate::facts::Facts;
use crate::text::pattern::Patterns;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DotFiles {
    #[default]
    Hidden,
    /// All but `.` and `..`.
    AlmostAll,
    All,
}

pub struct HideDotFiles {
    pub dot_files: DotFiles,
    /// The patterns that can ask for a hidden name.
    pub patterns: Vec<&'static Patterns>,
    /// Set in a search.
    pub coverage: Option<&'static Coverage>,
}

impl Filter for HideDotFiles {
    fn needs(&self) -> Facts {
        Facts::empty()
    }

    /// A hidden file has no row, but still counts towards a total.
    fn judge(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<Verdict, Unknown> {
        let asks_for_it =
            |patterns: &&Patterns| patterns.asks_for_dot_file(entry.name, parent.locale);
        let is_hidden = entry.name.starts_with(b".")
            && match self.dot_files {
                DotFiles::All => false,
                _ if path::is_dot_or_dot_dot(entry.name) => true,
                DotFiles::AlmostAll => false,
                DotFiles::Hidden => !self.patterns.iter().any(asks_for_it),
            };
        if let Some(coverage) = self.coverage.filter(|_| is_hidden) {
            let is_listed = parent.verdict.contains(Verdict::ENTERED);
            coverage
                .has_skipped_dot_file
                .raise_if(is_listed && !path::is_dot_or_dot_dot(entry.name));
        }
        Ok(Verdict::all_unless(is_hidden, Verdict::ONLY_COUNTED))
    }
}
