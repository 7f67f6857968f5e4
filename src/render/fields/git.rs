//! What git says about an entry.

use super::cell::{Cell, Table, UNKNOWN};
use super::field::{Field, NAME};
use crate::bytes::number;
use crate::entry::{Entry, GitStatus, Owners, Repository};
use crate::facts::Facts;
use crate::render::formats::json_object::Object;
use crate::text::theme::Role;
use crate::text::width;

pub const STATUS: Field = Field {
    name: "git",
    title: "Git",
    needs: Facts::GIT,
    measure: |_, entries, _| {
        let is_tracked = entries.iter().any(|entry| entry.git.is_answer());
        if is_tracked { LETTERS } else { 0 }
    },
    write: write_status,
    keys: Some(|object, entry, _| {
        if entry.git.is_answer() {
            object.text("git", &entry.git.0);
        }
        if let Some(path) = entry.lookups().and_then(|lookups| lookups.renamed_from) {
            object.file_name("git_renamed_from", path);
        }
    }),
    is_sparse: true,
    is_short: true,
    ..NAME
};

pub const REPOSITORY: Field = Field {
    name: "repo",
    title: "Repo",
    needs: Facts::REPOSITORY,
    measure: |table, entries, _| {
        let repositories = entries.iter().filter_map(repository_of);
        repositories
            .filter(|repository| repository.status.is_answer())
            .map(|repository| format(table, repository))
            .max()
            .unwrap_or(0)
    },
    write: write_repository,
    keys: Some(add_repository_keys),
    ..STATUS
};

const LETTERS: usize = 2;

fn repository_of<'a>(entry: &Entry<'a>) -> Option<Repository<'a>> {
    entry.lookups()?.repository
}

/// What follows the branch. Git allows neither character in a branch's name.
fn mark(table: &Table<'_>, repository: Repository<'_>) -> Option<u8> {
    match repository.status {
        GitStatus::UNANSWERED => Some(b'~'),
        _ if table.style.switches.branch_only => None,
        GitStatus::CLEAN => None,
        GitStatus::DOUBTFUL => Some(b'~'),
        _ => Some(b'*'),
    }
}

/// Leaves the branch in the scratch buffer, and returns its width.
fn format(table: &mut Table<'_>, repository: Repository<'_>) -> usize {
    table.scratch.clear();
    width::push_harmless(&mut table.scratch, repository.branch, table.locale);
    table.scratch.extend(mark(table, repository));
    let arrows = if table.locale.charset().is_utf8() {
        [" ↑", " ↓"]
    } else {
        [" +", " -"]
    };
    if repository.has_commits && repository.upstream.is_none() && !table.style.switches.branch_only
    {
        table.scratch.extend_from_slice(arrows[0].as_bytes());
        table.scratch.extend_from_slice(UNKNOWN);
    }
    let distance = repository
        .upstream
        .and_then(|upstream| upstream.distance)
        .unwrap_or_default();
    for (arrow, commits) in arrows
        .into_iter()
        .zip(distance)
        .filter(|&(_, commits)| commits > 0)
    {
        table.scratch.extend_from_slice(arrow.as_bytes());
        number::push(&mut table.scratch, commits);
    }
    width::without_escapes(&table.scratch, table.locale)
}

fn write_repository(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(repository) = repository_of(cell.entry) else {
        return cell.pad(Some(0));
    };
    let width = format(table, repository);
    let role = if mark(table, repository).is_some() {
        Role::GitUnstaged
    } else {
        Role::GitBranch
    };
    cell.left(role, &table.scratch, Some(width));
}

fn add_repository_keys(object: &mut Object<'_>, entry: &Entry<'_>, _: &Owners) {
    let Some(repository) = repository_of(entry).filter(|found| found.status.is_answer()) else {
        return;
    };
    object.file_name("git_branch", repository.branch);
    let is_dirty: &[u8] = match repository.status {
        GitStatus::CLEAN => b"false",
        GitStatus::DOUBTFUL => b"null",
        _ => b"true",
    };
    object.value("git_dirty").extend_from_slice(is_dirty);
    let Some(upstream) = repository.upstream else {
        return object.value("git_upstream").extend_from_slice(b"null");
    };
    object.file_name("git_upstream", upstream.name);
    if let Some([ahead, behind]) = upstream.distance {
        object.number("git_ahead", ahead);
        object.number("git_behind", behind);
    }
}

fn write_status(_: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let status = cell.entry.git;
    let roles = match status {
        GitStatus::NONE | GitStatus::CLEAN => return cell.pad(Some(0)),
        GitStatus::UNTRACKED => [Role::GitUntracked; 2],
        GitStatus::IGNORED => [Role::GitIgnored; 2],
        GitStatus([b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D']) => [Role::GitDeleted; 2],
        _ => [Role::GitStaged, Role::GitUnstaged],
    };
    for (role, letter) in roles.into_iter().zip(status.0) {
        cell.text(
            if letter == b'D' {
                Role::GitDeleted
            } else {
                role
            },
            &[letter],
        );
    }
    cell.pad(Some(LETTERS));
}
