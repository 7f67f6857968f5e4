//! Decides what is listed when: the operands, then each directory, with or without those below it.
//!
//! Every view of more than one directory gets them from the one `scheduler`, in the order of
//! printing. `walker` says what a visit does. `totals`, `prune` and `fit` walk first, where a row
//! depends on what is below it, and leave their directories in a `store`.

mod fit;
mod flat;
mod limit;
mod prune;
mod scheduler;
mod store;
mod tally;
mod totals;
mod tree;
mod walker;

use std::sync::Mutex;

use crate::config::{Config, Format, Order, Shape, SortKey};
use crate::diag::Diagnostics;
use crate::entry::{Entry, FileType, Listing, Mode, Tally};
use crate::gather::{Directory, Gatherer, Place};
use crate::locale::Locale;
use crate::progress;
use crate::render::formats::{Part, Printer, Rows, Setting};
use crate::render::{self};
use crate::sort;
use crate::sys::thread::lock;
use scheduler::Results;
use store::Store;
use walker::{Found, Purpose, Walker};

/// What all threads share.
struct Walk<'a> {
    config: &'a Config,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
    gatherer: Gatherer<'a>,
    /// The directories that `totals` or `prune` have read.
    kept: Store,
    /// The directories that `--fit` opens, cut to their share.
    fitted: Store,
    tally: Mutex<Tally>,
}

pub fn list(config: &Config, locale: &Locale, diagnostics: &Diagnostics<'_>) {
    let gatherer = match Gatherer::new(config, locale) {
        Ok(gatherer) => gatherer,
        Err(error) => {
            return diagnostics.fail(b"LSR_ENGINE is uring, but io_uring is not available", error);
        }
    };
    let walk = Walk {
        config,
        locale,
        diagnostics,
        gatherer,
        kept: Store::default(),
        fitted: Store::default(),
        tally: Mutex::default(),
    };
    let setting = Setting {
        config,
        locale,
        diagnostics,
    };
    let mut printer = setting.printer();
    let printer = &mut *printer;
    printer.start();
    if config.shows_progress {
        progress::start();
    }
    walk.everything(printer);
    if config.view.cut.limit.is_some() || config.view.cut.fit.is_some() {
        walk.kept.report_rest(printer);
    }
    if config.view.has_summary {
        printer.summary(*lock(&walk.tally));
    }
    printer.finish();
    printer.output().close();
    progress::stop();
    walk.gatherer.git.report(diagnostics);
    // The kernel frees the ring faster at exit.
    std::mem::forget(walk);
}

impl<'a> Walk<'a> {
    fn everything(&'a self, printer: &mut dyn Printer<'_>) {
        let Config {
            operands,
            layout,
            view,
            ..
        } = self.config;
        let selection = &self.config.view.selection;
        let needs_totals = self.gatherer.needs.total_size;
        if operands.is_empty() && selection.depth > 0 && !layout.tree && view.shape != Shape::Flat {
            if needs_totals {
                totals::measure(self, &[b"."], None);
            }
            self.read_ahead(&[b"."], 0);
            let here = vec![self.place_of_operand(b".")];
            return self.directories(here, selection.recursive, printer);
        }

        let names: &[&[u8]] = if operands.is_empty() {
            &[b"."]
        } else {
            operands
        };
        let wait = (names.len() == 1).then(|| progress::Wait::for_path(names[0], self.locale));
        let mut operands = self.gatherer.operands(names);
        drop(wait);
        if needs_totals {
            totals::measure_operands(self, &mut operands);
        }
        self.sort(&mut operands);
        let listing = operands.listing();
        let mut places = Vec::new();
        let mut shown = Vec::new();
        for entry in listing.entries.iter().filter(|entry| !entry.has_failed()) {
            let is_entered = entry.mode.is_directory() && selection.depth > 0;
            let is_shown = if is_entered {
                layout.tree
            } else {
                entry.is_shown()
            };
            places.extend(is_entered.then(|| self.place_of_operand(entry.name)));
            shown.extend(is_shown.then_some(*entry));
        }

        let paths: Vec<&[u8]> = places.iter().map(|place| &place.path[..]).collect();
        self.read_ahead(&paths, shown.len());
        printer.output().report(&listing.problems);
        if !shown.is_empty() {
            self.gatherer.owners.settle(&listing.entries);
        }
        if let Some(text) = printer.as_text().filter(|_| layout.tree) {
            self.count(&shown, 0);
            return self.trees(listing, &shown, places, text);
        }
        if view.shape == Shape::Flat && selection.depth > 0 {
            return self.flat(listing, &shown, places, printer);
        }
        shown.truncate(self.config.view.cut.limit.unwrap_or(usize::MAX));
        self.count(&shown, 0);
        if !shown.is_empty() {
            let directories_follow = !places.is_empty();
            self.print(
                printer,
                listing,
                &shown,
                Part::Operands { directories_follow },
                1,
            );
        }
        printer.unreadable(listing);
        self.directories(places, selection.recursive || names.len() > 1, printer);
    }

