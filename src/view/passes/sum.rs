//! The parts of every total: the counted files of a directory, and a running sum in which each file
//! counts once, however many paths lead to it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::{Shape, View};
use crate::entry::{Details, Entry, Identity, Listing, Part, Sums, Verdict};
use crate::gather::Directory;

#[derive(Clone, Default)]
pub struct Sum {
    /// The sum of the files that have only one path.
    single: Sums,
    /// The sum of the files in `counted`.
    repeatable: Sums,
    counted: FxHashMap<Identity, Counted>,
    /// The files in `counted` of which every hard link has been met.
    enclosed: Part,
}

#[derive(Clone, Copy)]
struct Counted {
    sums: Sums,
    links: u32,
    links_met: u32,
}

impl Sum {
    /// Adds what cannot be reached again.
    pub fn add(&mut self, sums: &Sums) {
        self.single.add(sums);
    }

    /// `may_repeat` says that a path other than a hard link can lead to the file again.
    pub fn add_file(&mut self, file: &Details<'_>, may_repeat: bool, sums: &Sums) {
        match may_repeat || file.links > 1 {
            true => self.add_once(
                file.identity(),
                Counted {
                    sums: *sums,
                    links: file.links,
                    links_met: 1,
                },
            ),
            false => self.add(sums),
        }
    }

    fn add_once(&mut self, identity: Identity, new: Counted) {
        let known = self.counted.entry(identity).or_insert_with(|| {
            self.repeatable.add(&new.sums);
            Counted {
                links_met: 0,
                ..new
            }
        });
        let was_enclosed = known.links_met >= known.links;
        known.links_met = known.links_met.saturating_add(new.links_met);
        if known.links_met >= known.links && !was_enclosed {
            self.enclosed.add(known.sums.linked);
        }
    }

    /// The smaller set moves into the larger, so that no file moves more than a few times.
    pub fn merge(&mut self, mut other: Self) {
        self.single.add(&other.single);
        if other.counted.len() > self.counted.len() {
            std::mem::swap(&mut self.counted, &mut other.counted);
            (self.repeatable, self.enclosed) = (other.repeatable, other.enclosed);
        }
        for (identity, counted) in other.counted {
            self.add_once(identity, counted);
        }
    }

    /// Marks this as the sum of a directory that may be reached again.
    pub fn share_as(&mut self, identity: Identity) {
        let sums = std::mem::take(&mut self.single);
        self.add_once(
            identity,
            Counted {
                sums,
                links: 1,
                links_met: 1,
            },
        );
    }

    pub fn total(&self) -> Sums {
        let mut total = self.single;
        total.add(&self.repeatable);
        total.shared = total.linked.without(self.enclosed);
        total
    }

    /// The approximate memory use, in bytes.
    pub fn size(&self) -> usize {
        self.counted.capacity() * size_of::<(Identity, Counted)>()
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
