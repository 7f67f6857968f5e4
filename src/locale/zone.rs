//! The time zone, found as glibc finds it.

use tz::TimeZone;

use super::zone_rule::Rule;
use crate::sys::file;
use crate::sys::process::{nonempty_variable, variable};

const LOCAL_ZONE: &[u8] = b"/etc/localtime";
const LARGEST_FILE: usize = 1 << 20;

pub enum Zone {
    File(TimeZone),
    Rule(Rule),
    /// A rule without dates changes its clocks when the system's `posixrules` zone does.
    Borrowed(Rule, TimeZone),
}

/// What is in force at one moment.
#[derive(Clone, Copy)]
pub struct Offset<'a> {
    pub seconds_east: i32,
    pub abbreviation: &'a [u8],
    /// The leap seconds so far, in the few zones whose clocks count them.
    pub leap_seconds: i32,
}

impl Offset<'_> {
    pub const UTC: Self = Self {
        seconds_east: 0,
        abbreviation: b"UTC",
        leap_seconds: 0,
    };
}

impl Zone {
    pub fn from_environment() -> Self {
        let name = match variable(c"TZ") {
            None => LOCAL_ZONE,
            Some(value) => value.strip_prefix(b":").unwrap_or(value),
        };
        if name.is_empty() {
            return Self::Rule(Rule::parse(b"UTC"));
        }
        if let Some(zone) = read_zone(name) {
            return Self::File(zone);
        }
        let rule = Rule::parse(if name == LOCAL_ZONE { b"UTC" } else { name });
        match rule.lacks_dates.then(|| read_zone(b"posixrules")).flatten() {
            Some(dates) => Self::Borrowed(rule, dates),
            None => Self::Rule(rule),
        }
    }

    pub fn at(&self, time: i64) -> Offset<'_> {
        let zone = match self {
            Self::Rule(rule) => return rule.at(time),
            Self::Borrowed(rule, dates) => {
                let model = dates
                    .find_local_time_type(0)
                    .map_or(0, |kind| kind.ut_offset());
                let same_wall_time =
                    time.saturating_add((rule.season(false).seconds_east - model).into());
                return rule.season(
                    dates
                        .find_local_time_type(same_wall_time)
                        .is_ok_and(|kind| kind.is_dst()),
                );
            }
            Self::File(zone) => zone.as_ref(),
        };
        let leap = zone
            .leap_seconds()
            .iter()
            .rfind(|leap| leap.unix_leap_time() <= time);
        let leap_seconds = leap.map_or(0, |leap| leap.correction());
        // A file without a rule for the future keeps its last offset for good.
        let last = || {
            zone.local_time_types()
                .get(zone.transitions().last()?.local_time_type_index())
        };
        match zone
            .find_local_time_type(time.saturating_sub(leap_seconds.into()))
            .ok()
            .or_else(last)
        {
            Some(kind) => Offset {
                seconds_east: kind.ut_offset(),
                abbreviation: kind.time_zone_designation().as_bytes(),
                leap_seconds,
            },
            None => Offset::UTC,
        }
    }
}

fn read_zone(name: &[u8]) -> Option<TimeZone> {
    let directory = nonempty_variable(c"TZDIR").unwrap_or(b"/usr/share/zoneinfo");
    let path = if name.starts_with(b"/") {
        name.to_vec()
    } else {
        [directory, b"/", name].concat()
    };
    TimeZone::from_tz_data(&file::read(&path, LARGEST_FILE)?).ok()
}
