//! The shape of a field.

pub use super::cell::Side;
use super::cell::{Cell, Table};
use crate::entry::{Entry, Owners};
use crate::facts::Facts;
use crate::render::formats::json_object::Object;
use crate::text::theme::Role;

type AddKeys = fn(&mut Object<'_>, &Entry<'_>, &Owners);

pub struct Field {
    /// Its name in `--fields`.
    pub name: &'static str,
    pub title: &'static str,
    pub title_side: Side,
    pub needs: Facts,
    pub keeping: Keeping,
    /// Set if its cells can be written narrower, where the screen is.
    pub least_width: Option<usize>,
    /// The width of the widest cell among some entries. It is called for one group after another.
    pub measure: fn(&mut Table<'_>, &[Entry<'_>], &Owners) -> usize,
    /// Writes one cell, padded to its column's width.
    pub write: fn(&mut Table<'_>, &mut Cell<'_, '_>),
    /// Adds its keys to an entry's JSON object, unless they are among the usual ones.
    pub keys: Option<AddKeys>,
    /// Whether the cell is worth a look. `--pretty` leaves out a column that has no such cell.
    pub is_telling: fn(&Entry<'_>, &Owners) -> bool,
    /// The cell depends only on the mode, the mark, the link count and the owners.
    pub is_steady: bool,
    /// Most entries have nothing to show, and where none has, the column is left out.
    pub is_sparse: bool,
    /// The formats other than the long one show it too.
    pub is_short: bool,
}

impl Field {
    /// Whether a row that stands for a group of files can have it.
    pub fn suits_groups(&self) -> bool {
        self.needs.intersects(Facts::TOTALS | Facts::SIZE) || self.name == NAME.name
    }

    /// What stands in its cell for files that differ in it.
    pub fn mixed_text(&self) -> &'static [u8] {
        if self.is_short { b"*" } else { b"mixed" }
    }

    #[inline]
    pub fn write_cell(&self, table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
        if !(table.has_sequences && cell.entry.is_mixed_in(self.needs)) {
            return (self.write)(table, cell);
        }
        let text = self.mixed_text();
        match self.title_side {
            Side::Left => cell.left(Role::Note, text, Some(text.len())),
            Side::Right => cell.right(Role::Note, text, Some(text.len())),
        }
    }
}

/// How long `--pretty` keeps a column that was not asked for by name, as the terminal narrows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    GoesFirst,
    GoesSecond,
    GoesThird,
    GoesFourth,
    GoesFifth,
    GoesLast,
    Stays,
}

impl Keeping {
    pub const GOING: [Self; 6] = [
        Self::GoesFirst,
        Self::GoesSecond,
        Self::GoesThird,
        Self::GoesFourth,
        Self::GoesFifth,
        Self::GoesLast,
    ];
}

/// The other fields start from this one. Its own cell is empty, because every layout writes names
/// in its own way.
pub const NAME: Field = Field {
    name: "name",
    title: "Name",
    title_side: Side::Left,
    needs: Facts::TARGET,
    keeping: Keeping::Stays,
    least_width: None,
    measure: |_, _, _| 0,
    write: |_, _| {},
    keys: None,
    is_telling: |_, _| true,
    is_steady: false,
    is_sparse: false,
    is_short: false,
};
