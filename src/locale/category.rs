//! The categories of a locale, by glibc's numbers.

use std::ffi::CStr;

/// The categories that a listing uses.
#[derive(Clone, Copy)]
pub enum Category {
    Ctype = 0,
    Numeric = 1,
    Time = 2,
    Collate = 3,
    Messages = 5,
}

/// Every category's variable, which is also the name of its file. `LC_ALL` takes up a number too.
pub const VARIABLES: [&CStr; 13] = [
    c"LC_CTYPE",
    c"LC_NUMERIC",
    c"LC_TIME",
    c"LC_COLLATE",
    c"LC_MONETARY",
    c"LC_MESSAGES",
    c"LC_ALL",
    c"LC_PAPER",
    c"LC_NAME",
    c"LC_ADDRESS",
    c"LC_TELEPHONE",
    c"LC_MEASUREMENT",
    c"LC_IDENTIFICATION",
];

impl Category {
    pub fn variable(self) -> &'static CStr {
        VARIABLES[self as usize]
    }

    /// The number that the category's compiled data starts with.
    pub fn magic(self) -> u32 {
        let base = match self {
            Self::Ctype => 0x2009_0720,
            Self::Collate => 0x2005_1014,
            Self::Numeric | Self::Time | Self::Messages => 0x2003_1115,
        };
        base ^ self as u32
    }
}
