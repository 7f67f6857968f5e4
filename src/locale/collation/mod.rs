//! LC_COLLATE: sort keys that order names as glibc's `strcoll` does.
//!
//! A name is a sequence of *elements*: single characters, or contractions such as Czech `ch`. An
//! element has a weight at each *level* (letter, accent, case, punctuation), which may be empty.
//! Names compare by all their first-level weights, then by the second level's, and so on. At some
//! levels certain elements are read backwards, and at some the number of weightless elements in
//! between counts too.
//!
//! `strcoll` departs from the textbook, and from `strxfrm`, in how it reads backward runs. ls uses
//! `strcoll`, so [`Collation::push_any_key`] has the same two quirks.

mod ranks;
mod sequences;

use std::sync::atomic::{AtomicU32, Ordering};

use super::data::{Data, word_at};
pub use ranks::Ranks;
use sequences::{Sequence, Sequences};

const LEVELS_ITEM: usize = 0;
const RULE_SETS_ITEM: usize = 1;
const FIRST_BYTES_ITEM: usize = 2;
const WEIGHTS_ITEM: usize = 3;
const SEQUENCES_ITEM: usize = 4;
const RANGES_ITEM: usize = 5;

const BACKWARD: u8 = 2;
const POSITION: u8 = 4;
/// Data with more levels is corrupt.
const MOST_LEVELS: u32 = 8;

pub struct Collation {
    levels: usize,
    /// For each rule set, a byte of flags for each level.
    rule_sets: &'static [u8],
    by_first_byte: &'static [[u8; 4]; 256],
    weights: &'static [u8],
    sequences: &'static [u8],
    ranges: &'static [u8],
    ranks: Ranks,
    /// A cache of each ASCII character's first-level weight within ASCII text: up to three bytes,
    /// and their count in the top byte. Most names are pure ASCII, and their keys are the bulk of
    /// sorting.
    short_weights: [AtomicU32; 128],
}

/// The two markers in `short_weights`: not looked up yet, and no short weight exists.
const UNKNOWN_WEIGHT: u32 = u32::MAX;
const NO_SHORT_WEIGHT: u32 = u32::MAX - 1;
const LONGEST_SHORT_WEIGHT: usize = 3;

/// A collating element. The top byte is the number of a rule set, and the rest an offset into the
/// weights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element(u32);

impl Element {
    /// Whatever the locale does not define gets this element.
    const UNDEFINED: Self = Self(0);

    fn rule_set(self) -> usize {
        (self.0 >> 24) as usize
    }

    fn weights_offset(self) -> usize {
        (self.0 & 0xff_ffff) as usize
    }
}

impl Collation {
    /// Returns `None` if the locale sorts by bytes, or the data is corrupt.
    pub(super) fn new(data: Data) -> Option<Self> {
        let levels = data.number(LEVELS_ITEM)?;
        if !(1..=MOST_LEVELS).contains(&levels) {
            return None;
        }
        Some(Self {
            levels: levels as usize,
            rule_sets: data.item(RULE_SETS_ITEM)?,
            by_first_byte: data.item(FIRST_BYTES_ITEM)?.as_chunks().0.first_chunk()?,
            weights: data.item(WEIGHTS_ITEM)?,
            sequences: data.item(SEQUENCES_ITEM)?,
            ranges: data.item(RANGES_ITEM)?,
            ranks: Ranks(data),
            short_weights: [const { AtomicU32::new(UNKNOWN_WEIGHT) }; 128],
        })
    }

    pub fn ranks(&self) -> Ranks {
        self.ranks
    }

    pub fn defines_start_of(&self, mut text: &[u8]) -> bool {
        let element = self.take_element(&mut text);
        element.is_some_and(|element| element != Element::UNDEFINED)
    }

    /// Whether the first elements of two texts differ at most in their deeper levels.
    pub fn start_alike(&self, mut one: &[u8], mut other: &[u8]) -> bool {
        match (self.take_element(&mut one), self.take_element(&mut other)) {
            (Some(one), Some(other)) => {
                one.rule_set() == other.rule_set() && self.weight(one, 0) == self.weight(other, 0)
            }
            _ => false,
        }
    }

