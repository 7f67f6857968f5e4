//! `--flat`: the entries of whole trees as one listing, whose names are their paths.

use crate::config::SortKey;
use crate::entry::{Entry, Listing, Sums};
use crate::gather::{Directory, amend_extras};
use crate::render::formats::{Part, Printer};
use crate::text::path;
use crate::walk::Walk;
use crate::walk::passes::best::Best;
use crate::walk::tree::Node;
use crate::walk::walker::{Found, Visit};

pub fn print<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    let view = &walk.config.view;
    let sort = |listing: &mut Listing<'_>| walk.sort(listing, view.order);
    let mut best = Best::new(view.cut.limit.unwrap_or(usize::MAX), &sort);
    let sums = each_directory(walk, top, &mut |directory| {
        let listing = directory.listing();
        walk.strays.report(&listing.problems, printer.output());
        printer.unreadable(listing);
        best.add(listing);
        view.order.key != SortKey::None || !best.is_full()
    });
    let mut rows = best.finish();
    rows.edit(|_, listing| listing.sums = sums);
    walk.finish_rows(&mut rows);
    let listing = rows.listing();
    printer.output().report(&listing.problems);
    walk.gatherer.owners.settle(&listing.entries);
    walk.print_in_parallel(printer, listing, rows.volume, Part::Paths);
}

/// Gives `take` the rows of the operands and of each directory, until it returns false. Returns the
/// total.
fn each_directory<'a>(
    walk: &'a Walk<'a>,
    top: Node,
    take: &mut dyn FnMut(Directory) -> bool,
) -> Sums {
    let mut top = walk.total(top, &mut |mut node| {
        flatten(walk, &mut node.directory);
        take(node.directory);
        None
    });
    let roots = top.take_below();
    let sums = top.listing().sums;
    top.directory
        .edit(|_, listing| listing.entries.retain(Entry::is_shown));
    let mut wants_more = take(top.directory);
    let step = |mut node: Node, _: &mut _| {
        let below = node.take_below();
        flatten(walk, &mut node.directory);
        let mut visit = Visit::of_node(node, below);
        // Paths make entries twice as large as they are reckoned to be.
        visit.size *= 2;
        visit
    };
    walk.visit_all(roots, walk.reach(), &step, &mut |results| {
        while wants_more && let Some(Found::Node(node)) = results.next(&mut || {}) {
            wants_more = take(node.directory);
        }
    });
    sums
}

/// Gives the entries their paths as names, and leaves out those that cannot get a row.
fn flatten(walk: &Walk<'_>, directory: &mut Directory) {
    let config = walk.config;
    let needs_real_paths = walk.gatherer.needs.real_paths;
    directory.edit(|arena, listing| {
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
        listing.path = b"";
        if let Some(limit) = config
            .view
            .cut
            .limit
            .filter(|&limit| listing.entries.len() > limit)
        {
            walk.sort(listing, config.view.order);
            listing.cut(limit);
        }
    });
}
