//! `--fit`: chooses how many rows each directory gets.
//!
//! Rows are handed out one at a time. A directory's own entries come first, and its subdirectories
//! share the rest by how much each holds. So only a directory that has a row is ever read.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::bytes::path;
use crate::entry::{Measure, Verdict};
use crate::row::{Label, Prefix, Row, Subject};
use crate::view::tree::{Node, Pending};

/// The index of the branch above the operands.
const TOP: usize = 0;
/// A subdirectory is not read just to weigh it, and counts as this many entries.
const USUAL_ENTRIES: usize = 8;

/// A longer chain of single directories would not fit on a screen.
const LONGEST_CHAIN: usize = 60;

pub struct FitOptions {
    pub rows: usize,
    /// If set, the rows go to the largest entries by this measure, which then come first in each
    /// node.
    pub favours_largest: Option<Measure>,
    /// Whether the output is for a person. A collapsed directory is then read too, to show its
    /// number of entries, and a directory that holds only another shares one row with it.
    pub is_for_person: bool,
}

/// Reads some directories, and returns an arranged node for each, in the same order.
pub type Source<'s> = dyn FnMut(Vec<Pending>) -> Vec<Node> + 's;

/// A directory that has a row, and has been read.
struct Branch {
    parent: usize,
    node: Node,
    /// The path that follows the directory's name in its row, such as `/main/java`. `node` is then
    /// the last directory of that path.
    chain: Vec<u8>,
    /// The number of rows below the directory's own, without the rows of its subdirectories.
    rows: usize,
    /// The number of rows below the directory's own, including the rows of its subdirectories.
    all_rows: usize,
    /// The directory's claim to rows, which grows with how much it holds.
    weight: u64,
    /// The subdirectories that have been read. The others are in `unread`.
    children: Vec<usize>,
    unread: VecDeque<Pending>,
    /// How many of the directory's entries have been searched for subdirectories.
    searched: usize,
    /// The children that may take more rows, by the strength of their claims.
    claims: BinaryHeap<(u64, Reverse<usize>)>,
}

struct Fitting<'f, 's> {
    source: &'f mut Source<'s>,
    branches: Vec<Branch>,
    spare_rows: usize,
    folds_chains: bool,
}

/// Returns the trees at `roots`, cut to their shares. `finish` is called last on each node.
pub fn share_out(
    roots: Vec<Pending>,
    request: &FitOptions,
    source: &mut Source<'_>,
    finish: &dyn Fn(&mut Node),
) -> Vec<Pending> {
    let mut fitting = Fitting {
        source,
        branches: vec![Branch::new(TOP, Node::empty(0))],
        spare_rows: request.rows,
        folds_chains: request.is_for_person,
    };
    // An operand that cannot be read is an error even where there is no room.
    fitting.read(roots.into_iter().map(|root| (TOP, root)).collect());
    if let Some(measure) = request.favours_largest {
        fitting.favour_largest(measure);
    } else {
        fitting.share_by_weight();
    }
    if request.is_for_person {
        let all = 0..fitting.branches.len();
        let closed = all.flat_map(|at| fitting.take_newly_shown(at)).collect();
        fitting.read(closed);
    }
    fitting.into_trees(finish)
}

impl Branch {
    fn new(parent: usize, mut node: Node) -> Self {
        let unread = VecDeque::from(node.take_below());
        let holds = node.rows().len() + node.omitted.count + (USUAL_ENTRIES - 1) * unread.len();
        Self {
            parent,
            node,
            chain: Vec::new(),
            rows: 0,
            all_rows: 0,
            // The weight is a square root, because by the count itself one huge directory would
            // take every row.
            weight: ((holds as u64) << 24).isqrt(),
            children: Vec::new(),
            unread,
            searched: 0,
            claims: BinaryHeap::new(),
        }
    }

    fn wanted_rows(&self) -> usize {
        self.node.rows().len() + usize::from(self.node.omitted.count > 0)
    }

    /// How many entries get a row. Unless all do, the last row says how many are left out.
    fn shown(&self) -> usize {
        let is_whole = self.rows == self.wanted_rows() && self.node.omitted.count == 0;
        self.rows.saturating_sub(usize::from(!is_whole))
    }

    fn claim(&self) -> u64 {
        // The first rows of a small directory tell more than one more row of a large one.
        let thirds = if self.all_rows == 0 {
            1
        } else {
            3 * (self.all_rows as u64 + 1)
        };
        (self.weight << 16) / thirds
    }
}

impl Fitting<'_, '_> {
    /// Hands out the rows one at a time, from the top down. A directory takes a row if it can, and
    /// otherwise passes it to the subdirectory with the strongest claim.
    fn share_by_weight(&mut self) {
        let mut at = TOP;
        while self.spare_rows > 0 {
            let given = self.give_row(at);
            if given > 0 {
                while at != TOP {
                    self.branches[at].all_rows += given;
                    at = self.renew_claim(at);
                }
                continue;
            }
            let newly_shown = self.take_newly_shown(at);
            self.read(newly_shown);
            at = match self.branches[at].claims.pop() {
                Some((_, Reverse(child))) => child,
                None if at == TOP => return,
                None => self.branches[at].parent,
            };
        }
    }

    /// Queues a branch's claim with its parent again, and returns the parent.
    fn renew_claim(&mut self, at: usize) -> usize {
        let (claim, parent) = (self.branches[at].claim(), self.branches[at].parent);
        self.branches[parent].claims.push((claim, Reverse(at)));
        parent
    }

