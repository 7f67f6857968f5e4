//! The result of decoding one character, in any encoding.

/// The first character of a string.
#[derive(Clone, Copy)]
pub struct Character {
    /// The length in bytes. An invalid byte has length 1, and a truncated sequence takes the rest
    /// of the string.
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
