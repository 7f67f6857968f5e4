//! Totals where links are followed. The directories then form any graph, and a total is the sum of
//! all that can be reached.
//!
//! Each directory is read once. Directories that can reach each other have the same total, and
//! become one strongly connected component (by Gabow's algorithm, as the walk goes on). A component
//! with one parent is added to that parent in advance, so a query has to visit only the few shared
//! components.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sum::{counted_files, is_in_total_of_operands, own_sums};
use crate::config::View;
use crate::entry::{Identity, Listing, Sums, Verdict};
use crate::gather::Directory;
use crate::row::Row;
use crate::sys::thread::lock;
use crate::view::tree::Node;

/// A file, or a directory and whether it is `Verdict::COUNTS_ALL_BELOW`, which depends on the path that leads
/// to it.
pub type Vertex = (Identity, bool);

#[derive(Default)]
pub struct Graph {
    /// The components, each after all the components that it leads to.
    components: Vec<Component>,
    by_identity: FxHashMap<Vertex, VertexState>,
    cache: Mutex<SumCache>,
}

#[derive(Default)]
struct Component {
    own: Sums,
    /// The component's own sums, with those of all components that only this one leads to.
    sums: Sums,
    leads_to: Vec<usize>,
    parents: usize,
    /// Whether a component with several parents can be reached from this one.
    reaches_shared: bool,
}

#[derive(Default)]
struct SumCache {
    by_component: FxHashMap<usize, Sums>,
    /// The totals of sets of shared components, cached because many directories may link to the
    /// same few.
    by_shared: FxHashMap<Vec<usize>, Sums>,
}

#[derive(Clone, Copy)]
enum VertexState {
    /// The vertex's index in `Builder::open`.
    Open(usize),
    Closed(usize),
}

#[derive(Default)]
pub struct Builder {
    graph: Graph,
    /// The directories that have no component yet, in the order in which they were met.
    open: Vec<(Option<Vertex>, Component)>,
    /// Where in `open` a component may begin.
    starts: Vec<usize>,
    /// The indices in `open` of the directories from an operand down to the latest one.
    branch: Vec<usize>,
}

impl Builder {
    /// Takes the next directory of a depth-first walk.
    pub fn add(&mut self, directory: &Directory) {
        if self.enter(directory.depth, vertex_of(directory), own_sums(directory)) {
            self.add_files(directory.listing());
        }
    }

    pub fn add_files(&mut self, listing: &Listing<'_>) {
        for (_, file) in counted_files(listing) {
            self.add_file((file.identity(), false), Sums::of_file(file));
        }
    }

    /// Enters a directory. Returns false if it has been visited before.
    pub(super) fn enter(&mut self, depth: usize, identity: Option<Vertex>, sums: Sums) -> bool {
        self.leave_below(depth - 1);
        let states = &mut self.graph.by_identity;
        match identity.and_then(|identity| states.get(&identity)) {
            Some(&VertexState::Closed(component)) => self.link_to(component),
            Some(&VertexState::Open(index)) => {
                while self.starts.pop_if(|start| *start > index).is_some() {}
            }
            None => {
                let index = self.open.len();
                states.extend(identity.map(|identity| (identity, VertexState::Open(index))));
                self.open.push((identity, Component::new(sums)));
                self.starts.push(index);
                self.branch.push(index);
                return true;
            }
        }
        false
    }

    fn add_file(&mut self, identity: Vertex, sums: Sums) {
        let components = &mut self.graph.components;
        let state = self.graph.by_identity.entry(identity).or_insert_with(|| {
            components.push(Component::new(sums));
            VertexState::Closed(components.len() - 1)
        });
        if let VertexState::Closed(component) = *state {
            self.link_to(component);
        }
    }

    fn link_to(&mut self, component: usize) {
        if let Some(&index) = self.branch.last() {
            self.open[index].1.leads_to.push(component);
        }
    }

    fn leave_below(&mut self, depth: usize) {
        while self.branch.len() > depth
            && let Some(index) = self.branch.pop()
        {
            if self.starts.pop_if(|start| *start == index).is_none() {
                continue;
            }
            let (components, states) = (&mut self.graph.components, &mut self.graph.by_identity);
            let number = components.len();
            let mut joined = Component::default();
            for (identity, mut member) in self.open.drain(index..) {
                joined.own.add(&member.own);
                joined.leads_to.append(&mut member.leads_to);
                states.extend(identity.map(|identity| (identity, VertexState::Closed(number))));
            }
            joined.leads_to.sort_unstable();
            joined.leads_to.dedup();
            for &child in &joined.leads_to {
                components[child].parents += 1;
            }
            components.push(joined);
            self.link_to(number);
        }
    }

