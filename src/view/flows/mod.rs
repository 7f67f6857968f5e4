//! Hands the rows to the printer, as early as the view allows.

mod blocks;
mod branches;
mod flat;
mod groups;
mod sections;

use super::Walk;
use super::tree::{Node, Omitted, Pending};
use super::walker::Results;
use crate::config::{Config, Format, Shape, SortKey};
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
        let entries = &top.listing().entries;
        walk.gatherer.owners.settle(Rows::OfEntries(entries));
        if config.layout.tree {
            return branches::print(walk, &top, below, printer);
        }
        let is_unshown = |row: &Row<'_>| !row.is_shown() && !view.selection.computes_totals;
        let unshown: Vec<_> = entries.iter().map(Row::of).filter(is_unshown).collect();
        let part = Part::Operands {
            unshown: Rows::Built(&unshown),
            directories_follow: !below.is_empty(),
        };
        walk.print_last(printer, &top, top.rows(), part);
    }
    printer.unreadable(top.listing());
    let headed = view.selection.recursive || config.operands.len() > 1;
    let needs_whole_listings =
        view.selection.recursive || view.folds_sequences || config.git.only_changes;
    if !walk.can_stream() || needs_whole_listings {
        return sections::print(walk, below, headed, printer);
    }
    for root in below {
        if let Pending::Unread(place, _) = root {
            blocks::print(walk, place, headed, printer);
        }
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
    fn batch(&self, node: &Node, rows: Rows<'_>, part: Part<'_>, take: impl FnOnce(Batch<'_>)) {
        take(Batch {
            listing: node.listing(),
            rows,
            omitted: None,
            part,
            whole: self.whole_for(node),
            total_line: None,
            owners: &self.gatherer.owners.names(),
            threads: 1,
        });
    }

    fn print(&self, printer: &mut dyn Printer<'_>, node: &Node, rows: Rows<'_>, part: Part<'_>) {
        self.batch(node, rows, part, |batch| printer.rows(&batch));
    }

    /// Prints the last rows of a listing, and the lines that end it.
    fn print_last(&self, to: &mut dyn Printer<'_>, node: &Node, rows: Rows<'_>, part: Part<'_>) {
        let Config { view, layout, .. } = self.config;
        let Omitted {
            count,
            directories,
            files,
            mut sums,
            is_all,
        } = node.omitted;
        // Hard links can make the sum of some rows larger than that of all.
        sums.blocks = sums.blocks.min(node.sums.blocks);
        sums.inodes = sums.inodes.min(node.sums.inodes);
        // `--fit` alone chooses its rows by their kinds.
        let subject = match view.cut.fit.is_some() && !view.is_usage {
            true => Subject::Omitted {
                count: directories + files,
                directories: directories.try_into().ok(),
            },
            false => Subject::Omitted {
                count,
                directories: None,
            },
        };
        let omitted = Row {
            // The rows of a flat list can contain each other, so their sum would mean nothing.
            totals: (view.shape != Shape::Flat).then_some(&sums),
            ..Row::new(subject, b"")
        };
        let is_branch = part.is_behind_branch();
        let free_space = || self.free_space(&node.listing().path.bytes());
        let total_line = (view.is_usage && !is_branch).then(free_space);
        let (planner, volume) = (&self.gatherer.planner, node.directory().volume);
        let may_share =
            matches!(part, Part::Directory | Part::Everything) && !to.output().is_held_back();
        let threads = may_share.then(|| planner.renderers(volume, rows.len(), layout.dired));
        self.batch(node, rows, part, |batch| {
            to.rows(&Batch {
                omitted: (count > 0 && !(is_branch && is_all)).then_some(omitted),
                total_line,
                threads: threads.unwrap_or(1),
                ..batch
            })
        });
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
