//! Formats a name for display: quoted, printable and, if need be, shortened.

use crate::config::{Config, Format};
use crate::locale::Locale;
use crate::row::Sequence;
use crate::text::quote::Quoter;
use crate::text::rivals::Rivals;
use crate::text::{sequences, shorten, width};

/// A sequence with no more ranges than this keeps them all wherever a line has the room.
const FEW_RANGES: usize = 3;
/// The text before a sequence's brackets is cut to this width before the brackets lose their gaps.
const LEAST_STEM: usize = 10;

pub struct NameFormatter<'a> {
    quoter: Quoter<'a>,
    hides_controls: bool,
    leaves_spaces_unquoted: bool,
    widest_sequence: usize,
    locale: &'a Locale,
    quoted: Vec<u8>,
    printable: Vec<u8>,
    shortened: Vec<u8>,
    label: Vec<u8>,
    /// The long names that are listed with the next ones.
    pub rivals: Rivals,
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
            rivals: Rivals::default(),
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
        let columns = |text: &[u8]| width::without_escapes(text, locale);
        let stem = columns(before);
        let outside = [before, after].concat();
        let around = columns(self.format_as(&outside, is_quoted, usize::MAX).0);
        let is_few = brackets.split(|&byte| byte == b',').count() <= FEW_RANGES;
        let most = if is_few {
            room
        } else {
            room.min(self.widest_sequence)
        };
        let sign = shorten::ellipsis(locale);
        let mut brackets = sequences::shorten(
            brackets,
            most.saturating_sub(around),
            (sign, sign.chars().count()),
        );
        let outline = sequence.spelling.outline(sequence.span, sign);
        let least_around = around.saturating_sub(stem.saturating_sub(LEAST_STEM));
        if least_around + columns(&brackets) > room && columns(&outline) < columns(&brackets) {
            brackets = outline;
        }
        let excess = (around + columns(&brackets)).saturating_sub(room);
        let mut whole = Vec::new();
        match excess > 0 && stem > LEAST_STEM {
            true => shorten::push_without_middle(
                &mut whole,
                before,
                stem.saturating_sub(excess).max(LEAST_STEM),
                locale,
            ),
            false => whole.extend(before),
        }
        whole.extend([&brackets, after].concat());
        let (text, _) = self.format_as(&whole, is_quoted, room);
        self.label = text.to_vec();
        (&self.label, is_quoted)
    }

    /// Whether this is a sequence whose name is cut to the screen. Nobody copies such a name.
    pub fn cuts(&self, sequence: Option<&Sequence<'_>>) -> bool {
        self.widest_sequence < usize::MAX && sequence.is_some()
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
            self.rivals
                .push_cut(&mut self.shortened, text, room, self.locale);
            text = &self.shortened;
        }
        (text, quotes)
    }
}
