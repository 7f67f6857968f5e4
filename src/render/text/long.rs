//! The rows of the long format and of trees, and the titles above them.

use super::Text;
use super::tree::BRANCH_WIDTH;
use crate::config::Format;
use crate::entry::{Entry, Owners};
use crate::render::fields::{self, id};
use crate::render::name::Item;

impl Text<'_> {
    /// `goes_on` is empty except below the root of a tree. See [`Text::tree_row`].
    pub(super) fn row(&mut self, item: Item<'_>, goes_on: &[bool], owners: &Owners) {
        self.names.start_item(&mut self.out);
        self.dired.indent(&mut self.out);
        let start = self.out.buffer.len();
        let column = self
            .columns
            .push_before_name(&mut self.out, item.entry, owners);
        if self.columns.has_name() {
            self.push_name_and_rest(item, goes_on, column, owners);
        } else {
            self.out.trim_spaces(start);
        }
        if !self.note.is_empty() {
            self.push_note();
        }
        self.end_line();
        if self.shows_attributes {
            self.attribute_lines(item.entry, goes_on);
        }
    }

    #[inline]
    fn push_name_and_rest(
        &mut self,
        item: Item<'_>,
        goes_on: &[bool],
        column: usize,
        owners: &Owners,
    ) {
        let branches = BRANCH_WIDTH * goes_on.len();
        if branches > 0 {
            self.push_branches(goes_on);
        }
        let span = self
            .names
            .name_and_target(&mut self.out, item, column + branches);
        self.dired.add_name(span);
        if self.pads_names {
            let name_end = self.out.buffer.len();
            let width = branches + self.names.width_with_target(item.entry);
            self.out.pad(self.name_width.saturating_sub(width) + 1);
            self.columns
                .push_after_name(&mut self.out, item.entry, owners);
            self.out.trim_spaces(name_end);
        }
    }

    /// Makes room for the names of `entries`, which stand `depth` levels down a tree.
    pub(super) fn widen_names(&mut self, entries: &[Entry<'_>], depth: usize) {
        let fits = self.config.columns.is_calm && self.config.layout.width > 0;
        if self.config.layout.format != Format::Long || !(fits || self.pads_names) {
            return;
        }
        let line = self.config.layout.width;
        // A name that wraps whatever is dropped is no reason to drop anything.
        let most_that_fits = line.saturating_sub(self.columns.least_room());
        if self.config.columns.switches.header {
            let title = self.names.indent() + fields::get(id::NAME).title.len();
            self.name_width = self.name_width.max(title);
            self.fitted_width = self.fitted_width.max(title);
        }
        for entry in entries {
            let width = BRANCH_WIDTH * depth + self.names.width_with_target(entry);
            self.name_width = self.name_width.max(width);
            if width <= most_that_fits {
                self.fitted_width = self.fitted_width.max(width);
            }
        }
        // Columns must stay under their titles, also when a large tree turns out to be wider.
        if fits && !self.has_titles {
            self.columns.fit(line.saturating_sub(self.fitted_width));
        }
    }

    /// The titles of `--header`.
    pub fn header(&mut self) {
        if self.config.layout.format == Format::Long && self.config.columns.switches.header {
            self.has_titles = true;
            self.dired.indent(&mut self.out);
            let start = self.out.buffer.len();
            self.columns
                .push_titles(&mut self.out, self.names.indent(), self.name_width);
            self.out.trim_spaces(start);
            self.end_line();
        }
    }
}
