//! The four times of a file, and the latest one below a directory.

use super::cell::{Cell, TOUCHED_COLUMN, Table};
use super::field::Field;
use crate::entry::{Owners, Timestamp};
use crate::facts::{Facts, TimeField};
use crate::row::{Row, Rows};
use crate::text::theme::Role;
use crate::text::width;

pub const MODIFIED: Field = own::<{ TimeField::Modification as usize }>("modified", "Modified");
pub const ACCESSED: Field = own::<{ TimeField::Access as usize }>("accessed", "Accessed");
pub const CHANGED: Field = own::<{ TimeField::Change as usize }>("changed", "Changed");
pub const CREATED: Field = own::<{ TimeField::Birth as usize }>("created", "Created");

pub const TOUCHED: Field = Field {
    priority: MODIFIED.priority,
    json_keys: Some(|object, row, _| {
        if let Some(time) = row.touched() {
            object.time_and_epoch("touched", time);
        }
    }),
    ..Field::custom(
        "touched",
        "Touched",
        Facts::TOUCHED,
        |table, rows, _| measure(table, rows, None),
        |table, cell| write(table, cell, None),
    )
};

/// The field for the time at this index of [`TimeField::ALL`].
const fn own<const INDEX: usize>(name: &'static str, title: &'static str) -> Field {
    let measure = |table: &mut Table<'_>, rows: Rows<'_>, _: &Owners| {
        measure(table, rows, Some(TimeField::ALL[INDEX]))
    };
    let write = |table: &mut Table<'_>, cell: &mut Cell<'_, '_>| {
        write(table, cell, Some(TimeField::ALL[INDEX]))
    };
    let needs = Facts::of_time(TimeField::ALL[INDEX]);
    Field {
        priority: Some(5),
        ..Field::custom(name, title, needs, measure, write)
    }
}

/// The row's time `which`, or with `None` the latest time below a directory.
fn time_of(row: &Row<'_>, which: Option<TimeField>) -> Option<Timestamp> {
    which.map_or_else(|| row.touched(), |which| row.time(which))
}

fn column_of(which: Option<TimeField>) -> usize {
    which.map_or(TOUCHED_COLUMN, |which| which as usize)
}

/// Leaves a time in the scratch buffer, and returns its width. A style can hold colour sequences.
fn format(table: &mut Table<'_>, time: Timestamp) -> usize {
    table.scratch.clear();
    table.timestamps.push(&mut table.scratch, time);
    width::without_escapes(&table.scratch, table.locale)
}

fn measure(table: &mut Table<'_>, rows: Rows<'_>, which: Option<TimeField>) -> usize {
    let mut widest = 0;
    if table.style.aligns_times || table.style.color_scale.is_relative {
        for time in rows.iter().filter_map(|row| time_of(&row, which)) {
            if table.style.aligns_times {
                widest = widest.max(format(table, time));
            }
            if time != Timestamp::UNKNOWN {
                table.note_time(column_of(which), time);
            }
        }
    }
    widest
}

fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, which: Option<TimeField>) {
    let time = time_of(cell.row, which).unwrap_or(Timestamp::UNKNOWN);
    if cell.is_plain && time == Timestamp::UNKNOWN {
        return;
    }
    if cell.width == 0 && cell.theme.is_none() {
        return table.timestamps.push(&mut cell.out.buffer, time);
    }
    let width = format(table, time);
    let role = match time {
        Timestamp::UNKNOWN => Role::Date,
        _ => table.time_role(column_of(which), time),
    };
    cell.left(role, &table.scratch, Some(width));
}
