//! Chooses a name's colour from LS_COLORS, and writes the sequences around it.

use rustc_hash::FxHashMap;

use super::kinds::{self, Kind};
use super::output::Output;
use crate::entry::{FileType, Mode};
use crate::row::Row;
use crate::text::ls_colors::{Key, LsColors};
use crate::text::theme::{self, Role, Theme};

pub struct Painter<'a> {
    colors: &'a LsColors,
    /// With `--pretty`, the colours of the kinds of file.
    kinds: Option<&'a Theme>,
    /// Whether the reset that precedes the first sequence has been written.
    pub has_begun: bool,
    /// A cache of the foreground colour of each style that an icon has used.
    foregrounds: FxHashMap<&'a [u8], Option<Vec<u8>>>,
}

/// The sequence that resets the terminal's colour if a signal arrives.
pub fn reset_for_signal(colors: &LsColors) -> Vec<u8> {
    [Key::Left, Key::Right]
        .map(|key| colors.get(key).unwrap_or_default())
        .concat()
}

fn role_of(kind: Kind) -> Option<Role> {
    Some(match kind {
        Kind::Source => Role::Source,
        Kind::Build => Role::Build,
        Kind::Document => Role::Document,
        Kind::Image => Role::Image,
        Kind::Audio => Role::Audio,
        Kind::Video => Role::Video,
        Kind::Archive => Role::Archive,
        Kind::Temporary => Role::Temporary,
        Kind::Plain => return None,
    })
}

impl<'a> Painter<'a> {
    pub fn new(colors: &'a LsColors, kinds: Option<&'a Theme>) -> Self {
        Self {
            colors,
            kinds,
            has_begun: false,
            foregrounds: FxHashMap::default(),
        }
    }

