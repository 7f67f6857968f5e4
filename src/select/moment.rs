//! The value of `--newer` and `--older`: an age, or a moment as people and programs write one.

use super::BadValue;
use crate::entry::Timestamp;
use crate::locale::Zone;
use crate::locale::calendar::{Date, SECONDS_PER_DAY};

const MALFORMED: BadValue = BadValue::new(
    "time",
    "use an age, a date or a file, as in 90min, 3d, today, 9:00, '2021-03-04 12:00' or ./file",
);
const FOREIGN_ZONE: BadValue = BadValue::new(
    "time",
    "its zone is not yours at that date; write the offset, as in '2021-03-04 12:00 +0100'",
);
const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const HOUR: i64 = 3600;
const LONGEST_ZONE_NAME: usize = 5;

/// The words of a date and a time. They come in any order, as `date`, git and `stat` differ in it.
#[derive(Default)]
struct Parts<'t> {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    /// The day of the week only repeats a date, and means nothing without one.
    weekday: Option<()>,
    /// The time since midnight.
    clock: Option<Timestamp>,
    is_afternoon: Option<bool>,
    seconds_east: Option<i64>,
    zone_name: Option<&'t str>,
}

pub fn parse(text: &[u8], now: Timestamp, zone: &Zone) -> Result<Timestamp, BadValue> {
    let text = str::from_utf8(text).map_err(|_| MALFORMED)?;
    if let Some(epoch) = text.strip_prefix('@') {
        return since_1970(epoch).ok_or(MALFORMED);
    }
    let today =
        (now.seconds + i64::from(zone.at(now.seconds).seconds_east)).div_euclid(SECONDS_PER_DAY);
    let mut parts = Parts::default();
    let mut words = text.split_ascii_whitespace();
    if words.all(|word| parts.take(word.trim_end_matches(','), today).is_some())
        && let Some(local) = parts.local_time(today)
    {
        let seconds = parts.in_utc(local.seconds, zone).ok_or(FOREIGN_ZONE)?;
        return Ok(Timestamp { seconds, ..local });
    }
    if is_date_in_other_order(text.as_bytes()) {
        return Err(BadValue::new(
            "time",
            "the order of day and month is ambiguous; write the year first, as in 2021-03-04",
        ));
    }
    let age = with_clear_units(text.strip_suffix(" ago").unwrap_or(text))?;
    let age = humantime::parse_duration(&age).map_err(|_| MALFORMED)?;
    let seconds = now.seconds.saturating_sub_unsigned(age.as_secs());
    Ok(Timestamp { seconds, ..now })
}

fn since_1970(text: &str) -> Option<Timestamp> {
    let (seconds, nanoseconds) = split_fraction(text)?;
    let seconds = seconds
        .parse()
        .ok()
        .filter(|_| nanoseconds == 0 || !text.starts_with('-'))?;
    Some(Timestamp {
        seconds,
        nanoseconds,
    })
}

impl<'t> Parts<'t> {
    /// Takes one word. Fails if it has no meaning, or repeats a part.
    fn take(&mut self, word: &'t str, today: i64) -> Option<()> {
        let lower = word.to_ascii_lowercase();
        let place_in = |names: &str| {
            names
                .split(' ')
                .position(|name| lower.len() >= 3 && name.starts_with(&lower))
        };
        match (&lower[..], place_in(MONTHS)) {
            ("today", _) => self.set_date(Date::from_days(today)),
            ("yesterday", _) => self.set_date(Date::from_days(today - 1)),
            ("am" | "pm", _) => set(&mut self.is_afternoon, lower == "pm"),
            (_, Some(month)) => set(&mut self.month, month as i64 + 1),
            _ if place_in(WEEKDAYS).is_some() => set(&mut self.weekday, ()),
            ("utc" | "gmt", _) => set(&mut self.zone_name, "UTC"),
            _ if word.len() <= LONGEST_ZONE_NAME
                && word.bytes().all(|byte| byte.is_ascii_uppercase()) =>
            {
                set(&mut self.zone_name, word)
            }
            _ if word.starts_with(['+', '-']) => set(&mut self.seconds_east, offset(word)?),
            _ => self.take_numbers(word, today),
        }
    }

