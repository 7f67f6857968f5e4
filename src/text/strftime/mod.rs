//! Time formats, with GNU's flags, widths and extensions.

mod formatter;
mod national;
mod numbers;
mod spec;

use crate::locale::calendar::{self, Date, SECONDS_PER_DAY};
use crate::locale::{Locale, Offset, TimeNames};
use national::Calendar;

/// GNU ls gives up on a longer timestamp.
pub const LONGEST_RESULT: usize = 1000;

/// A moment on the local clock.
pub struct Moment<'a> {
    date: Date,
    days: i64,
    second_of_day: i64,
    seconds_since_1970: i64,
    nanoseconds: u32,
    offset: Offset<'a>,
}

impl<'a> Moment<'a> {
    /// Returns `None` if the year is beyond what C's `struct tm` holds.
    pub fn new(seconds: i64, nanoseconds: u32, offset: Offset<'a>) -> Option<Self> {
        let shift = i64::from(offset.seconds_east) - i64::from(offset.leap_seconds);
        let local = seconds.checked_add(shift)?;
        let days = local.div_euclid(SECONDS_PER_DAY);
        let date = Date::from_days(days);
        i32::try_from(date.year - 1900).ok()?;
        Some(Self {
            date,
            days,
            second_of_day: local.rem_euclid(SECONDS_PER_DAY),
            seconds_since_1970: seconds,
            nanoseconds,
            offset,
        })
    }

    pub fn date(&self) -> Date {
        self.date
    }

    fn hour(&self) -> i64 {
        self.second_of_day / 3600
    }

    /// The hour on a clock that runs from 1 to 12.
    fn hour_of_half_day(&self) -> i64 {
        (self.hour() + 11) % 12 + 1
    }

    fn minute(&self) -> i64 {
        self.second_of_day / 60 % 60
    }

    fn second(&self) -> i64 {
        self.second_of_day % 60 + i64::from(self.offset.is_leap_second)
    }

    fn days_since_sunday(&self) -> i64 {
        calendar::weekday(self.days).into()
    }

    fn days_since_monday(&self) -> i64 {
        (self.days_since_sunday() + 6) % 7
    }

    /// The number of the week, if it began `days_into_week` days ago. The year's first whole week
    /// is 1.
    fn week(&self, days_into_week: i64) -> i64 {
        (self.date.day_of_year() + 7 - days_into_week) / 7
    }

    /// An ISO week belongs to the year of its Thursday.
    fn thursday(&self) -> Date {
        Date::from_days(self.days + 3 - self.days_since_monday())
    }
}

/// What a format needs from the locale.
pub struct Conventions<'a> {
    pub names: TimeNames,
    calendar: Option<Calendar>,
    locale: &'a Locale,
}

impl<'a> Conventions<'a> {
    pub fn new(locale: &'a Locale) -> Self {
        let calendar = locale
            .time_locale()
            .and_then(Calendar::of_locale)
            .filter(|_| locale.charset().is_utf8());
        Self {
            names: locale.time_names(),
            calendar,
            locale,
        }
    }

    /// Appends a timestamp. If it would be too long, appends nothing and returns false.
    pub fn push(&self, out: &mut Vec<u8>, format: &[u8], moment: &Moment<'_>) -> bool {
        let start = out.len();
        formatter::push(out, format, moment, self);
        let fits = out.len() <= start + LONGEST_RESULT;
        if !fits {
            out.truncate(start);
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::{TIMES, check};

    fn time_format(format: &'static [u8]) {
        let locale = Locale::fixed(true);
        let conventions = Conventions::new(&locale);
        let offsets = [0, 0, -1, i32::MAX, i32::MIN].map(|east| Offset::new(east, b"UTC"));
        for (time, offset) in TIMES.into_iter().zip(offsets.into_iter().cycle()) {
            let Some(moment) = Moment::new(time, time as u32, offset) else {
                continue;
            };
            let mut alone = Vec::new();
            let fits = conventions.push(&mut alone, format, &moment);
            assert!(alone.len() <= if fits { LONGEST_RESULT } else { 0 });
            assert!(!fits || format.contains(&b'%') || alone == format);

            let mut appended = b"x 0".to_vec();
            conventions.push(&mut appended, format, &moment);
            assert_eq!(appended, [b"x 0", &alone[..]].concat());
        }
    }

    #[test]
    fn a_moment_has_the_date_of_its_local_clock() {
        for seconds_east in [-93_599, -1, 0, 1, 93_599] {
            for time in TIMES {
                if let Some(moment) = Moment::new(time, 0, Offset::new(seconds_east, b"")) {
                    let local = time + i64::from(seconds_east);
                    assert_eq!(moment.date().to_days(), local.div_euclid(SECONDS_PER_DAY));
                }
            }
        }
    }

    #[test]
    fn timestamps_are_bounded_and_leave_earlier_output_alone() {
        let words = "% % % % % % % % %_ %- %0 %+ %^ %# %E %O %: %::: %1 %12 %999 99999999999999999999 : E O é \
            a A b B c C d D e F g G h H I j k l m M n N p P q r R s S t T u U V w W x X y Y z z Z";
        check(8_000, words, time_format);
    }
}
