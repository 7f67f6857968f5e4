//! How many files a sequence has, and how many numbers between them it lacks.

use super::cell::{Cell, Table};
use super::field::{Field, NAME, Side};
use crate::bytes::number;
use crate::entry::{Entry, Sequence};
use crate::facts::Facts;
use crate::render::formats::json_object::Object;
use crate::text::theme::Role;

pub const COUNT: Field = Field {
    name: "count",
    title: "Count",
    title_side: Side::Right,
    needs: Facts::empty(),
    measure: |_, entries, _| measure(entries, count),
    write: |table, cell| write(table, cell, count),
    keys: Some(|object, entry, _| {
        if let Some(sequence) = entry.sequence() {
            add_keys(object, sequence);
        }
    }),
    is_sparse: true,
    ..NAME
};

pub const MISSING: Field = Field {
    name: "missing",
    title: "Missing",
    measure: |_, entries, _| measure(entries, missing),
    write: |table, cell| write(table, cell, missing),
    keys: None,
    ..COUNT
};

type Figure = fn(&Sequence<'_>) -> u128;

fn count(sequence: &Sequence<'_>) -> u128 {
    sequence.count as u128
}

fn missing(sequence: &Sequence<'_>) -> u128 {
    sequence.missing()
}

fn measure(entries: &[Entry<'_>], figure: Figure) -> usize {
    let largest = entries.iter().filter_map(Entry::sequence).map(figure).max();
    largest.map_or(0, |largest| number::decimal(largest).len())
}

fn write(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, figure: Figure) {
    table.scratch.clear();
    if let Some(sequence) = cell.entry.sequence() {
        number::push(&mut table.scratch, figure(sequence));
    }
    cell.right(Role::Number, &table.scratch, Some(table.scratch.len()));
}

fn add_keys(object: &mut Object<'_>, sequence: &Sequence<'_>) {
    let mut object = Object::open(object.value("sequence"));
    object.number("first", sequence.ranges.first().map_or(0, |range| range[0]));
    object.number("last", sequence.ranges.last().map_or(0, |range| range[1]));
    object.number("count", sequence.count);
    object.list("missing", sequence.gaps(), |out, [first, last]| {
        out.extend(
            [
                b"[",
                &number::decimal(first)[..],
                b",",
                &number::decimal(last),
                b"]",
            ]
            .concat(),
        );
    });
    object.close();
}
