//! Default options for a person at a terminal: the config file, and then LSR_OPTIONS. Nothing in
//! either can stop a listing.

mod file;
mod give_way;
mod words;

use std::cmp::Ordering;
use std::mem;

use super::mistake::Mistake;
use super::parse::Reader;
use super::settings::Settings;
use super::{conflicts, time_style};
use crate::bytes::number;
use crate::diag::{self, Diagnostics, MOST_WARNINGS};
use crate::git;
use crate::locale::Locale;
use crate::sys::process;
use crate::text::width;
pub use give_way::give_way;

const LONGEST_COMPLAINT: usize = 400;

struct Storage<'a> {
    settings: Settings,
    warnings: usize,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
}

/// The settings that the command line starts from, if any are stored and they apply.
pub fn read(is_terminal: bool, locale: &Locale, diagnostics: &Diagnostics<'_>) -> Option<Settings> {
    if !is_terminal || process::short_name() != b"lsr" {
        return None;
    }
    let new = || Storage {
        settings: Settings::new(is_terminal),
        warnings: 0,
        locale,
        diagnostics,
    };
    let mut storage = new();
    let has_file = storage.read_file();
    let Some(value) = process::nonempty_variable(c"LSR_OPTIONS") else {
        return has_file.then_some(storage.settings);
    };
    let (words, is_complete) = words::split(value);
    let unclosed = (!is_complete).then(|| b"a quotation is not closed".to_vec());
    for complaint in unclosed.into_iter().chain(storage.apply(&words)) {
        storage.warn(b"ignoring part of LSR_OPTIONS", &complaint);
    }
    storage.end_layer();
    if has_file {
        let mut alone = new();
        alone.apply(&words);
        conflicts::overrule_stored(&mut storage.settings, &alone.settings);
    }
    Some(storage.settings)
}

/// Whether a stored `--git-log` applies. Outside a repository it would cost the grid, and show
/// nothing. A tree or a flat list has no grid, and may lead into repositories.
pub fn suits_git_log(settings: &Settings) -> bool {
    let operands: &[&[u8]] = match &settings.operands[..] {
        [] => &[b"."],
        operands => operands,
    };
    settings.draws_tree()
        || settings.flat
        || settings.ranking.is_some()
        || settings.reads_stdin
        || settings.from_paths
        || git::may_be_in_work_tree(operands)
}

impl Storage<'_> {
    /// Applies the config file. Returns false if there is none.
    fn read_file(&mut self) -> bool {
        let Some(path) = file::path() else {
            return false;
        };
        let text = match file::read(&path) {
            Ok(None) => return false,
            Ok(Some(text)) => text,
            Err(reason) => {
                self.warn(&[b"ignoring ", &path[..]].concat(), &reason);
                return false;
            }
        };
        for line in file::lines(text) {
            let mut complaints = self.apply(&line.words);
            if let Some(doubt) = line
                .doubt
                .filter(|doubt| doubt.holds_anyway || !complaints.is_empty())
            {
                complaints = vec![doubt.text.into()];
            }
            for complaint in complaints {
                self.warn(
                    &[&path[..], b":", &number::decimal(line.number)].concat(),
                    &complaint,
                );
            }
        }
        self.end_layer();
        true
    }

    /// Applies the valid options in `words`, and returns a complaint for each of the others.
    fn apply(&mut self, words: &[&'static [u8]]) -> Vec<Vec<u8>> {
        let mut complaints = Vec::new();
        let earlier_style = self.settings.time_style;
        let mut reader = Reader::new(words, &mut self.settings, self.diagnostics);
        loop {
            match reader.read() {
                Err(mistake) => complaints.push(mistake.message),
                Ok(()) if reader.settings.query.take().is_some() => {
                    complaints.push(b"an option that lists nothing".into())
                }
                Ok(()) => break,
            }
        }
        if mem::take(&mut self.settings.prints_paths) {
            complaints
                .push(b"--print0 cannot be stored, since stored options never reach a pipe".into());
        }
        for operand in mem::take(&mut self.settings.operands) {
            complaints.push(
                [
                    &self.diagnostics.quote_excerpt(operand)[..],
                    b" is not an option",
                ]
                .concat(),
            );
        }
        let style = self
            .settings
            .time_style
            .map(|style| time_style::parse(style, self.locale, self.diagnostics));
        if let Some(Err(Mistake { message, .. })) = style {
            self.settings.time_style = earlier_style;
            complaints.push(message);
        }
        complaints
    }

    /// Turns the options read so far into defaults for the options that follow.
    fn end_layer(&mut self) {
        let settings = &mut self.settings;
        settings.stored_format = settings.format.take().or(settings.stored_format);
        settings.default_grouping = settings.grouping.take().or(settings.default_grouping);
        settings.edits_fields = false;
        settings.asks_for_sizes = false;
        settings.format_before_x = None;
    }

    /// Warns about a stored option. `complaint` can hold any bytes of the file.
    fn warn(&mut self, source: &[u8], complaint: &[u8]) {
        self.warnings += 1;
        let complaint = match self.warnings.cmp(&(MOST_WARNINGS + 1)) {
            Ordering::Less => &diag::excerpt(complaint, LONGEST_COMPLAINT)[..],
            Ordering::Equal => b"more mistakes follow, which are not reported",
            Ordering::Greater => return,
        };
        let mut line = Vec::new();
        width::push_harmless(&mut line, &[source, b": ", complaint].concat(), self.locale);
        self.diagnostics.warn(&[&line]);
    }
}
