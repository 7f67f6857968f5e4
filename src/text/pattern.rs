//! The patterns of `--name`, `--exclude` and `--match`: shell patterns with alternatives and paths.
//!
//! Braces are expanded first, up to a limit. Each alternative is then a row of globs, one for each
//! name of a path, and only the latest `**` is ever retried.

use std::sync::OnceLock;

use super::braces::{self, TooLarge};
use super::case;
use super::glob::Glob;
use crate::locale::Locale;

pub struct Patterns {
    text: &'static [u8],
    alternatives: Vec<Alternative>,
    /// Whether case is ignored. That takes the locale to tell.
    ignores_case: OnceLock<bool>,
}

/// What is matched.
#[derive(Clone, Copy)]
pub struct Candidate<'s> {
    pub name: &'s [u8],
    pub is_directory: bool,
    /// The path of its directory in two parts: the operand as it was typed, and the rest.
    pub operand: &'s [u8],
    pub below_operand: &'s [u8],
    /// Gives the absolute paths of the operand.
    pub absolute: fn(&[u8]) -> Vec<Vec<u8>>,
}

struct Alternative {
    /// The last name comes first. `None` stands for any number of names.
    parts: Vec<Option<Part>>,
    anchor: Anchor,
    only_directories: bool,
}

/// The pattern for one name of a path.
struct Part {
    text: &'static [u8],
    /// `None` if a name need only contain `text`.
    glob: Option<Glob>,
}

/// Where a path must start. Both anchors also stand for the operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Anywhere,
    /// `./`
    WorkingDirectory,
    /// `/`
    Root,
}

type Fits<'f> = dyn Fn(&Part, &[u8]) -> bool + 'f;

impl Patterns {
    /// `expanded` counts the bytes that braces have added to all values so far.
    pub fn exact(text: &'static [u8], expanded: &mut usize) -> Result<Self, TooLarge> {
        Ok(Self {
            ignores_case: false.into(),
            ..Self::smart(text, expanded)?
        })
    }

    /// Ones that ignore case unless they have a capital.
    pub fn smart(text: &'static [u8], expanded: &mut usize) -> Result<Self, TooLarge> {
        let alternatives = braces::expand(text, expanded)?
            .into_iter()
            .map(Alternative::new)
            .collect();
        Ok(Self {
            text,
            alternatives,
            ignores_case: OnceLock::new(),
        })
    }

    /// The names that contain `text`, taken literally. Case is as for [`Patterns::smart`].
    pub fn containing(text: &'static [u8]) -> Self {
        let alternative = Alternative {
            parts: vec![Some(Part { text, glob: None })],
            anchor: Anchor::Anywhere,
            only_directories: false,
        };
        Self {
            text,
            alternatives: vec![alternative],
            ignores_case: OnceLock::new(),
        }
    }

    /// Whether this is a text of `--find` that looks like a glob or a regular expression.
    pub fn is_literal_with_signs(&self) -> bool {
        let mut parts = self
            .alternatives
            .iter()
            .flat_map(|one| one.parts.iter().flatten());
        parts.any(|part| part.glob.is_none())
            && self.text.iter().any(|byte| br"*?[^$\|".contains(byte))
    }

    /// The value as it was typed, if it is one whole name without any wildcard.
    pub fn as_whole_name(&self) -> Option<&'static [u8]> {
        let [Alternative { parts, .. }] = &self.alternatives[..] else {
            return None;
        };
        let is_plain =
            |only: &Part| only.glob.is_some() && only.text == self.text && !only.has_wildcard();
        matches!(&parts[..], [Some(only)] if is_plain(only)).then_some(self.text)
    }

    pub fn needs_type(&self) -> bool {
        self.alternatives
            .iter()
            .any(|alternative| alternative.only_directories)
    }

    pub fn matches(&self, subject: Candidate<'_>, locale: &Locale) -> bool {
        let fits = |part: &Part, name: &[u8]| self.fits(part, name, locale);
        self.alternatives
            .iter()
            .any(|alternative| alternative.matches(subject, &fits))
    }

    /// Whether a part that starts with a dot matches this name, which is then not hidden.
    pub fn asks_for_dot_file(&self, name: &[u8], locale: &Locale) -> bool {
        let mut parts = self
            .alternatives
            .iter()
            .flat_map(|alternative| alternative.parts.iter().flatten());
        parts.any(|part| {
            matches!(part.text, [b'.', ..] | [b'\\', b'.', ..]) && self.fits(part, name, locale)
        })
    }

    fn fits(&self, part: &Part, name: &[u8], locale: &Locale) -> bool {
        let ignores_case = *self.ignores_case.get_or_init(|| {
            let mut folded = Vec::new();
            case::push_folded(&mut folded, self.text, locale);
            folded == self.text && !self.text.windows(9).any(|class| class == b"[:upper:]")
        });
        let is_folded = || {
            name.iter()
                .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
        };
        if !ignores_case || is_folded() {
            return part.matches(name, locale);
        }
        let mut folded = Vec::with_capacity(name.len());
        case::push_folded(&mut folded, name, locale);
        part.matches(&folded, locale)
    }
}

