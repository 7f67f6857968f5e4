//! Decides what is listed when: the operands, then each directory, with or without those below it.

mod lookahead;
mod scheduler;
mod totals;
mod tree;

use bumpalo::Bump;

use crate::config::{Config, Format, Only, SortKey};
use crate::diag::Diagnostics;
use crate::entry::{Entry, Listing};
use crate::gather::{Gatherer, Place};
use crate::locale::Locale;
use crate::render::page::PageWriter;
use crate::render::{self, Printer};
use crate::sort::Sorter;
use lookahead::Lookahead;

struct Walk<'a> {
    config: &'a Config,
    gatherer: Gatherer<'a>,
    sorter: Sorter<'a>,
    printer: Printer<'a>,
    pages: PageWriter<'a>,
}

pub fn list(config: &Config, locale: &Locale, diagnostics: &Diagnostics<'_>) {
    let gatherer = match Gatherer::new(config, locale) {
        Ok(gatherer) => gatherer,
        Err(error) => {
            return diagnostics.fail(b"LSR_ENGINE is uring, but io_uring is not available", error);
        }
    };
    let measure = |entries: &[Entry<'_>]| render::name_widths(config, locale, entries);
    let sorter = Sorter::new(config.order, locale, &measure);
    let mut walk = Walk {
        config,
        gatherer,
        sorter,
        pages: PageWriter::new(config, locale, diagnostics),
        printer: Printer::new(config, locale, diagnostics),
    };
    walk.everything();
    walk.printer.finish();
    // The kernel frees the ring faster at exit.
    std::mem::forget(walk.gatherer);
}

impl Walk<'_> {
    fn everything(&mut self) {
        let Config {
            operands,
            selection,
            layout,
            ..
        } = self.config;
        if operands.is_empty() && selection.depth > 0 && !layout.tree {
            return self.directories(vec![Place::new(b".".to_vec(), true)], selection.recursive);
        }
        let arena = Bump::new();
        let mut listing = self.gatherer.operands(
            &arena,
            if operands.is_empty() {
                &[b"."]
            } else {
                operands
            },
        );
        self.sorter.sort(&mut listing.entries);
        let is_entered = |entry: &Entry<'_>| entry.mode.is_directory() && selection.depth > 0;
        let is_wanted = |entry: &Entry<'_>| {
            selection
                .only
                .is_none_or(|only| (only == Only::Directories) == entry.leads_to_directory())
        };
        let examined = listing
            .entries
            .iter()
            .filter(|entry| entry.details().is_some());
        let places = examined
            .clone()
            .filter(|entry| is_entered(entry))
            .map(|entry| Place::new(entry.name.to_vec(), true));
        let places: Vec<Place> = places.collect();
        let is_shown = |entry: &&Entry<'_>| {
            if is_entered(entry) {
                layout.tree
            } else {
                is_wanted(entry)
            }
        };
        let shown: Vec<Entry<'_>> = examined.filter(is_shown).copied().collect();
        self.printer.report(&listing.problems);
        if layout.tree {
            return self.trees(&listing, &shown, places);
        }
        if !shown.is_empty() || layout.format == Format::Json {
            self.gatherer.name_owners(std::slice::from_ref(&listing));
            self.printer
                .operands(&listing, &shown, !places.is_empty(), self.gatherer.owners());
        }
        self.directories(places, selection.recursive || operands.len() > 1);
    }

    fn directories(&mut self, places: Vec<Place>, headed: bool) {
        let Config {
            selection,
            order,
            layout,
            columns,
            ..
        } = self.config;
        let has_no_total = layout.format == Format::Json
            || (layout.format == Format::OnePerLine && !columns.switches.blocks);
        if order.key == SortKey::None && has_no_total && !selection.recursive {
            return places
                .into_iter()
                .for_each(|place| self.stream(place, headed));
        }
        let mut lookahead = Lookahead::new(places);
        while let Some(visit) = lookahead.next(self) {
            let listing = visit.listing();
            let shown = self.shown(listing);
            let owners = self.gatherer.owners();
            let is_small = headed && shown.len() < 10_000;
            if let Some(page) = is_small
                .then(|| self.pages.render(listing, &shown, owners))
                .flatten()
            {
                self.printer.page(&page);
            } else if self.printer.begin_directory(listing, headed) {
                self.printer.directory(listing, &shown, owners);
            }
        }
    }

    /// Prints a directory block by block, in constant memory.
    fn stream(&mut self, place: Place, headed: bool) {
        self.printer.flush();
        let Some(mut directory) = self.gatherer.read(vec![place]).pop() else {
            return;
        };
        let (mut arena, mut is_first) = (Bump::new(), true);
        while is_first || directory.has_more() {
            arena.reset();
            let listing = self.gatherer.list_block(&arena, &mut directory);
            if is_first && !self.printer.begin_directory(&listing, headed) {
                return;
            }
            self.printer
                .block(&listing, &self.shown(&listing), self.gatherer.owners());
            self.printer.flush();
            is_first = false;
        }
    }

    /// `--only-files` applies this late because the directories are still gone into.
    fn shown<'e, 'l>(&self, listing: &'e Listing<'l>) -> std::borrow::Cow<'e, [Entry<'l>]> {
        match self.config.selection.only {
            Some(Only::Files) => listing
                .entries
                .iter()
                .filter(|entry| !entry.leads_to_directory())
                .copied()
                .collect(),
            _ => listing.entries.as_slice().into(),
        }
    }
}
