//! `--help` and `--version`.
//!
//! Shells probe both. zsh offers GNU's completions if the help has `gnu` in lower case, and prezto
//! wants `GNU` in the version's first line.

use super::option::{Action, Opt, Topic, synonyms};
use super::table::OPTIONS;
use super::time_style;
use crate::sys::process;

pub const VERSION: &str = concat!("lsr ", env!("CARGO_PKG_VERSION"), ", compatible with GNU ls 9.11\n");

const SUMMARY_COLUMN: usize = 29;
const LINE_WIDTH: usize = 80;

const INTRODUCTION: &str = " [OPTION]... [FILE]...
List files, and the contents of directories: by default, the current one.
Every option of GNU ls means the same here.
";
const CONCLUSION: &str = "
WHEN is always (if left out), never, or auto for a terminal only.
The exit status is 1 if an entry could not be read, and 2 for worse trouble.
The manual is lsr(1). It follows the ls of www.gnu.org/software/coreutils.
";

pub fn usage() -> Vec<u8> {
    let mut text = [b"Usage: ", process::invoked_as(), INTRODUCTION.as_bytes()].concat();
    for (topic, title) in Topic::TITLES {
        text.extend([b"\n", title.as_bytes(), b":\n"].concat());
        for option in OPTIONS.iter().filter(|option| option.topic == topic) {
            describe(&mut text, option);
        }
    }
    text.extend(CONCLUSION.as_bytes());
    text
}

/// The values to suggest for an option, without their synonyms.
pub fn suggestions(option: &Opt) -> Vec<&'static [u8]> {
    let words: &[&[&'static str]] = match option.action {
        Action::Word(words, _) => &[words],
        Action::Value("STYLE", _) => &[time_style::GNU_NAMES, &[time_style::RELATIVE]],
        _ => &[],
    };
    words
        .concat()
        .into_iter()
        .filter_map(|group| synonyms(group).min_by_key(|word| word.len().max(5)))
        .collect()
}

/// Such as `-w, --width=COLS`.
pub fn signature(option: &Opt) -> Vec<u8> {
    let mut text = option.short.map_or(Vec::new(), |short| vec![b'-', short]);
    if !option.long.is_empty() {
        text.extend([if text.is_empty() { "--" } else { ", --" }, option.long].concat().as_bytes());
    }
    if let Some((placeholder, required)) = option.value() {
        text.extend(
            if required { ["=", placeholder, ""] } else { ["[=", placeholder, "]"] }.concat().as_bytes(),
        );
    }
    text
}

fn describe(text: &mut Vec<u8>, option: &Opt) {
    let mut line = text.len();
    text.extend(if option.short.is_some() { "  " } else { "      " }.as_bytes());
    text.extend(signature(option));
    let mut put = |text: &mut Vec<u8>, word: &[u8], starts_line: bool| {
        if starts_line || text.len() + 1 + word.len() > line + LINE_WIDTH {
            text.push(b'\n');
            line = text.len();
        }
        text.resize((text.len() + 1).max(line + SUMMARY_COLUMN), b' ');
        text.extend(word);
    };
    put(
        text,
        option.summary.as_bytes(),
        signature(option).len() + 8 > SUMMARY_COLUMN + 4 * usize::from(option.short.is_some()),
    );
    let mut values = suggestions(option);
    values.extend(matches!(option.action, Action::Value("STYLE", _)).then_some(&b"+FORMAT"[..]));
    for (index, value) in values.iter().enumerate() {
        let (open, close) =
            (if index == 0 { "(" } else { "" }, if index + 1 == values.len() { ")" } else { "," });
        put(text, &[open.as_bytes(), value, close.as_bytes()].concat(), index == 0);
    }
}
