//! The `*suffix=colour` rules of LS_COLORS, in a table hashed from the end of the name.
//!
//! The later of two matching rules wins. Case is ignored, unless two spellings of one suffix have
//! different colours.

use std::ops::Range;

/// Ranges refer to the decoded text of LS_COLORS.
struct Rule {
    suffix: Range<usize>,
    sequence: Range<usize>,
    case_matters: bool,
    /// The next rule in the bucket. It was written earlier.
    next: Option<u32>,
}

pub struct Suffixes {
    rules: Vec<Rule>,
    buckets: Vec<Option<u32>>,
    /// Bit `n` is set if a suffix has `n` bytes; the top bit stands for all longer ones.
    lengths: u64,
    longest: usize,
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
        }
    }

    pub fn add(&mut self, suffix: Range<usize>, sequence: Range<usize>) {
        self.lengths |= 1 << suffix.len().min(63);
        self.longest = self.longest.max(suffix.len());
        self.rules.push(Rule {
            suffix,
            sequence,
            case_matters: false,
            next: None,
        });
    }

    /// Files the rules in their buckets, the latest first, and drops those that can never win.
    pub fn index(&mut self, text: &[u8]) {
        let mut settled = vec![false; self.rules.len()];
        'rules: for index in (0..self.rules.len()).rev() {
            let (suffix, sequence) = (
                &text[self.rules[index].suffix.clone()],
                &text[self.rules[index].sequence.clone()],
            );
            let bucket = self.bucket(suffix.iter().rev().copied().fold(0, mix));
            let (mut last, mut cursor) = (None, self.buckets[bucket]);
            while let Some(later) = cursor.map(|later| later as usize) {
                let other = &text[self.rules[later].suffix.clone()];
                if other.eq_ignore_ascii_case(suffix) {
                    // Once two spellings agree on a colour, all earlier spellings are overruled.
                    let same_color =
                        other != suffix && text[self.rules[later].sequence.clone()] == *sequence;
                    settled[later] |= same_color;
                    if other == suffix || settled[later] {
                        continue 'rules;
                    }
                    (
                        self.rules[later].case_matters,
                        self.rules[index].case_matters,
                    ) = (true, true);
                }
                (last, cursor) = (Some(later), self.rules[later].next);
            }
            match last {
                Some(last) => self.rules[last].next = Some(index as u32),
                None => self.buckets[bucket] = Some(index as u32),
            }
        }
    }

    fn bucket(&self, hash: u32) -> usize {
        (hash.wrapping_mul(0x9e37_79b1) >> 15) as usize & (self.buckets.len() - 1)
    }

    /// The sequence of the rule that wins for `name`.
    pub fn find(&self, name: &[u8], text: &[u8]) -> Option<Range<usize>> {
        let (mut winner, mut hash) = (None, 0);
        for length in 0..=name.len().min(self.longest) {
            let tail = &name[name.len() - length..];
            hash = tail.first().map_or(hash, |&byte| mix(hash, byte));
            if self.lengths >> length.min(63) & 1 == 0 {
                continue;
            }
            let mut cursor = self.buckets[self.bucket(hash)];
            while cursor > winner {
                let rule = &self.rules[cursor? as usize];
                let suffix = &text[rule.suffix.clone()];
                if if rule.case_matters {
                    suffix == tail
                } else {
                    suffix.eq_ignore_ascii_case(tail)
                } {
                    winner = cursor;
                }
                cursor = rule.next;
            }
        }
        Some(self.rules[winner? as usize].sequence.clone())
    }
}
