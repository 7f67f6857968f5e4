//! Sorts the entries of many directories as one list.
//!
//! Whichever thread has read a directory sorts it by the *leading keys* of its entries: all their
//! keys up to the first that has no fixed length. One thread [`join`]s those runs while they are
//! still in the cache, and in the end [`merge`]s them all. Only entries whose leading keys are the
//! same are sorted in full.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::slots::{self, Slot};
use super::steps::{self, KeyMaker, Step};
use crate::config::{Order, SortKey};
use crate::locale::Locale;
use crate::row::Row;

const USUAL_KEY_BYTES: usize = 24;

/// The leading keys of some entries, in order.
#[derive(Default)]
pub struct Keys {
    bytes: Vec<u8>,
    /// The length of the prefix at the start of `bytes` that all keys share.
    start: usize,
    keys: Vec<Key>,
}

/// A prefix-compressed key, since paths have long prefixes in common: `shared` bytes of the
/// previous key, and then `rest`.
struct Key {
    shared: usize,
    rest: Range<usize>,
    /// The index of the key's entry.
    index: usize,
}

pub type Run<'l> = (Vec<Row<'l>>, Keys);

/// The next entry of a run that is being merged.
struct Head {
    key: Vec<u8>,
    run: usize,
    position: usize,
    reversed: bool,
}

impl Keys {
    /// The leading keys of `entries`, which must all have the same prefix, or none.
    pub fn of(entries: &[Row<'_>], order: Order, locale: &Locale) -> Self {
        let (steps, mut maker) = steps::plan(order, locale);
        let leading = leading_steps(&steps, order);
        if matches!(leading, [only] if only.key == SortKey::Name)
            && let Some(keys) = Self::of_paths(entries, &maker, order.reversed)
        {
            return keys;
        }
        let mut push_key = |bytes: &mut Vec<u8>, index: usize| {
            maker.push_all(bytes, leading, order.reversed, &entries[index]);
            true
        };
        Self::sorted(Vec::new(), entries.len(), order.reversed, &mut push_key).unwrap_or_default()
    }

    /// Builds the keys of paths. The key of their directory is built only once, which saves a tenth
    /// of `--flat`.
    fn of_paths(entries: &[Row<'_>], maker: &KeyMaker<'_>, reversed: bool) -> Option<Self> {
        let directory = entries.first()?.label.prefix?.path;
        let mut shared = Vec::new();
        maker.push_piece(&mut shared, directory).then_some(())?;
        Self::sorted(shared, entries.len(), reversed, &mut |bytes, index| {
            maker.push_piece(bytes, entries[index].label.name)
        })
    }

    /// Builds and sorts `count` keys. `None` if `push_key` fails.
    fn sorted(
        mut bytes: Vec<u8>,
        count: usize,
        reversed: bool,
        push_key: &mut dyn FnMut(&mut Vec<u8>, usize) -> bool,
    ) -> Option<Self> {
        let shared = bytes.len();
        bytes.reserve(USUAL_KEY_BYTES * count);
        let mut key_ranges = Vec::with_capacity(count);
        for index in 0..count {
            let start = bytes.len();
            push_key(&mut bytes, index).then_some(())?;
            key_ranges.push(start..bytes.len());
        }
        let mut slots = slots::in_order(count);
        slots::sort(&mut slots, reversed, |index| {
            &bytes[key_ranges[index].clone()]
        });
        let mut keys = Vec::with_capacity(count);
        let mut previous: &[u8] = b"";
        for index in slots.into_iter().map(Slot::index) {
            let Range { start, end } = key_ranges[index];
            let more = shared_length(previous, &bytes[start..end]);
            previous = &bytes[start..end];
            keys.push(Key {
                shared: shared + more,
                rest: start + more..end,
                index,
            });
        }
        Some(Self {
            bytes,
            start: shared,
            keys,
        })
    }

    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.keys[..])
    }

    /// Loads the key at the head's position. Returns false at the end of the run.
    fn load(&self, head: &mut Head) -> bool {
        let Some(key) = self.keys.get(head.position) else {
            return false;
        };
        head.key.truncate(key.shared);
        head.key.extend_from_slice(&self.bytes[key.rest.clone()]);
        true
    }
}

