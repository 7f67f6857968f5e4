//! Totals where links are followed. The directories then form any graph, and a total is the sum of
//! all that can be reached.
//!
//! Each directory is read once. Those that can reach each other have the same total, and become one
//! component (by Gabow's method, as the walk goes on). A component with one parent is added to that
//! in advance, so a question has to visit only the few that are shared.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::is_in_total_of_operands;
use super::total::{counted_files, own_sums, set_sums};
use crate::config::Config;
use crate::entry::{Entry, Identity, Listing, Sums, Verdict};
use crate::gather::Directory;
use crate::sys::thread::lock;

pub struct Graph {
    /// Each comes after those that it leads to.
    components: Vec<Component>,
    by_identity: FxHashMap<Identity, Standing>,
    answers: Mutex<Answers>,
}

#[derive(Default)]
struct Component {
    /// Its own, and in a finished graph those of all that only it leads to.
    sums: Sums,
    leads_to: Vec<usize>,
    parents: usize,
    /// Something that is shared can be reached from it.
    reaches_shared: bool,
}

#[derive(Default)]
struct Answers {
    by_component: FxHashMap<usize, Sums>,
    /// Many directories may link to the same few.
    by_shared: FxHashMap<Vec<usize>, Sums>,
}

#[derive(Clone, Copy)]
enum Standing {
    /// Its place among the open vertices.
    Open(usize),
    Closed(usize),
}

#[derive(Default)]
pub struct Builder {
    components: Vec<Component>,
    by_identity: FxHashMap<Identity, Standing>,
    /// The directories that have no component yet, in the order in which they were met.
    open: Vec<(Option<Identity>, Component)>,
    /// Where in `open` a component may begin.
    starts: Vec<usize>,
    /// The places in `open` from an operand down to the latest directory.
    branch: Vec<usize>,
}

impl Builder {
    pub fn add_operands(&mut self, operands: &Listing<'_>) {
        for (details, sums) in counted_files(operands) {
            self.add_file(details.identity(), sums);
        }
    }

    /// Takes the next directory of a depth-first walk.
    pub fn add(&mut self, directory: &Directory) {
        if self.enter(directory.depth, directory.identity, own_sums(directory)) {
            for (details, sums) in counted_files(directory.listing()) {
                self.add_file(details.identity(), sums);
            }
        }
    }

    /// Returns false if the directory has been met before.
    pub(super) fn enter(&mut self, depth: usize, identity: Option<Identity>, sums: Sums) -> bool {
        self.leave_below(depth - 1);
        match identity.and_then(|identity| self.by_identity.get(&identity)) {
            Some(&Standing::Closed(component)) => self.link_to(component),
            Some(&Standing::Open(place)) => {
                while self.starts.pop_if(|start| *start > place).is_some() {}
            }
            None => {
                let place = self.open.len();
                self.by_identity
                    .extend(identity.map(|identity| (identity, Standing::Open(place))));
                self.open.push((
                    identity,
                    Component {
                        sums,
                        ..Component::default()
                    },
                ));
                self.starts.push(place);
                self.branch.push(place);
                return true;
            }
        }
        false
    }

    fn add_file(&mut self, identity: Identity, sums: Sums) {
        let standing = self.by_identity.entry(identity).or_insert_with(|| {
            self.components.push(Component {
                sums,
                ..Component::default()
            });
            Standing::Closed(self.components.len() - 1)
        });
        if let Standing::Closed(component) = *standing {
            self.link_to(component);
        }
    }

    fn link_to(&mut self, component: usize) {
        if let Some(&place) = self.branch.last() {
            self.open[place].1.leads_to.push(component);
        }
    }

    fn leave_below(&mut self, depth: usize) {
        while self.branch.len() > depth
            && let Some(place) = self.branch.pop()
        {
            if self.starts.pop_if(|start| *start == place).is_none() {
                continue;
            }
            let number = self.components.len();
            let mut joined = Component::default();
            for (identity, mut member) in self.open.drain(place..) {
                joined.sums.add(&member.sums);
                joined.leads_to.append(&mut member.leads_to);
                self.by_identity
                    .extend(identity.map(|identity| (identity, Standing::Closed(number))));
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
            answers: Mutex::default(),
        }
    }
}

impl Component {
    fn is_shared(&self) -> bool {
        self.parents > 1
    }
}

impl Graph {
    pub fn has(&self, identity: Identity) -> bool {
        self.component_of(identity).is_some()
    }

    fn component_of(&self, identity: Identity) -> Option<usize> {
        match self.by_identity.get(&identity)? {
            Standing::Closed(component) => Some(*component),
            Standing::Open(_) => None,
        }
    }

    /// Gives a directory, and each directory in it, its total.
    pub fn annotate(&self, directory: &mut Directory, config: &Config) {
        let (identity, is_top) = (directory.identity, directory.depth == 0);
        directory.edit(|arena, listing| {
            let is_measured = |entry: &&mut Entry<'_>| {
                entry.verdict.contains(Verdict::MEASURED) || entry.name == b"."
            };
            for entry in listing.entries.iter_mut().filter(is_measured) {
                if let Some(sums) = entry
                    .details()
                    .and_then(|details| self.sums_of(details.identity()))
                {
                    set_sums(entry, sums, arena, config);
                }
            }
            listing.sums = if is_top {
                let counted = listing
                    .entries
                    .iter()
                    .filter(|entry| is_in_total_of_operands(config, entry.verdict));
                let identities = counted.filter_map(|entry| Some(entry.details()?.identity()));
                self.sums_of_all(&identities.collect::<Vec<_>>())
            } else {
                identity
                    .and_then(|identity| self.sums_of(identity))
                    .unwrap_or_default()
            };
        });
    }

    pub(super) fn sums_of(&self, identity: Identity) -> Option<Sums> {
        let start = self.component_of(identity)?;
        let Answers {
            by_component,
            by_shared,
        } = &mut *lock(&self.answers);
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
    pub fn sums_of_all(&self, identities: &[Identity]) -> Sums {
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
