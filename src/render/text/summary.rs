//! The lines that end a listing: the total of `--usage`, and the counts of `--summary`.

use super::Text;
use crate::entry::{Listing, Tally};
use crate::facts::Facts;
use crate::render::fields::cell::BLOCK_SIZE;
use crate::text::number;
use crate::text::size::Scale;

impl Text<'_> {
    /// Makes the shares in the rows that follow those of a listing's usage.
    pub fn share_out(&mut self, listing: &Listing<'_>) {
        self.columns.set_whole(listing.sums);
    }

    pub fn usage_total(&mut self, listing: &Listing<'_>) {
        if !self.config.view.is_usage {
            return;
        }
        let end = self.columns.end_of_usage();
        let size = self.columns.format(
            self.config.columns.usage_scale,
            listing.sums.blocks,
            BLOCK_SIZE,
        );
        self.dired.indent(&mut self.out);
        self.out.pad(end.saturating_sub(size.len()));
        self.out.push(size);
        self.out.push(b" total");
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
