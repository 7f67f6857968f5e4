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

pub struct Graph {
    /// The components, each after all the components that it leads to.
    components: Vec<Component>,
    by_identity: FxHashMap<Vertex, VertexState>,
    cache: Mutex<SumCache>,
}

#[derive(Default)]
struct Component {
    /// The component's own sums. A finished graph adds the sums of all components that only this
    /// one leads to.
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
    components: Vec<Component>,
    by_identity: FxHashMap<Vertex, VertexState>,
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
        match identity.and_then(|identity| self.by_identity.get(&identity)) {
            Some(&VertexState::Closed(component)) => self.link_to(component),
            Some(&VertexState::Open(index)) => {
                while self.starts.pop_if(|start| *start > index).is_some() {}
            }
            None => {
                let index = self.open.len();
                self.by_identity
                    .extend(identity.map(|identity| (identity, VertexState::Open(index))));
                self.open.push((
                    identity,
                    Component {
                        sums,
                        ..Component::default()
                    },
                ));
                self.starts.push(index);
                self.branch.push(index);
                return true;
            }
        }
        false
    }

    fn add_file(&mut self, identity: Vertex, sums: Sums) {
        let standing = self.by_identity.entry(identity).or_insert_with(|| {
            self.components.push(Component {
                sums,
                ..Component::default()
            });
            VertexState::Closed(self.components.len() - 1)
        });
        if let VertexState::Closed(component) = *standing {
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
            let number = self.components.len();
            let mut joined = Component::default();
            for (identity, mut member) in self.open.drain(index..) {
                joined.sums.add(&member.sums);
                joined.leads_to.append(&mut member.leads_to);
                self.by_identity
                    .extend(identity.map(|identity| (identity, VertexState::Closed(number))));
            }
            joined.leads_to.sort_unstable();
            joined.leads_to.dedup();
            for &child in &joined.leads_to {
                self.components[child].parents += 1;
            }
            self.components.push(joined);
            self.link_to(number);
        }
    }

    pub fn finish(mut self) -> Graph {
        self.leave_below(0);
        for number in 0..self.components.len() {
            let (earlier, [component, ..]) = self.components.split_at_mut(number) else {
                break;
            };
            for child in component.leads_to.iter().map(|&child| &earlier[child]) {
                component.reaches_shared |= child.is_shared() || child.reaches_shared;
                if !child.is_shared() {
                    component.sums.add(&child.sums);
                }
            }
        }
        Graph {
            components: self.components,
            by_identity: self.by_identity,
            cache: Mutex::default(),
        }
    }
}

impl Component {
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
            _ => Some((
                row.details()?.identity(),
                row.verdict.contains(Verdict::COUNTS_ALL_BELOW),
            )),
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
            let operands = node
                .listing()
                .entries
                .iter()
                .filter(|entry| is_in_total_of_operands(view, entry.verdict));
            self.sums_of_all(
                &operands
                    .filter_map(|entry| of_row(&Row::of(entry)))
                    .collect::<Vec<_>>(),
            )
        } else {
            own.and_then(|vertex| self.sums_of(vertex))
                .unwrap_or_default()
        };
    }

    pub(super) fn sums_of(&self, identity: Vertex) -> Option<Sums> {
        let start = self.component_of(identity)?;
        let SumCache {
            by_component,
            by_shared,
        } = &mut *lock(&self.cache);
        Some(*by_component.entry(start).or_insert_with(|| {
            let mut nearest = Vec::new();
            self.push_nearest_shared(start, &mut nearest);
            nearest.sort_unstable();
            nearest.dedup();
            let mut sums = self.components[start].sums;
            sums.add(
                by_shared
                    .entry(nearest)
                    .or_insert_with_key(|nearest| self.sums_of_shared(nearest.clone())),
            );
            sums
        }))
    }

    /// The total of several files and directories together.
    pub fn sums_of_all(&self, identities: &[Vertex]) -> Sums {
        let mut rest: Vec<usize> = identities
            .iter()
            .filter_map(|&identity| self.component_of(identity))
            .collect();
        let mut reached = FxHashSet::default();
        let mut included: FxHashSet<usize> = FxHashSet::default();
        while let Some(number) = rest.pop() {
            if reached.insert(number) {
                let children = &self.components[number].leads_to;
                included.extend(
                    children
                        .iter()
                        .filter(|&&child| !self.components[child].is_shared()),
                );
                rest.extend(children);
            }
        }
        let mut sums = Sums::default();
        for &number in reached.difference(&included) {
            sums.add(&self.components[number].sums);
        }
        sums
    }

    /// Adds the shared components that `start` leads to without passing another.
    fn push_nearest_shared(&self, start: usize, found: &mut Vec<usize>) {
        let mut rest = vec![start];
        while let Some(number) = rest.pop() {
            let component = &self.components[number];
            for &child in component
                .leads_to
                .iter()
                .filter(|_| component.reaches_shared)
            {
                if self.components[child].is_shared() {
                    found.push(child);
                } else {
                    rest.push(child);
                }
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

fn vertex_of(directory: &Directory) -> Option<Vertex> {
    Some((
        directory.identity?,
        directory.verdict.contains(Verdict::COUNTS_ALL_BELOW),
    ))
}
