//! Reads options as `getopt_long` does, and applies them to the settings in order.

use std::slice;

use rustix::io::Errno;

use super::habits;
use super::mistake::Mistake;
use super::option::{Action, Opt, TakeValue, WHEN_WORDS, WHENS, match_word, synonyms};
use super::settings::{BadValue, Settings, When};
use super::table::OPTIONS;
use crate::diag::{Diagnostics, MINOR_TROUBLE};
use crate::render::fields::FIELDS;
use crate::sys::{errno, process};
use crate::text::size::Flaw;

pub struct Reader<'a> {
    rest: slice::Iter<'a, &'static [u8]>,
    pub settings: &'a mut Settings,
    diagnostics: &'a Diagnostics<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(
        arguments: &'a [&'static [u8]],
        settings: &'a mut Settings,
        diagnostics: &'a Diagnostics<'a>,
    ) -> Self {
        Self {
            rest: arguments.iter(),
            settings,
            diagnostics,
        }
    }

    /// Reads up to the end, a mistake, or an option such as `--help` that ends the command line.
    /// After a mistake it can be called again, to go on with the next argument.
    pub fn read(&mut self) -> Result<(), Mistake> {
        while self.settings.query.is_none()
            && let Some(&argument) = self.rest.next()
        {
            match argument {
                b"--" => self.settings.operands.extend(&mut self.rest),
                [b'-', b'-', ..] => self.long_option(argument)?,
                [b'-', letters @ ..] if !letters.is_empty() => self.short_options(letters)?,
                _ => {
                    self.settings.operands.push(argument);
                    if process::variable(c"POSIXLY_CORRECT").is_some() {
                        self.settings.operands.extend(&mut self.rest);
                    }
                }
            }
        }
        Ok(())
    }

    fn short_options(&mut self, mut letters: &'static [u8]) -> Result<(), Mistake> {
        while let Some(&letter) = letters.split_off_first() {
            let Some(option) = OPTIONS.iter().find(|option| option.short == Some(letter)) else {
                return Err(Mistake::misuse(&[b"invalid option -- '", &[letter], b"'"]));
            };
            if !option.requires_value() {
                self.apply(option, None)?;
                continue;
            }
            let value = match letters {
                [] => self.rest.next().copied(),
                attached => Some(attached),
            };
            if value.is_none() {
                return Err(Mistake::misuse(&[
                    b"option requires an argument -- '",
                    &[letter],
                    b"'",
                ]));
            }
            return self.apply(option, value);
        }
        Ok(())
    }

    fn long_option(&mut self, argument: &'static [u8]) -> Result<(), Mistake> {
        let mut parts = argument[2..].splitn(2, |&byte| byte == b'=');
        let name = parts.next().unwrap_or_default();
        let mut value = parts.next();
        let misuse = |name: &[u8], complaint: &str| {
            Err(Mistake::misuse(&[
                b"option '--",
                name,
                complaint.as_bytes(),
            ]))
        };
        let option = if let Some(exact) = find_exact(name) {
            exact
        } else if let Some(option) = find_opposite(name) {
            if value.is_some() {
                return misuse(name, "' doesn't allow an argument");
            }
            self.switch_off(option);
            return Ok(());
        } else {
            find_abbreviated(name, argument)?
        };
        if option.requires_value() && value.is_none() {
            value = self.rest.next().copied();
            if value.is_none() {
                return misuse(option.long.as_bytes(), "' requires an argument");
            }
        }
        if option.placeholder().is_none() && value.is_some() {
            return misuse(option.long.as_bytes(), "' doesn't allow an argument");
        }
        self.apply(option, value)
    }

    fn switch_off(&mut self, option: &Opt) {
        match option.action {
            Action::Switch(set) | Action::OptionalValue(_, set, _) => set(self.settings, false),
            Action::When(set) => set(self.settings, When::Never),
            Action::Flag(_) | Action::Word(..) | Action::MoreWords(..) | Action::Value(..) => {}
        }
    }

    fn apply(&mut self, option: &Opt, value: Option<&'static [u8]>) -> Result<(), Mistake> {
        if let Some(apply) = value.and_then(|value| habits::find_value(option.long, value)) {
            apply(self.settings);
            return Ok(());
        }
        match option.action {
            Action::Flag(apply) => apply(self.settings),
            Action::Switch(set) => set(self.settings, true),
            Action::Word(words, apply) => {
                let word = self.choose(option, value, words)?;
                apply(self.settings, word);
            }
            Action::MoreWords(words, own, apply) => {
                let word = match own.iter().position(|word| value == Some(word.as_bytes())) {
                    Some(index) => words.len() + index,
                    None => self.choose(option, value, words)?,
                };
                apply(self.settings, word);
            }
            Action::When(apply) => {
                let when = match value {
                    Some(habits::AUTOMATIC) => When::Auto,
                    _ => WHENS[self.choose(option, value, WHEN_WORDS)?],
                };
                apply(self.settings, when);
            }
            Action::Value(_, take) => self.give(take, value)?,
            Action::OptionalValue(_, set, take) => {
                set(self.settings, true);
                self.give(take, value)?;
            }
        }
        Ok(())
    }

    /// Without a value, the first word.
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
            let valid = words.iter().map(quoted).collect();
            let context = [b"--", option.long.as_bytes()].concat();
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

    fn give(&mut self, take: TakeValue, value: Option<&'static [u8]>) -> Result<(), Mistake> {
        let Some(value) = value else { return Ok(()) };
        let Err(flaw) = take(self.settings, value) else {
            return Ok(());
        };
        let invalid = |what: &str| {
            [
                b"invalid ",
                what.as_bytes(),
                b": ",
                &self.diagnostics.quote(value),
            ]
            .concat()
        };
        Err(match flaw {
            BadValue::Invalid(what) => Mistake::plain(&[&invalid(what)]),
            BadValue::TooLarge(what) => {
                Mistake::plain(&[&invalid(what), b": ", &errno::wording(Errno::OVERFLOW)])
            }
            BadValue::BlockSize(Flaw::Invalid) => {
                Mistake::plain(&[b"invalid --block-size argument '", value, b"'"])
            }
            BadValue::BlockSize(Flaw::Suffix(_)) => {
                Mistake::plain(&[b"invalid suffix in --block-size argument '", value, b"'"])
            }
            BadValue::BlockSize(Flaw::TooLarge(_)) => {
                Mistake::plain(&[b"--block-size argument '", value, b"' too large"])
            }
            BadValue::Field(name) => {
                let mut mistake = Mistake::plain(&[
                    b"unknown field ",
                    &self.diagnostics.quote(name),
                    b"; the fields are",
                ]);
                for field in FIELDS {
                    mistake.message.push(b' ');
                    mistake.message.extend_from_slice(field.name.as_bytes());
                }
                mistake
            }
        })
    }
}

fn find_exact(name: &[u8]) -> Option<&'static Opt> {
    let mut options = OPTIONS.iter().chain(habits::OPTIONS);
    options.find(|option| !name.is_empty() && option.long.as_bytes() == name)
}

/// The switch that `name` turns off.
fn find_opposite(name: &[u8]) -> Option<&'static Opt> {
    let mut options = OPTIONS.iter().chain(habits::OPTIONS);
    options.find(|option| option.opposite().is_some_and(|opposite| opposite == name))
}

fn find_abbreviated(name: &[u8], argument: &[u8]) -> Result<&'static Opt, Mistake> {
    let fits = |option: &&Opt| {
        !option.is_own() && !option.long.is_empty() && option.long.as_bytes().starts_with(name)
    };
    match OPTIONS.iter().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(Mistake::misuse(&[b"unrecognized option '", argument, b"'"])),
        ref several => {
            let mut mistake =
                Mistake::misuse(&[b"option '", argument, b"' is ambiguous; possibilities:"]);
            for option in several {
                mistake
                    .message
                    .extend([b" '--", option.long.as_bytes(), b"'"].concat());
            }
            Err(mistake)
        }
    }
}
