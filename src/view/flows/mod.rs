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
use crate::entry::Sums;
use crate::render::printer::{Batch, Part, Printer};
use crate::row::{Row, Rows, Subject};

/// Prints the whole view, from its operands to its last row.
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
    walk.arrange(&mut top);
    if let Some(rows) = view.cut.fit {
        walk.fit(&mut top, rows);
    }
    let below = top.take_below();
    walk.finish_rows(&mut top);
    walk.errors.report(top.problems(), printer.output());
    if !top.rows().is_empty() {
        walk.gatherer
            .owners
            .settle(Rows::OfEntries(&top.listing().entries));
        if config.layout.tree {
            return branches::print(walk, &top, below, printer);
        }
        let entries = top.listing().entries.iter();
        let unshown: Vec<_> = entries
            .filter(|entry| !entry.is_shown() && !view.selection.computes_totals)
            .map(Row::of)
            .collect();
        let part = Part::Operands {
            unshown: Rows::Built(&unshown),
            directories_follow: !below.is_empty(),
        };
        walk.print_whole(printer, &top, top.rows(), part, 1);
    }
    printer.unreadable(top.listing());
    let headed = view.selection.recursive || config.operands.len() > 1;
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

    /// Lends `take` a batch of some of a node's rows.
    fn with_batch(
        &self,
        node: &Node,
        rows: Rows<'_>,
        part: Part<'_>,
        take: impl FnOnce(Batch<'_>),
    ) {
        take(Batch {
            listing: node.listing(),
            rows,
            omitted: None,
            part,
            whole: self.whole_for(node),
            directory: &node.sums,
            total_line: None,
            owners: &self.gatherer.owners.names(),
            threads: 1,
        });
    }

    fn print(&self, printer: &mut dyn Printer<'_>, node: &Node, rows: Rows<'_>, part: Part<'_>) {
        self.with_batch(node, rows, part, |batch| printer.rows(&batch));
    }

    /// Prints the last rows of a listing, and the lines that end it.
    fn print_whole(
        &self,
        printer: &mut dyn Printer<'_>,
        node: &Node,
        rows: Rows<'_>,
        part: Part<'_>,
        threads: usize,
    ) {
        let view = &self.config.view;
        let omitted = node.omitted;
        // Hard links can make the sum of some rows larger than that of all.
        let sums = Sums {
            blocks: omitted.sums.blocks.min(node.sums.blocks),
            inodes: omitted.sums.inodes.min(node.sums.inodes),
            ..omitted.sums
        };
        let is_branch = matches!(
            part,
            Part::Branches {
                levels: [_, ..],
                ..
            }
        );
        let omitted = (omitted.count > 0 && !(is_branch && omitted.is_all)).then(|| Row {
            // The rows of a flat list can contain each other, so their sum would mean nothing.
            totals: (view.shape != Shape::Flat).then_some(&sums),
            ..Row::new(
                Subject::Omitted {
                    count: omitted.count,
                },
                b"",
            )
        });
        let total_line =
            (view.is_usage && !is_branch).then(|| self.free_space(&node.listing().path.bytes()));
        self.with_batch(node, rows, part, |batch| {
            printer.rows(&Batch {
                omitted,
                total_line,
                threads,
                ..batch
            })
        });
    }

    /// How many threads are to render the `rows` of a node.
    fn renderers(&self, node: &Node, rows: Rows<'_>) -> usize {
        self.gatherer.planner.renderers(
            node.directory().volume,
            rows.len(),
            self.config.layout.dired,
        )
    }

    /// Orders and cuts a node that is about to be printed, on any thread.
    fn prepare(&self, node: &mut Node) {
        self.arrange(node);
        node.knows_owners = node.knows_owners || self.gatherer.owners.look_up(node.rows());
        self.sum_up_small(node);
        self.finish_rows(node);
    }

    /// Asks `getent` about the owners that are not in /etc/passwd or /etc/group. That costs a
    /// process, so the workers first get the chance to find more such owners.
    fn name_owners<R: Send>(&self, node: &Node, results: &mut Results<'_, '_, 'a, R>) {
        let owners = &self.gatherer.owners;
        if !node.knows_owners && !owners.look_up(node.rows()) {
            results.let_workers_run_ahead();
            owners.ask_other_sources();
        }
    }
}
