//! The formats that put little beside a name: lines, commas and grids.
//!
//! Sums of widths wrap around, because a name may be [`crate::text::width::UNMEASURABLE`].

use super::grid::{self, Direction};
use super::{Text, budget};
use crate::entry::{GitStatus, Owners};
use crate::render::fields::id;
use crate::row::{Row, Rows};

/// The separator, and the space after it.
const SEPARATOR_WIDTH: usize = 2;
/// Added to the gap of a grid with git's letters, so that those are nearer to their own name than to
/// the one before.
const GAP_BEFORE_LETTERS: usize = 2;

impl Text<'_> {
    fn short_item(&mut self, row: &Row<'_>, column: usize, owners: &Owners) {
        self.names.start_item(&mut self.out);
        if self.columns.has_cells_before_name() {
            self.columns.push_before_name(&mut self.out, row, owners);
        }
        self.names.name_and_indicator(&mut self.out, row, column);
    }

    /// Prints an item on a line of its own.
    #[inline]
    pub(super) fn line(&mut self, row: &Row<'_>, owners: &Owners) {
        // Most lines in a pipe are the name alone. Seeing that at once saves 3% of a listing.
        if self.has_bare_lines
            && let Some([prefix, name]) = self.names.bare_label(row)
        {
            if !prefix.is_empty() {
                self.out.push(prefix);
            }
            self.out.push(name);
            return self.out.end_line(self.config.layout.line_end);
        }
        self.note_on(row);
        if self.config.layout.cuts_some_names() {
            let room = self.room_for_name().saturating_sub(self.width_of_note());
            self.names.limit(room);
        }
        self.short_item(row, 0, owners);
        self.end_row(row, owners);
    }

    /// The width of a row's cells. Cells between commas are not padded, so only writing them tells
    /// their length.
    fn width_of_cells(&mut self, row: &Row<'_>, owners: &Owners) -> usize {
        let length = self.out.buffer.len();
        let invisible = self.out.invisible;
        let start = self.out.visible_position();
        self.columns.push_before_name(&mut self.out, row, owners);
        let width = self.out.visible_position() - start;
        self.out.buffer.truncate(length);
        self.out.invisible = invisible;
        width as usize
    }

    /// Prints as many items on a line as fit, each but the last followed by `separator`.
    pub(super) fn flow(&mut self, rows: Rows<'_>, separator: u8, owners: &Owners) {
        let (layout, limit) = (&self.config.layout, self.config.layout.width);
        if layout.cuts_some_names() && limit > 0 {
            let used = self.columns.room_before_name() + SEPARATOR_WIDTH;
            self.names.limit(limit.saturating_sub(used));
            self.names.note_rivals(rows, 0, limit.saturating_sub(used));
        }
        let mut column = 0usize;
        for (index, row) in rows.iter().enumerate() {
            let mut width = 0;
            if limit > 0 {
                let cells = self.width_of_cells(&row, owners);
                width = cells.wrapping_add(self.names.decorated_width(&row));
            }
            if index > 0 {
                let end = column.checked_add(width.wrapping_add(SEPARATOR_WIDTH));
                let gap;
                (gap, column) = match limit == 0 || end.is_some_and(|end| end < limit) {
                    true => (b' ', column.wrapping_add(SEPARATOR_WIDTH)),
                    false => (layout.line_end, 0),
                };
                self.out.push(&[separator, gap]);
                self.out.flush_if_full();
            }
            self.short_item(&row, column, owners);
            column = column.wrapping_add(width);
        }
        self.end_line();
    }

    pub(super) fn grid(&mut self, rows: Rows<'_>, direction: Direction, owners: &Owners) {
        let layout = &self.config.layout;
        let has_letters = |row: Row<'_>| !matches!(row.git(), GitStatus::NONE | GitStatus::CLEAN);
        let is_spaced = layout.is_screen
            && self.config.columns.has(id::GIT)
            && self.columns.has_cells_before_name()
            && rows.iter().any(has_letters);
        let gap = if is_spaced { GAP_BEFORE_LETTERS } else { 0 };
        // The last column needs no gap, so the line gets one more.
        let line = layout.width.saturating_add(gap);
        let cells = self.columns.room_before_name() + gap;
        let mut widths = Vec::with_capacity(rows.len());
        for group in rows.in_cached_groups() {
            for row in group.iter() {
                widths.push(cells.wrapping_add(self.names.decorated_width(&row)));
            }
        }
        let mut grid = grid::fit(&widths, line, direction);
        if layout.cuts_some_names() {
            let most = match layout.truncates_lines {
                true => budget::widest_in_grid(&widths, line, grid.rows, direction),
                false => line,
            };
            self.names.limit(most.saturating_sub(cells));
            self.names.note_rivals(rows, 0, most.saturating_sub(cells));
            for (width, row) in widths.iter_mut().zip(rows.iter()) {
                if *width > most {
                    *width = cells + self.names.limited_width(&row);
                }
            }
            grid = grid::fit(&widths, line, direction);
        }
        self.lines(grid.rows, &|printer, lines| {
            for line in lines {
                let mut reached = 0;
                let mut column_start = 0usize;
                for (index, column_width) in grid.row(line) {
                    let out = &mut printer.out.buffer;
                    grid::pad(out, reached, column_start, layout.tab_size);
                    printer.short_item(&rows.get(index), column_start, owners);
                    reached = column_start.wrapping_add(widths[index]).wrapping_sub(gap);
                    column_start = column_start.wrapping_add(column_width);
                }
                printer.end_line();
            }
        });
    }
}
