//! Sorts indices by keys of bytes.
//!
//! Keys are compared eleven bytes at a time, packed into an integer beside the index, so the sort
//! never chases a pointer.

use std::ops::Range;

const BYTES_PER_WORD: usize = 11;
const KEY_GOES_ON: u8 = 12;

/// An index and a word of its key, packed. From the most significant bits down: eleven bytes of key,
/// how many bytes of key were left (12 for more than eleven), and the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(u128);

impl Slot {
    pub fn new(index: usize) -> Self {
        Self(u128::from(index as u32))
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn word(self) -> u128 {
        self.0 >> 32
    }

    fn with_word(self, word: u128) -> Self {
        Self(word << 32 | u128::from(self.0 as u32))
    }
}

/// A slot for each index below `count`.
pub fn in_order(count: usize) -> Vec<Slot> {
    (0..count).map(Slot::new).collect()
}

/// Sorts the slots, and returns the ranges of equal keys. Slots with equal keys are in the order of
/// their indices.
pub fn sort<'k>(
    slots: &mut [Slot],
    is_descending: bool,
    key: impl Fn(usize) -> &'k [u8],
) -> Vec<Range<usize>> {
    let flip = if is_descending { u128::MAX } else { 0 };
    let mut ties = Vec::new();
    // The ranges still to sort, each with the number of leading bytes in which its keys are equal.
    let mut unsettled = Vec::new();
    let mut next = Some((0..slots.len(), 0));
    while let Some((range, depth)) = next {
        let mut start = range.start;
        let run = &mut slots[range];
        for slot in run.iter_mut() {
            let rest = key(slot.index()).get(depth..).unwrap_or_default();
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
fn word_of(key: &[u8]) -> u128 {
    if let Some((&head, rest)) = key.split_first_chunk()
        && let Some(&tail) = rest.first_chunk()
    {
        let bytes =
            u128::from(u64::from_be_bytes(head)) << 32 | u128::from(u32::from_be_bytes(tail));
        return bytes & !0xff | u128::from(KEY_GOES_ON);
    }
    let bytes = key
        .iter()
        .fold(0, |bytes, &byte| bytes << 8 | u128::from(byte));
    bytes << (8 * (BYTES_PER_WORD + 1 - key.len())) | key.len() as u128
}
