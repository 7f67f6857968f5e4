//! Turns a name into the text that stands for it: quoted, printable and, if need be, shorter.

use crate::config::Names;
use crate::locale::Locale;
use crate::text::quote::Quoter;
use crate::text::{shorten, width};

pub struct Speller<'a> {
    quoter: Quoter<'a>,
    hides_controls: bool,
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
            locale,
            quoted: Vec::new(),
            printable: Vec::new(),
            shortened: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn quotes(&self, name: &[u8]) -> bool {
        self.quoter.changes(name)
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
