//! The rows of the long format and of trees, and the titles above them.

use super::{Text, budget};
use crate::config::Format;
use crate::entry::Owners;
use crate::row::Row;
use crate::text::{shorten, width};

impl Text<'_> {
    pub(super) fn row(&mut self, row: &Row<'_>, owners: &Owners) {
        self.note_on(row);
        self.names.start_item(&mut self.out);
        self.dired.indent(&mut self.out);
        let start = self.out.buffer.len();
        let column = self.columns.push_before_name(&mut self.out, row, owners);
        if self.columns.has_name() {
            self.push_name_and_rest(row, column, owners);
        } else {
            self.out.trim_spaces(start);
        }
        self.end_row(row, owners);
    }

    #[inline]
    fn push_name_and_rest(&mut self, row: &Row<'_>, column: usize, owners: &Owners) {
        let room = self.room_for_name();
        let layout = &self.config.layout;
        let mut branches = 0;
        if !self.levels.is_empty() {
            let needed = layout
                .truncates_lines
                .then(|| self.names.width_with_target(row));
            branches = self.push_branches(room, needed.unwrap_or(0));
        }
        let note = self.width_of_note();
        if budget::applies(self.config) {
            let room = match layout.truncates_cells && self.pads_names {
                false => room.saturating_sub(note),
                true if self.columns.ends_with_name(row) => layout
                    .width
                    .saturating_sub(self.columns.room_before_name() + note),
                true => self.name_width(),
            };
            self.names.limit(room.saturating_sub(branches));
        }
        let name_start = self.out.buffer.len();
        let column = column + branches;
        let span = self.names.name_and_target(&mut self.out, row, column);
        self.dired.add_name(span);
        if self.pads_names {
            let name_end = self.out.buffer.len();
            let width = match budget::applies(self.config) {
                true => width::without_escapes(&self.out.buffer[name_start..], self.locale),
                false => self.names.width_with_target(row),
            };
            let spare = self.name_width().saturating_sub(branches + width);
            self.out.pad(spare + self.columns.gap_after_name());
            self.columns.push_after_name(&mut self.out, row, owners);
            self.out.trim_spaces(name_end);
            if layout.truncates_cells && layout.width > 0 {
                let used = self.columns.room_before_name() + branches + width + note;
                let room = layout.width.saturating_sub(used);
                shorten::clip(&mut self.out.buffer, name_end, room, self.locale);
            }
        }
    }

    /// The titles of `--header`.
    pub(super) fn header(&mut self) {
        if self.config.layout.format == Format::Long && self.config.columns.switches.header {
            self.has_titles = true;
            self.dired.indent(&mut self.out);
            let start = self.out.buffer.len();
            let (indent, width) = (self.names.indent(), self.name_width());
            self.columns.push_titles(&mut self.out, indent, width);
            self.out.trim_spaces(start);
            self.end_line();
        }
    }
}
