//! The last commit that touched an entry.

use super::cell::{Table, UNANSWERED};
use super::field::Field;
use crate::entry::Commit;
use crate::facts::Facts;
use crate::row::Row;
use crate::text::theme::Role;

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
    ..Field::text("committed", "Committed", Facts::COMMIT, |table, row, _| {
        let Some(commit) = row.commit().filter(|_| !row.is_unanswered(Facts::COMMIT)) else {
            return push(table, row, Role::Date, |_| b"");
        };
        table.commit_times.push(&mut table.scratch, commit.time);
        let age = table.commit_times.age(commit.time);
        Some(table.age_role(age))
    })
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
