//! `--from-paths`: a directory whose entries come from the list of paths, and not from
//! `getdents64`.

use rustix::io::Errno;

use super::Directory;
use crate::bytes::path;
use crate::entry::{Entry, Failure, FileType, Mode, Problem, Verdict};
use crate::select::{Parent, Selection};
use crate::text::path_set::PathSet;

/// The entries that `given` names. On the disk their types are unknown, so each gets a stat.
pub fn entries<'l>(
    given: PathSet,
    (selection, parent): (&Selection, &Parent<'_>),
    is_on_disk: bool,
) -> impl Iterator<Item = Entry<'l>> {
    given.names().filter_map(move |name| {
        let mode = match is_on_disk {
            true => Mode::UNKNOWN,
            false if given.below(name).is_empty() => Mode::of_type(FileType::RegularFile),
            false => Mode::of_type(FileType::Directory),
        };
        let verdict = selection.judge_before_stat(name, mode, parent)?;
        Some(Entry {
            verdict,
            ..Entry::new(name, mode)
        })
    })
}

/// Keeps the given paths and their ancestors, counts only the former, and reports each path that is
/// missing.
pub fn sort_out(directory: &mut Directory, given: PathSet) {
    directory.edit(|arena, listing| {
        listing
            .problems
            .retain(|problem| problem.failure != Failure::Access);
        listing.entries.retain_mut(|entry| {
            let below = given.below(entry.name);
            let is_given = below.is_empty() || given.has(entry.name);
            if below.is_empty() {
                entry.verdict -= Verdict::CONTENTS_SHOWN;
            }
            let leads_on = matches!(entry.mode.kind(), FileType::Directory | FileType::Symlink);
            if !is_given {
                entry.verdict -= Verdict::COUNTED | Verdict::SELECTED;
            }
            let error = entry
                .extras()
                .and_then(|extras| extras.error)
                .filter(|_| entry.has_failed());
            let missing_below = below.iter().filter(|_| error.is_some() || !leads_on);
            for rest in error
                .filter(|_| is_given)
                .map(|_| &b""[..])
                .into_iter()
                .chain(missing_below)
            {
                let mut whole = Vec::new();
                path::push_entry(&mut whole, &listing.path.bytes(), entry.name);
                if !rest.is_empty() {
                    path::push(&mut whole, rest);
                }
                listing.problems.push(Problem {
                    position: 0,
                    failure: Failure::Access,
                    path: arena.alloc_slice_copy(&whole),
                    error: error.unwrap_or(Errno::NOTDIR),
                    serious: true,
                });
            }
            error.is_none() && (is_given || leads_on)
        });
    });
}
