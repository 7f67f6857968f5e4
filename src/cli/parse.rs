//! Reads the command line as `getopt_long` does, and words its mistakes as GNU does.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use lexopt::{Arg, Parser};
use rustix::io::Errno;

use super::Refused;
use super::option::{Action, NoMatch, Opt, TakeValue, Topic, WHEN_WORDS, match_word, synonyms};
use super::settings::{BadValue, Settings, When};
use super::table::OPTIONS;
use crate::diag::{Diagnostics, MINOR_TROUBLE, SERIOUS_TROUBLE};
use crate::sys::{errno, process};
use crate::text::size::Flaw;

struct Reader<'a> {
    arguments: &'a [&'static [u8]],
    tokens: Parser,
    settings: Settings,
    diagnostics: &'a Diagnostics<'a>,
}

pub fn parse(
    arguments: &[&'static [u8]],
    is_terminal: bool,
    diagnostics: &Diagnostics<'_>,
) -> Result<Settings, Refused> {
    let mut tokens =
        Parser::from_args(arguments.iter().map(|argument| OsStr::from_bytes(argument)));
    tokens.set_short_equals(false);
    let mut reader = Reader {
        arguments,
        tokens,
        settings: Settings {
            is_terminal,
            ..Settings::default()
        },
        diagnostics,
    };
    reader.read_all()?;
    Ok(reader.settings)
}

impl Reader<'_> {
    fn read_all(&mut self) -> Result<(), Refused> {
        // lexopt hands out lossy copies. Messages and values need the argument's own bytes.
        let mut argument: &[u8] = b"";
        while self.settings.query.is_none() {
            if let Some(taken) = self.taken() {
                argument = self.arguments.get(taken).copied().unwrap_or_default();
            }
            match self.tokens.next() {
                Ok(Some(Arg::Short(letter))) => {
                    let beyond_ascii = argument
                        .iter()
                        .find(|byte| !byte.is_ascii())
                        .filter(|_| !letter.is_ascii());
                    self.short_option(beyond_ascii.copied().unwrap_or(letter as u8), argument)?;
                }
                Ok(Some(Arg::Long(_))) => self.long_option(argument)?,
                Ok(Some(Arg::Value(_))) => {
                    let taken = self.taken().unwrap_or(1);
                    if process::variable(c"POSIXLY_CORRECT").is_some() {
                        self.settings.operands.extend(&self.arguments[taken - 1..]);
                        break;
                    }
                    self.settings.operands.push(self.arguments[taken - 1]);
                }
                // The only error is a value left unread, and every option reads its own.
                Ok(None) | Err(_) => break,
            }
        }
        Ok(())
    }

    /// How many arguments have been read, or `None` in the middle of one.
    fn taken(&mut self) -> Option<usize> {
        self.tokens
            .try_raw_args()
            .map(|rest| self.arguments.len() - rest.as_slice().len())
    }

    /// The value in the rest of `argument`, or if one is `required` the next argument.
    fn value(&mut self, argument: &'static [u8], required: bool) -> Option<&'static [u8]> {
        if let Some(attached) = self.tokens.optional_value() {
            return Some(&argument[argument.len() - attached.len()..]);
        }
        required.then(|| self.tokens.value().ok())??;
        Some(self.arguments[self.taken()? - 1])
    }

    fn short_option(&mut self, letter: u8, argument: &'static [u8]) -> Result<(), Refused> {
        let Some(option) = OPTIONS.iter().find(|option| option.short == Some(letter)) else {
            return Err(self.misuse(&[b"invalid option -- '", &[letter], b"'"]));
        };
        let Some((_, true)) = option.value() else {
            return self.apply(option, None);
        };
        match self.value(argument, true) {
            None => Err(self.misuse(&[b"option requires an argument -- '", &[letter], b"'"])),
            value => self.apply(option, value),
        }
    }

    fn long_option(&mut self, argument: &'static [u8]) -> Result<(), Refused> {
        let option = self.find_long(argument)?;
        let required = option.value().is_some_and(|(_, required)| required);
        let complaint = match (self.value(argument, required), option.value()) {
            (Some(_), None) => "' doesn't allow an argument",
            (None, Some((_, true))) => "' requires an argument",
            (value, _) => return self.apply(option, value),
        };
        Err(self.misuse(&[b"option '--", option.long.as_bytes(), complaint.as_bytes()]))
    }

    fn find_long(&self, argument: &[u8]) -> Result<&'static Opt, Refused> {
        let name = argument[2..]
            .split(|&byte| byte == b'=')
            .next()
            .unwrap_or_default();
        let named = OPTIONS.iter().filter(|option| !option.long.is_empty());
        if let Some(exact) = named.clone().find(|option| option.long.as_bytes() == name) {
            return Ok(exact);
        }
        let candidates = named.filter(|option| {
            option.topic != Topic::Extras && option.long.as_bytes().starts_with(name)
        });
        match candidates.collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(self.misuse(&[b"unrecognized option '", argument, b"'"])),
            ref several => {
                let mut parts = vec![
                    &b"option '"[..],
                    argument,
                    b"' is ambiguous; possibilities:",
                ];
                several
                    .iter()
                    .for_each(|option| parts.extend([b" '--", option.long.as_bytes(), b"'"]));
                Err(self.misuse(&parts))
            }
        }
    }

    fn apply(&mut self, option: &Opt, value: Option<&'static [u8]>) -> Result<(), Refused> {
        match option.action {
            Action::Flag(apply) => apply(&mut self.settings),
            Action::Word(words, apply) => {
                let word = self.choose(option, value, words)?;
                apply(&mut self.settings, word);
            }
            Action::MoreWords(words, own, apply) => {
                let word = match own.iter().position(|word| value == Some(word.as_bytes())) {
                    Some(index) => words.len() + index,
                    None => self.choose(option, value, words)?,
                };
                apply(&mut self.settings, word);
            }
            Action::When(apply) => {
                let word = self.choose(option, value, WHEN_WORDS)?;
                apply(
                    &mut self.settings,
                    [When::Always, When::Never, When::Auto][word],
                );
            }
            Action::Value(_, take) => self.give(take, value)?,
            Action::OptionalValue(_, apply, take) => {
                apply(&mut self.settings);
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
    ) -> Result<usize, Refused> {
        let Some(value) = value else { return Ok(0) };
        match_word(value, words).map_err(|mismatch| {
            let quoted = |group| {
                synonyms(group)
                    .map(|word| self.diagnostics.quote(word))
                    .collect::<Vec<_>>()
            };
            let valid: Vec<_> = words
                .iter()
                .map(|group| quoted(group).join(&b", "[..]))
                .collect();
            let context = [b"--", option.long.as_bytes()].concat();
            refuse_word(
                self.diagnostics,
                mismatch,
                value,
                &context,
                &valid,
                MINOR_TROUBLE,
            )
        })
    }

    fn give(&mut self, take: TakeValue, value: Option<&'static [u8]>) -> Result<(), Refused> {
        let Some(value) = value else { return Ok(()) };
        let Err(flaw) = take(&mut self.settings, value) else {
            return Ok(());
        };
        let (quoted, too_large) = (
            self.diagnostics.quote(value),
            errno::wording(Errno::OVERFLOW),
        );
        let parts: &[&[u8]] = match flaw {
            BadValue::Invalid(what) => &[b"invalid ", what.as_bytes(), b": ", &quoted],
            BadValue::TooLarge(what) => &[
                b"invalid ",
                what.as_bytes(),
                b": ",
                &quoted,
                b": ",
                &too_large,
            ],
            BadValue::BlockSize(Flaw::Invalid) => {
                &[b"invalid --block-size argument '", value, b"'"]
            }
            BadValue::BlockSize(Flaw::Suffix(_)) => {
                &[b"invalid suffix in --block-size argument '", value, b"'"]
            }
            BadValue::BlockSize(Flaw::TooLarge(_)) => {
                &[b"--block-size argument '", value, b"' too large"]
            }
        };
        Err(refuse(self.diagnostics, parts))
    }

    /// These messages are getopt's, which names the program by the whole of `argv[0]`.
    fn misuse(&self, parts: &[&[u8]]) -> Refused {
        self.diagnostics
            .write(&[process::invoked_as(), b": ", &parts.concat(), b"\n"]);
        point_to_help(self.diagnostics, SERIOUS_TROUBLE)
    }
}

pub fn refuse(diagnostics: &Diagnostics<'_>, parts: &[&[u8]]) -> Refused {
    diagnostics.warn(parts);
    diagnostics.raise_status(SERIOUS_TROUBLE);
    Refused
}

/// Refuses a value that is not one of the `valid` words for `context`.
pub fn refuse_word(
    diagnostics: &Diagnostics<'_>,
    mismatch: NoMatch,
    value: &[u8],
    context: &[u8],
    valid: &[Vec<u8>],
    status: u8,
) -> Refused {
    let fault: &[u8] = if mismatch == NoMatch::Unknown {
        b"invalid"
    } else {
        b"ambiguous"
    };
    diagnostics.warn(&[
        fault,
        b" argument ",
        &diagnostics.quote(value),
        b" for ",
        &diagnostics.quote(context),
    ]);
    diagnostics.write(&[
        b"Valid arguments are:\n  - ",
        &valid.join(&b"\n  - "[..]),
        b"\n",
    ]);
    point_to_help(diagnostics, status)
}

fn point_to_help(diagnostics: &Diagnostics<'_>, status: u8) -> Refused {
    diagnostics.write(&[
        b"Try '",
        process::invoked_as(),
        b" --help' for more information.\n",
    ]);
    diagnostics.raise_status(status);
    Refused
}