    pub fn color_of_name(&self, row: &Row<'_>) -> Option<&'a [u8]> {
        let has_target = row.target_mode() != Mode::UNKNOWN;
        let as_target = self.colors.colors_links_as_targets();
        let mode = if as_target && has_target {
            row.target_mode()
        } else {
            row.mode()
        };
        let key = match self.key_of(row, mode) {
            Key::Link if !has_target && (as_target || self.colors.is_colored(Key::Orphan)) => {
                Key::Orphan
            }
            key => key,
        };
        self.sequence(key, row.label.name)
    }

    pub fn color_of_target(&self, row: &Row<'_>, target: &[u8]) -> Option<&'a [u8]> {
        let is_missing = row.target_mode() == Mode::UNKNOWN && self.colors.is_colored(Key::Missing);
        let key = if is_missing {
            Key::Missing
        } else {
            self.key_of(row, row.target_mode())
        };
        self.sequence(key, target)
    }

    fn sequence(&self, key: Key, name: &[u8]) -> Option<&'a [u8]> {
        if key != Key::File {
            return self.colors.get(key);
        }
        let usual = self
            .colors
            .for_suffix_of(name)
            .or_else(|| self.colors.get(key));
        let Some(theme) = self.kinds else {
            return usual;
        };
        // LS_COLORS outranks the default colour of a kind, but not one from LSR_COLORS.
        match kinds::of_file(kinds::base_name(name)).and_then(|known| role_of(known.kind)) {
            Some(role) if usual.is_none() || theme.is_chosen(role) => theme.codes(role),
            _ => usual,
        }
    }

    fn key_of(&self, row: &Row<'_>, mode: Mode) -> Key {
        let first = |candidates: &[(bool, Key)], otherwise| {
            candidates
                .iter()
                .find(|&&(applies, key)| applies && self.colors.is_colored(key))
                .map_or(otherwise, |found| found.1)
        };
        // Capabilities and hard links are checked lazily: they are seldom coloured, and in a large
        // grid reading the details is a cache miss.
        let has_capabilities = || {
            self.colors.is_colored(Key::Capability)
                && row
                    .entry()
                    .and_then(|file| file.extras())
                    .is_some_and(|extras| extras.has_capabilities)
        };
        let has_other_links = || {
            self.colors.is_colored(Key::MultipleLinks)
                && row.details().is_some_and(|details| details.links > 1)
        };
        let is_sticky = mode.has_any(Mode::STICKY);
        let is_open = mode.has_any(Mode::OTHER_WRITABLE);
        match mode.kind() {
            FileType::RegularFile => first(
                &[
                    (mode.has_any(Mode::SET_UID), Key::SetUid),
                    (mode.has_any(Mode::SET_GID), Key::SetGid),
                    (has_capabilities(), Key::Capability),
                    (mode.has_any(Mode::EXECUTABLE), Key::Executable),
                    (has_other_links(), Key::MultipleLinks),
                ],
                Key::File,
            ),
            FileType::Directory => first(
                &[
                    (is_sticky && is_open, Key::StickyOtherWritable),
                    (is_open, Key::OtherWritable),
                    (is_sticky, Key::Sticky),
                ],
                Key::Directory,
            ),
            FileType::Symlink => Key::Link,
            FileType::Fifo => Key::Fifo,
            FileType::Socket => Key::Socket,
            FileType::BlockDevice => Key::BlockDevice,
            FileType::CharacterDevice => Key::CharacterDevice,
            FileType::Unknown => Key::Orphan,
        }
    }

    /// Whether the text around names has a colour of its own.
    pub fn has_normal_color(&self) -> bool {
        self.colors.is_colored(Key::Normal)
    }

    pub fn start_normal(&mut self, out: &mut Output<'_>) {
        if self.has_normal_color() {
            self.put(out, &[Key::Left, Key::Normal, Key::Right]);
        }
    }

    pub fn start(&mut self, out: &mut Output<'_>, color: &[u8]) {
        if self.has_normal_color() {
            self.put(out, &[Key::Left, Key::Right]);
        }
        self.put(out, &[Key::Left]);
        out.push_invisible(color);
        self.put(out, &[Key::Right]);
    }

    /// Runs `write` in the foreground colour of a style, without its bold, underline or background.
    pub fn in_foreground(
        &mut self,
        out: &mut Output<'_>,
        color: &'a [u8],
        write: impl FnOnce(&mut Output<'_>),
    ) {
        let mut foregrounds = std::mem::take(&mut self.foregrounds);
        match foregrounds
            .entry(color)
            .or_insert_with(|| theme::foreground_of(color))
        {
            Some(foreground) => {
                self.start(out, foreground);
                write(out);
                self.end(out);
            }
            None => write(out),
        }
        self.foregrounds = foregrounds;
    }

    pub fn end(&mut self, out: &mut Output<'_>) {
        if self.colors.get(Key::End).is_some() {
            self.put(out, &[Key::End]);
        } else {
            self.put(out, &[Key::Left, Key::Reset, Key::Right]);
        }
    }

    /// Keeps a background colour from filling the rest of a line that a name has wrapped onto.
    pub fn clear_line(&mut self, out: &mut Output<'_>) {
        self.put(out, &[Key::ClearLine]);
    }

    /// Ends the output with an empty sequence if `lc` or `rc` differs from its default, as GNU ls
    /// does.
    pub fn finish(&mut self, out: &mut Output<'_>) {
        let is_usual = self.colors.get(Key::Left) == Some(b"\x1b[")
            && self.colors.get(Key::Right) == Some(b"m");
        if self.has_begun && !is_usual {
            self.put(out, &[Key::Left, Key::Right]);
        }
    }

    fn put(&mut self, out: &mut Output<'_>, keys: &[Key]) {
        if !std::mem::replace(&mut self.has_begun, true) {
            let start = out.buffer.len();
            self.end(out);
            out.opening_reset = Some(start..out.buffer.len());
        }
        for &key in keys {
            out.push_invisible(self.colors.get(key).unwrap_or_default());
        }
    }
}
