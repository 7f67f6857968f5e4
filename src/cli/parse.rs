//! Reads options as `getopt_long` does, and applies them to the settings in order.
//!
//! lexopt splits the arguments. GNU's abbreviations and messages are here.

use std::ffi::{OsStr, OsString};
use std::mem;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use lexopt::Arg;
use rustix::io::Errno;

use super::aliases;
use super::mistake::Mistake;
use super::option::{Action, Opt, TakeValue};
use super::settings::{Settings, Sort};
use super::values::BadValue;
use super::words::{WHEN_WORDS, WHENS, When, match_word, synonyms};
use super::{names, table, typos};
use crate::config::SortKey;
use crate::diag::{self, Diagnostics, MINOR_TROUBLE};
use crate::locale::Domain;
use crate::sys::process;
use crate::text::size::BlockSizeError;

const TAKES_NO_VALUE: &str = "%s: option '%s%s' doesn't allow an argument\n";

pub struct Reader<'a> {
    parser: lexopt::Parser,
    arguments: &'a [&'static [u8]],
    /// The argument that is being read, as it was typed. lexopt gives only valid UTF-8 for names.
    current: &'static [u8],
    pub settings: &'a mut Settings,
    diagnostics: &'a Diagnostics<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(
        arguments: &'a [&'static [u8]],
        settings: &'a mut Settings,
        diagnostics: &'a Diagnostics<'a>,
    ) -> Self {
        let mut parser =
            lexopt::Parser::from_args(arguments.iter().copied().map(OsStr::from_bytes));
        // In `-I=x`, getopt takes the sign for a part of the value.
        parser.set_short_equals(false);
        Self {
            parser,
            arguments,
            current: b"",
            settings,
            diagnostics,
        }
    }

    /// Reads up to the end, a mistake, or an option such as `--help` that ends the command line.
    /// After a mistake it can be called again, to go on with the next argument.
    pub fn read(&mut self) -> Result<(), Mistake> {
        // What is left of an argument with a mistake is dropped.
        self.parser.optional_value();
        while self.settings.query.is_none() {
            if let Some(&next) = self.unread().and_then(<[_]>::first) {
                self.current = next;
            }
            match self.parser.next() {
                Ok(Some(Arg::Short(letter))) => self.short_option(letter)?,
                Ok(Some(Arg::Long(_))) => self.long_option(self.current)?,
                Ok(Some(Arg::Value(operand))) => self.operand(leak(operand)),
                // The only error is a value that nobody took, and every long option takes its own.
                Ok(None) | Err(_) => break,
            }
        }
        Ok(())
    }

    /// The arguments that are still unread, or `None` in the middle of an argument.
    fn unread(&mut self) -> Option<&'a [&'static [u8]]> {
        let count = self.parser.try_raw_args()?.as_slice().len();
        Some(&self.arguments[self.arguments.len() - count..])
    }

    fn operand(&mut self, operand: &'static [u8]) {
        self.settings.operands.push(operand);
        if process::variable(c"POSIXLY_CORRECT").is_some() {
            let rest = self.parser.try_raw_args().into_iter().flatten();
            self.settings.operands.extend(rest.map(leak));
        }
    }

    fn short_option(&mut self, letter: char) -> Result<(), Mistake> {
        // getopt reads bytes, and stops at the first that is no option.
        let first_outside_ascii = self.current.iter().copied().find(|byte| !byte.is_ascii());
        let letter = first_outside_ascii
            .filter(|_| !letter.is_ascii())
            .unwrap_or(letter as u8);
        let misuse = |template| Mistake::misuse(template, &[&[letter]], b"");
        let option = table::all().find(|option| option.short == Some(letter));
        let option = option.ok_or_else(|| misuse("%s: invalid option -- '%c'\n"))?;
        let value = option
            .requires_value()
            .then(|| self.parser.value().map(leak));
        let value = value
            .transpose()
            .map_err(|_| misuse("%s: option requires an argument -- '%c'\n"))?;
        self.apply(option, value)
    }

    fn long_option(&mut self, argument: &'static [u8]) -> Result<(), Mistake> {
        let name = argument[2..]
            .split(|&byte| byte == b'=')
            .next()
            .unwrap_or_default();
        let mut value = self.parser.optional_value().map(leak);
        let misuse = |name: &[u8], template| Err(Mistake::misuse(template, &[b"--", name], b""));
        let option = if let Some(exact) = find_exact(name) {
            exact
        } else if let Some(option) = find_opposite(name) {
            if value.is_some() {
                return misuse(name, TAKES_NO_VALUE);
            }
            self.switch_off(option);
            return Ok(());
        } else {
            find_abbreviated(name, argument)?
        };
        if option.requires_value() && value.is_none() {
            value = self.parser.value().ok().map(leak);
            if value.is_none() {
                return misuse(
                    option.long.as_bytes(),
                    "%s: option '%s%s' requires an argument\n",
                );
            }
        }
        if option.placeholder().is_none() && value.is_some() {
            return misuse(option.long.as_bytes(), TAKES_NO_VALUE);
        }
        let suggest = |mistake: Mistake| {
            mistake.suggesting(value.and_then(|value| typos::nearest_value(option, value)))
        };
        self.apply(option, value).map_err(suggest)
    }

    fn switch_off(&mut self, option: &Opt) {
        match option.action {
            Action::Switch(set) | Action::OptionalValue(_, set, _) => set(self.settings, false),
            Action::When(set) => set(self.settings, When::Never),
            Action::Flag(_) | Action::Word(..) | Action::MoreWords(..) | Action::Value(..) => {}
        }
    }

    /// Applies a list of sort keys. Returns false if any word is not a key.
    fn sort_by_all(&mut self, option: &Opt, list: &'static [u8]) -> bool {
        let before = mem::take(&mut self.settings.sort);
        let mut all: Option<Sort> = None;
        for key in list.split(|&byte| byte == b',') {
            if self.apply(option, Some(key)).is_err()
                || self.settings.sort.key == Some(SortKey::None)
            {
                self.settings.sort = before;
                return false;
            }
            let next = mem::take(&mut self.settings.sort);
            match &mut all {
                Some(all) => all.then(next),
                None => all = Some(next),
            }
        }
        self.settings.sort = all.unwrap_or(before);
        true
    }

    fn apply(&mut self, option: &Opt, value: Option<&'static [u8]>) -> Result<(), Mistake> {
        // An invalid list gets GNU's message, which quotes the whole value.
        let list = value.filter(|value| option.long == "sort" && value.contains(&b','));
        if list.is_some_and(|list| self.sort_by_all(option, list)) {
            return Ok(());
        }
        if let Some(apply) = value.and_then(|value| aliases::find_value(option.long, value)) {
            apply(self.settings);
            return Ok(());
        }
        match option.action {
            Action::Flag(apply) => apply(self.settings),
            Action::Switch(set) => set(self.settings, true),
            Action::Word(words, apply) => self.apply_word(option, value, [words, &[]], apply)?,
            Action::MoreWords(words, own, apply) => {
                self.apply_word(option, value, [words, own], apply)?
            }
            Action::When(apply) => {
                let when = match value {
                    Some(aliases::AUTOMATIC) => When::Auto,
                    _ => WHENS[self.choose(option, value, WHEN_WORDS)?],
                };
                apply(self.settings, when);
            }
            Action::Value(_, take) => self.give(option, take, value)?,
            Action::OptionalValue(_, set, take) => {
                set(self.settings, true);
                self.give(option, take, value)?;
            }
        }
        Ok(())
    }

    /// Applies one of an option's `words`, or else one of lsr's `own`, or the name of a field.
    fn apply_word(
        &mut self,
        option: &Opt,
        value: Option<&[u8]>,
        [words, own]: [&[&'static str]; 2],
        apply: fn(&mut Settings, usize),
    ) -> Result<(), Mistake> {
        let typed = value.unwrap_or_default();
        let index = own.iter().position(|word| word.as_bytes() == typed);
        match index.map_or_else(
            || self.choose(option, value, words),
            |own| Ok(words.len() + own),
        ) {
            Ok(word) => apply(self.settings, word),
            Err(_) if names::apply(option.long, typed, self.settings) => {}
            Err(mut mistake) => {
                mistake.advice = names::further_words(option.long).map(Vec::from);
                return Err(mistake);
            }
        }
        Ok(())
    }

    /// Returns the index of the word that the value names. A missing value means the first word.
    fn choose(
        &self,
        option: &Opt,
        value: Option<&[u8]>,
        words: &[&'static str],
    ) -> Result<usize, Mistake> {
        let Some(value) = value else { return Ok(0) };
        match_word(value, words).map_err(|mismatch| {
            let quoted = |group: &&'static str| {
                let words: Vec<_> = synonyms(group)
                    .map(|word| self.diagnostics.quote(word))
                    .collect();
                words.join(&b", "[..])
            };
            let mut valid = self
                .diagnostics
                .translate(Domain::Gnulib, b"Valid arguments are:");
            valid.extend(
                words
                    .iter()
                    .flat_map(|group| [b"\n  - ", &quoted(group)[..]].concat()),
            );
            valid.push(b'\n');
            let context = [b"--", option.long.as_bytes()].concat();
            // GNU ls repeats the whole value, so only lsr's own options cut it.
            let value = match option.is_own() {
                true => &diag::excerpt(value, diag::LONGEST_VALUE),
                false => value,
            };
            Mistake::word(
                self.diagnostics,
                mismatch,
                value,
                &context,
                valid,
                MINOR_TROUBLE,
            )
        })
    }

    fn give(
        &mut self,
        option: &Opt,
        take: TakeValue,
        value: Option<&'static [u8]>,
    ) -> Result<(), Mistake> {
        let Some(value) = value else { return Ok(()) };
        let Err(flaw) = take(self.settings, value) else {
            return Ok(());
        };
        let invalid = |what: &str| {
            [
                &self
                    .diagnostics
                    .translate(Domain::Coreutils, &[b"invalid ", what.as_bytes()].concat())[..],
                b": ",
                &match option.is_own() {
                    true => self.diagnostics.quote_excerpt(value),
                    false => self.diagnostics.quote(value),
                },
            ]
            .concat()
        };
        Err(match flaw {
            BadValue::Invalid(what) => Mistake::plain(&[&invalid(what)]),
            BadValue::TooLarge(what) => Mistake::plain(&[
                &invalid(what),
                b": ",
                &self.diagnostics.describe(Errno::OVERFLOW),
            ]),
            BadValue::Advised(what, advice) => Mistake::plain(&[
                b"invalid ",
                what.as_bytes(),
                b" ",
                &self.diagnostics.quote_excerpt(value),
                b": ",
                advice.as_bytes(),
            ]),
            BadValue::BlockSize(flaw) => {
                let template = match flaw {
                    BlockSizeError::Invalid => "invalid %s%s argument '%s'",
                    BlockSizeError::Suffix(_) => "invalid suffix in %s%s argument '%s'",
                    BlockSizeError::TooLarge(_) => "%s%s argument '%s' too large",
                };
                Mistake::plain(&[&self.diagnostics.format(
                    Domain::Gnulib,
                    template,
                    &[b"--", b"block-size", value],
                )])
            }
            BadValue::Field(name) => Mistake::plain(&[
                b"unknown field ",
                &self.diagnostics.quote_excerpt(name),
                b"; the fields are:",
                names::list().as_bytes(),
            ]),
        })
    }
}

/// Settings borrow their text for as long as the process lasts.
fn leak(text: OsString) -> &'static [u8] {
    text.into_vec().leak()
}

