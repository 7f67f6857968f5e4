//! Whether lsr is reading from a disk, as the kernel counts it.
//!
//! The clock alone cannot tell a call that waited for a disk from one that was preempted or traced.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::thread::lock;

/// Even a disk that must seek finishes several requests in this time.
const RECENT: Duration = Duration::from_millis(50);
/// After a count that finds no reads, the next is put off by this, and then by twice as much.
const FIRST_PAUSE: Duration = Duration::from_millis(2);

static LATEST: Mutex<Option<Count>> = Mutex::new(None);

#[derive(Clone, Copy)]
struct Count {
    /// What all threads have read so far.
    blocks: libc::c_long,
    has_grown: bool,
    moment: Instant,
    valid_for: Duration,
}

impl Count {
    fn after(previous: Option<Self>, blocks: libc::c_long) -> Self {
        let has_grown = blocks > previous.map_or(0, |count| count.blocks);
        let valid_for = match previous {
            _ if has_grown => RECENT,
            Some(count) if !count.has_grown => RECENT.min(2 * count.valid_for),
            _ => FIRST_PAUSE,
        };
        Self {
            blocks,
            has_grown,
            moment: Instant::now(),
            valid_for,
        }
    }

    fn is_valid(&self) -> bool {
        self.moment.elapsed() < self.valid_for
    }
}

/// Whether a recent count has found new reads. This makes no system call.
pub fn were_seen_recently() -> bool {
    lock(&LATEST).is_some_and(|count| count.has_grown && count.is_valid())
}

/// Like [`were_seen_recently`], but counts again if the latest count is too old.
pub fn are_recent() -> bool {
    let mut latest = lock(&LATEST);
    let count = latest
        .filter(Count::is_valid)
        .unwrap_or_else(|| Count::after(*latest, blocks_read()));
    latest.insert(count).has_grown
}

fn blocks_read() -> libc::c_long {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to that.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage.ru_inblock
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_that_find_nothing_become_rare_until_one_finds_reads() {
        let mut latest = None;
        let counts = [0, 0, 0, 8, 8, 8, 8, 8, 8, 8].map(|blocks| {
            let count = *latest.insert(Count::after(latest, blocks));
            (count.has_grown, count.valid_for.as_millis())
        });
        assert_eq!(
            counts.map(|count| count.1),
            [2, 4, 8, 50, 2, 4, 8, 16, 32, 50]
        );
        assert_eq!(counts.iter().filter(|count| count.0).count(), 1);
    }
}
