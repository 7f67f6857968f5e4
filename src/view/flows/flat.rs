//! `--flat`: the entries of whole trees as one listing, whose names are their paths.

use std::sync::Mutex;

use crate::bytes::path;
use crate::config::{Config, SortKey};
use crate::entry::{Entry, Listing, Sums};
use crate::gather::Directory;
use crate::gather::mount::Kind;
use crate::render::formats::{Part, Printer};
use crate::sort::cutoff::Cutoff;
use crate::sort::merge::{Keys, Run, join, merge};
use crate::sys::allocator;
use crate::sys::thread::lock;
use crate::view::Walk;
use crate::view::passes::best::Best;
use crate::view::tree::Node;
use crate::view::walker::{Found, Reach, Visit};

/// So many directories, or rows, are still in the cache when they are joined.
const MOST_DIRECTORIES_JOINED: usize = 128;
const MOST_ROWS_JOINED: usize = 2048;

pub fn print<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    match walk.config.view.cut.limit {
        Some(limit) => print_best(walk, top, limit, printer),
        None if holds_all_rows(walk) => print_merged(walk, top, printer),
        None => print_as_found(walk, top, printer),
    }
}

fn holds_all_rows(walk: &Walk<'_>) -> bool {
    let config = walk.config;
    // Text has no cell to align if it has only names.
    let is_unaligned = config.layout.records.is_some() || config.columns.fields.len() == 1;
    config.view.cut.limit.is_none() && !(walk.can_stream() && is_unaligned)
}

fn print_best<'a>(walk: &'a Walk<'a>, top: Node, limit: usize, printer: &mut dyn Printer<'_>) {
    let Config { view, layout, .. } = walk.config;
    let sort = |listing: &mut Listing<'_>| walk.sort(listing, view.order);
    let mut best = Best::new(limit, &sort);
    // A person is told how many rows are left out.
    let needs_all = view.order.key != SortKey::None || layout.is_screen;
    // Most entries need no sorting to lose against the best so far. That saves a tenth.
    let shared_cutoff: Mutex<Option<Cutoff>> = Mutex::new(None);
    let cut = |directory: &mut Directory| {
        let cutoff = lock(&shared_cutoff).clone();
        directory.edit(|_, listing| {
            if let Some(cutoff) = cutoff {
                cutoff.cut(listing, view.order, walk.locale);
            }
            if listing.entries.len() > limit {
                sort(listing);
                listing.cut(limit);
            }
        });
        Keys::default()
    };
    let sums = each_run(walk, top, &cut, printer, &mut |_, directory, _| {
        if let Some(last) = best.add(directory.listing()) {
            *lock(&shared_cutoff) = Cutoff::at(last, view.order, walk.locale);
        }
        needs_all || !best.is_full()
    });
    let mut rows = best.finish();
    walk.finish_rows(&mut rows, &Default::default());
    rows.edit(|_, listing| {
        listing.sums = sums;
        listing.free = walk.free_space(b"");
    });
    walk.errors
        .report(&rows.listing().problems, printer.output());
    print_paths(walk, rows.listing(), printer);
}

fn print_as_found<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    let finish = |directory: &mut Directory| {
        walk.finish_rows(directory, &Default::default());
        Keys::default()
    };
    each_run(walk, top, &finish, printer, &mut |printer, directory, _| {
        let listing = directory.listing();
        walk.gatherer.owners.settle(&listing.entries);
        walk.print(printer, listing, &listing.entries, Part::Block);
        true
    });
}

