//! Finds the names that differ only in one number.
//!
//! A *candidate* is a group of names that are the same except for one number. A name belongs to one
//! candidate for each number in it. The largest candidate takes its members first, and the others
//! get what is left.
//!
//! Candidates are first told apart by a hash alone. Most lose their members before their turn, so
//! their names are never compared. That saves a fifth of the time over 200,000 files.

mod brackets;
mod numbering;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub use brackets::{Spelling, shorten};
pub use numbering::{Numbering, Unit};

const FEWEST_MEMBERS: usize = 3;
/// Any number of this many digits fits in 128 bits. A longer run of digits is treated as text.
const MOST_DIGITS: usize = 38;
const DASHED_DATE: &str = "0000-00-00";

pub struct Found {
    /// Each member's number and the index of its name, sorted by number.
    pub members: Vec<(u128, usize)>,
    /// The sorted numbers of all names that fit the sequence and lie within it, members or not.
    pub present: Vec<u128>,
    pub spelling: Spelling,
    /// How many bytes come before the number in each name, and how many after it.
    pub around: [usize; 2],
}

/// One number in one name.
#[derive(Clone, Copy, Default)]
struct Occurrence {
    name: u32,
    start: u32,
    length: u32,
    /// The hash of the name without this number.
    hash: u32,
}

/// A possible sequence. Of two candidates that share a name, the greater one gets it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    size: usize,
    bytes_after: Reverse<usize>,
    /// Where its members begin among the occurrences.
    first: usize,
}

/// Finds the sequences among `names`, which must be distinct. If they are paths, only their last
/// parts count. The names in `all` exist, whether or not they may be members.
pub fn find<'n>(names: &[&'n [u8]], all: impl Iterator<Item = &'n [u8]>) -> Vec<Found> {
    let mut found = share_out(names);
    add_present(&mut found, names, all);
    found
}

/// Gives the names to the candidates, the largest first.
fn share_out(names: &[&[u8]]) -> Vec<Found> {
    let (mut occurrences, starts) = group_by_hash(occurrences_in(names));
    let mut candidates = BinaryHeap::new();
    for group in starts.windows(2) {
        let range = group[0] as usize..group[1] as usize;
        candidates.extend(Candidate::at(range, &occurrences, names));
    }
    let mut is_taken = vec![false; names.len()];
    let mut found = Vec::new();
    while let Some(candidate) = candidates.pop() {
        let first = candidate.first;
        let members = &mut occurrences[first..][..candidate.size];
        let size = move_to_front(members, |member| !is_taken[member.name as usize]);
        if size < FEWEST_MEMBERS {
            continue;
        }
        let pattern = |member: &Occurrence| (member.around(names), is_dashed(member.digits(names)));
        let (rest, has_dashes) = pattern(&members[0]);
        let alike = move_to_front(members, |member| pattern(member) == (rest, has_dashes));
        if alike < candidate.size {
            // Other candidates had the same hash.
            for range in [first..first + alike, first + alike..first + candidate.size] {
                candidates.extend(Candidate::at(range, &occurrences, names));
            }
            continue;
        }
        let members = &mut members[..size];
        let width = narrowest_padding(members, names);
        let kept = move_to_front(members, |member| width.takes(member, names));
        if kept < candidate.size {
            // The remaining members, and those with other paddings, become two new candidates.
            for range in [first..first + kept, first + kept..first + size] {
                candidates.extend(Candidate::at(range, &occurrences, names));
            }
            continue;
        }
        let numbered = members
            .iter()
            .map(|member| (member.value(names), member.name as usize));
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort_unstable();
        numbered.iter().for_each(|&(_, name)| is_taken[name] = true);
        found.push(Found {
            present: numbered.iter().map(|&(number, _)| number).collect(),
            members: numbered,
            spelling: match has_dashes {
                true => Spelling::Dashed,
                false => Spelling::Padded(width.digits),
            },
            around: rest.map(<[u8]>::len),
        });
    }
    found
}

/// Adds the numbers of the names that fill a sequence's holes without being its members.
fn add_present<'n>(found: &mut [Found], names: &[&'n [u8]], all: impl Iterator<Item = &'n [u8]>) {
    let mut with_holes: FxHashMap<[&[u8]; 2], Vec<&mut Found>> = FxHashMap::default();
    for found in found {
        let ([first, last], [before, after]) = (found.span(), found.around);
        if last - first >= found.members.len() as u128 {
            let name = names[found.members[0].1];
            let around = [&name[..before], &name[name.len() - after..]];
            with_holes.entry(around).or_default().push(found);
        }
    }
    if with_holes.is_empty() {
        return;
    }
    let mut spelt = Vec::new();
    for name in all {
        for range in numbers_in(name) {
            let around = [&name[..range.start], &name[range.end..]];
            for found in with_holes.get_mut(&around).into_iter().flatten() {
                let (number, [first, last]) = (value_of(&name[range.clone()]), found.span());
                spelt.clear();
                found.spelling.push(&mut spelt, number);
                if (first..last).contains(&number) && spelt == name[range.clone()] {
                    found.present.push(number);
                }
            }
        }
    }
    for found in with_holes.into_values().flatten() {
        found.present.sort_unstable();
        found.present.dedup();
    }
}

impl Found {
    /// The first number and the last.
    pub fn span(&self) -> [u128; 2] {
        [0, self.members.len() - 1].map(|index| self.members[index].0)
    }
}

