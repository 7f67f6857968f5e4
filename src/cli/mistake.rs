//! What can be wrong with a command line, worded as GNU ls words it.

use super::words::NoMatch;
use crate::diag::{self, Diagnostics, SERIOUS_TROUBLE};
use crate::locale::Domain;
use crate::sys::process;

pub struct Mistake {
    /// One line, without the program's name.
    pub message: Vec<u8>,
    form: Form,
    /// One more line for a person, such as what may have been meant.
    pub advice: Option<Vec<u8>>,
}

enum Form {
    /// getopt's template, its arguments after the program's name, and what follows it.
    Misuse(&'static str, Vec<Vec<u8>>, Vec<u8>),
    Plain,
    /// A value that is not a valid word. The lines in `valid` follow the message.
    Word {
        valid: Vec<u8>,
        status: u8,
    },
}

impl Mistake {
    /// A mistake that getopt reports. `template` is getopt's, and starts with all of `argv[0]`.
    pub fn misuse(template: &'static str, arguments: &[&[u8]], rest: &[u8]) -> Self {
        let line = [
            &diag::in_english(template, &[&[&b""[..]], arguments].concat()),
            rest,
        ]
        .concat();
        Self {
            message: line[": ".len()..line.len() - "\n".len()].to_vec(),
            form: Form::Misuse(
                template,
                arguments.iter().copied().map(Vec::from).collect(),
                rest.to_vec(),
            ),
            advice: None,
        }
    }

    pub fn plain(parts: &[&[u8]]) -> Self {
        Self {
            message: parts.concat(),
            form: Form::Plain,
            advice: None,
        }
    }

    /// A value that is not one of the `valid` words for `context`.
    pub fn word(
        diagnostics: &Diagnostics<'_>,
        mismatch: NoMatch,
        value: &[u8],
        context: &[u8],
        valid: Vec<u8>,
        status: u8,
    ) -> Self {
        let template = match mismatch {
            NoMatch::Unknown => "invalid argument %s for %s",
            NoMatch::Ambiguous => "ambiguous argument %s for %s",
        };
        Self {
            message: diagnostics.format(
                Domain::Gnulib,
                template,
                &[&diagnostics.quote(value), &diagnostics.quote(context)],
            ),
            form: Form::Word { valid, status },
            advice: None,
        }
    }

    pub fn suggesting(self, suggestion: Option<Vec<u8>>) -> Self {
        let question = suggestion.map(|meant| [b"did you mean ", &meant[..], b"?"].concat());
        Self {
            advice: question.or(self.advice),
            ..self
        }
    }

    /// Writes the message, and raises the exit status.
    pub fn report(&self, diagnostics: &Diagnostics<'_>) {
        let program = process::invoked_as();
        let status = match &self.form {
            Form::Plain => {
                diagnostics.warn(&[&self.message]);
                return diagnostics.raise_status(SERIOUS_TROUBLE);
            }
            Form::Misuse(template, arguments, rest) => {
                let arguments: Vec<_> = [program]
                    .into_iter()
                    .chain(arguments.iter().map(Vec::as_slice))
                    .collect();
                diagnostics.write(&[
                    &diagnostics.format(Domain::Libc, template, &arguments),
                    rest,
                ]);
                SERIOUS_TROUBLE
            }
            Form::Word { valid, status } => {
                diagnostics.warn(&[&self.message]);
                diagnostics.write(&[valid]);
                *status
            }
        };
        let advice = "Try '%s --help' for more information.\n";
        diagnostics.write(&[&diagnostics.format(Domain::Coreutils, advice, &[program])]);
        diagnostics.raise_status(status);
    }
}
