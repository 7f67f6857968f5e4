//! What can stand between `%` and a conversion.

use super::LONGEST_RESULT;
use crate::bytes::number;

/// The flags, width and modifier between `%` and the conversion.
#[derive(Clone, Copy, Default)]
pub struct Spec {
    /// The padding flag: one of `_`, `-`, `0` and `+`.
    pub pad: Option<u8>,
    pub upper_case: bool,
    pub swap_case: bool,
    pub width: Option<usize>,
    /// The modifier `E` or `O`.
    pub modifier: Option<u8>,
}

impl Spec {
    pub fn read(format: &mut &[u8]) -> Self {
        let mut spec = Self::default();
        while let [flag @ (b'_' | b'-' | b'0' | b'+' | b'^' | b'#'), rest @ ..] = *format {
            match flag {
                b'^' => spec.upper_case = true,
                b'#' => spec.swap_case = true,
                _ => spec.pad = Some(*flag),
            }
            *format = rest;
        }
        if let Some((width, rest)) = number::read_digits(format, 10) {
            // Any width beyond the longest result has the same effect.
            spec.width = Some(width.min(2 * LONGEST_RESULT as u128) as usize);
            *format = rest;
        }
        if let [modifier @ (b'E' | b'O'), rest @ ..] = *format {
            spec.modifier = Some(*modifier);
            *format = rest;
        }
        spec
    }

    /// The same spec, with `pad` if it has no such flag of its own.
    pub fn or_pad(self, pad: Option<u8>) -> Self {
        Self {
            pad: self.pad.or(pad),
            ..self
        }
    }

    /// Whether the modifier can go with the conversion.
    pub fn allows(self, conversion: u8) -> bool {
        match self.modifier {
            Some(b'E') => b"cCnpPqrRstTuxXyYzZ".contains(&conversion),
            Some(_) => !b"aAcDFxX".contains(&conversion),
            None => true,
        }
    }

    /// The byte to pad with, or `None` for no padding.
    pub fn fill(self, default: u8) -> Option<u8> {
        match self.pad {
            Some(b'-') => None,
            Some(b'_') => Some(b' '),
            Some(_) => Some(b'0'),
            None => Some(default),
        }
    }
}
