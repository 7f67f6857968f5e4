//! Turns a name into the text that stands for it: quoted, printable and, if need be, shorter.

use crate::config::Names;
use crate::locale::Locale;
use crate::text::quote::Quoter;
use crate::text::{shorten, width};

pub struct Speller<'a> {
    quoter: Quoter<'a>,
    hides_controls: bool,
    spares_words: bool,
    locale: &'a Locale,
    quoted: Vec<u8>,
    printable: Vec<u8>,
    shortened: Vec<u8>,
}

impl<'a> Speller<'a> {
    pub fn new(style: &Names, also_special: &'static [u8], locale: &'a Locale) -> Self {
        let hides_controls = style.hide_controls && style.quoting.passes_controls();
        Self {
            quoter: Quoter::new(style.quoting, also_special, locale),
            hides_controls,
            spares_words: style.spares_words,
            locale,
            quoted: Vec::new(),
            printable: Vec::new(),
            shortened: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn quotes(&self, name: &[u8]) -> bool {
        self.quoter.changes(name) && !(self.spares_words && self.is_only_words(name))
    }

    /// Whether it needs quotes only for single spaces, brackets or apostrophes.
    fn is_only_words(&self, name: &[u8]) -> bool {
        let mut words = name.split(|&byte| byte == b' ');
        let is_plain = |word: &[u8]| {
            word.split(|byte| b"()[]'".contains(byte))
                .all(|part| part.is_empty() || !self.quoter.changes(part))
        };
        // Such a byte can be the second half of a character.
        let can_split = name.is_ascii() || self.locale.charset().is_utf8();
        can_split && !name.starts_with(b"'") && words.all(|word| !word.is_empty() && is_plain(word))
    }

    /// The text in at most `room` columns, and whether quoting changed it.
    pub fn spell<'b>(&'b mut self, name: &'b [u8], room: usize) -> (&'b [u8], bool) {
        let mut text = name;
        let is_quoted = self.quotes(name);
        if is_quoted {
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
        (text, is_quoted)
    }
}
