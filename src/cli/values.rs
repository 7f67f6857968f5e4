//! What can be wrong with an option's value, and the numbers that several options take.

use std::borrow::Cow;

use crate::bytes::number::read_digits;
use crate::select;
use crate::text::braces::{self, TooLarge};
use crate::text::size::BlockSizeError;

/// What is wrong with an option's value.
pub enum BadValue {
    /// `invalid WHAT: 'value'`.
    Invalid(&'static str),
    /// Like `Invalid`, and adds that the value is too large.
    TooLarge(&'static str),
    BlockSize(BlockSizeError),
    /// `invalid WHAT 'value': ADVICE`.
    Advised(&'static str, Cow<'static, str>),
    /// A name in a list of fields that names no field.
    Field(&'static [u8]),
}

impl From<TooLarge> for BadValue {
    fn from(limit: TooLarge) -> Self {
        const _: () =
            assert!(braces::MOST_EXPANSIONS == 1024 && braces::MOST_EXPANDED_BYTES == 1 << 20);
        let advice = match limit {
            TooLarge::Alternatives => {
                "its braces give over 1,024 alternatives; use a wildcard, as in '*.{c,h}'"
            }
            TooLarge::Bytes => {
                "braces give over 1 MiB of patterns; use a wildcard, as in '*.{c,h}'"
            }
        };
        Self::Advised("pattern", advice.into())
    }
}

impl From<select::BadValue> for BadValue {
    fn from(select::BadValue(what, advice): select::BadValue) -> Self {
        Self::Advised(what, advice)
    }
}

/// A decimal number. `what` names it in the message.
pub fn count(value: &[u8], what: &'static str) -> Result<usize, BadValue> {
    match read_digits(value, 10) {
        Some((count, [])) => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        _ => Err(BadValue::Invalid(what)),
    }
}

/// A number of rows. Zero is refused, because it could be taken for either none or all.
pub fn rows(value: &[u8], what: &'static str) -> Result<usize, BadValue> {
    match count(value, what)? {
        0 => Err(BadValue::Invalid(what)),
        rows => Ok(rows),
    }
}
