//! A locale archive: many compiled locales in one file, behind a hashed table of their names.

use super::data::{c_string, word_at};
use crate::sys::file::Contents;

const MAGIC: u32 = 0xde02_0109;
/// These two words of the header give the offset of the table and the number of its entries.
const TABLE_WORD: usize = 2;
const TABLE_SIZE_WORD: usize = 4;
/// This word gives the offset of the checksums, which follow the names and the records.
const INDEX_END_WORD: usize = 11;
/// An entry has three words: the hash of a name, the offset of the name, and that of its record.
const ENTRY_SIZE: usize = 12;

#[derive(Clone, Copy)]
pub struct Archive {
    contents: Contents,
    /// The start of the file, up to the end of the records. The rest can have hundreds of megabytes.
    index: &'static [u8],
}

/// One locale of an archive.
#[derive(Clone, Copy)]
pub struct Record {
    archive: Archive,
    /// A count comes first, and then an offset and a length for each category.
    words: &'static [u8],
}

impl Archive {
    pub fn open(path: &[u8]) -> Option<Self> {
        let contents = Contents::open(path).ok()?;
        let index_end = word_at(contents.get(4 * INDEX_END_WORD, 4)?, 0)?;
        let index = contents.get(0, index_end as usize)?;
        Some(Self { contents, index })
    }

    pub fn find(self, name: &[u8]) -> Option<Record> {
        let table = self.follow(self.index, TABLE_WORD)?;
        let size = word_at(self.index, TABLE_SIZE_WORD)? as usize;
        if word_at(self.index, 0)? != MAGIC || size <= 2 || size > table.len() / ENTRY_SIZE {
            return None;
        }
        let hash = hash(name);
        let step = 1 + hash as usize % (size - 2);
        let mut index = hash as usize % size;
        for _ in 0..size {
            let entry = &table[ENTRY_SIZE * index..];
            // An entry without a name ends the search.
            let stored_name = self.follow(entry, 1)?;
            if word_at(entry, 0)? == hash && c_string(stored_name)? == name {
                let words = self.follow(entry, 2)?;
                return Some(Record {
                    archive: self,
                    words,
                });
            }
            index = (index + step) % size;
        }
        None
    }

    /// What one of `words` points to. An offset of 0 points to nothing.
    fn follow(self, words: &[u8], index: usize) -> Option<&'static [u8]> {
        match word_at(words, index)? {
            0 => None,
            offset => self.index.get(offset as usize..),
        }
    }
}

impl Record {
    /// The compiled data of the category with this number.
    pub fn category(self, number: usize) -> Option<&'static [u8]> {
        let offset = word_at(self.words, 1 + 2 * number).filter(|&offset| offset != 0)?;
        let length = word_at(self.words, 2 + 2 * number)?;
        self.archive.contents.get(offset as usize, length as usize)
    }
}

fn hash(name: &[u8]) -> u32 {
    let mut hash = name.len() as u32;
    for &byte in name {
        hash = hash.rotate_left(9).wrapping_add(byte.into());
    }
    if hash == 0 { u32::MAX } else { hash }
}
