//! Totals and pruning, in one pass from the bottom up. Each total is what `du -s` says of that
//! directory alone.
//!
//! Any thread can [measure](Rules::measure) a directory. The [`Fold`] takes them in depth-first
//! order, and holds only the ancestors of the latest. A directory that is not listed leaves nothing
//! but its sums.

use rustc_hash::FxHashSet;

use super::prune;
use super::sum::{self, Sum};
use crate::bytes::path;
use crate::config::{Pruning, View};
use crate::entry::{Identity, Sums, Verdict};
use crate::row::Row;
use crate::view::tally::Counter;
use crate::view::tree::{Node, Pending};

pub struct Rules<'a> {
    view: &'a View,
    /// Whether the pass computes totals. If not, it only prunes.
    pub adds_up: bool,
    overlapping: FxHashSet<Identity>,
}

/// One directory's sum, to which its subdirectories are added as they finish.
pub struct Measured {
    depth: usize,
    identity: Option<Identity>,
    sum: Sum,
    has_content: bool,
    /// The directory's node, if it gets a listing.
    node: Option<Box<Node>>,
    /// The index of the row where the search for the next subdirectory starts.
    next_row: usize,
}

pub struct Fold<'a> {
    rules: &'a Rules<'a>,
    counter: &'a Counter,
    top: Measured,
    /// The directories from an operand down to the latest one.
    branch: Vec<Measured>,
    /// A callback that gets the total of every directory, whether it is listed or not.
    pub on_total: Option<&'a mut dyn FnMut(Identity, Sums)>,
}

/// A callback that gets each listed directory when all below it is done, and returns what is to
/// stay in the tree.
pub type Keep<'k> = dyn FnMut(Node) -> Option<Node> + 'k;

impl<'a> Rules<'a> {
    pub fn new(view: &'a View, top: &Node, adds_up: bool) -> Self {
        Self {
            view,
            adds_up,
            overlapping: sum::overlapping(top.listing()),
        }
    }

    /// Sums up one directory's own entries, and returns the subdirectories that must be read.
    pub fn measure(&self, node: Node) -> (Measured, Vec<Pending>) {
        let directory = node.directory();
        let has_content = prune::has_content(self.view, directory);
        // One file is enough to keep a directory without a listing from being pruned.
        let is_settled = has_content && !self.adds_up && !directory.is_listed();
        let below = node.unread(|verdict| !is_settled && self.reads(verdict));
        let mut sum = Sum::default();
        if self.adds_up {
            sum.add(&sum::own_sums(directory));
            for (_, file) in sum::counted_files(directory.listing()) {
                let may_repeat = self.overlapping.contains(&file.identity());
                sum.add_file(file, may_repeat, &Sums::of_file(file));
            }
        }
        let measured = Measured {
            depth: directory.depth,
            identity: directory.identity,
            sum,
            has_content,
            next_row: 0,
            node: directory.is_listed().then(|| Box::new(node)),
        };
        (measured, below)
    }

    fn reads(&self, verdict: Verdict) -> bool {
        verdict.contains(Verdict::ENTERED)
            || (self.adds_up && verdict.contains(Verdict::CONTENTS_COUNTED))
            || (self.view.pruning == Pruning::All && verdict.contains(Verdict::CONTENTS_SHOWN))
    }
}

impl Measured {
    /// The approximate memory use, in bytes.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.sum.size() + self.node.as_deref().map_or(0, Node::size)
    }

    /// Completes the directory's node, now that all below it is done.
    fn finish(&mut self, rules: &Rules<'_>) -> Option<Node> {
        let mut node = *self.node.take()?;
        let (view, sums, is_top) = (rules.view, self.sum.total(), self.depth == 0);
        if rules.adds_up {
            node.sums = sums;
        }
        node.extend(|_, arena, contents| {
            let rows = &mut contents.rows;
            let is_unread = |row: &&mut Row| row.mode().is_directory() && !rules.reads(row.verdict);
            for row in rows.iter_mut().filter(is_unread) {
                // Measuring `..` could mean reading the whole disk.
                let totals = match row.label.name {
                    b"." => Some(sums).filter(|_| !is_top),
                    b".." => None,
                    _ => Some(Sums::default()),
                };
                if let Some(totals) = totals.filter(|_| rules.adds_up) {
                    row.set_totals(totals, view.has_total_sizes, arena);
                }
                if !path::is_dot_or_dot_dot(row.label.name) {
                    prune::apply(view, row, false);
                }
            }
            rows.retain(|row| row.is_shown() || row.is_entered());
        });
        Some(node)
    }
}

impl<'a> Fold<'a> {
    pub fn new(rules: &'a Rules<'a>, top: Measured, counter: &'a Counter) -> Self {
        Self {
            rules,
            counter,
            top,
            branch: Vec::new(),
            on_total: None,
        }
    }

    /// Takes the next directory of a depth-first walk.
    pub fn add(&mut self, measured: Measured, keep: &mut Keep<'_>) {
        self.close_below(measured.depth - 1, keep);
        self.branch.push(measured);
    }

    /// Closes the remaining directories, and returns the top node.
    pub fn finish(mut self, keep: &mut Keep<'_>) -> Node {
        self.close_below(0, keep);
        let top = self.top.finish(self.rules);
        top.unwrap_or_else(|| Node::empty(0))
    }

    fn close_below(&mut self, depth: usize, keep: &mut Keep<'_>) {
        while let Some(child) = self.branch.pop_if(|open| open.depth > depth) {
            self.close(child, keep);
        }
    }

    /// Hands a directory's total and its node up to its parent.
    fn close(&mut self, mut child: Measured, keep: &mut Keep<'_>) {
        let (rules, view) = (self.rules, self.rules.view);
        let parent = self.branch.last_mut().unwrap_or(&mut self.top);
        let node = child.finish(rules);
        let sums = child.sum.total();
        if let (Some(on_total), Some(identity)) = (&mut self.on_total, child.identity) {
            on_total(identity, sums);
        }
        if let Some(identity) = child.identity.filter(|own| rules.overlapping.contains(own)) {
            child.sum.share_as(identity);
        }

        let is_operand = parent.depth == 0;
        let mut verdict = Verdict::empty();
        if let Some(above) = &mut parent.node
            && let Some(skipped) = above.built_rows()[parent.next_row..]
                .iter()
                .position(|row| rules.reads(row.verdict))
        {
            let index = parent.next_row + skipped;
            parent.next_row = index + 1;
            verdict = above.extend(|_, arena, contents| {
                let row = &mut contents.rows[index];
                if rules.adds_up && (row.is_shown() || row.is_entered()) {
                    row.set_totals(sums, view.has_total_sizes, arena);
                }
                if !(is_operand && row.is_entered()) {
                    prune::apply(view, row, child.has_content);
                }
                row.verdict
            });
            if verdict.contains(Verdict::ENTERED) {
                above.hold(index, node.and_then(keep));
            }
        }
        let stands_in = verdict.contains(Verdict::SHOWN) && !verdict.contains(Verdict::ENTERED);
        if let Some(identity) = child.identity.filter(|_| stands_in && view.has_summary) {
            self.counter.note_contents(identity, &child.sum);
        }
        parent.has_content |= child.has_content;
        if !is_operand || sum::is_in_total_of_operands(view, verdict) {
            parent.sum.merge(child.sum);
        }
    }
}
