//! Sorts indices by keys of bytes.
//!
//! Keys are compared seven bytes at a time, packed into an integer beside the index, so the sort
//! never chases a pointer.

use std::ops::Range;

const BYTES_PER_WORD: usize = 7;
const KEY_GOES_ON: u8 = 8;

/// An index and the start of its key, packed. From the most significant bits down: seven bytes of
/// key, how many bytes of key were left (8 for more than seven), the index, and a number that helps
/// the caller to find the key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(u128);

impl Slot {
    pub fn new(index: usize, key_start: u32) -> Self {
        Self(u128::from(index as u32) << 32 | u128::from(key_start))
    }

    pub fn index(self) -> usize {
        (self.0 >> 32) as u32 as usize
    }

    pub fn key_start(self) -> u32 {
        self.0 as u32
    }

    fn word(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn with_word(self, word: u64) -> Self {
        Self(u128::from(word) << 64 | u128::from(self.0 as u64))
    }
}

/// A slot for each index below `count`.
pub fn in_order(count: usize) -> Vec<Slot> {
    (0..count).map(|index| Slot::new(index, 0)).collect()
}

/// Sorts the slots, and returns the ranges of equal keys. Slots with equal keys are in the order of
/// their indices.
pub fn sort<'k>(
    slots: &mut [Slot],
    is_descending: bool,
    key: impl Fn(Slot) -> &'k [u8],
) -> Vec<Range<usize>> {
    let flip = if is_descending { u64::MAX } else { 0 };
    let mut ties = Vec::new();
    // The ranges still to sort, each with the number of leading bytes in which its keys are equal.
    let mut unsettled = Vec::new();
    let mut next = Some((0..slots.len(), 0));
    while let Some((range, depth)) = next {
        let mut start = range.start;
        let run = &mut slots[range];
        for slot in run.iter_mut() {
            let rest = key(*slot).get(depth..).unwrap_or_default();
            *slot = slot.with_word(word_of(rest) ^ flip);
        }
        run.sort_unstable();
        for alike in run.chunk_by(|one, other| one.word() == other.word()) {
            let range = start..start + alike.len();
            start = range.end;
            match alike {
                [] | [_] => {}
                [first, ..] if (first.word() ^ flip) as u8 == KEY_GOES_ON => {
                    unsettled.push((range, depth + BYTES_PER_WORD));
                }
                _ => ties.push(range),
            }
        }
        next = unsettled.pop();
    }
    ties
}

#[inline(always)]
fn word_of(key: &[u8]) -> u64 {
    match key.first_chunk() {
        Some(&bytes) => u64::from_be_bytes(bytes) & !0xff | u64::from(KEY_GOES_ON),
        None => {
            let add = |word, (&byte, position)| word | u64::from(byte) << (8 * position);
            key.iter().zip((1..8).rev()).fold(key.len() as u64, add)
        }
    }
}
