//! What a row knows that stands for several numbered files.

use super::{Details, Identity};
use crate::facts::Facts;

#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    /// The runs of numbers without a gap, each with its first and its last.
    pub ranges: &'a [[u128; 2]],
    pub count: usize,
    /// Those that were examined.
    pub members: &'a [Member],
    /// Numbers are padded with zeros to so many digits.
    pub width: usize,
    /// The length of the brackets in the row's name, and of what follows them.
    pub brackets_length: usize,
    pub suffix_length: usize,
    /// That in which the members differ.
    pub mixed: Facts,
    /// How many members are empty, and the first one's number, unless all are.
    pub empty: Option<(usize, u128)>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub identity: Identity,
    pub size: u64,
    pub links: u32,
}

impl Member {
    pub fn of(details: &Details<'_>) -> Self {
        Self {
            identity: details.identity(),
            size: details.size,
            links: details.links,
        }
    }
}

impl Sequence<'_> {
    pub fn gaps(&self) -> impl Iterator<Item = [u128; 2]> {
        self.ranges
            .windows(2)
            .map(|pair| [pair[0][1] + 1, pair[1][0] - 1])
    }

    pub fn missing(&self) -> u128 {
        self.gaps().map(|[first, last]| last - first + 1).sum()
    }

    pub fn is_flawed(&self) -> bool {
        self.ranges.len() > 1 || self.empty.is_some()
    }

    /// What comes before the brackets in a row's name, which may have become a path, and what after.
    pub fn around<'n>(&self, name: &'n [u8]) -> [&'n [u8]; 2] {
        let (rest, suffix) = name.split_at(name.len().saturating_sub(self.suffix_length));
        [
            &rest[..rest.len().saturating_sub(self.brackets_length)],
            suffix,
        ]
    }
}
