//! Sizes: the spellings of a block size, and numbers scaled by one. Scaling always rounds up.

use crate::bytes::number;
use crate::locale::Punctuation;

const PREFIXES: &[u8] = b"KMGTPEZY";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The bytes in one printed unit. `None` picks a unit for each number, as `-h` does.
    unit: Option<u64>,
    /// The base of the unit's letter, 1000 or 1024. `None` if numbers carry no letter.
    base: Option<u16>,
    /// Whether `B` or `iB` follows the letter.
    names_bytes: bool,
    grouped: bool,
}

/// What is wrong with a block size. GNU still uses the number, if any, of a malformed environment
/// variable.
#[derive(Debug, PartialEq, Eq)]
pub enum BlockSizeError {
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

    pub fn parse(text: &[u8]) -> Result<Self, BlockSizeError> {
        match text.strip_prefix(b"'") {
            Some(rest) => Ok(Self {
                grouped: true,
                ..Self::parse_ungrouped(rest)?
            }),
            None => Self::parse_ungrouped(text),
        }
    }

    fn parse_ungrouped(text: &[u8]) -> Result<Self, BlockSizeError> {
        let first = text.first().ok_or(BlockSizeError::Invalid)?;
        if b"human-readable".starts_with(text) {
            return Ok(Self::HUMAN);
        }
        if b"si".starts_with(text) {
            return Ok(Self::SI);
        }
        match number::read_literal(text) {
            Some((0, _)) => Err(BlockSizeError::Invalid),
            Some((count, suffix)) => Self::of_multiple(count, suffix),
            None if PREFIXES.contains(&first.to_ascii_uppercase()) => Self::of_bare_unit(text),
            None => Err(BlockSizeError::Invalid),
        }
    }

    fn of_multiple(count: u128, mut suffix: &[u8]) -> Result<Self, BlockSizeError> {
        let factor = take_factor(&mut suffix);
        let unit = u64::try_from(count.saturating_mul(factor));
        let scale = Self::of(unit.unwrap_or(u64::MAX));
        if !suffix.is_empty() {
            Err(BlockSizeError::Suffix(scale))
        } else if unit.is_err() {
            Err(BlockSizeError::TooLarge(scale))
        } else {
            Ok(scale)
        }
    }

    /// A unit that has no number before it is shown after each size.
    fn of_bare_unit(text: &[u8]) -> Result<Self, BlockSizeError> {
        let names_bytes = text.ends_with(b"B");
        let is_decimal = names_bytes && !text.ends_with(b"iB");
        Ok(Self {
            base: Some(if is_decimal { 1000 } else { 1024 }),
            names_bytes,
            ..Self::of_multiple(1, text)?
        })
    }

    pub fn uses_punctuation(self) -> bool {
        self.grouped || self.unit.is_none()
    }

    /// Appends `count` blocks of `block` bytes each.
    pub fn push(self, out: &mut Vec<u8>, count: u128, block: u64, punctuation: &Punctuation) {
        let bytes = count * u128::from(block);
        let base = u128::from(self.base.unwrap_or(1024));
        let amount = match self.unit {
            Some(1) => Amount::whole(bytes, 0),
            Some(unit) => {
                let unit = u128::from(unit);
                Amount::whole(bytes.div_ceil(unit), (unit - 1).ilog(base) + 1)
            }
            None => Amount::in_fitting_unit(bytes, base),
        };
        let whole = amount.whole;
        if self.grouped {
            let separator = punctuation.thousands_separator;
            push_grouped(
                out,
                itoa::Buffer::new().format(whole).as_bytes(),
                punctuation.grouping,
                separator,
            );
        } else if let Ok(usual) = u64::try_from(whole) {
            number::push(out, usual);
        } else {
            number::push(out, whole);
        }
        if let Some(tenth) = amount.tenth {
            out.extend_from_slice(punctuation.decimal_point);
            out.push(b'0' + tenth);
        }
        if self.base.is_some() && amount.power > 0 {
            self.push_unit(out, amount.power);
        }
    }

    fn push_unit(self, out: &mut Vec<u8>, power: u32) {
        let is_decimal = self.base == Some(1000);
        if is_decimal && power == 1 {
            out.push(b'k');
        } else {
            out.push(PREFIXES[power as usize - 1]);
        }
        if self.names_bytes {
            out.extend_from_slice(if is_decimal { b"B" } else { b"iB" });
        }
    }
}

/// Takes a unit such as `K`, `MB` or `GiB` from `suffix`, and returns its bytes. No unit counts as
/// 1.
fn take_factor(suffix: &mut &[u8]) -> u128 {
    let letter = match suffix.first() {
        // The larger prefixes have no lower-case spelling.
        Some(letter @ (b'k' | b'm' | b'g' | b't')) => letter.to_ascii_uppercase(),
        Some(letter) => *letter,
        None => return 1,
    };
    let Some(index) = PREFIXES.iter().position(|&prefix| prefix == letter) else {
        return 1;
    };
    let power = index as u32 + 1;
    match &suffix[1..] {
        [b'B' | b'D', rest @ ..] => {
            *suffix = rest;
            1000_u128.pow(power)
        }
        [b'i', b'B', rest @ ..] | rest => {
            *suffix = rest;
            1024_u128.pow(power)
        }
    }
}

/// A size as it is printed.
struct Amount {
    whole: u128,
    tenth: Option<u8>,
    /// The unit is this power of the base.
    power: u32,
}

impl Amount {
    fn whole(whole: u128, power: u32) -> Self {
        Self {
            whole,
            tenth: None,
            power,
        }
    }

    fn tenths(tenths: u128, power: u32) -> Self {
        Self {
            whole: tenths / 10,
            tenth: Some((tenths % 10) as u8),
            power,
        }
    }

    /// Picks the largest unit that fits. A number below 10 gets one decimal.
    fn in_fitting_unit(bytes: u128, base: u128) -> Self {
        let mut unit = 1;
        let mut power = 0;
        while bytes >= unit * base && (power as usize) < PREFIXES.len() {
            unit *= base;
            power += 1;
        }
        let tenths = (bytes * 10).div_ceil(unit);
        let whole = bytes.div_ceil(unit);
        if power > 0 && tenths < 100 {
            Self::tenths(tenths, power)
        } else if whole == base && (power as usize) < PREFIXES.len() {
            // Rounding up has reached the next unit.
            Self::tenths(10, power + 1)
        } else {
            Self::whole(whole, power)
        }
    }
}

fn push_grouped(out: &mut Vec<u8>, digits: &[u8], grouping: &[u8], separator: &[u8]) {
    let size = grouping.first().map_or(0, |&size| usize::from(size));
    if size == 0 || size >= digits.len() {
        out.extend_from_slice(digits);
        return;
    }
    let (higher, group) = digits.split_at(digits.len() - size);
    // The last size repeats.
    let higher_grouping = if grouping.len() > 1 {
        &grouping[1..]
    } else {
        grouping
    };
    push_grouped(out, higher, higher_grouping, separator);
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
            .push(&mut out, bytes.into(), 1, &indian);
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
                scale.push(&mut out, count.into(), block, &punctuation);
                assert!(out.len() <= 40 && out[0].is_ascii_digit());
                // Rounding is upwards, so only zero is shown as zero.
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
        if let Ok(scale) | Err(BlockSizeError::Suffix(scale) | BlockSizeError::TooLarge(scale)) =
            parsed
        {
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
