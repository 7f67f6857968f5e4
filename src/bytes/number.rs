//! Integers to and from text, without the cost and size of `core::fmt`.

/// A parsed number saturates at this value, which is beyond any 64-bit limit and far from
/// overflowing.
const LARGEST_READ: u128 = 1 << 100;

/// The digits of a number, for a message or an argument.
pub fn decimal(number: impl itoa::Integer) -> Vec<u8> {
    itoa::Buffer::new().format(number).into()
}

pub fn digit_count(number: u64) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// Appends a number, right-aligned in `width` columns of `fill`.
pub fn push_padded(out: &mut Vec<u8>, number: u64, width: usize, fill: u8) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    out.resize(out.len() + width.saturating_sub(digits.len()), fill);
    out.extend_from_slice(digits);
}

pub fn push(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the lowest `count` digits of a number in base `1 << bits`, in lower case.
pub fn push_bits(out: &mut Vec<u8>, number: u32, bits: u32, count: u32) {
    let mask = (1 << bits) - 1;
    for position in (0..count).rev() {
        let digit = (number >> (bits * position)) & mask;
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
