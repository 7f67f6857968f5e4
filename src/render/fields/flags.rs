//! The flags that chattr sets, as far as `statx` reports them.

use rustix::fs::StatxAttributes;

use super::cell::UNKNOWN;
use super::field::Field;
use crate::facts::Facts;
use crate::row::Row;
use crate::text::theme::Role;

/// The flags, with the letters of lsattr and in its order.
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
    json_keys: Some(|object, row, _| {
        if let Some(flags) = flags_of(row) {
            object.texts(
                "flags",
                &mut set_in(flags).map(|(_, _, word)| word.as_bytes()),
            );
        }
    }),
    suits_short_formats: true,
    ..Field::text("flags", "Flags", Facts::FLAGS, |table, row, _| {
        let Some(flags) = flags_of(row) else {
            // CSV gets the sign too, since an empty cell would say that no flag is set.
            table.scratch.extend_from_slice(UNKNOWN);
            return Some(Role::Muted);
        };
        table
            .scratch
            .extend(set_in(flags).map(|&(_, letter, _)| letter));
        match table.scratch.is_empty() {
            true => table.push_placeholder(Role::NoPermission, b"-"),
            false => Some(Role::SpecialBit),
        }
    })
};

fn flags_of(row: &Row<'_>) -> Option<StatxAttributes> {
    row.lookups()?.flags
}

fn set_in(
    flags: StatxAttributes,
) -> impl Iterator<Item = &'static (StatxAttributes, u8, &'static str)> {
    KNOWN.iter().filter(move |(flag, ..)| flags.contains(*flag))
}
