//! Puts entries in order.
//!
//! An order is a list of criteria, each of which gives an entry a key of bytes. Entries are sorted
//! by the first criterion, and only those that tie get keys for the next. Keys are compared seven
//! bytes at a time, packed into an integer beside the entry's index, so the sort never chases a
//! pointer. Full ties keep directory order, also under `-r`.

mod criteria;
pub mod merge;

use std::ops::Range;

use crate::config::{Order, SortKey};
use crate::entry::Entry;
use crate::locale::Locale;
use criteria::{Criterion, KeyMaker, Step};

/// The printed width of each name in a listing.
pub type MeasureNames<'a> = dyn Fn(&[Entry<'_>]) -> Vec<usize> + 'a;

pub fn sort(entries: &mut [Entry<'_>], order: Order, locale: &Locale, measure: &MeasureNames<'_>) {
    if entries.len() < 2 || order.key == SortKey::None {
        return;
    }
    let (criteria, mut maker) = criteria::plan(order, locale);
    if criteria.iter().any(|step| step.0 == Criterion::Width) {
        maker.widths = measure(entries);
    }
    let mut slots: Vec<Slot> = (0..entries.len() as u32)
        .map(|index| Slot::new(0, index, 0))
        .collect();
    Pass {
        entries,
        maker,
        keys: Vec::with_capacity(USUAL_KEY_BYTES),
    }
    .sort(&mut slots, &criteria);
    rearrange(entries, &mut slots);
}

/// From the top: seven bytes of key, how many bytes of key were left (8 for more than seven), the
/// entry's index, and where its key starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(u128);

impl Slot {
    fn new(word: u64, index: u32, key_start: u32) -> Self {
        Self(u128::from(word) << 64 | u128::from(index) << 32 | u128::from(key_start))
    }

    fn word(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn index(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn key_start(self) -> u32 {
        self.0 as u32
    }
}

/// Room for the keys of most directories.
const USUAL_KEY_BYTES: usize = 4 << 10;
const BYTES_PER_WORD: usize = 7;
const KEY_GOES_ON: u8 = 8;

fn word_of(key: &[u8]) -> u64 {
    match key.first_chunk() {
        Some(&bytes) => u64::from_be_bytes(bytes) & !0xff | u64::from(KEY_GOES_ON),
        None => key
            .iter()
            .zip((1..8).rev())
            .fold(key.len() as u64, |word, (&byte, place)| {
                word | u64::from(byte) << (8 * place)
            }),
    }
}

/// The sorting of one listing.
struct Pass<'a> {
    entries: &'a [Entry<'a>],
    maker: KeyMaker<'a>,
    /// A stack of keys, each after its length.
    keys: Vec<u8>,
}

impl Pass<'_> {
    fn sort(&mut self, slots: &mut [Slot], criteria: &[Step]) {
        let Some((&(criterion, is_descending), further)) = criteria.split_first() else {
            return;
        };
        let keys_before = self.keys.len();
        if criterion != Criterion::NameBytes {
            for slot in slots.iter_mut() {
                *slot = Slot::new(
                    0,
                    slot.index(),
                    self.push_key(criterion, slot.index() as usize),
                );
            }
        }
        let flip = if is_descending { u64::MAX } else { 0 };
        // Runs whose keys are equal for so many bytes.
        let mut unsettled: Vec<(Range<usize>, usize)> = vec![(0..slots.len(), 0)];
        while let Some((range, depth)) = unsettled.pop() {
            let mut start = range.start;
            let run = &mut slots[range];
            for slot in run.iter_mut() {
                let rest = self.key(criterion, *slot).get(depth..).unwrap_or_default();
                *slot = Slot::new(word_of(rest) ^ flip, slot.index(), slot.key_start());
            }
            run.sort_unstable();
            for tie in run.chunk_by_mut(|one, other| one.word() == other.word()) {
                match tie {
                    [] | [_] => {}
                    [first, ..] if (first.word() ^ flip) as u8 == KEY_GOES_ON => {
                        unsettled.push((start..start + tie.len(), depth + BYTES_PER_WORD));
                    }
                    _ => self.sort(tie, further),
                }
                start += tie.len();
            }
        }
        self.keys.truncate(keys_before);
    }

    fn key(&self, criterion: Criterion, slot: Slot) -> &[u8] {
        if criterion == Criterion::NameBytes {
            return self.entries[slot.index() as usize].name;
        }
        let stored = self.keys[slot.key_start() as usize * 4..].split_first_chunk();
        stored.map_or(&[], |(&length, key)| {
            &key[..u32::from_ne_bytes(length) as usize]
        })
    }

    /// Returns where the key starts, in units of four bytes so that 16 GiB of keys can be
    /// addressed.
    fn push_key(&mut self, criterion: Criterion, index: usize) -> u32 {
        let entry = &self.entries[index];
        let keys = &mut self.keys;
        let start = keys.len().next_multiple_of(4);
        // Room for the padding and the length. `resize` would write it a byte at a time.
        keys.extend_from_slice(&[0; 8]);
        keys.truncate(start + 4);
        self.maker.push(keys, criterion, entry, index);
        let length = (keys.len() - start - 4) as u32;
        keys[start..start + 4].copy_from_slice(&length.to_ne_bytes());
        (start / 4) as u32
    }
}

