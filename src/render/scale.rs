//! `--color-scale`: five colours for sizes, and five for ages. A time that most rows share is no news,
//! however recent it is.

use crate::config::ColorScale;
use crate::text::theme::Role::{
    self, Age1, Age2, Age3, Age4, Age5, Size1, Size2, Size3, Size4, Size5,
};

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

/// The colours of one quantity.
pub struct Gradient {
    is_on: fn(ColorScale) -> bool,
    /// The colour without `--color-scale`.
    plain: Role,
    roles: [Role; 5],
    /// The values at which each colour after the first begins.
    steps: [u64; 4],
}

pub const SIZES: Gradient = Gradient {
    is_on: |scale| scale.sizes,
    plain: Role::Size,
    roles: [Size1, Size2, Size3, Size4, Size5],
    steps: [1 << 10, 1 << 20, 100 << 20, 1 << 30],
};

pub const AGES: Gradient = Gradient {
    is_on: |scale| scale.ages,
    plain: Role::Date,
    roles: [Age1, Age2, Age3, Age4, Age5],
    steps: [HOUR, DAY, 7 * DAY, 182 * DAY],
};

/// The orders of magnitude that occur in a listing: bit `n` stands for numbers of `n + 1` bits.
#[derive(Clone, Copy, Default)]
pub struct Spread(u64);

impl Spread {
    pub fn include(&mut self, value: u64) {
        self.0 |= 1 << value.max(1).ilog2();
    }

    /// The fifth of the range from the least magnitude to the greatest in which `value` lies.
    fn step(&self, value: u64) -> usize {
        let least = self.0.trailing_zeros();
        let span = self.0.max(1).ilog2().saturating_sub(least);
        let distance = value.max(1).ilog2().saturating_sub(least);
        (distance * 5 / span.max(1)).min(4) as usize
    }
}

impl Gradient {
    #[inline]
    pub fn role(&self, scale: ColorScale, spread: Spread, value: u64) -> Role {
        match ((self.is_on)(scale), scale.is_relative) {
            (false, _) => self.plain,
            (true, true) => self.roles[spread.step(value)],
            (true, false) => self.roles[self.steps.partition_point(|&start| start <= value)],
        }
    }
}

/// Times this many seconds apart count as the same, since a checkout or a copy takes a while.
const SAME_TIME: u64 = 120;

/// Finds the time that most rows share, in one pass. A few candidates are counted, and a new time
/// replaces the rarest.
#[derive(Clone, Copy, Default)]
pub struct CommonTime {
    /// Each candidate's seconds, and how many rows have had it.
    candidates: [(i64, usize); 4],
    rows: usize,
}

impl CommonTime {
    pub fn count(&mut self, seconds: i64) {
        self.rows += 1;
        let candidates = &mut self.candidates;
        if let Some((_, count)) = candidates.iter_mut().find(|known| has(known, seconds)) {
            *count += 1;
        } else if let Some(rarest) = candidates.iter_mut().min_by_key(|(_, count)| *count) {
            *rarest = (seconds, 1);
        }
    }

    /// Whether more than half of the rows have this time, and more than one.
    pub fn is(&self, seconds: i64) -> bool {
        let most = (self.rows / 2).max(1);
        self.candidates
            .iter()
            .any(|known| known.1 > most && has(known, seconds))
    }
}

fn has(&(time, count): &(i64, usize), seconds: i64) -> bool {
    count > 0 && time.abs_diff(seconds) <= SAME_TIME
}
