//! Turns times into text, in the chosen style.

use crate::bytes::number;
use crate::config::TimeStyle;
use crate::entry::Timestamp;
use crate::locale::calendar::{Date, SECONDS_PER_DAY};
use crate::locale::{Locale, Zone};
use crate::text::strftime::{Conventions, Moment};
use crate::text::width;

const UNKNOWN: &[u8] = b"?";
/// Half of an average Gregorian year.
const RECENT_SECONDS: i64 = 15_778_476;
/// The format for old or future times, and the one for recent times. Both are also the keys of
/// their translations.
const ENGLISH_FORMATS: [&[u8]; 2] = [b"%b %e  %Y", b"%b %e %H:%M"];
/// GNU ls aligns the months only if a format then stays shorter than this.
const LONGEST_ALIGNED_FORMAT: usize = 128;

const ENGLISH_MONTHS: &[u8] = b"JanFebMarAprMayJunJulAugSepOctNovDec";

const UNITS: [(u64, &str); 7] = [
    (2 * RECENT_SECONDS as u64, " year"),
    (RECENT_SECONDS as u64 / 6, " month"),
    (604_800, " week"),
    (86_400, " day"),
    (3600, " hour"),
    (60, " minute"),
    (1, " second"),
];

/// The value of `now` before the clock is read. No file is older, so showing the first time reads
/// the clock.
const UNREAD: Timestamp = Timestamp {
    seconds: i64::MIN,
    nanoseconds: 0,
};

pub struct Timestamps<'a> {
    style: TimeStyle,
    locale: &'a Locale,
    now: Timestamp,
    /// Loaded when the first time is shown.
    formatter: Option<DateFormatter<'a>>,
}

struct DateFormatter<'a> {
    zone: &'a Zone,
    conventions: Conventions<'a>,
    /// The two formats, each in one version, or in twelve that have a padded month's name for `%b`.
    formats: [Vec<Vec<u8>>; 2],
    /// Whether the formats and the months are those of the C locale.
    is_english: bool,
}

struct Month {
    name: &'static [u8],
    width: usize,
}

impl<'a> Timestamps<'a> {
    pub fn new(style: TimeStyle, locale: &'a Locale) -> Self {
        Self {
            style,
            locale,
            now: UNREAD,
            formatter: None,
        }
    }

    /// Copies the current time from `model`, so that all rows of a listing count from one moment.
    pub fn copy_clock(&mut self, model: &mut Self) {
        if model.now == UNREAD {
            model.now = Timestamp::now();
        }
        self.now = model.now;
    }

    /// How many seconds ago `time` was. A future time counts as now.
    pub fn age(&mut self, time: Timestamp) -> u64 {
        if time >= self.now {
            self.now = Timestamp::now();
        }
        self.now.seconds.saturating_sub(time.seconds).max(0) as u64
    }

    pub fn push(&mut self, out: &mut Vec<u8>, time: Timestamp) {
        // A file may have changed since the clock was read.
        if time >= self.now {
            self.now = Timestamp::now();
        }
        let is_known = time != Timestamp::UNKNOWN;
        if matches!(self.style, TimeStyle::Relative) {
            return if is_known {
                push_age(out, time.seconds, self.now.seconds)
            } else {
                out.extend_from_slice(UNKNOWN)
            };
        }
        let formatter = self
            .formatter
            .get_or_insert_with(|| DateFormatter::load(self.style, self.locale));
        let half_a_year_ago = Timestamp {
            seconds: self.now.seconds - RECENT_SECONDS,
            ..self.now
        };
        let is_recent = half_a_year_ago < time && time < self.now;
        if is_known && formatter.push(out, time, is_recent) {
            return;
        }
        // A time that cannot be formatted is shown in seconds, padded to the width of a usual time.
        let start = out.len();
        formatter.push(out, Timestamp::default(), false);
        let usual_width = width::of(&out.split_off(start), self.locale).unwrap_or(0);
        let seconds = number::decimal(time.seconds);
        let text = if is_known { &seconds } else { UNKNOWN };
        out.resize(start + usual_width.saturating_sub(text.len()), b' ');
        out.extend_from_slice(text);
    }
}

impl<'a> DateFormatter<'a> {
    fn load(style: TimeStyle, locale: &'a Locale) -> Self {
        let conventions = Conventions::new(locale);
        let formats = match style {
            TimeStyle::Formats(formats) => formats.map(<[u8]>::to_vec),
            _ => {
                let [old, recent] = locale.date_layouts(ENGLISH_FORMATS);
                [
                    old.unwrap_or(ENGLISH_FORMATS[0].into()),
                    recent.unwrap_or(ENGLISH_FORMATS[1].into()),
                ]
            }
        };
        let has_english_month =
            |(month, name): (u8, &[u8])| conventions.names.month(month, false, false) == name;
        let is_english = formats == ENGLISH_FORMATS
            && (1..).zip(ENGLISH_MONTHS.chunks(3)).all(has_english_month);
        // The English months have one width already.
        let aligned = (!is_english).then(|| with_aligned_months(&formats, &conventions, locale));
        let formats = aligned
            .flatten()
            .unwrap_or_else(|| formats.map(|format| vec![format]));
        Self {
            zone: locale.zone(),
            conventions,
            formats,
            is_english,
        }
    }

