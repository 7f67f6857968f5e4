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
    /// Called before any other output.
    fn start(&mut self) {}
    /// Called before a directory's rows, where there may be several directories.
    fn heading(&mut self, _: &Listing<'_>) {}
    /// Measures rows of a tree at the given depth before they are printed, so that they can be
    /// aligned.
    fn measure(&mut self, _: &Batch<'_>, _: usize) {}
    /// Called after a listing's rows, or in their place, once its problems have been reported.
    fn unreadable(&mut self, _: &Listing<'_>) {}
    fn summary(&mut self, _: Tally) {}
    /// Forgets what has been printed, so that a page can be rendered.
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
    /// The row that stands for the omitted rows, if the listing ends with this batch and was cut.
    pub omitted: Option<Row<'r>>,
    pub part: Part<'r>,
    /// The total that percentages are taken of.
    pub whole: &'r Sums,
    /// Set if the line with the total follows the batch. The inner value is the free space, if
    /// known.
    pub total_line: Option<Option<u128>>,
    pub owners: &'r Owners,
    /// How many threads may render the rows.
    pub threads: usize,
}

/// Which part of the whole output a batch is.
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
        /// Why the last row's directory has no rows below it, if a note must say so.
        unseen: Option<Unseen>,
        /// Whether the row is the only root, whose usage is on the last line instead.
        is_total: bool,
    },
}

impl Part<'_> {
    /// Whether the rows are in a tree, and below its roots.
    pub fn is_behind_branch(self) -> bool {
        matches!(self, Self::Branches { levels, .. } if !levels.is_empty())
    }
}

/// Why a directory of a tree has no rows below it, although it is not empty.
#[derive(Clone, Copy)]
pub enum Unseen {
    Loop,
    Unreadable,
    /// The directory has this many entries, and there was no room for any.
    Closed(usize),
}

/// A format for programs. It has no colours, icons or headings, and gives paths in place of trees.
pub struct RecordFormat {
    /// The option that selects the format.
    pub option: &'static str,
    /// Whether the records are the cells of the fields, with values that are plain by default.
    pub uses_chosen_columns: bool,
    /// The facts that the format needs, given the facts that the fields need.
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

/// Captures what `write` prints as a page. Afterwards the printer can only render further pages.
pub fn render_page<'a, P: Printer<'a> + ?Sized>(to: &mut P, write: impl FnOnce(&mut P)) -> Page {
    to.start_page();
    Page::start(to.output());
    write(to);
    Page::take(to.output())
}
