//! Which names are listed, as far as the name alone can tell. The others are never touched.

use crate::config::{DotFiles, Selection};
use crate::locale::Locale;
use crate::text::path;

#[derive(Clone, Copy)]
pub struct Filter<'a> {
    /// `None` where a directory is only measured, so that everything in it is listed.
    pub selection: Option<&'a Selection>,
    pub locale: &'a Locale,
    /// Names that are not listed still count towards a total size.
    pub keeps_unlisted: bool,
}

impl Filter<'_> {
    pub fn lists(&self, name: &[u8]) -> bool {
        let Some(selection) = self.selection else {
            return !path::is_dot_or_dot_dot(name);
        };
        let is_hidden = match selection.dot_files {
            DotFiles::Hidden => name.starts_with(b"."),
            DotFiles::AlmostAll => path::is_dot_or_dot_dot(name),
            DotFiles::All => false,
        };
        let mut patterns = selection.ignored.iter();
        !is_hidden && !patterns.any(|pattern| pattern.matches(name, self.locale))
    }

    /// Whether a name becomes an entry.
    pub fn admits(&self, name: &[u8]) -> bool {
        (self.keeps_unlisted && !path::is_dot_or_dot_dot(name)) || self.lists(name)
    }
}
