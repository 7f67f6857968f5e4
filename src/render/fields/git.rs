//! What git says about an entry.

use super::cell::{Cell, Table, UNKNOWN};
use super::field::Field;
use crate::bytes::number;
use crate::entry::{GitStatus, Owners, Repository};
use crate::facts::Facts;
use crate::render::json_object::Object;
use crate::row::{Row, Rows};
use crate::text::theme::Role;

pub const STATUS: Field = Field {
    json_keys: Some(|object, row, _| {
        if row.git().is_answer() {
            object.text("git", &row.git().0);
        }
        if let Some(path) = row.lookups().and_then(|lookups| lookups.renamed_from) {
            object.file_name("git_renamed_from", path);
        }
    }),
    is_hidden_if_empty: true,
    suits_short_formats: true,
    ..Field::custom("git", "Git", Facts::GIT, measure_statuses, write_status)
};

pub const REPOSITORY: Field = Field {
    json_keys: Some(add_repository_keys),
    is_hidden_if_empty: true,
    suits_short_formats: true,
    ..Field::text("repo", "Repo", Facts::REPOSITORY, push_repository)
};

const LETTERS: usize = 2;

/// The character after the branch's name. Git allows neither `*` nor `~` in a branch's name.
fn mark(table: &Table<'_>, repository: Repository<'_>) -> Option<u8> {
    match repository.status {
        GitStatus::UNANSWERED => Some(b'~'),
        _ if table.style.switches.branch_only => None,
        GitStatus::CLEAN => None,
        GitStatus::MAYBE_DIRTY => Some(b'~'),
        _ => Some(b'*'),
    }
}

fn push_repository(table: &mut Table<'_>, row: &Row<'_>, _: &Owners) -> Option<Role> {
    let repository = row.lookups()?.repository?;
    let mark = mark(table, repository);
    table.push_untrusted(repository.branch);
    table.scratch.extend(mark);
    let arrows = table.locale.sign([" ↑", " ↓"], [" +", " -"]);
    let upstream = repository.upstream;
    if repository.has_commits && upstream.is_none() && !table.style.switches.branch_only {
        table
            .scratch
            .extend([arrows[0].as_bytes(), UNKNOWN].concat());
    }
    let distance = upstream.and_then(|upstream| upstream.distance);
    for (arrow, commits) in arrows.into_iter().zip(distance.unwrap_or_default()) {
        if commits > 0 {
            table.scratch.extend_from_slice(arrow.as_bytes());
            number::push(&mut table.scratch, commits);
        }
    }
    Some(mark.map_or(Role::GitBranch, |_| Role::GitUnstaged))
}

fn add_repository_keys(object: &mut Object<'_>, row: &Row<'_>, _: &Owners) {
    let repository = row.lookups().and_then(|lookups| lookups.repository);
    let Some(repository) = repository.filter(|repository| repository.status.is_answer()) else {
        return;
    };
    object.file_name("git_branch", repository.branch);
    let is_dirty: &[u8] = match repository.status {
        GitStatus::CLEAN => b"false",
        GitStatus::MAYBE_DIRTY => b"null",
        _ => b"true",
    };
    object.value("git_dirty").extend_from_slice(is_dirty);
    let Some(upstream) = repository.upstream else {
        return object.null("git_upstream");
    };
    object.file_name("git_upstream", upstream.name);
    if let Some([ahead, behind]) = upstream.distance {
        object.number("git_ahead", ahead);
        object.number("git_behind", behind);
    }
}

fn measure_statuses(_: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    LETTERS * usize::from(rows.iter().any(|row| row.git().is_answer()))
}

fn write_status(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let status = cell.row.git();
    let roles = match status {
        GitStatus::NONE | GitStatus::CLEAN => return cell.pad(Some(0)),
        GitStatus::UNTRACKED => [Role::GitUntracked; 2],
        GitStatus::IGNORED => [Role::GitIgnored; 2],
        GitStatus([b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D']) => [Role::GitDeleted; 2],
        _ => [Role::GitStaged, Role::GitUnstaged],
    };
    for (role, letter) in roles.into_iter().zip(status.0) {
        match letter {
            b'D' => cell.text(Role::GitDeleted, b"D"),
            // In a grid, a blank would leave the other letter adrift between two names.
            b' ' if table.is_screen && table.is_grid => {
                cell.text(Role::Muted, table.locale.sign("·", ".").as_bytes());
            }
            _ => cell.text(role, &[letter]),
        }
    }
    cell.pad(Some(LETTERS));
}
