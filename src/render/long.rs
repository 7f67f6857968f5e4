//! The long format: the order of its columns, the mode, and the titles of `--header`.

use super::columns::{Columns, UNKNOWN, title};
use super::output::Output;
use crate::entry::{Entry, FileType, Mode, Owners};
use crate::text::number;
use crate::text::theme::Role;

/// Writes all that comes before the name. Returns the column that GNU ls takes the name to start in
/// when it asks whether the name wraps: it counts bytes, and starts again after the owners.
pub fn push_columns(
    columns: &mut Columns<'_>,
    out: &mut Output<'_>,
    entry: &Entry<'_>,
    owners: &Owners,
) -> usize {
    let (switches, mut start) = (columns.style.switches, out.visible_position());
    columns.inode_and_blocks(out, entry);
    let key = entry.details().map(|details| {
        (
            entry.mode,
            entry.mark,
            [details.links, details.common.user, details.common.group],
        )
    });
    if key.is_some() && key == columns.shared.key {
        out.push(&columns.shared.text);
        out.invisible += columns.shared.invisible;
    } else {
        let (length, invisible) = (out.buffer.len(), out.invisible);
        push_shared_cells(columns, out, entry, owners);
        (columns.shared.key, columns.shared.invisible) = (key, out.invisible - invisible);
        out.buffer[length..].clone_into(&mut columns.shared.text);
    }
    if switches.context {
        columns.context_cell(out, entry);
    }
    if !switches.no_owner || !switches.no_group || switches.author || switches.context {
        start = out.visible_position();
    }
    columns.size_cell(out, entry);
    columns.time_cell(out, entry);
    columns.git_cell(out, entry);
    (out.visible_position() - start) as usize
}

fn push_shared_cells(
    columns: &Columns<'_>,
    out: &mut Output<'_>,
    entry: &Entry<'_>,
    owners: &Owners,
) {
    let (switches, widths, details) = (columns.style.switches, &columns.widths, entry.details());
    if switches.octal_permissions {
        columns.paint(out, Role::Number, |buffer| match details {
            Some(_) => number::push_bits(buffer, entry.mode.0.into(), 3, 4),
            None => buffer.extend_from_slice(b"????"),
        });
        out.buffer.push(b' ');
    }
    push_mode(columns, out, entry);
    columns.number_cell(
        out,
        Role::Number,
        widths.links,
        details.map(|details| details.links.into()),
    );
    let user = details.map(|details| details.common.user);
    if !switches.no_owner {
        columns.owner_cell(out, Role::User, widths.user, &owners.users, user);
    }
    if !switches.no_group {
        columns.owner_cell(
            out,
            Role::Group,
            widths.group,
            &owners.groups,
            details.map(|details| details.common.group),
        );
    }
    if switches.author {
        columns.owner_cell(out, Role::User, widths.author, &owners.users, user);
    }
}

fn push_mode(columns: &Columns<'_>, out: &mut Output<'_>, entry: &Entry<'_>) {
    let mut text = [UNKNOWN[0]; 11];
    text[0] = type_letter(entry.mode);
    if entry.details().is_some() {
        text[1..10].copy_from_slice(&permissions(entry.mode));
        text[10] = entry.mark as u8;
    }
    let text = &text[..10 + usize::from(columns.widths.has_marks)];
    if columns.style.theme.is_none() {
        out.push(text);
    } else {
        for run in text.chunk_by(u8::eq) {
            columns.paint(out, role_of(run[0]), |buffer| buffer.extend_from_slice(run));
        }
    }
    out.buffer.push(b' ');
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

fn type_letter(mode: Mode) -> u8 {
    match mode.kind() {
        FileType::RegularFile => b'-',
        FileType::Directory => b'd',
        FileType::Symlink => b'l',
        FileType::Fifo => b'p',
        FileType::Socket => b's',
        FileType::CharacterDevice => b'c',
        FileType::BlockDevice => b'b',
        FileType::Unknown => b'?',
    }
}

fn permissions(mode: Mode) -> [u8; 9] {
    let mut text: [u8; 9] = std::array::from_fn(|place| {
        if mode.has_any(0o400 >> place) {
            b"rwx"[place % 3]
        } else {
            b'-'
        }
    });
    for (place, bit, letter) in [
        (2, Mode::SET_UID, b's'),
        (5, Mode::SET_GID, b's'),
        (8, Mode::STICKY, b't'),
    ] {
        if mode.has_any(bit) {
            text[place] = if text[place] == b'x' {
                letter
            } else {
                letter.to_ascii_uppercase()
            };
        }
    }
    text
}

/// `name_indent` is the room that icons and quotes take before a name.
pub fn push_header(columns: &Columns<'_>, out: &mut Output<'_>, name_indent: usize) {
    const LEFT: bool = false;
    const RIGHT: bool = true;
    let (switches, widths) = (columns.style.switches, &columns.widths);
    let titles = [
        (switches.inode, title::INODE, widths.inode, RIGHT),
        (switches.blocks, title::BLOCKS, widths.blocks, RIGHT),
        (switches.octal_permissions, title::OCTAL, 0, LEFT),
        (true, title::PERMISSIONS, 0, LEFT),
        (true, title::LINKS, widths.links, RIGHT),
        (!switches.no_owner, title::USER, widths.user, LEFT),
        (!switches.no_group, title::GROUP, widths.group, LEFT),
        (switches.author, title::AUTHOR, widths.author, LEFT),
        (switches.context, title::CONTEXT, widths.context, LEFT),
        (true, title::SIZE, widths.size, RIGHT),
        (
            true,
            title::TIMES[columns.style.time as usize],
            widths.time,
            LEFT,
        ),
        (widths.git > 0, title::GIT, 0, LEFT),
    ];
    for (_, title, width, side) in titles.into_iter().filter(|(shown, ..)| *shown) {
        let spare = width.saturating_sub(title.len());
        columns.text_cell(
            out,
            Role::Header,
            if side == RIGHT {
                [spare, 0]
            } else {
                [0, spare]
            },
            title.as_bytes(),
        );
    }
    out.pad(name_indent);
    columns.paint(out, Role::Header, |buffer| {
        buffer.extend_from_slice(title::NAME.as_bytes())
    });
}
