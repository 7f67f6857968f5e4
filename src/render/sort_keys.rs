//! The values for the orders that go by what is printed: the width of a name, or a field's cell.

use super::fields::cell::{Cell, Side, Table};
use super::fields::{self};
use super::name::NameWriter;
use super::printer::Environment;
use crate::bytes::number;
use crate::config::{FieldId, SortKey};
use crate::entry::Owners;
use crate::row::Rows;
use crate::sort::{self, Rendered};

pub fn values(
    environment: Environment<'_>,
    key: SortKey,
    rows: Rows<'_>,
    owners: &Owners,
) -> Rendered {
    match key {
        SortKey::Field(id, _) => cells(environment, id, rows, owners),
        _ => widths(environment, rows),
    }
}

fn widths(Environment { config, locale, .. }: Environment<'_>, rows: Rows<'_>) -> Rendered {
    let mut names = NameWriter::new(config, locale);
    names.prepare(rows);
    let mut values = Rendered::default();
    for row in rows.iter() {
        values
            .bytes
            .extend((names.width(&row) as i32 ^ i32::MIN).to_be_bytes());
        values.ends.push(values.bytes.len());
    }
    values
}

fn cells(environment: Environment<'_>, id: FieldId, rows: Rows<'_>, owners: &Owners) -> Rendered {
    let field = fields::get(id);
    let mut table = Table::new(environment.config, environment.locale);
    let mut out = environment.output();
    let mut values = Rendered {
        // Only numbers are aligned to the right.
        are_texts: field.side == Side::Left,
        ..Rendered::default()
    };
    for row in rows.iter() {
        out.buffer.clear();
        let mut cell = Cell::new(&mut out, &table, &row, owners);
        (cell.theme, cell.is_plain) = (None, true);
        field.write_cell(&mut table, &mut cell);
        if values.are_texts {
            values.bytes.extend_from_slice(&out.buffer);
        } else {
            out.buffer.retain(u8::is_ascii_digit);
            // A row without a number comes after those with 0.
            let number = number::read_digits(&out.buffer, 10)
                .map_or(0, |(number, _)| number.saturating_add(1));
            sort::push_descending(&mut values.bytes, number);
        }
        values.ends.push(values.bytes.len());
    }
    values
}
