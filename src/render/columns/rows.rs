//! Writes the cells of a row, and the titles above them.

use std::ops::Range;

use crate::entry::{Mark, Mode, Owners};
use crate::render::fields::cell::{Cell, Side, Table};
use crate::render::fields::{self, Field, id};
use crate::render::output::Output;
use crate::row::{Row, Subject};
use crate::text::theme::Role;

use super::{Column, Columns};

/// Everything that the cells from the mode to the owners depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SteadyKey {
    mode: Mode,
    mark: Mark,
    links: u32,
    user: u32,
    group: u32,
}

/// A cache of the cells from the mode to the owners, which are mostly the same as in the row
/// before. It saves 4% of `-al` on 1,000 entries.
#[derive(Default)]
pub(super) struct SteadyCells {
    pub columns: Range<usize>,
    pub key: Option<SteadyKey>,
    text: Vec<u8>,
    invisible: u64,
}

impl<'a> Columns<'a> {
    /// Writes the cells before the name. Returns the column that GNU ls takes the name to start in
    /// when it asks whether the name wraps: it counts bytes, and starts again after the owners.
    pub fn push_before_name(
        &mut self,
        to: &mut Output<'_>,
        row: &Row<'_>,
        owners: &Owners,
    ) -> usize {
        let mut start = to.visible_position();
        let mut cell = Cell::new(to, &self.table, row, owners);
        let mut index = 0;
        while let Some(shown) = self.before_name.get(index) {
            if index == self.steady.columns.start && shown.field.is_steady {
                self.push_steady(&mut cell);
                index = self.steady.columns.end;
            } else {
                push_cell(&mut self.table, &mut cell, shown);
                index += 1;
            }
            if index == self.owners_end {
                start = cell.out.visible_position();
            }
        }
        (to.visible_position() - start) as usize
    }

    pub fn push_after_name(&mut self, out: &mut Output<'_>, row: &Row<'_>, owners: &Owners) {
        let mut cell = Cell::new(out, &self.table, row, owners);
        for (index, &shown) in self.after_name.iter().enumerate() {
            // A commit's subject at the end of a row takes all the room that is left, and the row
            // is clipped.
            let is_free = index + 1 == self.after_name.len() && shown.id == id::SUBJECT;
            let width = if is_free { 0 } else { shown.width };
            push_cell(&mut self.table, &mut cell, &Column { width, ..shown });
            cell.out.pad(self.gap_after_name() - 1);
        }
    }

    #[inline]
    fn push_steady(&mut self, cell: &mut Cell<'_, '_>) {
        let key = match cell.row.subject {
            Subject::File(entry) => entry.details().map(|details| SteadyKey {
                mode: entry.mode,
                mark: entry.mark(),
                links: details.links,
                user: details.common.user,
                group: details.common.group,
            }),
            _ => None,
        };
        if key.is_some() && key == self.steady.key {
            cell.out.push(&self.steady.text);
            cell.out.invisible += self.steady.invisible;
            return;
        }
        let start = cell.out.buffer.len();
        let invisible = cell.out.invisible;
        for shown in &self.before_name[self.steady.columns.clone()] {
            push_cell(&mut self.table, cell, shown);
        }
        self.steady.key = key;
        self.steady.invisible = cell.out.invisible - invisible;
        cell.out.buffer[start..].clone_into(&mut self.steady.text);
    }

    /// Writes the titles. `name_indent` is the width that icons and quotes take before a name.
    pub fn push_titles(&self, out: &mut Output<'_>, name_indent: usize, name_width: usize) {
        let push_title = |out: &mut Output<'_>, field: &Field, width: usize| {
            let spare = width.saturating_sub(field.title.len());
            let before = if field.side == Side::Right { spare } else { 0 };
            out.pad(before);
            out.paint(self.theme(), Role::Header, field.title.as_bytes());
            out.pad(spare - before + 1);
        };
        for shown in &self.before_name {
            push_title(out, shown.field, shown.width);
        }
        if self.has_name {
            out.pad(name_indent);
            let width = name_width.saturating_sub(name_indent);
            push_title(out, fields::get(id::NAME), width);
        }
        for shown in &self.after_name {
            out.pad(self.gap_after_name() - 1);
            push_title(out, shown.field, shown.width);
        }
    }
}

#[inline]
fn push_cell(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, shown: &Column) {
    cell.width = shown.width;
    shown.field.write_cell(table, cell);
    cell.out.buffer.push(b' ');
}