    pub fn finish(mut self) -> Graph {
        self.leave_below(0);
        let all = &mut self.graph.components;
        for number in 0..all.len() {
            let (mut sums, mut reaches_shared) = (all[number].own, false);
            for child in all[number].leads_to.iter().map(|&child| &all[child]) {
                reaches_shared |= child.is_shared() || child.reaches_shared;
                if !child.is_shared() {
                    sums.add(&child.sums);
                }
            }
            (all[number].sums, all[number].reaches_shared) = (sums, reaches_shared);
        }
        self.graph
    }
}

impl Component {
    fn new(own: Sums) -> Self {
        Self {
            own,
            ..Self::default()
        }
    }
    fn is_shared(&self) -> bool {
        self.parents > 1
    }
}

impl Graph {
    pub fn has(&self, identity: Vertex) -> bool {
        self.component_of(identity).is_some()
    }

    fn component_of(&self, identity: Vertex) -> Option<usize> {
        match self.by_identity.get(&identity)? {
            VertexState::Closed(component) => Some(*component),
            VertexState::Open(_) => None,
        }
    }

    /// Gives a directory, and each directory in it, its total.
    pub fn annotate(&self, node: &mut Node, view: &View) {
        let own = vertex_of(node.directory());
        let of_row = |row: &Row<'_>| match row.label.name {
            b"." if own.is_some() => own,
            _ => Some(vertex(row.details()?.identity(), row.verdict)),
        };
        node.extend(|_, arena, contents| {
            let is_measured = |row: &&mut Row<'_>| {
                row.verdict.contains(Verdict::CONTENTS_COUNTED) || row.label.name == b"."
            };
            for row in contents.rows.iter_mut().filter(is_measured) {
                if let Some(sums) = of_row(row).and_then(|vertex| self.sums_of(vertex)) {
                    row.set_totals(sums, view.has_total_sizes, arena);
                }
            }
        });
        node.sums = if node.depth == 0 {
            let operands = node.listing().entries.iter().map(Row::of);
            let counted = operands.filter(|row| is_in_total_of_operands(view, row.verdict));
            self.sums_of_all(&Vec::from_iter(counted.filter_map(|row| of_row(&row))))
        } else {
            own.and_then(|own| self.sums_of(own)).unwrap_or_default()
        };
    }

    pub(super) fn sums_of(&self, identity: Vertex) -> Option<Sums> {
        let start = self.component_of(identity)?;
        let cache = &mut *lock(&self.cache);
        Some(*cache.by_component.entry(start).or_insert_with(|| {
            let mut nearest = Vec::new();
            self.push_nearest_shared(start, &mut nearest);
            nearest.sort_unstable();
            nearest.dedup();
            let mut sums = self.components[start].sums;
            let cached = cache.by_shared.entry(nearest);
            sums.add(cached.or_insert_with_key(|nearest| self.sums_of_shared(nearest.clone())));
            sums
        }))
    }

    /// The total of several files and directories together.
    pub fn sums_of_all(&self, identities: &[Vertex]) -> Sums {
        let mut rest = Vec::from_iter(identities.iter().filter_map(|&one| self.component_of(one)));
        let mut reached = FxHashSet::default();
        let mut sums = Sums::default();
        while let Some(number) = rest.pop() {
            if reached.insert(number) {
                sums.add(&self.components[number].own);
                rest.extend(&self.components[number].leads_to);
            }
        }
        sums
    }

    /// Adds the shared components that `start` leads to without passing another.
    fn push_nearest_shared(&self, start: usize, found: &mut Vec<usize>) {
        let mut rest = vec![start];
        while let Some(number) = rest.pop() {
            let component = &self.components[number];
            if component.reaches_shared {
                let is_shared = |&&child: &&usize| self.components[child].is_shared();
                found.extend(component.leads_to.iter().filter(is_shared));
                rest.extend(component.leads_to.iter().filter(|child| !is_shared(child)));
            }
        }
    }

    fn sums_of_shared(&self, mut rest: Vec<usize>) -> Sums {
        let mut reached = FxHashSet::default();
        let mut sums = Sums::default();
        while let Some(number) = rest.pop() {
            if reached.insert(number) {
                sums.add(&self.components[number].sums);
                self.push_nearest_shared(number, &mut rest);
            }
        }
        sums
    }
}

pub fn vertex(identity: Identity, verdict: Verdict) -> Vertex {
    (identity, verdict.contains(Verdict::COUNTS_ALL_BELOW))
}

fn vertex_of(directory: &Directory) -> Option<Vertex> {
    Some(vertex(directory.identity?, directory.verdict))
}