/// Moves each entry to the place of its slot, one cycle of the permutation at a time.
fn rearrange(entries: &mut [Entry<'_>], slots: &mut [Slot]) {
    for start in 0..entries.len() {
        let displaced = entries[start];
        let mut place = start;
        loop {
            let source = slots[place].index() as usize;
            // A slot that points to itself is settled.
            slots[place] = Slot::new(0, place as u32, 0);
            if source == start {
                entries[place] = displaced;
                break;
            }
            entries[place] = entries[source];
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entry::{GitStatus, Mode};

    fn sorted<'a>(order: Order, entries: &[Entry<'a>]) -> String {
        let mut entries = entries.to_vec();
        sort(&mut entries, order, &Locale::fixed(true), &|_| Vec::new());
        let names: Vec<_> = entries.iter().map(|entry| entry.name).collect();
        String::from_utf8(names.join(&b' ')).unwrap()
    }

    #[test]
    fn git_order_ends_with_what_needs_attention() {
        let entries = [b"UU", b" M", b"A ", b"??", b"!!", b"  ", b"MM"].map(|status| Entry {
            git: GitStatus(*status),
            ..Entry::new(status, Mode::UNKNOWN)
        });
        let order = Order {
            key: SortKey::Git,
            ..Order::default()
        };
        assert_eq!(sorted(order, &entries), "   !! ?? A   M MM UU");
    }

    #[test]
    fn names_sort_as_slices_do_and_ties_keep_their_order() {
        let locale = Locale::fixed(false);
        let mut random = fastrand::Rng::with_seed(5);
        let mut name = || {
            (0..random.usize(..30))
                .map(|_| *random.choice(b"aaaaaaaaaaab\0\xff").unwrap())
                .collect()
        };
        let names: Vec<Vec<u8>> = (0..5000).map(|_| name()).collect();
        for reversed in [false, true] {
            let mut entries: Vec<_> = names
                .iter()
                .zip(0..)
                .map(|(name, tag)| Entry::new(name, Mode(tag)))
                .collect();
            let mut expected = entries.clone();
            expected.sort_by(|one, other| {
                if reversed {
                    other.name.cmp(one.name)
                } else {
                    one.name.cmp(other.name)
                }
            });
            let order = Order {
                reversed,
                ..Order::default()
            };
            sort(&mut entries, order, &locale, &|_| Vec::new());
            assert!(
                entries
                    .iter()
                    .zip(&expected)
                    .all(|(got, wanted)| got.mode == wanted.mode)
            );
        }
    }
}
