//! The national calendars that GNU ls shows dates in, for three locales and a range of years.

use crate::locale::calendar::Date;
use crate::text::number::Digits;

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

    /// `None` outside the years for which GNU converts.
    pub fn date(self, gregorian: Date) -> Option<Date> {
        let Date { year, month, day } = gregorian;
        // The year that holds the date, and the days since it began.
        let locate = |new_year: fn(i64) -> i64, latest: i64| {
            let native = latest - i64::from(gregorian.to_days() < new_year(latest));
            (native, gregorian.to_days() - new_year(native))
        };
        match (self, year) {
            (Self::Thai, 1941..) => Some(Date {
                year: year + 543,
                month,
                day,
            }),
            // The year used to begin in April.
            (Self::Thai, 1913..) => Some(Date {
                year: year + 543 - i64::from(month < 4),
                month: (month + 8) % 12 + 1,
                day,
            }),
            (Self::Persian, 1926..2100) => {
                // Eight years in 33 are leap years. Six months of 31 days come before those of 30.
                let (year, days) = locate(
                    |year| 365 * year + (8 * year + 21) / 33 - 492_633,
                    year - 621,
                );
                let (month, day) = if days < 186 {
                    (days / 31, days % 31)
                } else {
                    ((days - 6) / 30, (days - 6) % 30)
                };
                Some(Date {
                    year,
                    month: month as u8 + 1,
                    day: day as u8 + 1,
                })
            }
            (Self::Ethiopian, 1901..2100) => {
                let (year, days) = locate(|year| 365 * year + year / 4 - 716_732, year - 7);
                Some(Date {
                    year,
                    month: (days / 30) as u8 + 1,
                    day: (days % 30) as u8 + 1,
                })
            }
            _ => None,
        }
    }

    /// `None` if the months are the Gregorian ones.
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
        // The Persian digits are U+06F0 to U+06F9.
        (self == Self::Persian).then(|| {
            Digits::of(number)
                .iter()
                .flat_map(|digit| [0xdb, 0xb0 + digit - b'0'])
                .collect()
        })
    }
}
