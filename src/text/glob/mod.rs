//! Shell patterns for `-I` and `--hide`, matched as glibc's `fnmatch` does.
//!
//! A pattern is compiled into [`Token`]s with a [`UnitReader`], whose units are either bytes or
//! characters. A name matches if it does in either kind of unit. So `*.o` matches a name that is
//! not valid in the locale, and both `?` and `??` match `é` in UTF-8.
//!
//! Only the latest `*` is ever retried, so a match takes at most pattern × name steps.

mod reader;
mod set;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use crate::locale::Locale;
use reader::{UnitReader, Units};
use set::{Set, SetError};

/// Each `[` that is never closed costs a scan of the whole pattern, and must match a byte of the
/// name. A file name has no more bytes than this, so further scans could change nothing.
const MOST_UNCLOSED_SETS: usize = 255;

pub struct Glob {
    text: &'static [u8],
    /// `^` negates a set, as `!` does, except under POSIXLY_CORRECT.
    caret_negates: bool,
    /// Whether only a literal dot matches a dot at the start of a name.
    guards_dot: bool,
    /// Whether matching by bytes and by characters agree on ASCII names, which then need not load
    /// the locale's characters.
    is_plain: bool,
    by_byte: OnceLock<Vec<Token>>,
    by_character: OnceLock<Vec<Token>>,
}

enum Token {
    Literal(u32),
    Any,
    Star,
    Set(Set),
    /// The pattern is malformed here, and matches nothing.
    Never,
}

impl Glob {
    pub fn new(text: &'static [u8], caret_negates: bool) -> Self {
        let names_elements = text.windows(2).any(|pair| pair == b"[." || pair == b"[=");
        Self {
            text,
            caret_negates,
            guards_dot: true,
            is_plain: text.is_ascii() && !names_elements,
            by_byte: OnceLock::new(),
            by_character: OnceLock::new(),
        }
    }

    /// A pattern whose wildcards match a leading dot too.
    pub fn matching_leading_dots(text: &'static [u8]) -> Self {
        Self {
            guards_dot: false,
            ..Self::new(text, true)
        }
    }

    pub fn matches(&self, name: &[u8], locale: &Locale) -> bool {
        let bytes = UnitReader::new(Units::Bytes, locale);
        let tokens = self.by_byte.get_or_init(|| self.compile(&bytes));
        if matches(tokens, name, &bytes, self.guards_dot) {
            return true;
        }
        if (self.is_plain && name.is_ascii()) || locale.charset().is_single_byte() {
            return false;
        }
        let characters = UnitReader::new(Units::Characters, locale);
        let tokens = self.by_character.get_or_init(|| self.compile(&characters));
        characters.is_valid(name) && matches(tokens, name, &characters, self.guards_dot)
    }

    fn compile(&self, reader: &UnitReader<'_>) -> Vec<Token> {
        if !reader.is_valid(self.text) {
            return vec![Token::Never];
        }
        let mut tokens = Vec::new();
        let mut unclosed_sets = 0;
        let mut rest = self.text;
        while let Some(unit) = reader.take(&mut rest) {
            let token = match unit.bytes {
                b"*" => Token::Star,
                b"?" => Token::Any,
                b"\\" => match reader.take(&mut rest) {
                    Some(escaped) => Token::Literal(escaped.code),
                    None => Token::Never,
                },
                b"[" if unclosed_sets < MOST_UNCLOSED_SETS => {
                    match Set::read(&mut rest, self.caret_negates, reader) {
                        Ok(set) => Token::Set(set),
                        Err(SetError::Fatal) => return vec![Token::Never],
                        Err(SetError::Unclosed) => {
                            unclosed_sets += 1;
                            Token::Literal(unit.code)
                        }
                    }
                }
                _ => Token::Literal(unit.code),
            };
            tokens.push(token);
        }
        tokens
    }
}

/// What is left of a pattern and of a name.
#[derive(Clone, Copy)]
struct Position<'a> {
    tokens: &'a [Token],
    name: &'a [u8],
}

fn matches(tokens: &[Token], name: &[u8], reader: &UnitReader<'_>, guards_dot: bool) -> bool {
    if guards_dot && name.starts_with(b".") && !matches!(tokens.first(), Some(Token::Literal(_))) {
        return false;
    }
    // After an opening such as `*?`, glibc still keeps a set from matching a dot at its first try.
    let mut sets_refuse_dot = guards_dot && matches!(tokens.first(), Some(Token::Star));
    let mut here = Position { tokens, name };
    let mut after_star = None;
    loop {
        let taken = match here.tokens.split_off_first() {
            None if here.name.is_empty() => return true,
            None => None,
            Some(Token::Star) => {
                after_star = Some(here);
                continue;
            }
            Some(Token::Set(_)) if sets_refuse_dot && here.name.starts_with(b".") => None,
            Some(token) => {
                sets_refuse_dot &= matches!(token, Token::Any);
                token.length_matched(here.name, reader)
            }
        };
        if let Some(length) = taken {
            here.name = &here.name[length..];
            continue;
        }
        // The latest star takes one more unit, and what follows it is tried again.
        let Some(retry) = &mut after_star else {
            return false;
        };
        if reader.take(&mut retry.name).is_none() {
            return false;
        }
        if let Some(&Token::Literal(code)) = retry.tokens.first() {
            reader.skip_toward(code, &mut retry.name);
        }
        here = *retry;
        sets_refuse_dot = false;
    }
}

impl Token {
    /// How many bytes the token takes from the start of `name`, if it matches there.
    fn length_matched(&self, name: &[u8], reader: &UnitReader<'_>) -> Option<usize> {
        let unit = reader.first(name)?;
        match self {
            Self::Literal(code) if *code == unit.code => Some(unit.bytes.len()),
            Self::Any => Some(unit.bytes.len()),
            Self::Set(set) => set.length_matched(name, reader),
            Self::Literal(_) | Self::Star | Self::Never => None,
        }
    }
}
