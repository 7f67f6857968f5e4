//! Phase 3: from listings to bytes. Nothing here looks at the listed files.

mod color;
mod columns;
mod dired;
mod grid;
mod hyperlink;
mod icons;
mod json;
mod long;
mod name;
mod output;
pub mod page;
mod short;
mod timestamps;
mod tree;
mod warm;

use crate::config::{Config, Format};
use crate::diag::Diagnostics;
use crate::entry::{Entry, Failure, Listing, Owners, Problem};
use crate::locale::Locale;
use columns::Columns;
use dired::Dired;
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
        let (mut out, names) = (
            Output::new(config.destination, diagnostics),
            NameWriter::new(config, locale),
        );
        if config.names.colors.is_some() || config.columns.theme.is_some() {
            out.reset_on_signal(
                config
                    .names
                    .colors
                    .as_ref()
                    .map_or(b"\x1b[0m".to_vec(), color::reset_for_signal),
            );
        }
        let (columns, dired) = (
            Columns::new(config, locale),
            Dired::new(config.layout.dired),
        );
        Self {
            config,
            locale,
            diagnostics,
            out,
            names,
            columns,
            dired,
            total: None,
            has_headed: false,
        }
    }

    /// Shows what is ready, before a wait.
    pub fn flush(&mut self) {
        self.out.flush();
    }

    pub fn report(&mut self, problems: &[Problem<'_>]) {
        for problem in problems
            .iter()
            .filter(|problem| problem.failure != Failure::ResolveDirectory)
        {
            self.out.flush();
            self.diagnostics.report(problem);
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
        self.measure(&listing.entries, owners);
        self.entries(listing, shown, owners);
        if directories_follow {
            self.out.push(b"\n");
        }
    }

    /// Prints a directory's heading if it is to have one. Returns false if it has no listing.
    pub fn begin_directory(&mut self, listing: &Listing<'_>, headed: bool) -> bool {
        let is_json = self.config.layout.format == Format::Json;
        if listing.refusal().is_some() {
            self.report(&listing.problems);
            if is_json {
                json::push_listing(&mut self.out, self.config, listing, &[], &Owners::default());
            }
            return false;
        }
        if headed && !is_json {
            if std::mem::replace(&mut self.has_headed, true) {
                self.out.push(b"\n");
            }
            self.dired.indent(&mut self.out);
            if let Some(problem) = listing
                .problems
                .first()
                .filter(|problem| problem.failure == Failure::ResolveDirectory)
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
        if format == Format::Long || self.config.columns.switches.blocks {
            let blocks = shown
                .iter()
                .filter_map(|entry| entry.details())
                .fold(0, |sum, details| details.blocks.wrapping_add(sum));
            self.dired.indent(&mut self.out);
            self.out.push(self.total.get_or_insert_with(|| {
                let [translated] = self.locale.words([b"total"]);
                translated.unwrap_or(b"total".into())
            }));
            self.out.push(b" ");
            self.columns.push_blocks(&mut self.out.buffer, blocks);
            self.end_line();
        }
        self.measure(shown, owners);
        self.entries(listing, shown, owners);
    }

    /// Part of a directory that streams. Nothing is aligned, and problems come between the lines.
    pub fn block(&mut self, listing: &Listing<'_>, shown: &[Entry<'_>], owners: &Owners) {
        if self.config.layout.format == Format::Json {
            return self.directory(listing, shown, owners);
        }
        self.measure(&[], owners);
        self.columns.widen_for_git(shown);
        let mut problems = &listing.problems[..];
        for (position, entry) in shown.iter().enumerate() {
            let due;
            (due, problems) = problems.split_at(
                problems
                    .iter()
                    .take_while(|problem| problem.position <= position)
                    .count(),
            );
            self.report(due);
            self.short_item(Item { listing, entry }, 0);
            self.end_line();
        }
        self.report(problems);
    }

    /// Makes the columns wide enough for `entries` too.
    pub fn widen(&mut self, entries: &[Entry<'_>], owners: &Owners) {
        self.columns.widen(entries, owners);
    }

    /// The titles of `--header`.
    pub fn header(&mut self) {
        if self.config.layout.format == Format::Long && self.config.columns.switches.header {
            self.dired.indent(&mut self.out);
            long::push_header(&self.columns, &mut self.out, self.names.indent());
            self.end_line();
        }
    }

    pub fn finish(mut self) {
        self.names.finish(&mut self.out);
        self.dired.finish(&mut self.out, self.config.names.quoting);
        self.out.close();
    }

    fn measure(&mut self, entries: &[Entry<'_>], owners: &Owners) {
        self.names.prepare(entries);
        self.columns.reset();
        self.columns.widen(entries, owners);
    }

    fn end_line(&mut self) {
        self.out.buffer.push(self.config.layout.line_end);
        self.out.flush_if_full();
    }

    fn entries(&mut self, listing: &Listing<'_>, entries: &[Entry<'_>], owners: &Owners) {
        if entries.is_empty() {
            return;
        }
        let items = warm::in_groups(entries).map(|entry| Item { listing, entry });
        match self.config.layout.format {
            Format::Long => {
                self.header();
                items.for_each(|item| self.long_row(item, owners));
            }
            Format::OnePerLine | Format::Json => items.for_each(|item| {
                self.short_item(item, 0);
                self.end_line();
            }),
            Format::Commas => self.flow(listing, entries, b','),
            Format::Down | Format::Across if self.config.layout.width == 0 => {
                self.flow(listing, entries, b' ')
            }
            Format::Down => self.grid(listing, entries, Direction::Down),
            Format::Across => self.grid(listing, entries, Direction::Across),
        }
    }

    fn long_row(&mut self, item: Item<'_>, owners: &Owners) {
        self.names.start_item(&mut self.out);
        self.dired.indent(&mut self.out);
        let column = long::push_columns(&mut self.columns, &mut self.out, item.entry, owners);
        self.dired
            .add_name(self.names.name_and_target(&mut self.out, item, column));
        self.end_line();
    }
}
