//! The bytes that can follow a first byte in one element: the rest of a character, or of a
//! contraction.

use crate::locale::data::word;

/// Data with more sequences after one first byte is corrupt.
const MOST_SEQUENCES: usize = 1 << 16;
/// A record starts with an index of four bytes and a length of one.
const HEAD: usize = 5;

/// One sequence, or a range of them.
pub struct Sequence {
    /// The element, or if negative, where the elements of the range start.
    pub index: i32,
    pub low: &'static [u8],
    /// The upper end of a range. Empty for a single sequence.
    pub high: &'static [u8],
}

/// The sequences after one first byte. The last is empty, and so always matches.
pub struct Sequences {
    records: &'static [u8],
    most_left: usize,
}

impl Sequences {
    pub fn new(records: &'static [u8]) -> Self {
        Self {
            records,
            most_left: MOST_SEQUENCES,
        }
    }
}

impl Iterator for Sequences {
    type Item = Sequence;

    #[inline(always)]
    fn next(&mut self) -> Option<Sequence> {
        self.most_left = self.most_left.checked_sub(1)?;
        let index = word(self.records, 0)? as i32;
        let length = usize::from(*self.records.get(HEAD - 1)?);
        let size = HEAD + if index < 0 { 2 * length } else { length };
        let (low, high) = self.records.get(HEAD..size)?.split_at(length);
        let rest = self.records.get(size.next_multiple_of(4)..);
        self.records = rest.filter(|_| length > 0).unwrap_or_default();
        Some(Sequence { index, low, high })
    }
}
