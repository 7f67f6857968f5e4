//! A rule such as `CET-1CEST,M3.5.0,M10.5.0/3`, from `TZ` or from the end of a zone file.
//!
//! glibc keeps the part of a rule that it read before a syntax error, and so does this parser.

use super::offset::Offset;
use crate::locale::calendar::{self, Date, SECONDS_PER_DAY};

const HOUR: i32 = 3600;
/// The clocks change at this time of day, unless the rule names another.
const DEFAULT_TIME: i32 = 2 * HOUR;
/// The United States' dates, which apply if the rule names none.
const DEFAULT_DAYS: [Day; 2] = [
    Day::Weekday {
        month: 3,
        week: 2,
        weekday: 0,
    },
    Day::Weekday {
        month: 11,
        week: 1,
        weekday: 0,
    },
];

/// A day that comes every year.
#[derive(Clone, Copy)]
enum Day {
    /// The days are counted from 0.
    OfYear(i64),
    /// The days are counted from 1, and 29 February is left out.
    Julian(i64),
    /// Week 5 is the last of the month.
    Weekday { month: u8, week: i64, weekday: i64 },
}

#[derive(Clone, Copy)]
struct Season {
    name: &'static [u8],
    seconds_east: i32,
    /// The day on which the other season takes over.
    ends_on: Day,
    /// The time of day at which the season ends, on this season's clock.
    ends_at: i32,
}

pub struct Rule {
    standard: Season,
    summer: Season,
    /// Whether the rule names a summer time, but not its dates.
    pub lacks_dates: bool,
}

impl Rule {
    pub fn parse(text: &'static [u8]) -> Self {
        let unnamed = Season {
            name: b"",
            seconds_east: 0,
            ends_on: Day::OfYear(0),
            ends_at: 0,
        };
        let mut rule = Self {
            standard: unnamed,
            summer: unnamed,
            lacks_dates: false,
        };
        rule.read(&mut Parser { rest: text });
        rule
    }

    /// Fills in the rule. Returns `None` at the first syntax error.
    fn read(&mut self, parser: &mut Parser) -> Option<()> {
        self.standard.name = parser.name()?;
        self.standard.seconds_east = parser.seconds_east()?;
        if parser.rest.is_empty() {
            self.summer = self.standard;
            return Some(());
        }
        self.summer.name = parser.name()?;
        let an_hour_ahead = self.standard.seconds_east + HOUR;
        self.summer.seconds_east = parser.seconds_east().unwrap_or(an_hour_ahead);
        self.lacks_dates = matches!(parser.rest, b"" | b",");
        self.standard.read_end(parser, DEFAULT_DAYS[0])?;
        self.summer.read_end(parser, DEFAULT_DAYS[1])
    }

    pub fn at(&self, time: i64) -> Offset<'static> {
        self.offset(self.is_summer_at(time))
    }

    pub fn is_summer_at(&self, time: i64) -> bool {
        let date = Date::from_days(time.div_euclid(SECONDS_PER_DAY));
        let year = date.year.clamp(i32::MIN.into(), i32::MAX.into());
        let starts = self.standard.end_in(year);
        let ends = self.summer.end_in(year);
        if starts > ends {
            // In the south, summer spans the new year.
            time < ends || time >= starts
        } else {
            (starts..ends).contains(&time)
        }
    }

    pub fn offset(&self, is_summer: bool) -> Offset<'static> {
        let season = if is_summer {
            &self.summer
        } else {
            &self.standard
        };
        Offset::new(season.seconds_east, season.name)
    }
}

impl Season {
    fn read_end(&mut self, parser: &mut Parser, default_day: Day) -> Option<()> {
        parser.take(b',');
        self.ends_on = if parser.rest.is_empty() {
            default_day
        } else {
            parser.day()?
        };
        self.ends_at = if parser.take(b'/') {
            parser.clock(999, 999).unwrap_or(DEFAULT_TIME)
        } else {
            DEFAULT_TIME
        };
        Some(())
    }

    fn end_in(&self, year: i64) -> i64 {
        // glibc places the changes of all earlier years in 1970.
        let new_year = Date::first_of(year, 1).to_days().max(0);
        let day = new_year + self.ends_on.days_into(year);
        day * SECONDS_PER_DAY + i64::from(self.ends_at - self.seconds_east)
    }
}

