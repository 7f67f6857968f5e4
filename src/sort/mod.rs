//! Puts entries in order.
//!
//! An order is a list of steps, each of which gives an entry a key of bytes. Entries are sorted
//! by the first step, and only those that tie get keys for the next. Full ties keep
//! directory order, also under `-r`.

pub mod cutoff;
pub mod merge;
mod slots;
mod steps;

use crate::config::{Order, SortKey};
use crate::locale::Locale;
use crate::row::{AsRow, Rows};
use slots::Slot;
use steps::{KeyMaker, Step};
pub use steps::{Rendered, push_descending};

/// Gives the values of a listing for a key that needs rendering.
type Render<'a> = dyn Fn(SortKey, Rows<'_>) -> Rendered + 'a;

pub fn sort<T: AsRow>(entries: &mut [T], order: Order, locale: &Locale, render: &Render<'_>) {
    if entries.len() < 2 || order.key == SortKey::None {
        return;
    }
    let (steps, mut maker) = steps::plan(order, locale);
    let mut rows = entries.iter().map(T::as_row);
    for step in steps.iter().filter(|step| !step.stands_alone()) {
        if maker.rendered.iter().all(|(key, _)| *key != step.key) {
            let values = render(step.key, Rows::Built(&Vec::from_iter(rows.clone())));
            maker.rendered.push((step.key, values));
        }
    }
    let mut slots = slots::in_order(entries.len());
    let mut pass = Pass {
        entries,
        has_prefixes: rows.any(|row| row.label.prefix.is_some()),
        maker,
        keys: Vec::with_capacity(USUAL_KEY_BYTES),
        key_starts: Vec::new(),
    };
    pass.sort(&mut slots, &steps);
    rearrange(entries, &mut slots);
}

/// Room for the keys of most directories.
const USUAL_KEY_BYTES: usize = 4 << 10;

/// The state while one listing is sorted.
struct Pass<'a, T> {
    entries: &'a [T],
    has_prefixes: bool,
    maker: KeyMaker<'a>,
    /// The keys of the entries that are being sorted, each after its length.
    keys: Vec<u8>,
    /// For each entry, what [`Pass::push_key`] returned.
    key_starts: Vec<u32>,
}

impl<T: AsRow> Pass<'_, T> {
    fn sort(&mut self, slots: &mut [Slot], steps: &[Step]) {
        let Some((&step, further)) = steps.split_first() else {
            return;
        };
        let ties = if self.maker.takes_names_as_they_are(step) && !self.has_prefixes {
            let name_of = |index: usize| self.entries[index].as_row().label.name;
            slots::sort(slots, step.is_descending, name_of)
        } else {
            self.keys.clear();
            self.key_starts.resize(self.entries.len(), 0);
            for index in slots.iter().map(|slot| slot.index()) {
                self.key_starts[index] = self.push_key(step, index);
            }
            slots::sort(slots, step.is_descending, |index| self.key(index))
        };
        for tie in ties {
            self.sort(&mut slots[tie], further);
        }
    }

    fn key(&self, index: usize) -> &[u8] {
        let stored = self.keys[self.key_starts[index] as usize * 4..].split_first_chunk();
        stored.map_or(&[], |(&length, key)| {
            &key[..u32::from_ne_bytes(length) as usize]
        })
    }

    /// Appends an entry's key. Returns where it starts, in units of four bytes so that 16 GiB of
    /// keys can be addressed.
    fn push_key(&mut self, step: Step, index: usize) -> u32 {
        let entry = &self.entries[index].as_row();
        let keys = &mut self.keys;
        let start = keys.len().next_multiple_of(4);
        // Room for the padding and the length. `resize` would write it a byte at a time.
        keys.extend_from_slice(&[0; 8]);
        keys.truncate(start + 4);
        self.maker.push(keys, step, entry, index);
        let length = (keys.len() - start - 4) as u32;
        keys[start..start + 4].copy_from_slice(&length.to_ne_bytes());
        (start / 4) as u32
    }
}

/// Moves each entry to the index of its slot, one cycle of the permutation at a time.
fn rearrange<T: Copy>(entries: &mut [T], slots: &mut [Slot]) {
    for start in 0..entries.len() {
        let displaced = entries[start];
        let mut place = start;
        loop {
            let source = slots[place].index();
            // A slot that points to itself is settled.
            slots[place] = Slot::new(place);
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
    use crate::entry::{Entry, GitStatus, Mode};

    fn sorted<'a>(order: Order, entries: &[Entry<'a>]) -> String {
        let mut entries = entries.to_vec();
        sort(&mut entries, order, &Locale::fixed(true), &|_, _| {
            Rendered::default()
        });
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
            sort(&mut entries, order, &locale, &|_, _| Rendered::default());
            assert!(
                entries
                    .iter()
                    .zip(&expected)
                    .all(|(got, wanted)| got.mode == wanted.mode)
            );
        }
    }
}
