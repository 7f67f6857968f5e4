//! Whom a file belongs to: user, group, author and security context.

use super::cell::{Cell, Side, Table, UNKNOWN};
use super::field::Field;
use crate::bytes::number::digit_count;
use crate::entry::{OwnerNames, Owners};
use crate::facts::Facts;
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
        |table, rows, owners| measure(table, rows, owners, Owner::User),
        |table, cell| write(table, cell, Owner::User),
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
        |table, rows, owners| measure(table, rows, owners, Owner::Group),
        |table, cell| write(table, cell, Owner::Group),
    )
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
        measure_contexts,
        write_context,
    )
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    User,
    Group,
}

impl Owner {
    fn id(self, row: &Row<'_>) -> Option<u32> {
        let common = row.details()?.common;
        Some(match self {
            Self::User => common.user,
            Self::Group => common.group,
        })
    }

    fn name(self, owners: &Owners, id: u32) -> Option<&[u8]> {
        let names: &OwnerNames = match self {
            Self::User => &owners.users,
            Self::Group => &owners.groups,
        };
        names.get(&id)?.as_deref()
    }
}

fn context_of<'a>(row: &Row<'a>) -> Option<&'a [u8]> {
    row.entry()?.extras()?.security_label
}

fn measure_contexts(_: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let known = rows.iter().filter(|row| row.details().is_some());
    known
        .map(|row| context_of(&row).unwrap_or(UNKNOWN).len())
        .fold(0, usize::max)
}

fn write_context(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let side = if table.is_long {
        Side::Left
    } else {
        Side::Right
    };
    match context_of(cell.row) {
        None => cell.placeholder(Role::Group, UNKNOWN, side),
        Some(context) if table.is_long => {
            cell.left(Role::Group, context, width::of(context, table.locale))
        }
        Some(context) => cell.right(Role::Group, context, Some(context.len())),
    }
}

/// Whether the group would be written just as the user is.
fn group_repeats_user(row: &Row<'_>, owners: &Owners) -> bool {
    let Some(common) = row.details().map(|details| details.common) else {
        return true;
    };
    let name = Owner::User.name(owners, common.user);
    name == Owner::Group.name(owners, common.group)
        && (name.is_some() || common.user == common.group)
}

/// The name as `--truncate-owner-after` cuts it, if it is too long.
fn shorten(table: &Table<'_>, name: &[u8]) -> Option<Vec<u8>> {
    let characters = table.style.owner_limit?;
    let kept = table.locale.charset().characters(name).take(characters);
    let length: usize = kept.map(|(character, _)| character.length).sum();
    (length < name.len()).then(|| [&name[..length], table.style.owner_marker].concat())
}

fn measure(table: &mut Table<'_>, rows: Rows<'_>, owners: &Owners, owner: Owner) -> usize {
    let mut widest = 0;
    let mut previous = None;
    for id in rows.iter().filter_map(|row| owner.id(&row)) {
        if previous.replace(id) != Some(id) {
            let width = match owner.name(owners, id) {
                Some(name) => {
                    let short = shorten(table, name);
                    width::of(short.as_deref().unwrap_or(name), table.locale).unwrap_or(0)
                }
                None => digit_count(id.into()),
            };
            widest = widest.max(width);
        }
    }
    if table.style.mutes_common_values {
        let majority = match owner {
            Owner::User => &mut table.measurements.users,
            Owner::Group => &mut table.measurements.groups,
        };
        for id in rows.iter().filter_map(|row| owner.id(&row)) {
            majority.count(id);
        }
    }
    widest
}

/// A name is aligned to the left, and a number to the right.
fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, owner: Owner) {
    let role = match owner {
        Owner::User => Role::User,
        Owner::Group => Role::Group,
    };
    let Some(id) = owner.id(cell.row) else {
        return cell.placeholder(role, UNKNOWN, Side::Left);
    };
    if owner == Owner::Group
        && table.style.switches.smart_group
        && group_repeats_user(cell.row, cell.owners)
    {
        return cell.pad(Some(0));
    }
    let is_usual = match owner {
        Owner::User => table.measurements.users.is(id),
        Owner::Group => table.measurements.groups.is(id),
    };
    let role = table.muted_if(is_usual, role);
    let Some(name) = owner.name(cell.owners, id) else {
        return cell.number(role, Some(id.into()));
    };
    let short = shorten(table, name);
    let name = short.as_deref().unwrap_or(name);
    cell.left(role, name, width::of(name, table.locale));
}
