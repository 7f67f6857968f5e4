//! `--help` and `--version`.
//!
//! Shells probe both. zsh offers GNU's completions if the help has `gnu` in lower case, and prezto
//! wants `GNU` in the version's first line.

use super::names::{self, Name};
use super::option::{Action, Opt, Topic};
use super::table;
use super::time_style;
use super::words::synonyms;
use crate::select::kind;
use crate::sys::process;

pub const VERSION: &str = concat!(
    "lsr ",
    env!("CARGO_PKG_VERSION"),
    ", compatible with GNU ls 9.11\n"
);

const SUMMARY_COLUMN: usize = 29;
const LINE_WIDTH: usize = 80;

const INTRODUCTION: &str = " [OPTION]... [FILE]...
List files, and the contents of directories: by default, the current one.

  lsr -l --pretty --git      details, icons, colours and git's status
  lsr --fit --git-ignore     as much of a project as the screen holds
  lsr --usage --fit          what takes up the space
  lsr --find main            the names that contain main, at any depth
  lsr --newest               the files that changed last, at any depth
  lsr --tree --git-changed   what differs from the last commit
";
const GNU_OPTIONS_ARE_LEFT_OUT: &str = "
Every option of GNU ls works too; lsr --help | less describes them as well.\n";
const CONCLUSION: &str = "
A test such as --name looks at one level, until --flat or --tree goes down.
Dot files mostly need -A. Different tests must all hold; a repeat means either.
WHEN is always (if left out), never, or auto. --no-NAME undoes lsr's --NAME.
man lsr has more options, such as --icon-theme, --completions, and eza's.
lsr follows the ls of www.gnu.org/software/coreutils.
";

/// The text of `--help`. On a terminal it omits GNU's options, which would push lsr's own off the
/// screen. A program, and a user who runs lsr as `ls`, get them all.
pub fn usage(is_terminal: bool) -> Vec<u8> {
    let is_brief = is_terminal && process::short_name() == b"lsr";
    let mut text = [b"Usage: ", process::invoked_as(), INTRODUCTION.as_bytes()].concat();
    for (topic, title) in Topic::TITLES
        .into_iter()
        .filter(|(topic, _)| topic.is_own() || !is_brief)
    {
        let colon: &[u8] = if title.ends_with('?') { b"" } else { b":" };
        text.extend([b"\n", title.as_bytes(), colon, b"\n"].concat());
        for option in table::all().filter(|option| option.topic == topic) {
            describe(&mut text, option);
        }
    }
    if is_brief {
        text.extend(GNU_OPTIONS_ARE_LEFT_OUT.as_bytes());
    }
    text.extend(CONCLUSION.as_bytes());
    text
}

/// The values to suggest for an option, without their synonyms.
pub fn suggestions(option: &Opt) -> Vec<&'static [u8]> {
    let groups: &[&[&'static str]] = match option.action {
        Action::Word(groups, _) => &[groups],
        Action::MoreWords(groups, own, _) => &[groups, own],
        Action::Value("STYLE", _) => &[time_style::GNU_NAMES, &[time_style::RELATIVE, "+FORMAT"]],
        Action::Value("LIST", _) => {
            return names::all().map(|name| name.word().as_bytes()).collect();
        }
        Action::Value("TYPES", _) => &[kind::WORDS],
        Action::OptionalValue("WHAT", ..) => &[&["size", "age"]],
        Action::OptionalValue("HOW", ..) => &[&["on", "follow", "off"]],
        _ => &[],
    };
    // Synonyms are in the order of GNU's error messages. The usual one is the first that is short:
    // `long` rather than `verbose`, but `atime` rather than `use`.
    let usual = |group| match option.is_own() {
        true => synonyms(group).next(),
        false => synonyms(group).min_by_key(|word| word.len().max("atime".len())),
    };
    groups.concat().into_iter().filter_map(usual).collect()
}

/// Like [`suggestions`], with the fields that `--sort` takes, which are too many for the help.
pub fn all_values(option: &Opt) -> Vec<&'static [u8]> {
    let mut values = suggestions(option);
    for word in names::all()
        .map(Name::sort_word)
        .filter(|_| option.long == "sort")
    {
        if !values.contains(&word) {
            values.push(word);
        }
    }
    values
}

/// Whether the values are the fields, which have a list of their own.
pub fn names_fields(option: &Opt) -> bool {
    option.placeholder() == Some("LIST")
}

/// An option's names and placeholder, such as `-w, --width=COLS`.
pub fn signature(option: &Opt) -> Vec<u8> {
    let mut text = option.short.map_or(Vec::new(), |short| vec![b'-', short]);
    if !option.long.is_empty() {
        let dashes = if text.is_empty() { "--" } else { ", --" };
        text.extend([dashes, option.long].concat().as_bytes());
    }
    if let Some(placeholder) = option.placeholder() {
        let parts = if option.requires_value() {
            ["=", placeholder, ""]
        } else {
            ["[=", placeholder, "]"]
        };
        text.extend(parts.concat().as_bytes());
    }
    text
}

fn describe(text: &mut Vec<u8>, option: &Opt) {
    let summary_start = text.len() + SUMMARY_COLUMN;
    let indent = if option.short.is_some() || option.is_own() {
        2
    } else {
        6
    };
    text.resize(text.len() + indent, b' ');
    text.extend(signature(option));
    if text.len() + 2 <= summary_start {
        text.resize(summary_start, b' ');
    } else {
        continue_below(text);
    }
    let line_end = text.len() + LINE_WIDTH - SUMMARY_COLUMN;
    text.extend(option.summary.as_bytes());
    if !names_fields(option) {
        push_values(text, &suggestions(option), line_end);
    }
    text.push(b'\n');
}

/// Appends `values` in parentheses, on a new line unless they all fit before `line_end`.
fn push_values(text: &mut Vec<u8>, values: &[&[u8]], mut line_end: usize) {
    let length: usize = values.iter().map(|value| value.len() + 2).sum();
    if text.len() + 1 + length > line_end {
        line_end = 0;
    } else if length > 0 {
        text.push(b' ');
    }
    for (index, value) in values.iter().enumerate() {
        if text.len() + value.len() + 2 > line_end {
            continue_below(text);
            line_end = text.len() + LINE_WIDTH - SUMMARY_COLUMN;
        }
        text.push(if index == 0 { b'(' } else { b' ' });
        text.extend(*value);
        text.push(if index + 1 == values.len() {
            b')'
        } else {
            b','
        });
    }
}

fn continue_below(text: &mut Vec<u8>) {
    text.push(b'\n');
    text.resize(text.len() + SUMMARY_COLUMN, b' ');
}

#[cfg(test)]
mod tests {
    use super::*;

    fn description(option: &Opt) -> String {
        let mut text = Vec::new();
        describe(&mut text, option);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn each_option_has_whole_lines_that_fit() {
        for text in table::all().map(description) {
            assert!(
                text.ends_with('\n') && text.lines().all(|line| line.len() <= LINE_WIDTH),
                "{text}"
            );
        }
    }

    #[test]
    fn the_usual_synonyms_are_suggested() {
        let about = |long| description(table::all().find(|option| option.long == long).unwrap());
        assert!(about("format").contains("(long, commas, across, vertical, single-column)"));
        assert!(about("time").contains("(atime, ctime, mtime, birth, touched)"));
    }
}
