//! Writes names: quoted, coloured and linked, with an icon before and an indicator after.

use std::ops::Range;

use super::color::Painter;
use super::hyperlink::Linker;
use super::icons::Icons;
use super::output::Output;
use crate::config::{Config, Indicators, Names};
use crate::entry::{Entry, FileType, Listing, Mode};
use crate::locale::Locale;
use crate::text::quote::{Quoter, Style};
use crate::text::width;

/// A glyph and a space.
const ICON_WIDTH: usize = 2;
const ARROW: &[u8] = b" -> ";

/// An entry, and the listing that it belongs to.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub listing: &'a Listing<'a>,
    pub entry: &'a Entry<'a>,
}

impl<'a> Item<'a> {
    /// In two parts, for [`Linker::push`].
    fn real_path(self) -> Option<[&'a [u8]; 2]> {
        let own = self.entry.extras().and_then(|extras| extras.real_path);
        own.map(|path| [path, b""]).or(self
            .listing
            .real_path
            .map(|directory| [directory, self.entry.name]))
    }
}

/// Turns a name into the text that stands for it.
struct Speller<'a> {
    quoter: Quoter<'a>,
    hides_controls: bool,
    locale: &'a Locale,
    scratch: [Vec<u8>; 2],
}

impl<'a> Speller<'a> {
    fn new(style: &Names, also_special: &'static [u8], locale: &'a Locale) -> Self {
        let hides_controls = style.hide_controls && style.quoting.passes_controls();
        Self {
            quoter: Quoter::new(style.quoting, also_special, locale),
            hides_controls,
            locale,
            scratch: Default::default(),
        }
    }

    /// The text, and whether quoting changed it.
    fn spell<'b>(&'b mut self, name: &'b [u8]) -> (&'b [u8], bool) {
        let [quoted, printable] = &mut self.scratch;
        let (mut text, is_quoted) = (name, self.quoter.changes(name));
        if is_quoted {
            quoted.clear();
            self.quoter.push(quoted, name);
            text = quoted;
        }
        if self.hides_controls && !width::is_printable_ascii(text) {
            printable.clear();
            width::push_printable(printable, text, self.locale);
            text = printable;
        }
        (text, is_quoted)
    }
}

pub struct NameWriter<'a> {
    style: &'a Names,
    line_width: usize,
    locale: &'a Locale,
    names: Speller<'a>,
    headings: Option<Speller<'a>>,
    painter: Option<Painter<'a>>,
    linker: Option<Linker>,
    icons: Option<Icons>,
    /// Some name of the listing has quotes, so those without get a space.
    pads: bool,
}

