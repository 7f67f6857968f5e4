//! The value of `--time-style` and TIME_STYLE.

use super::mistake::Mistake;
use super::words::match_word;
use crate::config::TimeStyle;
use crate::diag::{Diagnostics, SERIOUS_TROUBLE};
use crate::locale::{Domain, Locale};

pub const GNU_NAMES: &[&str] = &["full-iso", "long-iso", "iso", "locale"];
/// lsr's own style, which like its own options cannot be abbreviated.
pub const RELATIVE: &str = "relative";

const GNU_STYLES: [TimeStyle; 4] = [
    TimeStyle::Formats([b"%Y-%m-%d %H:%M:%S.%N %z"; 2]),
    TimeStyle::Formats([b"%Y-%m-%d %H:%M"; 2]),
    TimeStyle::Formats([b"%Y-%m-%d ", b"%m-%d %H:%M"]),
    TimeStyle::Locale,
];

pub fn parse(
    mut value: &'static [u8],
    locale: &Locale,
    diagnostics: &Diagnostics<'_>,
) -> Result<TimeStyle, Mistake> {
    while let Some(rest) = value.strip_prefix(b"posix-") {
        if locale.time_locale().is_none() {
            return Ok(TimeStyle::Locale);
        }
        value = rest;
    }
    if let Some(format) = value.strip_prefix(b"+") {
        return match format.split(|&byte| byte == b'\n').collect::<Vec<_>>()[..] {
            [both] => Ok(TimeStyle::Formats([both; 2])),
            [old, recent] => Ok(TimeStyle::Formats([old, recent])),
            _ => Err(Mistake::plain(&[&diagnostics.format(
                Domain::Coreutils,
                "invalid time style format %s",
                &[&diagnostics.quote(format)],
            )])),
        };
    }
    if value == RELATIVE.as_bytes() {
        return Ok(TimeStyle::Relative);
    }
    match_word(value, GNU_NAMES)
        .map(|index| GNU_STYLES[index])
        .map_err(|mismatch| {
            let mut valid = diagnostics.translate(Domain::Coreutils, b"Valid arguments are:\n");
            valid.extend(
                GNU_NAMES
                    .iter()
                    .flat_map(|name| [b"  - [posix-]", name.as_bytes(), b"\n"].concat()),
            );
            let last = b"  - +FORMAT (e.g., +%H:%M) for a 'date'-style format\n";
            valid.extend(diagnostics.translate(Domain::Coreutils, last));
            Mistake::word(
                diagnostics,
                mismatch,
                value,
                b"time style",
                valid,
                SERIOUS_TROUBLE,
            )
        })
}
