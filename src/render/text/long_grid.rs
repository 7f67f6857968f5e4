//! `-l --grid`: the rows of the long format side by side, where the screen is wide enough.

use super::Text;
use super::grid::{self, Direction};
use crate::entry::Owners;
use crate::row::Rows;
use crate::text::width;

/// Added to the grid's own gap, so that one row does not seem to run on into the next.
const EXTRA_GAP: usize = 2;

impl Text<'_> {
    pub(super) fn long_grid(&mut self, rows: Rows<'_>, owners: &Owners) {
        let mut writer = self.fork();
        writer.out.hold_back();
        // The reset before the first colour is suppressed, since it would land in whichever row has
        // that colour.
        writer.names.replace_has_colored(true);
        let mut render = |write: &dyn Fn(&mut Text<'_>)| {
            write(&mut writer);
            writer.out.buffer.pop();
            let line = writer.out.buffer.split_off(0);
            let width = width::without_escapes(&line, self.locale);
            (line, width, std::mem::take(&mut writer.out.invisible))
        };
        let titles = render(&|writer| writer.header());
        let render_row = |row| render(&|writer| writer.row(&row, owners));
        let rows: Vec<_> = rows.iter().map(render_row).collect();
        let widths = Vec::from_iter(rows.iter().map(|row| row.1.max(titles.1) + EXTRA_GAP));
        let line = self.config.layout.width + EXTRA_GAP;
        let grid = grid::fit(&widths, line, Direction::Down);
        let header = (!titles.0.is_empty()).then_some((0, true));
        let body = (0..grid.rows).map(|row| (row, false));
        for (row, is_header) in header.into_iter().chain(body) {
            let mut gap = 0;
            for (index, column_width) in grid.row(row) {
                let (line, width, invisible) = if is_header { &titles } else { &rows[index] };
                self.out.pad(gap);
                self.out.push(line);
                self.out.invisible += invisible;
                gap = column_width.saturating_sub(*width);
            }
            self.end_line();
        }
    }
}
