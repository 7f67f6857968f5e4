//! What is mounted on an entry.

use super::cell::Table;
use super::field::{Field, NAME};
use crate::entry::Entry;
use crate::facts::Facts;
use crate::text::theme::Role;
use crate::text::width;

pub const MOUNT: Field = Field {
    name: "mount",
    title: "Mount",
    needs: Facts::MOUNT,
    measure: |table, entries, _| {
        entries
            .iter()
            .map(|entry| format(table, entry))
            .max()
            .unwrap_or(0)
    },
    write: |table, cell| match format(table, cell.entry) {
        0 => cell.pad(Some(0)),
        width => cell.left(Role::Note, &table.scratch, Some(width)),
    },
    keys: Some(|object, entry, _| {
        if let Some(mount) = entry.lookups().and_then(|lookups| lookups.mount) {
            object.file_name("mount_source", mount.source);
            object.text("mount_type", mount.file_system);
        }
    }),
    is_sparse: true,
    is_short: true,
    ..NAME
};

/// Leaves text such as `/dev/sda1 (ext4)` in the scratch buffer, and returns its width.
fn format(table: &mut Table<'_>, entry: &Entry<'_>) -> usize {
    let Some(mount) = entry.lookups().and_then(|lookups| lookups.mount) else {
        return 0;
    };
    table.scratch.clear();
    for part in [mount.source, b" (", mount.file_system, b")"] {
        width::push_printable(&mut table.scratch, part, table.locale);
    }
    width::without_escapes(&table.scratch, table.locale)
}
