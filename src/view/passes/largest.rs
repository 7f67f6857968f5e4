//! Keeps `--usage --fit` from holding a whole tree in memory to show one screenful.
//!
//! The rows go to the largest entries. So an entry can be cut at once if a screenful of larger ones
//! has been seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::entry::Measure;
use crate::row::Row;
use crate::view::tree::Node;

pub struct Largest {
    rows: usize,
    measure: Measure,
    /// The largest sizes so far, with the smallest of them on top.
    sizes: BinaryHeap<Reverse<u128>>,
}

impl Largest {
    pub fn new(rows: usize, measure: Measure) -> Self {
        Self {
            rows,
            measure,
            sizes: BinaryHeap::new(),
        }
    }

    /// Cuts the rows that are too small to be shown. The rows must be sorted, largest first.
    pub fn cut(&mut self, node: &mut Node) {
        let measure = self.measure;
        let weight = |row: &Row<'_>| row.amount(measure);
        let rows = node.built_rows();
        // The size of a directory that is entered was already added with its own listing.
        let others = rows.iter().filter(|row| !row.is_entered());
        for size in others
            .map(weight)
            .take(self.rows)
            .chain([measure.of(&node.sums)])
        {
            self.sizes.push(Reverse(size));
            if self.sizes.len() > self.rows {
                self.sizes.pop();
            }
        }
        let least = self.sizes.peek().filter(|_| self.sizes.len() == self.rows);
        let least = least.map_or(0, |least| least.0);
        let kept = rows
            .partition_point(|row| weight(row) >= least)
            .min(self.rows);
        // A single remaining entry takes the row that would say "1 more".
        if rows.len() > kept + 1 {
            node.cut(kept);
        }
    }
}
