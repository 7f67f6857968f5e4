//! Parses LS_COLORS. Its escape sequences are kept byte for byte.

use std::ops::Range;

use super::suffixes::Suffixes;
use crate::bytes::number;

/// The two-letter keys, in the order of [`KEYS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    End,
    Reset,
    Normal,
    File,
    Directory,
    Link,
    Fifo,
    Socket,
    BlockDevice,
    CharacterDevice,
    Missing,
    Orphan,
    Executable,
    SetUid,
    SetGid,
    Sticky,
    OtherWritable,
    StickyOtherWritable,
    Capability,
    MultipleLinks,
    ClearLine,
}

/// Each key's label and its built-in sequence. Doors exist on Solaris alone, but `do` is valid.
#[rustfmt::skip]
const KEYS: [(&[u8; 2], &str); 24] = [
    (b"lc", "\x1b["), (b"rc", "m"), (b"ec", ""), (b"rs", "0"), (b"no", ""), (b"fi", ""),
    (b"di", "01;34"), (b"ln", "01;36"), (b"pi", "33"), (b"so", "01;35"), (b"bd", "01;33"), (b"cd", "01;33"),
    (b"mi", ""), (b"or", ""), (b"ex", "01;32"), (b"su", "37;41"), (b"sg", "30;43"), (b"st", "37;44"),
    (b"ow", "34;42"), (b"tw", "30;42"), (b"ca", ""), (b"mh", ""), (b"cl", "\x1b[K"), (b"do", ""),
];

pub struct LsColors {
    /// Every sequence and suffix, with its escapes decoded.
    text: Vec<u8>,
    keys: [Option<Range<usize>>; KEYS.len()],
    suffixes: Suffixes,
}

/// The error for an invalid LS_COLORS. Holds a key's label if that key is unknown or its sequence
/// malformed.
#[derive(Debug)]
pub struct Unparsable(pub Option<[u8; 2]>);

impl LsColors {
    /// Reads `value` on top of the built-in colours.
    pub fn parse(mut value: &[u8]) -> Result<Self, Unparsable> {
        let mut colors = Self::built_in(value);
        loop {
            match *value {
                [] => break,
                [b':', ref rest @ ..] => value = rest,
                [b'*', ref rest @ ..] => {
                    value = colors.read_suffix_rule(rest).ok_or(Unparsable(None))?;
                }
                [first, second, b'=', ref rest @ ..] => {
                    let label = [first, second];
                    value = colors
                        .read_key(label, rest)
                        .ok_or(Unparsable(Some(label)))?;
                }
                _ => return Err(Unparsable(None)),
            }
        }
        colors.suffixes.index(&colors.text);
        Ok(colors)
    }

    /// The built-in colours, with room for what `value` will add.
    fn built_in(value: &[u8]) -> Self {
        let mut text = Vec::with_capacity(value.len() + 100);
        let keys = KEYS.map(|(_, sequence)| {
            let start = text.len();
            text.extend_from_slice(sequence.as_bytes());
            (!sequence.is_empty()).then_some(start..text.len())
        });
        let stars = value.iter().filter(|&&byte| byte == b'*').count();
        Self {
            text,
            keys,
            suffixes: Suffixes::with_room_for(stars),
        }
    }

