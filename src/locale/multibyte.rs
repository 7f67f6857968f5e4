//! The encodings other than UTF-8 in which a character can have several bytes.
//!
//! The byte ranges of these encodings are built in. Which sequences in those ranges are characters,
//! and which code points they stand for, is asked of the system's `iconv`, a page at a time when
//! first needed. If `iconv` fails, no sequence is a character, so its bytes are escaped like any
//! invalid ones.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::character::Character;
use super::{codeset, iconv};

/// The range of each byte of a sequence.
type Shape = &'static [RangeInclusive<u8>];

const HIGH: RangeInclusive<u8> = 0x81..=0xfe;
const EUC: RangeInclusive<u8> = 0xa1..=0xfe;
const DIGIT: RangeInclusive<u8> = b'0'..=b'9';
const SINGLE: Shape = &[0x80..=0xff];
const PAIR: Shape = &[HIGH, 0x40..=0xfe];
/// In EUC-TW, a pair has a second spelling with this prefix.
const FIRST_PLANE: &[u8] = b"\x8e\xa1";

/// The number of sequences that one run of `iconv` converts. Every pair of EUC fits.
const PAGE: usize = 12 << 10;
/// `iconv` skips invalid bytes, and may take some of what follows with them.
const SEPARATOR: &[u8] = b"   \n";

pub struct Decoder {
    codeset: &'static [u8],
    forms: Vec<Form>,
}

/// The sequences of one shape, numbered in the order of their bytes.
struct Form {
    shape: Shape,
    pages: Vec<OnceLock<Vec<Option<char>>>>,
}

fn shapes(codeset: &[u8]) -> &'static [Shape] {
    match &codeset::normalize(codeset)[..] {
        b".euckr" | b".gb2312" => &[&[EUC, EUC], SINGLE],
        b".eucjp" => &[
            &[EUC, EUC],
            &[0x8e..=0x8e, EUC],
            &[0x8f..=0x8f, EUC, EUC],
            SINGLE,
        ],
        b".euctw" => &[&[EUC, EUC], &[0x8e..=0x8e, 0xa1..=0xb0, EUC, EUC], SINGLE],
        b".gb18030" => &[PAIR, &[HIGH, DIGIT, HIGH, DIGIT], SINGLE],
        _ => &[PAIR, SINGLE],
    }
}

impl Decoder {
    pub fn new(codeset: &'static [u8]) -> Self {
        Self {
            codeset,
            forms: shapes(codeset).iter().copied().map(Form::new).collect(),
        }
    }

    /// Decodes the start of `text`, which is a byte outside ASCII.
    pub fn decode(&self, text: &[u8]) -> Character {
        for form in &self.forms {
            let length = form.shape.len();
            let code = match text.get(..length) {
                Some(bytes) => self.look_up(form, bytes),
                // glibc judges a long sequence by its first two bytes until it is whole.
                None if text.len() >= 2 && form.number_of(&text[..2]).is_some() => {
                    return Character::invalid(text.len());
                }
                None => None,
            };
            if let Some(code) = code {
                return Character::valid(length, code);
            }
        }
        Character::invalid(1)
    }

    fn look_up(&self, form: &Form, bytes: &[u8]) -> Option<char> {
        let number = form.number_of(bytes)?;
        if let Some(pair @ [_, _]) = bytes.strip_prefix(FIRST_PLANE) {
            return self.look_up(self.forms.first()?, pair);
        }
        let page = number / PAGE;
        let codes = form.pages[page].get_or_init(|| form.read_page(page, self.codeset));
        *codes.get(number % PAGE)?
    }
}

impl Form {
    fn new(shape: Shape) -> Self {
        let pages = count(shape).div_ceil(PAGE);
        Self {
            shape,
            pages: (0..pages).map(|_| OnceLock::new()).collect(),
        }
    }

    /// `None` if a byte is out of its range.
    fn number_of(&self, bytes: &[u8]) -> Option<usize> {
        let mut positions = self.shape.iter().zip(bytes);
        positions.try_fold(0, |number, (range, byte)| {
            let digit = || usize::from(byte - range.start());
            range.contains(byte).then(|| number * range.len() + digit())
        })
    }

    fn write_sequence(&self, mut number: usize, bytes: &mut [u8]) {
        for (range, byte) in self.shape.iter().zip(bytes).rev() {
            *byte = range.start() + (number % range.len()) as u8;
            number /= range.len();
        }
    }

    /// Converts one page of sequences. `iconv` may skip the start of an invalid sequence and
    /// convert the rest. So each sequence is sent with all its suffixes, and is valid only if it
    /// gives a character that no suffix gives.
    fn read_page(&self, page: usize, codeset: &[u8]) -> Vec<Option<char>> {
        let length = self.shape.len();
        let mut bytes = vec![0; length];
        let mut input = Vec::new();
        for number in (page * PAGE..count(self.shape)).take(PAGE) {
            self.write_sequence(number, &mut bytes);
            for start in 0..length {
                input.extend_from_slice(&bytes[start..]);
                input.extend_from_slice(SEPARATOR);
            }
        }
        let output = iconv::valid_part(&input, codeset).unwrap_or_default();
        let codes: Vec<_> = output.split('\n').map(only_character).collect();
        let own = |codes: &[Option<char>]| codes[0].filter(|_| !codes[1..].contains(&codes[0]));
        codes.chunks_exact(length).map(own).collect()
    }
}

fn count(shape: Shape) -> usize {
    shape.iter().map(ExactSizeIterator::len).product()
}

fn only_character(line: &str) -> Option<char> {
    let character = line.trim_end_matches(' ').parse::<char>().ok()?;
    (!character.is_ascii()).then_some(character)
}
