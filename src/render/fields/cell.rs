//! What fields work with: the [`Table`] that all rows share, and the [`Cell`] that is being
//! written.

use crate::bytes::number;
use crate::config::{self, Config, Format};
use crate::entry::{Measure, Owners, Sums, Timestamp};
use crate::facts::{Facts, TimeField};
use crate::locale::{Locale, Punctuation};
use crate::render::labels::Labels;
use crate::render::output::Output;
use crate::render::printer::{Batch, Part};
use crate::render::scale::{AGES, CommonTime, SIZES, Spread};
use crate::render::timestamps::Timestamps;
use crate::row::Row;
use crate::text::size::Scale;
use crate::text::theme::{Role, Theme};
use crate::text::width;

/// The placeholder for a value that could not be fetched.
pub const UNKNOWN: &[u8] = b"?";
/// The placeholder for a value that git failed to give.
pub const UNANSWERED: &[u8] = b"~";
pub const BLOCK_SIZE: u64 = 512;
pub const TOUCHED_COLUMN: usize = TimeField::ALL.len();
pub const COMMITTED_COLUMN: usize = TOUCHED_COLUMN + 1;

pub struct Table<'a> {
    pub style: &'a config::Columns,
    pub is_long: bool,
    pub is_grid: bool,
    pub is_screen: bool,
    /// Whether the row is the only root of a tree, whose usage is on the last line instead.
    pub hides_usage: bool,
    pub locale: &'a Locale,
    pub timestamps: Timestamps<'a>,
    pub commit_times: Timestamps<'a>,
    pub measurements: Measurements,
    /// The total that percentages are taken of.
    pub whole: Sums,
    pub scratch: Vec<u8>,
    pub labels: Labels<'a>,
    /// A buffer for building a path.
    path: Vec<u8>,
    hides_controls: bool,
    punctuation: Punctuation,
}

/// What measuring has shown about the rows as a whole.
#[derive(Clone, Copy, Default)]
pub struct Measurements {
    pub has_marks: bool,
    pub major_width: usize,
    pub minor_width: usize,
    pub file_modes: Majority,
    pub directory_modes: Majority,
    /// The usual user and the usual group.
    pub owners: [Majority; 2],
    pub sizes: Spread,
    pub ages: Spread,
    /// One for each column of times: those of [`TimeField::ALL`], then `touched` and `committed`.
    pub common_times: [CommonTime; COMMITTED_COLUMN + 1],
}

/// Finds the value that most rows have, in one pass and without a table (Boyer and Moore's vote).
#[derive(Clone, Copy, Default)]
pub struct Majority {
    candidate: u32,
    lead: usize,
}

impl Majority {
    pub fn count(&mut self, value: u32) {
        if self.lead == 0 {
            self.candidate = value;
        }
        if self.candidate == value {
            self.lead += 1;
        } else {
            self.lead -= 1;
        }
    }

    pub fn is(&self, value: u32) -> bool {
        self.candidate == value
    }
}

