//! A running total in which each file counts once, however many paths lead to it.

use rustc_hash::FxHashMap;

use crate::entry::{Identity, Sums};

#[derive(Clone, Default)]
pub struct Sum {
    /// All that has only one path.
    unshared: Sums,
    /// All that is in `counted`.
    shared: Sums,
    counted: FxHashMap<Identity, Sums>,
}

impl Sum {
    /// `identity` is given for what may be met again.
    pub fn add(&mut self, identity: Option<Identity>, sums: &Sums) {
        match identity {
            None => self.unshared.add(sums),
            Some(identity) if self.counted.contains_key(&identity) => {}
            Some(identity) => {
                self.counted.insert(identity, *sums);
                self.shared.add(sums);
            }
        }
    }

    /// The smaller set moves into the larger, so that no file moves more than a few times.
    pub fn merge(&mut self, mut other: Self) {
        self.unshared.add(&other.unshared);
        if other.counted.len() > self.counted.len() {
            std::mem::swap(&mut self.counted, &mut other.counted);
            self.shared = other.shared;
        }
        for (identity, sums) in other.counted {
            self.add(Some(identity), &sums);
        }
    }

    /// Says that this is the sum of a directory that may be met again.
    pub fn share_as(&mut self, identity: Identity) {
        let whole = std::mem::take(&mut self.unshared);
        self.add(Some(identity), &whole);
    }

    pub fn total(&self) -> Sums {
        let mut total = self.unshared;
        total.add(&self.shared);
        total
    }

    /// Roughly how many bytes it holds.
    pub fn size(&self) -> usize {
        self.counted.capacity() * size_of::<(Identity, Sums)>()
    }
}
