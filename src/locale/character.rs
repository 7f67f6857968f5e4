//! The result of decoding one character, in any encoding.

/// What a string starts with.
#[derive(Clone, Copy)]
pub struct Character {
    /// An invalid byte has length 1. A sequence that the string's end cuts short has all that is
    /// left.
    pub length: usize,
    /// The code point, or the byte itself in a single-byte locale. `None` if the bytes are invalid.
    pub code: Option<u32>,
}

impl Character {
    pub(super) fn valid(length: usize, code: impl Into<u32>) -> Self {
        Self {
            length,
            code: Some(code.into()),
        }
    }

    pub(super) fn invalid(length: usize) -> Self {
        Self { length, code: None }
    }
}
