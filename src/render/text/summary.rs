//! The lines that end a listing: the total of `--usage`, and the counts of `--summary`.

use super::Text;
use crate::bytes::number;
use crate::entry::{Listing, Tally};
use crate::facts::Facts;
use crate::text::size::Scale;
use crate::text::theme::Role;

impl Text<'_> {
    /// Makes the shares in the rows that follow those of a listing's usage.
    pub fn share_out(&mut self, listing: &Listing<'_>) {
        self.columns.set_whole(listing.sums);
    }

    /// Tells a person how many rows a limit has cut from a list.
    pub(super) fn omitted_line(&mut self, listing: &Listing<'_>) {
        let layout = &self.config.layout;
        if listing.omitted > 0 && layout.is_screen && layout.line_end == b'\n' {
            self.dired.indent(&mut self.out);
            self.omitted_row(listing, &[]);
        }
    }

    pub fn usage_total(&mut self, listing: &Listing<'_>) {
        if !self.config.view.is_usage {
            return;
        }
        let end = self.columns.end_of_usage();
        let (size, width) = self.columns.format_usage(
            self.config.columns.measure.of(&listing.sums),
            listing.sums.error.is_some(),
        );
        self.dired.indent(&mut self.out);
        self.out.pad(end.saturating_sub(width));
        self.out.push(size);
        self.out.push(b" total");
        if let Some(free) = listing.free {
            let theme = self.columns.theme();
            let text = [b", ", self.columns.format_usage(free, false).0, b" free"].concat();
            self.out.paint(theme, Role::Usual, &text);
        }
        self.end_line();
    }

    pub(super) fn summary_line(&mut self, tally: Tally) {
        let config = self.config;
        if self.out.visible_position() > 0 && config.layout.line_end == b'\n' {
            self.end_line();
        }
        self.dired.indent(&mut self.out);
        self.push_count(tally.directories.into(), [" directory", " directories"]);
        if !config.columns.switches.only_directories || tally.files > 0 {
            self.out.push(b", ");
            self.push_count(tally.files.into(), [" file", " files"]);
        }
        if config.columns.facts.intersects(Facts::SIZE) {
            self.out.push(b", ");
            let scale = config.columns.size_scale;
            let size = self.columns.format(scale, tally.bytes, 1);
            // A bare number would look like one more count.
            if scale == Scale::of(1) || (size.iter().all(u8::is_ascii_digit) && tally.bytes < 1024)
            {
                self.push_count(tally.bytes, [" byte", " bytes"]);
            } else {
                self.out.push(size);
            }
        }
        self.end_line();
    }

    fn push_count(&mut self, count: u128, [one, several]: [&str; 2]) {
        number::push(&mut self.out.buffer, count);
        self.out
            .push(if count == 1 { one } else { several }.as_bytes());
    }
}
