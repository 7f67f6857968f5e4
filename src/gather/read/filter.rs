//! Which entries are listed. Those that their name rules out are never touched.

use crate::config::{DotFiles, Follow, Only, Selection};
use crate::entry::{Entry, FileType, Mode};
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

    /// Whether a name becomes an entry. `mode` has the type that the directory gives it.
    pub fn admits(&self, name: &[u8], mode: Mode) -> bool {
        let may_match = |selection: &Selection| {
            selection.matched.is_empty()
                || mode == Mode::UNKNOWN
                || (mode.kind() == FileType::Symlink && selection.follow == Follow::Always)
                || passes_match(selection, name, mode, self.locale)
        };
        (self.keeps_unlisted && !path::is_dot_or_dot_dot(name))
            || (self.lists(name) && self.selection.is_none_or(may_match))
    }
}

/// Whether `--match` lets an entry through.
pub fn passes_match(selection: &Selection, name: &[u8], mode: Mode, locale: &Locale) -> bool {
    let mut patterns = selection.matched.iter();
    selection.matched.is_empty()
        || mode.is_directory()
        || patterns.any(|pattern| pattern.matches(name, locale))
}

/// Whether an entry is of a type that is shown.
pub fn has_shown_type(selection: &Selection, entry: &Entry<'_>) -> bool {
    match (selection.links, selection.only) {
        (Some(is_shown), _) if entry.mode.kind() == FileType::Symlink => is_shown,
        (_, Some(only)) => (only == Only::Directories) == entry.leads_to_directory(),
        (_, None) => true,
    }
}
