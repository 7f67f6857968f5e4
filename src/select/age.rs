//! `--newer` and `--older`.

use std::cmp::Ordering;
use std::ffi::CString;

use rustix::fs::{AtFlags, CWD, StatxFlags};

use super::totals::DirectoryTotals;
use super::{BadValue, Parent, Test, TestOptions};
use crate::bytes::number;
use crate::entry::{Entry, Timestamp, Unknown};
use crate::facts::{Facts, TimeField};
use crate::locale::Zone;
use crate::locale::calendar::{Date, SECONDS_PER_DAY};
use crate::sys::file;

pub const EXAMPLES: &[&str] = &["1h", "1d", "1w", "1mo", "1y", "today", "yesterday"];

const MALFORMED: BadValue = BadValue::new(
    "time",
    "use an age, a date or a file, as in 90min, 3d, today, '2021-03-04 12:00' or ./file",
);

pub struct Age {
    wanted: Ordering,
    /// The time to compare with, for each [`TimeField`]. The four differ only for a reference file.
    moments: [Timestamp; 4],
    /// Whether an equal time passes. A day includes its start, but no file is newer than itself.
    includes_moment: bool,
    time: TimeField,
    totals: Option<&'static DirectoryTotals>,
}

impl Age {
    pub fn parse(wanted: Ordering, value: &[u8]) -> Result<Self, BadValue> {
        let is_file = [&b"/"[..], b"./", b"../"]
            .iter()
            .any(|start| value.starts_with(start));
        let moments = if is_file {
            times_of_file(value).ok_or(BadValue::new(
                "time",
                "no such file can be accessed; give one as in ./file",
            ))?
        } else {
            [moment(
                value.trim_ascii(),
                Timestamp::now(),
                &Zone::from_environment(),
            )?; 4]
        };
        Ok(Self {
            wanted,
            moments,
            includes_moment: wanted.is_gt() && !is_file,
            time: TimeField::Modification,
            totals: None,
        })
    }
}

impl Test for Age {
    fn needs(&self) -> Facts {
        Facts::of_time(self.time) | self.totals.map_or(Facts::empty(), |_| Facts::INODE)
    }

    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        let moment = self.moments[self.time as usize];
        let ordering = match self.totals.filter(|_| entry.mode.is_directory()) {
            Some(totals) => totals.compare(entry, parent, |sums, own| {
                sums.touched.unwrap_or(own.time).cmp(&moment)
            })?,
            None => entry.try_time(self.time)?.map(|time| time.cmp(&moment)),
        };
        Ok(ordering == Some(self.wanted)
            || (self.includes_moment && ordering == Some(Ordering::Equal)))
    }

    fn configure(&mut self, options: &TestOptions) -> Result<(), &'static str> {
        (self.time, self.totals) = (options.time, options.times);
        match self.moments[self.time as usize] {
            Timestamp::UNKNOWN => Err("the file of --newer or --older has no birth time"),
            _ => Ok(()),
        }
    }
}

fn times_of_file(path: &[u8]) -> Option<[Timestamp; 4]> {
    let mask = StatxFlags::BASIC_STATS | StatxFlags::BTIME;
    let status = file::stat(CWD, &CString::new(path).ok()?, AtFlags::empty(), mask).ok()?;
    Some(Timestamp::all_of(&status))
}

fn moment(text: &[u8], now: Timestamp, zone: &Zone) -> Result<Timestamp, BadValue> {
    let today =
        (now.seconds + i64::from(zone.at(now.seconds).seconds_east)).div_euclid(SECONDS_PER_DAY);
    let seconds = match text {
        b"today" => from_local(today * SECONDS_PER_DAY, zone),
        b"yesterday" => from_local((today - 1) * SECONDS_PER_DAY, zone),
        [_, _, _, _, b'-', ..] => iso_moment(text, zone).ok_or(MALFORMED)?,
        _ if is_date_in_other_order(text) => {
            return Err(BadValue::new(
                "time",
                "the order of day and month is ambiguous; write the year first, as in 2021-03-04",
            ));
        }
        _ => {
            let age = str::from_utf8(text.strip_suffix(b" ago").unwrap_or(text))
                .map_err(|_| MALFORMED)?;
            let age = humantime::parse_duration(&with_clear_units(age)?).map_err(|_| MALFORMED)?;
            let seconds = now.seconds.saturating_sub_unsigned(age.as_secs());
            return Ok(Timestamp { seconds, ..now });
        }
    };
    Ok(Timestamp {
        seconds,
        nanoseconds: 0,
    })
}

