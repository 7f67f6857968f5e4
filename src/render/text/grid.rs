//! Fits names into the most columns that a line has room for.
//!
//! Sums of widths wrap around, because a name may be [`crate::text::width::UNMEASURABLE`].

/// The spaces after every column but the last.
const GAP: usize = 2;
/// The narrowest column holds one character and the gap.
const NARROWEST_COLUMN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Down,
    Across,
}

pub struct Grid {
    pub rows: usize,
    /// The width of each column, including its gap.
    columns: Vec<usize>,
    items: usize,
    direction: Direction,
}

/// Tries the layouts from the most columns down, and holds only one in memory at a time.
pub fn fit(widths: &[usize], limit: usize, direction: Direction) -> Grid {
    let mut grid = Grid {
        rows: 0,
        columns: Vec::new(),
        items: widths.len(),
        direction,
    };
    let mut sieve = Sieve::new(widths, limit);
    let most_columns = limit.div_ceil(NARROWEST_COLUMN).min(widths.len());
    for count in (2..=most_columns).rev() {
        grid.rows = widths.len().div_ceil(count);
        let overflows = match direction {
            Direction::Down => sieve.overflows_down(count, grid.rows),
            Direction::Across => sieve.overflows_across(count),
        };
        if !overflows && grid.try_columns(count, widths, limit) {
            return grid;
        }
    }
    grid.rows = widths.len();
    grid.columns = vec![NARROWEST_COLUMN];
    grid
}

/// Rules out the layouts that exceed the limit even without their last column.
///
/// A very wide line allows thousands of layouts, and laying out every name for each of them would
/// take seconds.
struct Sieve {
    /// The room that each item needs in any column but the last.
    rooms: Vec<u32>,
    limit: usize,
    /// For a layout down the columns: the latest number of rows, and the width of all its filled
    /// columns but the last. Many numbers of columns share one number of rows.
    latest_rows: usize,
    latest_width: usize,
    /// For a layout across: the latest number of columns, and the room of the first row without
    /// its last item.
    latest_count: usize,
    first_row: usize,
}

impl Sieve {
    fn new(widths: &[usize], limit: usize) -> Self {
        let room = |width: &usize| width.wrapping_add(GAP).max(NARROWEST_COLUMN) as u32;
        Self {
            rooms: widths.iter().map(room).collect(),
            limit,
            latest_rows: 0,
            latest_width: 0,
            latest_count: 0,
            first_row: 0,
        }
    }

    fn overflows_down(&mut self, count: usize, rows: usize) -> bool {
        let filled = self.rooms.len().div_ceil(rows);
        if self.latest_rows != rows {
            self.latest_rows = rows;
            self.latest_width = 0;
            for column in self.rooms.chunks(rows).take(filled - 1) {
                self.latest_width += column.iter().copied().fold(0, u32::max) as usize;
                if self.latest_width > self.limit {
                    break;
                }
            }
        }
        self.latest_width + (count - filled) * NARROWEST_COLUMN > self.limit
    }

    /// Must be called for each number of columns in turn, from the largest down.
    fn overflows_across(&mut self, count: usize) -> bool {
        if self.latest_count == count + 1 {
            self.first_row -= self.rooms[count - 1] as usize;
        } else {
            let rooms = self.rooms[..count - 1].iter();
            self.first_row = rooms.map(|&room| room as usize).sum();
        }
        self.latest_count = count;
        let mut line = self.first_row;
        for column in 0..count - 1 {
            if line > self.limit {
                return true;
            }
            let mut widest = 0;
            let mut item = column;
            while let Some(&room) = self.rooms.get(item) {
                widest = widest.max(room);
                item += count;
            }
            line += (widest - self.rooms[column]) as usize;
        }
        line > self.limit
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
    use crate::text::width::UNMEASURABLE;

    #[test]
    fn the_sieve_never_changes_the_layout() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..20_000 {
            let longest = random.usize(1..20);
            let mut widths: Vec<usize> = (0..random.usize(2..60))
                .map(|_| random.usize(..=longest))
                .collect();
            for _ in 0..random.usize(..3) {
                let index = random.usize(..widths.len());
                widths[index] = UNMEASURABLE;
            }
            let limit = random.usize(1..300);
            let direction = [Direction::Down, Direction::Across][random.usize(..2)];
            let mut grid = fit(&widths, limit, direction);
            let chosen = grid.columns.len();
            let most_columns = limit.div_ceil(NARROWEST_COLUMN).min(widths.len());
            let first_that_fits = (2..=most_columns).rev().find(|&count| {
                grid.rows = widths.len().div_ceil(count);
                grid.try_columns(count, &widths, limit)
            });
            assert_eq!(
                chosen,
                first_that_fits.unwrap_or(1),
                "{widths:?} in {limit}"
            );
        }
    }

    #[test]
    fn a_grid_shows_every_name_once_and_never_overflows() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..5000 {
            let longest = random.usize(1..40);
            let limit = random.usize(1..200);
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
