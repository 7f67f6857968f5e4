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

use super::color;
use super::columns::Columns;
use super::fields::cell::BLOCK_SIZE;
use super::name::NameWriter;
use super::output::Output;
use super::page::Page;
use super::printer::{Batch, Environment, Part, Printer};
use crate::config::{Config, Format};
use crate::entry::{Failure, Listing, Owners, Tally};
use crate::locale::{Domain, Locale};
use crate::row::Rows;
use crate::text::theme::Role;
use dired::Dired;
use grid::Direction;

pub struct Text<'a> {
    config: &'a Config,
    locale: &'a Locale,
    environment: Environment<'a>,
    out: Output<'a>,
    names: NameWriter<'a>,
    columns: Columns<'a>,
    dired: Dired,
    /// The locale's word for `total`, once it has been needed.
    total: Option<Vec<u8>>,
    has_headed: bool,
    /// Whether the titles of `--header` have been printed above the current rows.
    has_titles: bool,
    /// Whether other cells follow the name, so that it is padded to [`Text::name_width`].
    pads_names: bool,
    /// Whether each line holds a name and nothing else.
    has_bare_lines: bool,
    needs: budget::NameWidths,
    /// For each level of a tree down to the present row, whether more rows follow there.
    levels: Vec<bool>,
    /// The note to print after the next row.
    note: Vec<u8>,
    note_role: Role,
    /// How many other threads may render lines.
    helpers: usize,
}

impl<'a> Text<'a> {
    pub fn new(environment: Environment<'a>) -> Self {
        let Environment { config, locale, .. } = environment;
        let mut out = environment.output();
        if let Some(colors) = &config.names.colors {
            out.reset_on_signal(color::reset_for_signal(colors));
        } else if config.columns.theme.is_some() {
            out.reset_on_signal(b"\x1b[0m".to_vec());
        }
        let columns = Columns::new(config, locale);
        Self {
            config,
            locale,
            environment,
            out,
            names: NameWriter::new(config, locale),
            pads_names: columns.continues_after_name(),
            has_bare_lines: config.columns.fields.len() == 1
                && columns.has_name()
                && !(config.layout.truncates_lines
                    || config.view.folds_sequences
                    || config.columns.switches.extended),
            columns,
            dired: Dired::new(config.layout.dired),
            total: None,
            has_headed: false,
            has_titles: false,
            levels: Vec::new(),
            note: Vec::new(),
            note_role: Role::Muted,
            helpers: 0,
            needs: budget::NameWidths::default(),
        }
    }

    /// Prints GNU's `total` line, with the sum of the blocks.
    fn total(&mut self, rows: Rows<'_>) {
        let all = rows.iter().filter_map(|row| row.blocks());
        let blocks = all.fold(0, |sum, blocks| (blocks as u64).wrapping_add(sum));
        let style = &self.config.columns;
        let theme = style.theme.as_ref().filter(|_| style.mutes_common_values);
        self.dired.indent(&mut self.out);
        self.out.start_role(theme, Role::Muted);
        self.out.push(self.total.get_or_insert_with(|| {
            let [translated] = self.locale.words(Domain::Coreutils, [b"total"]);
            translated.unwrap_or(b"total".into())
        }));
        self.out.push(b" ");
        let table = &mut self.columns.table;
        table.format_scaled(style.block_scale, blocks.into(), BLOCK_SIZE);
        self.out.push(&table.scratch);
        self.out.end_role(theme, Role::Muted);
        self.end_line();
    }

    /// Prints some rows of a listing that streams. Nothing is aligned, since the rest is not known
    /// yet.
    fn block(&mut self, rows: Rows<'_>, owners: &Owners) {
        self.measure_listing(Rows::NONE, owners);
        self.columns.widen(rows, owners, false);
        rows.iter().for_each(|row| self.line(&row, owners));
    }

    fn measure_listing(&mut self, rows: Rows<'_>, owners: &Owners) {
        self.names.prepare(rows);
        self.columns.reset();
        self.has_titles = false;
        self.needs = budget::NameWidths::default();
        self.columns.widen(rows, owners, true);
        self.widen_names(rows, 0);
    }

    /// Prints the blank line that comes before each heading but the first.
    fn part_from_previous(&mut self) {
        if std::mem::replace(&mut self.has_headed, true) {
            self.out.push(b"\n");
        }
    }

    /// Copies a page to the output. Only the first page with a colour keeps the reset that precedes
    /// it.
    fn paste(&mut self, page: &Page) {
        let is_late = page.has_color() && self.names.replace_has_colored(true);
        page.write_to(&mut self.out, !is_late);
    }

    fn end_line(&mut self) {
        self.clip_line();
        self.out.end_line(self.config.layout.line_end);
    }

    /// Lays out rows that have been measured.
    fn lay_out(&mut self, rows: Rows<'_>, owners: &Owners) {
        if rows.is_empty() {
            return;
        }
        match self.config.layout.format {
            Format::Long if self.config.layout.is_long_grid => self.long_grid(rows, owners),
            Format::Long => {
                self.header();
                self.line_each(rows, |printer, row| printer.row(row, owners));
            }
            Format::OnePerLine => self.line_each(rows, |printer, row| printer.line(row, owners)),
            Format::Commas => self.flow(rows, b',', owners),
            Format::Down | Format::Across if self.config.layout.width == 0 => {
                self.flow(rows, b' ', owners)
            }
            Format::Down => self.grid(rows, Direction::Down, owners),
            Format::Across => self.grid(rows, Direction::Across, owners),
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
            self.environment.diagnostics.report(problem);
        }
        let span = self.names.heading(&mut self.out, listing);
        self.dired.add_heading(span);
        self.out.push(b":");
        self.clip_line();
        self.out.push(b"\n");
    }

    fn measure(&mut self, batch: &Batch<'_>, depth: usize) {
        self.names.enter(batch.listing, depth > 0);
        self.columns.table.enter(batch);
        self.columns.widen(batch.rows, batch.owners, true);
        self.widen_names(batch.rows, depth);
    }

    fn rows(&mut self, batch: &Batch<'_>) {
        let Batch { rows, owners, .. } = *batch;
        self.helpers = batch.threads - 1;
        self.names
            .enter(batch.listing, batch.part.is_behind_branch());
        self.columns.table.enter(batch);
        match batch.part {
            Part::Operands { unshown, .. } => {
                let all: Vec<_> = rows.iter().chain(unshown.iter()).collect();
                self.measure_listing(Rows::Built(&all), owners);
                self.lay_out(rows, owners);
            }
            Part::Directory | Part::Everything => {
                if self.config.columns.has_total && matches!(batch.part, Part::Directory) {
                    self.total(rows);
                }
                self.measure_listing(rows, owners);
                self.lay_out(rows, owners);
            }
            Part::Block => self.block(rows, owners),
            Part::Branches { levels, unseen, .. } => self.branches(rows, levels, unseen, owners),
        }
        if let Some(omitted) = &batch.omitted {
            self.omitted_line(omitted, owners);
        }
        if let Some(free) = batch.total_line {
            self.usage_total(batch.whole, free);
        }
        if matches!(batch.part, Part::Operands { directories_follow, .. } if directories_follow) {
            self.out.push(b"\n");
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

    fn finish(&mut self) {
        self.names.finish(&mut self.out);
        self.dired.finish(&mut self.out, self.config.names.quoting);
    }
}
