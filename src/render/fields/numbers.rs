//! The numbers of a stat: inode, blocks, links and size.

use super::cell::{BLOCK_SIZE, Cell, Side, Table};
use super::field::Field;
use crate::bytes::number::{self, digit_count};
use crate::entry::Owners;
use crate::facts::Facts;
use crate::row::{Row, Rows};
use crate::text::size::Scale;
use crate::text::theme::Role;

pub const INODE: Field = Field {
    side: Side::Right,
    suits_short_formats: true,
    ..Field::custom("inode", "Inode", Facts::INODE, widest_inode, write_inode)
};

pub const BLOCKS: Field = Field {
    side: Side::Right,
    suits_short_formats: true,
    ..Field::custom("blocks", "Blocks", Facts::BLOCKS, most_blocks, write_blocks)
};

pub const LINKS: Field = Field {
    side: Side::Right,
    priority: Some(1),
    is_notable: |row, _| is_hard_linked(row),
    is_steady: true,
    ..Field::custom("links", "Links", Facts::LINKS, most_links, write_links)
};

pub const SIZE: Field = Field {
    side: Side::Right,
    priority: Some(6),
    ..Field::custom("size", "Size", Facts::SIZE, measure_sizes, write_size)
};

const DEVICE_SEPARATOR: &[u8] = b", ";

fn widest_inode(_: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let inodes = rows.iter().filter_map(|row| Some(row.details()?.inode));
    inodes.max().map_or(0, digit_count)
}

fn most_links(_: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let links = rows.iter().filter_map(|row| Some(row.details()?.links));
    links.max().map_or(0, |most| digit_count(most.into()))
}

fn write_inode(_: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let inode = cell.row.details().map(|details| details.inode);
    cell.number(Role::Number, inode.filter(|&inode| inode != 0));
}

/// Whether a file has several hard links. A directory's link count only reflects its
/// subdirectories.
fn is_hard_linked(row: &Row<'_>) -> bool {
    !row.mode().is_directory() && row.details().is_some_and(|details| details.links > 1)
}

fn write_links(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let role = table.muted_if(!is_hard_linked(cell.row), Role::Number);
    cell.number(role, cell.row.details().map(|details| details.links.into()));
}

fn most_blocks(table: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let all = rows.iter().filter_map(|row| row.blocks());
    all.filter_map(|blocks| table.format_scaled(table.style.block_scale, blocks, BLOCK_SIZE))
        .fold(0, usize::max)
}

fn write_blocks(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(blocks) = cell.row.blocks() else {
        return cell.number(Role::Size, None);
    };
    let width = table.format_scaled(table.style.block_scale, blocks, BLOCK_SIZE);
    let role = match cell
        .theme
        .is_some_and(|theme| theme.is_chosen(Role::Blocks))
    {
        true => Role::Blocks,
        false => table.size_role(blocks * u128::from(BLOCK_SIZE)),
    };
    cell.right(role, &table.scratch, width);
}

/// A device's major and minor numbers, which stand in place of its size.
fn device_of(row: &Row<'_>) -> Option<[u32; 2]> {
    let device = row.entry().filter(|_| row.mode().is_device())?;
    Some(device.extras()?.device_numbers)
}

/// The size of a directory itself is of no use to a reader, so `--pretty` shows a dash.
fn hides_size(table: &Table<'_>, row: &Row<'_>) -> bool {
    table.style.mutes_common_values && row.mode().is_directory() && !table.style.switches.total_size
}

/// The size, if it is printed as bare digits, which is the usual case.
fn plain_size(table: &Table<'_>, row: &Row<'_>, size: u128) -> Option<u64> {
    let is_bare = table.style.size_scale == Scale::of(1) && !row.has_total_size;
    u64::try_from(size).ok().filter(|_| is_bare)
}

fn format_size(table: &mut Table<'_>, row: &Row<'_>, size: u128) -> Option<usize> {
    let is_partial = row.has_total_size && row.is_partial();
    table.format_total(table.style.size_scale, size, is_partial)
}

fn measure_sizes(table: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let mut widest = 0;
    let mut largest = None;
    for row in rows.iter() {
        let Some(size) = row.size() else {
            continue;
        };
        if let Some([major, minor]) = device_of(&row) {
            let found = &mut table.measurements;
            found.major_width = found.major_width.max(digit_count(major.into()));
            found.minor_width = found.minor_width.max(digit_count(minor.into()));
            widest = widest.max(found.major_width + DEVICE_SEPARATOR.len() + found.minor_width);
        } else if hides_size(table, &row) {
            widest = widest.max(1);
        } else {
            if table.style.color_scale.is_relative {
                let bytes = u64::try_from(size).unwrap_or(u64::MAX);
                table.measurements.sizes.include(bytes);
            }
            match plain_size(table, &row, size) {
                Some(size) => largest = largest.max(Some(size)),
                None => widest = widest.max(format_size(table, &row, size).unwrap_or(0)),
            }
        }
    }
    widest.max(largest.map_or(0, digit_count))
}

fn write_size(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(size) = cell.row.size() else {
        return cell.number(Role::Size, None);
    };
    if let Some([major, minor]) = device_of(cell.row).filter(|_| !table.style.is_plain) {
        let text = &mut table.scratch;
        text.clear();
        number::push(text, major);
        text.extend_from_slice(DEVICE_SEPARATOR);
        number::push_padded(text, minor.into(), table.measurements.minor_width, b' ');
        return cell.right(Role::Size, text, Some(text.len()));
    }
    if hides_size(table, cell.row) {
        return cell.placeholder(Role::Muted, b"-", Side::Right);
    }
    let role = table.size_role(size);
    if let Some(size) = plain_size(table, cell.row, size) {
        return cell.number(role, Some(size));
    }
    let width = format_size(table, cell.row, size);
    cell.right(role, &table.scratch, width);
}
