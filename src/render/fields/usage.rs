//! The space that an entry takes on the disk: as a size, as inodes, as a percentage and as a bar.

use super::cell::{BLOCK_SIZE, Cell, Table};
use super::field::{Field, Keeping, NAME, Side};
use crate::bytes::number;
use crate::entry::{Entry, Measure, Sums};
use crate::facts::Facts;
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const USAGE: Field = Field {
    name: "usage",
    title: "Usage",
    title_side: Side::Right,
    needs: Facts::USAGE,
    measure: |table, entries, _| measure_total(table, entries, Measure::Blocks),
    write: |table, cell| write_total(table, cell, Measure::Blocks),
    keys: Some(|object, entry, _| {
        if let Some(sums) = entry.sums().filter(|_| !entry.is_deleted()) {
            object.number("usage", sums.blocks * u128::from(BLOCK_SIZE));
        }
    }),
    is_short: true,
    ..NAME
};

pub const ITEMS: Field = Field {
    name: "items",
    title: "Items",
    measure: |table, entries, _| measure_total(table, entries, Measure::Inodes),
    write: |table, cell| write_total(table, cell, Measure::Inodes),
    keys: Some(|object, entry, _| {
        if let Some(sums) = entry.sums().filter(|_| !entry.is_deleted()) {
            object.number("items", sums.inodes);
        }
    }),
    ..USAGE
};

pub const SHARE: Field = Field {
    name: "share",
    title: "Share",
    keeping: Keeping::GoesSecond,
    measure: |_, _, _| "100%".len(),
    write: write_share,
    keys: None,
    ..USAGE
};

pub const BAR: Field = Field {
    name: "bar",
    title: "",
    keeping: Keeping::GoesFirst,
    least_width: Some(LEAST_BAR_WIDTH),
    measure: |_, _, _| BAR_WIDTH,
    write: write_bar,
    ..SHARE
};

const BAR_WIDTH: usize = 20;
const LEAST_BAR_WIDTH: usize = 6;

fn measure_total(table: &mut Table<'_>, entries: &[Entry<'_>], measure: Measure) -> usize {
    let (scale, unit) = table.units_of(measure);
    let is_partial = table.whole.error.is_some() || entries.iter().any(Entry::is_partial);
    let sign = usize::from(table.marks_as_partial(is_partial));
    // Sums get rows too, and with units a smaller number can be the wider.
    if scale == Scale::HUMAN || scale == Scale::SI {
        return sign + "1023K".len();
    }
    let amounts = entries.iter().map(|entry| measure.of_entry(entry));
    let largest = amounts.fold(measure.of(&table.whole), u128::max);
    sign + table.format_scaled(scale, largest, unit).unwrap_or(0)
}

fn write_total(table: &mut Table<'_>, cell: &mut Cell<'_, '_>, measure: Measure) {
    let Some(sums) = cell.entry.sums() else {
        return cell.number(Role::Size, None);
    };
    let (scale, unit) = table.units_of(measure);
    let width = table.format_total(scale, measure.of(&sums), unit, cell.entry.is_partial());
    cell.right(role_of(table, cell.entry), &table.scratch, width);
}

fn role_of(table: &Table<'_>, entry: &Entry<'_>) -> Role {
    // The sum of what is left out has no name, and should not catch the eye.
    if entry.name.is_empty() {
        return Role::Usual;
    }
    match table.style.measure {
        Measure::Blocks => {
            table.size_role(Measure::Blocks.of_entry(entry) * u128::from(BLOCK_SIZE))
        }
        Measure::Inodes => Role::Size,
    }
}

/// The nearest number of `parts` of the whole that an entry takes.
fn share(table: &Table<'_>, entry: &Entry<'_>, parts: usize) -> usize {
    share_of(table, &entry.sums().unwrap_or_default(), parts)
}

fn share_of(table: &Table<'_>, sums: &Sums, parts: usize) -> usize {
    let whole = table.style.measure.of(&table.whole).max(1);
    let amount = table.style.measure.of(sums).min(whole);
    ((amount * parts as u128 + whole / 2) / whole) as usize
}

fn write_share(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let percent = share(table, cell.entry, 100);
    let digits = number::decimal(percent);
    let role = if percent == 0 {
        Role::Usual
    } else {
        role_of(table, cell.entry)
    };
    cell.right(role, &digits, Some(digits.len() + 1));
    if !table.style.is_plain {
        cell.text(role, b"%");
    }
}

/// A person also sees, as a shade, how far the bar of the entry's directory reaches.
fn write_bar(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let width = if cell.width == 0 {
        BAR_WIDTH
    } else {
        cell.width
    };
    let [full, shade] = match (table.locale.charset().is_utf8(), table.is_screen) {
        (true, true) => ["█", "░"],
        (true, false) => ["■", "·"],
        (false, _) => ["#", "."],
    };
    let eighths = match full {
        "█" => share(table, cell.entry, 8 * width),
        _ => 8 * share(table, cell.entry, width),
    };
    let length = eighths.div_ceil(8);
    let measure = table.style.measure;
    let reach = match table.is_screen {
        true if measure.of(&table.around) == measure.of(&table.whole) => length,
        true => share_of(table, &table.around, 8 * width)
            .div_ceil(8)
            .max(length),
        false => width,
    };
    let bar = [&full.repeat(eighths / 8), EIGHTHS[eighths % 8]].concat();
    cell.text(role_of(table, cell.entry), bar.as_bytes());
    cell.text(Role::Usual, shade.repeat(reach - length).as_bytes());
    cell.out.pad(width - reach);
}
