use super::*;
use crate::property::{check, halves};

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
        ("???", "é"),
        ("[[:upper:]]", "a"),
        ("a\\", "a\\"),
    ] {
        assert!(!matches(pattern, name), "{pattern} should not match {name}");
    }
}

/// A reference matcher that backtracks over every star. It supports neither classes nor escapes.
fn matches_naively(pattern: &[char], name: &[char]) -> bool {
    let Some((&first, mut rest)) = pattern.split_first() else {
        return name.is_empty();
    };
    if first == '*' {
        return (0..=name.len()).any(|skipped| matches_naively(rest, &name[skipped..]));
    }
    let Some((&next, name)) = name.split_first() else {
        return false;
    };
    let mut accepted = first == '?' || first == next;
    let negated = matches!(rest, ['!' | '^', ..]);
    let start = usize::from(negated);
    if first == '['
        && let Some(end) = (start + 1..rest.len()).find(|&end| rest[end] == ']')
    {
        accepted = is_member(next, &rest[start..end]) != negated;
        rest = &rest[end + 1..];
    }
    accepted && matches_naively(rest, name)
}

fn is_member(character: char, members: &[char]) -> bool {
    match members {
        [] => false,
        [low, '-', high, more @ ..] | [low @ high, more @ ..] => {
            (*low..=*high).contains(&character) || is_member(character, more)
        }
    }
}

/// Whether the naive matcher is quick enough for the input, and supports all its syntax.
fn suits_naive_matcher(pattern: &str, name: &str) -> bool {
    let has_more_syntax = ["\\", ":", "[.", "[="]
        .iter()
        .any(|mark| pattern.contains(mark));
    let ends_in_half_a_range = pattern.contains('[') && pattern.ends_with('-');
    let guards_a_dot = pattern.starts_with('*')
        && pattern.contains('?')
        && pattern.contains('[')
        && name.contains('.');
    let is_small = pattern.matches('*').count() <= 4 && name.len() <= 30;
    is_small && !has_more_syntax && !ends_in_half_a_range && !guards_a_dot
}

fn glob(input: &'static [u8]) {
    let (pattern, name) = halves(input);
    Glob::new(pattern, false).matches(name, &Locale::fixed(false));
    let matched = Glob::new(pattern, true).matches(name, &Locale::fixed(true));
    let (Ok(pattern), Ok(name)) = (str::from_utf8(pattern), str::from_utf8(name)) else {
        return;
    };
    if !suits_naive_matcher(pattern, name) {
        return;
    }
    let characters = |text: &str| text.chars().collect::<Vec<_>>();
    let bytes = |text: &str| text.bytes().map(char::from).collect::<Vec<_>>();
    let fits = matches_naively(&characters(pattern), &characters(name))
        || matches_naively(&bytes(pattern), &bytes(name));
    let hidden = name.starts_with('.') && !pattern.starts_with('.');
    assert_eq!(matched, fits && !hidden);
}

#[test]
fn globs_agree_with_a_naive_matcher() {
    let words = "* * ? a a b é . [ ] [! [a-é] - ^ \\ [:alpha:] [: [=a=] [.a.] \0 \0a \0é";
    check(30_000, words, glob);
}

#[test]
fn unclosed_sets_take_linear_work() {
    let locale = Locale::fixed(false);
    let work = |pattern: String| {
        let reader = UnitReader::new(Units::Bytes, &locale);
        Glob::new(pattern.leak().as_bytes(), true).compile(&reader);
        reader.units_read.get()
    };
    for (unit, end) in [
        ("[", ":"),
        ("[:", ""),
        ("[=", ""),
        ("[.", ""),
        ("[", "[:alpha:]"),
        ("[[:alpha:]", ""),
    ] {
        let short = work(unit.repeat(600) + end);
        let long = work(unit.repeat(1200) + end);
        // Quadratic work would grow fourfold.
        assert!(long < 3 * short, "{unit}: {short} units, then {long}");
    }
}
