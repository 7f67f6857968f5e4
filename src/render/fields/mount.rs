//! What is mounted on an entry.

use super::cell::Table;
use super::field::{Field, NAME};
use crate::entry::{Entry, Mount};
use crate::facts::Facts;
use crate::text::theme::Role;
use crate::text::width;

/// The options that keep a user from doing what the mode allows.
const RESTRICTIONS: [&[u8]; 3] = [b"ro", b"noexec", b"nosuid"];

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
            object.texts("mount_options", &mut options_of(mount));
        }
    }),
    is_sparse: true,
    is_short: true,
    ..NAME
};

fn options_of(mount: Mount<'_>) -> impl Iterator<Item = &[u8]> {
    mount.options.split(|&byte| byte == b',')
}

/// Leaves text such as `/dev/sda1 (ext4, ro)` in the scratch buffer, and returns its width.
fn format(table: &mut Table<'_>, entry: &Entry<'_>) -> usize {
    let Some(mount) = entry.lookups().and_then(|lookups| lookups.mount) else {
        return 0;
    };
    table.scratch.clear();
    let mut text = [mount.source, b" (", mount.file_system].concat();
    for option in options_of(mount).filter(|option| RESTRICTIONS.contains(option)) {
        text.extend([b", ", option].concat());
    }
    text.push(b')');
    width::push_harmless(&mut table.scratch, &text, table.locale);
    width::without_escapes(&table.scratch, table.locale)
}