fn find_exact(name: &[u8]) -> Option<&'static Opt> {
    let mut options = table::all().chain(aliases::OPTIONS);
    options.find(|option| !name.is_empty() && option.long.as_bytes() == name)
}

/// The switch that `name` turns off.
fn find_opposite(name: &[u8]) -> Option<&'static Opt> {
    let mut options = table::all().chain(aliases::OPTIONS);
    options.find(|option| option.opposite().is_some_and(|opposite| opposite == name))
}

fn find_abbreviated(name: &[u8], argument: &[u8]) -> Result<&'static Opt, Mistake> {
    let fits = |option: &&Opt| {
        !option.is_own() && !option.long.is_empty() && option.long.as_bytes().starts_with(name)
    };
    match table::all().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(Mistake::misuse(
            "%s: unrecognized option '%s%s'\n",
            &[b"--", &argument[2..]],
            b"",
        )
        .suggesting(typos::nearest_option(name))),
        ref several => {
            let quoted = several
                .iter()
                .flat_map(|option| [b" '--", option.long.as_bytes(), b"'"].concat());
            let list: Vec<u8> = quoted.chain([b'\n']).collect();
            Err(Mistake::misuse(
                "%s: option '%s%s' is ambiguous; possibilities:",
                &[b"--", &argument[2..]],
                &list,
            ))
        }
    }
}
