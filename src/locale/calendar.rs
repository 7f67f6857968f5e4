//! Gregorian dates. Days are counted from 1 January 1970.

pub const SECONDS_PER_DAY: i64 = 86_400;
/// The calendar repeats every 400 years.
const DAYS_PER_CYCLE: i64 = 146_097;
/// The days from 1 March of the year 0 to 1970. Starting the year in March puts the leap day last.
const DAYS_BEFORE_1970: i64 = 719_468;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i64,
    /// January is 1.
    pub month: u8,
    /// The first of the month is 1.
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
        let cycle = days.div_euclid(DAYS_PER_CYCLE);
        let day_of_cycle = days.rem_euclid(DAYS_PER_CYCLE) as u32;
        // Without its leap days, the cycle divides evenly into years.
        let leap_days = day_of_cycle / 1460 - day_of_cycle / 36_524 + day_of_cycle / 146_096;
        let year_of_cycle = (day_of_cycle - leap_days) / 365;
        let days_since_march = day_of_cycle - days_in_years(year_of_cycle);
        let months_since_march = (5 * days_since_march + 2) / 153;
        let month = ((months_since_march + 2) % 12 + 1) as u8;
        let year_from_march = 400 * cycle + i64::from(year_of_cycle);
        Self {
            year: if month <= 2 {
                year_from_march + 1
            } else {
                year_from_march
            },
            month,
            day: (days_since_march - days_in_months(months_since_march) + 1) as u8,
        }
    }

    pub fn to_days(self) -> i64 {
        let year_from_march = if self.month <= 2 {
            self.year - 1
        } else {
            self.year
        };
        let cycle = year_from_march.div_euclid(400);
        let year_of_cycle = year_from_march.rem_euclid(400) as u32;
        let months_since_march = (u32::from(self.month) + 9) % 12;
        let month_start = days_in_years(year_of_cycle) + days_in_months(months_since_march);
        let day_of_cycle = i64::from(month_start) + i64::from(self.day) - 1;
        cycle * DAYS_PER_CYCLE + day_of_cycle - DAYS_BEFORE_1970
    }

    /// 1 January is day 0.
    pub fn day_of_year(self) -> i64 {
        self.to_days() - Self::first_of(self.year, 1).to_days()
    }
}

/// The days in the first years of a cycle.
fn days_in_years(years: u32) -> u32 {
    365 * years + years / 4 - years / 100
}

/// The days in the first months from March on, where every five months have 153.
fn days_in_months(months: u32) -> u32 {
    (153 * months + 2) / 5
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