/// Spells `mo` out, and refuses `m`, `M` and `ms`: people mean minutes by each, and months too.
fn with_clear_units(age: &str) -> Result<String, BadValue> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    let mut clear = Vec::new();
    for run in age
        .as_bytes()
        .chunk_by(|one, next| is_letter(one) == is_letter(next))
    {
        match run {
            b"mo" => clear.extend_from_slice(b"months"),
            b"m" | b"M" | b"ms" => {
                let digits = clear
                    .trim_ascii_end()
                    .rsplit(|&byte| !byte.is_ascii_digit() && byte != b'.')
                    .next();
                // The advice repeats the user's number, unless it is missing or absurdly long.
                let count = digits
                    .and_then(|digits| str::from_utf8(digits).ok())
                    .filter(|digits| (1..=20).contains(&digits.len()))
                    .unwrap_or("6");
                return Err(BadValue(
                    "time",
                    format!("write {count}min for minutes, or {count}mo for months").into(),
                ));
            }
            _ => clear.extend_from_slice(run),
        }
    }
    String::from_utf8(clear).map_err(|_| MALFORMED)
}

fn is_date_in_other_order(text: &[u8]) -> bool {
    let date = text.split(|&byte| byte == b' ').next().unwrap_or_default();
    let is_number = |part: &&[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    date.split(|byte| b"/.-".contains(byte))
        .filter(is_number)
        .count()
        == 3
}

/// Parses `2021-03-04`, with an optional `12:00` or `12:00:30`, and an optional `Z` or `+01:00`.
fn iso_moment(mut text: &[u8], zone: &Zone) -> Option<i64> {
    let year = take_number(&mut text, b"", 4, 9999)?;
    let month = take_number(&mut text, b"-", 2, 12).filter(|&month| month > 0)? as u8;
    let day = take_number(&mut text, b"-", 2, 31)? as u8;
    let date = Date { year, month, day };
    (Date::from_days(date.to_days()) == date).then_some(())?;
    let mut seconds = date.to_days() * SECONDS_PER_DAY;
    if !text.is_empty() {
        seconds += 3600 * take_number(&mut text, b"T ", 2, 23)?
            + 60 * take_number(&mut text, b":", 2, 59)?;
        seconds += take_number(&mut text, b":", 2, 59).unwrap_or(0);
    }
    let sign = match text {
        b"" => return Some(from_local(seconds, zone)),
        b"Z" => return Some(seconds),
        [b'-', ..] => -1,
        _ => 1,
    };
    let east =
        3600 * take_number(&mut text, b"+-", 2, 23)? + 60 * take_number(&mut text, b":", 2, 59)?;
    text.is_empty().then_some(seconds - sign * east)
}

/// Consumes one of `separators`, if any are given, and `digits` digits. On failure `text` is
/// unchanged.
fn take_number(text: &mut &[u8], separators: &[u8], digits: usize, most: i64) -> Option<i64> {
    let mut rest = *text;
    if !separators.is_empty() {
        rest.split_off_first()
            .filter(|first| separators.contains(first))?;
    }
    let (number, b"") = number::read_digits(rest.split_off(..digits)?, 10)? else {
        return None;
    };
    (number as i64 <= most).then(|| *text = rest)?;
    Some(number as i64)
}

/// The first moment at which the zone's clocks show a time, or at which they have skipped it.
fn from_local(local: i64, zone: &Zone) -> i64 {
    let east_at = |time| i64::from(zone.at(time).seconds_east);
    let before = local - east_at(local - SECONDS_PER_DAY);
    let after = local - east_at(local + SECONDS_PER_DAY);
    let is_true = |time| time + east_at(time) == local;
    if is_true(before) || !is_true(after) {
        before
    } else {
        after
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::check;

    /// 2021-03-28 12:00 UTC. Central Europe's clocks went forward that morning.
    const NOW: Timestamp = Timestamp {
        seconds: 1_616_932_800,
        nanoseconds: 0,
    };

    fn hours_ago(text: &[u8]) -> Option<f64> {
        let moment = moment(text, NOW, &Zone::of_rule(b"CET-1CEST,M3.5.0,M10.5.0/3")).ok()?;
        Some((NOW.seconds as f64 - moment.seconds as f64) / 3600.0)
    }

    #[test]
    fn ages_days_and_dates() {
        for (text, hours) in [
            ("90min", 1.5),
            ("1.5min", 0.025),
            ("1.5mo", 1095.84),
            ("2 days", 48.0),
            ("1w", 168.0),
            ("2mo", 1461.12),
            ("1d 2h ago", 26.0),
            ("today", 13.0),
            ("yesterday", 37.0),
            ("2021-03-28 13:30", 0.5),
            ("2021-03-28T01:00:00", 12.0),
            ("2021-03-28T10:00Z", 2.0),
            ("2021-03-28 10:00-01:30", 0.5),
        ] {
            assert_eq!(hours_ago(text.as_bytes()), Some(hours), "{text}");
        }
        for text in [
            "",
            "3",
            "soon",
            "6m",
            "30M",
            "6ms",
            "1h 30 m",
            "2021-02-29",
            "2021-13-01",
            "2021-00-01",
            "2021-01-00",
            "2021-03-04 25:00",
            "2021-03-04x",
        ] {
            assert_eq!(hours_ago(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn no_age_lies_in_the_future() {
        check(
            20_000,
            "2021 - 03 : T Z + 9999999999999999999 1 . d y min",
            |text| {
                assert!(hours_ago(text).is_none_or(|hours| hours >= 0.0 || text[4] == b'-'));
            },
        );
    }
}
