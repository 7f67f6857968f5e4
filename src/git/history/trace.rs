//! Follows every path of a commit back to the one that last touched it.
//!
//! `git log -1 -- PATH` goes from a merge to the first parent in which the path is the same, and
//! stops where it is the same in none. Here all paths go down the first parents together, and those
//! few that take another way wait at the commit that they have reached.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bytes::path;
use crate::entry::Commit;

type PathId = u32;
type Hash = Vec<u8>;

/// One commit of the log.
pub struct Step {
    pub hash: Hash,
    pub place: usize,
    parents: Vec<Hash>,
    /// For each parent, or for the lack of any, the open paths that differ from it.
    changes: Vec<FxHashSet<PathId>>,
    /// The commit's header, parsed only if the commit turns out to be the last of some path.
    pub header: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Standing {
    OnFirstParents,
    Diverted,
    Answered(&'static Commit),
}

/// The paths that have reached one commit.
#[derive(Default)]
struct Group {
    has_first_parents: bool,
    diverted: FxHashSet<PathId>,
}

#[derive(Default)]
pub struct Trace {
    ids: FxHashMap<Vec<u8>, PathId>,
    standings: Vec<Standing>,
    unanswered: usize,
    waiting: FxHashMap<Hash, Group>,
    /// Where clocks were wrong or equal, a commit comes before one of its children.
    seen: FxHashMap<Hash, Step>,
}

impl Step {
    pub fn new(hash: &[u8], parents: &[&[u8]], header: &[u8]) -> Self {
        Self {
            hash: hash.to_vec(),
            place: 0,
            parents: parents.iter().copied().map(Vec::from).collect(),
            changes: Vec::new(),
            header: header.to_vec(),
        }
    }
}

impl Trace {
    /// `paths` are all that the latest commit has, with its directories.
    pub fn new<'p>(paths: impl Iterator<Item = &'p [u8]>) -> Self {
        let ids: FxHashMap<_, _> = paths.map(Vec::from).zip(0..).collect();
        let count = ids.values().max().map_or(0, |&last| last as usize + 1);
        Self {
            unanswered: ids.len(),
            standings: vec![Standing::OnFirstParents; count],
            ids,
            ..Self::default()
        }
    }

    pub fn is_done(&self) -> bool {
        self.unanswered == 0
    }

    /// Whether more of the log could give `path` its last commit.
    pub fn is_open(&self, path: &[u8]) -> bool {
        self.ids.contains_key(path) && self.answer(path).is_none()
    }

    pub fn answer(&self, path: &[u8]) -> Option<&'static Commit> {
        match self.standings[*self.ids.get(path)? as usize] {
            Standing::Answered(commit) => Some(commit),
            _ => None,
        }
    }

    /// Notes that a file differs from a parent, and with it each directory above.
    pub fn add_change(&self, step: &mut Step, parent: usize, mut path: &[u8]) {
        loop {
            if let Some(&id) = self.ids.get(path)
                && !matches!(self.standings[id as usize], Standing::Answered(_))
            {
                step.changes
                    .resize_with(step.changes.len().max(parent + 1), Default::default);
                if !step.changes[parent].insert(id) {
                    return;
                }
            }
            if matches!(path, b"" | b"/") {
                return;
            }
            path = path::split(path).0;
        }
    }

    /// Takes the next commit of the log. `describe` makes an answer of a step.
    pub fn add(&mut self, mut step: Step, describe: fn(&Step) -> Commit) {
        if self.seen.is_empty() {
            self.waiting
                .entry(step.hash.clone())
                .or_default()
                .has_first_parents = true;
        }
        if step.changes.is_empty() {
            step.header = Vec::new();
        }
        step.place = self.seen.len();
        let mut reached = vec![step.hash.clone()];
        self.seen.insert(step.hash.clone(), step);
        while let Some(hash) = reached.pop() {
            let Some((step, mut group)) = self
                .seen
                .get(&hash)
                .and_then(|step| Some((step, self.waiting.remove(&hash)?)))
            else {
                continue;
            };
            let mut answer = None;
            for &id in step.changes.first().into_iter().flatten() {
                let standing = &mut self.standings[id as usize];
                let is_here = group.diverted.remove(&id)
                    || (group.has_first_parents && matches!(standing, Standing::OnFirstParents));
                if !is_here {
                    continue;
                }
                let is_same_in = |&parent: &usize| {
                    step.changes
                        .get(parent)
                        .is_none_or(|changes| !changes.contains(&id))
                };
                if let Some(parent) = (1..step.parents.len()).find(is_same_in) {
                    *standing = Standing::Diverted;
                    self.waiting
                        .entry(step.parents[parent].clone())
                        .or_default()
                        .diverted
                        .insert(id);
                } else {
                    *standing = Standing::Answered(
                        answer.get_or_insert_with(|| &*Box::leak(Box::new(describe(step)))),
                    );
                    self.unanswered -= 1;
                }
            }
            if let Some(first) = step
                .parents
                .first()
                .filter(|_| group.has_first_parents || !group.diverted.is_empty())
            {
                self.waiting.entry(first.clone()).or_default().join(group);
            }
            reached.extend(
                step.parents
                    .iter()
                    .filter(|parent| self.seen.contains_key(*parent))
                    .cloned(),
            );
        }
    }
}

impl Group {
    /// The smaller set moves into the larger.
    fn join(&mut self, mut other: Self) {
        self.has_first_parents |= other.has_first_parents;
        if other.diverted.len() > self.diverted.len() {
            std::mem::swap(&mut self.diverted, &mut other.diverted);
        }
        self.diverted.extend(other.diverted);
    }
}