impl Day {
    /// How many days after 1 January this day comes in `year`.
    fn days_into(self, year: i64) -> i64 {
        match self {
            Self::OfYear(day) => day,
            Self::Julian(day) if day >= 60 && calendar::is_leap_year(year) => day,
            Self::Julian(day) => day - 1,
            Self::Weekday {
                month,
                week,
                weekday,
            } => {
                let first = Date::first_of(year, month).to_days();
                let wait = (weekday - i64::from(calendar::weekday(first))).rem_euclid(7);
                let mut day = first + wait + 7 * (week - 1);
                if Date::from_days(day).month != month {
                    day -= 7;
                }
                day - Date::first_of(year, 1).to_days()
            }
        }
    }
}

struct Parser {
    rest: &'static [u8],
}

impl Parser {
    /// Takes `byte` if it comes next, and says whether it did.
    fn take(&mut self, byte: u8) -> bool {
        self.expect(byte).is_some()
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        self.rest = self.rest.strip_prefix(&[byte])?;
        Some(())
    }

    fn take_while(&mut self, wanted: fn(&u8) -> bool) -> &'static [u8] {
        let length = self.rest.iter().take_while(|byte| wanted(byte)).count();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn name(&mut self) -> Option<&'static [u8]> {
        let name = if self.take(b'<') {
            let name =
                self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-'));
            self.expect(b'>')?;
            name
        } else {
            self.take_while(u8::is_ascii_alphabetic)
        };
        (name.len() >= 3).then_some(name)
    }

    fn number(&mut self) -> Option<i32> {
        let digits = self.take_while(u8::is_ascii_digit);
        let mut number = 0;
        for digit in digits {
            number = (number * 10 + i32::from(digit - b'0')).min(65535);
        }
        (!digits.is_empty()).then_some(number)
    }

    fn number_within(&mut self, least: i64, most: i64) -> Option<i64> {
        let number = i64::from(self.number()?);
        (least..=most).contains(&number).then_some(number)
    }

    /// Reads an offset, which a rule counts westwards.
    fn seconds_east(&mut self) -> Option<i32> {
        Some(-self.clock(24, 59)?)
    }

    /// Reads `[+-]hh[:mm[:ss]]` as seconds, with each part clamped to a limit.
    fn clock(&mut self, most_hours: i32, most_sixtieths: i32) -> Option<i32> {
        let is_negative = !self.take(b'+') && self.take(b'-');
        let mut seconds = self.number()?.min(most_hours) * HOUR;
        for unit in [60, 1] {
            if self.take(b':') {
                seconds += self.number().unwrap_or(0).min(most_sixtieths) * unit;
            }
        }
        Some(if is_negative { -seconds } else { seconds })
    }

    fn day(&mut self) -> Option<Day> {
        if self.take(b'M') {
            let month = self.number_within(1, 12)? as u8;
            self.expect(b'.')?;
            let week = self.number_within(1, 5)?;
            self.expect(b'.')?;
            let weekday = self.number_within(0, 6)?;
            Some(Day::Weekday {
                month,
                week,
                weekday,
            })
        } else if self.take(b'J') {
            self.number_within(1, 365).map(Day::Julian)
        } else {
            self.number_within(0, 365).map(Day::OfYear)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::{TIMES, check};

    fn at(rule: &'static str, time: i64) -> (i32, &'static [u8]) {
        let offset = Rule::parse(rule.as_bytes()).at(time);
        (offset.seconds_east, offset.abbreviation)
    }

    #[test]
    fn summer_time_starts_on_the_second() {
        let last_sunday_of_march_2021 = 1_616_893_200;
        assert_eq!(
            at("CET-1CEST,M3.5.0,M10.5.0/3", last_sunday_of_march_2021 - 1),
            (3600, &b"CET"[..])
        );
        assert_eq!(
            at("CET-1CEST,M3.5.0,M10.5.0/3", last_sunday_of_march_2021),
            (7200, &b"CEST"[..])
        );
    }

    #[test]
    fn a_malformed_value_keeps_what_came_before_the_error() {
        assert_eq!(at("Foo/Bar", 1_000_000), (0, &b"Foo"[..]));
        assert_eq!(at("ABC+25:99", 1_000_000), (-89_940, &b"ABC"[..]));
        assert_eq!(at("AB3", 1_000_000), (0, &b""[..]));
    }

    fn zone_rule(input: &'static [u8]) {
        let rule = Rule::parse(input);
        for time in TIMES {
            let offset = rule.at(time);
            assert!(offset.seconds_east.abs() < 26 * 3600);
            assert!(offset.abbreviation.iter().all(u8::is_ascii_graphic));
        }
    }

    #[test]
    fn any_zone_rule_keeps_within_a_day_or_so_of_utc() {
        let words = "CET-1CEST CET-1CEST AAA <+03> < - + 0 24 99999999999 : , ,M3.5.0 ,M12.1.6 ,M ,J365 ,J ,365 / /- .";
        check(20_000, words, zone_rule);
    }
}
