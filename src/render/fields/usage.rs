//! The space that an entry takes on the disk: as a size, as a percentage and as a bar.

use super::cell::{BLOCK_SIZE, Cell, Table};
use super::field::{Field, Keeping, NAME, Side};
use crate::entry::{Entry, Owners, Sums};
use crate::facts::Facts;
use crate::text::number;
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const USAGE: Field = Field {
    name: "usage",
    title: "Usage",
    title_side: Side::Right,
    needs: Facts::USAGE,
    measure: measure_usage,
    write: write_usage,
    keys: Some(|object, entry| {
        if let Some(sums) = entry.sums().filter(|_| !entry.is_deleted()) {
            object.number("usage", sums.blocks * u128::from(BLOCK_SIZE));
        }
    }),
    is_short: true,
    ..NAME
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

fn blocks_of(entry: &Entry<'_>) -> u128 {
    entry.sums().unwrap_or_default().blocks
}

fn measure_usage(table: &mut Table<'_>, entries: &[Entry<'_>], _: &Owners) -> usize {
    let scale = table.style.usage_scale;
    let sign = usize::from(
        table
            .marks_as_partial(table.whole.error.is_some() || entries.iter().any(Entry::is_partial)),
    );
    // Sums get rows too, and with units a smaller number can be the wider.
    if scale == Scale::HUMAN || scale == Scale::SI {
        return sign + "1023K".len();
    }
    let largest = entries
        .iter()
        .map(blocks_of)
        .fold(table.whole.blocks, u128::max);
    sign + table.format_scaled(scale, largest, BLOCK_SIZE).unwrap_or(0)
}

fn write_usage(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(Sums { blocks, .. }) = cell.entry.sums() else {
        return cell.number(Role::Size, None);
    };
    let width = table.format_total(
        table.style.usage_scale,
        blocks,
        BLOCK_SIZE,
        cell.entry.is_partial(),
    );
    cell.right(role_of(table, cell.entry), &table.scratch, width);
}

fn role_of(table: &Table<'_>, entry: &Entry<'_>) -> Role {
    // The sum of what is left out has no name, and should not catch the eye.
    if entry.name.is_empty() {
        return Role::Usual;
    }
    table.size_role(blocks_of(entry) * u128::from(BLOCK_SIZE))
}

/// The nearest number of `parts` of the whole that an entry takes.
fn share(table: &Table<'_>, entry: &Entry<'_>, parts: usize) -> usize {
    let whole = table.whole.blocks.max(1);
    let blocks = blocks_of(entry).min(whole);
    ((blocks * parts as u128 + whole / 2) / whole) as usize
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

fn write_bar(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let [full, empty] = if table.locale.charset().is_utf8() {
        ["■", "·"]
    } else {
        ["#", "."]
    };
    let width = if cell.width == 0 {
        BAR_WIDTH
    } else {
        cell.width
    };
    let length = share(table, cell.entry, width);
    let pieces = [
        (role_of(table, cell.entry), full, length),
        (Role::Usual, empty, width - length),
    ];
    for (role, piece, count) in pieces {
        cell.out.start_role(cell.theme, role);
        for _ in 0..count {
            cell.out.push(piece.as_bytes());
        }
        cell.out.end_role(cell.theme, role);
    }
}
