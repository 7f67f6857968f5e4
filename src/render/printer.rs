//! What every format of output is given: the rows of a view, batch by batch.

use super::output::Output;
use super::page::Page;
use crate::config::Config;
use crate::diag::Diagnostics;
use crate::entry::{Listing, Owners, Sums, Tally};
use crate::facts::Facts;
use crate::locale::Locale;
use crate::row::{Row, Rows};

pub trait Printer<'a> {
    fn output(&mut self) -> &mut Output<'a>;
    fn rows(&mut self, batch: &Batch<'_>);
    /// Comes before any other output.
    fn start(&mut self) {}
    /// Comes before a directory's rows, where there may be several directories.
    fn heading(&mut self, _: &Listing<'_>) {}
    /// Shows the rows of a tree that are to come, at this depth, so that they can be aligned.
    fn measure(&mut self, _: &Batch<'_>, _: usize) {}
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
}

/// Rows that follow each other in one listing.
#[derive(Clone, Copy)]
pub struct Batch<'r> {
    /// The directory that the labels start from.
    pub listing: &'r Listing<'r>,
    pub rows: Rows<'r>,
    /// The row that follows them, if the listing ends here and was cut.
    pub omitted: Option<Row<'r>>,
    pub part: Part<'r>,
    /// The total that percentages are taken of.
    pub whole: &'r Sums,
    /// The total of the directory that the rows are in.
    pub directory: &'r Sums,
    /// Set if the line with the `whole` follows, to how much is free.
    pub total_line: Option<Option<u128>>,
    pub owners: &'r Owners,
    /// How many threads may render the rows.
    pub threads: usize,
}

/// What a batch is of the whole output.
#[derive(Clone, Copy)]
pub enum Part<'r> {
    Operands {
        /// The operands that get no row. In GNU ls they still widen the columns.
        unshown: Rows<'r>,
        directories_follow: bool,
    },
    Directory,
    /// All the rows that there are, from any number of directories.
    Everything,
    /// Some rows of a listing that streams.
    Block,
    /// Rows of a tree.
    Branches {
        /// For each level down to that of the batch, whether more rows follow there. The roots have none.
        levels: &'r [bool],
        /// What is below the last row, if no rows will show that.
        unseen: Option<Unseen>,
        /// The row is the only root, whose usage the last line gives.
        is_total: bool,
    },
}

/// Why a directory of a tree has no rows below it, although it is not empty.
#[derive(Clone, Copy)]
pub enum Unseen {
    Loop,
    Unreadable,
    /// There was no room for any of this many entries.
    Closed(usize),
}

/// A format for programs. It has no colours, icons or headings, and gives paths in place of trees.
pub struct RecordFormat {
    /// The option that asks for it.
    pub option: &'static str,
    /// Its records are the cells of the fields, with values that are plain by default.
    pub follows_fields: bool,
    /// What it needs, given what the fields need.
    pub needs: fn(Facts) -> Facts,
    pub new: for<'a> fn(Environment<'a>) -> Box<dyn Printer<'a> + 'a>,
}

/// What a printer is made from.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub config: &'a Config,
    pub locale: &'a Locale,
    pub diagnostics: &'a Diagnostics<'a>,
}

impl<'a> Environment<'a> {
    pub fn output(self) -> Output<'a> {
        Output::new(self.config.destination, self.diagnostics)
    }
}

/// Catches what `write` prints. The printer is of no other use afterwards.
pub fn render_page<'a, P: Printer<'a> + ?Sized>(
    printer: &mut P,
    write: impl FnOnce(&mut P),
) -> Page {
    printer.start_page();
    Page::start(printer.output());
    write(printer);
    Page::take(printer.output())
}
