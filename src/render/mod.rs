//! Phase 3: from listings to bytes. Nothing here looks at the listed files.

mod absolute;
mod attributes;
mod color;
mod columns;
mod dired;
pub mod fields;
mod grid;
mod hyperlink;
mod icons;
mod json;
mod kinds;
mod lines;
mod long;
mod name;
mod output;
pub mod page;
mod scale;
mod short;
mod summary;
mod timestamps;
mod tree;
mod warm;

use crate::config::{Config, Format};
use crate::diag::Diagnostics;
use crate::entry::{Entry, Failure, Listing, Owners, Problem};
use crate::facts::Facts;
use crate::locale::Locale;
use crate::text::theme::Role;
use columns::Columns;
use dired::Dired;
use fields::cell::BLOCK_SIZE;
use grid::Direction;
use name::{Item, NameWriter};
pub use output::Output;

pub struct Printer<'a> {
    config: &'a Config,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
    out: Output<'a>,
    names: NameWriter<'a>,
    columns: Columns<'a>,
    dired: Dired,
    /// The locale's word for `total`, once it has been needed.
    total: Option<Vec<u8>>,
    has_headed: bool,
    /// The titles of `--header` have been printed above the present rows.
    has_titles: bool,
    /// Other cells follow the name, so it is padded to `name_width`.
    pads_names: bool,
    name_width: usize,
    /// The width of the widest name that a line can hold.
    fitted_width: usize,
    shows_attributes: bool,
    /// The next row is that of a directory that `--fit` has no room to open.
    is_row_closed: bool,
    /// How many other threads may render lines.
    helpers: usize,
}

