//! Chooses a name's colour from LS_COLORS, and writes the sequences around it.

use rustc_hash::FxHashMap;

use super::kinds::{self};
use super::output::Output;
use crate::config::Config;
use crate::entry::{FileType, Mode};
use crate::locale::Locale;
use crate::row::Row;
use crate::text::ls_colors::{Key, LsColors};
use crate::text::theme::{self, Theme};

pub struct Painter<'a> {
    colors: &'a LsColors,
    theme: Option<&'a Theme>,
    /// Whether the kinds of file have colours, as with `--pretty`.
    colors_kinds: bool,
    locale: &'a Locale,
    /// Whether the reset that precedes the first sequence has been written.
    pub has_begun: bool,
    /// A cache of the foreground colour of each style that an icon has used.
    foregrounds: FxHashMap<&'a [u8], Option<Vec<u8>>>,
}

/// The sequence that resets the terminal's colour if a signal arrives.
pub fn reset_for_signal(colors: &LsColors) -> Vec<u8> {
    let halves = [Key::Left, Key::Right].map(|key| colors.get(key).unwrap_or_default());
    halves.concat()
}

impl<'a> Painter<'a> {
    pub fn new(colors: &'a LsColors, config: &'a Config, locale: &'a Locale) -> Self {
        Self {
            colors,
            theme: config.columns.theme.as_ref(),
            colors_kinds: config.names.colors_by_category,
            locale,
            has_begun: false,
            foregrounds: FxHashMap::default(),
        }
    }

    pub fn color_of_name(&self, row: &Row<'_>) -> Option<&'a [u8]> {
        let has_target = row.target_mode() != Mode::UNKNOWN;
        let as_target = self.colors.colors_links_as_targets();
        let mode = match as_target && has_target {
            true => row.target_mode(),
            false => row.mode(),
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
        let key = match row.target_mode() {
            Mode::UNKNOWN if self.colors.is_colored(Key::Missing) => Key::Missing,
            mode => self.key_of(row, mode),
        };
        self.sequence(key, target)
    }

    fn sequence(&self, key: Key, name: &[u8]) -> Option<&'a [u8]> {
        if key != Key::File {
            return self.colors.get(key);
        }
        if let Some(codes) = self
            .theme
            .and_then(|theme| theme.codes_for_name(name, self.locale))
        {
            return codes;
        }
        let usual = self.colors.for_suffix_of(name).or(self.colors.get(key));
        let Some(theme) = self.theme.filter(|_| self.colors_kinds) else {
            return usual;
        };
        // LS_COLORS outranks the default colour of a kind, but not one from LSR_COLORS.
        match kinds::kind_of(name).role() {
            Some(role) if usual.is_none() || theme.is_chosen(role) => theme.codes(role),
            _ => usual,
        }
    }

    fn key_of(&self, row: &Row<'_>, mode: Mode) -> Key {
        use FileType::{Directory, RegularFile};
        let colored = |key| self.colors.is_colored(key);
        let has = |bit, key| mode.has_any(bit) && colored(key);
        // Capabilities and hard links are checked lazily: they are seldom coloured, and in a large
        // grid reading the details is a cache miss.
        let is_capable = || row.entry()?.extras().map(|extras| extras.has_capabilities);
        let is_linked = || row.details().is_some_and(|details| details.links > 1);
        let is_sticky = mode.has_any(Mode::STICKY);
        match mode.kind() {
            RegularFile if has(Mode::SET_UID, Key::SetUid) => Key::SetUid,
            RegularFile if has(Mode::SET_GID, Key::SetGid) => Key::SetGid,
            RegularFile if colored(Key::Capability) && is_capable() == Some(true) => {
                Key::Capability
            }
            RegularFile if has(Mode::EXECUTABLE, Key::Executable) => Key::Executable,
            RegularFile if colored(Key::MultipleLinks) && is_linked() => Key::MultipleLinks,
            RegularFile => Key::File,
            Directory if is_sticky && has(Mode::OTHER_WRITABLE, Key::StickyOtherWritable) => {
                Key::StickyOtherWritable
            }
            Directory if has(Mode::OTHER_WRITABLE, Key::OtherWritable) => Key::OtherWritable,
            Directory if has(Mode::STICKY, Key::Sticky) => Key::Sticky,
            Directory => Key::Directory,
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
    pub fn icon(&mut self, out: &mut Output<'_>, color: &'a [u8], write: impl Fn(&mut Output<'_>)) {
        let mut cache = std::mem::take(&mut self.foregrounds);
        let find = || theme::foreground_of(color);
        if let Some(foreground) = cache.entry(color).or_insert_with(find) {
            self.start(out, foreground);
            write(out);
            self.end(out);
        } else {
            write(out);
        }
        self.foregrounds = cache;
    }

    pub fn end(&mut self, out: &mut Output<'_>) {
        match self.colors.get(Key::End) {
            Some(_) => self.put(out, &[Key::End]),
            None => self.put(out, &[Key::Left, Key::Reset, Key::Right]),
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
