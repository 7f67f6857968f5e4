//! The ten quoting styles.

use crate::bytes::number;
use crate::locale::{Charset, Domain, Locale};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Literal,
    Shell,
    ShellAlways,
    ShellEscape,
    ShellEscapeAlways,
    C,
    CMaybe,
    Escape,
    Locale,
    CLocale,
}

impl Style {
    pub const ALL: [Self; 10] = {
        use Style::*;
        [
            Literal,
            Shell,
            ShellAlways,
            ShellEscape,
            ShellEscapeAlways,
            C,
            CMaybe,
            Escape,
            Locale,
            CLocale,
        ]
    };
    #[rustfmt::skip]
    pub const NAMES: &[&str] = &[
        "literal", "shell", "shell-always", "shell-escape", "shell-escape-always",
        "c", "c-maybe", "escape", "locale", "clocale",
    ];

    /// Whether some names get outer quotes and others do not.
    pub fn quotes_only_some(self) -> bool {
        matches!(self, Self::Shell | Self::ShellEscape | Self::CMaybe)
    }

    fn is_for_shells(self) -> bool {
        use Style::*;
        matches!(self, Shell | ShellAlways | ShellEscape | ShellEscapeAlways)
    }

    /// Whether unprintable characters come through as they are.
    pub fn passes_controls(self) -> bool {
        matches!(self, Self::Literal | Self::Shell | Self::ShellAlways)
    }
}

/// The characters that are special to a shell anywhere in a word.
const SHELL_SPECIAL: &[u8] = b" !\"$&'()*;<=>?[\\^`|\t\n\r";

pub struct Quoter<'a> {
    style: Style,
    /// Further characters that count as special, although the style would leave them alone.
    also_special: &'static [u8],
    /// A byte is harmless if it never causes quoting. Most names have no others.
    harmless: [bool; 256],
    marks: QuoteMarks,
    locale: &'a Locale,
}

/// What goes before and after a name in the styles that escape as C does.
#[derive(Default)]
struct QuoteMarks {
    open: Vec<u8>,
    close: Vec<u8>,
}

/// One character of a name.
struct Piece<'a> {
    bytes: &'a [u8],
    printable: bool,
}

impl<'a> Quoter<'a> {
    pub fn new(style: Style, also_special: &'static [u8], locale: &'a Locale) -> Self {
        let special: &[u8] = match style {
            Style::Literal | Style::Locale | Style::CLocale => b"",
            Style::Escape => b"\\",
            Style::C | Style::CMaybe => b"\"",
            Style::Shell | Style::ShellAlways | Style::ShellEscape | Style::ShellEscapeAlways => {
                SHELL_SPECIAL
            }
        };
        let marks = match style {
            Style::C | Style::CMaybe => QuoteMarks {
                open: b"\"".to_vec(),
                close: b"\"".to_vec(),
            },
            Style::Locale | Style::CLocale => QuoteMarks::of_locale(style, locale),
            _ => QuoteMarks::default(),
        };
        let mut harmless = [false; 256];
        harmless[usize::from(b' ')..=usize::from(b'~')].fill(true);
        for &byte in special.iter().chain(also_special) {
            harmless[usize::from(byte)] = false;
        }
        Self {
            style,
            also_special,
            harmless,
            marks,
            locale,
        }
    }

    /// Whether quoting would change `name`.
    #[inline(always)]
    pub fn changes(&self, name: &[u8]) -> bool {
        self.style != Style::Literal && self.needs_quoting(name)
    }

    fn needs_quoting(&self, name: &[u8]) -> bool {
        match self.style {
            Style::Literal => false,
            Style::Shell | Style::ShellEscape => {
                let is_special_word = matches!(name, [] | [b'#' | b'~', ..] | b"{" | b"}");
                is_special_word || self.has_special_character(name)
            }
            Style::CMaybe | Style::Escape => self.has_special_character(name),
            Style::ShellAlways
            | Style::ShellEscapeAlways
            | Style::C
            | Style::Locale
            | Style::CLocale => true,
        }
    }

    fn has_special_character(&self, name: &[u8]) -> bool {
        let is_harmless = |byte: u8| self.harmless[usize::from(byte)];
        if name.iter().copied().all(is_harmless) {
            return false;
        }
        self.pieces(name).any(|piece| match piece.bytes {
            &[byte] if piece.printable && byte.is_ascii() => !is_harmless(byte),
            b"\t" | b"\n" | b"\r" => true,
            // A shell that reads bytes would see these metacharacters inside a character of GBK or
            // Big5.
            [_, rest @ ..] if piece.printable && self.style.is_for_shells() => {
                rest.iter().any(|byte| b"[\\^`|".contains(byte))
            }
            _ => !piece.printable && !self.style.passes_controls(),
        })
    }

