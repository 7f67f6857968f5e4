//! How many files are below a directory, at any depth.

use super::field::{Field, NAME, Side};
use crate::entry::Entry;
use crate::facts::Facts;
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const FILES: Field = Field {
    name: "files",
    title: "Files",
    title_side: Side::Right,
    needs: Facts::FILES,
    measure: |table, entries, _| {
        let width = |entry: &Entry<'_>| {
            table.format_total(
                Scale::of(1),
                count_of(entry).unwrap_or(0).into(),
                1,
                entry.is_partial(),
            )
        };
        entries.iter().filter_map(width).max().unwrap_or(0)
    },
    write: |table, cell| match count_of(cell.entry) {
        Some(count) => {
            let width = table.format_total(Scale::of(1), count.into(), 1, cell.entry.is_partial());
            cell.right(Role::Number, &table.scratch, width);
        }
        None => cell.placeholder(Role::Usual, b"-", Side::Right),
    },
    keys: Some(|object, entry, _| {
        if let Some(count) = count_of(entry) {
            object.number("files", count);
        }
    }),
    ..NAME
};

fn count_of(entry: &Entry<'_>) -> Option<u64> {
    Some(entry.extras()?.sums?.files)
}