fn occurrences_in(names: &[&[u8]]) -> Vec<Occurrence> {
    let mut all = Vec::new();
    for (name, index) in names.iter().zip(0..) {
        for digits in numbers_in(name) {
            all.push(Occurrence {
                name: index,
                start: digits.start as u32,
                length: digits.len() as u32,
                hash: FxBuildHasher.hash_one([&name[..digits.start], &name[digits.end..]]) as u32,
            });
        }
    }
    all
}

/// A counting sort. Also returns where each group starts, and where the last one ends.
fn group_by_hash(all: Vec<Occurrence>) -> (Vec<Occurrence>, Vec<u32>) {
    let groups = all.len().next_power_of_two();
    let group_of = |occurrence: &Occurrence| occurrence.hash as usize & (groups - 1);
    let mut starts = vec![0; groups + 1];
    for occurrence in &all {
        starts[group_of(occurrence)] += 1;
    }
    // Each group is filled from its end.
    for group in 1..=groups {
        starts[group] += starts[group - 1];
    }
    let mut grouped = vec![Occurrence::default(); all.len()];
    for occurrence in all {
        let start = &mut starts[group_of(&occurrence)];
        *start -= 1;
        grouped[*start as usize] = occurrence;
    }
    (grouped, starts)
}

/// The runs of digits in the last part of a path. A date such as `2024-01-31` is one number.
fn numbers_in(name: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = name.iter().rposition(|&byte| byte == b'/').unwrap_or(0);
    let runs = std::iter::from_fn(move || {
        let start = end + name[end..].iter().position(u8::is_ascii_digit)?;
        end = start
            + name[start..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
        if end - start == 4 && starts_with_dashed_date(&name[start..]) {
            end = start + DASHED_DATE.len();
        }
        Some(start..end)
    });
    runs.filter(|digits| digits.len() <= MOST_DIGITS)
}

fn starts_with_dashed_date(text: &[u8]) -> bool {
    let Some((date, rest)) = text.split_at_checked(DASHED_DATE.len()) else {
        return false;
    };
    let shape = date
        .iter()
        .map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.eq(DASHED_DATE.bytes())
        && !rest.first().is_some_and(u8::is_ascii_digit)
        && numbering::date_of(value_of(date)).is_some()
}

fn is_dashed(number: &[u8]) -> bool {
    number.get(4) == Some(&b'-')
}

fn value_of(number: &[u8]) -> u128 {
    let digits = number.iter().filter(|byte| byte.is_ascii_digit());
    digits.fold(0, |value, digit| 10 * value + u128::from(digit - b'0'))
}

/// Moves the `wanted` members to the front, and returns their count.
fn move_to_front(members: &mut [Occurrence], wanted: impl Fn(&Occurrence) -> bool) -> usize {
    let mut count = 0;
    for index in 0..members.len() {
        if wanted(&members[index]) {
            members.swap(count, index);
            count += 1;
        }
    }
    count
}

impl Candidate {
    /// `None` if the occurrences in `range` are too few.
    fn at(range: Range<usize>, occurrences: &[Occurrence], names: &[&[u8]]) -> Option<Self> {
        (range.len() >= FEWEST_MEMBERS).then(|| Self {
            size: range.len(),
            bytes_after: Reverse(occurrences[range.start].around(names)[1].len()),
            first: range.start,
        })
    }
}

impl Occurrence {
    /// What comes before the number, and what after it.
    fn around<'n>(&self, names: &[&'n [u8]]) -> [&'n [u8]; 2] {
        let (before, rest) = names[self.name as usize].split_at(self.start as usize);
        [before, &rest[self.length as usize..]]
    }

    fn digits<'n>(&self, names: &[&'n [u8]]) -> &'n [u8] {
        &names[self.name as usize][self.start as usize..][..self.length as usize]
    }

    fn value(&self, names: &[&[u8]]) -> u128 {
        value_of(self.digits(names))
    }

    fn is_padded(&self, names: &[&[u8]]) -> bool {
        matches!(self.digits(names), [b'0', _, ..])
    }
}

/// A zero-padding to `digits` digits.
struct Padding {
    digits: usize,
    /// Bit `n` is set if the numbers of `n` digits without a leading zero go with it.
    full_lengths: u64,
}

impl Padding {
    fn takes(&self, member: &Occurrence, names: &[&[u8]]) -> bool {
        match member.is_padded(names) {
            true => member.length as usize == self.digits,
            false => self.full_lengths >> member.length & 1 == 1,
        }
    }
}

/// The narrowest padding among the members. `10` could follow both `9` and `09`, and is assigned to
/// the padding that has come closest to it, and with the wider on a tie.
fn narrowest_padding(members: &[Occurrence], names: &[&[u8]]) -> Padding {
    // For each length, the largest number without a leading zero, and the largest with one.
    let mut largest = [[None; 2]; MOST_DIGITS + 1];
    for member in members {
        let known = &mut largest[member.length as usize][usize::from(member.is_padded(names))];
        *known = (*known).max(Some(member.value(names)));
    }
    let mut narrowest = None;
    let mut leader = None;
    let mut full_lengths = 0;
    for (length, [full, padded]) in largest.into_iter().enumerate() {
        if let Some(value) = padded {
            leader = leader.max(Some((value, length)));
            narrowest.get_or_insert(length);
        }
        if let Some(value) = full {
            let digits = leader.map_or(1, |(_, digits)| digits);
            leader = Some((value, digits));
            full_lengths |= u64::from(*narrowest.get_or_insert(digits) == digits) << length;
        }
    }
    Padding {
        digits: narrowest.unwrap_or(1),
        full_lengths,
    }
}
