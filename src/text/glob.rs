//! Shell patterns for `-I` and `--hide`. A wildcard never matches a leading dot.
//!
//! Only the latest `*` is ever retried, so a match takes at most pattern × name steps.

use crate::locale::{Charset, Class, Locale};

pub struct Glob {
    text: &'static [u8],
    /// The pattern read as bytes, which spares ASCII names the locale.
    bytewise: Vec<Token>,
    /// `^` negates a set, as `!` does, except under POSIXLY_CORRECT.
    caret_negates: bool,
    by_character: std::sync::OnceLock<Option<Vec<Token>>>,
}

enum Token {
    Literal(u32),
    Any,
    Star,
    Set {
        negated: bool,
        members: Vec<Member>,
    },
    /// A flaw that makes the pattern match nothing.
    Never,
}

enum Member {
    Range(u32, u32),
    Class(Class),
    /// An unknown class fails the match, unless an earlier member has decided it.
    Invalid,
}

const fn code(byte: u8) -> u32 {
    byte as u32
}

impl Glob {
    pub fn new(text: &'static [u8], caret_negates: bool) -> Self {
        let bytewise = compile(
            &text.iter().copied().map(code).collect::<Vec<_>>(),
            caret_negates,
        );
        Self {
            text,
            bytewise,
            caret_negates,
            by_character: Default::default(),
        }
    }

    pub fn matches(&self, name: &[u8], locale: &Locale) -> bool {
        if name.is_ascii() && self.text.is_ascii() {
            return matches(&self.bytewise, name, &Charset::Ascii);
        }
        let charset = locale.charset();
        let codes = |text| {
            charset
                .characters(text)
                .map(|(character, _)| character.code)
        };
        let compiled = || {
            Some(compile(
                &codes(self.text).collect::<Option<Vec<_>>>()?,
                self.caret_negates,
            ))
        };
        // As in GNU ls, invalid bytes on either side match nothing.
        let tokens = self.by_character.get_or_init(compiled).as_ref();
        tokens.is_some_and(|tokens| {
            codes(name).all(|code| code.is_some()) && matches(tokens, name, charset)
        })
    }
}

fn compile(mut pattern: &[u32], caret_negates: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    // Once a set finds no end, only what it took for a class has one. That keeps `[[[[…` linear.
    let mut sets_can_close = true;
    while let mut whole @ &[first, ref rest @ ..] = pattern {
        pattern = rest;
        let token = match u8::try_from(first) {
            Ok(b'*') if matches!(tokens.last(), Some(Token::Star)) => continue,
            Ok(b'*') => Token::Star,
            Ok(b'?') => Token::Any,
            Ok(b'\\') => pattern
                .split_off_first()
                .map_or(Token::Never, |&next| Token::Literal(next)),
            Ok(b'[') if sets_can_close || read_class(&mut whole).is_some() => {
                let set = read_set(&mut pattern, caret_negates);
                sets_can_close &= set.is_some();
                set.unwrap_or(Token::Literal(first))
            }
            _ => Token::Literal(first),
        };
        tokens.push(token);
    }
    tokens
}

/// Reads what follows a `[`. Without a closing bracket, `pattern` is left as it was.
fn read_set(pattern: &mut &[u32], caret_negates: bool) -> Option<Token> {
    let negated = pattern
        .first()
        .is_some_and(|&first| first == code(b'!') || (caret_negates && first == code(b'^')));
    let mut rest = &pattern[usize::from(negated)..];
    let mut members = Vec::new();
    while members.is_empty() || *rest.first()? != code(b']') {
        if let Some(class) = read_class(&mut rest) {
            members.push(class);
            continue;
        }
        let low = read_character(&mut rest)?;
        let is_range =
            matches!(rest, &[dash, next, ..] if dash == code(b'-') && next != code(b']'));
        rest = &rest[usize::from(is_range)..];
        members.push(Member::Range(
            low,
            if is_range {
                read_character(&mut rest)?
            } else {
                low
            },
        ));
    }
    *pattern = &rest[1..];
    Some(Token::Set { negated, members })
}

fn read_class(rest: &mut &[u32]) -> Option<Member> {
    let inside = rest.strip_prefix(&[code(b'['), code(b':')])?;
    let letters = inside
        .iter()
        .map_while(|&letter| u8::try_from(letter).ok().filter(u8::is_ascii_lowercase));
    let name: Vec<u8> = letters.collect();
    *rest = inside[name.len()..].strip_prefix(&[code(b':'), code(b']')])?;
    Some(Class::named(&name).map_or(Member::Invalid, Member::Class))
}

fn read_character(rest: &mut &[u32]) -> Option<u32> {
    let first = rest.split_off_first()?;
    if *first == code(b'\\') {
        rest.split_off_first().copied()
    } else {
        Some(*first)
    }
}

fn matches(mut tokens: &[Token], mut name: &[u8], charset: &Charset) -> bool {
    if name.starts_with(b".") && !matches!(tokens.first(), Some(Token::Literal(_))) {
        return false;
    }
    // The tokens after the latest star, and where they were last tried.
    let mut retry: Option<(&[Token], &[u8])> = None;
    loop {
        match (tokens, charset.decode(name)) {
            ([], None) => return true,
            ([Token::Star, rest @ ..], _) => (tokens, retry) = (rest, Some((rest, name))),
            ([token, rest @ ..], Some(next))
                if next.code.is_some_and(|code| token.accepts(code, charset)) =>
            {
                (tokens, name) = (rest, &name[next.length..]);
            }
            _ => {
                let Some((after_star, tried)) = retry else {
                    return false;
                };
                let Some(skipped) = charset.decode(tried) else {
                    return false;
                };
                (tokens, name) = (after_star, &tried[skipped.length..]);
                retry = Some((tokens, name));
            }
        }
    }
}

impl Token {
    fn accepts(&self, code: u32, charset: &Charset) -> bool {
        match self {
            Self::Literal(literal) => *literal == code,
            Self::Any => true,
            Self::Star | Self::Never => false,
            Self::Set { negated, members } => {
                let decide = |member: &Member| match *member {
                    Member::Range(low, high) => (low..=high).contains(&code).then_some(!negated),
                    Member::Class(class) => charset.is_in_class(class, code).then_some(!negated),
                    Member::Invalid => Some(false),
                };
                members.iter().find_map(decide).unwrap_or(*negated)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_as_in_a_shell() {
        let locale = Locale::fixed(true);
        let matches = |pattern: &'static str, name: &str| {
            Glob::new(pattern.as_bytes(), true).matches(name.as_bytes(), &locale)
        };
        for (pattern, name) in [
            ("*.c", "a.c"),
            ("?", "é"),
            ("[!a-c]*", "dog"),
            ("[]x]", "]"),
            ("[", "["),
            ("\\*", "*"),
        ] {
            assert!(matches(pattern, name), "{pattern} should match {name}");
        }
        for (pattern, name) in [
            ("*", ".a"),
            ("[.]a", ".a"),
            ("??", "é"),
            ("[[:upper:]]", "a"),
            ("a\\", "a\\"),
        ] {
            assert!(!matches(pattern, name), "{pattern} should not match {name}");
        }
    }
}
