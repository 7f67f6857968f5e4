//! LC_CTYPE: how bytes form characters, which of those are printable, and how wide they are.

use super::data::{Data, word};
use super::find::same_codeset;
use super::widths;

const BYTE_CLASSES_ITEM: usize = 0;
const BYTE_UPPER_CASE_ITEM: usize = 1;
const BYTE_LOWER_CASE_ITEM: usize = 3;
const WIDTHS_ITEM: usize = 12;
const LONGEST_CHARACTER_ITEM: usize = 13;
pub(super) const CODESET_ITEM: usize = 14;
const FIRST_CLASS_ITEM: usize = 17;

/// The classes in the order of their tables, with the test for ASCII.
#[allow(clippy::type_complexity, reason = "a plain table")]
const CLASSES: [(&str, fn(&u8) -> bool); 12] = [
    ("upper", u8::is_ascii_uppercase),
    ("lower", u8::is_ascii_lowercase),
    ("alpha", u8::is_ascii_alphabetic),
    ("digit", u8::is_ascii_digit),
    ("xdigit", u8::is_ascii_hexdigit),
    ("space", |byte| matches!(byte, b'\t'..=b'\r' | b' ')),
    ("print", |byte| matches!(byte, b' '..=b'~')),
    ("graph", u8::is_ascii_graphic),
    ("blank", |byte| matches!(byte, b'\t' | b' ')),
    ("cntrl", u8::is_ascii_control),
    ("punct", u8::is_ascii_punctuation),
    ("alnum", u8::is_ascii_alphanumeric),
];
const PRINT: usize = 6;

pub enum Charset {
    Ascii,
    SingleByte(Data),
    Utf8(Data),
    /// UTF-8 where the system has no glibc data.
    BuiltInUtf8,
    /// EUC, GBK or Big5. Only their shape is known: a pair of bytes fills two columns.
    DoubleByte(Data),
}

/// What a string starts with.
#[derive(Clone, Copy)]
pub struct Character {
    /// An invalid byte has length 1. A sequence that the string's end cuts short has all that is left.
    pub length: usize,
    /// The code point, or the byte itself in a single-byte locale. `None` if the bytes are invalid.
    pub code: Option<u32>,
}

impl Charset {
    pub(super) fn new(data: Data) -> Option<Self> {
        data.item(data.number(FIRST_CLASS_ITEM)? as usize + PRINT)?;
        Some(if same_codeset(data.string(CODESET_ITEM)?, b"UTF-8") {
            Self::Utf8(data)
        } else if data.number(LONGEST_CHARACTER_ITEM)? == 1 {
            Self::SingleByte(data)
        } else {
            Self::DoubleByte(data)
        })
    }

    pub fn is_utf8(&self) -> bool {
        matches!(self, Self::Utf8(_) | Self::BuiltInUtf8)
    }

    pub fn is_single_byte(&self) -> bool {
        matches!(self, Self::Ascii | Self::SingleByte(_))
    }

    pub(super) fn codeset(&self) -> &[u8] {
        match self {
            Self::Ascii => b"ASCII",
            Self::Utf8(_) | Self::BuiltInUtf8 => b"UTF-8",
            Self::SingleByte(data) | Self::DoubleByte(data) => {
                data.string(CODESET_ITEM).unwrap_or_default()
            }
        }
    }