fn print_merged<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    let order = walk.config.view.order;
    let presort = |directory: &mut Directory| {
        walk.finish_rows(directory, &Default::default());
        Keys::of(&directory.listing().entries, order, walk.locale)
    };
    let mut held = Vec::new();
    let (mut joined, mut fresh_rows) = (0, 0);
    let sums = each_run(walk, top, &presort, printer, &mut |_, directory, keys| {
        let rows = directory.listing().entries.len();
        if rows > 0 {
            fresh_rows += rows;
            held.push((directory, keys));
        }
        if held.len() - joined >= MOST_DIRECTORIES_JOINED || fresh_rows >= MOST_ROWS_JOINED {
            allocator::use_huge_pages();
            let fresh = held.split_off(joined);
            let (entries, keys) = join(&runs_of(&fresh), order);
            let mut directory = Directory::empty(b"", 1);
            directory.add_copies(&entries);
            held.push((directory, keys));
            (joined, fresh_rows) = (held.len(), 0);
        }
        true
    });
    let entries = merge(&runs_of(&held), order, walk.locale, &|entries| {
        walk.name_widths(entries)
    });
    print_paths(
        walk,
        &Listing {
            entries,
            sums,
            free: walk.free_space(b""),
            ..Listing::default()
        },
        printer,
    );
    // The process ends sooner than they are freed.
    std::mem::forget(held);
}

fn runs_of(held: &[(Directory, Keys)]) -> Vec<Run<'_, '_>> {
    held.iter()
        .map(|(directory, keys)| (&directory.listing().entries[..], keys))
        .collect()
}

fn print_paths(walk: &Walk<'_>, listing: &Listing<'_>, printer: &mut dyn Printer<'_>) {
    walk.gatherer.owners.settle(&listing.entries);
    walk.print_in_parallel(printer, listing, Kind::Local, Part::Paths);
}

/// Reports the problems of the operands and of each directory, and gives `take` their rows, until
/// it returns false. `prepare` sees them first, on any thread. Returns the total.
fn each_run<'a>(
    walk: &'a Walk<'a>,
    top: Node,
    prepare: &(dyn Fn(&mut Directory) -> Keys + Sync),
    printer: &mut dyn Printer<'_>,
    take: &mut dyn FnMut(&mut dyn Printer<'_>, Directory, Keys) -> bool,
) -> Sums {
    let make_run = |mut directory: Directory| {
        walk.fold_sequences(&mut directory);
        flatten(walk, &mut directory);
        let keys = prepare(&mut directory);
        (directory, keys)
    };
    let mut take = |printer: &mut dyn Printer<'_>, (directory, keys): (Directory, Keys)| {
        walk.errors
            .report(&directory.listing().problems, printer.output());
        printer.unreadable(directory.listing());
        take(printer, directory, keys)
    };
    let mut top = walk.total(top, &mut |node| {
        take(printer, make_run(node.directory));
        None
    });
    let roots = top.take_below();
    let sums = top.listing().sums;
    let mut wants_more = take(printer, make_run(top.directory));
    let step = |mut node: Node, _: &mut _| {
        let below = node.take_below();
        let (directory, keys) = make_run(node.directory);
        // Paths make entries twice as large as they are reckoned to be.
        let size = 2 * directory.size() + keys.size();
        Visit {
            result: Found::Run(directory, keys),
            size,
            below,
        }
    };
    let reach = match walk.reach() {
        Reach::Tree if holds_all_rows(walk) => Reach::HeldTree,
        reach => reach,
    };
    walk.visit_all(roots, reach, &step, &mut |results| {
        while wants_more
            && let Some(Found::Run(directory, keys)) =
                results.next(&mut || printer.output().flush())
        {
            wants_more = take(printer, (directory, keys));
        }
    });
    sums
}

/// Gives the entries their paths as names, and leaves out those that cannot get a row.
fn flatten(walk: &Walk<'_>, directory: &mut Directory) {
    let config = walk.config;
    let needs_real_paths = config.gather.listed.has(crate::facts::Facts::REAL_PATH);
    directory.edit(|arena, listing| {
        listing.entries.retain(Entry::is_shown);
        let mut path = path::join(listing.path, b"");
        if config.operands.is_empty() {
            path = path.strip_prefix(b"./").unwrap_or(&path).to_vec();
        }
        let directory_length = path.len();
        for entry in &mut listing.entries {
            if let Some(parent) = listing.real_path.filter(|_| needs_real_paths) {
                let real_path = &*arena.alloc_slice_copy(&path::join(parent, entry.name));
                entry.amend_extras(arena, &|extras| {
                    extras.real_path.get_or_insert(real_path);
                });
            }
            path.truncate(directory_length);
            path.extend_from_slice(entry.name);
            entry.name = arena.alloc_slice_copy(&path);
        }
        listing.path = b"";
    });
}
