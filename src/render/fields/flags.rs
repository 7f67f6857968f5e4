//! The flags that chattr sets, as far as `statx` reports them.

use rustix::fs::StatxAttributes;

use super::cell::UNKNOWN;
use super::field::{Field, NAME, Side};
use crate::entry::Entry;
use crate::facts::Facts;
use crate::text::theme::Role;

/// With the letters of lsattr, and in its order.
const KNOWN: [(StatxAttributes, u8, &str); 7] = [
    (StatxAttributes::IMMUTABLE, b'i', "immutable"),
    (StatxAttributes::APPEND, b'a', "append"),
    (StatxAttributes::NODUMP, b'd', "nodump"),
    (StatxAttributes::COMPRESSED, b'c', "compressed"),
    (StatxAttributes::ENCRYPTED, b'E', "encrypted"),
    (StatxAttributes::DAX, b'x', "dax"),
    (StatxAttributes::VERITY, b'V', "verity"),
];

pub const FLAGS: Field = Field {
    name: "flags",
    title: "Flags",
    needs: Facts::FLAGS,
    measure: |_, entries, _| {
        entries
            .iter()
            .map(|entry| set_in(entry).count())
            .fold(1, usize::max)
    },
    write: |table, cell| {
        table.scratch.clear();
        table
            .scratch
            .extend(set_in(cell.entry).map(|&(_, letter, _)| letter));
        match flags_of(cell.entry) {
            // In CSV too, where an empty cell would say that no flag is set.
            None => cell.left(Role::Usual, UNKNOWN, Some(1)),
            Some(_) if table.scratch.is_empty() => {
                cell.placeholder(Role::NoPermission, b"-", Side::Left)
            }
            Some(_) => cell.left(Role::SpecialBit, &table.scratch, Some(table.scratch.len())),
        }
    },
    keys: Some(|object, entry, _| {
        if flags_of(entry).is_some() {
            object.texts(
                "flags",
                &mut set_in(entry).map(|(_, _, word)| word.as_bytes()),
            );
        }
    }),
    is_short: true,
    ..NAME
};

fn flags_of(entry: &Entry<'_>) -> Option<StatxAttributes> {
    entry.lookups()?.flags
}

fn set_in(entry: &Entry<'_>) -> impl Iterator<Item = &'static (StatxAttributes, u8, &'static str)> {
    let flags = flags_of(entry).unwrap_or(StatxAttributes::empty());
    KNOWN.iter().filter(move |(flag, ..)| flags.contains(*flag))
}
