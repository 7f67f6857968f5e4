//! LC_TIME: the names of days and months, and the locale's own date layouts.

use super::calendar::Date;
use super::data::Data;
use super::era::Era;

/// The first items of the C locale, in the order of a compiled file.
#[rustfmt::skip]
const C_ITEMS: [&str; 44] = [
    "Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat",
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
    "AM", "PM", "%a %b %e %H:%M:%S %Y", "%m/%d/%y", "%H:%M:%S", "%I:%M:%S %p",
];

// The indices of the items. A name in the plural is the first index of a series.
const SHORT_WEEKDAYS: usize = 0;
const WEEKDAYS: usize = 7;
const SHORT_MONTHS: usize = 14;
const MONTHS: usize = 26;
const BEFORE_NOON: usize = 38;
const AFTER_NOON: usize = 39;
const DATE_AND_TIME: usize = 40;
const DATE: usize = 41;
const TIME: usize = 42;
const TWELVE_HOUR_TIME: usize = 43;
const ERA_LIST: usize = 44;
const ERA_DATE: usize = 46;
const NUMERAL_LIST: usize = 47;
const ERA_DATE_AND_TIME: usize = 48;
const ERA_TIME: usize = 49;
const ERA_COUNT: usize = 50;
const STANDALONE_MONTHS: usize = 111;
const SHORT_STANDALONE_MONTHS: usize = 135;

/// The most numerals that a list has. A list with more eras than this is corrupt.
const LONGEST_LIST: usize = 100;

pub struct TimeNames(Option<Data>);

impl TimeNames {
    pub(super) fn new(data: Option<Data>) -> Self {
        Self(data)
    }

    /// The result is empty if neither the locale nor C has the item.
    fn item(&self, index: usize) -> &'static [u8] {
        match self.0.and_then(|data| data.string(index)) {
            Some(text) => text,
            None => C_ITEMS.get(index).map_or(b"", |text| text.as_bytes()),
        }
    }

    /// The `alternative` item if it is wanted and the locale has it, and otherwise the `usual` one.
    fn either(&self, usual: usize, alternative: usize, wants_alternative: bool) -> &'static [u8] {
        if wants_alternative && !self.item(alternative).is_empty() {
            self.item(alternative)
        } else {
            self.item(usual)
        }
    }

    /// Sunday is 0.
    pub fn weekday(&self, weekday: u8, full: bool) -> &'static [u8] {
        let first = if full { WEEKDAYS } else { SHORT_WEEKDAYS };
        self.item(first + usize::from(weekday))
    }

    /// January is 1. `standalone` asks for the form that some languages use without a day.
    pub fn month(&self, month: u8, full: bool, standalone: bool) -> &'static [u8] {
        let index = usize::from(month) - 1;
        if full {
            self.either(MONTHS + index, STANDALONE_MONTHS + index, standalone)
        } else {
            self.either(
                SHORT_MONTHS + index,
                SHORT_STANDALONE_MONTHS + index,
                standalone,
            )
        }
    }

    pub fn half_of_day(&self, afternoon: bool) -> &'static [u8] {
        self.item(if afternoon { AFTER_NOON } else { BEFORE_NOON })
    }

    /// What `%c`, `%x`, `%X` or `%r` stands for.
    pub fn layout(&self, conversion: u8, with_era: bool) -> &'static [u8] {
        match conversion {
            b'c' => self.either(DATE_AND_TIME, ERA_DATE_AND_TIME, with_era),
            b'x' => self.either(DATE, ERA_DATE, with_era),
            b'X' => self.either(TIME, ERA_TIME, with_era),
            _ => match self.item(TWELVE_HOUR_TIME) {
                [] => C_ITEMS[TWELVE_HOUR_TIME].as_bytes(),
                layout => layout,
            },
        }
    }

    /// The locale's own numeral for a number below 100.
    pub fn numeral(&self, number: usize) -> Option<&'static [u8]> {
        let numeral = self.list(NUMERAL_LIST)?.nth(number)?;
        (!numeral.is_empty()).then_some(numeral)
    }

    /// The era that a date lies in.
    pub fn era(&self, date: Date) -> Option<Era> {
        let count = self.0?.number(ERA_COUNT)? as usize;
        let mut descriptions = self.list(ERA_LIST)?.take(count);
        descriptions.find_map(|description| Era::parse_if_covering(description, date))
    }

    /// The strings of an item that has several.
    fn list(&self, index: usize) -> Option<impl Iterator<Item = &'static [u8]>> {
        let strings = self.0?.item(index)?.split(|&byte| byte == 0);
        Some(strings.take(LONGEST_LIST))
    }
}