    /// Gives each row to the largest entry whose directory has a row.
    fn favour_largest(&mut self, measure: Measure) {
        let mut candidates = BinaryHeap::new();
        let mut changed: Vec<usize> = (TOP + 1..self.branches.len()).collect();
        loop {
            for at in changed.drain(..) {
                let branch = &self.branches[at];
                let next = branch.node.built_rows().get(branch.shown());
                candidates.extend(next.map(|row| (row.amount(measure), Reverse(at))));
            }
            let Some((_, Reverse(at))) = candidates.pop() else {
                return;
            };
            if self.give_row(at) == 0 {
                return;
            }
            let known = self.branches.len();
            let newly_shown = self.take_newly_shown(at);
            self.read(newly_shown);
            changed.extend([at].into_iter().chain(known..self.branches.len()));
        }
    }

    /// Offers a directory a row. Returns how many rows it took: none if it wants no more, or there
    /// is no room.
    fn give_row(&mut self, at: usize) -> usize {
        let branch = &mut self.branches[at];
        // A count alone is not worth expanding a directory for, unless nothing else can be shown.
        let is_opening = branch.rows == 0 && (branch.parent != TOP || self.spare_rows > 1);
        let rows = (branch.wanted_rows() - branch.rows).min(1 + usize::from(is_opening));
        if rows > self.spare_rows {
            return 0;
        }
        branch.rows += rows;
        self.spare_rows -= rows;
        rows
    }

    /// The subdirectories that have got a row since the last call, each paired with its parent's
    /// index.
    fn take_newly_shown(&mut self, at: usize) -> Vec<(usize, Pending)> {
        let branch = &mut self.branches[at];
        let shown = branch.shown();
        let rows = &branch.node.built_rows()[std::mem::replace(&mut branch.searched, shown)..shown];
        let count = rows.iter().filter(|row| row.is_entered()).count();
        let taken = branch.unread.drain(..count.min(branch.unread.len()));
        taken.map(|pending| (at, pending)).collect()
    }

    fn read(&mut self, wanted: Vec<(usize, Pending)>) {
        if wanted.is_empty() {
            return;
        }
        let (parents, pending): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        for (parent, mut node) in parents.into_iter().zip((self.source)(pending)) {
            let chain = if parent == TOP {
                Vec::new()
            } else {
                self.follow_chain(&mut node)
            };
            node.depth = self.branches[parent].node.depth + 1;
            let at = self.branches.len();
            self.branches.push(Branch {
                chain,
                ..Branch::new(parent, node)
            });
            self.branches[parent].children.push(at);
            self.renew_claim(at);
        }
    }

    /// Descends while a directory holds nothing but another, and returns the path descended.
    fn follow_chain(&mut self, node: &mut Node) -> Vec<u8> {
        let mut chain = Vec::new();
        while self.folds_chains
            && chain.len() < LONGEST_CHAIN
            && node.omitted.count == 0
            && node.listing().problems.is_empty()
            && let [only] = node.built_rows()
            && only.is_entered()
            // A match must not share its row with its ancestors.
            && only.is_match() == node.directory().verdict.contains(Verdict::MATCHED)
        {
            chain.extend([b"/", only.label.name].concat());
            let Some(next) = (self.source)(node.take_below()).pop() else {
                break;
            };
            *node = next;
        }
        chain
    }

    fn into_trees(mut self, finish: &dyn Fn(&mut Node)) -> Vec<Pending> {
        // Children come after their parents, and so are done first.
        let mut done: Vec<Option<Branch>> = self.branches.iter().map(|_| None).collect();
        while let Some(mut branch) = self.branches.pop() {
            let children = branch
                .children
                .iter()
                .filter_map(|&child| done[child].take());
            let mut children = children.collect::<Vec<Branch>>().into_iter();
            if self.branches.is_empty() {
                return children.map(|child| child.node.into()).collect();
            }
            let (shown, is_closed) = (branch.shown(), branch.rows == 0);
            let node = &mut branch.node;
            node.cut(shown);
            node.omitted.is_all = is_closed && node.omitted.count > 0;
            for index in 0..node.rows().len() {
                if node.built_rows()[index].is_entered() {
                    let child = children
                        .next()
                        .inspect(|child| label_chain(node, index, child));
                    node.hold(
                        index,
                        Some(child.map_or_else(|| Node::empty(node.depth + 1), |child| child.node)),
                    );
                }
            }
            finish(node);
            done[self.branches.len()] = Some(branch);
        }
        Vec::new()
    }
}

/// If the row at `index` stands for a chain, labels it with the path to the chain's last directory.
fn label_chain(node: &mut Node, index: usize, child: &Branch) {
    if child.chain.is_empty() {
        return;
    }
    node.extend(|_, arena, contents| {
        let row: &mut Row<'_> = &mut contents.rows[index];
        let (between, last) = child
            .chain
            .split_at(child.chain.len() - path::split(&child.chain).1.len());
        row.label = Label {
            prefix: Some(Prefix::new(
                arena,
                &[row.label.name, between].concat(),
                None,
            )),
            name: arena.alloc_slice_copy(last),
        };
        if let (Some(real_path), Some(&(mut entry))) =
            (child.node.listing().real_path(), row.entry())
        {
            let real_path = &*arena.alloc_slice_copy(&real_path);
            entry.amend_extras(arena, &|extras| extras.real_path = Some(real_path));
            row.subject = Subject::File(arena.alloc(entry));
        }
    });
}
