//! The branches of `--tree`.

use super::Text;
use crate::config::Config;
use crate::entry::{FileType, Owners};
use crate::render::printer::Unseen;
use crate::row::{Row, Rows};
use crate::text::theme::Role;

/// On a narrower screen, a level of a tree that must not wrap takes half the room.
const ROOMY_SCREEN: usize = 60;
/// The outer levels of a deep tree are left undrawn to keep this much width for a name.
const LEAST_NAME: usize = 12;

/// The line-drawing pieces that lead to a row, to the last row, and past a row. Each has a wide and
/// a narrow form.
const UNICODE: [[&str; 2]; 3] = [["├── ", "├ "], ["└── ", "└ "], ["│   ", "│ "]];
const ASCII: [[&str; 2]; 3] = [["|-- ", "+ "], ["`-- ", "` "], ["|   ", "| "]];
const GAP: [&str; 2] = ["    ", "  "];

pub fn branch_width(config: &Config) -> usize {
    let is_narrow = (1..ROOMY_SCREEN).contains(&config.layout.width);
    GAP[usize::from(is_narrow && config.layout.truncates_lines)].len()
}

impl Text<'_> {
    /// See [`Part::Branches`](crate::render::printer::Part::Branches).
    pub(super) fn branches(
        &mut self,
        rows: Rows<'_>,
        levels: &[bool],
        unseen: Option<Unseen>,
        owners: &Owners,
    ) {
        if !self.has_titles {
            self.header();
        }
        levels.clone_into(&mut self.levels);
        if self.config.layout.truncates_lines {
            self.names.enter_level(levels.len());
        }
        for (index, row) in rows.iter().enumerate() {
            let is_last = index + 1 == rows.len();
            if let (Some(goes_on), Some(&after_batch)) = (self.levels.last_mut(), levels.last()) {
                *goes_on = after_batch || !is_last;
            }
            if let Some(unseen) = unseen.filter(|_| is_last) {
                self.note_unseen(unseen);
            }
            self.tree_row(&row, owners);
        }
    }

    fn tree_row(&mut self, row: &Row<'_>, owners: &Owners) {
        // The fast path for a row that is only a name saves 3%, as it does outside trees.
        if self.has_bare_lines
            && self.note.is_empty()
            && !self.levels.is_empty()
            && row.mode().kind() != FileType::Symlink
            && let Some([b"", name]) = self.names.bare_label(row)
        {
            self.push_pieces(0, true);
            self.out.push(name);
            return self.end_line();
        }
        self.row(row, owners);
    }

    /// Draws the branches before a name that is `columns` wide and shares `room` with them. Returns
    /// their width.
    pub(super) fn push_branches(&mut self, room: usize, columns: usize) -> usize {
        let step = branch_width(self.config);
        let for_name = columns.min(self.names.indent() + LEAST_NAME);
        let most = (room.saturating_sub(for_name) / step).max(2);
        let (depth, layout) = (self.levels.len(), &self.config.layout);
        if depth <= most || !layout.truncates_lines || layout.width == 0 {
            self.push_pieces(0, true);
            return step * depth;
        }
        // A sign replaces the levels that are left out, or the row would seem to lie higher up.
        let sign = self.locale.sign("…", ":").as_bytes();
        self.out.paint(self.columns.theme(), Role::Branch, sign);
        self.out.pad(step - 1);
        self.push_pieces(depth + 1 - most, true);
        step * most
    }

    /// Draws the vertical lines that pass by a line of text below an entry's row.
    pub(super) fn push_trunks(&mut self) {
        self.push_pieces(0, false);
    }

    /// Draws the levels from `first` on.
    fn push_pieces(&mut self, first: usize, ends_in_branch: bool) {
        let [branch, last_branch, trunk] = self.locale.sign(&UNICODE, &ASCII);
        let is_narrow = branch_width(self.config) < GAP[0].len();
        let theme = self.columns.theme();
        self.out.start_role(theme, Role::Branch);
        for (level, &has_more) in self.levels.iter().enumerate().skip(first) {
            let is_branch = ends_in_branch && level + 1 == self.levels.len();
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
