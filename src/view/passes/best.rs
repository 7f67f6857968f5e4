//! `--flat --limit`: the first rows of a whole tree, in memory that follows the limit.

use crate::entry::{Entry, Listing};
use crate::gather::Directory;

/// The entries that may gather beyond twice the limit, so that a small limit causes few sorts.
const SLACK: usize = 512;

pub struct Best<'s> {
    limit: usize,
    sort: &'s (dyn Fn(&mut Listing<'_>) + Sync),
    rows: Directory,
}

impl<'s> Best<'s> {
    pub fn new(limit: usize, sort: &'s (dyn Fn(&mut Listing<'_>) + Sync)) -> Self {
        Self {
            limit,
            sort,
            rows: Directory::empty(b"", 1),
        }
    }

    pub fn is_full(&self) -> bool {
        self.rows.listing().entries.len() >= self.limit
    }

    /// Takes the rows of one more directory, and the count of those that it has lost already.
    /// Now and then it sorts, and returns the last of the best so far.
    pub fn add(&mut self, listing: &Listing<'_>) -> Option<&Entry<'_>> {
        self.rows.add_copies(&listing.entries);
        let count = self.rows.edit(|_, rows| {
            rows.omitted += listing.omitted;
            rows.entries.len()
        });
        if count.saturating_sub(SLACK) / 2 <= self.limit {
            return None;
        }
        self.cut();
        self.rows.compact();
        self.rows.listing().entries.last()
    }

    pub fn finish(mut self) -> Directory {
        self.cut();
        self.rows
    }

    fn cut(&mut self) {
        self.rows.edit(|_, rows| {
            (self.sort)(rows);
            rows.cut(self.limit);
        });
    }
}
