//! The icon before a name: the user's own, an emoji, or a glyph of a Nerd Font.

use super::kinds::{self, Kind};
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
        if let Some(rule) = self
            .rules
            .find(kinds::base_name(row.label.name), type_key(row))
        {
            out.push(rule.icon);
            return out.pad(self.width - rule.width);
        }
        let icon = match self.theme {
            IconTheme::Nerd => glyph(row),
            IconTheme::Unicode => emoji(row),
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

/// The key of LS_COLORS, and so of LSR_ICONS, for the entry's type.
fn type_key(row: &Row<'_>) -> &'static [u8; 2] {
    match row.mode().kind() {
        FileType::Directory => b"di",
        FileType::Symlink => b"ln",
        FileType::BlockDevice => b"bd",
        FileType::CharacterDevice => b"cd",
        FileType::Fifo => b"pi",
        FileType::Socket => b"so",
        FileType::RegularFile | FileType::Unknown => b"fi",
    }
}

/// The Nerd Font glyph for a row. The comments give the names of the glyphs in Nerd Fonts 3.
fn glyph(row: &Row<'_>) -> char {
    if let Some(known) = kinds::identify(row.label.name, row.mode().kind()) {
        return known.glyph;
    }
    match row.mode().kind() {
        FileType::Directory => '\u{e5ff}', // custom-folder
        FileType::Symlink => '\u{f481}',   // oct-file_symlink_file
        FileType::BlockDevice | FileType::CharacterDevice => '\u{f0a0}', // fa-hdd_o
        FileType::Fifo => '\u{f07e5}',     // md-pipe
        FileType::Socket => '\u{f1e6}',    // fa-plug
        FileType::RegularFile | FileType::Unknown => '\u{f016}', // fa-file_o
    }
}

/// The emoji for a row. Each emoji here is wide without a variation selector, so terminals agree on
/// its width.
fn emoji(row: &Row<'_>) -> char {
    match row.mode().kind() {
        FileType::Directory => '📁',
        FileType::Symlink => '🔗',
        FileType::BlockDevice | FileType::CharacterDevice => '💽',
        FileType::Fifo | FileType::Socket => '🔌',
        FileType::RegularFile | FileType::Unknown => {
            match kinds::identify(row.label.name, row.mode().kind()).map(|known| known.kind) {
                Some(Kind::Source) => '📜',
                Some(Kind::Build) => '🔧',
                Some(Kind::Document) => '📝',
                Some(Kind::Image) => '🎨',
                Some(Kind::Audio) => '🎵',
                Some(Kind::Video) => '🎬',
                Some(Kind::Archive) => '📦',
                Some(Kind::Temporary) => '⏳',
                Some(Kind::Plain) | None => '📄',
            }
        }
    }
}
