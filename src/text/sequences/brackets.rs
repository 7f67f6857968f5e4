//! The text that stands for the numbers in a sequence's name, such as `[0001-0120,0122]`.

use super::Numbering;

/// How the numbers of a sequence are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Padded with zeros to this many digits.
    Padded(usize),
    /// `YYYY-MM-DD`, for the number `YYYYMMDD`.
    Dashed,
}

impl Spelling {
    pub fn push(self, out: &mut Vec<u8>, number: u128) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        if let Self::Padded(width) = self {
            out.resize(out.len() + width.saturating_sub(digits.len()), b'0');
        }
        for (index, &digit) in digits.iter().enumerate() {
            out.extend((self == Self::Dashed && matches!(index, 4 | 6)).then_some(b'-'));
            out.push(digit);
        }
    }

    /// The brackets for `numbers`, which must be sorted.
    pub fn brackets(self, numbers: &[u128], numbering: &Numbering) -> Vec<u8> {
        // A dash between two dates would be lost among their own.
        let through = if self == Self::Dashed { ".." } else { "-" };
        let (mut text, suffix) = (Vec::new(), numbering.suffix());
        for [first, last] in numbering.runs(numbers) {
            text.push(if text.is_empty() { b'[' } else { b',' });
            self.push(&mut text, first);
            if last > first {
                text.extend(through.bytes());
                self.push(&mut text, last);
                text.extend(suffix.bytes());
            }
        }
        text.push(b']');
        text
    }

    /// The shortest brackets, which have `sign` for all between the first number and the last.
    pub fn outline(self, [first, last]: [u128; 2], sign: &str) -> Vec<u8> {
        let mut text = vec![b'['];
        self.push(&mut text, first);
        text.extend(sign.bytes());
        self.push(&mut text, last);
        text.push(b']');
        text
    }
}

/// Shortens `brackets` to at most `room` columns, by replacing ranges in the middle with `sign`.
/// The first range and the last stay in any case.
pub fn shorten(brackets: &[u8], room: usize, (sign, sign_width): (&str, usize)) -> Vec<u8> {
    let is_comma = |byte: &u8| *byte == b',';
    let (Some(first), Some(last)) = (
        brackets.iter().position(is_comma),
        brackets.iter().rposition(is_comma),
    ) else {
        return brackets.to_vec();
    };
    if brackets.len() <= room || first == last {
        return brackets.to_vec();
    }
    let for_start = room
        .saturating_sub(sign_width + brackets.len() - last)
        .min(last);
    let end = brackets[..for_start]
        .iter()
        .rposition(is_comma)
        .unwrap_or(first);
    [&brackets[..=end], sign.as_bytes(), &brackets[last..]].concat()
}