/// The first steps, as many as can be joined into one key, which is then compared in the direction
/// of the order.
fn leading_steps(steps: &[Step], order: Order) -> &[Step] {
    let can_join = |step: &&Step| {
        order.key != SortKey::None
            && step.stands_alone()
            && (step.delimits_itself() || step.is_descending == order.reversed)
    };
    let joinable = steps.iter().take_while(can_join).count();
    let delimited = steps.iter().take_while(|step| step.delimits_itself());
    &steps[..joinable.min(delimited.count() + 1)]
}

/// The length of the common prefix. Compares eight bytes at a time, where musl's `memcmp` takes
/// one.
#[inline]
fn shared_length(one: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    while let (Some(&ours), Some(&theirs)) =
        (one[length..].first_chunk(), other[length..].first_chunk())
    {
        match u64::from_le_bytes(ours) ^ u64::from_le_bytes(theirs) {
            0 => length += 8,
            difference => return length + difference.trailing_zeros() as usize / 8,
        }
    }
    while length < one.len() && one.get(length) == other.get(length) {
        length += 1;
    }
    length
}

/// Merges several runs into one run.
pub fn join<'l>(runs: &[Run<'l>], order: Order) -> Run<'l> {
    let count = runs.iter().map(|(entries, _)| entries.len()).sum();
    let (mut entries, mut joined) = (Vec::with_capacity(count), Keys::default());
    joined.keys.reserve_exact(count);
    in_order(runs, order.reversed, &mut |entry, shared, rest| {
        let start = joined.bytes.len();
        joined.bytes.extend_from_slice(rest.unwrap_or_default());
        joined.keys.push(Key {
            shared,
            rest: start..joined.bytes.len(),
            index: entries.len(),
        });
        entries.push(entry);
    });
    (entries, joined)
}

/// Puts entries whose leading keys are equal in their full order.
pub type SortTies<'s> = dyn Fn(&mut [Row<'_>]) + 's;

/// The entries of all `runs`, as `sort` would order them.
pub fn merge<'l>(runs: &[Run<'l>], order: Order, sort: &SortTies<'_>) -> Vec<Row<'l>> {
    let mut merged = Vec::with_capacity(runs.iter().map(|(entries, _)| entries.len()).sum());
    let mut tie_start = 0;
    in_order(runs, order.reversed, &mut |entry, _, rest| {
        if rest.is_some() {
            sort(&mut merged[tie_start..]);
            tie_start = merged.len();
        }
        merged.push(entry);
    });
    sort(&mut merged[tie_start..]);
    merged
}

/// A callback that gets an entry, the length that its key shares with the previous key, and the
/// rest of the key unless the two are equal.
type Take<'t, 'l> = dyn FnMut(Row<'l>, usize, Option<&[u8]>) + 't;

fn in_order<'l>(runs: &[Run<'l>], reversed: bool, take: &mut Take<'_, 'l>) {
    let first_of = |run: usize| {
        let keys = &runs[run].1;
        let mut head = Head {
            key: keys.bytes[..keys.start].to_vec(),
            run,
            position: 0,
            reversed,
        };
        keys.load(&mut head).then_some(head)
    };
    let mut heads: BinaryHeap<Head> = (0..runs.len()).filter_map(first_of).collect();
    let mut previous = Vec::new();
    while let Some(mut head) = heads.pop() {
        let (entries, keys) = &runs[head.run];
        // A run stays in front while its keys keep the byte that put it there.
        let lead = heads.peek().map(|next| shared_length(&head.key, &next.key));
        let mut shared = shared_length(&previous, &head.key);
        loop {
            let rest = &head.key[shared..];
            let is_tie = shared == previous.len() && rest.is_empty();
            let entry = entries[keys.keys[head.position].index];
            take(entry, shared, (!is_tie).then_some(rest));
            previous.truncate(shared);
            previous.extend_from_slice(rest);
            head.position += 1;
            if !keys.load(&mut head) {
                break;
            }
            shared = keys.keys[head.position].shared;
            if lead.is_some_and(|lead| shared <= lead) {
                heads.push(head);
                break;
            }
        }
    }
}

impl Ord for Head {
    /// The order is reversed, because `BinaryHeap` pops its greatest element first.
    fn cmp(&self, other: &Self) -> Ordering {
        let shared = shared_length(&self.key, &other.key);
        let mut bytes = [other.key.get(shared), self.key.get(shared)];
        if self.reversed {
            bytes.reverse();
        }
        (bytes[0], other.run).cmp(&(bytes[1], self.run))
    }
}

impl PartialOrd for Head {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head {}
