//! Checked access to a compiled category.
//!
//! The data starts with a magic number, the count of its items, and the offset of each item.

const COUNT_WORD: usize = 1;
const HEADER_WORDS: usize = 2;

#[derive(Clone, Copy)]
pub struct Data(&'static [u8]);

impl Data {
    pub fn new(bytes: &'static [u8], magic: u32) -> Option<Self> {
        if word_at(bytes, 0)? != magic {
            return None;
        }
        let data = Self(bytes);
        // The last item's offset is the largest, so this also notices most truncation.
        let count = word_at(bytes, COUNT_WORD)? as usize;
        data.item(count.checked_sub(1)?)?;
        Some(data)
    }

    /// Everything from the start of an item on, because items carry no length.
    pub fn item(self, index: usize) -> Option<&'static [u8]> {
        if index >= word_at(self.0, COUNT_WORD)? as usize {
            return None;
        }
        let offset = word_at(self.0, index.checked_add(HEADER_WORDS)?)?;
        self.0.get(offset as usize..)
    }

    pub fn number(self, index: usize) -> Option<u32> {
        word(self.item(index)?, 0)
    }

    pub fn string(self, index: usize) -> Option<&'static [u8]> {
        c_string(self.item(index)?)
    }
}

/// The native-endian 32-bit integer at a byte offset.
pub fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// The element at `index` of an array of native-endian 32-bit integers.
pub fn word_at(words: &[u8], index: usize) -> Option<u32> {
    word(words, index.checked_mul(4)?)
}

/// The string at the start of `bytes`, if a NUL ends it.
pub fn c_string(bytes: &[u8]) -> Option<&[u8]> {
    let string = until_nul(bytes);
    (string.len() < bytes.len()).then_some(string)
}

/// What comes before the first NUL, or everything if there is none.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    let length = bytes.iter().take_while(|&&byte| byte != 0).count();
    &bytes[..length]
}
