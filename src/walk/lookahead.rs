//! Yields directories in the order of printing, having gathered the coming ones together.
//!
//! One stack holds every directory that is known and not yet printed, the next on top. Each is waiting
//! or gathered. When the top one is waiting, it and the waiting ones after it are gathered as a batch,
//! into one arena, and their subdirectories go into the stack right behind them. The following batch
//! is then opened and read on other threads while this one prints. An arena is freed with the last of
//! its listings.

use std::rc::{Rc, Weak};

use bumpalo::Bump;
use rustix::io::Errno;

use super::Walk;
use crate::config::{Follow, Selection};
use crate::entry::{Entry, Failure, Listing, Problem};
use crate::gather::{Place, Reading};
use crate::text::path;

/// A batch reaches no further than this many gathered entries past the top of the stack.
const HORIZON: usize = 8192;
/// With this many entries held in all, directories are gathered one at a time.
const MOST_HELD: usize = 131_072;

type Listings<'a> = Vec<Listing<'a>>;

self_cell::self_cell! {
    struct Batch {
        owner: Bump,
        #[covariant]
        dependent: Listings,
    }
}

/// A gathered and sorted directory.
pub struct Visit {
    batch: Rc<Batch>,
    index: usize,
    /// An operand's entries are at depth 1.
    pub depth: usize,
}

impl Visit {
    pub fn listing(&self) -> &Listing<'_> {
        &self.batch.borrow_dependent()[self.index]
    }
}

/// A directory's identity, and those of the directories above it.
struct Lineage {
    identity: Option<(u64, u64)>,
    parent: Option<Rc<Lineage>>,
}

impl Drop for Lineage {
    /// Dropping a deep chain by recursion would overflow a small stack.
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Rc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

struct Waiting {
    place: Place,
    depth: usize,
    parent: Option<Rc<Lineage>>,
}

enum Node {
    Waiting(Waiting),
    Gathered(Visit),
}

pub struct Lookahead {
    stack: Vec<Node>,
    /// Always the first waiting directories of the stack.
    ahead: Option<Reading>,
    held: Vec<Weak<Batch>>,
}

/// Whether an entry at `depth` is a directory that gets listed in turn.
pub fn is_entered(selection: &Selection, entry: &Entry<'_>, depth: usize) -> bool {
    depth < selection.depth && entry.mode.is_directory() && !path::is_dot_or_dot_dot(entry.name)
}

fn weight(listing: &Listing<'_>) -> usize {
    1 + listing.entries.len()
}

impl Lookahead {
    pub fn new(places: Vec<Place>) -> Self {
        let stack = places.into_iter().rev().map(|place| {
            Node::Waiting(Waiting {
                place,
                depth: 1,
                parent: None,
            })
        });
        Self {
            stack: stack.collect(),
            ahead: None,
            held: Vec::new(),
        }
    }

    pub fn next(&mut self, walk: &mut Walk<'_>) -> Option<Visit> {
        if matches!(self.stack.last()?, Node::Waiting(_)) {
            walk.printer.flush();
            self.gather(walk);
        }
        if let Node::Gathered(visit) = self.stack.pop()? {
            Some(visit)
        } else {
            None
        }
    }

    /// Gathers as far as the horizon, without printing.
    pub fn fill(&mut self, walk: &mut Walk<'_>) {
        while !self.choose(walk).is_empty() {
            self.gather(walk);
        }
    }

    /// The listings near the top of the stack that are gathered already.
    pub fn gathered(&self) -> impl Iterator<Item = &Listing<'_>> {
        self.stack.iter().filter_map(|node| {
            if let Node::Gathered(visit) = node {
                Some(visit.listing())
            } else {
                None
            }
        })
    }

    /// The directories for the next batch.
    fn choose(&mut self, walk: &mut Walk<'_>) -> Vec<Place> {
        self.held.retain(|batch| batch.strong_count() > 0);
        let batches = self.held.iter().filter_map(Weak::upgrade);
        let held: usize = batches
            .map(|batch| batch.borrow_dependent().iter().map(weight).sum::<usize>())
            .sum();
        let (mut places, mut distance) = (Vec::new(), 0);
        for node in self.stack.iter().rev() {
            match node {
                Node::Gathered(visit) => distance += weight(visit.listing()),
                Node::Waiting(_)
                    if !places.is_empty()
                        && (held > MOST_HELD || places.len() >= walk.gatherer.breadth()) =>
                {
                    break;
                }
                Node::Waiting(waiting) => places.push(waiting.place.clone()),
            }
            if distance > HORIZON {
                break;
            }
        }
        places
    }

    fn gather(&mut self, walk: &mut Walk<'_>) {
        let mut directories = match self.ahead.take() {
            Some(reading) => walk.gatherer.finish_reading(reading),
            None => {
                let places = self.choose(walk);
                walk.gatherer.read(places)
            }
        };
        // The part of the stack that the batch spans, in the order of printing.
        let (mut span, mut count) = (Vec::new(), 0);
        while count < directories.len()
            && let Some(node) = self.stack.pop()
        {
            count += usize::from(matches!(node, Node::Waiting(_)));
            span.push(node);
        }
        let batch = Rc::new(Batch::new(Bump::new(), |arena| {
            let mut listings = walk.gatherer.list(arena, &mut directories);
            let waiting = span.iter().filter_map(|node| {
                if let Node::Waiting(waiting) = node {
                    Some(waiting)
                } else {
                    None
                }
            });
            for (listing, waiting) in listings.iter_mut().zip(waiting) {
                refuse_loop(listing, waiting);
                walk.sorter.sort(&mut listing.entries);
            }
            listings
        }));
        for node in span.into_iter().rev() {
            let node = match node {
                Node::Waiting(Waiting { depth, parent, .. }) => {
                    count -= 1;
                    let visit = Visit {
                        batch: Rc::clone(&batch),
                        index: count,
                        depth,
                    };
                    self.push_subdirectories(&walk.config.selection, &visit, parent);
                    Node::Gathered(visit)
                }
                gathered => gathered,
            };
            self.stack.push(node);
        }
        self.held.push(Rc::downgrade(&batch));
        let places = self.choose(walk);
        if places.len() > 1 {
            self.ahead = Some(walk.gatherer.read_ahead(places));
        }
    }

    fn push_subdirectories(
        &mut self,
        selection: &Selection,
        visit: &Visit,
        parent: Option<Rc<Lineage>>,
    ) {
        let (listing, depth) = (visit.listing(), visit.depth);
        if depth >= selection.depth {
            return;
        }
        let lineage = Rc::new(Lineage {
            identity: listing.identity,
            parent,
        });
        for entry in listing
            .entries
            .iter()
            .rev()
            .filter(|entry| is_entered(selection, entry, depth))
        {
            let place = Place::inside(listing, entry.name, selection.follow == Follow::Always);
            self.stack.push(Node::Waiting(Waiting {
                place,
                depth: depth + 1,
                parent: Some(Rc::clone(&lineage)),
            }));
        }
    }
}

/// Empties the listing of a directory that is its own ancestor.
fn refuse_loop(listing: &mut Listing<'_>, waiting: &Waiting) {
    let mut ancestors = std::iter::successors(waiting.parent.as_deref(), |lineage| {
        lineage.parent.as_deref()
    });
    if listing.identity.is_some() && ancestors.any(|ancestor| ancestor.identity == listing.identity)
    {
        let problem = Problem {
            position: 0,
            failure: Failure::Loop,
            path: listing.path,
            error: Errno::LOOP,
            serious: true,
        };
        (listing.entries, listing.problems) = (Vec::new(), vec![problem]);
    }
}
