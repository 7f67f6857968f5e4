//! Gregorian dates. Days are counted from 1 January 1970.

pub const SECONDS_PER_DAY: i64 = 86_400;
/// The calendar repeats every 400 years.
const DAYS_PER_CYCLE: i64 = 146_097;
/// From 1 March of the year 0. Starting the year in March puts the leap day last.
const DAYS_BEFORE_1970: i64 = 719_468;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i64,
    /// From 1.
    pub month: u8,
    /// From 1.
    pub day: u8,
}

impl Date {
    pub fn first_of(year: i64, month: u8) -> Self {
        Self {
            year,
            month,
            day: 1,
        }
    }

    pub fn from_days(days: i64) -> Self {
        let days = days + DAYS_BEFORE_1970;
        let in_cycle = days.rem_euclid(DAYS_PER_CYCLE) as u32;
        let year = (in_cycle - in_cycle / 1460 + in_cycle / 36_524 - in_cycle / 146_096) / 365;
        let in_year = in_cycle - (365 * year + year / 4 - year / 100);
        // From March on, every five months have 153 days.
        let months_since_march = (5 * in_year + 2) / 153;
        Self {
            year: days.div_euclid(DAYS_PER_CYCLE) * 400
                + i64::from(year + u32::from(months_since_march >= 10)),
            month: ((months_since_march + 2) % 12 + 1) as u8,
            day: (in_year - (153 * months_since_march + 2) / 5 + 1) as u8,
        }
    }

    pub fn to_days(self) -> i64 {
        let year = self.year - i64::from(self.month <= 2);
        let in_year = (153 * ((i64::from(self.month) + 9) % 12) + 2) / 5 + i64::from(self.day) - 1;
        let years = year.rem_euclid(400);
        year.div_euclid(400) * DAYS_PER_CYCLE + 365 * years + years / 4 - years / 100 + in_year
            - DAYS_BEFORE_1970
    }

    /// 1 January is day 0.
    pub fn day_of_year(self) -> i64 {
        self.to_days() - Self::first_of(self.year, 1).to_days()
    }
}

/// Sunday is 0.
pub fn weekday(days: i64) -> u8 {
    (days + 4).rem_euclid(7) as u8
}

pub fn is_leap_year(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_and_dates_convert_both_ways() {
        assert_eq!(
            Date::from_days(11_016),
            Date {
                year: 2000,
                month: 2,
                day: 29
            }
        );
        assert_eq!(
            Date::from_days(-1),
            Date {
                year: 1969,
                month: 12,
                day: 31
            }
        );
        for days in (-800_000..800_000).step_by(7) {
            assert_eq!(Date::from_days(days).to_days(), days);
        }
    }
}
