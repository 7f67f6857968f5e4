//! How many columns text fills on a terminal.

use crate::locale::Locale;

pub fn is_printable_ascii(text: &[u8]) -> bool {
    // Without an early exit, this compiles to vector instructions.
    text.iter()
        .fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
}

/// `None` if some character is invalid or unprintable.
pub fn of(text: &[u8], locale: &Locale) -> Option<usize> {
    if is_printable_ascii(text) {
        return Some(text.len());
    }
    let charset = locale.charset();
    charset
        .characters(text)
        .map(|(character, _)| charset.width(character.code?))
        .sum()
}

/// GNU ls gives this width to a name that it cannot measure. It is -1 in unsigned arithmetic, and
/// layouts come out the same as GNU's only if sums with it wrap around.
pub const UNMEASURABLE: usize = usize::MAX;

/// In a single-byte locale, unprintable bytes fill nothing. In any other they spoil the whole name.
pub fn of_name(name: &[u8], locale: &Locale) -> usize {
    of(name, locale).unwrap_or_else(|| match locale.charset() {
        charset if charset.is_single_byte() => name
            .iter()
            .filter(|&&byte| charset.is_printable(byte.into()))
            .count(),
        _ => UNMEASURABLE,
    })
}

/// Appends `text` with a question mark for each invalid or unprintable character.
pub fn push_printable(out: &mut Vec<u8>, text: &[u8], locale: &Locale) {
    let charset = locale.charset();
    for (character, bytes) in charset.characters(text) {
        out.extend_from_slice(
            if character
                .code
                .and_then(|code| charset.width(code))
                .is_some()
            {
                bytes
            } else {
                b"?"
            },
        );
    }
}
