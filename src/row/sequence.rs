//! The subject of a row that stands for several numbered files.

use bumpalo_herd::Member;

use crate::entry::{Entry, Lookups, Mode, Sums, Timestamp};
use crate::facts::Facts;
use crate::text::sequences::{Numbering, Spelling};

#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    /// The files, in the order of their numbers.
    pub members: &'a [Entry<'a>],
    /// The first number and the last.
    pub span: [u128; 2],
    pub numbering: Numbering,
    pub spelling: Spelling,
    /// The first and the last number of each run of files that do not exist.
    pub gaps: &'a [[u128; 2]],
    /// How many files the gaps lack.
    pub missing: u128,
    /// The length of the brackets in the row's name.
    pub brackets_length: usize,
    /// The length of what follows the brackets.
    pub suffix_length: usize,
    /// The facts in which the members differ.
    pub mixed: Facts,
    /// How many members are empty, and the number of the first of them. `None` if none or all are
    /// empty.
    pub empty: Option<(usize, u128)>,
    /// The members' mode, or as much of it as they share.
    pub mode: Mode,
    /// The mode of the members' link targets. Unknown if any member is a broken link.
    pub target_mode: Mode,
    /// The members' sizes and blocks, if they had a stat.
    pub sums: Option<Sums>,
    /// The latest of the times that are sorted by.
    pub main_time: Timestamp,
    /// The latest of each time, in the order of `TimeField`.
    pub times: [Timestamp; 4],
    /// The first member's lookups, but with the sum of all members' changed lines and their latest
    /// commit.
    pub lookups: Lookups<'a>,
}

impl Sequence<'_> {
    /// Whether the sequence has gaps, or empty files among others that are not.
    pub fn is_incomplete(&self) -> bool {
        self.missing > 0 || self.empty.is_some()
    }

    /// The parts of the row's label before and after the brackets.
    pub fn around<'n>(&self, label: &'n [u8]) -> [&'n [u8]; 2] {
        let (rest, suffix) = label.split_at(label.len().saturating_sub(self.suffix_length));
        [
            &rest[..rest.len().saturating_sub(self.brackets_length)],
            suffix,
        ]
    }

    pub fn copy_into<'l>(&self, arena: &Member<'l>) -> Sequence<'l> {
        let members: Vec<_> = self
            .members
            .iter()
            .map(|member| member.copy_into(arena))
            .collect();
        Sequence {
            members: arena.alloc_slice_copy(&members),
            gaps: arena.alloc_slice_copy(self.gaps),
            lookups: self.lookups.copy_into(arena),
            ..*self
        }
    }
}
