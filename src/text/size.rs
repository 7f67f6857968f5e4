//! Sizes: the spellings of a block size, and numbers scaled by one. Scaling always rounds up.

use crate::locale::Punctuation;
use crate::text::number::{self, Digits};

const PREFIXES: &[u8] = b"KMGTPEZY";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The bytes in one printed unit. `None` picks a unit for each number, as `-h` does.
    unit: Option<u64>,
    /// 1000 or 1024, if numbers carry a letter.
    base: Option<u16>,
    /// Whether `B` or `iB` follows the letter.
    names_bytes: bool,
    grouped: bool,
}

/// What is wrong with a block size. GNU still uses the number, if any, of a flawed variable.
#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    Invalid,
    Suffix(Scale),
    TooLarge(Scale),
}

impl Scale {
    pub const HUMAN: Self = Self {
        unit: None,
        base: Some(1024),
        names_bytes: false,
        grouped: false,
    };
    pub const SI: Self = Self {
        base: Some(1000),
        ..Self::HUMAN
    };

    pub const fn of(unit: u64) -> Self {
        Self {
            unit: Some(unit),
            base: None,
            names_bytes: false,
            grouped: false,
        }
    }

    pub fn parse(text: &[u8]) -> Result<Self, Flaw> {
        let (grouped, text) = text
            .strip_prefix(b"'")
            .map_or((false, text), |rest| (true, rest));
        for (word, scale) in [("human-readable", Self::HUMAN), ("si", Self::SI)] {
            if !text.is_empty() && word.as_bytes().starts_with(text) {
                return Ok(Self { grouped, ..scale });
            }
        }
        let counted = number::read_literal(text);
        let has_letter = text
            .first()
            .is_some_and(|first| PREFIXES.contains(&first.to_ascii_uppercase()));
        let (count, suffix) = counted
            .or(has_letter.then_some((1, text)))
            .filter(|(count, _)| *count > 0)
            .ok_or(Flaw::Invalid)?;
        let letter = suffix.first().map(|&letter| {
            if b"kmgt".contains(&letter) {
                letter - 32
            } else {
                letter
            }
        });
        let (factor, rest) = match PREFIXES.iter().position(|&prefix| Some(prefix) == letter) {
            None => (1, suffix),
            Some(index) => {
                let (base, rest): (u128, _) = match &suffix[1..] {
                    [b'i', b'B', rest @ ..] => (1024, rest),
                    [b'B' | b'D', rest @ ..] => (1000, rest),
                    rest => (1024, rest),
                };
                (base.pow(index as u32 + 1), rest)
            }
        };
        let unit = u64::try_from(count.saturating_mul(factor));
        let plain = Self::of(unit.unwrap_or(u64::MAX));
        match (rest, unit, counted) {
            ([_, ..], ..) => Err(Flaw::Suffix(plain)),
            (_, Err(_), _) => Err(Flaw::TooLarge(plain)),
            (_, _, Some(_)) => Ok(Self { grouped, ..plain }),
            // A bare unit is shown after each number.
            (_, _, None) => {
                let names_bytes = text.ends_with(b"B");
                let base = if names_bytes && !text.ends_with(b"iB") {
                    1000
                } else {
                    1024
                };
                Ok(Self {
                    base: Some(base),
                    names_bytes,
                    grouped,
                    ..plain
                })
            }
        }
    }

    pub fn uses_punctuation(self) -> bool {
        self.grouped || self.unit.is_none()
    }

    /// Appends `count` blocks of `block` bytes each.
    pub fn push(self, out: &mut Vec<u8>, count: u64, block: u64, punctuation: &Punctuation) {
        let bytes = u128::from(count) * u128::from(block);
        let base = u128::from(self.base.unwrap_or(1024));
        let (whole, tenth, power) = match self.unit {
            Some(1) => (bytes, None, 0),
            Some(unit) => (
                bytes.div_ceil(unit.into()),
                None,
                (u128::from(unit) - 1).ilog(base) + 1,
            ),
            None => fit_unit(bytes, base),
        };
        let whole = u64::try_from(whole).unwrap_or(u64::MAX);
        if self.grouped {
            push_grouped(
                out,
                &Digits::of(whole),
                punctuation.grouping,
                punctuation.thousands_separator,
            );
        } else {
            number::push(out, whole);
        }
        if let Some(tenth) = tenth {
            out.extend_from_slice(punctuation.decimal_point);
            out.push(b'0' + tenth);
        }
        if self.base.is_some() && power > 0 {
            out.push(if (base, power) == (1000, 1) {
                b'k'
            } else {
                PREFIXES[power as usize - 1]
            });
            if self.names_bytes {
                out.extend_from_slice(if base == 1024 { b"iB" } else { b"B" });
            }
        }
    }
}