impl Part {
    fn new(text: &'static [u8]) -> Self {
        Self {
            text,
            glob: Some(Glob::matching_leading_dots(text)),
        }
    }

    fn matches(&self, name: &[u8], locale: &Locale) -> bool {
        match &self.glob {
            Some(glob) => glob.matches(name, locale),
            None => contains(name, self.text, locale),
        }
    }

    fn has_wildcard(&self) -> bool {
        let mut bytes = self.text.iter();
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' => _ = bytes.next(),
                b'*' | b'?' | b'[' => return true,
                _ => {}
            }
        }
        false
    }
}

impl Alternative {
    fn new(text: &'static [u8]) -> Self {
        let names = text
            .rsplit(|&byte| byte == b'/')
            .filter(|name| !name.is_empty());
        let names = names.filter(|&name| name != b"." || text == b".");
        let mut parts: Vec<_> = names
            .map(|name| (name != b"**").then(|| Part::new(name)))
            .collect();
        match parts.first() {
            // `dir/**` is what the directory holds, and not the directory.
            Some(None) => parts.insert(0, Some(Part::new(b"*"))),
            None => parts.push(Some(Part::new(b""))),
            Some(Some(_)) => {}
        }
        Self {
            parts,
            anchor: match text {
                [b'/', ..] => Anchor::Root,
                [b'.', b'/', ..] => Anchor::WorkingDirectory,
                _ => Anchor::Anywhere,
            },
            only_directories: text.ends_with(b"/"),
        }
    }

    /// The end of the pattern is matched below the operand. Its start may spell out the operand's
    /// own names, but no wildcard reaches those: `**/build/**` must not match all of `build/project`.
    fn matches(&self, subject: Candidate<'_>, fits: &Fits<'_>) -> bool {
        if self.only_directories && !subject.is_directory {
            return false;
        }
        let below = || std::iter::once(subject.name).chain(names_upwards(subject.below_operand));
        if matches_names(&self.parts, below(), self.anchor != Anchor::Anywhere, fits) {
            return true;
        }
        (1..self.parts.len())
            .rev()
            .take_while(|&split| self.parts[split].is_some())
            .any(|split| {
                let (end, start) = self.parts.split_at(split);
                matches_names(end, below(), true, fits) && self.spells_operand(start, subject, fits)
            })
    }

    fn spells_operand(
        &self,
        start: &[Option<Part>],
        subject: Candidate<'_>,
        fits: &Fits<'_>,
    ) -> bool {
        let spells = |part: &Part, name: &[u8]| {
            part.text == name || (!part.has_wildcard() && fits(part, name))
        };
        let is_whole = self.anchor != Anchor::Anywhere;
        let spells_path =
            |path: &[u8]| matches_names(start, names_upwards(path), is_whole, &spells);
        match (self.anchor, subject.operand.starts_with(b"/")) {
            (Anchor::Anywhere, _) | (Anchor::WorkingDirectory, false) | (Anchor::Root, true)
                if spells_path(subject.operand) =>
            {
                true
            }
            (Anchor::Root, _) => (subject.absolute)(subject.operand)
                .iter()
                .any(|path| spells_path(path)),
            _ => false,
        }
    }
}

/// Whether `text` starts at one of the characters of `name`.
fn contains(name: &[u8], text: &[u8], locale: &Locale) -> bool {
    let starts_at =
        |start: usize| name.get(start) == text.first() && name[start..].starts_with(text);
    if !(0..name.len()).any(starts_at) {
        return false;
    }
    // In some multibyte encodings, the second byte of a character can look like a letter.
    name.is_ascii() || {
        let mut next = 0;
        let mut characters = locale.charset().characters(name);
        characters.any(|(_, bytes)| {
            let start = next;
            next += bytes.len();
            starts_at(start)
        })
    }
}

fn names_upwards(path: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let names = path.rsplit(|&byte| byte == b'/');
    names.filter(|name| !matches!(*name, b"" | b"."))
}

