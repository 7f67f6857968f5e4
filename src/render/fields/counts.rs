//! How many entries a directory has, how many files are below it, and the same counts for a
//! sequence.

use super::cell::{Side, Table, UNKNOWN};
use super::field::{Field, PushText};
use crate::bytes::number;
use crate::entry::Owners;
use crate::facts::Facts;
use crate::row::Row;
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const ENTRIES: Field = Field {
    json_keys: Some(|object, row, _| {
        if let Some(count) = entries_in(row) {
            object.number("entries", count);
        }
    }),
    ..count("entries", "Entries", Facts::ENTRIES, push_entries)
};

pub const FILES: Field = Field {
    json_keys: Some(|object, row, _| {
        if let Some(totals) = row.totals {
            object.number("files", totals.files);
        }
    }),
    ..count("files", "Files", Facts::FILES, |table, row, _| {
        let Some(totals) = row.totals else {
            return table.push_placeholder(Role::Muted, b"-");
        };
        table.format_total(Scale::of(1), totals.files.into(), row.is_partial());
        Some(Role::Number)
    })
};

pub const COUNT: Field = Field {
    is_hidden_if_empty: true,
    ..count("count", "Count", Facts::empty(), |table, row, _| {
        push(table, row.sequence()?.members.len() as u128)
    })
};

pub const MISSING: Field = Field {
    is_hidden_if_empty: true,
    ..count("missing", "Missing", Facts::empty(), |table, row, _| {
        push(table, row.sequence()?.missing)
    })
};

const fn count(name: &'static str, title: &'static str, needs: Facts, push: PushText) -> Field {
    Field {
        side: Side::Right,
        ..Field::text(name, title, needs, push)
    }
}

fn entries_in(row: &Row<'_>) -> Option<u64> {
    row.lookups()?.entries?.ok()
}

fn push_entries(table: &mut Table<'_>, row: &Row<'_>, _: &Owners) -> Option<Role> {
    match entries_in(row) {
        Some(count) => push(table, count.into()),
        None if row.mode().is_directory() => table.push_placeholder(Role::Number, UNKNOWN),
        None => table.push_placeholder(Role::Muted, b"-"),
    }
}

fn push(table: &mut Table<'_>, count: u128) -> Option<Role> {
    number::push(&mut table.scratch, count);
    Some(Role::Number)
}
