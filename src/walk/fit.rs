//! `--fit`: chooses how many rows each directory gets, before the tree is drawn.
//!
//! Rows are handed out one at a time, and a directory is read only when its turn or a sibling's
//! comes. What was chosen is kept in `walk.fitted`. A directory that is not there stays closed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::walker::{Found, Purpose, Walker};
use super::{Walk, limit};
use crate::config::{Config, Format, Order, SortKey};
use crate::gather::{Directory, Place};
use crate::select::Follow;

/// The node that stands above the operands.
const TOP: usize = 0;

/// A directory that has a row.
#[derive(Default)]
struct Node {
    parent: usize,
    /// Set until it is read.
    place: Option<Place>,
    directory: Option<Directory>,
    /// The rows that it has below its own and that it could fill, without those of its
    /// subdirectories.
    rows: usize,
    wanted_rows: usize,
    /// How many of its entries have been looked through for subdirectories.
    searched: usize,
    /// The subdirectories that may take more rows, in the order of their turns.
    turns: VecDeque<usize>,
}

struct Fitting<'a> {
    walk: &'a Walk<'a>,
    nodes: Vec<Node>,
    spare_rows: usize,
    /// The rows that the directories read so far still want.
    lacking_rows: usize,
}

/// Shares out `rows` among the trees at `paths`. `operands` of them are taken already.
pub fn choose<'a>(walk: &'a Walk<'a>, paths: &[&[u8]], rows: usize, operands: usize) {
    let mut fitting = Fitting {
        walk,
        nodes: vec![Node::default()],
        spare_rows: rows.saturating_sub(operands + rows_around_tree(walk.config)),
        lacking_rows: 0,
    };
    for path in paths {
        fitting.add(TOP, walk.place_of_operand(path));
    }
    // An operand that cannot be read is an error even where there is no room.
    fitting.read_below(TOP, usize::MAX);
    if walk.config.view.is_usage {
        fitting.favour_largest();
    } else {
        fitting.take_turns();
    }
    for node in fitting.nodes {
        let kept = node.shown();
        if let Some(mut directory) = node.directory {
            directory.edit(|_, contents| {
                limit::cut(&mut contents.listing, kept);
                if node.rows == 0 {
                    contents.listing.is_closed = node.wanted_rows > 0;
                    contents.listing.omitted = 0;
                }
            });
            walk.fitted.keep(directory);
        }
    }
}

/// The header, the total, and the summary with its blank line.
fn rows_around_tree(config: &Config) -> usize {
    let has_header = config.columns.switches.header && config.layout.format == Format::Long;
    usize::from(has_header)
        + usize::from(config.view.is_usage)
        + 2 * usize::from(config.view.has_summary)
}

impl Node {
    /// How many entries get a row. Unless all do, the last row says how many are left out.
    fn shown(&self) -> usize {
        let listing = self.directory.as_ref().map(Directory::listing);
        let is_whole =
            self.rows == self.wanted_rows && listing.is_none_or(|listing| listing.omitted == 0);
        self.rows.saturating_sub(usize::from(!is_whole))
    }

    fn usage_of_next(&self) -> Option<u64> {
        let entry = self
            .directory
            .as_ref()?
            .listing()
            .entries
            .get(self.shown())?;
        Some(entry.usage().unwrap_or(0))
    }
}

impl Fitting<'_> {
    /// Each row goes down from the top. A directory takes it if it can, and otherwise passes it to
    /// the subdirectory whose turn it is.
    fn take_turns(&mut self) {
        let mut at = TOP;
        // A tree that fits exactly may still have directories that are empty or unreadable.
        while self.spare_rows > 0 || self.lacking_rows == 0 {
            if self.nodes[at].place.is_some() {
                // Siblings are read together, as many as could be opened.
                let parent = self.nodes[at].parent;
                self.nodes[parent].turns.rotate_right(1);
                self.read_below(parent, 1 + self.spare_rows / 2);
                self.nodes[parent].turns.rotate_left(1);
            }
            if self.give_row(at) {
                at = TOP;
                continue;
            }
            self.add_subdirectories(at);
            let node = &mut self.nodes[at];
            if let Some(next) = node.turns.pop_front() {
                node.turns.push_back(next);
                at = next;
            } else if at == TOP {
                return;
            } else {
                at = node.parent;
                self.nodes[at].turns.pop_back();
            }
        }
    }

    /// Each row goes to the largest entry whose directory has one.
    fn favour_largest(&mut self) {
        let mut candidates = BinaryHeap::new();
        let mut changed: Vec<usize> = self.nodes[TOP].turns.drain(..).collect();
        loop {
            for index in changed.drain(..) {
                if let Some(usage) = self.nodes[index].usage_of_next() {
                    candidates.push((usage, Reverse(index)));
                }
            }
            let Some((_, Reverse(at))) = candidates.pop() else {
                return;
            };
            if self.give_row(at) {
                self.add_subdirectories(at);
                self.read_below(at, usize::MAX);
                changed.push(at);
                while let Some(below) = self.nodes[at].turns.pop_front() {
                    changed.push(below);
                }
            }
        }
    }

    /// Returns false if the directory wants no more, or there is no room.
    fn give_row(&mut self, at: usize) -> bool {
        let node = &mut self.nodes[at];
        // A count alone is not worth opening a directory for, unless nothing else can be shown.
        let is_opening = node.rows == 0 && (node.parent != TOP || self.spare_rows > 1);
        let rows = (node.wanted_rows - node.rows).min(1 + usize::from(is_opening));
        if rows == 0 || rows > self.spare_rows {
            return false;
        }
        node.rows += rows;
        self.spare_rows -= rows;
        self.lacking_rows -= rows;
        true
    }

    fn add(&mut self, parent: usize, place: Place) {
        let index = self.nodes.len();
        self.nodes[parent].turns.push_back(index);
        self.nodes.push(Node {
            parent,
            place: Some(place),
            ..Node::default()
        });
    }

    /// Adds a node for each subdirectory that has got a row since the last time.
    fn add_subdirectories(&mut self, at: usize) {
        let selection = &self.walk.config.view.selection;
        let shown = self.nodes[at].shown();
        for position in std::mem::replace(&mut self.nodes[at].searched, shown)..shown {
            let Some(directory) = &self.nodes[at].directory else {
                return;
            };
            let entry = &directory.listing().entries[position];
            if entry.is_entered() {
                let place = directory.place_of(entry, selection.follow == Follow::Always);
                self.add(at, place);
            }
        }
    }

    /// Reads those of the next `most` subdirectories that have not been read.
    fn read_below(&mut self, parent: usize, most: usize) {
        let mut indices = VecDeque::new();
        let mut places = Vec::new();
        for turn in 0..self.nodes[parent].turns.len().min(most) {
            let index = self.nodes[parent].turns[turn];
            if let Some(place) = self.nodes[index].place.take() {
                indices.push_back(index);
                places.push(place);
            }
        }
        let walk = self.walk;
        Walker::run(walk, Purpose::Fitting, places, &mut |results| {
            while let Some(index) = indices.pop_front()
                && let Some(Found::Directory(mut directory)) = results.next(&mut || {})
            {
                if walk.config.view.is_usage {
                    let largest_first = Order {
                        key: SortKey::Usage,
                        ..Order::default()
                    };
                    walk.sort_by(largest_first, &mut directory);
                }
                let listing = directory.listing();
                let node = &mut self.nodes[index];
                node.wanted_rows = listing.entries.len() + usize::from(listing.omitted > 0);
                node.directory = Some(directory);
                self.lacking_rows += node.wanted_rows;
            }
        });
    }
}
