//! `-a` and `-A`: the names that start with a dot.

use super::{Filter, Parent};
use crate::entry::{Entry, Unknown, Verdict};
use crate::facts::Facts;
use crate::text::path;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DotFiles {
    #[default]
    Hidden,
    /// All but `.` and `..`.
    AlmostAll,
    All,
}

impl Filter for DotFiles {
    fn needs(&self) -> Facts {
        Facts::empty()
    }

    /// A dot hides a file from the eye, and not from a total.
    fn judge(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<Verdict, Unknown> {
        let is_hidden = match self {
            Self::Hidden => entry.name.starts_with(b"."),
            Self::AlmostAll => path::is_dot_or_dot_dot(entry.name),
            Self::All => false,
        };
        Ok(Verdict::all_unless(is_hidden, Verdict::ONLY_COUNTED))
    }
}
