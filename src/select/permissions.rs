//! `--perm`.

use super::{BadValue, Parent, Test};
use crate::entry::{Entry, FileType, Mode, Unknown};
use crate::facts::Facts;
use crate::text::number;

pub const EXAMPLES: &[&str] = &["o+w", "g+w", "u+x", "u+s", "g+s", "+t"];

/// The bits that must all be set.
pub struct Permissions(u16);

impl Permissions {
    pub fn parse(value: &[u8]) -> Result<Self, BadValue> {
        let bits = match number::read_digits(value, 8) {
            Some((bits @ ..=0o7777, b"")) => Some(bits as u16),
            _ => value
                .split(|&byte| byte == b',')
                .try_fold(0, |all, clause| Some(all | bits_of(clause)?)),
        };
        bits.map(Self).ok_or(BadValue(
            "mode",
            "name the bits that must be set, as in o+w, u+s or 4000",
        ))
    }
}

/// A clause such as `ug+rw`. As for chmod, no letter before the sign means everybody.
fn bits_of(clause: &[u8]) -> Option<u16> {
    let sign = clause.iter().position(|byte| b"+=".contains(byte))?;
    let join = |letters: &[u8], bits_of_letter: fn(u8) -> Option<u16>| {
        letters
            .iter()
            .try_fold(0, |all, &letter| Some(all | bits_of_letter(letter)?))
    };
    let whose = join(
        if sign == 0 { b"a" } else { &clause[..sign] },
        |letter| match letter {
            b'u' => Some(0o700 | Mode::SET_UID),
            b'g' => Some(0o070 | Mode::SET_GID),
            b'o' => Some(0o007 | Mode::STICKY),
            b'a' => Some(0o7777),
            _ => None,
        },
    )?;
    let which = join(&clause[sign + 1..], |letter| match letter {
        b'r' => Some(0o444),
        b'w' => Some(0o222),
        b'x' => Some(Mode::EXECUTABLE),
        b's' => Some(Mode::SET_UID | Mode::SET_GID),
        b't' => Some(Mode::STICKY),
        _ => None,
    })?;
    Some(whose & which).filter(|&bits| bits != 0)
}

impl Test for Permissions {
    fn needs(&self) -> Facts {
        Facts::MODE
    }

    /// A link has every permission, and none of them means anything.
    fn passes(&self, entry: &Entry<'_>, _: &Parent<'_>) -> Result<bool, Unknown> {
        Ok(entry.try_details()?.is_some()
            && entry.mode.kind() != FileType::Symlink
            && entry.mode.0 & self.0 == self.0)
    }
}
