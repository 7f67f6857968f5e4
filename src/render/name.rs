//! Writes names: quoted, coloured and linked, with an icon before and an indicator after.

use std::ops::Range;

use super::color::Painter;
use super::hyperlink::Linker;
use super::icons::Icons;
use super::labels::Labels;
use super::name_formatter::NameFormatter;
use super::output::Output;
use crate::bytes::path;
use crate::config::{Config, Indicators, Names};
use crate::entry::{FileType, Listing, Mode};
use crate::locale::Locale;
use crate::row::{Row, Rows, Sequence};
use crate::text::quote::Style;
use crate::text::rivals::Rivals;
use crate::text::theme::{Role, Theme};
use crate::text::{shorten, width};

const FAINT: &[u8] = b"2";
const ARROW: &[u8] = b" -> ";
/// A link's target, with its arrow, is never shortened to less than this width.
pub const LEAST_TARGET: usize = 16;
/// Where the columns leave a sequence less than this width, its row wraps.
const LEAST_SEQUENCE: usize = 8;
/// That least width where a commit follows, which has to stay in its column.
pub const LEAST_TARGET_BEFORE_COMMIT: usize = 8;
const UNLIMITED: usize = usize::MAX;

/// Where a text is in the output, and its length in bytes plus the width of what was put before it.
type Written = (Range<u64>, usize);

type Measure = fn(&[u8], &Locale) -> usize;

pub struct NameWriter<'a> {
    config: &'a Config,
    style: &'a Names,
    locale: &'a Locale,
    labels: Labels<'a>,
    /// A buffer for a label that must be built from parts.
    label: Vec<u8>,
    names: NameFormatter<'a>,
    headings: Option<NameFormatter<'a>>,
    painter: Option<Painter<'a>>,
    linker: Option<Linker>,
    icons: Option<Icons<'a>>,
    /// With `--pretty` on a terminal, the theme that mutes arrows.
    arrow_theme: Option<&'a Theme>,
    /// Whether some name of the listing has quotes, so that names without quotes get a leading
    /// space.
    pads: bool,
    /// Whether names get any decoration besides quotes.
    decorates: bool,
    /// The columns that a name and its target may take.
    room: usize,
    /// For each level of a tree, the long names of its directory. Those of `depth` are in `names`.
    rivals: Vec<Rivals>,
    depth: usize,
}

