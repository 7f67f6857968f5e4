//! The width of the screen as a budget, which the columns and the names share.
//!
//! A line that is too wide is narrowed in this order: the bar shrinks, link targets are shortened,
//! and the least useful columns are dropped. Where names may be cut, they lose their middle before
//! a column is dropped. Where commits follow the names, a target gives way to the subjects, and those
//! shrink before the authors.

use super::Text;
use super::grid::{self, Direction};
use super::tree::branch_width;
use crate::config::{Config, Format};
use crate::entry::FileType;
use crate::render::fields::{self, id};
use crate::render::name::{LEAST_TARGET, LEAST_TARGET_BEFORE_COMMIT};
use crate::row::{Row, Rows};
use crate::text::shorten;

/// A column is dropped if it would cut most names to less than this width.
const LEAST_NAME: usize = 16;
const LEAST_NAME_IN_GRID: usize = 24;
/// A column is dropped if it would cut any sequence to less than this width, which holds
/// one gap between dates.
const LEAST_SEQUENCE: usize = 42;
/// The room for a size, or for a usage and its share. It is too little for a time.
const SIZE_ALONE: usize = 11;
/// Up to one row in this many may be too wide without narrowing the columns of the others.
const FEW_IN: usize = 8;
/// A name that needs no more than this width never counts among the rows that may be too wide.
const SHORT_NAME: usize = 24;

/// The widths that the names of a listing need, each with its tree branches.
#[derive(Clone, Default)]
pub struct NameWidths {
    /// The widths of the names, where they are cut as far as they may be.
    least: Histogram,
    /// The widths of the whole names with the least of their targets, where commits follow them.
    before_commits: Histogram,
    /// The width of the widest name, uncut.
    widest: usize,
    /// The least width that does for every sequence, with the note on its flaws.
    sequences: usize,
}

/// For each width up to that of the line, how many names have it.
#[derive(Clone, Default)]
struct Histogram(Vec<usize>);

impl Histogram {
    fn note(&mut self, width: usize, line: usize) {
        // A name that would wrap in any case is no reason to narrow anything.
        if width <= line {
            self.0.resize(self.0.len().max(width + 1), 0);
            self.0[width] += 1;
        }
    }

    /// The width that is enough for all but a few names.
    fn usual(&self) -> usize {
        let count: usize = self.0.iter().sum();
        let mut few = (count / FEW_IN).max((count / 2).min(3));
        let is_beyond_few =
            |&count: &usize| few.checked_sub(count).map(|rest| few = rest).is_none();
        let widest_usual = self.0.iter().rposition(is_beyond_few).unwrap_or(0);
        widest_usual.max(self.widest_within(SHORT_NAME))
    }

    fn widest_within(&self, most: usize) -> usize {
        let mut counts = self.0.iter().take(most + 1);
        counts.rposition(|&count| count > 0).unwrap_or(0)
    }

    /// The width that aligns all names but those that are far wider than the rest.
    fn aligned(&self) -> usize {
        self.widest_within(self.usual() + LEAST_NAME)
    }
}

/// Whether the view fits its lines to the width of the screen at all.
pub fn applies(config: &Config) -> bool {
    let layout = &config.layout;
    let truncates = layout.cuts_some_names() || layout.truncates_cells;
    layout.width > 0 && (truncates || config.columns.mutes_common_values)
}

/// The width to cut the items of a grid to. `rows` is the grid's number of rows without cutting.
pub fn widest_in_grid(widths: &[usize], line: usize, rows: usize, direction: Direction) -> usize {
    let mut needs = Histogram::default();
    for &width in widths {
        needs.note(width, line);
    }
    let most = needs.usual().max(LEAST_NAME_IN_GRID).min(line);
    let cut: Vec<usize> = widths.iter().map(|&width| width.min(most)).collect();
    let saves_rows = grid::fit(&cut, line, direction).rows < rows;
    if saves_rows { most } else { line }
}

