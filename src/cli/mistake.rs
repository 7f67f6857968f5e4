//! What can be wrong with a command line, worded as GNU ls words it.

use super::option::NoMatch;
use crate::diag::{Diagnostics, SERIOUS_TROUBLE};
use crate::sys::process;

pub struct Mistake {
    /// One line, without the program's name.
    pub message: Vec<u8>,
    form: Form,
    /// What may have been meant.
    pub suggestion: Option<Vec<u8>>,
}

enum Form {
    /// The message is getopt's, which names the program by the whole of `argv[0]`.
    Misuse,
    Plain,
    /// The valid words follow the message.
    Word {
        valid: Vec<Vec<u8>>,
        status: u8,
    },
}

impl Mistake {
    pub fn misuse(parts: &[&[u8]]) -> Self {
        Self {
            message: parts.concat(),
            form: Form::Misuse,
            suggestion: None,
        }
    }

    pub fn plain(parts: &[&[u8]]) -> Self {
        Self {
            message: parts.concat(),
            form: Form::Plain,
            suggestion: None,
        }
    }

    /// A value that is not one of the `valid` words for `context`.
    pub fn word(
        diagnostics: &Diagnostics<'_>,
        mismatch: NoMatch,
        value: &[u8],
        context: &[u8],
        valid: Vec<Vec<u8>>,
        status: u8,
    ) -> Self {
        let fault: &[u8] = match mismatch {
            NoMatch::Unknown => b"invalid argument ",
            NoMatch::Ambiguous => b"ambiguous argument ",
        };
        Self {
            message: [
                fault,
                &diagnostics.quote(value),
                b" for ",
                &diagnostics.quote(context),
            ]
            .concat(),
            form: Form::Word { valid, status },
            suggestion: None,
        }
    }

    pub fn suggesting(self, suggestion: Option<Vec<u8>>) -> Self {
        Self { suggestion, ..self }
    }

    /// Writes the message, and raises the exit status.
    pub fn report(&self, diagnostics: &Diagnostics<'_>) {
        let program = process::invoked_as();
        let status = match &self.form {
            Form::Plain => {
                diagnostics.warn(&[&self.message]);
                return diagnostics.raise_status(SERIOUS_TROUBLE);
            }
            Form::Misuse => {
                diagnostics.write(&[program, b": ", &self.message, b"\n"]);
                SERIOUS_TROUBLE
            }
            Form::Word { valid, status } => {
                diagnostics.warn(&[&self.message]);
                let list = valid.join(&b"\n  - "[..]);
                diagnostics.write(&[b"Valid arguments are:\n  - ", &list, b"\n"]);
                *status
            }
        };
        diagnostics.write(&[b"Try '", program, b" --help' for more information.\n"]);
        diagnostics.raise_status(status);
    }
}