impl<'a> NameWriter<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let style = &config.names;
        // A character that could pass for an indicator is quoted, and so is a space without quotes.
        let special: &[u8] = match style.indicators {
            Indicators::None | Indicators::Slash => b" ",
            Indicators::FileType => b" *=>@|",
            Indicators::Classify => b" =>@|",
        };
        let special = &special[usize::from(style.quoting != Style::Escape)..];
        let colors = style.colors.as_ref();
        let icons = || Icons::new(style.icon_theme, &style.icon_rules);
        let theme = config.columns.theme.as_ref();
        Self {
            config,
            style,
            locale,
            labels: Labels::new(style, false),
            label: Vec::new(),
            names: NameFormatter::new(config, special, locale),
            headings: None,
            painter: colors.map(|colors| Painter::new(colors, config, locale)),
            linker: style.hyperlinks.then(Linker::new),
            icons: style.icons.then(icons),
            arrow_theme: theme.filter(|_| config.columns.mutes_common_values),
            pads: false,
            decorates: style.colors.is_some()
                || style.hyperlinks
                || style.icons
                || style.hide_controls
                || style.indicators != Indicators::None,
            room: UNLIMITED,
            rivals: Vec::new(),
            depth: 0,
        }
    }

    pub fn enter(&mut self, listing: &Listing<'_>, is_behind_branch: bool) {
        self.labels.enter(listing, is_behind_branch);
    }

    /// Finds out whether the names of a listing need padding.
    pub fn prepare(&mut self, rows: Rows<'_>) {
        self.pads = self.style.align_quotes && rows.iter().any(|row| self.quotes(&row));
    }

    #[inline]
    fn quotes(&mut self, row: &Row<'_>) -> bool {
        let label = self.labels.text(row, &mut self.label);
        self.names.quotes_label(label, row.sequence())
    }

    /// The width of the row's label within `room`, with any padding. `measure` gives the width of a
    /// text.
    #[inline]
    fn label_width(&mut self, row: &Row<'_>, room: usize, measure: Measure) -> usize {
        let label = self.labels.text(row, &mut self.label);
        let (text, is_quoted) = self.names.format_label(label, row.sequence(), room);
        measure(text, self.locale).wrapping_add(usize::from(self.pads && !is_quoted))
    }

    pub fn copy_measures(&mut self, model: &Self) {
        self.labels = model.labels.clone();
        self.pads = model.pads;
        self.room = model.room;
        self.names.rivals = model.names.rivals.clone();
    }

    /// Notes the names that must stay apart when `rows` are cut to about `room` columns.
    pub fn note_rivals(&mut self, rows: Rows<'_>, depth: usize, room: usize) {
        let mut long_names = Vec::new();
        for row in rows.iter() {
            let label = self.labels.text(&row, &mut self.label);
            let (text, _) = self.names.format_label(label, row.sequence(), UNLIMITED);
            // A link's target or a note can take half of the room.
            if text.len() > room / 2 {
                long_names.push(text.to_vec());
            }
        }
        self.enter_level(depth);
        self.names.rivals = Rivals::new(long_names);
    }

    /// Prepares for rows that stand `depth` levels down a tree.
    pub fn enter_level(&mut self, depth: usize) {
        if depth != self.depth {
            let count = self.rivals.len().max(depth.max(self.depth) + 1);
            self.rivals.resize_with(count, Rivals::default);
            for level in [std::mem::replace(&mut self.depth, depth), depth] {
                std::mem::swap(&mut self.names.rivals, &mut self.rivals[level]);
            }
        }
    }

    /// Sets the room for the next names, each with its icon and target.
    pub fn limit(&mut self, room: usize) {
        self.room = room;
    }

    /// The room for the text of a name, and for that of its target.
    fn share_room(&mut self, row: &Row<'_>, shows_target: bool) -> [usize; 2] {
        if self.room == UNLIMITED {
            return [UNLIMITED; 2];
        }
        let (name, target) = self.widths(row);
        let target = if shows_target { target } else { 0 };
        let is_padded = self.pads && !self.quotes(row);
        let has_indicator = match shows_target {
            true => self.indicator_after_target(row).is_some(),
            false => self.indicator(row.mode()).is_some(),
        };
        let cuts_names = self.config.layout.truncates_lines;
        let least = match self.config.layout.truncates_cells {
            true => LEAST_TARGET_BEFORE_COMMIT,
            false => LEAST_TARGET,
        };
        let least = least.min(if cuts_names { self.room / 2 } else { UNLIMITED });
        let for_target = self.room.saturating_sub(name).max(least).min(target);
        let around = self.icon_width() + usize::from(is_padded) + usize::from(has_indicator);
        let for_name = if cuts_names {
            self.room.saturating_sub(for_target + around)
        } else if self.names.cuts(row.sequence()) {
            self.room.saturating_sub(around).max(LEAST_SEQUENCE)
        } else {
            UNLIMITED
        };
        [for_name, for_target.saturating_sub(ARROW.len())]
    }

    /// The two parts of a row's label, if they are written just as they are.
    #[inline(always)]
    pub fn bare_label<'r>(&self, row: &Row<'r>) -> Option<[&'r [u8]; 2]> {
        let is_bare = |&[prefix, name]: &[&[u8]; 2]| {
            !self.names.quotes(name) && (prefix.is_empty() || !self.names.quotes(prefix))
        };
        let parts = self.labels.plain_parts(row)?;
        (!self.decorates && !self.pads && is_bare(&parts)).then_some(parts)
    }

    /// Whether an entry's name may be cut although others may not.
    pub fn cuts(&self, row: &Row<'_>) -> bool {
        self.names.cuts(row.sequence())
    }

    /// The columns before the first letter of a name.
    pub fn indent(&self) -> usize {
        usize::from(self.pads) + self.icon_width()
    }

    fn icon_width(&self) -> usize {
        self.icons.as_ref().map_or(0, |icons| icons.width)
    }

    pub fn width(&mut self, row: &Row<'_>) -> usize {
        self.label_width(row, UNLIMITED, width::of_name)
    }

    /// The width of a name with its icon and its indicator.
    pub fn decorated_width(&mut self, row: &Row<'_>) -> usize {
        let decorations = self.icon_width() + usize::from(self.indicator(row.mode()).is_some());
        self.width(row).wrapping_add(decorations)
    }

    /// Like [`NameWriter::decorated_width`], within the limit.
    pub fn limited_width(&mut self, row: &Row<'_>) -> usize {
        let [room, _] = self.share_room(row, false);
        let around = self.icon_width() + usize::from(self.indicator(row.mode()).is_some());
        around + self.label_width(row, room, width::without_escapes)
    }

    /// The columns that [`NameWriter::name_and_target`] fills.
    pub fn width_with_target(&mut self, row: &Row<'_>) -> usize {
        let (name, target) = self.widths(row);
        name + target
    }

    /// The width of the name with its icon and indicator, and the width of a link's target with its
    /// arrow.
    pub fn widths(&mut self, row: &Row<'_>) -> (usize, usize) {
        let around = self.icon_width() + usize::from(self.indicator_after_target(row).is_some());
        let name = self.label_width(row, UNLIMITED, width::without_escapes);
        let target = self.shown_target(row).map_or(0, |target| {
            let (text, _) = self.names.format(target, UNLIMITED);
            ARROW.len() + width::without_escapes(text, self.locale)
        });
        (name + around, target)
    }

    fn shown_target<'e>(&self, row: &Row<'e>) -> Option<&'e [u8]> {
        let is_shown = row.mode().kind() == FileType::Symlink && self.style.shows_targets;
        is_shown.then(|| row.link_target())?
    }

    /// The indicator after a link's target. Where the target is shown, it gets the indicator in
    /// place of the link.
    fn indicator_after_target(&self, row: &Row<'_>) -> Option<u8> {
        match row.mode().kind() == FileType::Symlink && self.style.shows_targets {
            true => self.indicator(row.target_mode()),
            false => self.indicator(row.mode()),
        }
    }

    /// Must be called before an item's first column is written.
    pub fn start_item(&mut self, out: &mut Output<'_>) {
        if let Some(painter) = &mut self.painter {
            painter.start_normal(out);
        }
    }

    /// Writes a directory's heading, and returns where its text is in the output.
    pub fn heading(&mut self, out: &mut Output<'_>, listing: &Listing<'_>) -> Range<u64> {
        let new = || NameFormatter::new(self.config, b":", self.locale);
        let formatter = self.headings.get_or_insert_with(new);
        let start = out.visible_position();
        let path = listing.path.bytes();
        let path = match self.style.protects_leading_dash {
            true => path::guard_dash(&path),
            false => path[..].into(),
        };
        let (text, _) = formatter.format(&path, UNLIMITED);
        match (&self.linker, listing.real_path()) {
            (Some(linker), Some(path)) => linker.push(&mut out.buffer, [&path, b""], text),
            _ => out.push(text),
        }
        start..out.visible_position()
    }

    /// Writes a name and its indicator. `column` is where the name starts on its line.
    pub fn name_and_indicator(&mut self, out: &mut Output<'_>, row: &Row<'_>, column: usize) {
        let [room, _] = self.share_room(row, false);
        self.write(out, row, None, column, room);
        out.buffer.extend(self.indicator(row.mode()));
    }

    /// Writes a name and any link target, and returns where the name is in the output.
    pub fn name_and_target(&mut self, out: &mut Output, row: &Row, column: usize) -> Range<u64> {
        let [for_name, for_target] = self.share_room(row, true);
        let (span, length) = self.write(out, row, None, column, for_name);
        if let Some(target) = self.shown_target(row) {
            out.paint(self.arrow_theme, Role::Muted, ARROW);
            let column = column + length + ARROW.len();
            self.write(out, row, Some(target), column, for_target);
        }
        if let Some(indicator) = self.indicator_after_target(row) {
            out.buffer.push(indicator);
        }
        span
    }

    /// Sets whether the first colour sequence has been written, and returns the previous value.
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
        row: &Row<'_>,
        target: Option<&[u8]>,
        column: usize,
        room: usize,
    ) -> Written {
        let label = self.labels.text(row, &mut self.label);
        let (text, is_quoted) = match target {
            Some(target) => self.names.format(target, room),
            None => self.names.format_label(label, row.sequence(), room),
        };
        let is_padded = self.pads && !is_quoted;
        if !is_padded && self.painter.is_none() && self.linker.is_none() && self.icons.is_none() {
            let start = out.visible_position();
            out.push(text);
            return (start..start + text.len() as u64, text.len());
        }
        let icon = self.icons.as_ref().filter(|_| target.is_none());
        let color = self.painter.as_ref().and_then(|painter| match target {
            Some(target) => painter.color_of_target(row, target),
            None if self.style.mutes_ancestors && !row.is_match() => Some(FAINT),
            None => painter.color_of_name(row),
        });
        match (icon, &mut self.painter, color) {
            (Some(icon), Some(painter), Some(color)) => {
                painter.icon(out, color, |out| icon.push(out, row))
            }
            (Some(icon), ..) => icon.push(out, row),
            (None, ..) => {}
        }
        out.pad(usize::from(is_padded && target.is_none()));
        if let (Some(painter), Some(color)) = (&mut self.painter, color) {
            painter.start(out, color);
        }
        let start = out.visible_position();
        let sequence = row.sequence();
        let linker = self.linker.as_ref().filter(|_| sequence.is_none());
        match linker.and_then(|linker| Some((linker, self.labels.real_path(row)?))) {
            // Quotes that line up with the padding stay outside the hyperlink, unless one was cut.
            Some((linker, path))
                if self.pads && is_quoted && !shorten::lacks_an_end(text, self.locale) =>
            {
                out.buffer.extend(text.first());
                let inside = text.get(1..text.len() - 1).unwrap_or_default();
                linker.push(&mut out.buffer, path, inside);
                out.buffer.extend(text.last());
            }
            Some((linker, path)) => linker.push(&mut out.buffer, path, text),
            None if sequence.is_some_and(Sequence::is_incomplete) => {
                let brackets = last_brackets(text);
                out.push(&text[..brackets.start]);
                let theme = self.config.columns.theme.as_ref();
                out.paint(theme, Role::SequenceGap, &text[brackets.clone()]);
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
            let line_of = |column: usize| column.checked_div(self.config.layout.width);
            if line_of(column) != line_of(column.wrapping_add(length).wrapping_sub(1)) {
                painter.clear_line(out);
            }
        }
        (span, length)
    }

    fn indicator(&self, mode: Mode) -> Option<u8> {
        let is_executable = mode.has_any(Mode::EXECUTABLE);
        let from = |least, indicator| (self.style.indicators >= least).then_some(indicator);
        match mode.kind() {
            FileType::Directory => from(Indicators::Slash, b'/'),
            FileType::Symlink => from(Indicators::FileType, b'@'),
            FileType::Fifo => from(Indicators::FileType, b'|'),
            FileType::Socket => from(Indicators::FileType, b'='),
            FileType::RegularFile if is_executable => from(Indicators::Classify, b'*'),
            _ => None,
        }
    }
}

/// The range of the last `[...]` in `text`, or the whole text if shortening has removed the
/// brackets.
fn last_brackets(text: &[u8]) -> Range<usize> {
    let last = |bracket| text.iter().rposition(|&byte| byte == bracket);
    match (last(b'['), last(b']')) {
        (Some(start), Some(end)) if start < end => start..end + 1,
        _ => 0..text.len(),
    }
}