    fn push(&self, out: &mut Vec<u8>, time: Timestamp, is_recent: bool) -> bool {
        let offset = self.zone.at(time.seconds);
        if self.is_english && offset.leap_seconds == 0 {
            let local = time.seconds.saturating_add(offset.seconds_east.into());
            if let Some(text) = english_time(local, is_recent) {
                out.extend_from_slice(&text);
                return true;
            }
        }
        let Some(moment) = Moment::new(time.seconds, time.nanoseconds as u32, offset) else {
            return false;
        };
        let versions = &self.formats[usize::from(is_recent)];
        let version = versions.get(usize::from(moment.date().month) - 1);
        self.conventions
            .push(out, version.unwrap_or(&versions[0]), &moment)
    }
}

/// A fast path for the English formats, for the years from 1970 to 9999. Most listings use them,
/// and interpreting a format makes `-al` take 3% longer on 1,000 entries.
fn english_time(local_seconds: i64, is_recent: bool) -> Option<[u8; 12]> {
    const YEAR_10000: i64 = 253_402_300_800;
    if !(0..YEAR_10000).contains(&local_seconds) {
        return None;
    }
    let digits = |number: i64| [b'0' + (number / 10) as u8, b'0' + (number % 10) as u8];
    let date = Date::from_days(local_seconds / SECONDS_PER_DAY);
    let mut text = [b' '; 12];
    let month = 3 * (usize::from(date.month) - 1);
    text[..3].copy_from_slice(&ENGLISH_MONTHS[month..month + 3]);
    text[4..6].copy_from_slice(&digits(date.day.into()));
    if date.day < 10 {
        text[4] = b' ';
    }
    if is_recent {
        let minutes = local_seconds % SECONDS_PER_DAY / 60;
        text[7..9].copy_from_slice(&digits(minutes / 60));
        text[9] = b':';
        text[10..].copy_from_slice(&digits(minutes % 60));
    } else {
        text[8..10].copy_from_slice(&digits(date.year / 100));
        text[10..].copy_from_slice(&digits(date.year % 100));
    }
    Some(text)
}

/// Replaces each format's first `%b` with every month's name, padded to the width of the longest.
fn with_aligned_months(
    formats: &[Vec<u8>; 2],
    conventions: &Conventions<'_>,
    locale: &Locale,
) -> Option<[Vec<Vec<u8>>; 2]> {
    let mut months = Vec::new();
    for month in 1..=12 {
        let name = conventions.names.month(month, false, false);
        let width = width::of(name, locale).filter(|_| !name.contains(&b'%'))?;
        months.push(Month { name, width });
    }
    let widest = months.iter().map(|month| month.width).max()?;
    let versions = |format: &[u8]| {
        let Some(position) = find_month(format) else {
            return vec![format.to_vec()];
        };
        let version = |&Month { name, width }: &Month| {
            let padding = &vec![b' '; widest - width][..];
            let [first, second] = if name.first().is_some_and(u8::is_ascii_digit) {
                [padding, name]
            } else {
                [name, padding]
            };
            [&format[..position], first, second, &format[position + 2..]].concat()
        };
        months.iter().map(version).collect()
    };
    let aligned = [versions(&formats[0]), versions(&formats[1])];
    aligned
        .iter()
        .flatten()
        .all(|format| format.len() < LONGEST_ALIGNED_FORMAT)
        .then_some(aligned)
}

fn find_month(format: &[u8]) -> Option<usize> {
    let mut position = 0;
    loop {
        match format.get(position..position + 2)? {
            b"%b" => return Some(position),
            b"%%" => position += 2,
            _ => position += 1,
        }
    }
}

/// Appends an age such as `3 hours ago` or `in 2 days`, in the largest unit that fits and rounded
/// down.
fn push_age(out: &mut Vec<u8>, time: i64, now: i64) {
    let distance = time.abs_diff(now);
    let Some((size, unit)) = UNITS.into_iter().find(|&(size, _)| size <= distance) else {
        return out.extend_from_slice(b"now");
    };
    out.extend_from_slice(if time > now { b"in " } else { b"" });
    number::push(out, distance / size);
    out.extend_from_slice(unit.as_bytes());
    out.extend_from_slice(if distance / size > 1 { b"s" } else { b"" });
    out.extend_from_slice(if time > now { b"" } else { b" ago" });
}
