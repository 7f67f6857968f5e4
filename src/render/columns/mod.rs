//! The columns of a listing: which of the chosen fields are shown, and how wide each is.

mod rows;

use rows::SteadyCells;

use crate::config::{Config, FieldId, Format};
use crate::entry::Owners;
use crate::locale::Locale;
use crate::render::fields::cell::{Measurements, Table};
use crate::render::fields::{self, Field, id};
use crate::render::printer::Batch;
use crate::row::Rows;
use crate::text::size::Scale;
use crate::text::theme::Theme;

#[derive(Clone, Copy)]
struct Column {
    id: FieldId,
    field: &'static Field,
    /// Whether an option asked for this field by name. Such a column is the last to be dropped to
    /// save room.
    is_explicit: bool,
    /// Whether the column is left out because no row so far has a notable value in it.
    lacks_notable_cell: bool,
    /// Whether the column is left out because the terminal is too narrow.
    is_dropped: bool,
    /// The width of the widest cell, without the title.
    content: usize,
    /// The greatest width allowed, for a column that can shrink.
    allowed: usize,
}

#[derive(Clone, Copy)]
struct ShownColumn {
    id: FieldId,
    field: &'static Field,
    width: usize,
}

pub struct Columns<'a> {
    table: Table<'a>,
    format: Format,
    has_header: bool,
    has_sequences: bool,
    chosen: Vec<Column>,
    before_name: Vec<ShownColumn>,
    after_name: Vec<ShownColumn>,
    has_name: bool,
    steady: SteadyCells,
    /// How many shown columns there are up to the last that GNU ls counts among the owners.
    owners_end: usize,
}

