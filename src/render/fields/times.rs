//! The four times of a file, and the latest one below a directory.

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
    measure: |table, entries, _| measure(table, entries, Which::Own(TimeField::Modification)),
    write: |table, cell| write(table, cell, Which::Own(TimeField::Modification)),
    ..NAME
};

pub const ACCESSED: Field = Field {
    name: "accessed",
    title: "Accessed",
    needs: Facts::of_time(TimeField::Access),
    measure: |table, entries, _| measure(table, entries, Which::Own(TimeField::Access)),
    write: |table, cell| write(table, cell, Which::Own(TimeField::Access)),
    ..MODIFIED
};

pub const CHANGED: Field = Field {
    name: "changed",
    title: "Changed",
    needs: Facts::of_time(TimeField::Change),
    measure: |table, entries, _| measure(table, entries, Which::Own(TimeField::Change)),
    write: |table, cell| write(table, cell, Which::Own(TimeField::Change)),
    ..MODIFIED
};

pub const CREATED: Field = Field {
    name: "created",
    title: "Created",
    needs: Facts::of_time(TimeField::Birth),
    measure: |table, entries, _| measure(table, entries, Which::Own(TimeField::Birth)),
    write: |table, cell| write(table, cell, Which::Own(TimeField::Birth)),
    ..MODIFIED
};

pub const TOUCHED: Field = Field {
    name: "touched",
    title: "Touched",
    needs: Facts::TOUCHED,
    measure: |table, entries, _| measure(table, entries, Which::Below),
    write: |table, cell| write(table, cell, Which::Below),
    keys: Some(|object, entry, _| {
        if let Some(time) = entry.touched() {
            object.time("touched", time);
            object.epoch("touched", time);
        }
    }),
    ..MODIFIED
};

/// Which time a field shows.
#[derive(Clone, Copy)]
enum Which {
    Own(TimeField),
    Below,
}

fn time_of(entry: &Entry<'_>, which: Which) -> Timestamp {
    let time = match which {
        Which::Own(time) => entry.time(time),
        Which::Below => entry.touched(),
    };
    time.unwrap_or(Timestamp::UNKNOWN)
}

/// Leaves a time in the scratch buffer, and returns its width. A style can hold colour sequences.
fn format(table: &mut Table<'_>, time: Timestamp) -> usize {
    table.scratch.clear();
    table.timestamps.push(&mut table.scratch, time);
    width::without_escapes(&table.scratch, table.locale)
}

fn measure(table: &mut Table<'_>, entries: &[Entry<'_>], which: Which) -> usize {
    let mut widest = 0;
    if table.style.aligns_times || table.style.color_scale.is_relative {
        for entry in entries.iter().filter(|entry| entry.details().is_some()) {
            let time = time_of(entry, which);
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

fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, which: Which) {
    let time = time_of(cell.entry, which);
    if cell.is_plain && time == Timestamp::UNKNOWN {
        return;
    }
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