    fn take_numbers(&mut self, word: &'t str, today: i64) -> Option<()> {
        let Some(separator) = word.chars().find(|letter| !letter.is_ascii_digit()) else {
            return match number(word, 4..=4, 9999) {
                Some(year) => set(&mut self.year, year),
                None => set(&mut self.day, number(word, 1..=2, 31)?),
            };
        };
        if ":aApP".contains(separator) {
            return self.take_clock(word, today);
        }
        let (date, clock) = word
            .split_once('T')
            .map_or((word, None), |(date, clock)| (date, Some(clock)));
        let [year, month, day] = date.split(separator).collect::<Vec<_>>()[..] else {
            return None;
        };
        matches!(separator, '-' | '/').then_some(())?;
        set(&mut self.year, number(year, 4..=4, 9999)?)?;
        set(&mut self.month, number(month, 1..=2, 12)?)?;
        set(&mut self.day, number(day, 1..=2, 31)?)?;
        clock.map_or(Some(()), |clock| self.take_clock(clock, today))
    }

    /// Takes a word such as `9:00`, `12:00:30.5Z` or `07+01:00`.
    fn take_clock(&mut self, word: &'t str, today: i64) -> Option<()> {
        let end = word.find(|letter: char| !letter.is_ascii_digit() && !":.,".contains(letter));
        let (clock, rest) = word.split_at(end.unwrap_or(word.len()));
        let (clock, nanoseconds) = split_fraction(clock)?;
        let mut fields = clock.splitn(3, ':');
        let hours = number(fields.next()?, 1..=2, 23)?;
        let mut next = |most| {
            fields
                .next()
                .map_or(Some(0), |field| number(field, 2..=2, most))
        };
        let seconds = hours * HOUR + 60 * next(59)? + next(60)?;
        set(
            &mut self.clock,
            Timestamp {
                seconds,
                nanoseconds,
            },
        )?;
        if rest.is_empty() {
            Some(())
        } else {
            self.take(rest, today)
        }
    }

    fn set_date(&mut self, date: Date) -> Option<()> {
        set(&mut self.year, date.year)?;
        set(&mut self.month, date.month.into())?;
        set(&mut self.day, date.day.into())
    }

    /// The time on the clock, counted from 1970. A time without a date is today's.
    fn local_time(&self, today: i64) -> Option<Timestamp> {
        let days = match (self.year, self.month, self.day) {
            (None, None, None) if self.weekday.is_none() => self.clock.map(|_| today)?,
            (Some(year), Some(month @ 1..), Some(day)) => {
                let (month, day) = (month as u8, day as u8);
                let date = Date { year, month, day };
                Some(date.to_days()).filter(|&days| Date::from_days(days) == date)?
            }
            _ => return None,
        };
        let clock = self.clock.unwrap_or_default();
        let since_midnight = match (self.is_afternoon, clock.seconds / HOUR) {
            (None, _) => clock.seconds,
            (Some(is_afternoon), 1..=12) => {
                clock.seconds % (12 * HOUR) + i64::from(is_afternoon) * 12 * HOUR
            }
            _ => return None,
        };
        let seconds = days * SECONDS_PER_DAY + since_midnight;
        Some(Timestamp { seconds, ..clock })
    }

    /// `None` if the time has the name of another zone than the user's. Such names are ambiguous.
    fn in_utc(&self, local: i64, zone: &Zone) -> Option<i64> {
        match (self.seconds_east, self.zone_name) {
            (Some(east), _) => Some(local - east),
            (None, Some("Z" | "UTC")) => Some(local),
            (None, None) => Some(from_local(local, zone)),
            (None, Some(name)) => [-SECONDS_PER_DAY, SECONDS_PER_DAY]
                .map(|shift| zone.at(local + shift))
                .iter()
                .find(|offset| offset.abbreviation == name.as_bytes())
                .map(|offset| local - i64::from(offset.seconds_east)),
        }
    }
}

