//! `--flat`: the rows of whole trees as one listing, labelled with their paths.

use std::sync::Mutex;

use bumpalo_herd::Herd;

use crate::bytes::path;
use crate::config::{Config, SortKey};
use crate::entry::Sums;
use crate::render::printer::{Part, Printer};
use crate::row::{self, Prefix, Row, Rows};
use crate::sort::cutoff::Cutoff;
use crate::sort::merge::{Keys, join, merge};
use crate::sys::allocator;
use crate::sys::thread::lock;
use crate::view::Walk;
use crate::view::passes::best::Best;
use crate::view::tree::Node;
use crate::view::walker::{Reach, Visit};

/// This many directories, or rows, are still in the processor's cache when their runs are joined.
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
    // Records are never aligned, and neither is text that has only names.
    let is_unaligned = config.layout.records.is_some() || config.columns.fields.len() == 1;
    config.view.cut.limit.is_none() && !(walk.can_stream() && is_unaligned)
}

fn print_best<'a>(walk: &'a Walk<'a>, top: Node, limit: usize, printer: &mut dyn Printer<'_>) {
    let Config { view, layout, .. } = walk.config;
    let sort = |rows: &mut [Row<'_>]| walk.sort(rows, view.order);
    let mut best = Best::new(limit, &sort);
    // A terminal shows how many rows are left out, so all must be counted.
    let needs_all = view.order.key != SortKey::None || layout.is_screen;
    // Most rows can be dropped without sorting, because they come after the best rows so far. That
    // saves a tenth of the time.
    let shared_cutoff: Mutex<Option<Cutoff>> = Mutex::new(None);
    let cut = |node: &mut Node| {
        let cutoff = lock(&shared_cutoff).clone();
        if let Some(cutoff) = cutoff {
            node.omitted.count += node.edit(|rows| cutoff.cut(rows, view.order, walk.locale));
        }
        if node.rows().len() > limit {
            walk.sort_node(node, view.order);
            node.cut(limit);
        }
        Keys::default()
    };
    let sums = each_run(walk, top, &cut, printer, &mut |_, node, _| {
        if let Some(last) = best.add(&node) {
            *lock(&shared_cutoff) = Cutoff::at(last, view.order, walk.locale);
        }
        needs_all || !best.is_full()
    });
    let mut node = best.finish();
    node.sums = sums;
    walk.finish_rows(&mut node);
    walk.errors.report(node.problems(), printer.output());
    print_all(walk, &node, node.rows(), printer);
}

fn print_as_found<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    let finish = |node: &mut Node| {
        walk.finish_rows(node);
        Keys::default()
    };
    let nowhere = Node::empty(1);
    each_run(walk, top, &finish, printer, &mut |printer, node, _| {
        walk.gatherer.owners.settle(node.rows());
        walk.print(printer, &nowhere, node.rows(), Part::Block);
        true
    });
}

fn print_merged<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    let order = walk.config.view.order;
    let presort = |node: &mut Node| {
        walk.finish_rows(node);
        Keys::of(node.built_rows(), order, walk.locale)
    };
    // The arena is leaked, because exiting is faster than freeing the rows.
    let arena = Box::leak(Box::new(Herd::new())).get();
    let mut runs = Vec::new();
    let (mut joined, mut fresh_rows) = (0, 0);
    let mut all = Node::empty(1);
    all.sums = each_run(walk, top, &presort, printer, &mut |_, node, keys| {
        if !node.rows().is_empty() {
            let mut rows = Vec::new();
            row::copy_all(node.built_rows(), &arena, &mut rows);
            fresh_rows += rows.len();
            runs.push((rows, keys));
        }
        if runs.len() - joined >= MOST_DIRECTORIES_JOINED || fresh_rows >= MOST_ROWS_JOINED {
            allocator::use_huge_pages();
            let fresh = runs.split_off(joined);
            runs.push(join(&fresh, order));
            (joined, fresh_rows) = (runs.len(), 0);
        }
        true
    });
    let rows = merge(&runs, order, &|ties| walk.sort(ties, order));
    print_all(walk, &all, Rows::Built(&rows), printer);
    std::mem::forget(runs);
}

fn print_all(walk: &Walk<'_>, node: &Node, rows: Rows<'_>, printer: &mut dyn Printer<'_>) {
    walk.gatherer.owners.settle(rows);
    walk.print_last(printer, node, rows, Part::Everything);
}

/// Reports the problems of the operands and of each directory, and gives `take` their rows, until
/// it returns false. `prepare` sees them first, on any thread. Returns the total.
fn each_run<'a>(
    walk: &'a Walk<'a>,
    top: Node,
    prepare: &(dyn Fn(&mut Node) -> Keys + Sync),
    printer: &mut dyn Printer<'_>,
    take: &mut dyn FnMut(&mut dyn Printer<'_>, Node, Keys) -> bool,
) -> Sums {
    let make_run = |mut node: Node| {
        walk.fold_sequences(&mut node);
        label_with_paths(walk, &mut node);
        let keys = prepare(&mut node);
        (node, keys)
    };
    let mut take = |printer: &mut dyn Printer<'_>, (node, keys): (Node, Keys)| {
        walk.errors.report(node.problems(), printer.output());
        printer.unreadable(node.listing());
        take(printer, node, keys)
    };
    let mut top = walk.total(top, &mut |node| {
        take(printer, make_run(node));
        None
    });
    let (roots, sums) = (top.take_below(), top.sums);
    let mut wants_more = take(printer, make_run(top));
    let step = |mut node: Node, _: &mut _| {
        let below = node.take_below();
        let (node, keys) = make_run(node);
        Visit::new(node.size() + keys.size(), below, (node, keys))
    };
    let reach = match walk.reach() {
        Reach::Tree if holds_all_rows(walk) => Reach::HeldTree,
        reach => reach,
    };
    walk.visit_all(roots, reach, &step, &mut |results| {
        while wants_more && let Some(run) = results.next(&mut || printer.output().flush()) {
            wants_more = take(printer, run);
        }
    });
    sums
}

/// Leaves only the rows that are shown, and puts the directory's path before their names.
fn label_with_paths(walk: &Walk<'_>, node: &mut Node) {
    node.edit(|rows| rows.retain(Row::is_shown));
    if node.depth == 0 || node.rows().is_empty() {
        return;
    }
    node.extend(|directory, arena, contents| {
        let listing = directory.listing();
        let path = path::join(&listing.path.bytes(), b"");
        let has_operands = !walk.config.operands.is_empty();
        let without_dot = path.strip_prefix(b"./").filter(|_| !has_operands);
        let real_path = listing.real_path();
        let prefix = Prefix::new(arena, without_dot.unwrap_or(&path), real_path.as_deref());
        for row in &mut contents.rows {
            row.label.prefix = Some(prefix);
        }
    });
}