/// The width of each name as it would be printed among `entries`.
pub fn name_widths(config: &Config, locale: &Locale, entries: &[Entry<'_>]) -> Vec<usize> {
    let mut names = NameWriter::new(config, locale);
    names.prepare(entries);
    entries
        .iter()
        .map(|entry| names.width(entry.name))
        .collect()
}

impl<'a> Printer<'a> {
    pub fn new(config: &'a Config, locale: &'a Locale, diagnostics: &'a Diagnostics<'a>) -> Self {
        let mut out = Output::new(config.destination, diagnostics);
        if let Some(colors) = &config.names.colors {
            out.reset_on_signal(color::reset_for_signal(colors));
        } else if config.columns.theme.is_some() {
            out.reset_on_signal(b"\x1b[0m".to_vec());
        }
        let columns = Columns::new(config, locale);
        Self {
            config,
            locale,
            diagnostics,
            out,
            names: NameWriter::new(config, locale),
            pads_names: columns.continues_after_name(),
            columns,
            dired: Dired::new(config.layout.dired),
            total: None,
            has_headed: false,
            has_titles: false,
            is_row_closed: false,
            helpers: 0,
            name_width: 0,
            fitted_width: 0,
            shows_attributes: config.columns.facts.intersects(Facts::ATTRIBUTES),
        }
    }

    /// Sets how many threads render the next listing.
    pub fn use_threads(&mut self, threads: usize) {
        self.helpers = threads - 1;
    }

    /// Shows what is ready, before a wait.
    pub fn flush(&mut self) {
        self.out.flush();
    }

    pub fn report(&mut self, problems: &[Problem<'_>]) {
        for problem in problems {
            // That one belongs to the heading.
            if problem.failure == Failure::ResolveDirectory {
                continue;
            }
            self.out.flush();
            self.diagnostics.report(problem);
            if let Some(hint) = &self.config.hint
                && problem.serious
                && problem.failure == Failure::Access
                && problem.path == hint.operand
            {
                self.diagnostics.warn(&[&hint.text]);
            }
        }
    }

    /// In JSON, what could not be read gets an object even where the listing is not printed.
    pub fn unreadable(&mut self, listing: &Listing<'_>) {
        if self.config.layout.format == Format::Json {
            json::push_listing(&mut self.out, self.config, listing, &[], &Owners::default());
        }
    }

    /// The operands that are shown as files. All of `listing` counts towards the columns' widths.
    pub fn operands(
        &mut self,
        listing: &Listing<'_>,
        shown: &[Entry<'_>],
        directories_follow: bool,
        owners: &Owners,
    ) {
        if self.config.layout.format == Format::Json {
            return json::push_listing(&mut self.out, self.config, listing, shown, owners);
        }
        let mut paths = Vec::new();
        let all = absolute::shown(&self.config.names, listing, &listing.entries, &mut paths);
        self.share_out(listing);
        self.measure(&all, owners);
        let mut paths = Vec::new();
        let shown = &absolute::shown(&self.config.names, listing, shown, &mut paths);
        self.entries(listing, shown, owners);
        self.usage_total(listing);
        if directories_follow {
            self.out.push(b"\n");
        }
    }

    /// Prints a directory's heading if it is to have one. Returns false if it has no listing.
    pub fn begin_directory(&mut self, listing: &Listing<'_>, headed: bool) -> bool {
        let is_json = self.config.layout.format == Format::Json;
        if listing.refusal().is_some() {
            self.report(&listing.problems);
            self.unreadable(listing);
            return false;
        }
        if headed && !is_json {
            if std::mem::replace(&mut self.has_headed, true) {
                self.out.push(b"\n");
            }
            self.dired.indent(&mut self.out);
            if let Some(problem) = listing.problems.first()
                && problem.failure == Failure::ResolveDirectory
            {
                self.out.flush();
                self.diagnostics.report(problem);
            }
            self.dired
                .add_heading(self.names.heading(&mut self.out, listing));
            self.out.push(b":\n");
        }
        true
    }

    pub fn directory(&mut self, listing: &Listing<'_>, shown: &[Entry<'_>], owners: &Owners) {
        self.report(&listing.problems);
        let format = self.config.layout.format;
        if format == Format::Json {
            return json::push_listing(&mut self.out, self.config, listing, shown, owners);
        }
        if self.config.columns.has_total {
            self.total(shown);
        }
        let mut paths = Vec::new();
        let shown = &absolute::shown(&self.config.names, listing, shown, &mut paths);
        self.share_out(listing);
        self.measure(shown, owners);
        self.entries(listing, shown, owners);
        self.usage_total(listing);
    }

    fn total(&mut self, shown: &[Entry<'_>]) {
        let examined = shown.iter().filter_map(Entry::details);
        let blocks = examined.fold(0, |sum, details| details.blocks.wrapping_add(sum));
        let theme = self.columns.theme().filter(|_| self.config.columns.is_calm);
        self.dired.indent(&mut self.out);
        self.out.start_role(theme, Role::Usual);
        self.out.push(self.total.get_or_insert_with(|| {
            let [translated] = self.locale.words([b"total"]);
            translated.unwrap_or(b"total".into())
        }));
        self.out.push(b" ");
        let scale = self.config.columns.block_scale;
        self.out
            .push(self.columns.format(scale, blocks, BLOCK_SIZE));
        self.out.end_role(theme, Role::Usual);
        self.end_line();
    }

    /// Part of a directory that streams. Nothing is aligned, and problems come between the lines.
    pub fn block(&mut self, listing: &Listing<'_>, shown: &[Entry<'_>], owners: &Owners) {
        if self.config.layout.format == Format::Json {
            return self.directory(listing, shown, owners);
        }
        let mut paths = Vec::new();
        let shown = &absolute::shown(&self.config.names, listing, shown, &mut paths);
        self.measure(&[], owners);
        self.columns.widen_sparse(shown, owners);
        let mut problems = &listing.problems[..];
        for (position, entry) in shown.iter().enumerate() {
            let due = problems.partition_point(|problem| problem.position <= position);
            self.report(&problems[..due]);
            problems = &problems[due..];
            self.line(Item { listing, entry }, owners);
        }
        self.report(problems);
    }

    /// Makes the columns of a tree wide enough for `entries` too, which stand `depth` levels down.
    pub fn widen(
        &mut self,
        listing: &Listing<'_>,
        entries: &[Entry<'_>],
        depth: usize,
        owners: &Owners,
    ) {
        let mut paths = Vec::new();
        let entries = &absolute::shown(&self.config.names, listing, entries, &mut paths);
        self.columns.widen(entries, owners);
        self.widen_names(entries, depth);
    }

    pub fn finish(mut self) {
        self.names.finish(&mut self.out);
        self.dired.finish(&mut self.out, self.config.names.quoting);
        self.out.close();
    }

    fn measure(&mut self, entries: &[Entry<'_>], owners: &Owners) {
        self.names.prepare(entries);
        self.columns.reset();
        self.has_titles = false;
        self.name_width = 0;
        self.fitted_width = 0;
        self.columns.widen(entries, owners);
        self.widen_names(entries, 0);
    }

    fn end_line(&mut self) {
        self.out.buffer.push(self.config.layout.line_end);
        self.out.flush_if_full();
    }

    fn entries(&mut self, listing: &Listing<'_>, entries: &[Entry<'_>], owners: &Owners) {
        if entries.is_empty() {
            return;
        }
        match self.config.layout.format {
            Format::Long => {
                self.header();
                self.line_each(entries, |printer, entry| {
                    printer.row(Item { listing, entry }, &[], owners);
                });
            }
            Format::OnePerLine | Format::Json => self.line_each(entries, |printer, entry| {
                printer.line(Item { listing, entry }, owners);
            }),
            Format::Commas => self.flow(listing, entries, b',', owners),
            Format::Down | Format::Across if self.config.layout.width == 0 => {
                self.flow(listing, entries, b' ', owners)
            }
            Format::Down => self.grid(listing, entries, Direction::Down, owners),
            Format::Across => self.grid(listing, entries, Direction::Across, owners),
        }
    }
}
