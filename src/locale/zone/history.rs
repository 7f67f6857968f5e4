//! A zone file in the TZif format: a zone's transitions, and a rule for the time after.
//!
//! The file is a header with six counts, and tables of big-endian numbers. From version 2 on, a
//! second header and tables with 64-bit times follow, and then the rule on a line of its own.
//!
//! glibc asks little more of a file than that its tables are whole. Refusing more would put the
//! user in UTC without a warning, so any version, abbreviation, offset and rule is accepted here
//! too.

use super::offset::Offset;
use super::rule::Rule;
use crate::locale::data::until_nul;

const HEADER_SIZE: usize = 44;
const VERSION_POSITION: usize = 4;
const COUNTS_POSITION: usize = 20;

/// A local time type (`ttinfo` in tzfile(5)): four bytes of offset, a flag for summer time, and
/// where its name starts.
type LocalTimeType = [u8; 6];
const SUMMER_POSITION: usize = 4;
const NAME_POSITION: usize = 5;

/// A leap second's record ends with the correction that applies from then on.
const CORRECTION_SIZE: usize = 4;

pub struct History {
    /// The size of a time in bytes: 4 or 8.
    time_size: usize,
    change_times: &'static [u8],
    /// For each change, the index of the local time type that starts there.
    change_kinds: &'static [u8],
    kinds: &'static [LocalTimeType],
    names: &'static [u8],
    leaps: &'static [u8],
    /// The rule that applies from the last change on.
    future: Option<Rule>,
}

impl History {
    pub fn parse(mut file: &'static [u8]) -> Option<Self> {
        let is_first_version = *file.get(VERSION_POSITION)? == 0;
        let mut history = Self::take_tables(&mut file, 4)?;
        if !is_first_version {
            history = Self::take_tables(&mut file, 8)?;
            history.future = match file {
                [] | [_] => return None,
                [b'\n', rule @ .., _] if !rule.is_empty() => Some(Rule::parse(rule)),
                _ => None,
            };
        }
        history.is_consistent().then_some(history)
    }

    /// Takes a header, and the tables that it counts, from the start of `file`.
    fn take_tables(file: &mut &'static [u8], time_size: usize) -> Option<Self> {
        let header = file.split_off(..HEADER_SIZE)?;
        if !header.starts_with(b"TZif") {
            return None;
        }
        let counts: &[[u8; 4]; 6] = header[COUNTS_POSITION..].as_chunks().0.first_chunk()?;
        let [utc_flags, standard_flags, leaps, changes, kinds, names] =
            counts.map(|count| u32::from_be_bytes(count) as usize);
        let mut take = |count: usize, size: usize| file.split_off(..count.checked_mul(size)?);
        let history = Self {
            time_size,
            change_times: take(changes, time_size)?,
            change_kinds: take(changes, 1)?,
            kinds: take(kinds, size_of::<LocalTimeType>())?.as_chunks().0,
            names: take(names, 1)?,
            leaps: take(leaps, time_size + CORRECTION_SIZE)?,
            future: None,
        };
        // The two tables of flags tell how the zone's source was written, which does not affect the
        // clocks.
        take(standard_flags, 1)?;
        take(utc_flags, 1)?;
        Some(history)
    }

    /// Whether every index in the tables points to something. The look-ups rely on that.
    fn is_consistent(&self) -> bool {
        let is_kind = |&index: &u8| usize::from(index) < self.kinds.len();
        let is_valid = |kind: &LocalTimeType| {
            kind[SUMMER_POSITION] <= 1 && usize::from(kind[NAME_POSITION]) <= self.names.len()
        };
        !self.kinds.is_empty()
            && self.change_kinds.iter().all(is_kind)
            && self.kinds.iter().all(is_valid)
    }

    pub fn at(&self, time: i64) -> Offset<'static> {
        let mut offset = match self.rule_at(time) {
            Some(rule) => rule.at(time),
            None => {
                let kind = self.kind_at(time);
                let name = &self.names[usize::from(kind[NAME_POSITION])..];
                let seconds_east = signed(&kind[..SUMMER_POSITION]) as i32;
                Offset::new(seconds_east, until_nul(name))
            }
        };
        for leap in self.leaps.chunks_exact(self.time_size + CORRECTION_SIZE) {
            let (start, correction) = leap.split_at(self.time_size);
            if signed(start) > time {
                break;
            }
            let correction = signed(correction) as i32;
            offset.is_leap_second = signed(start) == time && correction > offset.leap_seconds;
            offset.leap_seconds = correction;
        }
        offset
    }

    pub fn is_summer_at(&self, time: i64) -> bool {
        match self.rule_at(time) {
            Some(rule) => rule.is_summer_at(time),
            None => self.kind_at(time)[SUMMER_POSITION] == 1,
        }
    }

    /// The rule, if `time` is past the table. glibc ignores the rule of a file that has no changes.
    fn rule_at(&self, time: i64) -> Option<&Rule> {
        let last = self.change_kinds.len().checked_sub(1)?;
        if time < self.change_time(last) {
            return None;
        }
        self.future.as_ref()
    }

    fn kind_at(&self, time: i64) -> &LocalTimeType {
        match self.changes_until(time).checked_sub(1) {
            Some(latest) => &self.kinds[usize::from(self.change_kinds[latest])],
            // Before the first change, glibc takes the first type that is not summer time.
            None => {
                let standard = self.kinds.iter().find(|kind| kind[SUMMER_POSITION] == 0);
                standard.unwrap_or(&self.kinds[0])
            }
        }
    }

    /// How many changes have happened by `time`.
    fn changes_until(&self, time: i64) -> usize {
        let mut low = 0;
        let mut high = self.change_kinds.len();
        while low < high {
            let middle = low.midpoint(high);
            if self.change_time(middle) <= time {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    fn change_time(&self, index: usize) -> i64 {
        let start = index * self.time_size;
        signed(&self.change_times[start..start + self.time_size])
    }
}

/// Reads a big-endian number of 8 or 4 bytes.
fn signed(bytes: &[u8]) -> i64 {
    if let Some(&long) = bytes.first_chunk() {
        return i64::from_be_bytes(long);
    }
    let short = bytes.first_chunk().copied().unwrap_or_default();
    i32::from_be_bytes(short).into()
}
