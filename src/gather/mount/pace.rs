//! How a directory's time has lately been divided between waiting and working.
//!
//! Threads can only overlap the waits. Where slow calls are a small share of the time, more threads
//! would just queue behind each other, which slows some FUSE daemons down.

use std::time::Duration;

/// After this many calls, the earlier times count for half.
const HALF_LIFE: usize = 128;

#[derive(Default)]
pub struct Pace {
    slow_calls: usize,
    /// The nanoseconds spent in slow calls (`waited`) and in quick ones (`worked`).
    waited: u64,
    worked: u64,
    calls: usize,
}

impl Pace {
    pub fn note_slow(&mut self, time: Duration) {
        self.slow_calls += 1;
        self.waited += time.as_nanos() as u64;
        self.count(1);
    }

    pub fn note_quick(&mut self, calls: usize, time: Duration) {
        self.worked += time.as_nanos() as u64;
        self.count(calls);
    }

    fn count(&mut self, calls: usize) {
        self.calls += calls;
        if self.calls >= HALF_LIFE {
            self.calls = 0;
            self.waited /= 2;
            self.worked /= 2;
        }
    }

    /// How many more threads could run during one thread's waits.
    pub fn overlap(&self) -> usize {
        usize::try_from(self.waited / self.worked.max(1)).unwrap_or(usize::MAX)
    }

    /// The number of slow calls, or 0 unless they took most of the time.
    pub fn slow_calls(&self) -> usize {
        if self.overlap() > 0 {
            self.slow_calls
        } else {
            0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds `rounds` rounds, each of `quick` calls of 30 µs, and then one that takes `slow`
    /// microseconds.
    fn after(rounds: usize, quick: usize, slow: u64, mut pace: Pace) -> Pace {
        for _ in 0..rounds {
            pace.note_quick(quick, Duration::from_micros(30 * quick as u64));
            pace.note_slow(Duration::from_micros(slow));
        }
        pace
    }

    #[test]
    fn the_overlap_is_the_ratio_of_waiting_to_working() {
        assert!(after(1, 0, 2000, Pace::default()).overlap() > 1000);
        assert_eq!(after(100, 63, 20_000, Pace::default()).overlap(), 10);
        let outlier = after(1, 100, 1000, Pace::default());
        assert_eq!((outlier.overlap(), outlier.slow_calls()), (0, 0));
    }

    #[test]
    fn earlier_calls_are_forgotten() {
        let slow_start = after(10, 0, 2000, Pace::default());
        assert_eq!(slow_start.slow_calls(), 10);
        assert_eq!(after(10, 100, 300, slow_start).slow_calls(), 0);
    }
}
