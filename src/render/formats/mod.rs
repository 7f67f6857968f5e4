//! What every format of output does. Text is the usual one, and the others write records.
//!
//! To add one, define it in a file of this folder, give it a row in [`RECORD_FORMATS`], and give it
//! an option of the same name.

mod csv;
mod json;
pub mod json_object;

use super::Text;
use super::output::Output;
use super::page::Page;
use crate::config::{Config, RecordFormatId};
use crate::diag::Diagnostics;
use crate::entry::{Entry, Listing, Owners, Sums, Tally};
use crate::facts::Facts;
use crate::locale::Locale;

static RECORD_FORMATS: &[RecordFormat] = &[json::FORMAT, csv::FORMAT];

pub trait Printer<'a> {
    fn output(&mut self) -> &mut Output<'a>;
    fn rows(&mut self, rows: &Rows<'_>);
    /// Comes before any other output.
    fn start(&mut self) {}
    /// Comes before a directory's rows, where there may be several directories.
    fn heading(&mut self, _: &Listing<'_>) {}
    /// Comes after a listing's rows, or in their place. Its problems have been reported.
    fn unreadable(&mut self, _: &Listing<'_>) {}
    fn summary(&mut self, _: Tally) {}
    /// Forgets what has been printed.
    fn start_page(&mut self) {}
    /// Prints a directory that another printer of the same format has rendered.
    fn page(&mut self, page: &Page) {
        page.write_to(self.output(), true);
    }
    fn finish(&mut self) {}
    /// Only text can draw branches.
    fn as_text(&mut self) -> Option<&mut Text<'a>> {
        None
    }
}

/// A format for programs. It has no colours, icons or headings, and gives paths in place of trees.
pub struct RecordFormat {
    /// The option that asks for it.
    pub option: &'static str,
    /// Its records are the cells of the fields, with values that are plain by default.
    pub follows_fields: bool,
    /// What it needs, given what the fields need.
    pub needs: fn(Facts) -> Facts,
    new: for<'a> fn(Setting<'a>) -> Box<dyn Printer<'a> + 'a>,
}

/// What a printer is made from.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub config: &'a Config,
    pub locale: &'a Locale,
    pub diagnostics: &'a Diagnostics<'a>,
}

#[derive(Clone, Copy)]
pub struct Rows<'r> {
    pub listing: &'r Listing<'r>,
    pub entries: &'r [Entry<'r>],
    pub part: Part,
    /// The total that percentages are taken of.
    pub whole: Sums,
    pub owners: &'r Owners,
    /// How many threads may render them.
    pub threads: usize,
}

/// What some rows are of the whole output.
#[derive(Clone, Copy)]
pub enum Part {
    Operands {
        directories_follow: bool,
    },
    Directory,
    /// All the rows that there are, named by their paths.
    Paths,
    /// All the rows that there are, and each stands for a group of files.
    Groups,
    /// Some rows of a listing that streams.
    Block,
}

pub fn get(id: RecordFormatId) -> &'static RecordFormat {
    &RECORD_FORMATS[id.0]
}

pub fn asked_for_by(option: &str) -> Option<RecordFormatId> {
    let place = RECORD_FORMATS
        .iter()
        .position(|format| format.option == option);
    place.map(RecordFormatId)
}

impl<'a> Setting<'a> {
    pub fn printer(self) -> Box<dyn Printer<'a> + 'a> {
        match self.config.layout.records {
            Some(id) => (get(id).new)(self),
            None => Box::new(Text::new(self)),
        }
    }

    fn output(self) -> Output<'a> {
        Output::new(self.config.destination, self.diagnostics)
    }
}