impl<'a> NameWriter<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let style = &config.names;
        // A character that could pass for an indicator is quoted, and so is a space without quotes.
        let special: &[u8] = match (style.quoting == Style::Escape, style.indicators) {
            (false, Indicators::None | Indicators::Slash) => b"",
            (false, Indicators::FileType) => b"*=>@|",
            (false, Indicators::Classify) => b"=>@|",
            (true, Indicators::None | Indicators::Slash) => b" ",
            (true, Indicators::FileType) => b" *=>@|",
            (true, Indicators::Classify) => b" =>@|",
        };
        Self {
            style,
            line_width: config.layout.width,
            locale,
            names: Speller::new(style, special, locale),
            headings: None,
            painter: style.colors.as_ref().map(Painter::new),
            linker: style.hyperlinks.then(Linker::new),
            icons: style.icons.then(Icons::new),
            pads: false,
        }
    }

    /// Gets ready for a new listing.
    pub fn prepare(&mut self, entries: &[Entry<'_>]) {
        self.pads = self.style.align_quotes
            && entries
                .iter()
                .any(|entry| self.names.quoter.changes(entry.name));
    }

    /// The columns before the first letter of a name.
    pub fn indent(&self) -> usize {
        usize::from(self.pads) + if self.style.icons { ICON_WIDTH } else { 0 }
    }

    pub fn width(&mut self, name: &[u8]) -> usize {
        let (text, is_quoted) = self.names.spell(name);
        width::of_name(text, self.locale).wrapping_add(usize::from(self.pads && !is_quoted))
    }

    /// With the icon and the indicator.
    pub fn decorated_width(&mut self, entry: &Entry<'_>) -> usize {
        let icon = if self.style.icons { ICON_WIDTH } else { 0 };
        self.width(entry.name)
            .wrapping_add(icon + usize::from(self.indicator(entry.mode).is_some()))
    }

    /// Comes before an item's first column.
    pub fn start_item(&mut self, out: &mut Output<'_>) {
        if let Some(painter) = &mut self.painter {
            painter.start_normal(out);
        }
    }

    /// Returns where the text is in the output.
    pub fn heading(&mut self, out: &mut Output<'_>, listing: &Listing<'_>) -> Range<u64> {
        let speller = self
            .headings
            .get_or_insert_with(|| Speller::new(self.style, b":", self.locale));
        let (start, (text, _)) = (out.visible_position(), speller.spell(listing.path));
        match (&self.linker, listing.real_path) {
            (Some(linker), Some(path)) => linker.push(&mut out.buffer, [path, b""], text),
            _ => out.push(text),
        }
        start..out.visible_position()
    }

    /// `column` is where the name starts on its line.
    pub fn name_and_indicator(&mut self, out: &mut Output<'_>, item: Item<'_>, column: usize) {
        self.write(out, item, None, column);
        out.buffer.extend(self.indicator(item.entry.mode));
    }

    /// A link's indicator is its target's. Returns where the name is in the output.
    pub fn name_and_target(
        &mut self,
        out: &mut Output<'_>,
        item: Item<'_>,
        column: usize,
    ) -> Range<u64> {
        let (span, length) = self.write(out, item, None, column);
        let mut mode = item.entry.mode;
        if mode.kind() == FileType::Symlink {
            mode = item.entry.target_mode;
            if let Some(target) = item.entry.link_target() {
                out.push(ARROW);
                self.write(out, item, Some(target), column + length + ARROW.len());
            }
        }
        out.buffer.extend(self.indicator(mode));
        span
    }

    /// Says whether the first colour sequence has been written, and returns the earlier answer.
    pub fn replace_has_colored(&mut self, has_colored: bool) -> bool {
        let painter = self.painter.as_mut();
        painter.is_some_and(|painter| std::mem::replace(&mut painter.has_begun, has_colored))
    }

    pub fn finish(&mut self, out: &mut Output<'_>) {
        if let Some(painter) = &mut self.painter {
            painter.finish(out);
        }
    }

    /// Writes the entry's name, or its link's `target`. Returns its place and its length in bytes.
    fn write(
        &mut self,
        out: &mut Output<'_>,
        item: Item<'_>,
        target: Option<&[u8]>,
        column: usize,
    ) -> (Range<u64>, usize) {
        let entry = item.entry;
        let (text, is_quoted) = self.names.spell(target.unwrap_or(entry.name));
        let is_padded = self.pads && !is_quoted;
        if !is_padded && self.painter.is_none() && self.linker.is_none() && self.icons.is_none() {
            let start = out.visible_position();
            out.push(text);
            return (start..start + text.len() as u64, text.len());
        }
        let padding: &[u8] = if is_padded && target.is_none() {
            b" "
        } else {
            b""
        };
        let icon = self
            .icons
            .as_ref()
            .filter(|_| target.is_none())
            .map(|icons| icons.of(entry));
        let color = self.painter.as_ref().and_then(|painter| match target {
            Some(target) => painter.color_of_target(entry, target),
            None => painter.color_of_name(entry),
        });
        if icon.is_none() && !padding.is_empty() {
            out.push(padding);
        }
        if let (Some(painter), Some(color)) = (&mut self.painter, color) {
            painter.start(out, color);
        }
        if let Some(icon) = icon {
            out.push(icon.encode_utf8(&mut [0; 4]).as_bytes());
            out.buffer.push(b' ');
            out.push(padding);
        }
        let start = out.visible_position();
        match self
            .linker
            .as_ref()
            .and_then(|linker| Some((linker, item.real_path()?)))
        {
            // Quotes that line up with the padding stay outside the link.
            Some((linker, path)) if self.pads && is_quoted => {
                out.buffer.extend(text.first());
                linker.push(
                    &mut out.buffer,
                    path,
                    text.get(1..text.len() - 1).unwrap_or_default(),
                );
                out.buffer.extend(text.last());
            }
            Some((linker, path)) => linker.push(&mut out.buffer, path, text),
            None => out.push(text),
        }
        let span = start..out.visible_position();
        let length = text.len() + usize::from(is_padded) + icon.map_or(0, |_| ICON_WIDTH);
        if let Some(painter) = self
            .painter
            .as_mut()
            .filter(|painter| color.is_some() || painter.has_normal_color())
        {
            painter.end(out);
            let line_of = |column: usize| column.checked_div(self.line_width);
            if line_of(column) != line_of(column.wrapping_add(length).wrapping_sub(1)) {
                painter.clear_line(out);
            }
        }
        (span, length)
    }

    fn indicator(&self, mode: Mode) -> Option<u8> {
        let (least, character) = match mode.kind() {
            FileType::Directory => (Indicators::Slash, b'/'),
            FileType::Symlink => (Indicators::FileType, b'@'),
            FileType::Fifo => (Indicators::FileType, b'|'),
            FileType::Socket => (Indicators::FileType, b'='),
            FileType::RegularFile if mode.has_any(Mode::EXECUTABLE) => (Indicators::Classify, b'*'),
            _ => return None,
        };
        (self.style.indicators >= least).then_some(character)
    }
}
