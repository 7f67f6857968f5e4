//! The lines that end a listing: what was left out, the total of `--usage`, and the counts of `--summary`.

use super::Text;
use super::tree::branch_width;
use crate::config::Format;
use crate::entry::{Owners, Sums, Tally};
use crate::facts::Facts;
use crate::row::{Row, Subject};
use crate::text::size::Scale;
use crate::text::theme::Role;
use crate::text::{shorten, width};

const DIRECTORIES: [&str; 2] = ["directory", "directories"];
const FILES: [&str; 2] = ["file", "files"];

impl Text<'_> {
    /// Prints how many rows were cut. In a pipe, only a tree has this line.
    pub(super) fn omitted_line(&mut self, row: &Row<'_>, owners: &Owners) {
        let layout = &self.config.layout;
        let is_wanted = layout.tree || (layout.is_screen && layout.line_end == b'\n');
        let (Subject::Omitted { count, directories }, true) = (row.subject, is_wanted) else {
            return;
        };
        self.dired.indent(&mut self.out);
        if matches!(layout.format, Format::Long | Format::OnePerLine) {
            self.columns.push_before_name(&mut self.out, row, owners);
        }
        // No cells follow this line's text, so it has all the room after the leading columns.
        let room = layout.width.saturating_sub(self.columns.room_before_name());
        let bare = format!("{} {count} more", shorten::ellipsis(self.locale));
        let branches = branch_width(self.config) * self.levels.len();
        let fits = |text: &String| {
            let needed = branches + width::without_escapes(text.as_bytes(), self.locale);
            needed <= room || !layout.truncates_lines || layout.width == 0
        };
        let with_kinds = |nouns| Some(bare.clone() + &kinds(count, directories? as usize, nouns));
        let mut forms = [DIRECTORIES, ["dir", "dirs"]]
            .into_iter()
            .filter_map(with_kinds);
        let text = forms.find(fits).unwrap_or(bare).into_bytes();
        if let Some(goes_on) = self.levels.last_mut() {
            *goes_on = false;
            self.push_branches(room, width::without_escapes(&text, self.locale));
        }
        self.out.paint(self.columns.theme(), Role::Muted, &text);
        self.end_line();
    }

    pub(super) fn usage_total(&mut self, whole: &Sums, free: Option<u128>) {
        let (end, marks_hard_links) = (self.columns.end_of_usage(), self.marks_hard_links());
        let (theme, table) = (self.columns.theme(), &mut self.columns.table);
        let measure = self.config.columns.measure;
        let width = table.format_usage(measure, measure.of(whole), whole.error.is_some());
        self.dired.indent(&mut self.out);
        self.out.pad(end.saturating_sub(width.unwrap_or(0)));
        self.out.push(&[&table.scratch[..], b" total"].concat());
        let linked = whole.linked.amount(measure);
        if marks_hard_links && linked > 0 {
            table.format_usage(measure, linked, false);
            let text = [b", ", &table.scratch[..], b" shared"].concat();
            self.out.paint(theme, Role::Muted, &text);
        }
        if let Some(free) = free {
            table.format_usage(measure, free, false);
            let text = [b", ", &table.scratch[..], b" free"].concat();
            self.out.paint(theme, Role::Muted, &text);
        }
        self.end_line();
    }

    pub(super) fn summary_line(&mut self, tally: Tally) {
        let config = self.config;
        if self.out.visible_position() > 0 && config.layout.line_end == b'\n' {
            self.end_line();
        }
        self.dired.indent(&mut self.out);
        self.push_count(tally.directories.into(), DIRECTORIES);
        if !config.columns.switches.only_directories || tally.files > 0 {
            self.out.push(b", ");
            self.push_count(tally.files.into(), FILES);
        }
        if config.columns.facts.intersects(Facts::SIZE) {
            self.out.push(b", ");
            let scale = config.columns.size_scale;
            self.columns.table.format_scaled(scale, tally.bytes, 1);
            let size = &self.columns.table.scratch;
            // A bare number would look like one more count.
            if scale == Scale::of(1) || (size.iter().all(u8::is_ascii_digit) && tally.bytes < 1024)
            {
                self.push_count(tally.bytes, ["byte", "bytes"]);
            } else {
                self.out.push(size);
            }
        }
        self.end_line();
    }

    fn push_count(&mut self, count: u128, nouns: [&str; 2]) {
        self.out
            .push(format!("{count} {}", nouns[usize::from(count != 1)]).as_bytes());
    }
}

/// The words after "N more", which say what was left out. `nouns` are those for directories.
fn kinds(count: usize, directories: usize, nouns: [&str; 2]) -> String {
    let files = count - directories;
    let [of_directories, of_files] = [
        nouns[usize::from(directories != 1)],
        FILES[usize::from(files != 1)],
    ];
    match (directories, files) {
        (0, _) => format!(" {of_files}"),
        (_, 0) => format!(" {of_directories}"),
        _ => format!(" ({directories} {of_directories}, {files} {of_files})"),
    }
}
