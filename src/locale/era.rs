//! Eras, such as those of the Japanese calendar, for the `%E` conversions.

use super::calendar::Date;

pub struct Era {
    pub name: &'static [u8],
    /// The format that `%EY` expands to.
    pub layout: &'static [u8],
    pub year: i64,
}

impl Era {
    /// Reads a description of the form `direction:first year:start:end:name:layout`.
    pub(super) fn parse_if_covering(description: &'static [u8], date: Date) -> Option<Self> {
        let mut fields = description.splitn(6, |&byte| byte == b':');
        let counts_up = fields.next()? == b"+";
        let first_year = integer(fields.next()?)?;
        let start = bound(fields.next()?)?;
        let end = bound(fields.next()?)?;
        // An era can run backwards in time.
        if date < start.min(end) || date > start.max(end) {
            return None;
        }
        let elapsed = (date.year - start.year).abs();
        Some(Self {
            name: fields.next()?,
            layout: fields.next()?,
            year: if counts_up {
                first_year + elapsed
            } else {
                first_year - elapsed
            },
        })
    }
}

fn integer(text: &[u8]) -> Option<i64> {
    let number: i32 = str::from_utf8(text).ok()?.parse().ok()?;
    Some(number.into())
}

/// Reads `year/month/day`, or a star for the beginning or the end of time.
fn bound(text: &[u8]) -> Option<Date> {
    match text {
        b"+*" => {
            return Some(Date {
                year: i32::MAX.into(),
                month: 12,
                day: 31,
            });
        }
        b"-*" => return Some(Date::first_of(i32::MIN.into(), 1)),
        _ => {}
    }
    let mut parts = text.split(|&byte| byte == b'/');
    let year = integer(parts.next()?)?;
    Some(Date {
        // A description has no year 0, so its -1 is the year before 1.
        year: if year < 0 { year + 1 } else { year },
        month: integer(parts.next()?)? as u8,
        day: integer(parts.next()?)? as u8,
    })
}
