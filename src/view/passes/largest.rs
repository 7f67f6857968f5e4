//! Keeps `--usage --fit` from holding a whole tree in memory to show one screenful.
//!
//! The rows go to the largest entries. So an entry can be cut at once if a screenful of larger ones
//! has been seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::entry::Measure;
use crate::row::Row;
use crate::view::tree::Node;

/// A directory is nearly as large as an entry that has this many tenths of it.
const MOST_TENTHS: u128 = 9;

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
        // The directories of a chain take no rows of their own.
        let may_chain = is_mostly_first_row(node, measure);
        let own = (!may_chain).then(|| measure.of(&node.sums));
        for size in others.map(weight).take(self.rows).chain(own) {
            self.sizes.push(Reverse(size));
            if self.sizes.len() > self.rows {
                self.sizes.pop();
            }
        }
        let least = self.sizes.peek().filter(|_| self.sizes.len() == self.rows);
        let least = least.map_or(0, |least| least.0);
        let kept = rows
            .partition_point(|row| weight(row) >= least)
            .min(self.rows)
            .max(usize::from(may_chain && 2 * weight(&rows[0]) >= least));
        // A single remaining entry takes the row that would say "1 more".
        if rows.len() > kept + 1 {
            node.cut(kept);
        }
    }
}

/// Whether a directory holds little besides its first row, so that the two can form a chain.
pub fn is_mostly_first_row(node: &Node, measure: Measure) -> bool {
    match node.built_rows() {
        [] => false,
        [only] if only.is_entered() && node.omitted.count == 0 => true,
        [first, ..] => 10 * first.amount(measure) >= MOST_TENTHS * measure.of(&node.sums),
    }
}
