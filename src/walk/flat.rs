//! `--flat`: the entries of whole trees as one listing, whose names are their paths.
//!
//! With a limit, each visit keeps only the first entries of its directory, and the main thread only
//! the first of those so far.

use super::walker::{Found, Purpose, Walker};
use super::{Walk, limit};
use crate::config::SortKey;
use crate::entry::{Entry, Listing};
use crate::gather::{Directory, Place, amend_extras};
use crate::render::formats::{Part, Printer};
use crate::text::path;

/// The entries that may gather beyond twice the limit, so that a small limit causes few sorts.
const SLACK: usize = 512;

impl<'a> Walk<'a> {
    /// Lists the `files` among the operands, and all that is below `places`.
    pub(super) fn flat(
        &'a self,
        operands: &Listing<'_>,
        files: &[Entry<'_>],
        places: Vec<Place>,
        printer: &mut dyn Printer<'_>,
    ) {
        let most = self.config.view.cut.limit.unwrap_or(usize::MAX);
        let is_unsorted = self.config.view.order.key == SortKey::None;
        let mut best = Directory::empty(b"", 1);
        best.add_copies(files);
        printer.unreadable(operands);
        Walker::run(self, Purpose::Flat, places, &mut |results| {
            while let Some(Found::Directory(directory)) = results.next(&mut || {}) {
                let listing = directory.listing();
                printer.output().report(&listing.problems);
                printer.unreadable(listing);
                best.add_copies(&listing.entries);
                let count = best.listing().entries.len();
                if is_unsorted && count >= most {
                    break;
                }
                if count.saturating_sub(SLACK) / 2 > most {
                    self.keep_first(&mut best, most);
                    let crowded = std::mem::replace(&mut best, Directory::empty(b"", 1));
                    best.add_copies(&crowded.listing().entries);
                }
            }
        });
        self.keep_first(&mut best, most);
        best.edit(|_, contents| contents.listing.usage = operands.usage);
        if self.gatherer.needs.late_marks {
            self.gatherer.add_late_marks(&mut best);
        }

        let listing = best.listing();
        printer.output().report(&listing.problems);
        let owners = &self.gatherer.owners;
        owners.settle(&listing.entries);
        self.count(&listing.entries, best.depth);
        self.print(
            printer,
            listing,
            &listing.entries,
            Part::Paths,
            self.threads_to_render(&best),
        );
    }

    /// Gives the entries their paths as names, and leaves out those that cannot get a row.
    pub(super) fn flatten(&self, directory: &mut Directory) {
        let config = self.config;
        let needs_real_paths = self.gatherer.needs.real_paths;
        directory.edit(|arena, contents| {
            let listing = &mut contents.listing;
            listing.entries.retain(Entry::is_shown);
            let mut path = path::join(listing.path, b"");
            if config.operands.is_empty() {
                path = path.strip_prefix(b"./").unwrap_or(&path).to_vec();
            }
            let start = path.len();
            for entry in &mut listing.entries {
                if let Some(parent) = listing.real_path.filter(|_| needs_real_paths) {
                    let real_path = &*arena.alloc_slice_copy(&path::join(parent, entry.name));
                    amend_extras(entry, arena, &|extras| {
                        extras.real_path.get_or_insert(real_path);
                    });
                }
                path.truncate(start);
                path.extend_from_slice(entry.name);
                entry.name = arena.alloc_slice_copy(&path);
            }
        });
        let count = directory.listing().entries.len();
        if let Some(most) = config.view.cut.limit.filter(|&most| count > most) {
            self.keep_first(directory, most);
        }
    }

    fn keep_first(&self, directory: &mut Directory, most: usize) {
        self.sort(directory);
        directory.edit(|_, contents| limit::cut(&mut contents.listing, most));
    }
}