impl Text<'_> {
    /// Makes room for the names of `rows`, which stand `depth` levels down a tree.
    pub(super) fn widen_names(&mut self, rows: Rows<'_>, depth: usize) {
        let (layout, columns) = (&self.config.layout, &self.config.columns);
        let has_rows = matches!(layout.format, Format::Long | Format::OnePerLine);
        let is_budgeted = applies(self.config);
        if !has_rows || !(is_budgeted || self.pads_names) {
            return;
        }
        if columns.switches.header && layout.format == Format::Long {
            let title = self.names.indent() + fields::get(id::NAME).title.len();
            self.needs.widest = self.needs.widest.max(title);
            self.needs.before_commits.note(title, layout.width);
        }
        let branches = branch_width(self.config) * depth;
        let cuts_names = layout.truncates_lines;
        let left_by = |used: usize| layout.width.saturating_sub(used);
        let most = left_by(self.columns.least_room(cuts_names));
        let is_link = |row: &Row<'_>| row.mode().kind() == FileType::Symlink;
        // A few links must not take the room of every commit's subject.
        let least_target = match layout.truncates_cells {
            true if rows.iter().filter(is_link).count() * 2 <= rows.len() => {
                LEAST_TARGET_BEFORE_COMMIT
            }
            true => LEAST_TARGET.max(layout.width / 3),
            false => LEAST_TARGET,
        };
        for row in rows.iter() {
            let (name, target) = self.names.widths(&row);
            let least_name = match cuts_names || self.names.cuts(&row) {
                true => name.min(self.names.indent() + LEAST_NAME),
                false => name,
            };
            let note = if cuts_names {
                self.room_for_note(&row)
            } else {
                0
            };
            let around = branches + target.min(least_target);
            self.needs.least.note(around + least_name + note, most);
            if let Some(sequence) = row.sequence().filter(|_| layout.truncates_sequences) {
                let least = branches + name.min(LEAST_SEQUENCE) + self.width_of_flaws(sequence);
                self.needs.sequences = self.needs.sequences.max(least);
            }
            if layout.truncates_cells {
                if self.columns.ends_with_name(&row) {
                    continue;
                }
                self.needs.before_commits.note(around + name, layout.width);
            }
            // A note follows the last cell, so a padded name has none beside it.
            let whole = branches + name + target + if self.pads_names { 0 } else { note };
            self.needs.widest = self.needs.widest.max(whole);
        }
        // Columns must stay under their titles, also when a large tree turns out to be wider.
        if is_budgeted && !self.has_titles {
            let for_names = match layout.truncates_cells {
                true => self.needs.before_commits.aligned(),
                false => self.needs.widest,
            };
            self.columns
                .shrink(left_by(for_names.max(self.needs.sequences)));
            if self.needs.sequences > 0 {
                // The size stays, however narrow the screen is.
                self.columns
                    .drop_beyond(left_by(self.needs.sequences).max(SIZE_ALONE), cuts_names);
            }
            if columns.mutes_common_values || cuts_names {
                let room = left_by(self.needs.least.usual());
                self.columns.drop_beyond(room, cuts_names);
            }
        }
        if cuts_names && is_budgeted {
            let room = match layout.truncates_cells {
                true => self.name_width(),
                false => self.room_for_name(),
            };
            self.names
                .note_rivals(rows, depth, room.saturating_sub(branches));
        }
    }

    /// The room for the branches, a name and its target.
    pub(super) fn room_for_name(&self) -> usize {
        if !applies(self.config) {
            return usize::MAX;
        }
        (self.config.layout.width).saturating_sub(self.columns.room_beside_name())
    }

    /// The width that names are padded to where cells follow them.
    pub(super) fn name_width(&self) -> usize {
        if !applies(self.config) {
            return self.needs.widest;
        }
        let (layout, needs, room) = (&self.config.layout, &self.needs, self.room_for_name());
        let (least, most) = match layout.truncates_cells {
            // One long name or target must not push every commit far from its name.
            true => {
                let aligned = needs.before_commits.aligned();
                (aligned, aligned + LEAST_NAME)
            }
            false => (needs.least.usual(), usize::MAX),
        };
        let least = if layout.truncates_lines { 0 } else { least };
        room.clamp(least, most).min(needs.widest)
    }

    /// Clips the current line, as the last resort against wrapping.
    pub(super) fn clip_line(&mut self) {
        let layout = &self.config.layout;
        if layout.truncates_lines && layout.width > 0 {
            let buffer = &mut self.out.buffer;
            let previous_end = buffer.iter().rposition(|&byte| byte == b'\n');
            let start = previous_end.map_or(0, |end| end + 1);
            shorten::clip(buffer, start, layout.width, self.locale);
        }
    }
}
