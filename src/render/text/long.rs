//! The rows of the long format and of trees, and the titles above them.

use super::{Text, budget};
use crate::config::{Config, Format};
use crate::entry::Owners;
use crate::render::name::Item;
use crate::text::{shorten, width};

impl Text<'_> {
    /// `goes_on` is empty except below the root of a tree. See [`Text::tree_row`].
    pub(super) fn row(&mut self, item: Item<'_>, goes_on: &[bool], owners: &Owners) {
        self.note_on(item.entry);
        self.names.start_item(&mut self.out);
        self.dired.indent(&mut self.out);
        let start = self.out.buffer.len();
        let column = if self.is_the_total(item) {
            self.columns
                .push_without_usage(&mut self.out, item.entry, owners);
            self.columns.room_before_name()
        } else {
            self.columns
                .push_before_name(&mut self.out, item.entry, owners)
        };
        if self.columns.has_name() {
            self.push_name_and_rest(item, goes_on, column, owners);
        } else {
            self.out.trim_spaces(start);
        }
        if !self.note.is_empty() {
            self.push_note();
        }
        self.end_line();
        if self.config.columns.switches.extended {
            self.attribute_lines(item.entry, goes_on, owners);
        }
    }

    /// Whether this is the one root of a tree, whose usage the last line gives.
    fn is_the_total(&self, item: Item<'_>) -> bool {
        let Config { view, layout, .. } = self.config;
        view.is_usage
            && layout.is_screen
            && layout.tree
            && item.listing.path.is_empty()
            && item.listing.entries.len() == 1
    }

    #[inline]
    fn push_name_and_rest(
        &mut self,
        item: Item<'_>,
        goes_on: &[bool],
        column: usize,
        owners: &Owners,
    ) {
        let room = self.room_for_name();
        let branches = if goes_on.is_empty() {
            0
        } else {
            let columns = if self.config.layout.shortens {
                self.names.width_with_target(item.entry)
            } else {
                0
            };
            self.push_branches(goes_on, room, columns)
        };
        let note = self.width_of_note();
        if budget::applies(self.config) {
            self.names.limit(room.saturating_sub(branches + note));
        }
        let name_start = self.out.buffer.len();
        let span = self
            .names
            .name_and_target(&mut self.out, item, column + branches);
        self.dired.add_name(span);
        if self.pads_names {
            let name_end = self.out.buffer.len();
            let width = match budget::applies(self.config) {
                true => width::without_escapes(&self.out.buffer[name_start..], self.locale),
                false => self.names.width_with_target(item.entry),
            };
            self.out
                .pad(self.name_width().saturating_sub(branches + width) + 1);
            self.columns
                .push_after_name(&mut self.out, item.entry, owners);
            self.out.trim_spaces(name_end);
            if self.config.layout.cuts_cells && self.config.layout.width > 0 {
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
    pub fn header(&mut self) {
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
