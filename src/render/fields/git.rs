//! What git says about an entry.

use super::cell::{Cell, Table};
use super::field::{Field, NAME};
use crate::config::Facts;
use crate::entry::GitStatus;
use crate::text::theme::Role;

pub const STATUS: Field = Field {
    name: "git",
    title: "Git",
    needs: Facts::GIT,
    measure: |_, entries, _| {
        let is_tracked = entries.iter().any(|entry| entry.git != GitStatus::NONE);
        if is_tracked { LETTERS } else { 0 }
    },
    write: write_status,
    is_sparse: true,
    is_short: true,
    ..NAME
};

const LETTERS: usize = 2;

fn write_status(_: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let status = cell.entry.git;
    let roles = match status {
        GitStatus::NONE | GitStatus::CLEAN => return cell.pad(Some(0)),
        GitStatus::UNTRACKED => [Role::GitUntracked; 2],
        GitStatus::IGNORED => [Role::GitIgnored; 2],
        GitStatus([b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D']) => [Role::GitUnstaged; 2],
        _ => [Role::GitStaged, Role::GitUnstaged],
    };
    for (role, letter) in roles.into_iter().zip(status.0) {
        cell.text(role, &[letter]);
    }
    cell.pad(Some(LETTERS));
}
