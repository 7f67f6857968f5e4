//! The last commit that touched an entry.

use super::cell::{Cell, Table, UNANSWERED};
use super::field::{Field, Keeping, NAME};
use crate::entry::{Commit, Entry};
use crate::facts::Facts;
use crate::render::scale;
use crate::text::theme::Role;
use crate::text::{shorten, width};

const LEAST_SUBJECT: usize = 12;

pub const HASH: Field = Field {
    name: "commit",
    title: "Commit",
    needs: Facts::COMMIT,
    measure: |table, entries, _| measure(table, entries, push_hash),
    write: |table, cell| write(table, cell, push_hash, Role::Usual),
    keys: Some(|object, entry, _| {
        if let Some(commit) = entry.commit() {
            object.text("git_commit", &commit.hash);
            object.text("git_author", &commit.author);
            object.text("git_subject", &commit.subject);
            object.time("git_time", commit.time);
            object.epoch("git_time", commit.time);
        }
    }),
    is_sparse: true,
    ..NAME
};

pub const WHO: Field = Field {
    name: "who",
    title: "Who",
    keeping: Keeping::GoesThird,
    measure: |table, entries, _| measure(table, entries, push_author),
    write: |table, cell| write(table, cell, push_author, Role::User),
    keys: None,
    ..HASH
};

pub const COMMITTED: Field = Field {
    name: "committed",
    title: "Committed",
    keeping: Keeping::GoesLast,
    measure: |table, entries, _| measure(table, entries, push_time),
    write: |table, cell| {
        let age = cell
            .entry
            .commit()
            .map_or(0, |commit| table.commit_times.age(commit.time));
        let role = scale::age_role(table.style.color_scale, &table.findings.ages, age);
        write(table, cell, push_time, role);
    },
    ..WHO
};

pub const SUBJECT: Field = Field {
    name: "subject",
    title: "Subject",
    keeping: Keeping::Stays,
    least_width: Some(LEAST_SUBJECT),
    measure: |table, entries, _| measure(table, entries, push_subject),
    write: |table, cell| write(table, cell, push_subject, Role::Subject),
    ..WHO
};

/// Appends one part of a commit to the scratch buffer.
type Push = fn(&mut Table<'_>, &Commit);

fn push_hash(table: &mut Table<'_>, commit: &Commit) {
    push_text(table, &commit.hash);
}

fn push_author(table: &mut Table<'_>, commit: &Commit) {
    push_text(table, &commit.author);
}

fn push_time(table: &mut Table<'_>, commit: &Commit) {
    table.commit_times.push(&mut table.scratch, commit.time);
}

fn push_subject(table: &mut Table<'_>, commit: &Commit) {
    push_text(table, &commit.subject);
}

/// A format for programs has its own way to keep text from a terminal.
fn push_text(table: &mut Table<'_>, text: &[u8]) {
    if table.style.is_plain {
        return table.scratch.extend_from_slice(text);
    }
    width::push_harmless(&mut table.scratch, text, table.locale);
}

fn format(table: &mut Table<'_>, entry: &Entry<'_>, push: Push) -> usize {
    table.scratch.clear();
    if entry.is_unanswered(Facts::COMMIT) {
        table.scratch.extend_from_slice(UNANSWERED);
    } else if let Some(commit) = entry.commit() {
        push(table, commit);
    }
    width::without_escapes(&table.scratch, table.locale)
}

fn measure(table: &mut Table<'_>, entries: &[Entry<'_>], push: Push) -> usize {
    entries
        .iter()
        .map(|entry| format(table, entry, push))
        .max()
        .unwrap_or(0)
}

fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, push: Push, role: Role) {
    let mut columns = format(table, cell.entry, push);
    if cell.width > 0 && columns > cell.width {
        shorten::clip(&mut table.scratch, 0, cell.width, table.locale);
        columns = width::without_escapes(&table.scratch, table.locale);
    }
    match columns {
        0 => cell.pad(Some(0)),
        _ => cell.left(role, &table.scratch, Some(columns)),
    }
}
