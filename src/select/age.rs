//! `--newer` and `--older`.

use std::cmp::Ordering;
use std::ffi::CString;

use rustix::fs::{AtFlags, CWD, StatxFlags};

use super::totals::DirectoryTotals;
use super::{BadValue, Parent, Test, TestOptions, moment};
use crate::entry::{Entry, Timestamp, Unknown};
use crate::facts::{Facts, TimeField};
use crate::locale::Zone;
use crate::sys::file;

pub const EXAMPLES: &[&str] = &["1h", "1d", "1w", "1mo", "1y", "today", "yesterday"];

pub struct Age {
    wanted: Ordering,
    /// The time to compare with, for each [`TimeField`]. The four differ only for a reference file.
    moments: [Timestamp; 4],
    /// Whether an equal time passes. A day includes its start, but no file is newer than itself.
    includes_moment: bool,
    time: TimeField,
    totals: Option<&'static DirectoryTotals>,
}

impl Age {
    pub fn parse(wanted: Ordering, value: &[u8]) -> Result<Self, BadValue> {
        let is_file = [&b"/"[..], b"./", b"../"]
            .iter()
            .any(|start| value.starts_with(start));
        let moments = if is_file {
            times_of_file(value).ok_or(BadValue::new(
                "time",
                "no such file can be accessed; give one as in ./file",
            ))?
        } else {
            [moment::parse(
                value.trim_ascii(),
                Timestamp::now(),
                &Zone::from_environment(),
            )?; 4]
        };
        Ok(Self {
            wanted,
            moments,
            includes_moment: wanted.is_gt() && !is_file,
            time: TimeField::Modification,
            totals: None,
        })
    }
}

impl Test for Age {
    fn needs(&self) -> Facts {
        Facts::of_time(self.time) | self.totals.map_or(Facts::empty(), |_| Facts::INODE)
    }

    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        let moment = self.moments[self.time as usize];
        let ordering = match self.totals.filter(|_| entry.mode.is_directory()) {
            Some(totals) => totals.compare(entry, parent, |sums, own| {
                sums.touched.unwrap_or(own.time).cmp(&moment)
            })?,
            None => entry.try_time(self.time)?.map(|time| time.cmp(&moment)),
        };
        Ok(ordering == Some(self.wanted)
            || (self.includes_moment && ordering == Some(Ordering::Equal)))
    }

    fn configure(&mut self, options: &TestOptions) -> Result<(), &'static str> {
        (self.time, self.totals) = (options.time, options.times);
        match self.moments[self.time as usize] {
            Timestamp::UNKNOWN => Err("the file of --newer or --older has no birth time"),
            _ => Ok(()),
        }
    }
}

fn times_of_file(path: &[u8]) -> Option<[Timestamp; 4]> {
    let mask = StatxFlags::BASIC_STATS | StatxFlags::BTIME;
    let status = file::stat(CWD, &CString::new(path).ok()?, AtFlags::empty(), mask).ok()?;
    Some(Timestamp::all_of(&status))
}