    pub fn push(&self, out: &mut Vec<u8>, name: &[u8]) {
        if !self.changes(name) {
            out.extend_from_slice(name);
            return;
        }
        // Where the extra characters only decide whether to quote, they get no backslash.
        let also_special = if self.style.quotes_only_some() {
            b""
        } else {
            self.also_special
        };
        match self.style {
            Style::Shell | Style::ShellAlways | Style::ShellEscape | Style::ShellEscapeAlways => {
                if name.contains(&b'\'') && self.suits_double_quotes(name) {
                    self.push_c(out, name, b"\"", b"\"", also_special);
                } else {
                    self.push_single_quoted(out, name);
                }
            }
            _ => self.push_c(out, name, &self.marks.open, &self.marks.close, also_special),
        }
    }

    pub fn quoted(&self, name: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        self.push(&mut out, name);
        out
    }

    fn pieces(&self, name: &'a [u8]) -> impl Iterator<Item = Piece<'a>> {
        // ASCII is the same in every locale, so the locale need not be loaded.
        let charset = if name.is_ascii() {
            &Charset::Ascii
        } else {
            self.locale.charset()
        };
        charset.characters(name).map(|(character, bytes)| Piece {
            bytes,
            printable: character
                .code
                .is_some_and(|code| charset.is_printable(code)),
        })
    }

    /// Whether `"it's"` may stand for `'it'\''s'`.
    fn suits_double_quotes(&self, name: &[u8]) -> bool {
        self.pieces(name)
            .enumerate()
            .all(|(index, piece)| match piece.bytes {
                b" " | b"'" => true,
                b"#" | b"~" => index == 0,
                b"{" | b"}" => false,
                &[byte] if SHELL_SPECIAL.contains(&byte) => false,
                _ => piece.printable,
            })
    }

    fn push_single_quoted(&self, out: &mut Vec<u8>, name: &[u8]) {
        let escapes = !self.style.passes_controls();
        let mut in_dollar_quotes = false;
        out.push(b'\'');
        for piece in self.pieces(name) {
            let escaped = escapes && !piece.printable;
            if escaped {
                if !in_dollar_quotes {
                    out.extend_from_slice(b"'$'");
                }
                push_escapes(out, piece.bytes);
            } else if piece.bytes == b"'" {
                out.extend_from_slice(b"'\\''");
            } else {
                if in_dollar_quotes {
                    out.extend_from_slice(b"''");
                }
                out.extend_from_slice(piece.bytes);
            }
            in_dollar_quotes = escaped;
        }
        out.push(b'\'');
    }

    fn push_c(
        &self,
        out: &mut Vec<u8>,
        name: &[u8],
        open: &[u8],
        close: &[u8],
        also_special: &[u8],
    ) {
        out.extend_from_slice(open);
        let mut rest = name;
        for Piece { bytes, printable } in self.pieces(name) {
            let closes = !close.is_empty() && rest.starts_with(close);
            rest = &rest[bytes.len()..];
            if !printable {
                push_escapes(out, bytes);
                continue;
            }
            let is_special = matches!(bytes, [byte] if also_special.contains(byte));
            if closes || is_special || bytes == b"\\" {
                out.push(b'\\');
            }
            out.extend_from_slice(bytes);
        }
        out.extend_from_slice(close);
    }
}

fn push_escapes(out: &mut Vec<u8>, bytes: &[u8]) {
    for &byte in bytes {
        out.push(b'\\');
        match byte {
            // The seven control characters from BEL to CR have letters of their own.
            7..=13 => out.push(b"abtnvfr"[usize::from(byte - 7)]),
            _ => number::push_bits(out, byte.into(), 3, 3),
        }
    }
}

impl QuoteMarks {
    fn of_locale(style: Style, locale: &Locale) -> Self {
        let untranslated = |curly: &str| match style {
            _ if locale.charset().is_utf8() => Vec::from(curly),
            Style::CLocale => Vec::from("\""),
            _ => Vec::from("'"),
        };
        let [open, close] = locale.words(Domain::Gnulib, [b"`", b"'"]);
        Self {
            open: open.unwrap_or_else(|| untranslated("‘")),
            close: close.unwrap_or_else(|| untranslated("’")),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;
    use crate::property::check;
    use crate::text::width;

    #[test]
    fn a_shell_reads_every_quoted_name_back_unchanged() {
        let mut random = fastrand::Rng::with_seed(3);
        let parts: Vec<&[u8]> =
            b" a 7 ' \" \\ $ ` ! # ~ * ? [ ] = ; \n \t \x1b \x7f \xff \xc3\xa9 \xe2\x82 \xc2\x85"
                .split(|&byte| byte == b' ')
                .map(|part| if part.is_empty() { b" " } else { part })
                .collect();
        let mut name = || {
            (0..random.usize(1..7))
                .flat_map(|_| random.choice(&parts).unwrap().to_vec())
                .collect()
        };
        let names: Vec<Vec<u8>> = (0..1500).map(|_| name()).collect();
        for utf8 in [false, true] {
            let locale = Locale::fixed(utf8);
            for style in [
                Style::Shell,
                Style::ShellAlways,
                Style::ShellEscape,
                Style::ShellEscapeAlways,
            ] {
                let quoter = Quoter::new(style, b"", &locale);
                let words: Vec<_> = names.iter().map(|name| quoter.quoted(name)).collect();
                let script = [b"printf '%s\\0' ", &words.join(&b' ')[..]].concat();
                let mut bash = std::process::Command::new("bash");
                let read = bash
                    .arg("-c")
                    .arg(std::ffi::OsStr::from_bytes(&script))
                    .env("LC_ALL", "C")
                    .output();
                assert_eq!(
                    read.unwrap().stdout,
                    [names.join(&0), vec![0]].concat(),
                    "{style:?}"
                );
            }
        }
    }

    fn quoting(name: &'static [u8]) {
        for locale in [Locale::fixed(false), Locale::fixed(true)] {
            for style in Style::ALL {
                let quoter = Quoter::new(style, b"", &locale);
                let quoted = quoter.quoted(name);
                assert_eq!(quoter.changes(name), quoted != name);
                assert!(style.passes_controls() || width::of(&quoted, &locale).is_some());
                match style {
                    Style::Literal | Style::CMaybe | Style::Locale | Style::CLocale => {}
                    Style::C => assert_eq!(unescape(&quoted[1..quoted.len() - 1]), name),
                    Style::Escape => assert_eq!(unescape(&quoted), name),
                    _ => assert_eq!(read_as_shell(&quoted), name),
                }
            }
        }
    }

    #[test]
    fn quoted_names_are_printable_and_read_back() {
        check(
            2_000,
            "a 7 ' ' \" \\ $ ` ! # ~ { * \n \t \x1b \x7f é ’ 日 \u{9b} \u{301}",
            quoting,
        );
    }

    /// Reads the inside of a C string.
    fn unescape(mut text: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        loop {
            let (byte, rest) = match text {
                [] => return out,
                [b'\\', high @ b'0'..=b'3', middle, low, rest @ ..] => {
                    (high << 6 | (middle & 7) << 3 | low & 7, rest)
                }
                [b'\\', letter, rest @ ..] => {
                    match b"abtnvfr".iter().position(|known| known == letter) {
                        Some(index) => (7 + index as u8, rest),
                        None => (*letter, rest),
                    }
                }
                [byte, rest @ ..] => (*byte, rest),
            };
            out.push(byte);
            text = rest;
        }
    }

    /// Reads one word as a shell does, and panics at anything that a shell would expand or split
    /// at.
    fn read_as_shell(mut word: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        while let Some(&first) = word.split_off_first() {
            let escapes = first == b'$' && word.split_off_first() == Some(&b'\'');
            if escapes || matches!(first, b'\'' | b'"') {
                let mark = if escapes { b'\'' } else { first };
                let (inside, rest) =
                    word.split_at(word.iter().position(|&byte| byte == mark).unwrap());
                assert!(mark == b'\'' || !inside.iter().any(|byte| b"$`\\!".contains(byte)));
                out.extend(if escapes {
                    unescape(inside)
                } else {
                    inside.to_vec()
                });
                word = &rest[1..];
            } else if first == b'\\' {
                out.push(*word.split_off_first().unwrap());
            } else {
                assert!(!b" \t\n$`&|;<>()*?[!".contains(&first));
                out.push(first);
            }
        }
        out
    }
}
