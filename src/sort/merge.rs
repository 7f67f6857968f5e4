//! Sorts the entries of many directories as one list.
//!
//! Whichever thread has read a directory sorts it by the *leading keys* of its entries: all their
//! keys up to the first that has no fixed length. One thread merges those runs, and sorts in full
//! only the entries whose leading keys are the same.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::ops::Range;

use super::criteria::{self, Criterion, Step};
use super::{MeasureNames, sort};
use crate::config::{Order, SortKey};
use crate::entry::Entry;
use crate::locale::Locale;

/// The leading keys of some entries, in order.
#[derive(Default)]
pub struct Keys {
    bytes: Vec<u8>,
    /// Each key, and the index of its entry.
    spans: Vec<(Range<usize>, usize)>,
}

/// The first entry that a run has left.
struct Head<'k> {
    key: &'k [u8],
    run: usize,
    place: usize,
    reversed: bool,
}

impl Keys {
    pub fn of(entries: &[Entry<'_>], order: Order, locale: &Locale) -> Self {
        let (criteria, mut maker) = criteria::plan(order, locale);
        let leading = leading_steps(&criteria, order);
        let mut keys = Self::default();
        keys.spans.reserve_exact(entries.len());
        for (index, entry) in entries.iter().enumerate() {
            let start = keys.bytes.len();
            for &(criterion, is_descending) in leading {
                let key_start = keys.bytes.len();
                maker.push(&mut keys.bytes, criterion, entry, index);
                if is_descending != order.reversed {
                    keys.bytes[key_start..]
                        .iter_mut()
                        .for_each(|byte| *byte = !*byte);
                }
            }
            keys.spans.push((start..keys.bytes.len(), index));
        }
        let key = |(span, _): &(Range<usize>, usize)| &keys.bytes[span.clone()];
        keys.spans
            .sort_by(|one, other| compare(key(one), key(other), order.reversed));
        keys
    }

    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.spans[..])
    }

    fn get(&self, place: usize) -> Option<&[u8]> {
        Some(&self.bytes[self.spans.get(place)?.0.clone()])
    }
}

/// As many as can be joined into one key, which is then compared in the direction of the order.
fn leading_steps(criteria: &[Step], order: Order) -> &[Step] {
    // A width depends on the other names of the listing.
    let can_join = |&&(criterion, is_descending): &&Step| {
        order.key != SortKey::None
            && criterion != Criterion::Width
            && (criterion.delimits_itself() || is_descending == order.reversed)
    };
    let joinable = criteria.iter().take_while(can_join).count();
    let delimited = criteria
        .iter()
        .take_while(|step| step.0.delimits_itself())
        .count();
    &criteria[..joinable.min(delimited + 1)]
}

fn compare(one: &[u8], other: &[u8], reversed: bool) -> Ordering {
    if reversed {
        other.cmp(one)
    } else {
        one.cmp(other)
    }
}

/// The entries of all `runs`, as [`sort`] would order them.
pub fn merge<'l>(
    runs: &[(&[Entry<'l>], &Keys)],
    order: Order,
    locale: &Locale,
    measure: &MeasureNames<'_>,
) -> Vec<Entry<'l>> {
    let first_of = |run: usize| {
        let key = runs[run].1.get(0)?;
        Some(Head {
            key,
            run,
            place: 0,
            reversed: order.reversed,
        })
    };
    let mut heads: BinaryHeap<Head<'_>> = (0..runs.len()).filter_map(first_of).collect();
    let mut merged = Vec::with_capacity(runs.iter().map(|(entries, _)| entries.len()).sum());
    let mut tie_start = 0;
    let mut tied_key: &[u8] = b"";
    while let Some(mut head) = heads.peek_mut() {
        if head.key != tied_key {
            sort(&mut merged[tie_start..], order, locale, measure);
            (tie_start, tied_key) = (merged.len(), head.key);
        }
        let (entries, keys) = runs[head.run];
        merged.push(entries[keys.spans[head.place].1]);
        head.place += 1;
        match keys.get(head.place) {
            Some(key) => head.key = key,
            None => drop(PeekMut::pop(head)),
        }
    }
    sort(&mut merged[tie_start..], order, locale, measure);
    merged
}

impl Ord for Head<'_> {
    /// The heap gives its greatest, so that is the one that comes first.
    fn cmp(&self, other: &Self) -> Ordering {
        compare(other.key, self.key, self.reversed).then(other.run.cmp(&self.run))
    }
}

impl PartialOrd for Head<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head<'_> {}
