//! Counts the rows for `--summary`. The size has each file once, however many rows lead to it.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::Walk;
use super::passes::graph::{Graph, Vertex, vertex};
use super::passes::sum::Sum;
use crate::bytes::path;
use crate::config::Shape;
use crate::entry::{Details, Entry, Identity, Sums, Tally};
use crate::row::Rows;
use crate::select::Follow;
use crate::sys::thread::lock;

#[derive(Default)]
pub struct Counter(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    tally: Tally,
    sum: Sum,
    /// The sum below each directory that is not entered, in case the directory gets a row.
    contents: FxHashMap<Identity, Sum>,
    /// The rows that have a size, where only the graph can add them up.
    in_graph: Vec<Vertex>,
}

impl Counter {
    pub fn note_contents(&self, directory: Identity, sum: &Sum) {
        lock(&self.0).contents.insert(directory, sum.clone());
    }

    pub fn finish(&self, graph: Option<&Graph>) -> Tally {
        let mut counts = lock(&self.0);
        let in_graph = graph.map_or(0, |graph| graph.sums_of_all(&counts.in_graph).bytes);
        counts.tally.bytes = counts.sum.total().bytes + in_graph;
        counts.tally
    }
}

impl Counts {
    fn add_file(&mut self, file: &Details<'_>, may_repeat: bool, graph: Option<&Graph>) {
        if graph.is_some_and(|graph| graph.has((file.identity(), false))) {
            return self.in_graph.push((file.identity(), false));
        }
        self.sum.add_file(file, may_repeat, &Sums::of_file(file));
    }
}

impl Walk<'_> {
    /// Counts the rows of a directory at `depth`. The operands are at depth 0.
    pub(super) fn count(&self, rows: Rows<'_>, depth: usize) {
        let config = self.config;
        let view = &config.view;
        if !view.has_summary {
            return;
        }
        let counts = &mut *lock(&self.counter.0);
        // As in tree(1), a root counts only if something is below it.
        let shows_top = depth == 1 && view.selection.recursive && view.shape != Shape::Flat;
        counts.tally.directories += u64::from(shows_top && !rows.is_empty());
        let may_repeat = view.selection.follow == Follow::Always || config.operands.len() > 1;
        let graph = self.graph.get();
        for row in rows.iter() {
            let is_counted_elsewhere = match depth {
                0 => row.is_entered(),
                _ => path::is_dot_or_dot_dot(row.label.name),
            };
            if is_counted_elsewhere {
                continue;
            }
            if let Some(sequence) = row.sequence() {
                counts.tally.files += sequence.members.len() as u64;
                for member in sequence.members.iter().filter_map(Entry::details) {
                    counts.add_file(member, may_repeat, graph);
                }
                continue;
            }
            if row.leads_to_directory() {
                counts.tally.directories += 1;
            } else {
                counts.tally.files += 1;
            }
            // A directory's total stands in for the files that get no row.
            let stands_in = config.columns.switches.total_size && !row.is_entered();
            let is_directory = row.mode().is_directory();
            let Some(details) = row.details().filter(|_| stands_in || !is_directory) else {
                continue;
            };
            let vertex = vertex(details.identity(), row.verdict);
            if !is_directory {
                counts.add_file(details, may_repeat, graph);
            } else if graph.is_some_and(|graph| graph.has(vertex)) {
                counts.in_graph.push(vertex);
            } else {
                let contents = counts.contents.remove(&details.identity());
                counts.sum.merge(contents.unwrap_or_default());
            }
        }
    }
}
