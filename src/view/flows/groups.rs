//! `--by`: one listing, whose rows are the groups of all the files below the operands.

use rustc_hash::FxHashSet;

use crate::bytes::number;
use crate::config::{GroupKey, Order};
use crate::entry::{Common, Details, Entry, Extras, FileType, Identity, Mode, Sums, Verdict};
use crate::gather::Directory;
use crate::owners::Class;
use crate::render::formats::{Part, Printer};
use crate::select::Follow;
use crate::view::Walk;
use crate::view::passes::groups::{self, Groups};
use crate::view::tree::Node;
use crate::view::walker::{Found, Reach, Visit};

pub fn print<'a>(walk: &'a Walk<'a>, top: Node, key: GroupKey, printer: &mut dyn Printer<'_>) {
    walk.errors
        .report(&top.listing().problems, printer.output());
    printer.unreadable(top.listing());
    let mut node = Node::new(rows_of(walk, &top, key));
    name_owners(walk, &mut node.directory, key);
    walk.arrange(&mut node);
    walk.sum_up_small(&mut node);
    let listing = node.listing();
    walk.print(printer, listing, &listing.entries, Part::Groups);
}

fn rows_of<'a>(walk: &'a Walk<'a>, top: &Node, key: GroupKey) -> Directory {
    let (groups, mut whole) = sum_up(walk, top, key);
    let mut rows = Directory::empty(b"", 1);
    rows.edit(|arena, listing| {
        for (name, sums) in groups.finish() {
            whole.add(&sums);
            let id = number::read_digits(&name, 10).map_or(0, |(id, _)| id as u32);
            let extras = Extras {
                sums: Some(arena.alloc(sums)),
                ..Extras::default()
            };
            let common = Common {
                user: id,
                group: id,
                extras: Some(arena.alloc(extras)),
                ..*Details::BLANK.common
            };
            let details = Details {
                size: u64::try_from(sums.bytes).unwrap_or(u64::MAX),
                time: sums.touched.unwrap_or_default(),
                common: arena.alloc(common),
                ..Details::BLANK
            };
            listing.entries.push(Entry {
                record: Some(arena.alloc(details)),
                ..Entry::new(
                    arena.alloc_slice_copy(&name),
                    Mode::of_type(FileType::RegularFile),
                )
            });
        }
        // They have no order of their own for `-U` to keep.
        walk.sort(listing, Order::default());
        listing.sums = whole;
        listing.free = walk.free_space(b"");
    });
    rows
}

/// Returns the groups, and sums that hold nothing but the reason why those are partial.
fn sum_up<'a>(walk: &'a Walk<'a>, top: &Node, key: GroupKey) -> (Groups, Sums) {
    let follows = walk.config.view.selection.follow == Follow::Always;
    // One operand can lie inside another.
    let operands = &top.listing().entries;
    let roots: FxHashSet<Identity> = operands
        .iter()
        .filter_map(Entry::details)
        .map(Details::identity)
        .collect();
    let groups_of = |directory: &Directory| {
        let mut groups = Groups::default();
        let mut name = Vec::new();
        for entry in &directory.listing().entries {
            let is_counted = entry.verdict.contains(Verdict::COUNTED) && !entry.mode.is_directory();
            if let Some(details) = entry.details().filter(|_| is_counted) {
                name.clear();
                groups::push_name(&mut name, key, entry, details, walk.locale);
                let is_shared = follows || details.links > 1 || roots.contains(&details.identity());
                let sums = Sums {
                    touched: Some(details.time),
                    ..Sums::of_file(details)
                };
                groups.add(&name, is_shared.then(|| details.identity()), &sums);
            }
        }
        groups
    };
    let step = |node: Node, _: &mut _| {
        walk.errors.note(&node.directory);
        let groups = groups_of(&node.directory);
        Visit {
            size: groups.size(),
            below: node.measured_places(),
            result: Found::Groups(
                Box::new(groups),
                node.directory.identity,
                node.listing().gap(),
            ),
        }
    };
    let mut all = groups_of(&top.directory);
    let mut whole = Sums::default();
    let mut met = FxHashSet::default();
    let reach = if follows {
        Reach::TreeInTurn
    } else {
        Reach::Tree
    };
    walk.visit_all(top.measured_places(), reach, &step, &mut |results| {
        while let Some(Found::Groups(groups, identity, gap)) = results.next(&mut || {}) {
            whole.error = whole.error.or(gap);
            if operands.len() == 1 || identity.is_some_and(|identity| met.insert(identity)) {
                all.merge(&groups);
            }
        }
    });
    (all, whole)
}

fn name_owners(walk: &Walk<'_>, rows: &mut Directory, key: GroupKey) {
    let class = match key {
        GroupKey::User => Class::User,
        GroupKey::Group => Class::Group,
        _ => return,
    };
    walk.gatherer.owners.settle(&rows.listing().entries);
    let owners = walk.gatherer.owners.names();
    rows.edit(|arena, listing| {
        for entry in &mut listing.entries {
            let id = entry.details().map(|details| class.id(details.common));
            if let Some(Some(name)) = id.and_then(|id| class.names(&owners).get(&id)) {
                entry.name = arena.alloc_slice_copy(name);
            }
        }
    });
}
