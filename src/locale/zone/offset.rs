//! What a time zone says about one moment.

#[derive(Clone, Copy)]
pub struct Offset<'a> {
    pub seconds_east: i32,
    pub abbreviation: &'a [u8],
    /// The leap seconds so far, in the few zones whose clocks count them.
    pub leap_seconds: i32,
    /// Whether the moment is itself a leap second, which a clock shows as second 60.
    pub is_leap_second: bool,
}

impl<'a> Offset<'a> {
    /// An offset on a clock that counts no leap seconds.
    pub fn new(seconds_east: i32, abbreviation: &'a [u8]) -> Self {
        Self {
            seconds_east,
            abbreviation,
            leap_seconds: 0,
            is_leap_second: false,
        }
    }
}
