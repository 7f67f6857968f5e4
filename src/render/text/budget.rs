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
        let widest_short = self
            .least
            .iter()
            .take(SHORT_NAME + 1)
            .rposition(|&count| count > 0);
        self.least
            .iter()
            .rposition(is_beyond_few)
            .max(widest_short)
            .unwrap_or(0)
    }
}

/// Whether the view fits its lines to the width of the screen at all.
pub fn applies(config: &Config) -> bool {
    config.layout.width > 0
        && (config.columns.mutes_common_values
            || config.layout.truncates_lines
            || config.layout.truncates_cells
            || config.layout.truncates_sequences)
}

/// The width to cut the items of a grid to. `rows` is the grid's number of rows without cutting.
pub fn widest_in_grid(widths: &[usize], line: usize, rows: usize, direction: Direction) -> usize {
    let mut needs = NameWidths::default();
    widths
        .iter()
        .for_each(|&width| needs.note(width, width, line));
    let most = needs.usual().max(LEAST_NAME_IN_GRID).min(line);
    let cut: Vec<usize> = widths.iter().map(|&width| width.min(most)).collect();
    if grid::fit(&cut, line, direction).rows < rows {
        most
    } else {
        line
    }
}

impl Text<'_> {
    /// Makes room for the names of `rows`, which stand `depth` levels down a tree.
    pub(super) fn widen_names(&mut self, rows: Rows<'_>, depth: usize) {
        let Config {
            layout, columns, ..
        } = self.config;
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
        let most = layout
            .width
            .saturating_sub(self.columns.least_room(layout.truncates_lines));
        for row in rows.iter() {
            let (name, target) = self.names.widths(&row);
            let least_name = if layout.truncates_lines || self.names.cuts(&row) {
                name.min(self.names.indent() + LEAST_NAME)
            } else {
                name
            };
            self.needs.note(
                branches + least_name + target.min(LEAST_TARGET),
                branches + name + target,
                most,
            );
        }
        // Columns must stay under their titles, also when a large tree turns out to be wider.
        if is_budgeted && !self.has_titles {
            self.columns
                .shrink(layout.width.saturating_sub(self.needs.widest));
            let may_drop = columns.mutes_common_values || layout.truncates_lines;
            let room = if may_drop {
                layout.width.saturating_sub(self.needs.usual())
            } else {
                usize::MAX
            };
            self.columns.drop_beyond(room, layout.truncates_lines);
        }
    }

    /// The room for the branches, a name and its target.
    pub(super) fn room_for_name(&self) -> usize {
        if applies(self.config) {
            self.config
                .layout
                .width
                .saturating_sub(self.columns.room_beside_name())
        } else {
            usize::MAX
        }
    }

    /// The width that names are padded to where cells follow them.
    pub(super) fn name_width(&self) -> usize {
        let NameWidths { widest, .. } = self.needs;
        if !applies(self.config) {
            return widest;
        }
        let usual = self.needs.usual();
        // One long name must not take the room of every commit subject.
        let most = if self.config.layout.truncates_cells {
            usual + LEAST_NAME
        } else {
            usize::MAX
        };
        let room = if self.config.layout.truncates_lines {
            self.room_for_name()
        } else {
            self.room_for_name().max(usual)
        };
        widest.min(most).min(room)
    }

    /// Clips the current line, as the last resort against wrapping.
    pub(super) fn clip_line(&mut self) {
        let layout = &self.config.layout;
        if layout.truncates_lines && layout.width > 0 {
            let buffer = &mut self.out.buffer;
            let start = buffer
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1);
            shorten::clip(buffer, start, layout.width, self.locale);
        }
    }
}
