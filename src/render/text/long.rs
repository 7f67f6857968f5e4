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
        let branches = if self.levels.is_empty() {
            0
        } else {
            let columns = if self.config.layout.truncates_lines {
                self.names.width_with_target(row)
            } else {
                0
            };
            self.push_branches(room, columns)
        };
        let note = self.width_of_note();
        if budget::applies(self.config) {
            self.names.limit(room.saturating_sub(branches + note));
        }
        let name_start = self.out.buffer.len();
        let span = self
            .names
            .name_and_target(&mut self.out, row, column + branches);
        self.dired.add_name(span);
        if self.pads_names {
            let name_end = self.out.buffer.len();
            let width = match budget::applies(self.config) {
                true => width::without_escapes(&self.out.buffer[name_start..], self.locale),
                false => self.names.width_with_target(row),
            };
            self.out
                .pad(self.name_width().saturating_sub(branches + width) + 1);
            self.columns.push_after_name(&mut self.out, row, owners);
            self.out.trim_spaces(name_end);
            if self.config.layout.truncates_cells && self.config.layout.width > 0 {
                let used = self.columns.room_before_name() + branches + width + note;
                shorten::clip(
                    &mut self.out.buffer,
                    name_end,
                    self.config.layout.width.saturating_sub(used),
                    self.locale,
                );
            }
        }
    }

    /// The titles of `--header`.
    pub(super) fn header(&mut self) {
        if self.config.layout.format == Format::Long && self.config.columns.switches.header {
            self.has_titles = true;
            self.dired.indent(&mut self.out);
            let start = self.out.buffer.len();
            let name_width = self.name_width();
            self.columns
                .push_titles(&mut self.out, self.names.indent(), name_width);
            self.out.trim_spaces(start);
            self.end_line();
        }
    }
}
