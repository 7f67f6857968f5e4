//! The lines that were added and removed, as in `+12 -3`.

use super::cell::{Cell, Table, UNANSWERED};
use super::field::{Field, NAME};
use crate::bytes::number::{decimal, digit_count};
use crate::entry::Entry;
use crate::facts::Facts;
use crate::text::theme::Role;

pub const DIFF: Field = Field {
    name: "diff",
    title: "Diff",
    needs: Facts::DIFF,
    measure: |_, entries, _| {
        let has_mark = entries.iter().any(|entry| entry.is_unanswered(Facts::DIFF));
        let widths = entries.iter().filter_map(lines_of).map(width_of);
        widths.fold(usize::from(has_mark), usize::max)
    },
    write,
    keys: Some(|object, entry, _| {
        if let Some([added, removed]) = entry.lookups().and_then(|lookups| lookups.lines) {
            object.number("git_added", added);
            object.number("git_removed", removed);
        }
    }),
    is_sparse: true,
    is_short: true,
    ..NAME
};

fn lines_of(entry: &Entry<'_>) -> Option<[u64; 2]> {
    entry.lookups()?.lines.filter(|&lines| lines != [0, 0])
}

fn width_of([added, removed]: [u64; 2]) -> usize {
    digit_count(added) + digit_count(removed) + "+ -".len()
}

fn write(_: &mut Table<'_>, cell: &mut Cell<'_, '_>) {
    if cell.entry.is_unanswered(Facts::DIFF) {
        return cell.right(Role::GitUnstaged, UNANSWERED, Some(UNANSWERED.len()));
    }
    let Some(lines @ [added, removed]) = lines_of(cell.entry) else {
        return cell.pad(Some(0));
    };
    cell.pad(Some(width_of(lines)));
    let role = |count, role| if count == 0 { Role::Usual } else { role };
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
