//! The four times of a file.

use super::cell::{Cell, Table};
use super::field::{Field, Keeping, NAME};
use crate::entry::{Entry, Timestamp};
use crate::facts::{Facts, TimeField};
use crate::render::scale;
use crate::text::theme::Role;
use crate::text::width;

pub const MODIFIED: Field = Field {
    name: "modified",
    title: "Modified",
    needs: Facts::of_time(TimeField::Modification),
    keeping: Keeping::GoesFifth,
    measure: |table, entries, _| measure(table, entries, TimeField::Modification),
    write: |table, cell| write(table, cell, TimeField::Modification),
    ..NAME
};

pub const ACCESSED: Field = Field {
    name: "accessed",
    title: "Accessed",
    needs: Facts::of_time(TimeField::Access),
    measure: |table, entries, _| measure(table, entries, TimeField::Access),
    write: |table, cell| write(table, cell, TimeField::Access),
    ..MODIFIED
};

pub const CHANGED: Field = Field {
    name: "changed",
    title: "Changed",
    needs: Facts::of_time(TimeField::Change),
    measure: |table, entries, _| measure(table, entries, TimeField::Change),
    write: |table, cell| write(table, cell, TimeField::Change),
    ..MODIFIED
};

pub const CREATED: Field = Field {
    name: "created",
    title: "Created",
    needs: Facts::of_time(TimeField::Birth),
    measure: |table, entries, _| measure(table, entries, TimeField::Birth),
    write: |table, cell| write(table, cell, TimeField::Birth),
    ..MODIFIED
};

fn time_of(table: &Table<'_>, entry: &Entry<'_>, which: TimeField) -> Timestamp {
    let Some(details) = entry.details() else {
        return Timestamp::UNKNOWN;
    };
    if which == table.style.time {
        return details.time;
    }
    let times = entry.extras().and_then(|extras| extras.times);
    times.map_or(Timestamp::UNKNOWN, |times| times[which as usize])
}

/// Leaves a time in the scratch buffer, and returns its width. A style can hold colour sequences.
fn format(table: &mut Table<'_>, time: Timestamp) -> usize {
    table.scratch.clear();
    table.timestamps.push(&mut table.scratch, time);
    width::without_escapes(&table.scratch, table.locale)
}

fn measure(table: &mut Table<'_>, entries: &[Entry<'_>], which: TimeField) -> usize {
    let mut widest = 0;
    if table.style.aligns_times || table.style.color_scale.is_relative {
        for entry in entries.iter().filter(|entry| entry.details().is_some()) {
            let time = time_of(table, entry, which);
            if table.style.aligns_times {
                widest = widest.max(format(table, time));
            }
            if time != Timestamp::UNKNOWN {
                table.findings.ages.include(table.timestamps.age(time));
            }
        }
    }
    widest
}

fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, which: TimeField) {
    let time = time_of(table, cell.entry, which);
    if cell.width == 0 && cell.theme.is_none() {
        return table.timestamps.push(&mut cell.out.buffer, time);
    }
    let width = format(table, time);
    let role = match time {
        Timestamp::UNKNOWN => Role::Date,
        _ => scale::age_role(
            table.style.color_scale,
            &table.findings.ages,
            table.timestamps.age(time),
        ),
    };
    cell.left(role, &table.scratch, Some(width));
}
