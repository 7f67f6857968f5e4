//! The format for people, and for scripts that expect GNU ls: grids, lines, tables and trees.

mod attributes;
mod budget;
mod dired;
mod grid;
mod lines;
mod long;
mod long_grid;
mod notes;
mod short;
mod summary;
mod tree;

use super::columns::Columns;
use super::fields::cell::BLOCK_SIZE;
use super::formats::{Part, Printer, Rows, Setting};
use super::name::{Item, NameWriter};
use super::output::Output;
use super::page::Page;
use super::{absolute, color};
use crate::config::{Config, Format};
use crate::diag::Diagnostics;
use crate::entry::{Entry, Failure, Listing, Owners, Tally};
use crate::locale::{Domain, Locale};
use crate::text::theme::Role;
use dired::Dired;
use grid::Direction;

pub struct Text<'a> {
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
    /// Other cells follow the name, so it is padded to [`Text::name_width`].
    pads_names: bool,
    /// Nothing stands beside a name on its line.
    has_bare_lines: bool,
    needs: budget::Needs,
    /// What follows the next row.
    note: Vec<u8>,
    note_role: Role,
    /// How many other threads may render lines.
    helpers: usize,
}

impl<'a> Text<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        let Setting {
            config,
            locale,
            diagnostics,
        } = setting;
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
            has_bare_lines: config.columns.fields.len() == 1
                && columns.has_name()
                && !(config.layout.shortens
                    || config.view.folds_sequences
                    || config.columns.switches.extended),
            columns,
            dired: Dired::new(config.layout.dired),
            total: None,
            has_headed: false,
            has_titles: false,
            note: Vec::new(),
            note_role: Role::Usual,
            helpers: 0,
            needs: budget::Needs::default(),
        }
    }

    /// The operands that are shown as files. The others count towards the columns' widths.
    fn operands(&mut self, listing: &Listing<'_>, shown: &[Entry<'_>], owners: &Owners) {
        let mut paths = Vec::new();
        let unshown = absolute::shown(
            &self.config.names,
            listing,
            &listing.unshown,
            false,
            &mut paths,
        );
        self.measure(&[shown, &unshown].concat(), owners);
        self.entries(listing, shown, owners);
        self.omitted_line(listing);
        self.usage_total(listing);
    }

    fn directory(&mut self, listing: &Listing<'_>, shown: &[Entry<'_>], owners: &Owners) {
        self.measure(shown, owners);
        self.entries(listing, shown, owners);
        self.omitted_line(listing);
        self.usage_total(listing);
    }

    fn total(&mut self, shown: &[Entry<'_>]) {
        let examined = shown.iter().filter_map(Entry::details);
        let blocks = examined.fold(0, |sum, details| details.blocks.wrapping_add(sum));
        let theme = self
            .columns
            .theme()
            .filter(|_| self.config.columns.mutes_common_values);
        self.dired.indent(&mut self.out);
        self.out.start_role(theme, Role::Usual);
        self.out.push(self.total.get_or_insert_with(|| {
            let [translated] = self.locale.words(Domain::Coreutils, [b"total"]);
            translated.unwrap_or(b"total".into())
        }));
        self.out.push(b" ");
        let scale = self.config.columns.block_scale;
        self.out
            .push(self.columns.format(scale, blocks.into(), BLOCK_SIZE));
        self.out.end_role(theme, Role::Usual);
        self.end_line();
    }

    /// Nothing is aligned, since the rest is not known yet.
    fn block(&mut self, listing: &Listing<'_>, shown: &[Entry<'_>], owners: &Owners) {
        self.measure(&[], owners);
        self.columns.widen_sparse(shown, owners);
        for entry in shown {
            self.line(Item { listing, entry }, owners);
        }
        self.omitted_line(listing);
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
        let entries = &absolute::shown(&self.config.names, listing, entries, depth > 0, &mut paths);
        self.columns.widen(entries, owners);
        self.widen_names(entries, depth);
    }

    fn measure(&mut self, entries: &[Entry<'_>], owners: &Owners) {
        self.names.prepare(entries);
        self.columns.reset();
        self.has_titles = false;
        self.needs = budget::Needs::default();
        self.columns.widen(entries, owners);
        self.widen_names(entries, 0);
    }

    /// A blank line comes before each heading but the first.
    fn part_from_previous(&mut self) {
        if std::mem::replace(&mut self.has_headed, true) {
            self.out.push(b"\n");
        }
    }

    /// Only the first page with a colour keeps the reset that comes before it.
    fn paste(&mut self, page: &Page) {
        let is_late = page.has_color() && self.names.replace_has_colored(true);
        page.write_to(&mut self.out, !is_late);
    }

    fn end_line(&mut self) {
        self.clip_line();
        self.out.end_line(self.config.layout.line_end);
    }

    fn entries(&mut self, listing: &Listing<'_>, entries: &[Entry<'_>], owners: &Owners) {
        if entries.is_empty() {
            return;
        }
        match self.config.layout.format {
            Format::Long if self.config.layout.is_long_grid => {
                self.long_grid(listing, entries, owners)
            }
            Format::Long => {
                self.header();
                self.line_each(entries, |printer, entry| {
                    printer.row(Item { listing, entry }, &[], owners);
                });
            }
            Format::OnePerLine => self.line_each(entries, |printer, entry| {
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

impl<'a> Printer<'a> for Text<'a> {
    fn output(&mut self) -> &mut Output<'a> {
        &mut self.out
    }

    fn heading(&mut self, listing: &Listing<'_>) {
        self.part_from_previous();
        self.dired.indent(&mut self.out);
        if let Some(problem) = listing.problems.first()
            && problem.failure == Failure::ResolveDirectory
        {
            self.out.flush();
            self.diagnostics.report(problem);
        }
        self.dired
            .add_heading(self.names.heading(&mut self.out, listing));
        self.out.push(b":");
        self.clip_line();
        self.out.push(b"\n");
    }

    fn rows(&mut self, rows: &Rows<'_>) {
        let Rows {
            listing, owners, ..
        } = *rows;
        let mut paths = Vec::new();
        let shown = &absolute::shown(&self.config.names, listing, rows.entries, false, &mut paths);
        self.helpers = rows.threads - 1;
        self.columns.set_whole(rows.whole);
        match rows.part {
            Part::Operands { directories_follow } => {
                self.operands(listing, shown, owners);
                if directories_follow {
                    self.out.push(b"\n");
                }
            }
            Part::Directory => {
                if self.config.columns.has_total {
                    self.total(shown);
                }
                self.directory(listing, shown, owners);
            }
            Part::Paths | Part::Groups => self.directory(listing, shown, owners),
            Part::Block => self.block(listing, shown, owners),
        }
    }

    fn summary(&mut self, tally: Tally) {
        self.summary_line(tally);
    }

    fn start_page(&mut self) {
        self.has_headed = false;
        self.names.replace_has_colored(false);
    }

    fn page(&mut self, page: &Page) {
        self.part_from_previous();
        self.paste(page);
    }

    fn as_text(&mut self) -> Option<&mut Text<'a>> {
        Some(self)
    }

    fn finish(&mut self) {
        self.names.finish(&mut self.out);
        self.dired.finish(&mut self.out, self.config.names.quoting);
    }
}
