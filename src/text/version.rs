//! Version order (`-v`), as a key whose bytes compare in that order.
//!
//! A name alternates between text and numbers. Numbers compare by value. In text, `~` comes before
//! the end, letters after it, and everything else last. Extensions count only if the rest is equal.

const TILDE: u8 = 1;
const END_OF_TEXT: u8 = 2;
/// The prefix of a byte that is not a letter, which sorts that byte after the letters.
const NOT_A_LETTER: u8 = 0xff;

pub fn push_key(key: &mut Vec<u8>, name: &[u8]) {
    // The first byte puts `.`, `..` and other hidden names before the rest.
    key.push(match name {
        b"" => 0,
        b"." => 1,
        b".." => 2,
        [b'.', ..] => 3,
        _ => 4,
    });
    push_parts(key, without_extensions(name));
    push_parts(key, name);
    key.extend_from_slice(name);
}

/// Drops every trailing `.x` that starts with a letter or `~` and goes on with those or digits.
/// A leading dot starts no extension.
fn without_extensions(mut name: &[u8]) -> &[u8] {
    while let Some(dot) = name.iter().rposition(|&byte| byte == b'.')
        && dot > 0
        && is_extension(&name[dot + 1..])
    {
        name = &name[..dot];
    }
    name
}

fn is_extension(text: &[u8]) -> bool {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'~';
    let starts_well = text.first().is_some_and(|first| !first.is_ascii_digit());
    starts_well && text.iter().all(is_allowed)
}

fn push_parts(key: &mut Vec<u8>, mut rest: &[u8]) {
    loop {
        push_text(key, take_while(&mut rest, |byte| !byte.is_ascii_digit()));
        take_while(&mut rest, |&byte| byte == b'0');
        // Of two numbers without leading zeros, the longer is the larger.
        let digits = take_while(&mut rest, u8::is_ascii_digit);
        let length = u16::try_from(digits.len()).unwrap_or(u16::MAX);
        key.extend_from_slice(&length.to_be_bytes());
        key.extend_from_slice(digits);
        if rest.is_empty() {
            key.push(END_OF_TEXT);
            return;
        }
    }
}

fn push_text(key: &mut Vec<u8>, text: &[u8]) {
    for &byte in text {
        match byte {
            b'~' => key.push(TILDE),
            _ if byte.is_ascii_alphabetic() => key.push(byte),
            _ => key.extend_from_slice(&[NOT_A_LETTER, byte]),
        }
    }
    key.push(END_OF_TEXT);
}

fn take_while<'a>(text: &mut &'a [u8], wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
    let length = text.iter().take_while(|byte| wanted(byte)).count();
    let (taken, rest) = text.split_at(length);
    *text = rest;
    taken
}

#[cfg(test)]
mod tests {
    use crate::property::{check, halves};

    fn key(name: &[u8]) -> Vec<u8> {
        let mut key = Vec::new();
        super::push_key(&mut key, name);
        key
    }

    #[test]
    fn a_known_order() {
        let names = ". .. .0 .A 1 a~ a a.c a01 a1 a2 a10 b v1.0~rc1 v1.0 v1.9.tar.gz v1.10 _";
        assert!(
            names
                .split(' ')
                .map(|name| key(name.as_bytes()))
                .is_sorted()
        );
    }

    /// Keys are totally ordered, so the names are too if distinct names never share a key.
    #[test]
    fn version_order_is_total() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut name = || {
            (0..random.usize(..7))
                .map(|_| *random.choice(b"001a~.-\xff").unwrap())
                .collect()
        };
        let names: std::collections::BTreeSet<Vec<u8>> = (0..20_000).map(|_| name()).collect();
        let keys: std::collections::BTreeSet<_> = names.iter().map(|name| key(name)).collect();
        assert_eq!(keys.len(), names.len());
    }

    fn version_order(input: &'static [u8]) {
        let (one, other) = halves(input);
        assert!(key(one).len() <= 10 * (one.len() + 1));
        assert_eq!(key(one) == key(other), one == other);
        let numbered = |number: &[u8]| key(&[one, b"-", number, b"-", other].concat());
        assert!(numbered(b"9") < numbered(b"10"));
    }

    #[test]
    fn version_keys_tell_names_apart_and_order_numbers_by_value() {
        check(
            10_000,
            "\0 \0 . . ~ - a Z 0 00 1 9 .tar é 99999999999999999999",
            version_order,
        );
    }
}
