//! The config file: one option on each line. Every later release must read what this one does.

use rustix::fs::{self, FileType};
use rustix::io::Errno;

use crate::bytes::path;
use crate::sys::process::nonempty_variable;
use crate::sys::{errno, file};

const LARGEST_FILE: usize = 1 << 20;

pub struct Line {
    pub number: usize,
    /// The option, and its value if blanks separate the two.
    pub words: Vec<&'static [u8]>,
    pub doubt: Option<Doubt>,
}

/// A warning about shell syntax, which does not work in the config file.
pub struct Doubt {
    pub text: &'static str,
    /// The warning is given even if the line is valid.
    pub holds_anyway: bool,
}

/// The config file's path. It must be absolute, or a listed directory could supply options.
pub fn path() -> Option<Vec<u8>> {
    let absolute = |name| nonempty_variable(name).filter(|directory| directory.starts_with(b"/"));
    match absolute(c"XDG_CONFIG_HOME") {
        Some(directory) => Some(path::join(directory, b"lsr/config")),
        None => Some(path::join(absolute(c"HOME")?, b".config/lsr/config")),
    }
}

/// Returns the file's text, `None` if there is no file, or why the file cannot be used.
pub fn read(path: &[u8]) -> Result<Option<&'static [u8]>, Vec<u8>> {
    let status = match fs::stat(path) {
        // Behind an unreadable directory, as after `su`, no file is known to exist.
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => return Ok(None),
        status => status.map_err(errno::wording)?,
    };
    match FileType::from_raw_mode(status.st_mode) {
        // A link to /dev/null is a usual way to turn such a file off.
        FileType::CharacterDevice => return Ok(None),
        FileType::RegularFile if status.st_size as u64 <= LARGEST_FILE as u64 => {}
        FileType::RegularFile => return Err(b"it is larger than 1 MiB".into()),
        _ => return Err(b"it is not a plain file".into()),
    }
    let bytes = file::try_read(path, LARGEST_FILE).map_err(errno::wording)?;
    Ok(Some(decode(bytes)?.leak()))
}

/// Converts UTF-16 to UTF-8. Other encodings are left alone, since names are bytes.
fn decode(bytes: Vec<u8>) -> Result<Vec<u8>, &'static [u8]> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ if bytes.contains(&0) => return Err(b"it is not text; save it as UTF-8"),
        _ => return Ok(bytes),
    };
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd.is_empty() && !text.contains('\0') => Ok(text.into_bytes()),
        _ => Err(b"it is neither UTF-8 nor whole UTF-16; save it as UTF-8"),
    }
}

pub fn lines(text: &'static [u8]) -> impl Iterator<Item = Line> {
    let ending = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    let numbered = (1..).zip(text.split(move |&byte| byte == ending).map(trim));
    numbered
        .filter(|(_, line)| !matches!(line, [] | [b'#', ..]))
        .map(|(number, line)| parse(number, line))
}

/// Takes away blanks, byte order marks and the spaces that come with text from a web page.
fn trim(mut line: &[u8]) -> &[u8] {
    const UNSEEN: [&str; 4] = ["\u{feff}", "\u{a0}", "\u{200b}", "\x1a"];
    loop {
        line = line.trim_ascii();
        let strip = |unseen: &&str| {
            line.strip_prefix(unseen.as_bytes())
                .or(line.strip_suffix(unseen.as_bytes()))
        };
        match UNSEEN.iter().find_map(strip) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

fn parse(number: usize, line: &'static [u8]) -> Line {
    let name_end = line.iter().position(|byte| b"= \t".contains(byte));
    let (name, rest) = line.split_at(name_end.unwrap_or(line.len()));
    let value = rest.trim_ascii_start();
    let is_attached = matches!(rest, [] | [b'=', ..]);
    let doubt = |text, holds_anyway| Some(Doubt { text, holds_anyway });
    let has_comment = rest
        .windows(2)
        .any(|pair| matches!(pair, [b' ' | b'\t', b'#']));
    let doubt = match value.strip_prefix(b"=").unwrap_or(value) {
        _ if !is_attached && value.starts_with(b"=") => {
            return Line {
                number,
                words: Vec::new(),
                doubt: doubt("no space may come before the =", true),
            };
        }
        [first @ (b'"' | b'\''), .., last] if first == last => {
            doubt("quotes count as part of the value; leave them out", true)
        }
        _ if has_comment => doubt("a comment needs a line of its own", true),
        [b'-', ..] if !is_attached => doubt("each option needs a line of its own", false),
        _ => None,
    };
    let words = if is_attached || !name.starts_with(b"-") {
        vec![line]
    } else {
        vec![name, value]
    };
    Line {
        number,
        words,
        doubt,
    }
}
