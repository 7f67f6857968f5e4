//! A `TZ` value such as `CET-1CEST,M3.5.0,M10.5.0/3`.
//!
//! tz-rs rejects a value with any flaw. glibc keeps what it had read before the flaw, and so does this.

use super::calendar::{self, Date, SECONDS_PER_DAY};
use super::zone::Offset;

const HOUR: i32 = 3600;
/// The United States' dates, which apply if the value names none.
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

#[derive(Clone, Copy)]
enum Day {
    /// Counted from 0.
    OfYear(i64),
    /// Counted from 1, and never 29 February.
    Julian(i64),
    /// Week 5 is the last.
    Weekday { month: u8, week: i64, weekday: i64 },
}

#[derive(Clone, Copy)]
struct Season {
    name: &'static [u8],
    seconds_east: i32,
    /// When the other season takes over, on this season's clock.
    ends_on: Day,
    ends_at: i32,
}

pub struct Rule {
    /// Standard time, then summer time.
    seasons: [Season; 2],
    /// The value names a summer time, but not its dates.
    pub lacks_dates: bool,
}

impl Rule {
    pub fn parse(text: &'static [u8]) -> Self {
        let mut rule = Self {
            seasons: [Season {
                name: b"",
                seconds_east: 0,
                ends_on: Day::OfYear(0),
                ends_at: 0,
            }; 2],
            lacks_dates: false,
        };
        rule.read(&mut Reader(text));
        rule
    }

    fn read(&mut self, reader: &mut Reader) -> Option<()> {
        let [standard, summer] = &mut self.seasons;
        standard.name = reader.name()?;
        standard.seconds_east = -reader.clock(24, 59)?;
        if reader.0.is_empty() {
            *summer = *standard;
            return None;
        }
        summer.name = reader.name()?;
        summer.seconds_east = reader
            .clock(24, 59)
            .map_or(standard.seconds_east + HOUR, |west| -west);
        self.lacks_dates = matches!(reader.0, b"" | b",");
        for (season, default_day) in self.seasons.iter_mut().zip(DEFAULT_DAYS) {
            reader.take(b',');
            season.ends_on = if reader.0.is_empty() {
                default_day
            } else {
                reader.day()?
            };
            season.ends_at = if reader.take(b'/') {
                reader.clock(999, 999).unwrap_or(2 * HOUR)
            } else {
                2 * HOUR
            };
        }
        Some(())
    }

    pub fn at(&self, time: i64) -> Offset<'static> {
        let year = Date::from_days(time.div_euclid(SECONDS_PER_DAY))
            .year
            .clamp(i32::MIN.into(), i32::MAX.into());
        let [starts, ends] = self.seasons.map(|season| season.end_in(year));
        let is_summer = if starts > ends {
            !(ends..starts).contains(&time)
        } else {
            (starts..ends).contains(&time)
        };
        self.season(is_summer)
    }

    pub fn season(&self, is_summer: bool) -> Offset<'static> {
        let season = &self.seasons[usize::from(is_summer)];
        Offset {
            seconds_east: season.seconds_east,
            abbreviation: season.name,
            leap_seconds: 0,
        }
    }
}

impl Season {
    fn end_in(&self, year: i64) -> i64 {
        let new_year = Date {
            year,
            month: 1,
            day: 1,
        }
        .to_days();
        let day_of_year = match self.ends_on {
            Day::OfYear(day) => day,
            Day::Julian(day) => day - 1 + i64::from(day >= 60 && calendar::is_leap_year(year)),
            Day::Weekday {
                month,
                week,
                weekday,
            } => {
                let first = Date {
                    year,
                    month,
                    day: 1,
                }
                .to_days();
                let day = first
                    + (weekday - i64::from(calendar::weekday(first))).rem_euclid(7)
                    + 7 * (week - 1);
                day - new_year
                    - if Date::from_days(day).month == month {
                        0
                    } else {
                        7
                    }
            }
        };
        // glibc places the changes of all earlier years in 1970.
        (new_year.max(0) + day_of_year) * SECONDS_PER_DAY
            + i64::from(self.ends_at - self.seconds_east)
    }
}

struct Reader(&'static [u8]);

impl Reader {
    fn take(&mut self, byte: u8) -> bool {
        self.0.first() == Some(&byte) && self.0.split_off_first().is_some()
    }

    fn take_while(&mut self, wanted: fn(&u8) -> bool) -> &'static [u8] {
        let taken;
        (taken, self.0) = self
            .0
            .split_at(self.0.iter().take_while(|byte| wanted(byte)).count());
        taken
    }

    fn name(&mut self) -> Option<&'static [u8]> {
        let name = if self.take(b'<') {
            let name =
                self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-'));
            self.take(b'>').then_some(name)?
        } else {
            self.take_while(u8::is_ascii_alphabetic)
        };
        (name.len() >= 3).then_some(name)
    }

    fn number(&mut self) -> Option<i32> {
        let digits = self.take_while(u8::is_ascii_digit).iter();
        digits
            .map(|digit| i32::from(digit - b'0'))
            .reduce(|number, digit| (number * 10 + digit).min(65535))
    }

    /// `[+-]hh[:mm[:ss]]` in seconds, with each part held to a limit.
    fn clock(&mut self, most_hours: i32, most_sixtieths: i32) -> Option<i32> {
        let sign = if !self.take(b'+') && self.take(b'-') {
            -1
        } else {
            1
        };
        let mut seconds = self.number()?.min(most_hours) * HOUR;
        for unit in [60, 1] {
            if self.take(b':') {
                seconds += self.number().unwrap_or(0).min(most_sixtieths) * unit;
            }
        }
        Some(sign * seconds)
    }

    fn day(&mut self) -> Option<Day> {
        if self.take(b'M') {
            let month = self.within(1, 12)? as u8;
            let week = self.take(b'.').then(|| self.within(1, 5))??;
            let weekday = self.take(b'.').then(|| self.within(0, 6))??;
            Some(Day::Weekday {
                month,
                week,
                weekday,
            })
        } else if self.take(b'J') {
            self.within(1, 365).map(Day::Julian)
        } else {
            self.within(0, 365).map(Day::OfYear)
        }
    }

    fn within(&mut self, least: i64, most: i64) -> Option<i64> {
        self.number()
            .map(i64::from)
            .filter(|number| (least..=most).contains(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn a_flawed_value_keeps_what_came_before_the_flaw() {
        assert_eq!(at("Foo/Bar", 1_000_000), (0, &b"Foo"[..]));
        assert_eq!(at("ABC+25:99", 1_000_000), (-89_940, &b"ABC"[..]));
        assert_eq!(at("AB3", 1_000_000), (0, &b""[..]));
    }
}
