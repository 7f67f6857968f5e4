//! Fits names into the most columns that a line has room for.

use crate::text::width::UNMEASURABLE;

/// The spaces after every column but the last.
const GAP: usize = 2;
/// One character and the gap.
const NARROWEST_COLUMN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Down,
    Across,
}

pub struct Grid {
    pub rows: usize,
    /// Each with its gap.
    columns: Vec<usize>,
    items: usize,
    direction: Direction,
}

/// Tries the layouts from the most columns down, in memory for one of them.
pub fn fit(widths: &[usize], limit: usize, direction: Direction) -> Grid {
    let total = widths.iter().fold(0usize, |total, width| {
        total.wrapping_add(width.wrapping_add(GAP))
    });
    let can_rule_out = widths
        .iter()
        .max()
        .is_some_and(|&widest| widest > NARROWEST_COLUMN && widest != UNMEASURABLE);
    let mut grid = Grid {
        rows: 0,
        columns: Vec::new(),
        items: widths.len(),
        direction,
    };
    for count in (2..=limit.div_ceil(NARROWEST_COLUMN).min(widths.len())).rev() {
        grid.rows = widths.len().div_ceil(count);
        // No layout is narrower than its average row.
        let is_hopeless = can_rule_out && total / grid.rows >= limit + GAP;
        if !is_hopeless && grid.try_columns(count, widths, limit) {
            return grid;
        }
    }
    Grid {
        rows: widths.len(),
        columns: vec![NARROWEST_COLUMN],
        ..grid
    }
}

impl Grid {
    /// As in GNU ls, a line must stay short of the limit, but is checked only when a column grows.
    fn try_columns(&mut self, count: usize, widths: &[usize], limit: usize) -> bool {
        self.columns.clear();
        self.columns.resize(count, NARROWEST_COLUMN);
        let mut line = count * NARROWEST_COLUMN;
        let run = if self.direction == Direction::Down {
            self.rows
        } else {
            1
        };
        for (column, items) in (0..count).cycle().zip(widths.chunks(run)) {
            for width in items {
                let needed = width.wrapping_add(if column + 1 == count { 0 } else { GAP });
                if needed > self.columns[column] {
                    line = line.wrapping_add(needed - self.columns[column]);
                    self.columns[column] = needed;
                    if line >= limit {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// The items of a row, each with the width of its column.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, usize)> {
        let (first, step) = if self.direction == Direction::Down {
            (row, self.rows)
        } else {
            (row * self.columns.len(), 1)
        };
        (first..self.items)
            .step_by(step)
            .zip(self.columns.iter().copied())
    }
}

/// Moves from one column to another, with tabs where they save more than a space.
pub fn pad(out: &mut Vec<u8>, mut from: usize, to: usize, tab_size: usize) {
    while from < to {
        if tab_size > 0 && to / tab_size > (from + 1) / tab_size {
            out.push(b'\t');
            from += tab_size - from % tab_size;
        } else {
            out.push(b' ');
            from += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_shows_every_name_once_and_never_overflows() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..5000 {
            let (longest, limit) = (random.usize(1..40), random.usize(1..200));
            let widths: Vec<usize> = (0..random.usize(1..100))
                .map(|_| random.usize(1..=longest))
                .collect();
            let grid = fit(
                &widths,
                limit,
                if random.bool() {
                    Direction::Down
                } else {
                    Direction::Across
                },
            );
            let mut shown = Vec::new();
            for row in 0..grid.rows {
                let mut start = 0;
                for (index, column_width) in grid.row(row) {
                    assert!(
                        start == 0 || start + widths[index] <= limit,
                        "{widths:?} in {limit}"
                    );
                    start += column_width;
                    shown.push(index);
                }
            }
            shown.sort_unstable();
            assert!(shown.into_iter().eq(0..widths.len()));
        }
    }
}
