//! How numbers, fractions of a second and a zone's offset are written under a spec.

use super::spec::Spec;
use crate::bytes::number;
use crate::locale::Offset;

/// A number to print, with the default width of its conversion.
#[derive(Clone, Copy)]
pub struct Number {
    pub sign: Option<u8>,
    pub magnitude: u64,
    /// The number is padded to this width, unless the spec has another.
    pub usual_width: usize,
}

impl Number {
    pub fn new(value: i64, usual_width: usize) -> Self {
        Self {
            sign: (value < 0).then_some(b'-'),
            magnitude: value.unsigned_abs(),
            usual_width,
        }
    }

    /// With the `+` flag, a year that is or may be longer than usual gets a sign.
    pub fn year(value: i64, usual_width: usize, spec: Spec) -> Self {
        let mut year = Self::new(value, usual_width);
        let width = number::digit_count(year.magnitude).max(spec.width.unwrap_or(0));
        if value >= 0 && spec.pad == Some(b'+') && width > usual_width {
            year.sign = Some(b'+');
        }
        year
    }

    pub fn push(self, out: &mut Vec<u8>, spec: Spec) {
        push_padded(
            out,
            self.sign,
            itoa::Buffer::new().format(self.magnitude).as_bytes(),
            self.usual_width,
            spec,
        );
    }
}

/// Spaces go before the sign, and zeros after it.
fn push_padded(out: &mut Vec<u8>, sign: Option<u8>, body: &[u8], usual_width: usize, spec: Spec) {
    let length = body.len() + usize::from(sign.is_some());
    let missing = spec.width.unwrap_or(usual_width).saturating_sub(length);
    let fill = spec.fill(b'0');
    if fill == Some(b' ') {
        out.resize(out.len() + missing, b' ');
    }
    if let Some(sign) = sign {
        out.push(sign);
    }
    if fill == Some(b'0') {
        out.resize(out.len() + missing, b'0');
    }
    out.extend_from_slice(body);
}

/// `%N` is a fraction: the width cuts digits off, and padding replaces trailing zeros.
pub fn push_fraction(out: &mut Vec<u8>, nanoseconds: u32, spec: Spec) {
    let start = out.len();
    let width = spec.width.filter(|&width| width > 0).unwrap_or(9);
    number::push_padded(out, nanoseconds.into(), 9, b'0');
    out.truncate(start + width);
    while out.len() > start + 1 && out.ends_with(b"0") {
        out.pop();
    }
    if let Some(fill) = spec.fill(b'0') {
        out.resize(start + width, fill);
    }
}

/// Writes `%z` with up to three colons.
pub fn push_offset(out: &mut Vec<u8>, offset: Offset<'_>, colons: usize, spec: Spec) {
    // A zone without a known offset has the name `-00`, and keeps that sign.
    let is_unknown = offset.seconds_east == 0 && offset.abbreviation.starts_with(b"-");
    let sign = Some(if offset.seconds_east < 0 || is_unknown {
        b'-'
    } else {
        b'+'
    });
    let total = u64::from(offset.seconds_east.unsigned_abs());
    let hours = total / 3600;
    let minutes = total / 60 % 60;
    let seconds = total % 60;
    if colons == 0 {
        push_padded(
            out,
            sign,
            itoa::Buffer::new().format(hours * 100 + minutes).as_bytes(),
            5,
            spec,
        );
        return;
    }
    // `%:::z` shows no more than it must.
    let parts: &[u64] = match colons {
        1 => &[minutes],
        3 if minutes == 0 && seconds == 0 => &[],
        3 if seconds == 0 => &[minutes],
        _ => &[minutes, seconds],
    };
    // The hours are padded as if they stood alone, in what the other parts leave of the width.
    let width = spec
        .width
        .map(|width| width.saturating_sub(3 * parts.len()));
    push_padded(
        out,
        sign,
        itoa::Buffer::new().format(hours).as_bytes(),
        3,
        Spec { width, ..spec },
    );
    for &part in parts {
        out.push(b':');
        number::push_padded(out, part, 2, b'0');
    }
}
