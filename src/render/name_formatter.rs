//! Formats a name for display: quoted, printable and, if need be, shortened.

use crate::config::{Config, Format};
use crate::locale::Locale;
use crate::row::Sequence;
use crate::text::quote::Quoter;
use crate::text::{sequences, shorten, width};

const FEW_RANGES: usize = 3;

pub struct NameFormatter<'a> {
    quoter: Quoter<'a>,
    hides_controls: bool,
    leaves_spaces_unquoted: bool,
    widest_sequence: usize,
    truncates_names: bool,
    locale: &'a Locale,
    quoted: Vec<u8>,
    printable: Vec<u8>,
    shortened: Vec<u8>,
    label: Vec<u8>,
}

impl<'a> NameFormatter<'a> {
    pub fn new(config: &Config, also_special: &'static [u8], locale: &'a Locale) -> Self {
        let (style, layout) = (&config.names, &config.layout);
        let hides_controls = style.hide_controls && style.quoting.passes_controls();
        Self {
            quoter: Quoter::new(style.quoting, also_special, locale),
            hides_controls,
            leaves_spaces_unquoted: style.leaves_spaces_unquoted,
            widest_sequence: match layout.format {
                _ if !layout.truncates_sequences => usize::MAX,
                Format::Long | Format::OnePerLine => layout.width,
                // Half the screen, less the gaps, leaves a grid room for two columns.
                _ => (layout.width / 2).saturating_sub(4),
            },
            locale,
            quoted: Vec::new(),
            printable: Vec::new(),
            shortened: Vec::new(),
            label: Vec::new(),
            truncates_names: layout.truncates_lines,
        }
    }

    #[inline(always)]
    pub fn quotes(&self, name: &[u8]) -> bool {
        self.quoter.changes(name) && !(self.leaves_spaces_unquoted && self.is_only_words(name))
    }

    /// Whether `name` needs quotes only for single spaces, brackets or apostrophes.
    fn is_only_words(&self, name: &[u8]) -> bool {
        let mut words = name.split(|&byte| byte == b' ');
        let is_plain = |word: &[u8]| {
            word.split(|byte| b"()[]'".contains(byte))
                .all(|part| part.is_empty() || !self.quoter.changes(part))
        };
        // In other multibyte encodings, a bracket's byte can be the second half of a character.
        let can_split = name.is_ascii() || self.locale.charset().is_utf8();
        can_split && !name.starts_with(b"'") && words.all(|word| !word.is_empty() && is_plain(word))
    }

    /// The brackets of a sequence are lsr's own, and need no quotes.
    #[inline(always)]
    pub fn quotes_label(&self, label: &[u8], sequence: Option<&Sequence<'_>>) -> bool {
        match sequence {
            Some(sequence) => self.quotes(&sequence.around(label).join(&b'0')),
            None => self.quotes(label),
        }
    }

    /// The text in at most `room` columns, and whether quoting changed it.
    pub fn format<'b>(&'b mut self, name: &'b [u8], room: usize) -> (&'b [u8], bool) {
        self.format_as(name, self.quotes(name), room)
    }

    pub fn format_label<'b>(
        &'b mut self,
        label: &'b [u8],
        sequence: Option<&Sequence<'_>>,
        room: usize,
    ) -> (&'b [u8], bool) {
        let is_quoted = self.quotes_label(label, sequence);
        let Some(sequence) = sequence.filter(|_| self.cuts(sequence)) else {
            return self.format_as(label, is_quoted, room);
        };
        let locale = self.locale;
        let [before, after] = sequence.around(label);
        let brackets = &label[before.len()..label.len() - after.len()];
        let outside = [before, after].concat();
        let (outside, _) = self.format_as(&outside, is_quoted, usize::MAX);
        let around = width::without_escapes(outside, locale);
        let for_brackets = room.min(self.widest_sequence).saturating_sub(around);
        let sign = shorten::ellipsis(locale);
        let brackets = sequences::shorten(brackets, for_brackets, (sign, sign.chars().count()));
        let room = Some(room).filter(|_| self.truncates_names);
        let whole = [before, &brackets, after].concat();
        let (text, _) = self.format_as(&whole, is_quoted, room.unwrap_or(usize::MAX));
        self.label = text.to_vec();
        (&self.label, is_quoted)
    }

    /// Whether this is a sequence with so many gaps that its name is cut to the screen.
    pub fn cuts(&self, sequence: Option<&Sequence<'_>>) -> bool {
        self.widest_sequence < usize::MAX
            && sequence.is_some_and(|sequence| sequence.gaps.len() >= FEW_RANGES)
    }

    #[inline]
    fn format_as<'b>(&'b mut self, name: &'b [u8], quotes: bool, room: usize) -> (&'b [u8], bool) {
        let mut text = name;
        if quotes {
            self.quoted.clear();
            self.quoter.push(&mut self.quoted, name);
            text = &self.quoted;
        }
        if self.hides_controls && !width::is_printable_ascii(text) {
            self.printable.clear();
            width::push_printable(&mut self.printable, text, self.locale);
            text = &self.printable;
        }
        // No character has more columns than bytes.
        if text.len() > room && width::without_escapes(text, self.locale) > room {
            self.shortened.clear();
            shorten::push_without_middle(&mut self.shortened, text, room, self.locale);
            text = &self.shortened;
        }
        (text, quotes)
    }
}
