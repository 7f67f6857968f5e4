//! Keeps `--usage --fit` from holding a tree of which it shows a screenful.
//!
//! Its rows go to the largest entries. So whatever is smaller than a screenful of those that have
//! been seen can be cut at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::entry::{Entry, Listing, Measure};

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

    /// The listing must be sorted, largest first.
    pub fn cut(&mut self, listing: &mut Listing<'_>) {
        let measure = self.measure;
        let weight = |entry: &Entry<'_>| measure.of_entry(entry);
        // A directory that is entered has been seen with its own listing.
        let others = listing.entries.iter().filter(|entry| !entry.is_entered());
        for size in others
            .map(weight)
            .take(self.rows)
            .chain([measure.of(&listing.sums)])
        {
            self.sizes.push(Reverse(size));
            if self.sizes.len() > self.rows {
                self.sizes.pop();
            }
        }
        let least = self.sizes.peek().filter(|_| self.sizes.len() == self.rows);
        let least = least.map_or(0, |least| least.0);
        let kept = listing
            .entries
            .partition_point(|entry| weight(entry) >= least)
            .min(self.rows);
        // A last entry takes the row that would say "1 more".
        if listing.entries.len() > kept + 1 {
            listing.cut(kept);
        }
    }
}
