//! The formats that put little beside a name: lines, commas and grids.

use super::Printer;
use super::grid::{self, Direction};
use super::name::Item;
use crate::entry::{Entry, Listing};

impl Printer<'_> {
    pub(super) fn short_item(&mut self, item: Item<'_>, column: usize) {
        self.names.start_item(&mut self.out);
        self.columns.push_short(&mut self.out, item.entry);
        self.names.name_and_indicator(&mut self.out, item, column);
    }

    fn short_width(&mut self, entry: &Entry<'_>) -> usize {
        self.columns
            .short_width(entry)
            .wrapping_add(self.names.decorated_width(entry))
    }

    /// As many items on a line as fit, each but the last followed by `separator`.
    pub(super) fn flow(&mut self, listing: &Listing<'_>, entries: &[Entry<'_>], separator: u8) {
        let (limit, mut column) = (self.config.layout.width, 0usize);
        for (index, entry) in entries.iter().enumerate() {
            let width = if limit == 0 {
                0
            } else {
                self.short_width(entry)
            };
            if index > 0 {
                let fits = limit == 0
                    || column
                        .checked_add(width.wrapping_add(2))
                        .is_some_and(|end| end < limit);
                self.out.push(&[
                    separator,
                    if fits {
                        b' '
                    } else {
                        self.config.layout.line_end
                    },
                ]);
                self.out.flush_if_full();
                column = if fits { column.wrapping_add(2) } else { 0 };
            }
            self.short_item(Item { listing, entry }, column);
            column = column.wrapping_add(width);
        }
        self.end_line();
    }

    pub(super) fn grid(
        &mut self,
        listing: &Listing<'_>,
        entries: &[Entry<'_>],
        direction: Direction,
    ) {
        let widths: Vec<usize> = entries
            .iter()
            .map(|entry| self.short_width(entry))
            .collect();
        let grid = grid::fit(&widths, self.config.layout.width, direction);
        for row in 0..grid.rows {
            let (mut reached, mut column_start) = (0, 0usize);
            for (index, column_width) in grid.row(row) {
                grid::pad(
                    &mut self.out.buffer,
                    reached,
                    column_start,
                    self.config.layout.tab_size,
                );
                self.short_item(
                    Item {
                        listing,
                        entry: &entries[index],
                    },
                    column_start,
                );
                (reached, column_start) = (
                    column_start.wrapping_add(widths[index]),
                    column_start.wrapping_add(column_width),
                );
            }
            self.end_line();
        }
    }
}
