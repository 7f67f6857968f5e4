//! The width of the screen as a budget, which the columns and the names share.
//!
//! A line that is too wide is narrowed in this order: the bar shrinks, link targets are shortened,
//! and the least useful columns are dropped. Where names may be cut, they lose their middle before
//! a column is dropped.

use super::Text;
use super::grid::{self, Direction};
use super::tree::branch_width;
use crate::config::{Config, Format};
use crate::render::fields::{self, id};
use crate::render::name::LEAST_TARGET;
use crate::row::Rows;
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
    /// For each width up to that of the line, how many names have it as their least width.
    least: Vec<usize>,
    /// The width of the widest name, uncut.
    widest: usize,
    /// The least width that does for every sequence, with the note on its flaws.
    sequences: usize,
}

impl NameWidths {
    pub fn note(&mut self, least: usize, whole: usize, line: usize) {
        self.widest = self.widest.max(whole);
        // A name that would wrap in any case is no reason to narrow anything.
        if least <= line {
            self.least.resize(self.least.len().max(least + 1), 0);
            self.least[least] += 1;
        }
    }

    /// The width that is enough for all but a few names.
    pub fn usual(&self) -> usize {
        let count: usize = self.least.iter().sum();
        let mut few = (count / FEW_IN).max((count / 2).min(3));
        let is_beyond_few =
            |&count: &usize| few.checked_sub(count).map(|rest| few = rest).is_none();
        let mut short = self.least.iter().take(SHORT_NAME + 1);
        let widest_short = short.rposition(|&count| count > 0);
        let widest_usual = self.least.iter().rposition(is_beyond_few);
        widest_usual.max(widest_short).unwrap_or(0)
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
    let mut needs = NameWidths::default();
    for &width in widths {
        needs.note(width, width, line);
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
        }
        let branches = branch_width(self.config) * depth;
        let cuts_names = layout.truncates_lines;
        let left_by = |used: usize| layout.width.saturating_sub(used);
        let most = left_by(self.columns.least_room(cuts_names));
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
            let least = branches + least_name + note + target.min(LEAST_TARGET);
            // A note follows the last cell, so a padded name has none beside it.
            let whole = branches + name + target + if self.pads_names { 0 } else { note };
            self.needs.note(least, whole, most);
            if let Some(sequence) = row.sequence().filter(|_| layout.truncates_sequences) {
                let least = branches + name.min(LEAST_SEQUENCE) + self.width_of_flaws(sequence);
                self.needs.sequences = self.needs.sequences.max(least);
            }
        }
        // Columns must stay under their titles, also when a large tree turns out to be wider.
        if is_budgeted && !self.has_titles {
            self.columns
                .shrink(left_by(self.needs.widest.max(self.needs.sequences)));
            if self.needs.sequences > 0 {
                // The size stays, however narrow the screen is.
                self.columns
                    .drop_beyond(left_by(self.needs.sequences).max(SIZE_ALONE), cuts_names);
            }
            if columns.mutes_common_values || cuts_names {
                let room = left_by(self.needs.usual());
                self.columns.drop_beyond(room, cuts_names);
            }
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
        let (layout, mut width) = (&self.config.layout, self.needs.widest);
        if !applies(self.config) {
            return width;
        }
        let usual = self.needs.usual();
        // One long name must not take the room of every commit subject.
        if layout.truncates_cells {
            width = width.min(usual + LEAST_NAME);
        }
        let least = if layout.truncates_lines { 0 } else { usual };
        width.min(self.room_for_name().max(least))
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
