//! The columns of a listing: which of the chosen fields are shown, and how wide each is.

mod rows;

use rows::SteadyCells;

use crate::config::{ChosenField, Config, FieldId, Format};
use crate::entry::Owners;
use crate::facts::Facts;
use crate::locale::Locale;
use crate::render::fields::cell::{Measurements, Table};
use crate::render::fields::{self, Field, id};
use crate::row::{Row, Rows};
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
    /// The greatest width allowed, for a column that has shrunk.
    allowed: Option<usize>,
    /// The width of the column where it is shown, with its title.
    width: usize,
}

pub struct Columns<'a> {
    pub table: Table<'a>,
    config: &'a Config,
    chosen: Vec<Column>,
    before_name: Vec<Column>,
    after_name: Vec<Column>,
    has_name: bool,
    steady: SteadyCells,
    /// How many shown columns there are up to the last that GNU ls counts among the owners.
    owners_end: usize,
}

impl<'a> Columns<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale) -> Self {
        let mut columns = Self {
            table: Table::new(config, locale),
            config,
            chosen: Vec::new(),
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
        self.has_name && self.chosen.last().is_some_and(|last| last.id != id::NAME)
    }

    /// Whether only the cells of a commit follow the name, and the row has none.
    pub fn ends_with_name(&self, row: &Row<'_>) -> bool {
        let is_of_commit = |column: &Column| column.field.needs.contains(Facts::COMMIT);
        row.commit().is_none()
            && !row.is_unanswered(Facts::COMMIT)
            && self.after_name.iter().all(is_of_commit)
    }

    /// Forgets the entries that were measured.
    pub fn reset(&mut self) {
        let style = self.table.style;
        self.table.measurements = Measurements::default();
        self.chosen.clear();
        self.chosen.extend(
            style
                .fields
                .iter()
                .map(|&ChosenField { id, is_explicit }| Column {
                    id,
                    field: fields::get(id),
                    is_explicit,
                    lacks_notable_cell: (style.mutes_common_values
                        && !is_explicit
                        && id != id::NAME)
                        || (style.switches.smart_group && id == id::GROUP),
                    is_dropped: false,
                    content: 0,
                    allowed: None,
                    width: 0,
                }),
        );
        self.arrange();
    }

    pub fn copy_measures(&mut self, model: &mut Self) {
        self.table.copy_measures(&mut model.table);
        self.chosen.copy_from_slice(&model.chosen);
        self.arrange();
    }

    /// Makes the columns wide enough for `rows` too. Unless they are `aligned`, it finds out only
    /// which sparse columns are needed. Items between commas are never aligned.
    pub fn widen(&mut self, rows: Rows<'_>, owners: &Owners, aligned: bool) {
        let aligns_all = aligned && self.config.layout.format != Format::Commas;
        let has_sequences = self.config.view.folds_sequences;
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
                if has_sequences && group.iter().any(|row| row.is_mixed_in(field.needs)) {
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
        let has_header = self.table.style.switches.header && self.table.is_long;
        let title = usize::from(has_header) * column.field.title.len();
        Some(
            column
                .allowed
                .unwrap_or(usize::MAX)
                .min(column.content)
                .max(title),
        )
    }

    /// The width of the columns that [`Columns::drop_beyond`] never drops.
    pub fn least_room(&self, drops_explicit: bool) -> usize {
        let stays = |column: &&Column| {
            (column.is_explicit && !drops_explicit) || column.field.priority.is_none()
        };
        let least = |column: &Column| column.field.least_width.unwrap_or(usize::MAX);
        let staying = self
            .before_name
            .iter()
            .chain(&self.after_name)
            .filter(stays);
        staying
            .map(|column| column.width.min(least(column)) + 1)
            .sum()
    }

    /// Narrows the columns that can shrink, as far as it takes for all to fit into `room`. On each
    /// side of the name, the outermost goes first.
    pub fn shrink(&mut self, room: usize) {
        let mut excess = self.room_beside_name().saturating_sub(room);
        let name = self.chosen.iter().position(|column| column.id == id::NAME);
        let (before, after) = self.chosen.split_at_mut(name.unwrap_or(0));
        let columns = before.iter_mut().chain(after.iter_mut().rev());
        for column in columns.filter(|column| !column.is_dropped) {
            let width = column.content.min(column.allowed.unwrap_or(usize::MAX));
            let taken = excess.min(width.saturating_sub(column.field.least_width.unwrap_or(width)));
            if taken > 0 {
                column.allowed = Some(width - taken);
                excess -= taken;
            }
        }
        self.arrange();
    }

    /// Drops the least useful columns until the rest take no more than `room`. Columns that an
    /// option has named go last, if at all.
    pub fn drop_beyond(&mut self, room: usize, drops_explicit: bool) {
        while self.room_beside_name() > room {
            let droppable =
                |column: &&Column| !column.is_dropped && (drops_explicit || !column.is_explicit);
            let rank = |column: &Column| Some((column.is_explicit, column.field.priority?));
            let Some(lowest) = self.chosen.iter().filter(droppable).filter_map(rank).min() else {
                break;
            };
            for column in &mut self.chosen {
                column.is_dropped |= rank(column) == Some(lowest);
            }
            self.arrange();
        }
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
            let column = Column { width, ..*column };
            if self.has_name {
                self.after_name.push(column);
                continue;
            }
            self.before_name.push(column);
            if matches!(column.id, id::USER | id::GROUP | id::AUTHOR | id::CONTEXT) {
                self.owners_end = self.before_name.len();
            }
        }
        let is_steady = |column: &Column| column.field.is_steady;
        let start = self.before_name.iter().position(is_steady).unwrap_or(0);
        let rest = self.before_name[start..].iter();
        self.steady.columns = start..start + rest.take_while(|column| is_steady(column)).count();
        self.steady.key = None;
    }

    /// Where the usage column ends, if it comes before the name.
    pub fn end_of_usage(&self) -> usize {
        let usage = id::of_measure(self.table.style.measure);
        let last = self
            .before_name
            .iter()
            .position(|column| column.id == usage);
        last.map_or(0, |last| room_of(&self.before_name[..=last]) - 1)
    }

    /// The width of the cells before the name, in an aligned row.
    pub fn room_before_name(&self) -> usize {
        room_of(&self.before_name)
    }

    pub fn room_beside_name(&self) -> usize {
        let wider_gaps = (self.gap_after_name() - 1) * self.after_name.len();
        room_of(&self.before_name) + room_of(&self.after_name) + wider_gaps
    }

    /// The spaces before each cell that follows the name. A commit's cells hold spaces themselves,
    /// so a person gets two between them.
    pub fn gap_after_name(&self) -> usize {
        1 + usize::from(self.config.layout.truncates_cells)
    }

    pub fn has_cells_before_name(&self) -> bool {
        !self.before_name.is_empty()
    }
}

/// The width of some columns, each with the space after it.
fn room_of(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.width + 1).sum()
}
