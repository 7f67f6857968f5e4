//! Measures every directory before a search that tests directories by their totals.

use rustc_hash::FxHashMap;

use super::graph::Builder;
use super::total::{Fold, Rules};
use crate::entry::{Entry, Identity, Sums, Verdict};
use crate::gather::Directory;
use crate::git::Scope;
use crate::select::Follow;
use crate::view::Walk;
use crate::view::tree::{Node, Pending};
use crate::view::walker::{Reach, Visit};

type Totals = FxHashMap<Identity, Sums>;

impl<'a> Walk<'a> {
    /// No error is reported here. A test reports one where the error leaves its answer open.
    pub(in crate::view) fn measure_ahead(&'a self, operands: &Directory) -> Totals {
        let follows = self.config.view.selection.follow == Follow::Always;
        let root = |entry: &Entry<'_>| {
            let mut place =
                operands.place_of(entry, Verdict::ONLY_COUNTED | Verdict::COUNTS_ALL_BELOW);
            place.is_read_once = follows;
            Pending::Unread(place, Scope::default())
        };
        let entries = operands.listing().entries.iter();
        let roots = entries.filter(|entry| entry.mode.is_directory() && entry.is_present());
        match follows {
            true => self.measure_graph(roots.map(root).collect()),
            false => self.measure_trees(roots.map(root).collect()),
        }
    }

    fn measure_trees(&'a self, roots: Vec<Pending>) -> Totals {
        let mut totals = Totals::default();
        let mut keep_total = |identity, sums| _ = totals.entry(identity).or_insert(sums);
        let top = Node::empty(0);
        let rules = Rules::new(&self.config.view, &top, true);
        let mut fold = Fold::new(&rules, rules.measure(top).0, &self.counter);
        fold.on_total = Some(&mut keep_total);
        let step = |node, _: &mut _| {
            let (measured, below) = rules.measure(node);
            Visit::new(measured.size(), below, measured)
        };
        self.visit_all(roots, Reach::Tree, &step, &mut |results| {
            while let Some(measured) = results.next(&mut || {}) {
                fold.add(measured, &mut Some);
            }
        });
        fold.finish(&mut Some);
        totals
    }

    fn measure_graph(&'a self, roots: Vec<Pending>) -> Totals {
        let (mut builder, mut met) = (Builder::default(), Vec::new());
        let step = |node: Node, _: &mut _| Visit::new(node.size(), node.measured(true), node);
        self.visit_all(roots, Reach::TreeInTurn, &step, &mut |results| {
            while let Some(node) = results.next(&mut || {}) {
                builder.add(node.directory());
                met.extend(node.directory().identity);
            }
        });
        self.gatherer.forget_measured();
        let graph = builder.finish();
        let total_of = |identity| Some((identity, graph.sums_of((identity, true))?));
        met.into_iter().filter_map(total_of).collect()
    }
}
