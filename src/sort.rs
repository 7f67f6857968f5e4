//! Puts entries in order.
//!
//! An order is a list of criteria, each of which gives an entry a key of bytes. Entries are sorted
//! by the first criterion, and only those that tie get keys for the next. Keys are compared seven
//! bytes at a time, packed into an integer beside the entry's index, so the sort never chases a
//! pointer. Full ties keep directory order, also under `-r`.

use std::ops::Range;

use crate::config::{Grouping, Order, SortKey};
use crate::entry::{Entry, FileType, GitStatus, Timestamp};
use crate::locale::{Collation, Element, Locale};
use crate::text::{natural, version};

/// The printed width of each name in a listing.
pub type MeasureNames<'a> = dyn Fn(&[Entry<'_>]) -> Vec<usize> + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Criterion {
    Directories {
        last: bool,
    },
    Type,
    Inode,
    Git,
    Usage,
    Natural {
        is_utf8: bool,
    },
    Size,
    Time,
    Width,
    Version,
    Extension {
        level: usize,
    },
    Name {
        level: usize,
    },
    /// The name is its own key, so none is built.
    NameBytes,
}

pub fn sort(entries: &mut [Entry<'_>], order: Order, locale: &Locale, measure: &MeasureNames<'_>) {
    if entries.len() < 2 || order.key == SortKey::None {
        return;
    }
    let (criteria, collation) = plan(order, locale);
    let widths = if order.key == SortKey::Width {
        measure(entries)
    } else {
        Vec::new()
    };
    let mut slots: Vec<Slot> = (0..entries.len() as u32)
        .map(|index| Slot::new(0, index, 0))
        .collect();
    Pass {
        entries,
        widths,
        reversed: order.reversed,
        collation,
        text: Vec::new(),
        keys: Vec::with_capacity(USUAL_KEY_BYTES),
        elements: Vec::new(),
    }
    .sort(&mut slots, &criteria);
    rearrange(entries, &mut slots);
}

fn plan(order: Order, locale: &Locale) -> (Vec<Criterion>, Option<&Collation>) {
    let collation = if order.key.collates() {
        locale.collation()
    } else {
        None
    };
    let levels = 0..collation.map_or(1, Collation::levels);
    let mut criteria = Vec::with_capacity(levels.len() + 2);
    match order.grouping {
        Grouping::First => criteria.push(Criterion::Directories { last: false }),
        Grouping::Last => criteria.push(Criterion::Directories { last: true }),
        Grouping::None => {}
    }
    match order.key {
        SortKey::Size => criteria.push(Criterion::Size),
        SortKey::Time => criteria.push(Criterion::Time),
        SortKey::Width => criteria.push(Criterion::Width),
        SortKey::Version => criteria.push(Criterion::Version),
        SortKey::Type => criteria.push(Criterion::Type),
        SortKey::Inode => criteria.push(Criterion::Inode),
        SortKey::Git => criteria.push(Criterion::Git),
        SortKey::Usage => criteria.push(Criterion::Usage),
        SortKey::Natural => criteria.push(Criterion::Natural {
            is_utf8: locale.charset().is_utf8(),
        }),
        SortKey::Extension => {
            criteria.extend(levels.clone().map(|level| Criterion::Extension { level }))
        }
        SortKey::Name | SortKey::None => {}
    }
    criteria.extend(levels.map(|level| {
        if collation.is_some() {
            Criterion::Name { level }
        } else {
            Criterion::NameBytes
        }
    }));
    (criteria, collation)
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
    widths: Vec<usize>,
    reversed: bool,
    collation: Option<&'a Collation>,
    /// A stack of keys, each after its length.
    keys: Vec<u8>,
    elements: Vec<Element>,
    /// The name that is being rewritten for natural order.
    text: Vec<u8>,
}

impl Pass<'_> {
    fn sort(&mut self, slots: &mut [Slot], criteria: &[Criterion]) {
        let Some((&criterion, further)) = criteria.split_first() else {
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
        let flip = if self.reversed && !matches!(criterion, Criterion::Directories { .. }) {
            u64::MAX
        } else {
            0
        };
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
        let mut push_text = |keys: &mut Vec<u8>, text: &[u8], level| match self.collation {
            Some(collation) => collation.push_key(text, level, &mut self.elements, keys),
            None => keys.extend_from_slice(text),
        };
        match criterion {
            Criterion::Directories { last } => {
                keys.push((entry.leads_to_directory() == last).into())
            }
            Criterion::Type => keys.push(rank_of_type(entry.mode.kind())),
            Criterion::Inode => keys.extend(
                entry
                    .details()
                    .map_or(0, |details| details.inode)
                    .to_be_bytes(),
            ),
            Criterion::Usage => keys.extend((!entry.usage().unwrap_or(0)).to_be_bytes()),
            Criterion::Git => keys.extend(rank_of_status(entry.git)),
            Criterion::Natural { is_utf8 } => {
                self.text.clear();
                natural::push_text(&mut self.text, entry.name, is_utf8);
                push_text(keys, &self.text, 0);
            }
            Criterion::Size => {
                keys.extend((!entry.details().map_or(0, |details| details.size)).to_be_bytes())
            }
            Criterion::Time => {
                let time = entry
                    .record
                    .map_or(Timestamp::default(), |record| record.time);
                // Flipping all but the sign bit puts the newest first.
                keys.extend((time.seconds ^ i64::MAX).to_be_bytes());
                keys.extend((time.nanoseconds ^ i32::MAX).to_be_bytes());
            }
            Criterion::Width => keys.extend((self.widths[index] as i32 ^ i32::MIN).to_be_bytes()),
            Criterion::Version => version::push_key(keys, entry.name),
            Criterion::Extension { level } => {
                let dot = entry.name.iter().rposition(|&byte| byte == b'.');
                push_text(keys, dot.map_or(b"", |dot| &entry.name[dot..]), level);
            }
            Criterion::Name { level } => push_text(keys, entry.name, level),
            Criterion::NameBytes => {}
        }
        let length = (keys.len() - start - 4) as u32;
        keys[start..start + 4].copy_from_slice(&length.to_ne_bytes());
        (start / 4) as u32
    }
}

fn rank_of_type(kind: FileType) -> u8 {
    match kind {
        FileType::Directory => 0,
        FileType::RegularFile => 1,
        FileType::Symlink => 2,
        FileType::Fifo => 3,
        FileType::Socket => 4,
        FileType::CharacterDevice => 5,
        FileType::BlockDevice => 6,
        FileType::Unknown => 7,
    }
}

/// What needs attention comes last, next to the prompt. The weightier of the two letters decides.
fn rank_of_status(status: GitStatus) -> [u8; 2] {
    let rank = |letter| {
        let place = b" !~?ACTDRmMU".iter().position(|&known| known == letter);
        place.unwrap_or(0) as u8
    };
    let [index, work_tree] = status.0.map(rank);
    [index.max(work_tree), index.min(work_tree)]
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
    use crate::entry::Mode;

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
