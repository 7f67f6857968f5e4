//! Copies entries from one directory's arena into another's, so that the first can be freed.

use bumpalo_herd::Member;

use super::Directory;
use crate::entry::{
    Attribute, Common, Details, Entry, Extras, Listing, Lookups, Mount, Problem, Sequence,
};

/// So many fit in the least that an arena takes.
const FEW_ENTRIES: usize = 4;

impl Directory {
    /// Moves the listing to an arena of its own size, if most of what was read has left it.
    pub fn compact(&mut self) {
        let old = self.listing();
        if self.entries_in_arena <= 2 * old.entries.len() + FEW_ENTRIES {
            return;
        }
        let mut copy = Self::empty(old.path, self.depth);
        copy.add_copies(&old.entries);
        copy.edit(|arena, listing| {
            let copy_of = |problem: &Problem<'_>| Problem {
                path: bytes_in(arena, problem.path),
                ..*problem
            };
            *listing = Listing {
                path: listing.path,
                real_path: old.real_path.map(|path| bytes_in(arena, path)),
                entries: std::mem::take(&mut listing.entries),
                problems: old.problems.iter().map(copy_of).collect(),
                unshown: Vec::new(),
                ..*old
            };
        });
        self.entries_in_arena = copy.entries_in_arena;
        self.arena = copy.arena;
    }

    /// Adds a copy of each entry to the listing.
    pub fn add_copies(&mut self, entries: &[Entry<'_>]) {
        self.entries_in_arena += entries.len();
        self.edit(|arena, listing| {
            listing.entries.reserve(entries.len());
            for entry in entries {
                let record = entry
                    .record
                    .map(|details| &*arena.alloc(details_in(arena, details)));
                listing.entries.push(Entry {
                    name: bytes_in(arena, entry.name),
                    record,
                    ..*entry
                });
            }
        });
    }
}

#[inline(never)]
fn bytes_in<'l>(arena: &Member<'l>, bytes: &[u8]) -> &'l [u8] {
    arena.alloc_slice_copy(bytes)
}

fn details_in<'l>(arena: &Member<'l>, details: &Details<'_>) -> Details<'l> {
    let Common {
        link_target,
        extras,
        ..
    } = *details.common;
    let common = arena.alloc(Common {
        link_target: link_target.map(|target| bytes_in(arena, target)),
        extras: extras.map(|extras| &*arena.alloc(extras_in(arena, extras))),
        ..*details.common
    });
    Details { common, ..*details }
}

fn extras_in<'l>(arena: &Member<'l>, extras: &Extras<'_>) -> Extras<'l> {
    let copy = |bytes| bytes_in(arena, bytes);
    Extras {
        security_label: extras.security_label.map(copy),
        failures: arena.alloc_slice_copy(extras.failures),
        real_path: extras.real_path.map(copy),
        times: extras.times.map(|&times| &*arena.alloc(times)),
        sums: extras.sums.map(|&sums| &*arena.alloc(sums)),
        lookups: extras
            .lookups
            .map(|lookups| &*arena.alloc(lookups_in(arena, lookups))),
        ..*extras
    }
}

fn lookups_in<'l>(arena: &Member<'l>, lookups: &Lookups<'_>) -> Lookups<'l> {
    let copy = |bytes| bytes_in(arena, bytes);
    let attributes = lookups.attributes.iter().map(|attribute| Attribute {
        name: copy(attribute.name),
        value: attribute.value.map(copy),
    });
    Lookups {
        attributes: arena.alloc_slice_fill_iter(attributes),
        mount: lookups.mount.map(|mount| Mount {
            source: copy(mount.source),
            options: copy(mount.options),
            file_system: copy(mount.file_system),
        }),
        repository: lookups
            .repository
            .map(|repository| repository.copy_into(arena)),
        sequence: lookups.sequence.map(|sequence| {
            &*arena.alloc(Sequence {
                ranges: arena.alloc_slice_copy(sequence.ranges),
                members: arena.alloc_slice_copy(sequence.members),
                ..*sequence
            })
        }),
        renamed_from: lookups.renamed_from.map(copy),
        ..*lookups
    }
}
