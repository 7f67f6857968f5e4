//! Checked access to a compiled category: `magic, count, offset[count]`, then the items.

#[derive(Clone, Copy)]
pub struct Data(&'static [u8]);

impl Data {
    pub fn new(bytes: &'static [u8], magic: u32) -> Option<Self> {
        let count = word(bytes, 4)? as usize;
        // The last item's offset is the largest, so this also notices most truncation.
        let last = word(bytes, count.checked_mul(4)?.checked_add(4)?)? as usize;
        (word(bytes, 0)? == magic && last <= bytes.len()).then_some(Self(bytes))
    }

    /// Everything from the start of an item on. Items carry no length.
    pub fn item(self, index: usize) -> Option<&'static [u8]> {
        if index >= word(self.0, 4)? as usize {
            return None;
        }
        self.0.get(word(self.0, 8 + 4 * index)? as usize..)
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

pub fn c_string(bytes: &[u8]) -> Option<&[u8]> {
    bytes
        .iter()
        .position(|&byte| byte == 0)
        .map(|end| &bytes[..end])
}
