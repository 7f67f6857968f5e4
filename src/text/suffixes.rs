//! The `*suffix=colour` rules of LS_COLORS, in a table hashed from the end of the name.
//!
//! The later of two matching rules wins. Case is ignored, unless two spellings of one suffix have
//! different colours.

use std::ops::Range;

/// The ranges refer to the decoded text of LS_COLORS.
struct SuffixRule {
    suffix: Range<usize>,
    sequence: Range<usize>,
    case_matters: bool,
    /// Once two spellings agree on a colour, the later one overrules all earlier spellings.
    overrules_spellings: bool,
    /// The index of the next rule in the bucket, which comes earlier in LS_COLORS.
    next: Option<u32>,
}

impl SuffixRule {
    fn suffix<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.suffix.clone()]
    }

    fn sequence<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.sequence.clone()]
    }

    fn matches(&self, tail: &[u8], text: &[u8]) -> bool {
        if self.case_matters {
            self.suffix(text) == tail
        } else {
            self.suffix(text).eq_ignore_ascii_case(tail)
        }
    }
}

pub struct Suffixes {
    rules: Vec<SuffixRule>,
    buckets: Vec<Option<u32>>,
    /// Bit `n` is set if a suffix has `n` bytes; the top bit stands for all longer ones.
    lengths: u64,
    longest: usize,
    /// For each [`start_bit`], whether some suffix has that bit. Nearly all start with a dot.
    starts: u64,
}

/// The bit of [`Suffixes::lengths`] that stands for a length.
fn length_bit(length: usize) -> u64 {
    1 << length.min(63)
}

/// The bit of [`Suffixes::starts`] that stands for a suffix's first byte. The two cases of a letter
/// share one.
fn start_bit(suffix: &[u8]) -> u64 {
    let first = suffix.first().map_or(0, u8::to_ascii_uppercase);
    1 << (first % 64)
}

fn mix(hash: u32, byte: u8) -> u32 {
    hash.wrapping_mul(31)
        .wrapping_add(byte.to_ascii_lowercase().into())
}

impl Suffixes {
    pub fn with_room_for(count: usize) -> Self {
        let buckets = vec![None; count.next_power_of_two()];
        Self {
            rules: Vec::with_capacity(count),
            buckets,
            lengths: 0,
            longest: 0,
            starts: 0,
        }
    }

    pub fn add(&mut self, suffix: Range<usize>, sequence: Range<usize>) {
        self.lengths |= length_bit(suffix.len());
        self.longest = self.longest.max(suffix.len());
        self.rules.push(SuffixRule {
            suffix,
            sequence,
            case_matters: false,
            overrules_spellings: false,
            next: None,
        });
    }

    /// Inserts the rules into their buckets, the latest first, and drops those that can never win.
    pub fn index(&mut self, text: &[u8]) {
        for index in (0..self.rules.len()).rev() {
            self.insert(index, text);
        }
    }

    /// Puts a rule at the end of its bucket, unless a later rule there overrules it.
    fn insert(&mut self, index: usize, text: &[u8]) {
        let suffix = self.rules[index].suffix(text);
        let sequence = self.rules[index].sequence(text);
        self.starts |= start_bit(suffix);
        let bucket = self.bucket(suffix.iter().rev().copied().fold(0, mix));
        let mut last = None;
        let mut cursor = self.buckets[bucket];
        while let Some(position) = cursor {
            let later = &mut self.rules[position as usize];
            last = cursor;
            cursor = later.next;
            if !later.suffix(text).eq_ignore_ascii_case(suffix) {
                continue;
            }
            if later.suffix(text) == suffix {
                return;
            }
            later.overrules_spellings |= later.sequence(text) == sequence;
            if later.overrules_spellings {
                return;
            }
            later.case_matters = true;
            self.rules[index].case_matters = true;
        }
        match last {
            Some(last) => self.rules[last as usize].next = Some(index as u32),
            None => self.buckets[bucket] = Some(index as u32),
        }
    }

    /// Multiplying by a large odd number spreads similar hashes over the buckets.
    fn bucket(&self, hash: u32) -> usize {
        (hash.wrapping_mul(0x9e37_79b1) >> 15) as usize & (self.buckets.len() - 1)
    }

    /// The sequence of the rule that wins for `name`.
    pub fn find<'a>(&self, name: &[u8], text: &'a [u8]) -> Option<&'a [u8]> {
        let mut winner = None;
        let mut hash = 0;
        for length in 0..=name.len().min(self.longest) {
            let tail = &name[name.len() - length..];
            if let Some(&byte) = tail.first() {
                hash = mix(hash, byte);
            }
            if self.starts & start_bit(tail) == 0 || self.lengths & length_bit(length) == 0 {
                continue;
            }
            // Only a rule that was written after the winner so far can replace it.
            let mut cursor = self.buckets[self.bucket(hash)];
            while let Some(position) = cursor
                && cursor > winner
            {
                let rule = &self.rules[position as usize];
                if rule.matches(tail, text) {
                    winner = cursor;
                }
                cursor = rule.next;
            }
        }
        Some(self.rules[winner? as usize].sequence(text))
    }
}
