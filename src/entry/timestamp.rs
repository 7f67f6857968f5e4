//! A file timestamp.

use std::time::SystemTime;

use rustix::fs::{Statx, StatxFlags, StatxTimestamp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub struct Timestamp {
    pub seconds: i64,
    pub nanoseconds: i32,
}

impl Timestamp {
    /// An unknown time, which sorts just before 1970, as in GNU ls.
    pub const UNKNOWN: Self = Self {
        seconds: -1,
        nanoseconds: -1,
    };

    pub fn now() -> Self {
        let elapsed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            seconds: elapsed.as_secs() as i64,
            nanoseconds: elapsed.subsec_nanos() as i32,
        }
    }

    /// The four times of a `statx` result, in the order of `TimeField`.
    #[inline]
    pub fn all_of(status: &Statx) -> [Self; 4] {
        let of = |time: &StatxTimestamp| Self {
            seconds: time.tv_sec,
            nanoseconds: time.tv_nsec as i32,
        };
        let has_birth = status.stx_mask & StatxFlags::BTIME.bits() != 0;
        let birth = has_birth.then(|| of(&status.stx_btime));
        let [access, change] = [&status.stx_atime, &status.stx_ctime].map(of);
        let modification = of(&status.stx_mtime);
        [access, change, modification, birth.unwrap_or(Self::UNKNOWN)]
    }
}