    /// Reads `suffix=sequence`, and returns what follows it.
    fn read_suffix_rule<'a>(&mut self, mut value: &'a [u8]) -> Option<&'a [u8]> {
        let suffix = decode(&mut value, b'=', &mut self.text)?;
        value = value.strip_prefix(b"=")?;
        let sequence = decode(&mut value, b':', &mut self.text)?;
        self.suffixes.add(suffix, sequence);
        Some(value)
    }

    /// Reads the sequence of a key, and returns what follows it.
    fn read_key<'a>(&mut self, label: [u8; 2], mut value: &'a [u8]) -> Option<&'a [u8]> {
        let key = KEYS.iter().position(|(known, _)| **known == label)?;
        self.keys[key] = Some(decode(&mut value, b':', &mut self.text)?);
        Some(value)
    }

    /// A key's sequence, if it has one. Even an empty one is printed.
    pub fn get(&self, key: Key) -> Option<&[u8]> {
        self.keys[key as usize]
            .clone()
            .map(|range| &self.text[range])
    }

    /// Whether the key would change how a name looks.
    pub fn is_colored(&self, key: Key) -> bool {
        !matches!(self.get(key), None | Some(b"" | b"0" | b"00"))
    }

    /// With `ln=target`, a link takes the colour of what it points to.
    pub fn colors_links_as_targets(&self) -> bool {
        self.get(Key::Link) == Some(b"target")
    }

    pub fn for_suffix_of(&self, name: &[u8]) -> Option<&[u8]> {
        self.suffixes.find(name, &self.text)
    }
}

/// Appends `value` to `out` up to a colon or `stop`, decoding `\` and `^` escapes.
pub fn decode(value: &mut &[u8], stop: u8, out: &mut Vec<u8>) -> Option<Range<usize>> {
    let start = out.len();
    while let Some((&first, rest)) = value.split_first()
        && first != b':'
        && first != stop
    {
        *value = rest;
        out.push(match first {
            b'\\' => take_backslash_escape(value)?,
            b'^' => take_caret_escape(value)?,
            _ => first,
        });
    }
    Some(start..out.len())
}

fn take_backslash_escape(value: &mut &[u8]) -> Option<u8> {
    if let [b'0'..=b'7', ..] = value {
        return Some(take_low_byte(value, 8));
    }
    Some(match *value.split_off_first()? {
        b'x' | b'X' => take_low_byte(value, 16),
        b'a' => 0x07,
        b'b' => 0x08,
        b'e' => 0x1b,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'v' => 0x0b,
        b'?' => 0x7f,
        b'_' => b' ',
        other => other,
    })
}

fn take_caret_escape(value: &mut &[u8]) -> Option<u8> {
    match *value {
        [letter @ b'@'..=b'~', rest @ ..] => {
            *value = rest;
            Some(letter & 0x1f)
        }
        // GNU goes on to read the question mark as itself.
        [b'?', ..] => Some(0x7f),
        _ => None,
    }
}

/// Takes any number of digits, even none, and keeps what fits in a byte.
fn take_low_byte(text: &mut &[u8], radix: u8) -> u8 {
    let mut byte = 0u8;
    while let Some(digit) = number::take_digit(text, radix.into()) {
        byte = byte.wrapping_mul(radix) | digit as u8;
    }
    byte
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::{check, halves};

    fn ls_colors(input: &'static [u8]) {
        let (value, name) = halves(input);
        let Ok(colors) = LsColors::parse(value) else {
            return;
        };
        let found = colors.for_suffix_of(name);
        assert!(found.is_none_or(|sequence| sequence.len() < value.len()));
        assert!(colors.get(Key::Directory).is_some());
        // Without escapes or capitals, the last rule that matches simply wins.
        if !input
            .iter()
            .any(|&byte| matches!(byte, b'\\' | b'^' | b'A'..=b'Z'))
        {
            let entries: Vec<_> = value.split(|&byte| byte == b':').collect();
            let expected = entries.iter().rev().find_map(|entry| {
                let equals = entry.iter().position(|&byte| byte == b'=')?;
                name.ends_with(entry[..equals].strip_prefix(b"*")?)
                    .then(|| &entry[equals + 1..])
            });
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn the_last_fitting_suffix_of_ls_colors_wins() {
        let words = r":*.a=1 :*a=2 :*.b.a=3 :*=4 :*.A=5 :*b=6 :di= :ln=target : * = a .a .b \ \e \x \777 ^ ^? ^[ 01;3";
        check(20_000, &format!("{words} \0.a \0.b.a \0b"), ls_colors);
    }
}
