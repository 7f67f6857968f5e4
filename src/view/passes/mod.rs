//! The steps that need what is below a row. Each works on the one tree, and knows nothing of disks
//! or threads. The functions here feed them.

pub mod best;
mod fit;
pub mod graph;
pub mod groups;
mod largest;
mod prune;
mod sequences;
mod small;
pub mod sum;
#[cfg(test)]
mod tests;
pub mod total;

use super::Walk;
use super::tree::{Node, Pending};
use super::walker::{Found, Reach, Visit};
use crate::config::{Config, Format, Pruning, Shape};
use crate::entry::Verdict;
use crate::gather::Directory;
use crate::select::Follow;
use graph::Builder;
use largest::Largest;
use total::{Fold, Rules};

impl<'a> Walk<'a> {
    /// Whether any directory is read before the first row is printed.
    pub(super) fn reads_ahead(&self) -> bool {
        let view = &self.config.view;
        view.selection.counts || view.pruning != Pruning::None
    }

    /// Adds up and prunes, if the view does either. `keep` is given each listed directory when all
    /// below it is done, and returns what is to stay in the tree.
    pub(super) fn total(
        &'a self,
        mut top: Node,
        keep: &mut dyn FnMut(Node) -> Option<Node>,
    ) -> Node {
        let view = &self.config.view;
        let has_graph = view.selection.counts && view.selection.follow == Follow::Always;
        if has_graph {
            self.build_graph(&mut top);
        }
        let rules = Rules::new(self.config, &top, view.selection.counts && !has_graph);
        if !rules.adds_up && view.pruning == Pruning::None {
            return top;
        }
        let (top, roots) = rules.measure(top);
        let mut fold = Fold::new(&rules, top, &self.counter);
        let step = |node: Node, _: &mut _| {
            self.errors.note(&node.directory);
            let (measured, below) = rules.measure(node);
            Visit {
                size: measured.size(),
                result: Found::Measured(Box::new(measured)),
                below,
            }
        };
        self.visit_all(roots, Reach::Tree, &step, &mut |results| {
            while let Some(Found::Measured(measured)) = results.next(&mut || {}) {
                fold.add(*measured, keep);
            }
        });
        fold.finish(keep)
    }

    /// Like [`Walk::total`], for a view that prints from the tree. It keeps only what can get a row.
    pub(super) fn total_into_tree(&'a self, top: Node) -> Node {
        let view = &self.config.view;
        // A limit could take a large entry's row away again.
        let rows = view
            .cut
            .fit
            .filter(|_| view.is_usage && view.cut.limit.is_none());
        let mut largest = rows.map(|rows| Largest::new(rows, view.order.measure));
        let top = self.total(top, &mut |mut node| {
            if view.cut.is_some() {
                self.arrange(&mut node);
            }
            if let Some(largest) = &mut largest {
                node.rearrange(|listing| {
                    self.sort(listing, view.order.largest_first());
                    largest.cut(listing);
                });
            }
            node.directory.compact();
            Some(node)
        });
        self.whole.get_or_init(|| top.listing().sums);
        top
    }

    /// Folds the numbered files of a directory, if the view does that.
    pub(super) fn fold_sequences(&self, directory: &mut Directory) {
        if self.config.view.folds_sequences {
            directory
                .edit(|arena, listing| sequences::fold(arena, listing, self.config.columns.facts));
        }
    }

    /// Cuts the small rest from an arranged node, if the view does that.
    pub(super) fn sum_up_small(&self, node: &mut Node) {
        let view = &self.config.view;
        if !view.cut.sums_small {
            return;
        }
        let (measure, is_top) = (view.order.measure, node.directory.depth == 1);
        match self.whole.get().filter(|_| view.shape == Shape::Tree) {
            Some(&whole) => node.rearrange(|listing| small::cut(listing, measure, whole, is_top)),
            None => node
                .directory
                .edit(|_, listing| small::cut(listing, measure, listing.sums, true)),
        }
    }

    fn build_graph(&'a self, top: &mut Node) {
        let step = |node: Node, _: &mut _| {
            self.errors.note(&node.directory);
            let below = node.measured_places();
            Visit::of_node(node, below)
        };
        let mut builder = Builder::default();
        builder.add_operands(top.listing());
        self.visit_all(
            top.measured_places(),
            Reach::TreeInTurn,
            &step,
            &mut |results| {
                while let Some(Found::Node(node)) = results.next(&mut || {}) {
                    builder.add(&node.directory);
                }
            },
        );
        let graph = self.graph.get_or_init(|| builder.finish());
        graph.annotate(&mut top.directory, self.config);
    }

    /// Cuts the trees below `top` to the rows of `--fit`, and reads only what that takes.
    pub(super) fn fit(&'a self, top: &mut Node, rows: usize) {
        let view = &self.config.view;
        let step = |mut node: Node, _: &mut _| {
            self.errors.note(&node.directory);
            self.arrange(&mut node);
            self.sum_up_small(&mut node);
            if view.is_usage {
                node.rearrange(|listing| self.sort(listing, view.order.largest_first()));
            }
            Visit::of_node(node, Vec::new())
        };
        let mut read = |roots: Vec<Pending>| {
            let mut nodes = Vec::new();
            self.visit_all(roots, Reach::Roots, &step, &mut |results| {
                while let Some(Found::Node(node)) = results.next(&mut || {}) {
                    nodes.push(node);
                }
            });
            nodes
        };
        let request = fit::Request {
            rows: rows.saturating_sub(top.listing().entries.len() + rows_around_tree(self.config)),
            favours_largest: view.is_usage.then_some(view.order.measure),
            is_for_person: self.config.layout.is_screen,
        };
        let restore_order = |node: &mut Node| {
            if view.is_usage {
                node.rearrange(|listing| self.sort(listing, view.order));
            }
        };
        let roots = fit::share_out(top.take_below(), &request, &mut read, &restore_order);
        *top.below_mut() = roots;
    }
}

/// The header, the total, and the summary with its blank line.
fn rows_around_tree(config: &Config) -> usize {
    let has_header = config.columns.switches.header && config.layout.format == Format::Long;
    usize::from(has_header)
        + usize::from(config.view.is_usage)
        + 2 * usize::from(config.view.has_summary)
}

/// Whether an operand that is entered belongs to the total of the operands' own listing.
fn is_in_total_of_operands(config: &Config, verdict: Verdict) -> bool {
    config.view.shape != Shape::Sections || !verdict.contains(Verdict::ENTERED)
}
