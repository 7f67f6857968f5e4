//! LC_COLLATE: sort keys that order names as glibc's `strcoll` does.
//!
//! A name is a row of *elements*: single characters, or contractions such as Czech `ch`. An element has
//! a weight at each *level* (letter, accent, case, punctuation), which may be empty. Names compare by
//! all their first-level weights, then by the second level's, and so on. At some levels certain
//! elements are read backwards, and at some the number of weightless elements in between counts too.
//!
//! `strcoll` departs from the textbook, and from `strxfrm`, in how it reads backward runs. ls uses
//! `strcoll`, so [`Collation::push_any_key`] has the same two quirks.

use super::data::{Data, word};

const BACKWARD: u8 = 2;
const POSITION: u8 = 4;
const MOST_LEVELS: u32 = 8;

pub struct Collation {
    levels: usize,
    /// For each rule set, a byte of flags for each level.
    rule_sets: &'static [u8],
    by_first_byte: &'static [[u8; 4]; 256],
    weights: &'static [u8],
    sequences: &'static [u8],
    ranges: &'static [u8],
}

/// A rule set in the top byte, and an offset into the weights below it.
#[derive(Clone, Copy)]
pub struct Element(u32);

impl Collation {
    /// `None` if the locale sorts by bytes, or the data is corrupt.
    pub(super) fn new(data: Data) -> Option<Self> {
        Some(Self {
            levels: data
                .number(0)
                .filter(|levels| (1..=MOST_LEVELS).contains(levels))? as usize,
            rule_sets: data.item(1)?,
            by_first_byte: data.item(2)?.as_chunks().0.first_chunk()?,
            weights: data.item(3)?,
            sequences: data.item(4)?,
            ranges: data.item(5)?,
        })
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
    fn push_plain_key(&self, mut name: &[u8], key: &mut Vec<u8>) -> Option<()> {
        (!self.has_flag(Element(0), 0, POSITION)).then_some(())?;
        while let Some(element) = self.take_element(&mut name) {
            if self.has_flag(element, 0, BACKWARD) {
                return None;
            }
            for &byte in self.weight(element, 0)? {
                key.push(byte);
            }
        }
        Some(())
    }

    fn push_any_key(&self, elements: &[Element], level: usize, key: &mut Vec<u8>) {
        let counts_position = self.has_flag(Element(0), level, POSITION);
        let mut distance = 0u32;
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
        // First quirk: all but the last element of a run are fetched again, counting from here, which
        // does not move past weightless forward elements.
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
            // Second quirk: before a forward element, the run's last but one is skipped.
            let others = run.saturating_sub(if follower.is_some() { 2 } else { 1 });
            for &other in elements[anchor..anchor + others].iter().rev() {
                emit(other);
            }
            follower.map(&mut emit);
            next += run + 1;
            anchor = next;
        }
    }

    #[inline(always)]
    fn has_flag(&self, element: Element, level: usize, flag: u8) -> bool {
        self.rule_sets
            .get((element.0 >> 24) as usize * self.levels + level)
            .is_some_and(|flags| flags & flag != 0)
    }

    /// An element's weights are a length and that many bytes, for each level in turn.
    #[inline(always)]
    fn weight(&self, element: Element, level: usize) -> Option<&[u8]> {
        let mut at = (element.0 & 0xff_ffff) as usize;
        for _ in 0..level {
            at += 1 + usize::from(*self.weights.get(at)?);
        }
        self.weights
            .get(at + 1..at + 1 + usize::from(*self.weights.get(at)?))
    }

    #[inline(always)]
    fn take_element(&self, name: &mut &[u8]) -> Option<Element> {
        let direct = i32::from_ne_bytes(self.by_first_byte[usize::from(*name.split_off_first()?)]);
        if direct >= 0 {
            return Some(Element(direct as u32));
        }
        let (element, more) = self.longer_element(direct, name).unwrap_or((Element(0), 0));
        *name = &name[more..];
        Some(element)
    }

    /// An element that may go on into `rest`, and how many bytes of that it takes.
    fn longer_element(&self, direct: i32, rest: &[u8]) -> Option<(Element, usize)> {
        // Each record is an index and a length, then one sequence or the two bounds of a range. The
        // last has length 0, and so always matches.
        let mut records = self.sequences.get(direct.unsigned_abs() as usize..)?;
        for _ in 0..1 << 16 {
            let (index, length) = (word(records, 0)? as i32, usize::from(*records.get(4)?));
            let is_range = index < 0;
            let size = if is_range { 5 + 2 * length } else { 5 + length };
            let (low, high) = records.get(5..size)?.split_at(length);
            match rest.get(..length) {
                Some(bytes) if !is_range && bytes.iter().eq(low) => {
                    return Some((Element(index as u32), length));
                }
                Some(bytes) if is_range && bytes.iter().ge(low) && bytes.iter().le(high) => {
                    let number = |bytes: &[u8]| {
                        bytes
                            .iter()
                            .fold(0, |number: u32, &byte| number << 8 | u32::from(byte))
                    };
                    let slot = index
                        .unsigned_abs()
                        .wrapping_add(number(bytes).wrapping_sub(number(low)));
                    return Some((
                        Element(word(self.ranges, (slot as usize).checked_mul(4)?)?),
                        length,
                    ));
                }
                _ => records = records.get(size.next_multiple_of(4)..)?,
            }
        }
        None
    }
}
