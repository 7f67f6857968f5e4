//! The rows of `--tree`.

use super::name::Item;
use super::{Printer, long};
use crate::config::Format;
use crate::entry::{Entry, Listing, Owners};
use crate::text::theme::Role;

/// The pieces of a tree: a branch, the last branch, a trunk that passes by, and a gap.
const UNICODE_BRANCHES: [&str; 4] = ["├── ", "└── ", "│   ", "    "];
const ASCII_BRANCHES: [&str; 4] = ["|-- ", "`-- ", "|   ", "    "];

impl Printer<'_> {
    /// `goes_on` tells, for each level down to the entry's own, whether more rows follow there.
    pub fn tree_row(
        &mut self,
        listing: &Listing<'_>,
        entry: &Entry<'_>,
        goes_on: &[bool],
        owners: &Owners,
    ) {
        self.names.start_item(&mut self.out);
        let start = self.out.visible_position();
        if self.config.layout.format == Format::Long {
            long::push_columns(&mut self.columns, &mut self.out, entry, owners);
        } else {
            self.columns.push_short(&mut self.out, entry);
        }
        let column = (self.out.visible_position() - start) as usize + 4 * goes_on.len();
        if let Some((&has_sibling, above)) = goes_on.split_last() {
            let pieces = if self.locale.charset().is_utf8() {
                UNICODE_BRANCHES
            } else {
                ASCII_BRANCHES
            };
            self.columns.paint(&mut self.out, Role::Branch, |buffer| {
                above.iter().for_each(|&passes| {
                    buffer.extend_from_slice(pieces[if passes { 2 } else { 3 }].as_bytes())
                });
                buffer.extend_from_slice(pieces[usize::from(!has_sibling)].as_bytes());
            });
        }
        self.names
            .name_and_target(&mut self.out, Item { listing, entry }, column);
        self.end_line();
    }
}
