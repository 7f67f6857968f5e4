//! Follows the paths that a merge took from another parent than its first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::header::Header;
use super::objects::Objects;
use super::trees::{self, Paths};
use crate::git::command::Failure;

/// A commit, and the paths whose last commit it is.
pub type Found = (Header, Paths);

pub struct Branches {
    objects: Objects,
    /// The commits that paths have reached, by their hashes.
    waiting: FxHashMap<Vec<u8>, (Header, Paths)>,
    /// The same hashes in the order of `git log`: by time, and then by arrival.
    order: BinaryHeap<(i64, Reverse<usize>, Vec<u8>)>,
    arrivals: usize,
}

impl Branches {
    pub fn new(objects: Objects) -> Self {
        Self {
            objects,
            waiting: FxHashMap::default(),
            order: BinaryHeap::new(),
            arrivals: 0,
        }
    }

    /// The time of the commit that [`Branches::step`] will visit, if there is one.
    pub fn next_time(&self) -> Option<i64> {
        self.order.peek().map(|&(time, ..)| time)
    }

    pub fn step(&mut self) -> Result<Option<Found>, Failure> {
        let next = self.order.pop();
        match next.and_then(|(.., hash)| self.waiting.remove(&hash)) {
            Some((commit, paths)) => self.pass_on(commit, paths, 0),
            None => Ok(None),
        }
    }

    /// Sends each of the `paths` to the first parent in which it is the same, and gives those that
    /// are the same in none. They are known to differ from the first `compared` parents.
    pub fn pass_on(
        &mut self,
        commit: Header,
        mut paths: Paths,
        compared: usize,
    ) -> Result<Option<Found>, Failure> {
        for parent in commit.parents.iter().skip(compared) {
            if paths.is_empty() {
                break;
            }
            let parent = self.objects.commit(parent)?;
            let trees = [commit.tree.clone(), parent.tree.clone()];
            let changed = trees::take_changed(&mut self.objects, trees, &mut paths)?;
            self.wait_at(parent, std::mem::replace(&mut paths, changed));
        }
        Ok((!paths.is_empty()).then_some((commit, paths)))
    }

    fn wait_at(&mut self, commit: Header, mut paths: Paths) {
        if let Some((_, earlier)) = self.waiting.get_mut(&commit.hash) {
            // The smaller set moves into the larger.
            if paths.len() > earlier.len() {
                std::mem::swap(earlier, &mut paths);
            }
            earlier.extend(paths);
        } else if !paths.is_empty() {
            self.arrivals += 1;
            let hash = commit.hash.clone();
            self.order
                .push((commit.time.seconds, Reverse(self.arrivals), hash.clone()));
            self.waiting.insert(hash, (commit, paths));
        }
    }
}
