//! Splits a command line as a shell would, so that cases read like what a user types.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

/// Understands spaces, `'...'`, `"..."`, and `$'...'` with `\n`, `\t`, `\e`, `\\` and `\xHH`.
pub fn split(line: &str) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut bytes = line.bytes().peekable();
    while let Some(byte) = bytes.next() {
        if byte == b' ' {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match byte {
            b'\'' | b'"' => word.extend(bytes.by_ref().take_while(|&next| next != byte)),
            b'$' if bytes.next_if_eq(&b'\'').is_some() => {
                unescape(bytes.by_ref().take_while(|&next| next != b'\''), word);
            }
            _ => word.push(byte),
        }
    }
    words
        .into_iter()
        .chain(word)
        .map(OsString::from_vec)
        .collect()
}

fn unescape(mut bytes: impl Iterator<Item = u8>, word: &mut Vec<u8>) {
    while let Some(byte) = bytes.next() {
        word.push(match (byte == b'\\').then(|| bytes.next().unwrap()) {
            None => byte,
            Some(b'n') => b'\n',
            Some(b't') => b'\t',
            Some(b'e') => 0x1b,
            Some(b'x') => {
                let digits: String = bytes.by_ref().take(2).map(char::from).collect();
                u8::from_str_radix(&digits, 16).unwrap()
            }
            Some(other) => other,
        });
    }
}
