//! Hands the rows to the printer, as early as the view allows.

mod blocks;
mod branches;
mod flat;
mod groups;
mod sections;

use super::Walk;
use super::tree::Node;
use super::walker::Results;
use crate::config::{Format, Shape, SortKey};
use crate::entry::{Entry, Listing, Sums};
use crate::gather::Directory;
use crate::gather::mount::Kind;
use crate::render::formats::{Part, Printer, Rows};

/// Takes the view from its operands to its last row.
pub fn run<'a>(walk: &'a Walk<'a>, top: Node, printer: &mut dyn Printer<'_>) {
    let config = walk.config;
    let view = &config.view;
    if view.shape == Shape::Flat && view.selection.depth > 0 {
        return flat::print(walk, top, printer);
    }
    if let Shape::Groups(key) = view.shape {
        return groups::print(walk, top, key, printer);
    }
    let mut top = walk.total_into_tree(top);
    let headed = view.selection.recursive || config.operands.len() > 1;
    walk.arrange(&mut top);
    if let Some(rows) = view.cut.fit {
        walk.fit(&mut top, rows);
    }
    let below = top.take_below();
    walk.finish_rows(&mut top.directory, &top.scope);
    let operands = top.listing();
    walk.errors.report(&operands.problems, printer.output());
    if !operands.entries.is_empty() {
        walk.gatherer.owners.settle(&operands.entries);
        walk.gatherer.owners.settle(&operands.unshown);
    }
    if let Some(text) = printer.as_text().filter(|_| config.layout.tree) {
        return branches::print(walk, operands, below, text);
    }
    if !operands.entries.is_empty() {
        let directories_follow = !below.is_empty();
        walk.print(
            printer,
            operands,
            &operands.entries,
            Part::Operands { directories_follow },
        );
    }
    printer.unreadable(operands);
    let needs_whole_listings =
        view.selection.recursive || view.folds_sequences || config.git.only_changes;
    if walk.can_stream() && !needs_whole_listings {
        blocks::print(walk, below, headed, printer);
    } else {
        sections::print(walk, below, headed, printer);
    }
}

impl<'a> Walk<'a> {
    /// Whether a row can be printed before the others of its listing are known.
    fn can_stream(&self) -> bool {
        let config = self.config;
        config.view.order.key == SortKey::None
            && config.layout.format == Format::OnePerLine
            && !config.columns.has_total
            && !self.reads_ahead()
    }

    /// The total that the percentages in a listing are taken of. A tree has one for all its levels.
    fn whole_for(&self, listing: &Listing<'_>) -> Sums {
        let of_tree = self
            .whole
            .get()
            .filter(|_| self.config.view.shape == Shape::Tree);
        *of_tree.unwrap_or(&listing.sums)
    }

    fn print(
        &self,
        printer: &mut dyn Printer<'_>,
        listing: &Listing<'_>,
        entries: &[Entry<'_>],
        part: Part,
    ) {
        let owners = &self.gatherer.owners.names();
        printer.rows(&Rows {
            listing,
            entries,
            part,
            whole: self.whole_for(listing),
            owners,
            threads: 1,
        });
    }

    /// Like [`Walk::print`] for a whole listing, on as many threads as suit it.
    fn print_in_parallel(
        &self,
        printer: &mut dyn Printer<'_>,
        listing: &Listing<'_>,
        volume: Kind,
        part: Part,
    ) {
        let entries = &listing.entries[..];
        let threads =
            (self.gatherer.planner).renderers(volume, entries.len(), self.config.layout.dired);
        let owners = &self.gatherer.owners.names();
        printer.rows(&Rows {
            listing,
            entries,
            part,
            whole: self.whole_for(listing),
            owners,
            threads,
        });
    }

    /// Orders and cuts a node that is about to be printed, on any thread.
    fn prepare(&self, node: &mut Node) {
        let look_up_owners = |node: &mut Node| {
            node.directory.knows_owners = self.gatherer.owners.look_up(&node.listing().entries);
        };
        // Before sorting, entries are in the order of the arena, which is quickest to go through.
        if self.config.view.cut.limit.is_none() {
            look_up_owners(node);
            self.arrange(node);
        } else {
            self.arrange(node);
            look_up_owners(node);
        }
        self.sum_up_small(node);
        self.finish_rows(&mut node.directory, &node.scope);
    }

    /// Asks about the owners that the files do not know. That costs a process, so the workers first
    /// get the chance to meet more of them.
    fn name_owners(&self, directory: &Directory, results: &mut Results<'_, '_, 'a>) {
        let owners = &self.gatherer.owners;
        if !directory.knows_owners && !owners.look_up(&directory.listing().entries) {
            results.let_workers_run_ahead();
            owners.ask_other_sources();
        }
    }
}
