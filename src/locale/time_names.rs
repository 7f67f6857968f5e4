//! LC_TIME: the names of days and months, and the locale's own date layouts.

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

pub struct TimeNames(Option<Data>);

impl TimeNames {
    pub(super) fn new(data: Option<Data>) -> Self {
        Self(data)
    }

    /// Empty if neither the locale nor C has the item.
    fn item(&self, index: usize) -> &'static [u8] {
        let in_c = || C_ITEMS.get(index).map_or(&b""[..], |text| text.as_bytes());
        self.0
            .and_then(|data| data.string(index))
            .unwrap_or_else(in_c)
    }

    fn item_or(&self, index: Option<usize>, fallback: &'static [u8]) -> &'static [u8] {
        index
            .map(|index| self.item(index))
            .filter(|text| !text.is_empty())
            .unwrap_or(fallback)
    }

    /// Sunday is 0.
    pub fn weekday(&self, weekday: u8, full: bool) -> &'static [u8] {
        self.item(if full { 7 } else { 0 } + usize::from(weekday))
    }

    /// January is 1. `standalone` asks for the form that some languages use without a day.
    pub fn month(&self, month: u8, full: bool, standalone: bool) -> &'static [u8] {
        let (usual, alone) = if full { (26, 111) } else { (14, 135) };
        let index = usize::from(month) - 1;
        self.item_or(
            standalone.then_some(alone + index),
            self.item(usual + index),
        )
    }

    pub fn half_of_day(&self, afternoon: bool) -> &'static [u8] {
        self.item(38 + usize::from(afternoon))
    }

    /// What `%c`, `%x`, `%X` or `%r` stands for.
    pub fn layout(&self, conversion: u8, with_era: bool) -> &'static [u8] {
        let (usual, era) = match conversion {
            b'c' => (40, 48),
            b'x' => (41, 46),
            b'X' => (42, 49),
            _ => return self.item_or(Some(43), C_ITEMS[43].as_bytes()),
        };
        self.item_or(with_era.then_some(era), self.item(usual))
    }

    /// The locale's own numeral for a number below 100.
    pub fn numeral(&self, number: usize) -> Option<&'static [u8]> {
        let mut numerals = self.0?.item(47)?.split(|&byte| byte == 0).take(100);
        numerals.nth(number).filter(|numeral| !numeral.is_empty())
    }

    /// The era that a day (year, month, day) lies in.
    pub fn era(&self, day: [i64; 3]) -> Option<Era> {
        let data = self.0?;
        let descriptions = data
            .item(44)?
            .split(|&byte| byte == 0)
            .take(data.number(50)?.min(100) as usize);
        descriptions
            .into_iter()
            .find_map(|description| Era::if_it_covers(description, day))
    }
}