    /// Reads what decides which rows there are. The operands themselves take `operand_rows`.
    fn read_ahead(&'a self, paths: &[&[u8]], operand_rows: usize) {
        if self.config.view.prunes {
            prune::read(self, paths);
        }
        if let Some(rows) = self.config.view.cut.fit {
            fit::choose(self, paths, rows, operand_rows);
        }
    }

    fn place_of_operand(&self, path: &[u8]) -> Place {
        let mut entry = [Entry::new(path, Mode::of_type(FileType::Directory))];
        self.config
            .view
            .selection
            .judge_operands(&mut entry, self.locale);
        Place::operand(path, entry[0].verdict)
    }

    fn sort(&self, directory: &mut Directory) {
        self.sort_by(self.config.view.order, directory);
    }

    fn sort_by(&self, order: Order, directory: &mut Directory) {
        let measure =
            |entries: &[Entry<'_>]| render::name_widths(self.config, self.locale, entries);
        directory.edit(|_, contents| {
            sort::sort(&mut contents.listing.entries, order, self.locale, &measure);
        });
    }

    /// Prints each directory as a section of its own.
    fn directories(&'a self, places: Vec<Place>, headed: bool, printer: &mut dyn Printer<'_>) {
        let Config {
            layout, columns, ..
        } = self.config;
        let selection = &self.config.view.selection;
        let order = &self.config.view.order;
        let has_no_total = layout.format == Format::OnePerLine && !columns.has_total;
        let is_unsorted = order.key == SortKey::None;
        let is_read_ahead = self.gatherer.needs.total_size || self.config.view.prunes;
        let can_stream = !selection.recursive && !self.config.git.only_changes && !is_read_ahead;
        if is_unsorted && has_no_total && can_stream {
            for place in places {
                self.stream(place, headed, printer);
            }
            return;
        }
        Walker::run(self, Purpose::Sections, places, &mut |results| {
            while let Some(found) = results.next(&mut || printer.output().flush()) {
                match found {
                    Found::Page(page) => printer.page(&page),
                    Found::Directory(directory) => {
                        self.name_owners(&directory, results);
                        let threads = self.threads_to_render(&directory);
                        self.section(printer, directory.listing(), headed, threads);
                        if !headed {
                            // It is the only one, and the process ends sooner than it is freed.
                            std::mem::forget(directory);
                        }
                    }
                }
            }
        });
    }

    fn print(
        &self,
        printer: &mut dyn Printer<'_>,
        listing: &Listing<'_>,
        entries: &[Entry<'_>],
        part: Part,
        threads: usize,
    ) {
        let owners = &self.gatherer.owners.names();
        printer.rows(&Rows {
            listing,
            entries,
            part,
            owners,
            threads,
        });
    }

    fn section(
        &self,
        printer: &mut dyn Printer<'_>,
        listing: &Listing<'_>,
        headed: bool,
        threads: usize,
    ) {
        let is_readable = listing.refusal().is_none();
        if headed && is_readable {
            printer.heading(listing);
        }
        printer.output().report(&listing.problems);
        if is_readable {
            let shown = limit::shown(listing);
            self.print(printer, listing, &shown, Part::Directory, threads);
        }
        printer.unreadable(listing);
    }

    fn threads_to_render(&self, directory: &Directory) -> usize {
        let entries = directory.listing().entries.len();
        (self.gatherer.planner).renderers(directory.volume, entries, self.config.layout.dired)
    }

    /// Asks about the owners that the files do not know. That costs a process, so the workers first
    /// get the chance to meet more of them.
    fn name_owners(&self, directory: &Directory, results: &mut Results<'_, Walker<'_>>) {
        let owners = &self.gatherer.owners;
        if !directory.knows_owners && !owners.look_up(&directory.listing().entries) {
            results.let_workers_run_ahead();
            owners.ask_other_sources();
        }
    }

    /// Prints a directory block by block, in constant memory.
    fn stream(&'a self, place: Place, headed: bool, printer: &mut dyn Printer<'_>) {
        printer.output().flush();
        let owners = &self.gatherer.owners;
        let _wait = progress::Wait::for_path(&place.path, self.locale);
        let mut open = self.gatherer.open(place);
        let mut is_first = true;
        let mut room = self.config.view.cut.limit.unwrap_or(usize::MAX);
        while open.has_more() && room > 0 {
            let block = self.gatherer.next_block(&mut open);
            let listing = block.listing();
            if is_first && headed && listing.refusal().is_none() {
                printer.heading(listing);
            }
            owners.settle(&listing.entries);
            let shown = limit::shown(listing);
            let shown = &shown[..shown.len().min(room)];
            room -= shown.len();
            self.count(shown, 1);
            // Each problem comes between the lines, as in GNU ls.
            let mut printed = 0;
            for problem in &listing.problems {
                let due = problem.position.clamp(printed, shown.len());
                self.print(printer, listing, &shown[printed..due], Part::Block, 1);
                printer.output().report(std::slice::from_ref(problem));
                printed = due;
            }
            self.print(printer, listing, &shown[printed..], Part::Block, 1);
            printer.unreadable(listing);
            printer.output().flush();
            is_first = false;
        }
    }
}
