//! `--larger` and `--smaller`.

use std::cmp::Ordering;

use super::totals::DirectoryTotals;
use super::{BadValue, Parent, Test, TestOptions};
use crate::entry::{Entry, Unknown};
use crate::facts::Facts;

pub const EXAMPLES: &[&str] = &["100K", "1M", "10M", "100M", "1G"];

pub struct Size {
    wanted: Ordering,
    bytes: u64,
    totals: Option<&'static DirectoryTotals>,
}

impl Size {
    pub fn parse(wanted: Ordering, value: &[u8]) -> Result<Self, BadValue> {
        // As in `--block-size`, `M` and `MiB` are powers of 1024, and `MB` is one of 1000.
        let is_decimal = matches!(value.trim_ascii_end(), [.., b'b' | b'B']);
        let units = parse_size::Config::new();
        let units = if is_decimal {
            units.with_decimal()
        } else {
            units.with_binary()
        };
        let bytes = units.parse_size(value.trim_ascii());
        let bytes = bytes.map_err(|_| {
            BadValue::new(
                "size",
                "use bytes or a unit, as in 4096, 1.5M or '20 MB', below 16E",
            )
        })?;
        Ok(Self {
            wanted,
            bytes,
            totals: None,
        })
    }
}

impl Test for Size {
    fn needs(&self) -> Facts {
        Facts::SIZE | self.totals.map_or(Facts::empty(), |_| Facts::INODE)
    }

    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        let details = entry.try_details()?;
        let ordering = match self.totals {
            _ if !entry.mode.is_directory() => details.map(|file| file.size.cmp(&self.bytes)),
            Some(totals) => {
                totals.compare(entry, parent, |sums, _| sums.bytes.cmp(&self.bytes.into()))?
            }
            None => None,
        };
        Ok(ordering == Some(self.wanted))
    }

    fn configure(&mut self, options: &TestOptions) -> Result<(), &'static str> {
        self.totals = options.sizes;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_units_are_those_of_block_size() {
        let bytes = |text: &str| {
            Size::parse(Ordering::Less, text.as_bytes())
                .ok()
                .map(|size| size.bytes)
        };
        assert_eq!(
            ["1.5M", "1.5m", "1.5MiB", "1572864"].map(bytes),
            [Some(3 << 19); 4]
        );
        assert_eq!(
            ["1.5 MB", "1500kB", "1500000B"].map(bytes),
            [Some(1_500_000); 3]
        );
        assert_eq!(
            ["", "M", "-1", "big", "1X", "99E", "1,5M"].map(bytes),
            [None; 7]
        );
    }
}