    /// The characters of `text`, each with its bytes.
    pub fn characters<'a>(
        &'a self,
        mut text: &'a [u8],
    ) -> impl Iterator<Item = (Character, &'a [u8])> {
        std::iter::from_fn(move || {
            let character = self.decode(text)?;
            Some((character, text.split_off(..character.length)?))
        })
    }

    /// The first character of `text`, unless it is empty.
    pub fn decode(&self, text: &[u8]) -> Option<Character> {
        Some(match (self, text) {
            (_, []) => return None,
            (Self::Ascii | Self::SingleByte(_), &[byte, ..]) | (_, &[byte @ ..=0x7f, ..]) => {
                Character {
                    length: 1,
                    code: Some(byte.into()),
                }
            }
            (Self::DoubleByte(_), &[lead @ 0x81..=0xfe, trail @ 0x40..=0xfe, ..]) => Character {
                length: 2,
                code: Some(u16::from_be_bytes([lead, trail]).into()),
            },
            (Self::DoubleByte(_), _) => Character {
                length: 1,
                code: None,
            },
            _ => decode_utf8(text),
        })
    }

    pub fn is_printable(&self, code: u32) -> bool {
        self.is_in_class(PRINT, code)
    }

    /// The columns that a character fills, or `None` if it is not printable.
    pub fn width(&self, code: u32) -> Option<usize> {
        match self {
            Self::Utf8(data) if code >= 0x80 => {
                let (leaf, index) = leaf(data.item(WIDTHS_ITEM)?, code, 0)?;
                leaf.get(index)
                    .filter(|&&width| width != 0xff)
                    .map(|&width| width.into())
            }
            Self::BuiltInUtf8 if code >= 0x80 => widths::of(code),
            Self::DoubleByte(_) if code >= 0x80 => Some(2),
            _ => self.is_printable(code).then_some(1),
        }
    }

    /// The number of a class such as `upper`, for [`Charset::is_in_class`].
    pub fn class_named(name: &[u8]) -> Option<usize> {
        CLASSES
            .iter()
            .position(|(known, _)| known.as_bytes() == name)
    }

    pub fn is_in_class(&self, class: usize, code: u32) -> bool {
        if code < 0x80 {
            return CLASSES[class].1(&(code as u8));
        }
        let looked_up = || match self {
            Self::Ascii => None,
            Self::SingleByte(data) => {
                // The table starts at -128, and holds each byte's classes as a big-endian mask.
                let mask = data
                    .item(BYTE_CLASSES_ITEM)?
                    .get(2 * (128 + code as usize)..)?
                    .first_chunk()?;
                Some(u16::from_be_bytes(*mask) >> class & 1 == 1)
            }
            Self::Utf8(data) => {
                let (leaf, index) = leaf(
                    data.item(data.number(FIRST_CLASS_ITEM)? as usize + class)?,
                    code,
                    5,
                )?;
                Some(word(leaf, index.checked_mul(4)?)? >> (code & 31) & 1 == 1)
            }
            Self::BuiltInUtf8 | Self::DoubleByte(_) => {
                Some(class == PRINT && self.width(code).is_some())
            }
        };
        looked_up().unwrap_or(false)
    }

    /// Changes case byte by byte, as `strftime` does: in UTF-8, only that of ASCII letters.
    pub fn change_case(&self, text: &mut [u8], to_upper: bool) {
        let item = if to_upper {
            BYTE_UPPER_CASE_ITEM
        } else {
            BYTE_LOWER_CASE_ITEM
        };
        let table = match self {
            Self::SingleByte(data) | Self::Utf8(data) => data.item(item),
            _ => None,
        };
        for byte in text {
            let ascii = if to_upper {
                byte.to_ascii_uppercase()
            } else {
                byte.to_ascii_lowercase()
            };
            *byte = table
                .and_then(|table| word(table, 4 * (128 + usize::from(*byte))))
                .map_or(ascii, |new| new as u8);
        }
    }
}

fn decode_utf8(text: &[u8]) -> Character {
    let length = (text[0].leading_ones() as usize).min(4).min(text.len());
    match str::from_utf8(&text[..length]) {
        Ok(valid) => Character {
            length,
            code: valid.chars().next().map(u32::from),
        },
        Err(error) => Character {
            length: if error.error_len().is_some() {
                1
            } else {
                length
            },
            code: None,
        },
    }
}

/// Walks a three-level table, whose header is `shift1, bound, shift2, mask2, mask3`, to the leaf for
/// `code` and the index there. Each unit of a leaf covers `1 << unit_bits` code points.
fn leaf(table: &[u8], code: u32, unit_bits: u32) -> Option<(&[u8], usize)> {
    let at = |offset: u32, index: u32| {
        word(
            table.get(offset as usize..)?,
            (index as usize).checked_mul(4)?,
        )
    };
    let first = code
        .checked_shr(at(0, 0)?)
        .filter(|&first| Some(first) < at(0, 1))?;
    let middle = at(20, first).filter(|&offset| offset != 0)?;
    let last =
        at(middle, code.checked_shr(at(0, 2)?)? & at(0, 3)?).filter(|&offset| offset != 0)?;
    Some((
        table.get(last as usize..)?,
        (code >> unit_bits & at(0, 4)?) as usize,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf8_is_strict_and_a_cut_sequence_is_one_character() {
        let lengths = |text| {
            Charset::BuiltInUtf8
                .characters(text)
                .map(|(found, _)| found.length)
                .collect::<Vec<_>>()
        };
        assert_eq!(lengths("aé語😀".as_bytes()), [1, 2, 3, 4]);
        for invalid in [
            &b"\xf4\x90\x80\x80"[..],
            b"\xf8\x88\x80\x80\x80",
            b"\xed\xa0\x80",
            b"\xc0\x80",
            b"\xe2\x82a",
        ] {
            assert_eq!(lengths(invalid), vec![1; invalid.len()]);
        }
        assert_eq!(lengths(b"a\xe2\x82"), [1, 2]);
    }
}
