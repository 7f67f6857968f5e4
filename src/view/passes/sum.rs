//! The parts of every total: the counted files of a directory, and a running sum in which each file
//! counts once, however many paths lead to it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::{Shape, View};
use crate::entry::{Details, Entry, Identity, Listing, Sums, Verdict};
use crate::gather::Directory;

#[derive(Clone, Default)]
pub struct Sum {
    /// The sum of the files that have only one path.
    unshared: Sums,
    /// The sum of the files in `counted`.
    shared: Sums,
    counted: FxHashMap<Identity, Sums>,
}

impl Sum {
    /// `identity` is given for a file or directory that may be reached again, so that it counts
    /// once.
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

    /// `may_repeat` says that a path other than a hard link can lead to the file again.
    pub fn add_file(&mut self, file: &Details<'_>, may_repeat: bool, sums: &Sums) {
        let identity = (may_repeat || file.links > 1).then(|| file.identity());
        self.add(identity, sums);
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

    /// Marks this as the sum of a directory that may be reached again.
    pub fn share_as(&mut self, identity: Identity) {
        let whole = std::mem::take(&mut self.unshared);
        self.add(Some(identity), &whole);
    }

    pub fn total(&self) -> Sums {
        let mut total = self.unshared;
        total.add(&self.shared);
        total
    }

    /// The approximate memory use, in bytes.
    pub fn size(&self) -> usize {
        self.counted.capacity() * size_of::<(Identity, Sums)>()
    }
}

/// The sums of a directory without its contents, but with its entries' times and any error in
/// reading it.
pub fn own_sums(directory: &Directory) -> Sums {
    let is_counted = directory.verdict.contains(Verdict::COUNTED) && directory.identity.is_some();
    let own = is_counted.then(|| Sums::of_directory(directory.own_blocks));
    let listing = directory.listing();
    let times = counted(listing).filter_map(|entry| Some(entry.details()?.time));
    Sums {
        touched: times.max(),
        error: listing.gap(),
        ..own.unwrap_or_default()
    }
}

fn counted<'l>(listing: &'l Listing<'l>) -> impl Iterator<Item = &'l Entry<'l>> {
    let entries = listing.entries.iter();
    entries.filter(|entry| entry.verdict.contains(Verdict::COUNTED))
}

/// The entries that are counted and are not directories.
pub fn counted_files<'l>(
    listing: &'l Listing<'l>,
) -> impl Iterator<Item = (&'l Entry<'l>, &'l Details<'l>)> {
    let files = counted(listing).filter(|entry| !entry.mode.is_directory());
    files.filter_map(|entry| Some((entry, entry.details()?)))
}

/// Whether an operand belongs to the total of the operands' own listing.
pub fn is_in_total_of_operands(view: &View, verdict: Verdict) -> bool {
    view.shape != Shape::Sections || !verdict.contains(Verdict::ENTERED)
}

/// The identities of the operands if there are several, since one can then lie inside another.
pub fn overlapping(operands: &Listing<'_>) -> FxHashSet<Identity> {
    let details = operands.entries.iter().filter_map(Entry::details);
    let of_several = details.filter(|_| operands.entries.len() > 1);
    of_several.map(Details::identity).collect()
}
