//! Keeps `--usage --fit` from holding a tree of which it shows a screenful.
//!
//! Its rows go to the largest entries. So whatever is smaller than a screenful of those that have
//! been seen can be cut at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::entry::Measure;
use crate::row::Row;
use crate::view::tree::Node;

pub struct Largest {
    rows: usize,
    measure: Measure,
    /// The largest so far, with the least of them on top.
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

    /// The rows must be sorted, largest first.
    pub fn cut(&mut self, node: &mut Node) {
        let measure = self.measure;
        let weight = |row: &Row<'_>| row.amount(measure);
        let rows = node.built_rows();
        // A directory that is entered has been seen with its own listing.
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
        // A last entry takes the row that would say "1 more".
        if rows.len() > kept + 1 {
            node.cut(kept);
        }
    }
}