/// The whole part, the decimal if the number is below 10, and the power of `base`.
fn fit_unit(bytes: u128, base: u128) -> (u128, Option<u8>, u32) {
    let (mut unit, mut power) = (1, 0);
    while bytes >= unit * base {
        (unit, power) = (unit * base, power + 1);
    }
    match ((bytes * 10).div_ceil(unit), bytes.div_ceil(unit)) {
        (tenths @ ..100, _) if power > 0 => (tenths / 10, Some((tenths % 10) as u8), power),
        (_, whole) if whole == base => (1, Some(0), power + 1),
        (_, whole) => (whole, None, power),
    }
}

fn push_grouped(out: &mut Vec<u8>, digits: &[u8], grouping: &[u8], separator: &[u8]) {
    let size = grouping.first().map_or(0, |&size| usize::from(size));
    if size == 0 || size >= digits.len() {
        return out.extend_from_slice(digits);
    }
    let (higher, group) = digits.split_at(digits.len() - size);
    push_grouped(
        out,
        higher,
        &grouping[usize::from(grouping.len() > 1)..],
        separator,
    );
    out.extend_from_slice(separator);
    out.extend_from_slice(group);
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::property::check;

    fn show(block_size: &str, bytes: u64) -> String {
        let indian = Punctuation {
            decimal_point: b".",
            thousands_separator: b",",
            grouping: &[3, 2],
        };
        let mut out = Vec::new();
        Scale::parse(block_size.as_bytes())
            .unwrap()
            .push(&mut out, bytes, 1, &indian);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn human_sizes_round_up() {
        let shown = [1023, 1024, 1025, 10_239, 10_241, 1_047_553, u64::MAX]
            .map(|bytes| show("human", bytes));
        assert_eq!(shown, ["1023", "1.0K", "1.1K", "10K", "11K", "1.0M", "16E"]);
    }

    #[test]
    fn a_bare_unit_is_shown_and_a_quote_groups_digits() {
        let shown =
            ["K", "1K", "kB", "KiB", "si", "'1"].map(|block_size| show(block_size, 12_345_678));
        assert_eq!(
            shown,
            [
                "12057K",
                "12057",
                "12346kB",
                "12057KiB",
                "13M",
                "1,23,45,678"
            ]
        );
    }

    /// Scales numbers of every size, and checks what must hold for any scale.
    pub fn use_scale(scale: Scale) {
        let punctuation = Punctuation {
            decimal_point: b",",
            thousands_separator: b".",
            grouping: b"\x03\x02",
        };
        for count in [
            0,
            1,
            999,
            1023,
            1024,
            10_239,
            (1 << 60) - 1,
            i64::MAX as u64,
            u64::MAX,
        ] {
            for block in [1, 512] {
                let mut out = Vec::new();
                scale.push(&mut out, count, block, &punctuation);
                assert!(out.len() <= 32 && out[0].is_ascii_digit());
                // Rounding is upwards, so only nothing is shown as nothing.
                assert_eq!(out[0] == b'0', count == 0);
            }
        }
    }

    fn block_size(input: &'static [u8]) {
        let parsed = Scale::parse(input);
        if let (Some(b'1'..=b'9'), Ok(Ok(unit))) =
            (input.first(), str::from_utf8(input).map(str::parse))
        {
            assert_eq!(parsed, Ok(Scale::of(unit)));
        }
        if let Ok(scale) | Err(Flaw::Suffix(scale) | Flaw::TooLarge(scale)) = parsed {
            use_scale(scale);
        }
    }

    #[test]
    fn any_block_size_scales_any_number() {
        check(
            20_000,
            "' + - \t 0 0x 1 7 1024 18446744073709551615 k K M E Z Y e p B iB D si h",
            block_size,
        );
    }
}
