//! The totals by which `--larger`, `--smaller` and `--time=touched` test a directory. They are
//! measured before the search, because a directory's verdict decides whether it is entered.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use rustix::io::Errno;

use super::Parent;
use crate::bytes::path;
use crate::entry::{Details, Entry, Failure, Identity, Sums, Unknown};

#[derive(Default)]
pub struct DirectoryTotals(pub OnceLock<FxHashMap<Identity, Sums>>);

impl DirectoryTotals {
    /// How a directory's total compares with a test's value. `None` if the directory has no total
    /// by design, and while the totals are being measured.
    pub fn compare(
        &self,
        directory: &Entry<'_>,
        parent: &Parent<'_>,
        compare: impl Fn(&Sums, &Details<'_>) -> Ordering,
    ) -> Result<Option<Ordering>, Unknown> {
        let (Some(all), Some(details)) = (self.0.get(), directory.try_details()?) else {
            return Ok(None);
        };
        let is_mount_point = parent
            .device
            .is_some_and(|around| around != details.common.device);
        let error = match all.get(&details.identity()) {
            Some(sums) => match (compare(sums, details), sums.error) {
                // What could not be read can only add to a total.
                (Ordering::Less | Ordering::Equal, Some(error)) => error,
                (ordering, _) => return Ok(Some(ordering)),
            },
            None if is_mount_point || path::is_dot_or_dot_dot(directory.name) => return Ok(None),
            // The directory was made after the measuring.
            None => Errno::STALE,
        };
        let failure = Failure::Measure;
        Err(Unknown { failure, error })
    }
}
