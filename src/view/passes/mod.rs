//! The steps that need what is below a row. Each works on the one tree, and knows nothing of disks
//! or threads. The functions in this file feed them the directories.

mod ahead;
pub mod best;
mod fit;
pub mod graph;
pub mod groups;
mod largest;
mod prune;
pub mod sequences;
pub mod small;
pub mod sum;
#[cfg(test)]
mod tests;
mod total;

use super::Walk;
use super::tree::{Node, Pending};
use super::walker::{Reach, Visit};
use crate::config::{Config, Format, Pruning, Shape};
use crate::entry::Sums;
use crate::facts::Facts;
use crate::select::Follow;
use graph::Builder;
use largest::Largest;
use total::{Fold, Keep, Rules};

impl<'a> Walk<'a> {
    /// Whether any directory is read before the first row is printed.
    pub(super) fn reads_ahead(&self) -> bool {
        let view = &self.config.view;
        view.selection.computes_totals || view.pruning != Pruning::None
    }

    /// The total that the percentages of a node's rows are taken of. A tree has one for all levels.
    pub(super) fn whole_for<'n>(&'n self, node: &'n Node) -> &'n Sums {
        let is_tree = self.config.view.shape == Shape::Tree;
        self.whole.get().filter(|_| is_tree).unwrap_or(&node.sums)
    }

    /// Adds up and prunes, if the view does either.
    pub(super) fn total(&'a self, mut top: Node, keep: &mut Keep<'_>) -> Node {
        let view = &self.config.view;
        let has_graph = view.selection.computes_totals && view.selection.follow == Follow::Always;
        if has_graph {
            self.build_graph(&mut top);
        }
        let rules = Rules::new(view, &top, view.selection.computes_totals && !has_graph);
        if !rules.adds_up && view.pruning == Pruning::None {
            return top;
        }
        let (top, roots) = rules.measure(top);
        let mut fold = Fold::new(&rules, top, &self.counter);
        let step = |node| {
            let (measured, below) = rules.measure(node);
            Visit::new(measured.size(), below, measured)
        };
        self.for_each(roots, Reach::Tree, step, &mut |next| fold.add(next, keep));
        fold.finish(keep)
    }

    /// Like [`Walk::total`], for a view that prints from the tree. It keeps only what can get a row.
    pub(super) fn total_into_tree(&'a self, top: Node) -> Node {
        let view = &self.config.view;
        // Rows are not cut early under `--limit`, which could take a large entry's row away again.
        let cuts_early = view.is_usage && view.cut.limit.is_none();
        let rows = view.cut.fit.filter(|_| cuts_early);
        let mut largest = rows.map(|rows| Largest::new(rows, view.order.measure));
        let top = self.total(top, &mut |mut node| {
            // Sequences are folded while the names without a row are still known.
            if view.cut.is_some() || view.folds_sequences {
                self.arrange(&mut node);
                if let Some(largest) = &mut largest {
                    self.sort_node(&mut node, view.order.largest_first());
                    largest.cut(&mut node);
                }
                node.drop_orphans();
            }
            node.compact();
            Some(node)
        });
        self.whole.get_or_init(|| top.sums);
        top
    }

    fn build_graph(&'a self, top: &mut Node) {
        let step = |node: Node| Visit::new(node.size(), node.measured(true), node);
        let mut builder = Builder::default();
        builder.add_files(top.listing());
        let mut add = |node: Node| builder.add(node.directory());
        self.for_each(top.measured(true), Reach::TreeInTurn, step, &mut add);
        let graph = self.graph.get_or_init(|| builder.finish());
        graph.annotate(top, &self.config.view);
    }

    /// Cuts the trees below `top` to the rows of `--fit`, and reads only what that takes.
    pub(super) fn fit(&'a self, top: &mut Node, rows: usize) {
        let view = &self.config.view;
        let prepare = |mut node: Node| {
            self.arrange(&mut node);
            self.sum_up_small(&mut node);
            if view.is_usage {
                self.sort_node(&mut node, view.order.largest_first());
            }
            node
        };
        let mut read = |roots: Vec<Pending>| {
            let (mut nodes, mut unread) = (Vec::new(), Vec::new());
            // An earlier pass has kept either all of the roots in memory or none.
            for root in roots {
                match root {
                    Pending::Held(node) => nodes.push(prepare(*node)),
                    root => unread.push(root),
                }
            }
            if !unread.is_empty() {
                let step = |node: Node| Visit::new(node.size(), Vec::new(), prepare(node));
                self.for_each(unread, Reach::Roots, step, &mut |node| nodes.push(node));
            }
            nodes
        };
        let (measure, whole) = (view.order.measure, self.whole_for(top));
        let by_size = view.is_usage.then(|| fit::BySize {
            measure,
            least_fold: if view.cut.merges_small_rows {
                small::least(measure, whole)
            } else {
                0
            },
        });
        let options = fit::FitOptions {
            rows: rows.saturating_sub(top.rows().len() + rows_around_tree(self.config)),
            by_size,
            is_for_person: self.config.layout.is_screen,
        };
        let restore_order = |node: &mut Node| {
            // A chain has the facts of its last name, which can sort elsewhere than its first.
            node.order.take_if(|order| {
                !order
                    .needs(Facts::of_time(self.config.columns.time))
                    .is_empty()
            });
            self.sort_node(node, view.order);
        };
        let steps = fit::Steps {
            read: &mut read,
            fill_columns: &|node| self.fill_columns(node, self.config.git.late, false),
            finish: &restore_order,
        };
        *top.settle_below() = fit::share_out(top.take_below(), &options, steps);
    }
}

/// The number of rows for the header, the total, and the summary with its blank line.
fn rows_around_tree(config: &Config) -> usize {
    let has_header = config.columns.switches.header && config.layout.format == Format::Long;
    usize::from(has_header)
        + usize::from(config.view.is_usage)
        + 2 * usize::from(config.view.has_summary)
}
