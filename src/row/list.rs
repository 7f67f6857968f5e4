//! The rows of one listing.
//!
//! GNU's listings show each entry as it was gathered. Their rows are made as they are needed, so a
//! million names take no more memory than their entries do.

use std::ops::Range;

use super::Row;
use crate::entry::Entry;

/// Few enough rows to stay in the first-level cache.
const GROUP: usize = 64;

#[derive(Clone, Copy)]
pub enum Rows<'a> {
    OfEntries(&'a [Entry<'a>]),
    Built(&'a [Row<'a>]),
}

/// An item that can be sorted as a row: a [`Row`] itself, or a bare entry.
pub trait AsRow: Copy {
    fn as_row(&self) -> Row<'_>;
}

impl AsRow for Entry<'_> {
    #[inline(always)]
    fn as_row(&self) -> Row<'_> {
        Row::of(self)
    }
}

impl AsRow for Row<'_> {
    #[inline(always)]
    fn as_row(&self) -> Row<'_> {
        *self
    }
}

impl<'a> Rows<'a> {
    pub const NONE: Self = Self::Built(&[]);

    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::OfEntries(entries) => entries.len(),
            Self::Built(rows) => rows.len(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Row<'a> {
        match self {
            Self::OfEntries(entries) => Row::of(&entries[index]),
            Self::Built(rows) => rows[index],
        }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::OfEntries(entries) => Self::OfEntries(&entries[range]),
            Self::Built(rows) => Self::Built(&rows[range]),
        }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Row<'a>> + Clone {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// The entry of each row that has one.
    pub fn entries(self) -> impl Iterator<Item = &'a Entry<'a>> + Clone {
        self.iter().filter_map(|row| row.entry())
    }

    /// The rows in groups. Sorted rows point all over the arena, so each group's names and details
    /// are first touched in a tight loop, where the processor can wait for many of them at once.
    pub fn in_cached_groups(self) -> impl Iterator<Item = Self> {
        (0..self.len()).step_by(GROUP).map(move |start| {
            let group = self.slice(start..self.len().min(start + GROUP));
            // A large listing comes here a few groups at a time, so only a single one is surely cached.
            if self.len() > GROUP {
                group.touch();
            }
            group
        })
    }

    fn touch(self) {
        let mut sum = 0;
        for entry in self.entries() {
            // Both ends are read, because a value can span two cache lines.
            if let [first, .., last] = entry.name {
                sum ^= u64::from(first ^ last);
            }
            if let Some(record) = entry.stat {
                sum ^= record.inode ^ u64::from(record.common.user);
            }
        }
        std::hint::black_box(sum);
    }
}
