//! LS_COLORS. Its sequences are kept byte for byte.

use std::ops::Range;

use super::suffixes::Suffixes;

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

/// Why a value cannot be used: an unknown or ill-defined key, if that is the reason.
#[derive(Debug)]
pub struct Unparsable(pub Option<[u8; 2]>);

impl LsColors {
    /// Reads `value` on top of the built-in colours.
    pub fn parse(mut value: &[u8]) -> Result<Self, Unparsable> {
        let mut text = Vec::with_capacity(value.len() + 100);
        let mut keys = KEYS.map(|(_, sequence)| {
            let start = text.len();
            text.extend_from_slice(sequence.as_bytes());
            Some(start..text.len()).filter(|range| !range.is_empty())
        });
        let mut suffixes =
            Suffixes::with_room_for(value.iter().filter(|&&byte| byte == b'*').count());
        loop {
            match value {
                [] => break,
                [b':', rest @ ..] => value = rest,
                [b'*', rest @ ..] => {
                    value = rest;
                    let suffix = decode(&mut value, b'=', &mut text).ok_or(Unparsable(None))?;
                    value = value.strip_prefix(b"=").ok_or(Unparsable(None))?;
                    suffixes.add(
                        suffix,
                        decode(&mut value, b':', &mut text).ok_or(Unparsable(None))?,
                    );
                }
                &[first, second, b'=', ref rest @ ..] => {
                    value = rest;
                    let key = KEYS
                        .iter()
                        .position(|(label, _)| **label == [first, second]);
                    let defined =
                        key.and_then(|key| Some((key, decode(&mut value, b':', &mut text)?)));
                    let (key, sequence) = defined.ok_or(Unparsable(Some([first, second])))?;
                    keys[key] = Some(sequence);
                }
                _ => return Err(Unparsable(None)),
            }
        }
        suffixes.index(&text);
        Ok(Self {
            text,
            keys,
            suffixes,
        })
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

    /// `ln=target`: a link takes the colour of what it points to.
    pub fn colors_links_as_targets(&self) -> bool {
        self.get(Key::Link) == Some(b"target")
    }

    pub fn for_suffix_of(&self, name: &[u8]) -> Option<&[u8]> {
        self.suffixes
            .find(name, &self.text)
            .map(|range| &self.text[range])
    }
}

/// Appends `value` to `out` up to a colon or `stop`, decoding `\` and `^` escapes.
pub fn decode(value: &mut &[u8], stop: u8, out: &mut Vec<u8>) -> Option<Range<usize>> {
    let start = out.len();
    while let Some((&first, rest)) = value
        .split_first()
        .filter(|&(&first, _)| first != b':' && first != stop)
    {
        let byte;
        (byte, *value) = match (first, rest) {
            (b'\\', [b'0'..=b'7', ..]) => low_byte(rest, 8),
            (b'\\', [b'x' | b'X', digits @ ..]) => low_byte(digits, 16),
            (b'\\', [letter, rest @ ..]) => {
                let known = b"abefnrtv?_".iter().position(|known| known == letter);
                (
                    known.map_or(*letter, |index| b"\x07\x08\x1b\x0c\n\r\t\x0b\x7f "[index]),
                    rest,
                )
            }
            (b'^', [letter @ b'@'..=b'~', rest @ ..]) => (letter & 0x1f, rest),
            // GNU goes on to read the question mark as itself.
            (b'^', [b'?', ..]) => (0x7f, rest),
            (b'\\' | b'^', _) => return None,
            _ => (first, rest),
        };
        out.push(byte);
    }
    Some(start..out.len())
}

/// Reads any number of digits, even none, and keeps what fits in a byte.
fn low_byte(mut text: &[u8], radix: u8) -> (u8, &[u8]) {
    let mut byte = 0u8;
    while let Some(digit) = text
        .first()
        .and_then(|&digit| char::from(digit).to_digit(radix.into()))
    {
        (byte, text) = (byte.wrapping_mul(radix) | digit as u8, &text[1..]);
    }
    (byte, text)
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
        // Without escapes or capitals, the last rule that fits simply wins.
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