/// Both lists start at the end of the path. If `is_whole`, no name may be left over.
fn matches_names<'n>(
    mut parts: &[Option<Part>],
    mut names: impl Iterator<Item = &'n [u8]> + Clone,
    is_whole: bool,
    fits: &Fits<'_>,
) -> bool {
    let mut after_stars = None;
    loop {
        let is_match = match parts.split_off_first() {
            None if !is_whole || names.next().is_none() => return true,
            None => false,
            Some(None) => {
                after_stars = Some((parts, names.clone()));
                true
            }
            Some(Some(part)) => names.next().is_some_and(|name| fits(part, name)),
        };
        if !is_match {
            let Some((rest, skipped)) = &mut after_stars else {
                return false;
            };
            if skipped.next().is_none() {
                return false;
            }
            (parts, names) = (rest, skipped.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bytes::path;
    use crate::property::{check, halves};

    /// The operand is `top`, in /home/me. A path that ends with a slash is a directory.
    fn matches(pattern: &'static str, below: &str) -> bool {
        let whole = format!("top/{}", below.trim_end_matches('/'));
        let (parent, name) = path::split(whole.as_bytes());
        let subject = Candidate {
            name,
            is_directory: below.ends_with('/'),
            operand: b"top",
            below_operand: &parent[3..],
            absolute: |_| vec![b"/home/me/top".to_vec()],
        };
        Patterns::smart(pattern.as_bytes(), &mut 0)
            .unwrap()
            .matches(subject, &Locale::fixed(true))
    }

    #[test]
    fn patterns_match_names_and_the_ends_of_paths() {
        for (pattern, matching, others) in [
            ("*.jpg", "a.jpg B.JPG .jpg d/.x.jpg", "a.jpg/x ajpg"),
            ("*.JPG|é?", "b.JPG éa", "a.jpg Éa"),
            ("ж*é", "Жук.É жé", "же"),
            ("[[:upper:]]*", "Ab", "ab"),
            ("{a,b{1,2}}.{c|h}", "a.c b2.h", "b.c"),
            (r"{a}|\{b,c}|[|,]|{d", "{a} {b,c} | , {d", "a b"),
            ("a/*", "a/x b/a/x", "a a/b/x ba/x"),
            ("top/a", "a", "b/a"),
            ("/a|./b/c", "a b/c", "b/a x/b/c"),
            ("a/**/x", "a/x a/b/c/x z/a/b/x", "x a/x/y"),
            ("/a/**", "a/b a/b/c", "a b/a/c"),
            ("./top/a|/home/me/top/*/b", "a x/b", "b x/a x/y/b"),
            ("/top/a|me/top/a|/me/top/a|/home/*/top/a", "", "a"),
            ("**/top/**|t*/a|*/b", "top/x t/a x/b", "a b x/y"),
            ("a/", "a/ b/a/", "a"),
            ("", "", "a"),
        ] {
            for path in matching.split_whitespace() {
                assert!(matches(pattern, path), "{pattern} misses {path}");
            }
            for path in others.split_whitespace() {
                assert!(!matches(pattern, path), "{pattern} takes {path}");
            }
        }
    }

    #[test]
    fn braces_have_a_limit_and_stars_take_no_time() {
        let repeated = |piece: &str, count| &*piece.repeat(count).leak();
        let is_taken = |text: &'static str| Patterns::exact(text.as_bytes(), &mut 0).is_ok();
        assert!(is_taken(repeated("{a,b}", 10)));
        assert!(!is_taken(repeated("{a,b}", 11)));
        assert!(!is_taken(repeated("{a,b}", 20_000)));
        let with_tail = |length| {
            &*[repeated("{a,b}", 10), repeated("x", length)]
                .concat()
                .leak()
        };
        assert!(is_taken(with_tail(400)) && !is_taken(with_tail(90_000)));
        assert!(!matches(
            format!("x/{}a", repeated("**/a/", 40)).leak(),
            repeated("a/", 200)
        ));
    }

    #[test]
    fn any_pattern_can_be_tried_on_any_path() {
        check(20_000, "\0 / * ** { } , | [ ] \\ a É . ?", |input| {
            let (pattern, whole) = halves(input);
            let (parent, name) = path::split(whole);
            let subject = Candidate {
                name,
                is_directory: true,
                operand: parent,
                below_operand: parent,
                absolute: |operand| vec![operand.to_vec()],
            };
            let (Ok(exact), Ok(smart)) = (
                Patterns::exact(pattern, &mut 0),
                Patterns::smart(pattern, &mut 0),
            ) else {
                return;
            };
            let locale = Locale::fixed(true);
            let answers = [exact, smart].map(|patterns| patterns.matches(subject, &locale));
            let has_no_capital = whole.is_ascii() && !whole.iter().any(u8::is_ascii_uppercase);
            assert!(!has_no_capital || answers[0] == answers[1]);
        });
    }
}
