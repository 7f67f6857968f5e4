//! Whom a file belongs to: user, group, author and security context.

use super::cell::{Cell, Table, UNKNOWN};
use super::field::{Field, Keeping, NAME, Side};
use crate::bytes::number::digit_count;
use crate::entry::{Entry, OwnerNames, Owners};
use crate::facts::Facts;
use crate::text::theme::Role;
use crate::text::width;

pub const USER: Field = Field {
    name: "user",
    title: "User",
    needs: Facts::USER,
    keeping: Keeping::GoesThird,
    measure: |table, entries, owners| measure(table, entries, owners, Owner::User),
    write: |table, cell| write(table, cell, Owner::User),
    is_steady: true,
    ..NAME
};

pub const GROUP: Field = Field {
    name: "group",
    title: "Group",
    needs: Facts::GROUP,
    keeping: Keeping::GoesSecond,
    measure: |table, entries, owners| measure(table, entries, owners, Owner::Group),
    write: |table, cell| write(table, cell, Owner::Group),
    is_telling: |entry, owners| !group_repeats_user(entry, owners),
    is_steady: true,
    ..NAME
};

/// On Linux, the author is the owner.
pub const AUTHOR: Field = Field {
    name: "author",
    title: "Author",
    ..USER
};

pub const CONTEXT: Field = Field {
    name: "context",
    title: "Context",
    needs: Facts::LABEL,
    measure: |_, entries, _| {
        let examined = entries.iter().filter(|entry| entry.details().is_some());
        examined
            .map(|entry| label_of(entry).len())
            .max()
            .unwrap_or(0)
    },
    write: |table, cell| {
        let label = label_of(cell.entry);
        if cell.is_plain
            && cell
                .entry
                .extras()
                .is_none_or(|extras| extras.security_label.is_none())
        {
            return;
        }
        if table.is_long {
            cell.left(Role::Group, label, width::of(label, table.locale));
        } else {
            cell.right(Role::Group, label, Some(label.len()));
        }
    },
    is_short: true,
    ..NAME
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    User,
    Group,
}

impl Owner {
    fn id(self, entry: &Entry<'_>) -> Option<u32> {
        let common = entry.details()?.common;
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

fn label_of<'a>(entry: &Entry<'a>) -> &'a [u8] {
    let label = entry.extras().and_then(|extras| extras.security_label);
    label.unwrap_or(UNKNOWN)
}

/// Whether the group would be written just as the user is.
fn group_repeats_user(entry: &Entry<'_>, owners: &Owners) -> bool {
    let Some(common) = entry.details().map(|details| details.common) else {
        return true;
    };
    let name = Owner::User.name(owners, common.user);
    name == Owner::Group.name(owners, common.group)
        && (name.is_some() || common.user == common.group)
}

/// What `--truncate-owner-after` makes of a name, if that is too long.
fn shorten(table: &Table<'_>, name: &[u8]) -> Option<Vec<u8>> {
    let characters = table.style.owner_limit?;
    let kept = table.locale.charset().characters(name).take(characters);
    let length: usize = kept.map(|(character, _)| character.length).sum();
    (length < name.len()).then(|| [&name[..length], table.style.owner_marker].concat())
}

fn measure(table: &mut Table<'_>, entries: &[Entry<'_>], owners: &Owners, owner: Owner) -> usize {
    let mut widest = 0;
    let mut previous = None;
    for id in entries.iter().filter_map(|entry| owner.id(entry)) {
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
            Owner::User => &mut table.findings.users,
            Owner::Group => &mut table.findings.groups,
        };
        for id in entries.iter().filter_map(|entry| owner.id(entry)) {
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
    let Some(id) = owner.id(cell.entry) else {
        return cell.placeholder(role, UNKNOWN, Side::Left);
    };
    if owner == Owner::Group
        && table.style.switches.smart_group
        && group_repeats_user(cell.entry, cell.owners)
    {
        return cell.pad(Some(0));
    }
    let is_usual = match owner {
        Owner::User => table.findings.users.is(id),
        Owner::Group => table.findings.groups.is(id),
    };
    let role = table.muted_if(is_usual, role);
    let Some(name) = owner.name(cell.owners, id) else {
        return cell.number(role, Some(id.into()));
    };
    let short = shorten(table, name);
    let name = short.as_deref().unwrap_or(name);
    cell.left(role, name, width::of(name, table.locale));
}
