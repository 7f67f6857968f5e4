//! Writes names: quoted, coloured and linked, with an icon before and an indicator after.

use std::ops::Range;

use super::color::Painter;
use super::hyperlink::Linker;
use super::icons::Icons;
use super::output::Output;
use super::speller::Speller;
use crate::bytes::path;
use crate::config::{Config, Indicators, Names};
use crate::entry::{Entry, FileType, Listing, Mode, Sequence};
use crate::locale::Locale;
use crate::text::quote::Style;
use crate::text::theme::{Role, Theme};
use crate::text::width;

const FAINT: &[u8] = b"2";
const ARROW: &[u8] = b" -> ";
/// A link's target is not shortened to less, with its arrow.
pub const LEAST_TARGET: usize = 16;
const UNLIMITED: usize = usize::MAX;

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
        match own {
            Some(path) => Some([path, b""]),
            None => Some([self.listing.real_path?, path::split(self.entry.name).1]),
        }
    }
}

struct Written {
    /// Where the text is in the output.
    span: Range<u64>,
    /// The bytes of the text, and the room of what was put before it.
    length: usize,
}

pub struct NameWriter<'a> {
    config: &'a Config,
    style: &'a Names,
    line_width: usize,
    locale: &'a Locale,
    names: Speller<'a>,
    headings: Option<Speller<'a>>,
    painter: Option<Painter<'a>>,
    linker: Option<Linker>,
    icons: Option<Icons<'a>>,
    /// With `--pretty` on a terminal, the theme that mutes arrows.
    calm: Option<&'a Theme>,
    /// Some name of the listing has quotes, so those without get a space.
    pads: bool,
    /// Names get more than their quotes.
    decorates: bool,
    /// The columns that a name and its target may take.
    room: usize,
    /// Names are cut to that, and not only targets.
    cuts_names: bool,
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
        let theme = config.columns.theme.as_ref();
        let kinds = theme.filter(|_| style.colors_kinds);
        Self {
            config,
            style,
            line_width: config.layout.width,
            locale,
            names: Speller::new(config, special, locale),
            headings: None,
            painter: style
                .colors
                .as_ref()
                .map(|colors| Painter::new(colors, kinds)),
            linker: style.hyperlinks.then(Linker::new),
            icons: style
                .icons
                .then(|| Icons::new(style.icon_theme, &style.icon_rules)),
            calm: theme.filter(|_| config.columns.mutes_common_values),
            pads: false,
            decorates: style.colors.is_some()
                || style.hyperlinks
                || style.icons
                || style.hide_controls
                || style.indicators != Indicators::None,
            room: UNLIMITED,
            cuts_names: config.layout.shortens,
        }
    }

    /// Gets ready for a new listing.
    pub fn prepare(&mut self, entries: &[Entry<'_>]) {
        self.pads =
            self.style.align_quotes && entries.iter().any(|entry| self.names.quotes_name_of(entry));
    }

    pub fn copy_measures(&mut self, model: &Self) {
        self.pads = model.pads;
        self.room = model.room;
    }

    /// Sets the room for the next names, each with its icon and target.
    pub fn limit(&mut self, room: usize) {
        self.room = room;
    }

    /// The room for the text of a name, and for that of its target.
    fn share_room(&mut self, entry: &Entry<'_>, shows_target: bool) -> [usize; 2] {
        if self.room == UNLIMITED {
            return [UNLIMITED; 2];
        }
        let (name, target) = self.widths(entry);
        let target = if shows_target { target } else { 0 };
        let is_padded = self.pads && !self.names.quotes_name_of(entry);
        let has_indicator = match shows_target {
            true => self.indicator_after_target(entry).is_some(),
            false => self.indicator(entry.mode).is_some(),
        };
        let for_target = self
            .room
            .saturating_sub(name)
            .max(LEAST_TARGET.min(if self.cuts_names {
                self.room / 2
            } else {
                UNLIMITED
            }))
            .min(target);
        let around = self.icon_width() + usize::from(is_padded) + usize::from(has_indicator);
        let for_name = if self.cuts_names {
            self.room.saturating_sub(for_target + around)
        } else if self.names.cuts(entry) {
            self.room.saturating_sub(around)
        } else {
            UNLIMITED
        };
        [for_name, for_target.saturating_sub(ARROW.len())]
    }

    /// Whether a name is written just as it is.
    #[inline(always)]
    pub fn is_bare(&self, name: &[u8]) -> bool {
        !self.decorates && !self.pads && !self.names.quotes(name)
    }

    /// Whether an entry's name may be cut although others may not.
    pub fn cuts(&self, entry: &Entry<'_>) -> bool {
        self.names.cuts(entry)
    }

    /// The columns before the first letter of a name.
    pub fn indent(&self) -> usize {
        usize::from(self.pads) + self.icon_width()
    }

    fn icon_width(&self) -> usize {
        self.icons.as_ref().map_or(0, |icons| icons.width)
    }

    pub fn width(&mut self, entry: &Entry<'_>) -> usize {
        let (text, is_quoted) = self.names.spell_name_of(entry, UNLIMITED);
        width::of_name(text, self.locale).wrapping_add(usize::from(self.pads && !is_quoted))
    }

    /// With the icon and the indicator.
    pub fn decorated_width(&mut self, entry: &Entry<'_>) -> usize {
        let decorations = self.icon_width() + usize::from(self.indicator(entry.mode).is_some());
        self.width(entry).wrapping_add(decorations)
    }

    /// Like [`NameWriter::decorated_width`], within the limit.
    pub fn limited_width(&mut self, entry: &Entry<'_>) -> usize {
        let [room, _] = self.share_room(entry, false);
        let around = self.icon_width() + usize::from(self.indicator(entry.mode).is_some());
        let (text, is_quoted) = self.names.spell_name_of(entry, room);
        around + width::without_escapes(text, self.locale) + usize::from(self.pads && !is_quoted)
    }

    /// The columns that [`NameWriter::name_and_target`] fills.
    pub fn width_with_target(&mut self, entry: &Entry<'_>) -> usize {
        let (name, target) = self.widths(entry);
        name + target
    }

    /// Those of the name with its icon and indicator, and of a link's target with its arrow.
    pub fn widths(&mut self, entry: &Entry<'_>) -> (usize, usize) {
        let around = self.icon_width() + usize::from(self.indicator_after_target(entry).is_some());
        let (text, is_quoted) = self.names.spell_name_of(entry, UNLIMITED);
        let name = width::without_escapes(text, self.locale) + usize::from(self.pads && !is_quoted);
        let target = self.shown_target(entry).map_or(0, |target| {
            ARROW.len() + width::without_escapes(self.names.spell(target, UNLIMITED).0, self.locale)
        });
        (name + around, target)
    }

    fn shown_target<'e>(&self, entry: &Entry<'e>) -> Option<&'e [u8]> {
        let is_shown = entry.mode.kind() == FileType::Symlink && self.style.shows_targets;
        is_shown.then(|| entry.link_target())?
    }

    /// A link's indicator is its target's, where that is shown.
    fn indicator_after_target(&self, entry: &Entry<'_>) -> Option<u8> {
        if self.style.indicators == Indicators::None {
            return None;
        }
        let is_link = entry.mode.kind() == FileType::Symlink && self.style.shows_targets;
        self.indicator(if is_link {
            entry.target_mode
        } else {
            entry.mode
        })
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
            .get_or_insert_with(|| Speller::new(self.config, b":", self.locale));
        let start = out.visible_position();
        let path = match self.style.guards_dashes {
            true => path::guard_dash(listing.path),
            false => listing.path.into(),
        };
        let (text, _) = speller.spell(&path, UNLIMITED);
        match (&self.linker, listing.real_path) {
            (Some(linker), Some(path)) => linker.push(&mut out.buffer, [path, b""], text),
            _ => out.push(text),
        }
        start..out.visible_position()
    }

    /// `column` is where the name starts on its line.
    pub fn name_and_indicator(&mut self, out: &mut Output<'_>, item: Item<'_>, column: usize) {
        let [room, _] = self.share_room(item.entry, false);
        self.write(out, item, None, column, room);
        out.buffer.extend(self.indicator(item.entry.mode));
    }

    /// Returns where the name is in the output.
    pub fn name_and_target(
        &mut self,
        out: &mut Output<'_>,
        item: Item<'_>,
        column: usize,
    ) -> Range<u64> {
        let [for_name, for_target] = self.share_room(item.entry, true);
        let written = self.write(out, item, None, column, for_name);
        if let Some(target) = self.shown_target(item.entry) {
            out.paint(self.calm, Role::Usual, ARROW);
            self.write(
                out,
                item,
                Some(target),
                column + written.length + ARROW.len(),
                for_target,
            );
        }
        if let Some(indicator) = self.indicator_after_target(item.entry) {
            out.buffer.push(indicator);
        }
        written.span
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

    /// Writes the entry's name, or its link's `target`.
    fn write(
        &mut self,
        out: &mut Output<'_>,
        item: Item<'_>,
        target: Option<&[u8]>,
        column: usize,
        room: usize,
    ) -> Written {
        let entry = item.entry;
        let (text, is_quoted) = match target {
            Some(target) => self.names.spell(target, room),
            None => self.names.spell_name_of(entry, room),
        };
        let is_padded = self.pads && !is_quoted;
        if !is_padded && self.painter.is_none() && self.linker.is_none() && self.icons.is_none() {
            let start = out.visible_position();
            out.push(text);
            return Written {
                span: start..start + text.len() as u64,
                length: text.len(),
            };
        }
        let padding: &[u8] = if is_padded && target.is_none() {
            b" "
        } else {
            b""
        };
        let icon = self.icons.as_ref().filter(|_| target.is_none());
        let color = self.painter.as_ref().and_then(|painter| match target {
            Some(target) => painter.color_of_target(entry, target),
            None if self.style.mutes_ancestors && !entry.is_match() => Some(FAINT),
            None => painter.color_of_name(entry),
        });
        match (icon, &mut self.painter, color) {
            (Some(icon), Some(painter), Some(color)) => {
                painter.in_hue(out, color, |out| icon.push(out, entry))
            }
            (Some(icon), ..) => icon.push(out, entry),
            (None, ..) => {}
        }
        out.push(padding);
        if let (Some(painter), Some(color)) = (&mut self.painter, color) {
            painter.start(out, color);
        }
        let start = out.visible_position();
        let sequence = self
            .config
            .view
            .folds_sequences
            .then(|| entry.sequence())
            .flatten();
        let linker = self.linker.as_ref().filter(|_| sequence.is_none());
        match linker.and_then(|linker| Some((linker, item.real_path()?))) {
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
            None if sequence.is_some_and(Sequence::is_flawed) => {
                let brackets = last_brackets(text);
                out.push(&text[..brackets.start]);
                out.paint(
                    self.config.columns.theme.as_ref(),
                    Role::Flaw,
                    &text[brackets.clone()],
                );
                if let (Some(painter), Some(color)) = (&mut self.painter, color) {
                    painter.start(out, color);
                }
                out.push(&text[brackets.end..]);
            }
            None => out.push(text),
        }
        let span = start..out.visible_position();
        let length = text.len() + usize::from(is_padded) + icon.map_or(0, |icon| icon.width);
        if let Some(painter) = &mut self.painter
            && (color.is_some() || painter.has_normal_color())
        {
            painter.end(out);
            let line_of = |column: usize| column.checked_div(self.line_width);
            if line_of(column) != line_of(column.wrapping_add(length).wrapping_sub(1)) {
                painter.clear_line(out);
            }
        }
        Written { span, length }
    }

    fn indicator(&self, mode: Mode) -> Option<u8> {
        let from = |least, indicator| (self.style.indicators >= least).then_some(indicator);
        match mode.kind() {
            FileType::Directory => from(Indicators::Slash, b'/'),
            FileType::Symlink => from(Indicators::FileType, b'@'),
            FileType::Fifo => from(Indicators::FileType, b'|'),
            FileType::Socket => from(Indicators::FileType, b'='),
            FileType::RegularFile if mode.has_any(Mode::EXECUTABLE) => {
                from(Indicators::Classify, b'*')
            }
            _ => None,
        }
    }
}

/// The whole text, if shortening has taken them.
fn last_brackets(text: &[u8]) -> Range<usize> {
    let last = |bracket| text.iter().rposition(|&byte| byte == bracket);
    match (last(b'['), last(b']')) {
        (Some(start), Some(end)) if start < end => start..end + 1,
        _ => 0..text.len(),
    }
}
