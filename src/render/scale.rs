//! `--color-scale`: five colours for sizes, and five for ages.

use crate::config::ColorScale;
use crate::text::theme::Role;

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

/// The sizes at which each colour after the first begins.
const SIZE_STEPS: [u64; 4] = [1 << 10, 1 << 20, 100 << 20, 1 << 30];
const AGE_STEPS: [u64; 4] = [HOUR, DAY, 7 * DAY, 182 * DAY];

const SIZE_ROLES: [Role; 5] = [
    Role::Size1,
    Role::Size2,
    Role::Size3,
    Role::Size4,
    Role::Size5,
];
const AGE_ROLES: [Role; 5] = [Role::Age1, Role::Age2, Role::Age3, Role::Age4, Role::Age5];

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

fn step(scale: ColorScale, spread: &Spread, steps: &[u64; 4], value: u64) -> usize {
    if scale.is_relative {
        spread.step(value)
    } else {
        steps.iter().filter(|&&start| value >= start).count()
    }
}

#[inline]
pub fn size_role(scale: ColorScale, spread: &Spread, bytes: u64) -> Role {
    if !scale.sizes {
        return Role::Size;
    }
    SIZE_ROLES[step(scale, spread, &SIZE_STEPS, bytes)]
}

pub fn age_role(scale: ColorScale, spread: &Spread, seconds: u64) -> Role {
    if !scale.ages {
        return Role::Date;
    }
    AGE_ROLES[step(scale, spread, &AGE_STEPS, seconds)]
}
