//! The national calendars that GNU ls shows dates in, for three locales and a range of years.

use crate::bytes::number;
use crate::locale::calendar::Date;

const PERSIAN_MONTHS: &str = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند";
const ETHIOPIAN_MONTHS: &str = "መስከረም ጥቅምት ኅዳር ታኅሣሥ ጥር የካቲት መጋቢት ሚያዝያ ግንቦት ሰኔ ሐምሌ ነሐሴ ጳጉሜን";
const SHORT_ETHIOPIAN_MONTHS: &str = "መስ ጥን ኅዳ ታህ ጥር የካ መጋ ሚያ ግን ሰኔ ሐም ነሐ ጳጉ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calendar {
    Thai,
    Persian,
    Ethiopian,
}

impl Calendar {
    pub fn of_locale(name: &[u8]) -> Option<Self> {
        match name.first_chunk()? {
            b"th_TH" => Some(Self::Thai),
            b"fa_IR" => Some(Self::Persian),
            b"am_ET" => Some(Self::Ethiopian),
            _ => None,
        }
    }

    /// Returns `None` outside the years for which GNU converts.
    pub fn date(self, gregorian: Date) -> Option<Date> {
        match (self, gregorian.year) {
            (Self::Thai, 1913..) => Some(thai_date(gregorian)),
            (Self::Persian, 1926..2100) => Some(persian_date(gregorian)),
            (Self::Ethiopian, 1901..2100) => Some(ethiopian_date(gregorian)),
            _ => None,
        }
    }

    /// Returns `None` if the months are the Gregorian ones.
    pub fn month_name(self, month: u8, full: bool) -> Option<&'static [u8]> {
        let names = match self {
            Self::Thai => return None,
            Self::Persian => PERSIAN_MONTHS,
            Self::Ethiopian if full => ETHIOPIAN_MONTHS,
            Self::Ethiopian => SHORT_ETHIOPIAN_MONTHS,
        };
        names
            .as_bytes()
            .split(|&byte| byte == b' ')
            .nth(usize::from(month) - 1)
    }

    /// What `%x` stands for.
    pub fn layout(self) -> &'static [u8] {
        if self == Self::Persian {
            b"%OY/%Om/%Od"
        } else {
            b"%d/%m/%Y"
        }
    }

    /// A number in the calendar's own digits, if it has any.
    pub fn numeral(self, number: u64) -> Option<Vec<u8>> {
        if self != Self::Persian {
            return None;
        }
        let mut numeral = Vec::new();
        for digit in number::decimal(number).iter() {
            // The Persian digits are U+06F0 to U+06F9.
            numeral.extend_from_slice(&[0xdb, 0xb0 + (digit - b'0')]);
        }
        Some(numeral)
    }
}

fn thai_date(gregorian: Date) -> Date {
    let year = gregorian.year + 543;
    if gregorian.year >= 1941 {
        return Date { year, ..gregorian };
    }
    // The year used to begin in April.
    Date {
        year: if gregorian.month < 4 { year - 1 } else { year },
        month: (gregorian.month + 8) % 12 + 1,
        day: gregorian.day,
    }
}

fn persian_date(gregorian: Date) -> Date {
    // Eight years in 33 are leap years.
    let new_year = |year| 365 * year + (8 * year + 21) / 33 - 492_633;
    let year = year_of(gregorian, gregorian.year - 621, new_year);
    let days = gregorian.to_days() - new_year(year);
    // Six months of 31 days come before those of 30.
    if days < 6 * 31 {
        date_in_equal_months(year, days, 31)
    } else {
        date_in_equal_months(year, days - 6, 30)
    }
}

fn ethiopian_date(gregorian: Date) -> Date {
    let new_year = |year| 365 * year + year / 4 - 716_732;
    let year = year_of(gregorian, gregorian.year - 7, new_year);
    date_in_equal_months(year, gregorian.to_days() - new_year(year), 30)
}

/// The national year of a date, which is `latest` or the one before. `new_year` gives a year's
/// first day.
fn year_of(gregorian: Date, latest: i64, new_year: fn(i64) -> i64) -> i64 {
    if gregorian.to_days() < new_year(latest) {
        latest - 1
    } else {
        latest
    }
}

fn date_in_equal_months(year: i64, days_into_year: i64, month_length: i64) -> Date {
    Date {
        year,
        month: (days_into_year / month_length) as u8 + 1,
        day: (days_into_year % month_length) as u8 + 1,
    }
}
