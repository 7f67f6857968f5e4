//! The space that an entry takes on the disk: as a size, as inodes, as a percentage and as a bar.

use super::cell::{BLOCK_SIZE, Cell, Side, Table};
use super::field::Field;
use crate::bytes::number;
use crate::entry::Measure;
use crate::facts::Facts;
use crate::row::{Row, Rows, Subject};
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const USAGE: Field = Field {
    side: Side::Right,
    json_keys: Some(|object, row, _| {
        if let Some(sums) = row.details().and(row.sums()) {
            object.number("usage", sums.blocks * u128::from(BLOCK_SIZE));
        }
    }),
    suits_short_formats: true,
    ..Field::custom(
        "usage",
        "Usage",
        Facts::USAGE,
        |table, rows, _| measure_total(table, rows, Measure::Blocks),
        |table, cell| write_total(table, cell, Measure::Blocks),
    )
};

pub const ITEMS: Field = Field {
    side: Side::Right,
    json_keys: Some(|object, row, _| {
        if let Some(sums) = row.details().and(row.sums()) {
            object.number("items", sums.inodes);
        }
    }),
    suits_short_formats: true,
    ..Field::custom(
        "items",
        "Items",
        Facts::USAGE,
        |table, rows, _| measure_total(table, rows, Measure::Inodes),
        |table, cell| write_total(table, cell, Measure::Inodes),
    )
};

pub const SHARE: Field = Field {
    side: Side::Right,
    priority: Some(2),
    suits_short_formats: true,
    ..Field::custom("share", "Share", Facts::USAGE, |_, _, _| 4, write_share)
};

pub const BAR: Field = Field {
    priority: Some(1),
    least_width: Some(LEAST_BAR_WIDTH),
    suits_short_formats: true,
    ..Field::custom("bar", "", Facts::USAGE, |_, _, _| BAR_WIDTH, write_bar)
};

const BAR_WIDTH: usize = 20;
const LEAST_BAR_WIDTH: usize = 6;

fn measure_total(table: &mut Table<'_>, rows: Rows<'_>, measure: Measure) -> usize {
    let is_partial = table.whole.error.is_some() || rows.iter().any(|row| row.is_partial());
    // The width is fixed, because the rows that sum omitted entries come later, and `1023K` is wider
    // than the larger `1.0M`.
    if measure == Measure::Blocks && [Scale::HUMAN, Scale::SI].contains(&table.style.usage_scale) {
        return usize::from(is_partial && table.is_screen) + "1023K".len();
    }
    let amounts = rows.iter().map(|row| row.amount(measure));
    let largest = amounts.fold(measure.of(&table.whole), u128::max);
    (table.format_usage(measure, largest, is_partial)).unwrap_or(0)
}

fn write_total(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, measure: Measure) {
    let Some(sums) = cell.row.sums() else {
        return cell.number(Role::Size, None);
    };
    let width = table.format_usage(measure, measure.of(&sums), cell.row.is_partial());
    cell.right(role_of(table, cell.row), &table.scratch, width);
}

fn role_of(table: &Table<'_>, row: &Row<'_>) -> Role {
    // The sum of the omitted rows is muted, so that it does not catch the eye.
    if matches!(row.subject, Subject::Omitted { .. }) {
        return Role::Muted;
    }
    match table.style.measure {
        Measure::Blocks => table.size_role(row.amount(Measure::Blocks) * u128::from(BLOCK_SIZE)),
        Measure::Inodes => Role::Size,
    }
}

/// An entry's share of the total, rounded to the nearest of `parts` equal parts.
fn share(table: &Table<'_>, row: &Row<'_>, parts: usize) -> usize {
    let whole = table.style.measure.of(&table.whole).max(1);
    let amount = row.amount(table.style.measure).min(whole);
    ((amount * parts as u128 + whole / 2) / whole) as usize
}

fn write_share(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let percent = share(table, cell.row, 100);
    let digits = number::decimal(percent);
    let role = match percent {
        0 => Role::Muted,
        _ => role_of(table, cell.row),
    };
    cell.right(role, &digits, Some(digits.len() + 1));
    if !table.style.is_plain {
        cell.text(role, b"%");
    }
}

/// Draws an entry's bar. A pipe gets dots for the rest, so that the cell is always one word.
fn write_bar(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let width = if cell.width == 0 {
        BAR_WIDTH
    } else {
        cell.width
    };
    let [full, rest] = match (table.locale.charset().is_utf8(), table.is_screen) {
        (true, true) => ["█", ""],
        (true, false) => ["■", "·"],
        (false, true) => ["#", ""],
        (false, false) => ["#", "."],
    };
    let eighths = match full {
        "█" => share(table, cell.row, 8 * width),
        _ => 8 * share(table, cell.row, width),
    };
    let length = eighths.div_ceil(8);
    let reach = if table.is_screen { length } else { width };
    let bar = [&full.repeat(eighths / 8), EIGHTHS[eighths % 8]].concat();
    cell.text(role_of(table, cell.row), bar.as_bytes());
    cell.text(Role::Muted, rest.repeat(reach - length).as_bytes());
    cell.out.pad(width - reach);
}
