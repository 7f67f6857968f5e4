//! The branches of `--tree`.

use std::slice;

use super::Text;
use crate::bytes::number;
use crate::config::{Config, Format, Shape};
use crate::entry::{Entry, FileType, Listing, Owners};
use crate::render::absolute;
use crate::render::name::Item;
use crate::text::theme::Role;
use crate::text::{shorten, width};

/// On a narrower screen, a level of a tree that must not wrap takes half the room.
const ROOMY_SCREEN: usize = 60;
/// The outer levels of a deep tree give way to so much of a name.
const LEAST_NAME: usize = 12;

/// The pieces that lead to a row, to the last row, and past a row. Each is wide, and then narrow.
const UNICODE: [[&str; 2]; 3] = [["├── ", "├ "], ["└── ", "└ "], ["│   ", "│ "]];
const ASCII: [[&str; 2]; 3] = [["|-- ", "+ "], ["`-- ", "` "], ["|   ", "| "]];
const GAP: [&str; 2] = ["    ", "  "];

pub fn branch_width(config: &Config) -> usize {
    let layout = &config.layout;
    if layout.shortens && (1..ROOMY_SCREEN).contains(&layout.width) {
        2
    } else {
        4
    }
}

impl Text<'_> {
    /// `goes_on` tells, for each level down to the entry's own, whether more rows follow there.
    pub fn tree_row(
        &mut self,
        listing: &Listing<'_>,
        entry: &Entry<'_>,
        goes_on: &[bool],
        owners: &Owners,
    ) {
        let mut paths = Vec::new();
        let entries = slice::from_ref(entry);
        let entry = &absolute::shown(
            &self.config.names,
            listing,
            entries,
            !goes_on.is_empty(),
            &mut paths,
        )[0];
        // As with a line that is a name alone, this saves 3%.
        let is_bare = self.has_bare_lines
            && self.note.is_empty()
            && entry.mode.kind() != FileType::Symlink
            && self.names.is_bare(entry.name);
        if is_bare && !goes_on.is_empty() {
            self.push_pieces(goes_on, true);
            self.out.push(entry.name);
            return self.end_line();
        }
        self.columns.set_directory(listing.sums);
        self.row(Item { listing, entry }, goes_on, owners);
    }

    /// The last row of a directory that is cut short.
    pub fn omitted_row(&mut self, listing: &Listing<'_>, goes_on: &[bool]) {
        if !goes_on.is_empty() {
            self.columns.set_directory(listing.sums);
        }
        match self.config.layout.format {
            Format::Down | Format::Across | Format::Commas => {}
            // The rows of a flat list hold each other, so their sum would mean nothing.
            _ if self.config.view.shape == Shape::Flat => {
                self.out.pad(self.columns.room_before_name())
            }
            _ => self
                .columns
                .push_sum(&mut self.out, &listing.omitted_sums()),
        }
        let count = number::decimal(listing.omitted);
        let text = [
            shorten::ellipsis(self.locale).as_bytes(),
            b" ",
            &count,
            b" more",
        ]
        .concat();
        if !goes_on.is_empty() {
            // No cells follow it.
            let room = self
                .config
                .layout
                .width
                .saturating_sub(self.columns.room_before_name());
            self.push_branches(goes_on, room, width::without_escapes(&text, self.locale));
        }
        self.out.paint(self.columns.theme(), Role::Usual, &text);
        self.end_line();
    }

    /// The lines that lead to a name of so many `columns`, which shares `room` with them. Returns
    /// their width.
    pub(super) fn push_branches(&mut self, goes_on: &[bool], room: usize, columns: usize) -> usize {
        let step = branch_width(self.config);
        let most = match self.config.layout.shortens && self.config.layout.width > 0 {
            true => {
                (room.saturating_sub(columns.min(self.names.indent() + LEAST_NAME)) / step).max(2)
            }
            false => usize::MAX,
        };
        if goes_on.len() <= most {
            self.push_pieces(goes_on, true);
            return step * goes_on.len();
        }
        // Without a sign in their place, the row would seem to lie higher up.
        let sign = if self.locale.charset().is_utf8() {
            "…"
        } else {
            ":"
        };
        self.out
            .paint(self.columns.theme(), Role::Branch, sign.as_bytes());
        self.out.pad(step - 1);
        self.push_pieces(&goes_on[goes_on.len() + 1 - most..], true);
        step * most
    }

    /// The lines that pass by a line of text below an entry's row.
    pub(super) fn push_trunks(&mut self, goes_on: &[bool]) {
        self.push_pieces(goes_on, false);
    }

    fn push_pieces(&mut self, goes_on: &[bool], ends_in_branch: bool) {
        let [branch, last_branch, trunk] = if self.locale.charset().is_utf8() {
            &UNICODE
        } else {
            &ASCII
        };
        let is_narrow = branch_width(self.config) < GAP[0].len();
        let theme = self.columns.theme();
        self.out.start_role(theme, Role::Branch);
        for (level, &has_more) in goes_on.iter().enumerate() {
            let is_branch = ends_in_branch && level + 1 == goes_on.len();
            let piece = match (is_branch, has_more) {
                (true, true) => branch,
                (true, false) => last_branch,
                (false, true) => trunk,
                (false, false) => &GAP,
            };
            self.out.push(piece[usize::from(is_narrow)].as_bytes());
        }
        self.out.end_role(theme, Role::Branch);
    }
}
