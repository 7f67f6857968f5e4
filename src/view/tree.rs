//! The one tree that all passes work on.
//!
//! A [`Node`] is a directory that has been read. Below it is a [`Pending`] for each entry that is
//! entered: a place on the disk, or a node that a pass has kept. So a view that needs no pass holds
//! no tree, and the later steps need not know which they are given.

use rustc_hash::FxHashMap;

use crate::entry::{Entry, Listing, Verdict};
use crate::gather::{Directory, Place};
use crate::git::Scope;

pub enum Pending {
    /// With the scope of its parent.
    Unread(Place, Scope),
    Held(Box<Node>),
}

pub struct Node {
    pub directory: Directory,
    pub scope: Scope,
    pub below: Below,
    /// It has been sorted, and holds only its rows.
    pub is_arranged: bool,
}

/// What is below a node, in the order of its entries. `None` until that is asked for or a pass has
/// filled it in.
#[derive(Default)]
pub struct Below(Option<Vec<Pending>>);

impl Node {
    pub fn new(directory: Directory) -> Self {
        Self {
            directory,
            scope: Scope::default(),
            below: Below::default(),
            is_arranged: false,
        }
    }

    pub fn listing(&self) -> &Listing<'_> {
        self.directory.listing()
    }

    /// The places of those entries that are `wanted`.
    pub fn places(&self, wanted: impl Fn(&Entry<'_>) -> bool) -> Vec<Pending> {
        let entries = self.listing().entries.iter().filter(|entry| wanted(entry));
        entries
            .map(|entry| Pending::Unread(self.directory.place_of(entry), self.scope.clone()))
            .collect()
    }

    /// The places that count towards a total, to be read for that alone.
    pub fn measured_places(&self) -> Vec<Pending> {
        let entries = self.listing().entries.iter();
        let measured = entries.filter(|entry| entry.verdict.contains(Verdict::MEASURED));
        let unlisted = measured.map(|&entry| Entry {
            verdict: entry.verdict - Verdict::ENTERED,
            ..entry
        });
        unlisted
            .map(|entry| Pending::Unread(self.directory.place_of(&entry), self.scope.clone()))
            .collect()
    }

    pub fn below_mut(&mut self) -> &mut Vec<Pending> {
        let below = self.below.0.take();
        let below = below.unwrap_or_else(|| self.places(|entry| entry.is_entered()));
        self.below.0.insert(below)
    }

    pub fn take_below(&mut self) -> Vec<Pending> {
        std::mem::take(self.below_mut())
    }

    /// Lets `change` reorder or drop entries. What is below them follows.
    pub fn rearrange(&mut self, change: impl for<'l> FnOnce(&mut Listing<'l>)) {
        // Operands can repeat, so an entry is known by where its name is stored.
        let keys = |node: &Self| -> Vec<*const u8> {
            let entered = node
                .listing()
                .entries
                .iter()
                .filter(|entry| entry.is_entered());
            entered.map(|entry| entry.name.as_ptr()).collect()
        };
        let below = self.below.0.take_if(|below| !below.is_empty());
        let held: Option<FxHashMap<_, _>> =
            below.map(|below| keys(self).into_iter().zip(below).collect());
        self.directory.edit(|_, listing| change(listing));
        if let Some(mut held) = held {
            self.below.0 = Some(
                keys(self)
                    .iter()
                    .filter_map(|key| held.remove(key))
                    .collect(),
            );
        }
    }
}

impl Below {
    pub fn of(below: Vec<Pending>) -> Self {
        Self(Some(below))
    }
}

impl Drop for Below {
    /// Dropping a deep tree by recursion would overflow the stack.
    fn drop(&mut self) {
        let mut rest = self.0.take().unwrap_or_default();
        while let Some(pending) = rest.pop() {
            if let Pending::Held(mut node) = pending {
                rest.extend(node.below.0.take().into_iter().flatten());
            }
        }
    }
}

impl From<Node> for Pending {
    fn from(node: Node) -> Self {
        Self::Held(Box::new(node))
    }
}
