//! The last commit that touched an entry.

use super::cell::{COMMITTED_COLUMN, Cell, Table, UNANSWERED};
use super::field::Field;
use crate::entry::{Commit, Owners, Timestamp};
use crate::facts::Facts;
use crate::row::{Row, Rows};
use crate::text::theme::Role;
use crate::text::width;

const LEAST_AUTHOR: usize = 8;
const LEAST_SUBJECT: usize = 12;

type Part = fn(&Commit) -> &[u8];

pub const HASH: Field = Field {
    json_keys: Some(|object, row, _| {
        if let Some(commit) = row.commit() {
            object.text("git_commit", &commit.hash);
            object.text("git_author", &commit.author);
            object.text("git_subject", &commit.subject);
            object.time_and_epoch("git_time", commit.time);
        }
    }),
    is_hidden_if_empty: true,
    ..Field::text("commit", "Commit", Facts::COMMIT, |table, row, _| {
        push(table, row, Role::Muted, |commit| &commit.hash)
    })
};

pub const WHO: Field = Field {
    priority: Some(3),
    least_width: Some(LEAST_AUTHOR),
    is_hidden_if_empty: true,
    ..Field::text("who", "Who", Facts::COMMIT, |table, row, _| {
        push(table, row, Role::User, |commit| &commit.author)
    })
};

pub const COMMITTED: Field = Field {
    priority: Some(6),
    is_hidden_if_empty: true,
    ..Field::custom(
        "committed",
        "Committed",
        Facts::COMMIT,
        measure_times,
        write_time,
    )
};

pub const SUBJECT: Field = Field {
    least_width: Some(LEAST_SUBJECT),
    is_hidden_if_empty: true,
    ..Field::text("subject", "Subject", Facts::COMMIT, |table, row, _| {
        push(table, row, Role::Subject, |commit| &commit.subject)
    })
};

fn push(table: &mut Table<'_>, row: &Row<'_>, role: Role, part: Part) -> Option<Role> {
    match row.is_unanswered(Facts::COMMIT) {
        true => table.push_untrusted(UNANSWERED),
        false => table.push_untrusted(part(row.commit()?)),
    }
    Some(role)
}

/// Leaves a row's cell in the scratch buffer, and returns the commit's time and the cell's width.
fn format_time(table: &mut Table<'_>, row: &Row<'_>) -> (Option<Timestamp>, usize) {
    table.scratch.clear();
    if row.is_unanswered(Facts::COMMIT) {
        table.scratch.extend_from_slice(UNANSWERED);
        return (None, UNANSWERED.len());
    }
    let time = row.commit().map(|commit| commit.time);
    if let Some(time) = time {
        table.commit_times.push(&mut table.scratch, time);
    }
    (time, width::without_escapes(&table.scratch, table.locale))
}

fn measure_times(table: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let mut widest = 0;
    for row in rows.iter() {
        let (time, width) = format_time(table, &row);
        widest = widest.max(width);
        if let Some(time) = time.filter(|&time| time != Timestamp::UNKNOWN) {
            table.note_time(COMMITTED_COLUMN, time);
        }
    }
    widest
}

fn write_time(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let (time, width) = format_time(table, cell.row);
    if table.scratch.is_empty() {
        return cell.pad(Some(0));
    }
    let role = time.map_or(Role::Date, |time| table.time_role(COMMITTED_COLUMN, time));
    cell.left(role, &table.scratch, Some(width));
}
