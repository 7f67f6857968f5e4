//! Whom a file belongs to: user, group, author and security context.

use super::cell::{Cell, Side, Table, UNKNOWN};
use super::field::Field;
use crate::bytes::number::{self, digit_count};
use crate::entry::{Entry, Owners};
use crate::facts::Facts;
use crate::owners::Class;
use crate::row::{Row, Rows};
use crate::text::theme::Role;
use crate::text::width;

pub const USER: Field = Field {
    priority: Some(3),
    is_steady: true,
    ..Field::custom(
        "user",
        "User",
        Facts::USER,
        |table, rows, owners| measure(table, rows, owners, Class::User),
        |table, cell| write(table, cell, Class::User),
    )
};

pub const GROUP: Field = Field {
    priority: Some(2),
    is_notable: |row, owners| !group_repeats_user(row, owners),
    is_steady: true,
    ..Field::custom(
        "group",
        "Group",
        Facts::GROUP,
        |table, rows, owners| measure(table, rows, owners, Class::Group),
        |table, cell| write(table, cell, Class::Group),
    )
};

pub const UID: Field = Field {
    side: Side::Right,
    ..Field::text("uid", "UID", Facts::USER, |table, row, _| {
        push_id(table, row, Class::User)
    })
};

pub const GID: Field = Field {
    side: Side::Right,
    ..Field::text("gid", "GID", Facts::GROUP, |table, row, _| {
        push_id(table, row, Class::Group)
    })
};

/// On Linux, the author is the owner.
pub const AUTHOR: Field = Field {
    name: "author",
    title: "Author",
    ..USER
};

pub const CONTEXT: Field = Field {
    suits_short_formats: true,
    ..Field::custom(
        "context",
        "Context",
        Facts::LABEL,
        widest_label,
        write_label,
    )
};

fn push_id(table: &mut Table<'_>, row: &Row<'_>, class: Class) -> Option<Role> {
    let Some(details) = row.details() else {
        return table.push_placeholder(Role::Number, UNKNOWN);
    };
    number::push(&mut table.scratch, class.id(details.common));
    Some(Role::Number)
}

fn name_of(class: Class, owners: &Owners, id: u32) -> Option<&[u8]> {
    class.names(owners).get(&id)?.as_deref()
}

fn widest_label(_: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let known = rows.entries().filter(|entry| entry.details().is_some());
    let labels = known.map(|entry| entry.security_label().unwrap_or(UNKNOWN));
    labels.map(<[u8]>::len).fold(0, usize::max)
}

fn write_label(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    match (
        cell.row.entry().and_then(Entry::security_label),
        table.is_long,
    ) {
        (None, true) => cell.placeholder(Role::Group, UNKNOWN, Side::Left),
        (None, false) => cell.placeholder(Role::Group, UNKNOWN, Side::Right),
        (Some(label), true) => cell.left(Role::Group, label, width::of(label, table.locale)),
        (Some(label), false) => cell.right(Role::Group, label, Some(label.len())),
    }
}

/// Whether the group would be written just as the user is.
fn group_repeats_user(row: &Row<'_>, owners: &Owners) -> bool {
    let Some(common) = row.details().map(|details| details.common) else {
        return true;
    };
    let name = name_of(Class::User, owners, common.user);
    name == name_of(Class::Group, owners, common.group)
        && (name.is_some() || common.user == common.group)
}

/// The name as `--truncate-owner-after` cuts it, if it is too long.
fn shorten(table: &Table<'_>, name: &[u8]) -> Option<Vec<u8>> {
    let characters = table.style.owner_limit?;
    let kept = table.locale.charset().characters(name).take(characters);
    let length: usize = kept.map(|(character, _)| character.length).sum();
    (length < name.len()).then(|| [&name[..length], table.style.owner_marker].concat())
}

fn measure(table: &mut Table<'_>, rows: Rows<'_>, owners: &Owners, class: Class) -> usize {
    let mut widest = 0;
    let mut previous = None;
    for id in rows
        .iter()
        .filter_map(|row| Some(class.id(row.details()?.common)))
    {
        if previous.replace(id) != Some(id) {
            let width = name_of(class, owners, id).map_or(digit_count(id.into()), |name| {
                let short = shorten(table, name);
                width::of(short.as_deref().unwrap_or(name), table.locale).unwrap_or(0)
            });
            widest = widest.max(width);
        }
        if table.style.mutes_common_values {
            table.measurements.owners[class as usize].count(id);
        }
    }
    widest
}

/// A name is aligned to the left, and a number to the right.
fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, class: Class) {
    let role = match class {
        Class::User => Role::User,
        Class::Group => Role::Group,
    };
    let Some(id) = cell.row.details().map(|details| class.id(details.common)) else {
        return cell.placeholder(role, UNKNOWN, Side::Left);
    };
    let may_be_blank = class == Class::Group && table.style.switches.smart_group;
    if may_be_blank && group_repeats_user(cell.row, cell.owners) {
        return cell.pad(Some(0));
    }
    let role = table.muted_if(table.measurements.owners[class as usize].is(id), role);
    let Some(name) = name_of(class, cell.owners, id) else {
        return cell.number(role, Some(id.into()));
    };
    let short = shorten(table, name);
    let name = short.as_deref().unwrap_or(name);
    cell.left(role, name, width::of(name, table.locale));
}
