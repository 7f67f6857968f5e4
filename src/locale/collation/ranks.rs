//! The order that a range such as `[a-z]` follows.
//!
//! Ranges do not follow the sort order. Each character simply has a rank, which is its position in
//! the locale's definition. So does each contraction, such as Czech `ch`.

use crate::locale::data::{Data, word, word_at};
use crate::locale::table::Table;

const CONTRACTION_SLOTS_ITEM: usize = 13;
const CONTRACTION_TABLE_ITEM: usize = 14;
const CONTRACTION_RECORDS_ITEM: usize = 15;
const BYTE_RANKS_ITEM: usize = 16;
const CHARACTER_RANKS_ITEM: usize = 17;
const NO_RANK: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Ranks(pub(super) Data);

/// A contraction has a rank in the order of bytes, and another in the order of characters.
pub struct ContractionRanks {
    pub among_bytes: u32,
    pub among_characters: u32,
}

impl Ranks {
    pub fn of_byte(self, byte: u8) -> Option<u32> {
        let rank = *self.0.item(BYTE_RANKS_ITEM)?.get(usize::from(byte))?;
        Some(rank.into())
    }

    pub fn of_character(self, code: u32) -> Option<u32> {
        let rank = Table(self.0.item(CHARACTER_RANKS_ITEM)?).word(code)?;
        (rank != NO_RANK).then_some(rank)
    }

    /// Returns `None` if the locale has no such contraction.
    pub fn of_contraction(self, bytes: &[u8]) -> Option<ContractionRanks> {
        let slots = self.0.number(CONTRACTION_SLOTS_ITEM)? as usize;
        let table = self.0.item(CONTRACTION_TABLE_ITEM)?;
        let records = self.0.item(CONTRACTION_RECORDS_ITEM)?;
        // A slot has a hash and an offset. The hash is of a name that patterns do not use.
        for slot in table.chunks_exact(8).take(slots) {
            if word_at(slot, 0)? == 0 {
                continue;
            }
            // A record starts with that name and the contraction's bytes, each after its length.
            let mut record = records.get(word_at(slot, 1)? as usize..)?;
            take_counted(&mut record)?;
            if take_counted(&mut record)? == bytes {
                let end = records.len() - record.len();
                return read_ranks(records.get(end.next_multiple_of(4)..)?);
            }
        }
        None
    }
}

fn take_counted<'a>(record: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = *record.split_off_first()?;
    record.split_off(..usize::from(length))
}

/// A record ends with one rank, a count of code points, those code points, and the other rank.
fn read_ranks(words: &[u8]) -> Option<ContractionRanks> {
    let count = word_at(words, 1)? as usize;
    Some(ContractionRanks {
        among_bytes: word(words, 0)?,
        among_characters: word_at(words, count.checked_add(2)?)?,
    })
}