fn set<T>(part: &mut Option<T>, value: T) -> Option<()> {
    part.replace(value).is_none().then_some(())
}

fn number(text: &str, digits: std::ops::RangeInclusive<usize>, most: i64) -> Option<i64> {
    let is_digits = digits.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse()
        .ok()
        .filter(|&number| is_digits && number <= most)
}

/// What comes before the decimal point or comma, and the nanoseconds after it.
fn split_fraction(text: &str) -> Option<(&str, i32)> {
    let Some((whole, fraction)) = text.split_once(['.', ',']) else {
        return Some((text, 0));
    };
    let digits = number(fraction, 1..=9, i64::MAX)? as i32;
    Some((whole, digits * 10_i32.pow(9 - fraction.len() as u32)))
}

/// The seconds east of UTC in `+01`, `+0100` or `+01:00`.
fn offset(word: &str) -> Option<i64> {
    let (hours, rest) = word.get(1..)?.split_at_checked(2)?;
    let minutes = match rest {
        "" => 0,
        _ => number(rest.strip_prefix(':').unwrap_or(rest), 2..=2, 59)?,
    };
    let east = number(hours, 2..=2, 23)? * HOUR + 60 * minutes;
    Some(if word.starts_with('-') { -east } else { east })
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
    let parts = Vec::from_iter(date.split(|byte| b"/.-".contains(byte)).filter(is_number));
    matches!(parts[..], [first, _, _] if first.len() != 4)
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
        let moment = parse(text, NOW, &Zone::of_rule(b"CET-1CEST,M3.5.0,M10.5.0/3")).ok()?;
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
            ("2021-03-28 13:00:00.123456789 +0200", 1.0),
            ("2021-03-28T11:00:00.000000000Z", 1.0),
            ("2021-03-28T13:00:00,5+02:00", 1.0),
            ("2021-03-28T11+00:00", 1.0),
            ("Sun Mar 28 13:00:00 CEST 2021", 1.0),
            ("Sun Mar 28 01:00:00 PM CEST 2021", 1.0),
            ("Sun 28 Mar 2021 12:00:00 AM UTC", 12.0),
            ("Sun Oct 25 02:30:00 CEST 2020", 3707.5),
            ("Sun Oct 25 02:30:00 CET 2020", 3706.5),
            ("Sun, 28 Mar 2021 08:00:00 -0300", 1.0),
            ("Sun Mar  7 12:00:00 2021 +0000", 504.0),
            ("@1616929200", 1.0),
            ("@1616929200.25", 1.0),
            ("2021/03/28", 13.0),
            ("2021/3/28 9:00", 5.0),
            ("9:00", 5.0),
            ("9am", 5.0),
            ("9:00 utc", 3.0),
            ("yesterday 18:00", 19.0),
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
            "2021-03/04",
            "Sun Mar 28 13:00:00 PST 2021",
            "Mar 28 13:00",
            "9:00 10:00",
            "13:00 PM",
            "9:0",
            "monday 9:00",
            "9:00 tomorrow +0100",
            "1:30 ago",
            "@",
            "@1.x",
        ] {
            assert_eq!(hours_ago(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn a_fraction_of_a_second_is_kept() {
        for text in ["@7.25", "1970-01-01 00:00:07.250000000 +0000"] {
            let moment = parse(text.as_bytes(), NOW, &Zone::of_rule(b"UTC0")).ok();
            assert_eq!(
                moment,
                Some(Timestamp {
                    seconds: 7,
                    nanoseconds: 250_000_000
                })
            );
        }
    }

    #[test]
    fn no_age_lies_in_the_future() {
        check(
            20_000,
            "2021 - 03 : T Z + 9999999999999999999 1 . d y min",
            |text| {
                assert!(hours_ago(text).is_none_or(
                    |hours| hours >= 0.0 || text.iter().any(|sign| b"-/:@aApP".contains(sign))
                ));
            },
        );
    }
}