    pub fn levels(&self) -> usize {
        self.levels
    }

    /// Appends the key of `name` at one level. `elements` is scratch space.
    pub fn push_key(
        &self,
        name: &[u8],
        level: usize,
        elements: &mut Vec<Element>,
        key: &mut Vec<u8>,
    ) {
        let start = key.len();
        if level > 0 || self.push_plain_key(name, key).is_none() {
            key.truncate(start);
            elements.clear();
            let mut rest = name;
            elements.extend(std::iter::from_fn(|| self.take_element(&mut rest)));
            self.push_any_key(elements, level, key);
        }
    }

    /// Every name needs a first-level key, which nearly always is just its weights in a row.
    pub fn push_plain_key(&self, mut name: &[u8], key: &mut Vec<u8>) -> Option<()> {
        if self.counts_position(0) {
            return None;
        }
        if self.push_ascii_key(name, key) {
            return Some(());
        }
        while let Some(element) = self.take_element(&mut name) {
            if self.has_flag(element, 0, BACKWARD) {
                return None;
            }
            key.extend_from_slice(self.weight(element, 0)?);
        }
        Some(())
    }

    /// Returns false, and appends nothing, unless every byte has a short weight.
    fn push_ascii_key(&self, name: &[u8], key: &mut Vec<u8>) -> bool {
        /// The weights of this many bytes are gathered on the stack, which is quicker than a
        /// vector.
        const PIECE: usize = 32;
        let start = key.len();
        for piece in name.chunks(PIECE) {
            let mut weights = [0; LONGEST_SHORT_WEIGHT * PIECE + 1];
            let mut end = 0;
            for &byte in piece {
                let Some(short) = self.short_weight(byte) else {
                    key.truncate(start);
                    return false;
                };
                // All four bytes are stored, and the next weight overwrites what is spare.
                weights[end..end + 4].copy_from_slice(&short.to_le_bytes());
                end += (short >> 24) as usize;
            }
            key.extend_from_slice(&weights[..end]);
        }
        true
    }

    #[inline(always)]
    fn short_weight(&self, byte: u8) -> Option<u32> {
        let known = self.short_weights.get(usize::from(byte))?;
        match known.load(Ordering::Relaxed) {
            short @ ..NO_SHORT_WEIGHT => Some(short),
            NO_SHORT_WEIGHT => None,
            UNKNOWN_WEIGHT => {
                let short = self.look_up_short_weight(byte);
                known.store(short.unwrap_or(NO_SHORT_WEIGHT), Ordering::Relaxed);
                short
            }
        }
    }

    /// `None` if more ASCII can join the byte in one element, as in Czech `ch`, or if it is read
    /// backwards or has a long weight. Most locales join `l` with a middle dot, which is not ASCII.
    #[cold]
    fn look_up_short_weight(&self, byte: u8) -> Option<u32> {
        let goes_on_in_ascii = |sequence: Sequence| sequence.low.first().is_some_and(u8::is_ascii);
        let mut sequences = self.sequences_after(byte).into_iter().flatten();
        if sequences.any(goes_on_in_ascii) {
            return None;
        }
        let element = self.take_element(&mut &[byte][..])?;
        let weight = self.weight(element, 0)?;
        let mut short = [0, 0, 0, weight.len() as u8];
        short[..LONGEST_SHORT_WEIGHT]
            .get_mut(..weight.len())?
            .copy_from_slice(weight);
        (!self.has_flag(element, 0, BACKWARD)).then_some(u32::from_le_bytes(short))
    }