impl<'a> Table<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let style = &config.columns;
        let is_long = config.layout.format == Format::Long;
        let is_punctuated = style.facts.intersects(Facts::USAGE)
            || ((is_long || style.is_plain || style.has_total || style.switches.total_size)
                && (style.size_scale.uses_punctuation() || style.block_scale.uses_punctuation()));
        Self {
            style,
            is_long,
            is_grid: matches!(config.layout.format, Format::Down | Format::Across),
            is_screen: config.layout.is_screen,
            hides_usage: false,
            locale,
            timestamps: Timestamps::new(style.time_style, locale),
            commit_times: Timestamps::new(style.commit_time_style, locale),
            measurements: Measurements::default(),
            whole: Sums::default(),
            scratch: Vec::new(),
            labels: Labels::new(&config.names, style.is_plain || style.has(super::id::PATH)),
            path: Vec::new(),
            hides_controls: config.names.hide_controls,
            punctuation: match is_punctuated {
                true => locale.punctuation(),
                false => Punctuation::C,
            },
        }
    }

    /// Takes over what `model` has measured, so that another thread can write the same rows.
    pub fn copy_measures(&mut self, model: &mut Self) {
        self.timestamps.copy_clock(&mut model.timestamps);
        self.measurements = model.measurements;
        self.labels.clone_from(&model.labels);
        self.whole = model.whole;
    }

    /// Prepares for the rows of a batch.
    pub fn enter(&mut self, batch: &Batch<'_>) {
        self.whole = *batch.whole;
        self.labels.enter(batch.listing, false);
        self.hides_usage = matches!(batch.part, Part::Branches { is_total: true, .. });
    }

    /// Appends untrusted text, made safe for a terminal. A record format gets it unchanged, and
    /// does its own escaping.
    pub fn push_untrusted(&mut self, text: &[u8]) {
        match self.style.is_plain {
            true => self.scratch.extend_from_slice(text),
            false => width::push_harmless(&mut self.scratch, text, self.locale),
        }
    }

    /// Appends a file name or a part of one. As in the column of names, a pipe gets its exact bytes.
    pub fn push_name(&mut self, name: &[u8]) {
        match self.hides_controls {
            true => self.push_untrusted(name),
            false => self.scratch.extend_from_slice(name),
        }
    }

    /// Appends a path that opens the row's file from the working directory.
    pub fn push_path(&mut self, row: &Row<'_>) {
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        self.labels.push_path(&mut path, row);
        self.push_name(&path);
        self.path = path;
    }

    /// Appends a sign such as `?` or `-` in place of a value. A record format gets an empty cell
    /// instead.
    pub fn push_placeholder(&mut self, role: Role, sign: &[u8]) -> Option<Role> {
        if !self.style.is_plain {
            self.scratch.extend_from_slice(sign);
        }
        Some(role)
    }

    /// Leaves `count` blocks of `block` bytes in the scratch buffer, and returns their width.
    pub fn format_scaled(&mut self, scale: Scale, count: u128, block: u64) -> Option<usize> {
        self.scratch.clear();
        scale.push(&mut self.scratch, count, block, &self.punctuation);
        width::of(&self.scratch, self.locale)
    }

    /// Like [`Table::format_scaled`] for a count of files or bytes.
    pub fn format_total(&mut self, scale: Scale, count: u128, is_partial: bool) -> Option<usize> {
        let width = self.format_scaled(scale, count, 1);
        self.mark_if_partial(width, is_partial)
    }

    /// Like [`Table::format_total`] for an amount of `measure`.
    pub fn format_usage(&mut self, measure: Measure, amount: u128, partial: bool) -> Option<usize> {
        let width = match measure {
            Measure::Blocks => self.format_scaled(self.style.usage_scale, amount, BLOCK_SIZE),
            Measure::Inodes => self.format_scaled(Scale::of(1), amount, 1),
        };
        self.mark_if_partial(width, partial)
    }

    /// Output for a person marks a total that is only a lower bound.
    fn mark_if_partial(&mut self, width: Option<usize>, is_partial: bool) -> Option<usize> {
        if !(is_partial && self.is_screen) {
            return width;
        }
        self.scratch.splice(..0, self.locale.sign("≥", ">").bytes());
        width.map(|width| width + 1)
    }

    /// On a terminal, `--pretty` mutes a cell with a usual value, unless the user chose its colour.
    pub fn muted_if(&self, is_usual: bool, role: Role) -> Role {
        let is_muted = is_usual && self.style.mutes_common_values;
        match &self.style.theme {
            Some(theme) if is_muted && !theme.is_chosen(role) => Role::Muted,
            _ => role,
        }
    }

    pub fn size_role(&self, bytes: u128) -> Role {
        let bytes = u64::try_from(bytes).unwrap_or(u64::MAX);
        SIZES.role(self.style.color_scale, self.measurements.sizes, bytes)
    }

    /// Measures what the colours of a column of times depend on. `column` is a place in `common_times`.
    pub fn note_time(&mut self, column: usize, time: Timestamp) {
        self.measurements.ages.include(self.timestamps.age(time));
        if self.style.mutes_common_values {
            self.measurements.common_times[column].count(time.seconds);
        }
    }

    pub fn time_role(&mut self, column: usize, time: Timestamp) -> Role {
        let (age, found) = (self.timestamps.age(time), &self.measurements);
        let role = AGES.role(self.style.color_scale, found.ages, age);
        self.muted_if(found.common_times[column].is(time.seconds), role)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

pub struct Cell<'c, 'o> {
    pub out: &'c mut Output<'o>,
    pub theme: Option<&'c Theme>,
    pub row: &'c Row<'c>,
    pub owners: &'c Owners,
    /// The column's width, or 0 if the column is not padded.
    pub width: usize,
    /// Whether the cell is for a program, which takes only an empty cell to mean that there is no
    /// value.
    pub is_plain: bool,
}

impl<'c, 'o> Cell<'c, 'o> {
    pub fn new<'t: 'c>(
        to: &'c mut Output<'o>,
        table: &Table<'t>,
        row: &'c Row<'c>,
        owners: &'c Owners,
    ) -> Self {
        Self {
            out: to,
            theme: table.style.theme.as_ref(),
            row,
            owners,
            width: 0,
            is_plain: table.style.is_plain,
        }
    }
    pub fn text(&mut self, role: Role, text: &[u8]) {
        self.out.paint(self.theme, role, text);
    }

    /// Writes text that is `columns` wide, aligned to the left.
    pub fn left(&mut self, role: Role, text: &[u8], columns: Option<usize>) {
        self.text(role, text);
        self.pad(columns);
    }

    /// Writes text that is `columns` wide, aligned to the right.
    pub fn right(&mut self, role: Role, text: &[u8], columns: Option<usize>) {
        self.pad(columns);
        self.text(role, text);
    }

    /// Writes a sign such as `?` or `-` in place of a value.
    pub fn placeholder(&mut self, role: Role, sign: &[u8], side: Side) {
        if !self.is_plain {
            self.aligned(side, role, sign, sign.len());
        }
    }

    pub fn aligned(&mut self, side: Side, role: Role, text: &[u8], columns: usize) {
        match side {
            Side::Left => self.left(role, text, Some(columns)),
            Side::Right => self.right(role, text, Some(columns)),
        }
    }

    pub fn number(&mut self, role: Role, number: Option<u64>) {
        let Some(number) = number else {
            return self.placeholder(role, UNKNOWN, Side::Right);
        };
        if self.theme.is_none() {
            return number::push_padded(&mut self.out.buffer, number, self.width, b' ');
        }
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        self.right(role, digits, Some(digits.len()));
    }

    /// Pads text that is `columns` wide to the cell's width. As in GNU ls, text that cannot be
    /// measured gets no padding.
    pub fn pad(&mut self, columns: Option<usize>) {
        let spare = columns.map_or(0, |columns| self.width.saturating_sub(columns));
        self.out.pad(spare);
    }
}
