//! `--total-size`: gives each directory the size of the files and links below it, as `du -sb` does.

use bumpalo::Bump;
use rustc_hash::FxHashSet;

use super::directory::Place;
use super::needs::Needs;
use super::scan::Scanner;
use super::survey::{Extent, Rules};
use crate::config::{DotFiles, Selection};
use crate::entry::{Details, Failure, FileType, Listing, Problem};
use crate::locale::Locale;
use crate::text::path;

/// A directory that is being measured: its listing, its place there, and the sum so far.
struct Total {
    listing: usize,
    position: usize,
    bytes: u64,
}

pub fn measure<'l>(scanner: &mut Scanner, arena: &'l Bump, listings: &mut [Listing<'l>], locale: &Locale) {
    let (mut totals, mut pending) = (Vec::new(), Vec::new());
    for (index, listing) in listings.iter().enumerate() {
        for (position, entry) in listing.entries.iter().enumerate() {
            // Measuring `..` could mean reading the whole disk.
            if entry.mode.is_directory()
                && entry.details().is_some()
                && (entry.name != b".." || listing.path.is_empty())
            {
                let mut path = Vec::new();
                path::push_entry(&mut path, listing.path, entry.name);
                pending.push((totals.len(), Place::new(path, false)));
                totals.push(Total { listing: index, position, bytes: 0 });
            }
        }
    }
    pending.reverse();

    let selection = Selection { dot_files: DotFiles::AlmostAll, ..Selection::default() };
    let rules = Rules { needs: Needs::SIZES, selection: &selection, locale };
    // Directories, and files with several names, that a total has counted.
    let mut counted = FxHashSet::default();
    let mut scratch = Bump::new();
    while !pending.is_empty() {
        scratch.reset();
        let places = pending.iter().rev().take(scanner.breadth()).map(|(_, place)| place.clone()).collect();
        let mut directories = scanner.read(places, &rules.needs);
        let owners: Vec<usize> =
            pending.drain(pending.len() - directories.len()..).rev().map(|(owner, _)| owner).collect();
        for (found, owner) in
            scanner.survey(&scratch, &mut directories, &rules, Extent::Whole).iter().zip(owners)
        {
            let (total, (device, inode)) = (&mut totals[owner], found.identity.unwrap_or_default());
            for problem in &found.problems {
                let (path, position) = (&*arena.alloc_slice_copy(problem.path), total.position);
                let problem = Problem {
                    position,
                    failure: Failure::Measure,
                    path,
                    error: problem.error,
                    serious: false,
                };
                listings[total.listing].add_problem(problem);
            }
            // A bind mount can make a directory its own descendant.
            if !counted.insert((owner, device, inode)) {
                continue;
            }
            for entry in &found.entries {
                match (entry.mode.kind(), entry.details()) {
                    (FileType::Directory, _) => {
                        pending.push((owner, Place::new(path::join(found.path, entry.name), false)))
                    }
                    (FileType::RegularFile | FileType::Symlink, Some(details))
                        if details.links <= 1 || counted.insert((owner, device, details.inode)) =>
                    {
                        total.bytes = total.bytes.saturating_add(details.size);
                    }
                    _ => {}
                }
            }
        }
    }

    for Total { listing, position, bytes } in totals {
        let details = &mut listings[listing].entries[position].record;
        *details = details.map(|old| &*arena.alloc(Details { size: bytes, ..*old }));
    }
}
