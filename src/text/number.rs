//! Integers to and from text, without the cost and size of `core::fmt`.

/// Reading stops growing here, which is beyond any 64-bit limit and far from overflowing.
const LARGEST_READ: u128 = 1 << 100;

/// The decimal digits of a number.
pub struct Digits {
    buffer: [u8; 20],
    start: usize,
}

impl Digits {
    pub fn of(mut number: u64) -> Self {
        let mut digits = Self {
            buffer: [0; _],
            start: 20,
        };
        loop {
            digits.start -= 1;
            digits.buffer[digits.start] = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                return digits;
            }
        }
    }
}

impl std::ops::Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[self.start..]
    }
}

pub fn digit_count(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Appends a number, right-aligned in `width` columns of `fill`.
pub fn push_padded(out: &mut Vec<u8>, mut number: u64, width: usize, fill: u8) {
    out.resize(out.len() + digit_count(number).max(width), fill);
    for digit in out.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
}

pub fn push(out: &mut Vec<u8>, number: u64) {
    push_padded(out, number, 0, b' ');
}

/// Appends the lowest `count` digits of a number in base `1 << bits`, in lower case.
pub fn push_bits(out: &mut Vec<u8>, number: u32, bits: u32, count: u32) {
    let mask = (1 << bits) - 1;
    for place in (0..count).rev() {
        let digit = (number >> (bits * place)) & mask;
        out.push(b"0123456789abcdef"[digit as usize]);
    }
}

/// Reads digits in `radix` from the start of `text`, and returns the rest too. Overflow saturates.
pub fn read_digits(text: &[u8], radix: u32) -> Option<(u128, &[u8])> {
    let mut number = 0;
    let mut rest = text;
    while let Some(digit) = take_digit(&mut rest, radix) {
        number = (number * u128::from(radix) + u128::from(digit)).min(LARGEST_READ);
    }
    (rest.len() < text.len()).then_some((number, rest))
}

/// Takes one digit in `radix` from the start of `text`, if there is one.
pub fn take_digit(text: &mut &[u8], radix: u32) -> Option<u32> {
    let (&first, rest) = text.split_first()?;
    let digit = char::from(first).to_digit(radix)?;
    *text = rest;
    Some(digit)
}

/// Reads an unsigned C literal (decimal, `0x` hexadecimal or `0` octal), after any blanks and `+`.
pub fn read_literal(text: &[u8]) -> Option<(u128, &[u8])> {
    let blanks = text
        .iter()
        .take_while(|byte| matches!(byte, b'\t'..=b'\r' | b' '))
        .count();
    let text = &text[blanks..];
    match text.strip_prefix(b"+").unwrap_or(text) {
        [b'0', b'x' | b'X', hex @ ..] if hex.first().is_some_and(u8::is_ascii_hexdigit) => {
            read_digits(hex, 16)
        }
        octal @ [b'0', ..] => read_digits(octal, 8),
        decimal => read_digits(decimal, 10),
    }
}

/// Reads a literal that makes up the whole of `text`.
pub fn parse_literal(text: &[u8]) -> Option<u128> {
    let (number, rest) = read_literal(text)?;
    rest.is_empty().then_some(number)
}
