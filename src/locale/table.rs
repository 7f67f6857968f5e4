//! The three-level tables in which glibc keeps a value for each code point.
//!
//! A table starts with five numbers, which say how a code point splits into three indexes. The
//! first level follows them. The first and second levels hold offsets from the start of the table,
//! or 0 for none.

use super::data::word_at;

const FIRST_SHIFT: usize = 0;
const FIRST_LENGTH: usize = 1;
const SECOND_SHIFT: usize = 2;
const SECOND_MASK: usize = 3;
const THIRD_MASK: usize = 4;
const HEADER_WORDS: usize = 5;

#[derive(Clone, Copy)]
pub struct Table(pub &'static [u8]);

impl Table {
    pub fn byte(self, code: u32) -> Option<u8> {
        self.leaf(code)?.get(self.third_index(code)?).copied()
    }

    pub fn word(self, code: u32) -> Option<u32> {
        word_at(self.leaf(code)?, self.third_index(code)?)
    }

    /// Reads a table whose leaves pack the bits of 32 code points into each word.
    pub fn bit(self, code: u32) -> Option<bool> {
        let bits = word_at(self.leaf(code)?, self.third_index(code / 32)?)?;
        Some(bits >> (code % 32) & 1 == 1)
    }

    fn leaf(self, code: u32) -> Option<&'static [u8]> {
        let first = code.checked_shr(word_at(self.0, FIRST_SHIFT)?)?;
        if first >= word_at(self.0, FIRST_LENGTH)? {
            return None;
        }
        let middle = self.follow(self.0, HEADER_WORDS + first as usize)?;
        let shifted = code.checked_shr(word_at(self.0, SECOND_SHIFT)?)?;
        let second = shifted & word_at(self.0, SECOND_MASK)?;
        self.follow(middle, second as usize)
    }

    /// The block that an entry of `level` points to.
    fn follow(self, level: &[u8], index: usize) -> Option<&'static [u8]> {
        match word_at(level, index)? {
            0 => None,
            offset => self.0.get(offset as usize..),
        }
    }

    fn third_index(self, code: u32) -> Option<usize> {
        Some((code & word_at(self.0, THIRD_MASK)?) as usize)
    }
}
