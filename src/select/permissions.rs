//! `--perm`.

use super::{BadValue, Parent, Test};
use crate::bytes::number;
use crate::entry::{Entry, FileType, Mode, Unknown};
use crate::facts::Facts;

pub const EXAMPLES: &[&str] = &["o+w", "g+w", "u+x", "u+s", "g+s", "+t", "o-r", "/6000"];

const ALL_BITS: u16 = 0o7777;
const SIGNS: &[u8] = b"+-=";

/// The bits that belong to the user, the group and the others.
const CLASSES: [(u8, u16); 3] = [
    (b'u', 0o700 | Mode::SET_UID),
    (b'g', 0o070 | Mode::SET_GID),
    (b'o', 0o007 | Mode::STICKY),
];

/// Clauses that must all hold. Each holds if any of its conditions does.
pub struct Permissions(Vec<Vec<Condition>>);

/// Of the bits in `mask`, exactly `bits` are set.
struct Condition {
    mask: u16,
    bits: u16,
}

impl Permissions {
    pub fn parse(value: &[u8]) -> Result<Self, BadValue> {
        let one = |condition| vec![vec![condition]];
        let with_prefix = match value {
            [b'/', rest @ ..] => mode_of(rest).map(any_of),
            [b'-', rest @ ..] => mode_of(rest).map(Condition::all_of).map(one),
            [b'=', rest @ ..] => mode_of(rest).map(|bits| {
                one(Condition {
                    mask: ALL_BITS,
                    bits,
                })
            }),
            _ => octal(value).map(Condition::all_of).map(one),
        };
        let clauses = with_prefix.or_else(|| parse_clauses(value).map(apply_in_order));
        clauses.map(Self).ok_or(BadValue::new(
            "mode",
            "write o+w, u+s or 4000 for bits that are set, o-r for clear ones, /6000 for any, or =644",
        ))
    }
}

fn octal(text: &[u8]) -> Option<u16> {
    match number::read_digits(text, 8)? {
        (bits @ ..=0o7777, b"") => Some(bits as u16),
        _ => None,
    }
}

/// The mode after a `/`, a `-` or a `=`. As in find, its clauses are applied to a mode without any bit.
fn mode_of(text: &[u8]) -> Option<u16> {
    let apply = |mode, condition: &Condition| (mode & !condition.mask) | condition.bits;
    octal(text).or_else(|| Some(parse_clauses(text)?.iter().flatten().fold(0, apply)))
}

/// As in find, every mode has any of no bits.
fn any_of(bits: u16) -> Vec<Vec<Condition>> {
    let each = (0..u16::BITS)
        .map(|place| bits & 1 << place)
        .filter(|&bit| bit != 0);
    let clause: Vec<_> = each.map(Condition::all_of).collect();
    Vec::from_iter((bits != 0).then_some(clause))
}

impl Condition {
    fn all_of(bits: u16) -> Self {
        Self { mask: bits, bits }
    }
}

/// Merges the clauses that name their classes. As in chmod, a later one overrides the bits that it
/// shares with an earlier one, so `u=r,u+w` means `u=rw`.
fn apply_in_order(mut clauses: Vec<Vec<Condition>>) -> Vec<Vec<Condition>> {
    let mut merged = Condition::all_of(0);
    clauses.retain(|clause| {
        // A clause without a class has a condition for each class that could satisfy it.
        let [only] = &clause[..] else { return true };
        merged.bits = (merged.bits & !only.mask) | only.bits;
        merged.mask |= only.mask;
        false
    });
    clauses.push(vec![merged]);
    clauses
}

/// Reads a list such as `u+rw,go-w`. One item can have several signs, as in `u+r-w`.
fn parse_clauses(list: &[u8]) -> Option<Vec<Vec<Condition>>> {
    let mut clauses = Vec::new();
    for item in list.split(|&byte| byte == b',') {
        let (classes, rest) = item.split_at(item.iter().position(|byte| SIGNS.contains(byte))?);
        for change in rest.chunk_by(|_, next| !SIGNS.contains(next)) {
            clauses.push(parse_clause(classes, change[0], &change[1..])?);
        }
    }
    Some(clauses)
}

/// Reads a clause such as `ug+rw` or `o=r`. Without a class, any class will do for `+` and `=`, and
/// no class may have a bit after `-`.
fn parse_clause(classes: &[u8], sign: u8, letters: &[u8]) -> Option<Vec<Condition>> {
    let classes = if classes.is_empty() && sign == b'-' {
        b"a"
    } else {
        classes
    };
    let letters: Vec<u16> = letters
        .iter()
        .copied()
        .map(bits_of_letter)
        .collect::<Option<_>>()?;
    let condition = |class: u16| {
        let bits = letters.iter().fold(0, |all, letter| all | letter) & class;
        let is_possible = letters.iter().all(|letter| letter & class != 0);
        match sign {
            b'-' => (is_possible && bits != 0).then_some(Condition {
                mask: bits,
                bits: 0,
            }),
            b'=' => is_possible.then_some(Condition { mask: class, bits }),
            _ => (is_possible && bits != 0).then_some(Condition::all_of(bits)),
        }
    };
    let conditions: Vec<_> = if classes.is_empty() {
        // The sticky bit has no class of its own, so it goes with each.
        let sticky = if letters.contains(&Mode::STICKY) {
            Mode::STICKY
        } else {
            0
        };
        CLASSES
            .iter()
            .filter_map(|&(_, class)| condition(class | sticky))
            .collect()
    } else {
        let all = classes
            .iter()
            .try_fold(0, |all, &letter| Some(all | bits_of_class(letter)?))?;
        condition(all).into_iter().collect()
    };
    (!conditions.is_empty()).then_some(conditions)
}

fn bits_of_class(letter: u8) -> Option<u16> {
    let class = CLASSES.iter().find(|&&(known, _)| known == letter);
    class
        .map(|&(_, bits)| bits)
        .or((letter == b'a').then_some(ALL_BITS))
}

fn bits_of_letter(letter: u8) -> Option<u16> {
    match letter {
        b'r' => Some(0o444),
        b'w' => Some(0o222),
        b'x' => Some(Mode::EXECUTABLE),
        b's' => Some(Mode::SET_UID | Mode::SET_GID),
        b't' => Some(Mode::STICKY),
        _ => None,
    }
}

impl Test for Permissions {
    fn needs(&self) -> Facts {
        Facts::MODE
    }

    /// A link has every permission, and none of them means anything.
    fn passes(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<bool, Unknown> {
        let holds = |condition: &Condition| entry.mode.0 & condition.mask == condition.bits;
        Ok(entry.try_details()?.is_some()
            && entry.mode.kind() != FileType::Symlink
            && self.0.iter().all(|clause| clause.iter().any(holds)))
    }
}
