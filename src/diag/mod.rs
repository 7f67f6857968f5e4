//! Messages on standard error, and the exit status that they add up to.

mod language;
mod template;

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Mutex, OnceLock};

use rustix::io::Errno;

use crate::entry::{Failure, Problem};
use crate::locale::{Domain, Locale};
use crate::progress;
use crate::sys::{errno, process, stream};
use crate::text::quote::{Quoter, Style};
use crate::text::width;
pub use language::in_english;

pub const MINOR_TROUBLE: u8 = 1;
pub const SERIOUS_TROUBLE: u8 = 2;

/// The most warnings about one config file or variable. With more, it probably holds something else.
pub const MOST_WARNINGS: usize = 5;

/// The most bytes of a user's value that one of lsr's own messages repeats.
pub const LONGEST_VALUE: usize = 80;

/// The kernel's limit on the length of a path, including its NUL.
const PATH_MAX: usize = 4096;

pub struct Diagnostics<'a> {
    locale: &'a Locale,
    status: AtomicU8,
    hint: OnceLock<Hint>,
    cuts_long_paths: AtomicBool,
    /// Each message so far, in English and as it is shown.
    translations: Mutex<Vec<(Vec<u8>, Vec<u8>)>>,
}

/// A line to add to the error about an operand that may have been meant as an option's value.
pub struct Hint {
    pub operand: &'static [u8],
    pub text: Vec<u8>,
}

impl<'a> Diagnostics<'a> {
    pub fn new(locale: &'a Locale) -> Self {
        Self {
            locale,
            status: AtomicU8::new(0),
            hint: OnceLock::new(),
            cuts_long_paths: AtomicBool::new(false),
            translations: Mutex::default(),
        }
    }

    pub fn keep_hint(&self, hint: Hint) {
        self.hint.get_or_init(|| hint);
    }

    /// Shortens overlong paths in messages. On standard input, such a path may be a whole file
    /// piped in by mistake.
    pub fn cut_long_paths(&self) {
        self.cuts_long_paths.store(true, Ordering::Relaxed);
    }

    pub fn status(&self) -> u8 {
        self.status.load(Ordering::Relaxed)
    }

    pub fn raise_status(&self, status: u8) {
        self.status.fetch_max(status, Ordering::Relaxed);
    }

    /// A value from the command line or the environment, in the locale's quotation marks.
    pub fn quote(&self, value: &[u8]) -> Vec<u8> {
        Quoter::new(Style::Locale, b"", self.locale).quoted(value)
    }

    /// Like [`Diagnostics::quote`], for a message that GNU ls lacks. A long value is cut.
    pub fn quote_excerpt(&self, value: &[u8]) -> Vec<u8> {
        self.quote(&excerpt(value, LONGEST_VALUE))
    }

    /// Writes text as it is. A message that cannot be written is serious trouble.
    pub fn write(&self, parts: &[&[u8]]) {
        progress::without_line(&mut || {
            if stream::write_stderr(&parts.concat()).is_err() {
                self.raise_status(SERIOUS_TROUBLE);
            }
        });
    }

    /// Writes one line after the program's name.
    pub fn warn(&self, parts: &[&[u8]]) {
        self.write(&[process::short_name(), b": ", &parts.concat(), b"\n"]);
    }

    /// Reports an error of the system that spoils the whole run.
    pub fn fail(&self, what: &[u8], error: Errno) {
        self.warn(&[
            &self.translate(Domain::Gnulib, what),
            b": ",
            &self.describe(error),
        ]);
        self.raise_status(SERIOUS_TROUBLE);
    }

    /// Says why a repository has no statuses. `reason` is another program's text, so it is made
    /// printable.
    pub fn warn_about_repository(&self, path: &[u8], reason: &[u8]) {
        let mut line = Quoter::new(Style::ShellEscapeAlways, b"", self.locale).quoted(path);
        line.extend_from_slice(b": ");
        width::push_harmless(&mut line, reason, self.locale);
        let name = process::short_name();
        // A failure to write this warning must not change the exit status.
        let _ = stream::write_stderr(&[name, b": no git status for ", &line, b"\n"].concat());
    }

