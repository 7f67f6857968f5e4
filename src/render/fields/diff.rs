//! The lines that were added and removed, as in `+12 -3`.

use super::cell::{Cell, Table, UNANSWERED};
use super::field::Field;
use crate::bytes::number::{decimal, digit_count};
use crate::entry::Owners;
use crate::facts::Facts;
use crate::row::{Row, Rows};
use crate::text::theme::Role;

pub const DIFF: Field = Field {
    json_keys: Some(|object, row, _| {
        if let Some([added, removed]) = row.lookups().and_then(|lookups| lookups.lines) {
            object.number("git_added", added);
            object.number("git_removed", removed);
        }
    }),
    is_hidden_if_empty: true,
    suits_short_formats: true,
    ..Field::custom("diff", "Diff", Facts::DIFF, measure, write)
};

fn measure(_: &mut Table<'_>, rows: Rows<'_>, _: &Owners) -> usize {
    let has_mark = rows.iter().any(|row| row.is_unanswered(Facts::DIFF));
    let widths = rows.iter().filter_map(|row| lines_of(&row)).map(width_of);
    widths.fold(usize::from(has_mark), usize::max)
}

fn lines_of(row: &Row<'_>) -> Option<[u64; 2]> {
    row.lookups()?.lines.filter(|&lines| lines != [0, 0])
}

fn width_of([added, removed]: [u64; 2]) -> usize {
    digit_count(added) + digit_count(removed) + "+ -".len()
}

fn write(_: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    if cell.row.is_unanswered(Facts::DIFF) {
        return cell.right(Role::GitUnstaged, UNANSWERED, Some(UNANSWERED.len()));
    }
    let Some(lines @ [added, removed]) = lines_of(cell.row) else {
        return cell.pad(Some(0));
    };
    cell.pad(Some(width_of(lines)));
    let role = |count, role| if count == 0 { Role::Muted } else { role };
    cell.text(
        role(added, Role::GitStaged),
        &[b"+", &decimal(added)[..]].concat(),
    );
    cell.out.push(b" ");
    cell.text(
        role(removed, Role::GitDeleted),
        &[b"-", &decimal(removed)[..]].concat(),
    );
}
