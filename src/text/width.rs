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
        let width = character.code.and_then(|code| charset.width(code));
        out.extend_from_slice(if width.is_some() { bytes } else { b"?" });
    }
}

/// Whether a character changes the direction of the text around it. Locales call those printable.
pub fn is_bidi_control(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Like [`push_printable`], and hides bidi controls too. GNU ls leaves those in file names.
pub fn push_harmless(out: &mut Vec<u8>, text: &[u8], locale: &Locale) {
    let charset = locale.charset();
    for (character, bytes) in charset.characters(text) {
        let is_harmless = character.code.is_some_and(|code| {
            charset.width(code).is_some() && !char::from_u32(code).is_some_and(is_bidi_control)
        });
        out.extend_from_slice(if is_harmless { bytes } else { b"?" });
    }
}

/// The columns that text fills when a terminal obeys the escape sequences in it. Other unprintable
/// characters fill nothing.
pub fn without_escapes(text: &[u8], locale: &Locale) -> usize {
    if is_printable_ascii(text) {
        return text.len();
    }
    pieces(text, locale).filter_map(|(_, width)| width).sum()
}

/// Each sign that a terminal draws as one with its width, and each escape sequence with `None`. A
/// sign is a character with its accents, a flag, or emoji that are joined.
pub fn clusters<'t>(
    mut text: &'t [u8],
    locale: &'t Locale,
) -> impl Iterator<Item = (&'t [u8], Option<usize>)> {
    const JOINER: u32 = 0x200d;
    let is_skin_tone = |code| matches!(code, 0x1f3fb..=0x1f3ff);
    let is_half_of_flag = |code| matches!(code, 0x1f1e6..=0x1f1ff);
    let code_of = |bytes| {
        locale
            .charset()
            .decode(bytes)
            .and_then(|first| first.code)
            .unwrap_or(0)
    };
    let mut pieces = pieces(text, locale).peekable();
    std::iter::from_fn(move || {
        let (first, mut width) = pieces.next()?;
        let (mut length, mut last) = (first.len(), code_of(first));
        while let Some(sum) = &mut width
            && let Some(&(bytes, Some(more))) = pieces.peek()
        {
            let code = code_of(bytes);
            let ends_flag = length == first.len() && is_half_of_flag(last) && is_half_of_flag(code);
            if !(more == 0 || last == JOINER || is_skin_tone(code) || ends_flag) {
                break;
            }
            pieces.next();
            (length, last, *sum) = (length + bytes.len(), code, *sum + more);
        }
        Some((text.split_off(..length)?, width))
    })
}

/// Each character with its width, and each escape sequence with `None`.
fn pieces<'t>(
    mut text: &'t [u8],
    locale: &'t Locale,
) -> impl Iterator<Item = (&'t [u8], Option<usize>)> {
    let charset = locale.charset();
    std::iter::from_fn(move || {
        let character = charset.decode(text)?;
        let (length, width) = match text {
            [ESCAPE, sequence @ ..] => (text.len() - after_sequence(sequence).len(), None),
            _ => (
                character.length,
                Some(
                    character
                        .code
                        .and_then(|code| charset.width(code))
                        .unwrap_or(0),
                ),
            ),
        };
        Some((text.split_off(..length)?, width))
    })
}

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;

/// What follows a sequence, given the bytes after its escape character. The forms are ECMA-48's.
fn after_sequence(text: &[u8]) -> &[u8] {
    let end = match text {
        [b'[', rest @ ..] => rest
            .iter()
            .position(|&byte| byte >= b'@')
            .map(|last| last + 2),
        // A string ends with a bell, or with a second sequence that is then skipped in its turn.
        [b']' | b'P' | b'_' | b'^', ..] => {
            text.iter().position(|&byte| byte == BELL || byte == ESCAPE)
        }
        _ => text
            .iter()
            .position(|&byte| byte >= b'0')
            .map(|last| last + 1),
    };
    &text[end.unwrap_or(text.len())..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_take_no_room() {
        for (text, columns) in [
            ("\x1b[38;5;4m12\x1b[0m:語", 5),
            ("\x1b]8;;file:///x\x1b\\ab\x1b]8;;\x07c", 3),
            ("a\x1b(B\x1b[mb", 2),
            ("a\x1b[1", 1),
            ("a\x1b", 1),
        ] {
            assert_eq!(
                without_escapes(text.as_bytes(), &Locale::fixed(true)),
                columns,
                "{text:?}"
            );
        }
    }
}