    pub fn report(&self, problem: &Problem<'_>) {
        let status = if problem.serious {
            SERIOUS_TROUBLE
        } else {
            MINOR_TROUBLE
        };
        let (template, status) = match problem.failure {
            Failure::OpenDirectory => ("cannot open directory %s", status),
            Failure::IdentifyDirectory => ("cannot determine device and inode of %s", status),
            Failure::ReadDirectory => ("reading directory %s", status),
            Failure::ResolveDirectory | Failure::Resolve => ("error canonicalizing %s", status),
            Failure::Access => ("cannot access %s", status),
            Failure::ReadLink => ("cannot read symbolic link %s", status),
            Failure::FollowLink => ("cannot follow symbolic link %s", status),
            Failure::CountEntries => ("cannot count the entries of %s", status),
            Failure::BirthTime => ("cannot tell the birth time of %s", status),
            Failure::ListAttributes => ("cannot list the attributes of %s", status),
            Failure::FindMount => ("cannot tell what is mounted on %s", status),
            Failure::NameOwner => ("cannot look up the owner of %s", status),
            Failure::Measure => ("cannot measure %s", MINOR_TROUBLE),
            Failure::NoRepository => ("cannot list the changes in %s", SERIOUS_TROUBLE),
            Failure::Loop => ("%s: not listing already-listed directory", SERIOUS_TROUBLE),
            Failure::ReadAttributes => ("%s", 0),
        };
        // A path that starts the message is quoted only if it must be, as when it holds a colon.
        let quoter = if template.starts_with("%s") {
            Quoter::new(Style::ShellEscape, b":", self.locale)
        } else {
            Quoter::new(Style::ShellEscapeAlways, b"", self.locale)
        };
        // A missing component is reported before the kernel has seen the whole of a long path.
        let is_too_long = match problem.error {
            Errno::NOENT | Errno::NOTDIR => problem.path.len() >= PATH_MAX,
            error => error == Errno::NAMETOOLONG,
        };
        let path = if is_too_long && self.cuts_long_paths.load(Ordering::Relaxed) {
            quoter.quoted(&excerpt(problem.path, LONGEST_VALUE))
        } else {
            quoter.quoted(problem.path)
        };
        let action = self.format(Domain::Coreutils, template, &[&path]);
        match problem.failure {
            Failure::Loop => self.warn(&[&action]),
            Failure::NoRepository => self.warn(&[&action, b": ", &reason(problem)]),
            _ => self.warn(&[&action, b": ", &self.describe(problem.error)]),
        }
        if let Some(hint) = self.hint.get()
            && problem.serious
            && problem.failure == Failure::Access
            && problem.path == hint.operand
        {
            self.warn(&[&hint.text]);
        }
        self.raise_status(status);
    }
}

/// At most `most` bytes of the first line of `text`, with dots in place of the rest.
pub fn excerpt(text: &[u8], most: usize) -> Vec<u8> {
    let mut end = text
        .iter()
        .take(most)
        .take_while(|&&byte| byte != b'\n')
        .count();
    if end == text.len() {
        return text.to_vec();
    }
    // A character of UTF-8 is not split.
    while end > 0 && matches!(text[end], 0x80..0xc0) {
        end -= 1;
    }
    [&text[..end], b"..."].concat()
}

/// Ends the process after an error that leaves no way to go on.
pub fn die(what: &[u8], error: Errno) -> ! {
    Diagnostics::new(&Locale::default()).fail(what, error);
    process::exit(SERIOUS_TROUBLE)
}

/// The last part of a problem's message, in English.
pub fn reason(problem: &Problem<'_>) -> Vec<u8> {
    match problem.failure {
        Failure::Loop => b"not listing already-listed directory".to_vec(),
        Failure::NoRepository => b"not in a git repository that can be read".to_vec(),
        _ => errno::wording(problem.error),
    }
}
