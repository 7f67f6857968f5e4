//! Writes the cells of a row, and the titles above them.

use std::ops::Range;

use crate::entry::{Common, Details, Entry, Extras, Mark, Mode, Owners, Sums};
use crate::facts::Facts;
use crate::render::fields::cell::{Cell, Table};
use crate::render::fields::{self, Side, id};
use crate::render::output::Output;
use crate::text::theme::Role;

use super::{Columns, Place};

/// All that there is to say of a deleted file.
const OF_DELETED: Facts = Facts::GIT
    .union(Facts::DIFF)
    .union(Facts::COMMIT)
    .union(Facts::USAGE);

/// All that the steady fields depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SteadyKey {
    mode: Mode,
    mark: Mark,
    links: u32,
    user: u32,
    group: u32,
}

/// The cells from the mode to the owners are mostly those of the row before, so they are kept.
/// That saves 4% of `-al` on 1,000 entries.
#[derive(Default)]
pub(super) struct SteadyCells {
    pub places: Range<usize>,
    pub key: Option<SteadyKey>,
    text: Vec<u8>,
    invisible: u64,
}

impl Columns<'_> {
    /// Writes the cells before the name. Returns the column that GNU ls takes the name to start in
    /// when it asks whether the name wraps: it counts bytes, and starts again after the owners.
    pub fn push_before_name(
        &mut self,
        out: &mut Output<'_>,
        entry: &Entry<'_>,
        owners: &Owners,
    ) -> usize {
        let mut start = out.visible_position();
        let mut cell = Cell {
            out,
            theme: self.theme(),
            entry,
            owners,
            width: 0,
            is_plain: false,
        };
        let mut index = 0;
        if entry.is_deleted() {
            push_only(&mut self.table, &mut cell, &self.before_name, OF_DELETED);
            index = self.before_name.len();
        }
        while let Some(&place) = self.before_name.get(index) {
            if index == self.steady.places.start && place.field.is_steady {
                self.push_steady(&mut cell);
                index = self.steady.places.end;
            } else {
                push_cell(&mut self.table, &mut cell, place);
                index += 1;
            }
            if index == self.owners_end {
                start = cell.out.visible_position();
            }
        }
        (out.visible_position() - start) as usize
    }

    pub fn push_after_name(&mut self, out: &mut Output<'_>, entry: &Entry<'_>, owners: &Owners) {
        let mut cell = Cell {
            out,
            theme: self.theme(),
            entry,
            owners,
            width: 0,
            is_plain: false,
        };
        if entry.is_deleted() {
            return push_only(&mut self.table, &mut cell, &self.after_name, OF_DELETED);
        }
        for (index, &place) in self.after_name.iter().enumerate() {
            // Text at the end of a row takes all the room that is left, and the row is cut.
            let is_free = index + 1 == self.after_name.len() && place.id == id::SUBJECT;
            push_cell(
                &mut self.table,
                &mut cell,
                if is_free {
                    Place { width: 0, ..place }
                } else {
                    place
                },
            );
        }
    }

    #[inline]
    fn push_steady(&mut self, cell: &mut Cell<'_, '_>) {
        let entry = cell.entry;
        let is_one_file = !self.table.has_sequences || entry.sequence().is_none();
        let key = entry
            .details()
            .filter(|_| is_one_file)
            .map(|details| SteadyKey {
                mode: entry.mode,
                mark: entry.mark(),
                links: details.links,
                user: details.common.user,
                group: details.common.group,
            });
        if key.is_some() && key == self.steady.key {
            cell.out.push(&self.steady.text);
            cell.out.invisible += self.steady.invisible;
            return;
        }
        let start = cell.out.buffer.len();
        let invisible = cell.out.invisible;
        for &place in &self.before_name[self.steady.places.clone()] {
            push_cell(&mut self.table, cell, place);
        }
        self.steady.key = key;
        self.steady.invisible = cell.out.invisible - invisible;
        cell.out.buffer[start..].clone_into(&mut self.steady.text);
    }

    /// Like [`Columns::push_before_name`], with blanks in place of the usage.
    pub fn push_without_usage(&mut self, out: &mut Output<'_>, entry: &Entry<'_>, owners: &Owners) {
        let mut cell = Cell {
            out,
            theme: self.theme(),
            entry,
            owners,
            width: 0,
            is_plain: false,
        };
        push_only(&mut self.table, &mut cell, &self.before_name, !Facts::USAGE);
    }

    /// Fills the room before the name in a row that stands for several entries. Only usage adds up.
    pub fn push_sum(&mut self, out: &mut Output<'_>, sums: &Sums) {
        let extras = Extras {
            sums: Some(sums),
            ..Extras::default()
        };
        let common = Common {
            extras: Some(&extras),
            ..*Details::BLANK.common
        };
        let details = Details {
            common: &common,
            ..Details::BLANK
        };
        let mut cell = Cell {
            out,
            theme: self.theme(),
            entry: &Entry {
                record: Some(&details),
                ..Entry::new(b"", Mode::UNKNOWN)
            },
            owners: &Owners::default(),
            width: 0,
            is_plain: false,
        };
        push_only(&mut self.table, &mut cell, &self.before_name, Facts::USAGE);
    }

    /// `name_indent` is the room that icons and quotes take before a name.
    pub fn push_titles(&self, out: &mut Output<'_>, name_indent: usize, name_width: usize) {
        let theme = self.theme();
        let push_title = |out: &mut Output<'_>, place: &Place| {
            let spare = place.width.saturating_sub(place.field.title.len());
            let before = if place.field.title_side == Side::Right {
                spare
            } else {
                0
            };
            out.pad(before);
            out.paint(theme, Role::Header, place.field.title.as_bytes());
            out.pad(spare - before + 1);
        };
        self.before_name
            .iter()
            .for_each(|place| push_title(out, place));
        if self.has_name {
            out.pad(name_indent);
            let name = Place {
                id: id::NAME,
                field: fields::get(id::NAME),
                width: name_width.saturating_sub(name_indent),
            };
            push_title(out, &name);
        }
        self.after_name
            .iter()
            .for_each(|place| push_title(out, place));
    }
}

#[inline]
fn push_cell(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, place: Place) {
    cell.width = place.width;
    place.field.write_cell(table, cell);
    cell.out.buffer.push(b' ');
}

/// Writes the cells that show one of the `facts`, and leaves the others blank.
fn push_only(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, places: &[Place], facts: Facts) {
    for &place in places {
        if place.field.needs.intersects(facts) {
            push_cell(table, cell, place);
        } else {
            cell.out.pad(place.width + 1);
        }
    }
}
