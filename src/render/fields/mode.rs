//! The type and the permissions, as letters and in octal.

use super::cell::{Cell, Table, UNKNOWN};
use super::field::Field;
use crate::bytes::number;
use crate::entry::{Entry, FileType, Mark, Mode, Owners};
use crate::facts::Facts;
use crate::row::Rows;
use crate::text::theme::Role;

pub const PERMISSIONS: Field = Field {
    priority: Some(4),
    is_steady: true,
    ..Field::custom(
        "permissions",
        "Permissions",
        Facts::MODE.union(Facts::MARK),
        measure_permissions,
        write_permissions,
    )
};

pub const OCTAL: Field = Field {
    is_steady: true,
    ..Field::text("octal", "Mode", Facts::MODE, |table, row, _| {
        let text = &mut table.scratch;
        match row.details() {
            Some(_) => number::push_bits(text, row.mode().0.into(), 3, OCTAL_DIGITS as u32),
            None => text.resize(OCTAL_DIGITS, UNKNOWN[0]),
        }
        Some(Role::Number)
    })
};

/// The type and nine permissions. The mark comes after them.
const LETTERS: usize = 10;
const OCTAL_DIGITS: usize = 4;
/// The place of each bit that replaces an `x`, and its letters without and with that `x`.
const SPECIAL_BITS: [(usize, u16, &[u8; 2]); 3] = [
    (2, Mode::SET_UID, b"Ss"),
    (5, Mode::SET_GID, b"Ss"),
    (8, Mode::STICKY, b"Tt"),
];

fn measure_permissions(table: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let found = &mut table.measurements;
    let has_mark = |entry: &Entry<'_>| entry.mark() != Mark::None && entry.details().is_some();
    found.has_marks |= rows.entries().any(has_mark);
    if table.style.mutes_common_values {
        for entry in rows.entries() {
            match entry.mode.kind() {
                FileType::RegularFile => found.file_modes.count(entry.mode.0.into()),
                FileType::Directory => found.directory_modes.count(entry.mode.0.into()),
                _ => {}
            }
        }
    }
    LETTERS + usize::from(found.has_marks)
}

/// Whether most entries of the same type have this mode. A mode that grants extra rights is never
/// usual.
fn is_usual(table: &Table<'_>, mode: Mode) -> bool {
    match mode.kind() {
        FileType::Symlink => true,
        _ if mode.has_any(Mode::SET_UID | Mode::SET_GID | Mode::OTHER_WRITABLE) => false,
        FileType::Directory => table.measurements.directory_modes.is(mode.0.into()),
        _ => table.measurements.file_modes.is(mode.0.into()),
    }
}

fn write_permissions(table: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    let Some(entry) = cell.row.entry() else {
        return;
    };
    let mut text = [UNKNOWN[0]; LETTERS + 1];
    text[0] = entry.mode.type_letter();
    if entry.details().is_some() {
        text[1..LETTERS].copy_from_slice(&permissions(entry.mode));
        text[LETTERS] = entry.mark() as u8;
    }
    let has_mark = cell.width > LETTERS || (table.style.is_plain && entry.mark() != Mark::None);
    let text = &text[..LETTERS + usize::from(has_mark)];
    if cell.theme.is_none() {
        return cell.out.push(text);
    }
    let is_usual = is_usual(table, entry.mode);
    let role =
        |&letter: &u8| table.muted_if(is_usual && letter != Mark::Acl as u8, role_of(letter));
    for run in text.chunk_by(|one, other| role(one) == role(other)) {
        cell.text(role(&run[0]), run);
    }
}

/// `s` is both a socket and a set-ID bit, and takes the colour of the latter.
fn role_of(letter: u8) -> Role {
    match letter {
        b'r' => Role::Read,
        b'w' => Role::Write,
        b'x' => Role::Execute,
        b's' | b'S' | b't' | b'T' | b'+' => Role::SpecialBit,
        b'-' | b' ' | b'.' | b'?' => Role::NoPermission,
        _ => Role::FileType,
    }
}

fn permissions(mode: Mode) -> [u8; 9] {
    let letter =
        |place: usize| [b'-', b"rwx"[place % 3]][usize::from(mode.has_any(0o400 >> place))];
    let mut text: [u8; 9] = std::array::from_fn(letter);
    for (place, bit, letters) in SPECIAL_BITS {
        if mode.has_any(bit) {
            text[place] = letters[usize::from(text[place] == b'x')];
        }
    }
    text
}
