//! The icon before a name: the user's own, an emoji, or a glyph of a Nerd Font.

use super::kinds::{self};
use super::output::Output;
use crate::config::IconTheme;
use crate::entry::FileType;
use crate::row::Row;
use crate::text::icon_rules::IconRules;

const EMOJI_WIDTH: usize = 2;

pub struct Icons<'a> {
    theme: IconTheme,
    rules: &'a IconRules,
    /// The width of the widest icon and a space.
    pub width: usize,
}

impl<'a> Icons<'a> {
    pub fn new(theme: IconTheme, rules: &'a IconRules) -> Self {
        Self {
            theme,
            rules,
            width: width_in(theme).max(rules.widest()) + 1,
        }
    }

    /// Writes the entry's icon, and the space after it.
    pub fn push(&self, out: &mut Output<'_>, row: &Row<'_>) {
        let (name, kind) = (row.label.name, row.mode().kind());
        let (key, glyph, emoji) = of_type(kind);
        if let Some(rule) = self.rules.find(kinds::base_name(name), key) {
            out.push(rule.icon);
            return out.pad(self.width - rule.width);
        }
        let icon = match self.theme {
            IconTheme::Nerd => kinds::identify(name, kind).map_or(glyph, |known| known.glyph),
            IconTheme::Unicode => emoji.unwrap_or_else(|| kinds::kind_of(name).emoji()),
        };
        out.push(icon.encode_utf8(&mut [0; 4]).as_bytes());
        out.pad(self.width - width_in(self.theme));
    }
}

fn width_in(theme: IconTheme) -> usize {
    match theme {
        IconTheme::Nerd => 1,
        IconTheme::Unicode => EMOJI_WIDTH,
    }
}

/// A type's key in LS_COLORS and so in LSR_ICONS, its glyph, and its emoji unless that goes by the
/// name. The comments give the names of the glyphs in Nerd Fonts 3.
fn of_type(kind: FileType) -> (&'static [u8; 2], char, Option<char>) {
    match kind {
        FileType::Directory => (b"di", '\u{e5ff}', Some('📁')), // custom-folder
        FileType::Symlink => (b"ln", '\u{f481}', Some('🔗')),   // oct-file_symlink_file
        FileType::BlockDevice => (b"bd", '\u{f0a0}', Some('💽')), // fa-hdd_o
        FileType::CharacterDevice => (b"cd", '\u{f0a0}', Some('💽')),
        FileType::Fifo => (b"pi", '\u{f07e5}', Some('🔌')), // md-pipe
        FileType::Socket => (b"so", '\u{f1e6}', Some('🔌')), // fa-plug
        FileType::RegularFile | FileType::Unknown => (b"fi", '\u{f016}', None), // fa-file_o
    }
}
