//! Natural order, in which case makes no difference and numbers compare by value.
//!
//! A name is rewritten as a text that has this order when it is compared in the ordinary way. The
//! result is still text, so the locale can collate it.

/// Appends `name` in lower case, with each number after the count of its digits.
pub fn push_text(text: &mut Vec<u8>, name: &[u8], is_utf8: bool) {
    let mut rest = name;
    loop {
        rest = match rest {
            [] => return,
            [b'0'..=b'9', ..] => push_number(text, rest),
            [lead @ 0xc2..=0xdf, trail @ 0x80..=0xbf, after @ ..] if is_utf8 => {
                let code = lower_case(u16::from(lead & 0x1f) << 6 | u16::from(trail & 0x3f));
                text.extend([0xc0 | (code >> 6) as u8, 0x80 | (code & 0x3f) as u8]);
                after
            }
            [byte, after @ ..] => {
                text.push(byte.to_ascii_lowercase());
                after
            }
        };
    }
}

/// Appends the number that `name` starts with, and returns what follows it.
fn push_number<'a>(text: &mut Vec<u8>, name: &'a [u8]) -> &'a [u8] {
    let length = name.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let zeros = name.iter().take_while(|&&byte| byte == b'0').count();
    // A file's name has at most 255 bytes, so three digits can count those of any number in it.
    let count = length - zeros;
    text.extend([count / 100, count / 10, count].map(|digit| b'0' + (digit % 10) as u8));
    text.extend_from_slice(&name[zeros..length]);
    &name[length..]
}

/// Lower-cases a letter of the Latin, Greek or Cyrillic alphabet. A locale that collates folds the
/// others itself, and Unicode's full table would be a large part of the program.
fn lower_case(code: u16) -> u16 {
    match code {
        0xc0..=0xd6 | 0xd8..=0xde | 0x391..=0x3ab | 0x410..=0x42f => code + 0x20,
        0x400..=0x40f => code + 0x50,
        0x100..=0x12f | 0x132..=0x137 | 0x14a..=0x177 => code | 1,
        0x139..=0x148 | 0x179..=0x17e => code + (code & 1),
        _ => code,
    }
}

#[cfg(test)]
mod tests {
    fn text(name: &str) -> Vec<u8> {
        let mut text = Vec::new();
        super::push_text(&mut text, name.as_bytes(), true);
        text
    }

    #[test]
    fn a_known_order() {
        let names = "0 2 010 99999999999999999999999 a a1b2 A1b10 a2 apple Banana file2 File10";
        assert!(names.split(' ').map(text).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn case_and_leading_zeros_make_no_difference() {
        assert_eq!(text("ÉŁŽĄ-ΩЖЁ×007"), text("éłžą-ωжё×7"));
    }
}
