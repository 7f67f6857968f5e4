//! LC_CTYPE: how bytes form characters, which of those are printable, and how wide they are.

use super::character::Character;
use super::data::{Data, word_at};
use super::multibyte::Decoder;
use super::table::Table;
use super::{codeset, widths};

const BYTE_CLASSES_ITEM: usize = 0;
const BYTE_UPPER_CASE_ITEM: usize = 1;
const BYTE_LOWER_CASE_ITEM: usize = 3;
const WIDTHS_ITEM: usize = 12;
const LONGEST_CHARACTER_ITEM: usize = 13;
pub(super) const CODESET_ITEM: usize = 14;
const FIRST_CLASS_ITEM: usize = 17;

/// The tables for single bytes start at -128, so that a signed `char` can index them.
const BYTE_TABLE_START: usize = 128;
/// The table of widths has this value for a character that is not printable.
const NO_WIDTH: u8 = 0xff;

/// The classes of characters, in the order of their tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Upper,
    Lower,
    Alpha,
    Digit,
    Xdigit,
    Space,
    Print,
    Graph,
    Blank,
    Cntrl,
    Punct,
    Alnum,
}

impl Class {
    pub fn named(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"upper" => Self::Upper,
            b"lower" => Self::Lower,
            b"alpha" => Self::Alpha,
            b"digit" => Self::Digit,
            b"xdigit" => Self::Xdigit,
            b"space" => Self::Space,
            b"print" => Self::Print,
            b"graph" => Self::Graph,
            b"blank" => Self::Blank,
            b"cntrl" => Self::Cntrl,
            b"punct" => Self::Punct,
            b"alnum" => Self::Alnum,
            _ => return None,
        })
    }

    fn has_ascii(self, byte: u8) -> bool {
        match self {
            Self::Upper => byte.is_ascii_uppercase(),
            Self::Lower => byte.is_ascii_lowercase(),
            Self::Alpha => byte.is_ascii_alphabetic(),
            Self::Digit => byte.is_ascii_digit(),
            Self::Xdigit => byte.is_ascii_hexdigit(),
            Self::Space => matches!(byte, b'\t'..=b'\r' | b' '),
            Self::Print => matches!(byte, b' '..=b'~'),
            Self::Graph => byte.is_ascii_graphic(),
            Self::Blank => matches!(byte, b'\t' | b' '),
            Self::Cntrl => byte.is_ascii_control(),
            Self::Punct => byte.is_ascii_punctuation(),
            Self::Alnum => byte.is_ascii_alphanumeric(),
        }
    }

    fn table(self, data: Data) -> Option<Table> {
        let first = data.number(FIRST_CLASS_ITEM)? as usize;
        data.item(first.checked_add(self as usize)?).map(Table)
    }

    /// Looks in the table that holds the classes of each byte as a big-endian mask.
    fn has_byte(self, data: Data, byte: u32) -> Option<bool> {
        let masks = data.item(BYTE_CLASSES_ITEM)?.as_chunks().0;
        let mask = u16::from_be_bytes(*masks.get(BYTE_TABLE_START + byte as usize)?);
        Some(mask >> self as u16 & 1 == 1)
    }
}

pub enum Charset {
    Ascii,
    SingleByte(Data),
    Utf8(Data),
    /// UTF-8 on a system that has no glibc data to describe it.
    BuiltInUtf8,
    /// EUC, GBK, GB18030 or Big5.
    Multibyte(Data, Decoder),
}

impl Charset {
    pub(super) fn new(data: Data) -> Option<Self> {
        Class::Print.table(data)?;
        let codeset = data.string(CODESET_ITEM)?;
        if codeset::is_utf8(codeset) {
            Some(Self::Utf8(data))
        } else if data.number(LONGEST_CHARACTER_ITEM)? == 1 {
            Some(Self::SingleByte(data))
        } else {
            Some(Self::Multibyte(data, Decoder::new(codeset)))
        }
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
            Self::SingleByte(data) | Self::Multibyte(data, _) => {
                data.string(CODESET_ITEM).unwrap_or_default()
            }
        }
    }

    /// The name under which iconv converts UTF-8 to this encoding, with a substitute for each
    /// character that it lacks. `None` for UTF-8 itself, and where the locale's file has no sound name.
    pub fn iconv_target(&self) -> Option<Vec<u8>> {
        let is_sound = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        let name = self.codeset();
        (!self.is_utf8() && !name.is_empty() && name.iter().all(is_sound))
            .then(|| [name, b"//TRANSLIT"].concat())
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
        let first = *text.first()?;
        if first.is_ascii() {
            return Some(Character::valid(1, first));
        }
        Some(match self {
            Self::Ascii | Self::SingleByte(_) => Character::valid(1, first),
            Self::Utf8(_) | Self::BuiltInUtf8 => decode_utf8(text),
            Self::Multibyte(_, decoder) => decoder.decode(text),
        })
    }

    pub fn is_printable(&self, code: u32) -> bool {
        self.is_in_class(Class::Print, code)
    }

    /// The columns that a character fills, or `None` if it is not printable.
    pub fn width(&self, code: u32) -> Option<usize> {
        match self {
            Self::Utf8(data) | Self::Multibyte(data, _) if code >= 0x80 => {
                let width = Table(data.item(WIDTHS_ITEM)?).byte(code)?;
                (width != NO_WIDTH).then_some(width.into())
            }
            Self::BuiltInUtf8 if code >= 0x80 => widths::of(code),
            _ => self.is_printable(code).then_some(1),
        }
    }

    pub fn is_in_class(&self, class: Class, code: u32) -> bool {
        if code < 0x80 {
            return class.has_ascii(code as u8);
        }
        match *self {
            Self::Ascii => false,
            Self::SingleByte(data) => class.has_byte(data, code) == Some(true),
            Self::Utf8(data) | Self::Multibyte(data, _) => {
                class.table(data).and_then(|table| table.bit(code)) == Some(true)
            }
            Self::BuiltInUtf8 => class == Class::Print && self.width(code).is_some(),
        }
    }

    /// Changes case byte by byte, as `strftime` does. In UTF-8, that changes only ASCII letters.
    pub fn change_case(&self, text: &mut [u8], to_upper: bool) {
        let table = match self {
            Self::SingleByte(data) | Self::Utf8(data) if to_upper => {
                data.item(BYTE_UPPER_CASE_ITEM)
            }
            Self::SingleByte(data) | Self::Utf8(data) => data.item(BYTE_LOWER_CASE_ITEM),
            Self::Ascii | Self::BuiltInUtf8 | Self::Multibyte(..) => None,
        };
        for byte in text {
            let index = BYTE_TABLE_START + usize::from(*byte);
            *byte = match word_at(table.unwrap_or_default(), index) {
                Some(changed) => changed as u8,
                None if to_upper => byte.to_ascii_uppercase(),
                None => byte.to_ascii_lowercase(),
            };
        }
    }
}

/// Decodes the start of `text`, which is a byte outside ASCII.
fn decode_utf8(text: &[u8]) -> Character {
    let announced = text[0].leading_ones() as usize;
    let length = announced.min(4).min(text.len());
    match str::from_utf8(&text[..length]) {
        Ok(valid) => Character {
            length,
            code: valid.chars().next().map(u32::from),
        },
        Err(error) if error.error_len().is_some() => Character::invalid(1),
        Err(_) => Character::invalid(length),
    }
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