    fn push_any_key(&self, elements: &[Element], level: usize, key: &mut Vec<u8>) {
        let counts_position = self.counts_position(level);
        let mut distance = 0u32;
        // `emit` appends an element's weight, and returns whether it had one.
        let mut emit = |element: Element| {
            let weight = self.weight(element, level).unwrap_or_default();
            distance += 1;
            match weight {
                [] => return false,
                _ if counts_position => {
                    key.extend_from_slice(&distance.to_be_bytes());
                    key.extend_from_slice(weight);
                    key.push(0);
                }
                _ => key.extend_from_slice(weight),
            }
            distance = 0;
            true
        };
        // The first quirk is that all but the last element of a run are fetched again, counting
        // from this anchor. It does not move past weightless forward elements.
        let mut anchor = 0;
        let mut next = 0;
        while let Some(&element) = elements.get(next) {
            let run = elements[next..]
                .iter()
                .take_while(|&&other| self.has_flag(other, level, BACKWARD))
                .count();
            if run == 0 {
                next += 1;
                if emit(element) {
                    anchor = next;
                }
                continue;
            }
            let follower = elements.get(next + run).copied();
            emit(elements[next + run - 1]);
            // The second quirk is that a run's last element but one is skipped, if any element
            // follows.
            let others = run.saturating_sub(if follower.is_some() { 2 } else { 1 });
            for &other in elements[anchor..anchor + others].iter().rev() {
                emit(other);
            }
            if let Some(follower) = follower {
                emit(follower);
            }
            next += run + 1;
            anchor = next;
        }
    }

    /// Whether weightless elements count at `level`. The first rule set decides for all elements.
    fn counts_position(&self, level: usize) -> bool {
        self.has_flag(Element(0), level, POSITION)
    }

    #[inline(always)]
    fn has_flag(&self, element: Element, level: usize, flag: u8) -> bool {
        self.rule_sets
            .get(element.rule_set() * self.levels + level)
            .is_some_and(|flags| flags & flag != 0)
    }

    /// An element's weights are a length and that many bytes, for each level in turn.
    #[inline(always)]
    fn weight(&self, element: Element, level: usize) -> Option<&[u8]> {
        let mut position = element.weights_offset();
        for _ in 0..level {
            position += 1 + usize::from(*self.weights.get(position)?);
        }
        let length = usize::from(*self.weights.get(position)?);
        self.weights.get(position + 1..position + 1 + length)
    }

    #[inline(always)]
    fn take_element(&self, name: &mut &[u8]) -> Option<Element> {
        let first = *name.split_off_first()?;
        Some(match self.sequences_after(first) {
            Some(sequences) => self
                .take_sequence(sequences, name)
                .unwrap_or(Element::UNDEFINED),
            None => Element(self.entry_of(first) as u32),
        })
    }

    /// The byte's element, or if negative, minus the offset of the sequences that can follow it.
    #[inline(always)]
    fn entry_of(&self, first: u8) -> i32 {
        i32::from_ne_bytes(self.by_first_byte[usize::from(first)])
    }

    /// `None` if the byte is always an element by itself.
    #[inline(always)]
    fn sequences_after(&self, first: u8) -> Option<Sequences> {
        let entry = self.entry_of(first);
        let offset = (entry < 0).then_some(entry.unsigned_abs() as usize)?;
        Some(Sequences::new(
            self.sequences.get(offset..).unwrap_or_default(),
        ))
    }

    /// Finds the first of the sequences that `rest` starts with, and takes its bytes.
    fn take_sequence(&self, sequences: Sequences, rest: &mut &[u8]) -> Option<Element> {
        for Sequence { index, low, high } in sequences {
            let is_range = index < 0;
            let element = match rest.get(..low.len()) {
                Some(bytes) if !is_range && bytes.iter().eq(low) => Element(index as u32),
                Some(bytes) if is_range && bytes.iter().ge(low) && bytes.iter().le(high) => {
                    let distance = big_endian(bytes).wrapping_sub(big_endian(low));
                    let slot = index.unsigned_abs().wrapping_add(distance);
                    Element(word_at(self.ranges, slot as usize)?)
                }
                _ => continue,
            };
            *rest = &rest[low.len()..];
            return Some(element);
        }
        None
    }
}

fn big_endian(bytes: &[u8]) -> u32 {
    let mut number = 0;
    for &byte in bytes {
        number = number << 8 | u32::from(byte);
    }
    number
}