impl<'a> Columns<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let style = &config.columns;
        let format = config.layout.format;
        let chosen = style.fields.iter().map(|choice| Column {
            id: choice.id,
            field: fields::get(choice.id),
            is_explicit: choice.is_explicit,
            lacks_notable_cell: false,
            is_dropped: false,
            content: 0,
            allowed: usize::MAX,
        });
        let mut columns = Self {
            table: Table::new(config, locale),
            format,
            has_header: style.switches.header && format == Format::Long,
            has_sequences: config.view.folds_sequences,
            chosen: chosen.collect(),
            before_name: Vec::new(),
            after_name: Vec::new(),
            has_name: false,
            steady: SteadyCells::default(),
            owners_end: 0,
        };
        columns.reset();
        columns
    }

    pub fn theme(&self) -> Option<&'a Theme> {
        self.table.style.theme.as_ref()
    }

    pub fn has_name(&self) -> bool {
        self.has_name
    }

    /// Whether names must be measured, because other cells follow them.
    pub fn continues_after_name(&self) -> bool {
        self.chosen
            .iter()
            .rev()
            .skip(1)
            .any(|column| column.id == id::NAME)
    }

    /// Forgets the entries that were measured.
    pub fn reset(&mut self) {
        let style = self.table.style;
        self.table.measurements = Measurements::default();
        for column in &mut self.chosen {
            column.content = 0;
            column.allowed = usize::MAX;
            column.is_dropped = false;
            column.lacks_notable_cell =
                (style.mutes_common_values && !column.is_explicit && column.id != id::NAME)
                    || (style.switches.smart_group && column.id == id::GROUP);
        }
        self.arrange();
    }

    pub fn copy_measures(&mut self, model: &mut Self) {
        self.table
            .timestamps
            .copy_clock(&mut model.table.timestamps);
        self.chosen.copy_from_slice(&model.chosen);
        self.table.measurements = model.table.measurements;
        self.table.labels.clone_from(&model.table.labels);
        (self.table.whole, self.table.directory) = (model.table.whole, model.table.directory);
        self.arrange();
    }

    /// Makes the columns wide enough for `rows` too. Items between commas are not aligned.
    pub fn widen(&mut self, rows: Rows<'_>, owners: &Owners) {
        self.widen_some(rows, owners, self.format != Format::Commas);
    }

    /// Finds out only which sparse columns are needed, and leaves the others unpadded.
    pub fn widen_sparse(&mut self, rows: Rows<'_>, owners: &Owners) {
        self.widen_some(rows, owners, false);
    }

    fn widen_some(&mut self, rows: Rows<'_>, owners: &Owners, aligns_all: bool) {
        if self.chosen.iter().all(|column| column.id == id::NAME) {
            return;
        }
        for group in rows.in_cached_groups() {
            for column in &mut self.chosen {
                let field = column.field;
                if aligns_all || field.is_hidden_if_empty {
                    let width = field.measure(&mut self.table, group, owners);
                    column.content = column.content.max(width);
                }
                if self.has_sequences && group.iter().any(|row| row.is_mixed_in(field.needs)) {
                    column.content = column.content.max(field.mixed_text().len());
                    column.lacks_notable_cell = false;
                }
                if column.lacks_notable_cell {
                    column.lacks_notable_cell =
                        !group.iter().any(|row| (field.is_notable)(&row, owners));
                }
            }
        }
        self.arrange();
    }

    fn width_of(&self, column: &Column) -> Option<usize> {
        let is_empty = column.field.is_hidden_if_empty && column.content == 0;
        if is_empty || column.lacks_notable_cell || column.is_dropped {
            return None;
        }
        let title = if self.has_header {
            column.field.title
        } else {
            ""
        };
        Some(column.content.min(column.allowed).max(title.len()))
    }

    /// The width of all columns other than the name.
    fn room(&self) -> usize {
        let beside_name = self.chosen.iter().filter(|column| column.id != id::NAME);
        beside_name
            .filter_map(|column| Some(self.width_of(column)? + 1))
            .sum()
    }

    /// The width of the columns that [`Columns::drop_beyond`] never drops.
    pub fn least_room(&self, drops_explicit: bool) -> usize {
        let stays = |column: &&Column| {
            column.id != id::NAME
                && ((column.is_explicit && !drops_explicit) || column.field.priority.is_none())
        };
        let least = |column: &Column| {
            Some(
                self.width_of(column)?
                    .min(column.field.least_width.unwrap_or(usize::MAX))
                    + 1,
            )
        };
        self.chosen.iter().filter(stays).filter_map(least).sum()
    }

    /// Narrows the columns that can shrink, as far as it takes for all to fit into `room`.
    pub fn shrink(&mut self, room: usize) {
        let mut excess = self.room().saturating_sub(room);
        for column in self.chosen.iter_mut().filter(|column| !column.is_dropped) {
            let width = column.content.min(column.allowed);
            let taken = column
                .field
                .least_width
                .map_or(0, |least| excess.min(width.saturating_sub(least)));
            if taken > 0 {
                column.allowed = width - taken;
                excess -= taken;
            }
        }
    }

    /// Drops the least useful columns until the rest take no more than `room`. Columns that an
    /// option has named go last, if at all.
    pub fn drop_beyond(&mut self, room: usize, drops_explicit: bool) {
        while self.room() > room {
            let droppable =
                |column: &&Column| !column.is_dropped && (drops_explicit || !column.is_explicit);
            let rank = |column: &Column| Some((column.is_explicit, column.field.priority?));
            let Some(lowest) = self.chosen.iter().filter(droppable).filter_map(rank).min() else {
                break;
            };
            for column in &mut self.chosen {
                column.is_dropped |= rank(column) == Some(lowest);
            }
        }
        self.arrange();
    }

    /// Works out the layout that is the same for every row.
    fn arrange(&mut self) {
        self.before_name.clear();
        self.after_name.clear();
        self.has_name = false;
        self.owners_end = 0;
        for column in &self.chosen {
            self.has_name |= column.id == id::NAME;
            let Some(width) = self.width_of(column).filter(|_| column.id != id::NAME) else {
                continue;
            };
            let column = ShownColumn {
                id: column.id,
                field: column.field,
                width,
            };
            if self.has_name {
                self.after_name.push(column);
                continue;
            }
            self.before_name.push(column);
            if matches!(column.id, id::USER | id::GROUP | id::AUTHOR | id::CONTEXT) {
                self.owners_end = self.before_name.len();
            }
        }
        let is_steady = |column: &ShownColumn| column.field.is_steady;
        let start = self.before_name.iter().position(is_steady).unwrap_or(0);
        let steady = self.before_name[start..]
            .iter()
            .take_while(|column| is_steady(column));
        self.steady.columns = start..start + steady.count();
        self.steady.key = None;
    }

    pub fn enter(&mut self, batch: &Batch<'_>) {
        self.table.enter(batch);
    }

    /// Where the usage column ends, if it comes before the name.
    pub fn end_of_usage(&self) -> usize {
        let up_to = self
            .before_name
            .iter()
            .position(|column| column.id == id::of_measure(self.table.style.measure));
        let columns = &self.before_name[..up_to.map_or(0, |last| last + 1)];
        columns
            .iter()
            .map(|column| column.width + 1)
            .sum::<usize>()
            .saturating_sub(1)
    }

    /// The width of the cells before the name, in an aligned row.
    pub fn room_before_name(&self) -> usize {
        self.before_name.iter().map(|column| column.width + 1).sum()
    }

    pub fn room_beside_name(&self) -> usize {
        self.room_before_name()
            + self
                .after_name
                .iter()
                .map(|column| column.width + 1)
                .sum::<usize>()
    }

    pub fn has_cells_before_name(&self) -> bool {
        !self.before_name.is_empty()
    }

    /// Formats an amount in the unit of `--usage`, and returns the text and its width.
    pub fn format_usage(&mut self, amount: u128, is_partial: bool) -> (&[u8], usize) {
        let (scale, unit) = self.table.units_of(self.table.style.measure);
        let width = self.table.format_total(scale, amount, unit, is_partial);
        (&self.table.scratch, width.unwrap_or(0))
    }

    /// Formats the size of `count` blocks of `block` bytes, for a line that is not a row.
    pub fn format(&mut self, scale: Scale, count: u128, block: u64) -> &[u8] {
        self.table.format_scaled(scale, count, block);
        &self.table.scratch
    }
}
