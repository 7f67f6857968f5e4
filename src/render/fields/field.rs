//! What every field defines.

use super::cell::{Cell, Side, Table};
use crate::entry::Owners;
use crate::facts::Facts;
use crate::render::json_object::Object;
use crate::row::{Row, Rows, Subject};
use crate::text::theme::Role;
use crate::text::{shorten, width};

/// Appends a row's text to the table's empty scratch buffer, and returns its colour. `None` means
/// that the row has no value.
pub type PushText = fn(&mut Table<'_>, &Row<'_>, &Owners) -> Option<Role>;
/// Returns the width of the widest cell. It is called for one group of rows after another.
type MeasureWidth = fn(&mut Table<'_>, Rows<'_>, &Owners) -> usize;
/// Writes one cell, padded to its column's width.
type Write = fn(&mut Table<'_>, &mut Cell<'_, '_>);
type AddKeys = fn(&mut Object<'_>, &Row<'_>, &Owners);

/// The only facts that a deleted file has.
const OF_DELETED: Facts = Facts::GIT
    .union(Facts::DIFF)
    .union(Facts::COMMIT)
    .union(Facts::USAGE);

/// A column that rows can show. [`Field::text`] and [`Field::custom`] take the required members,
/// and give the rest defaults.
pub struct Field {
    /// The field's name in `--fields`.
    pub name: &'static str,
    pub title: &'static str,
    pub needs: Facts,
    pub cells: Cells,
    /// The side that the title and the cells are aligned to.
    pub side: Side,
    /// As the terminal narrows, `--pretty` drops the columns with the lowest priority first.
    pub priority: Option<u8>,
    /// The least width, if the cells can shrink on a narrow screen.
    pub least_width: Option<usize>,
    /// Adds the field's keys to a row's JSON object, unless they are among the default keys.
    pub json_keys: Option<AddKeys>,
    /// Whether the cell is worth showing. `--pretty` leaves out a column that has no such cell.
    pub is_notable: fn(&Row<'_>, &Owners) -> bool,
    /// Whether the cell depends only on the mode, the mark, the link count and the owners, and so
    /// can be cached.
    pub is_steady: bool,
    /// Whether most rows have no value. The column is then left out if no row has one.
    pub is_hidden_if_empty: bool,
    /// Whether the formats other than the long one show the field too.
    pub suits_short_formats: bool,
}

pub enum Cells {
    Text(PushText),
    /// Custom functions to measure and to write the cells, for a field that has several colours or
    /// must be quick.
    Custom(MeasureWidth, Write),
}

impl Field {
    pub const fn text(
        name: &'static str,
        title: &'static str,
        needs: Facts,
        push: PushText,
    ) -> Self {
        Self {
            name,
            title,
            needs,
            cells: Cells::Text(push),
            side: Side::Left,
            priority: None,
            least_width: None,
            json_keys: None,
            is_notable: |_, _| true,
            is_steady: false,
            is_hidden_if_empty: false,
            suits_short_formats: false,
        }
    }

    pub const fn custom(
        name: &'static str,
        title: &'static str,
        needs: Facts,
        measure: MeasureWidth,
        write: Write,
    ) -> Self {
        Self {
            cells: Cells::Custom(measure, write),
            ..Self::text(name, title, needs, |_, _, _| None)
        }
    }

    /// Whether the field has a value for a row that stands for a group of files.
    pub fn suits_groups(&self) -> bool {
        self.needs.intersects(Facts::TOTALS | Facts::SIZE) || self.name == NAME.name
    }

    /// The cell's text for a row whose files differ in this field.
    pub fn mixed_text(&self) -> &'static [u8] {
        if self.suits_short_formats {
            b"*"
        } else {
            b"mixed"
        }
    }

    pub fn measure(&self, table: &mut Table<'_>, rows: Rows<'_>, owners: &Owners) -> usize {
        match self.cells {
            Cells::Custom(measure, _) => measure(table, rows, owners),
            Cells::Text(push) => rows
                .iter()
                .map(|row| format(push, table, &row, owners).1)
                .fold(0, usize::max),
        }
    }

    #[inline]
    pub fn write_cell(&self, table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
        let is_blank = match cell.row.subject {
            Subject::File(_) => table.hides_usage && self.needs.intersects(Facts::USAGE),
            Subject::Sequence(sequence) if sequence.mixed.intersects(self.needs) => {
                let text = self.mixed_text();
                return cell.aligned(self.side, Role::Note, text, text.len());
            }
            Subject::Sequence(_) | Subject::Group => false,
            Subject::Deleted(_) => {
                !self.needs.intersects(OF_DELETED) && !Facts::TYPE.contains(self.needs)
            }
            Subject::Omitted { .. } => {
                cell.row.totals.is_none() || !self.needs.intersects(Facts::USAGE)
            }
        };
        match self.cells {
            _ if is_blank => cell.pad(Some(0)),
            Cells::Custom(_, write) => write(table, cell),
            Cells::Text(push) => self.write_text(push, table, cell),
        }
    }

    fn write_text(&self, push: PushText, table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
        let (role, mut columns) = format(push, table, cell.row, cell.owners);
        if cell.width > 0 && columns > cell.width {
            shorten::clip(&mut table.scratch, 0, cell.width, table.locale);
            columns = width::without_escapes(&table.scratch, table.locale);
        }
        match role.filter(|_| !table.scratch.is_empty()) {
            Some(role) => cell.aligned(self.side, role, &table.scratch, columns),
            None => cell.pad(Some(0)),
        }
    }
}

/// Leaves a row's text in the scratch buffer, and returns its colour and its width.
fn format(
    push: PushText,
    table: &mut Table<'_>,
    row: &Row<'_>,
    owners: &Owners,
) -> (Option<Role>, usize) {
    table.scratch.clear();
    let role = push(table, row, owners);
    (role, width::without_escapes(&table.scratch, table.locale))
}

/// The name's cell is empty, because every layout writes names in its own way.
pub const NAME: Field = Field::custom("name", "Name", Facts::empty(), |_, _, _| 0, |_, _| {});
