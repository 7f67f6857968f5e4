//! The fields that count something: inode, blocks, links, size and entries.

use super::cell::{BLOCK_SIZE, Cell, Table};
use super::field::{Field, Keeping, NAME, Side};
use crate::bytes::number::{self, digit_count};
use crate::entry::{Details, Entry, Owners};
use crate::facts::Facts;
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const INODE: Field = Field {
    name: "inode",
    title: "Inode",
    title_side: Side::Right,
    needs: Facts::INODE,
    measure: |_, entries, _| most_digits(entries, |details| details.inode),
    write: |_, cell| {
        let inode = cell.entry.details().map(|details| details.inode);
        cell.number(Role::Number, inode.filter(|&inode| inode != 0));
    },
    is_short: true,
    ..NAME
};

pub const BLOCKS: Field = Field {
    name: "blocks",
    title: "Blocks",
    title_side: Side::Right,
    needs: Facts::BLOCKS,
    measure: measure_blocks,
    write: write_blocks,
    is_short: true,
    ..NAME
};

pub const LINKS: Field = Field {
    name: "links",
    title: "Links",
    title_side: Side::Right,
    needs: Facts::LINKS,
    keeping: Keeping::GoesFirst,
    measure: |_, entries, _| most_digits(entries, |details| details.links.into()),
    is_telling: |entry, _| is_hard_linked(entry),
    write: |table, cell| {
        let role = table.muted_if(!is_hard_linked(cell.entry), Role::Number);
        cell.number(
            role,
            cell.entry.details().map(|details| details.links.into()),
        );
    },
    is_steady: true,
    ..NAME
};

pub const SIZE: Field = Field {
    name: "size",
    title: "Size",
    title_side: Side::Right,
    needs: Facts::SIZE,
    keeping: Keeping::GoesLast,
    measure: measure_sizes,
    write: write_size,
    ..NAME
};

pub const ENTRIES: Field = Field {
    name: "entries",
    title: "Entries",
    title_side: Side::Right,
    needs: Facts::ENTRIES,
    measure: |_, entries, _| digit_count(entries.iter().filter_map(count_of).max().unwrap_or(0)),
    write: |_, cell| {
        if cell.entry.mode.is_directory() {
            cell.number(Role::Number, count_of(cell.entry))
        } else {
            cell.placeholder(Role::Usual, b"-", Side::Right)
        }
    },
    keys: Some(|object, entry, _| {
        if let Some(count) = count_of(entry) {
            object.number("entries", count);
        }
    }),
    ..NAME
};

const DEVICE_SEPARATOR: &[u8] = b", ";

fn most_digits(entries: &[Entry<'_>], number: impl Fn(&Details<'_>) -> u64) -> usize {
    let numbers = entries.iter().filter_map(Entry::details).map(number);
    numbers.max().map_or(0, digit_count)
}

fn count_of(entry: &Entry<'_>) -> Option<u64> {
    entry.try_entry_count().ok()?
}

/// A directory's link count only reflects its subdirectories.
fn is_hard_linked(entry: &Entry<'_>) -> bool {
    !entry.mode.is_directory() && entry.details().is_some_and(|details| details.links > 1)
}

fn measure_blocks(table: &mut Table<'_>, entries: &[Entry<'_>], _: &Owners) -> usize {
    let mut widest = 0;
    for details in entries.iter().filter_map(Entry::details) {
        let width = table.format_scaled(table.style.block_scale, details.blocks.into(), BLOCK_SIZE);
        widest = widest.max(width.unwrap_or(0));
    }
    widest
}

fn write_blocks(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(details) = cell.entry.details() else {
        return cell.number(Role::Size, None);
    };
    let width = table.format_scaled(table.style.block_scale, details.blocks.into(), BLOCK_SIZE);
    let role = table.size_role(u128::from(details.blocks) * u128::from(BLOCK_SIZE));
    cell.right(role, &table.scratch, width);
}

/// A device's major and minor numbers, which stand in place of its size.
fn device_of(entry: &Entry<'_>) -> Option<[u32; 2]> {
    if !entry.mode.is_device() {
        return None;
    }
    Some(entry.extras()?.device_numbers)
}

/// The size of a directory itself is of no use to a reader, so `--pretty` shows a dash.
fn hides_size(table: &Table<'_>, entry: &Entry<'_>) -> bool {
    table.style.mutes_common_values && entry.mode.is_directory() && !table.style.switches.total_size
}

fn is_total(table: &Table<'_>, entry: &Entry<'_>) -> bool {
    table.style.switches.total_size && entry.mode.is_directory()
}

fn lacks_something(table: &Table<'_>, entry: &Entry<'_>) -> bool {
    is_total(table, entry) && entry.is_partial()
}

fn measure_sizes(table: &mut Table<'_>, entries: &[Entry<'_>], _: &Owners) -> usize {
    let scale = table.style.size_scale;
    let is_plain = scale == Scale::of(1);
    let mut widest = 0;
    let mut largest = None;
    for entry in entries {
        let Some(details) = entry.details() else {
            continue;
        };
        if let Some([major, minor]) = device_of(entry) {
            let found = &mut table.findings;
            found.major_width = found.major_width.max(digit_count(major.into()));
            found.minor_width = found.minor_width.max(digit_count(minor.into()));
            widest = widest.max(found.major_width + DEVICE_SEPARATOR.len() + found.minor_width);
        } else if hides_size(table, entry) {
            widest = widest.max(1);
        } else {
            if table.style.color_scale.is_relative {
                table.findings.sizes.include(details.size);
            }
            if is_plain && !is_total(table, entry) {
                largest = largest.max(Some(details.size));
            } else {
                let size = entry.size().unwrap_or(0);
                widest = widest.max(
                    table
                        .format_total(scale, size, 1, lacks_something(table, entry))
                        .unwrap_or(0),
                );
            }
        }
    }
    widest.max(largest.map_or(0, digit_count))
}

fn write_size(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(details) = cell.entry.details() else {
        return cell.number(Role::Size, None);
    };
    if let Some([major, minor]) = device_of(cell.entry).filter(|_| !table.style.is_plain) {
        let text = &mut table.scratch;
        text.clear();
        number::push(text, major);
        text.extend_from_slice(DEVICE_SEPARATOR);
        number::push_padded(text, minor.into(), table.findings.minor_width, b' ');
        return cell.right(Role::Size, text, Some(text.len()));
    }
    if hides_size(table, cell.entry) {
        return cell.placeholder(Role::Usual, b"-", Side::Right);
    }
    let size = cell.entry.size().unwrap_or(0);
    let role = table.size_role(size);
    if table.style.size_scale == Scale::of(1) && !is_total(table, cell.entry) {
        return cell.number(role, Some(details.size));
    }
    let width = table.format_total(
        table.style.size_scale,
        size,
        1,
        lacks_something(table, cell.entry),
    );
    cell.right(role, &table.scratch, width);
}
