//! `--fit`: chooses which entries get the rows of one screen.
//!
//! Rows are handed out one at a time, [`by_weight`] or [`by_size`], and only a directory that has a
//! row is ever read. A *fold* is the row that says how many of a directory's entries are left out. A
//! *chain* is a path such as `src/main/java`, whose names share one row.

mod by_size;
mod by_weight;

use std::collections::VecDeque;
use std::ops::Range;

use crate::entry::Verdict;
use crate::row::{Prefix, Row};
use crate::view::tree::{Node, Omitted, Pending};
pub use by_size::BySize;

/// The index of the branch above the operands.
const TOP: usize = 0;
/// A longer chain would not fit on a screen.
const LONGEST_CHAIN: usize = 60;

pub struct FitOptions {
    pub rows: usize,
    /// If set, the rows go to the largest entries, which must come first in each node.
    pub by_size: Option<BySize>,
    /// Whether the output is for a person. A closed directory is then read too, to show its number
    /// of entries, and there are chains.
    pub is_for_person: bool,
}

/// The steps that need more than the tree.
pub struct Steps<'s> {
    /// Reads some directories, and returns an arranged node for each, in the same order.
    pub read: &'s mut dyn FnMut(Vec<Pending>) -> Vec<Node>,
    /// Completes the row that ends a chain, before it leaves its own directory.
    pub fill_columns: &'s dyn Fn(&mut Node),
    /// Is called last on each node.
    pub finish: &'s dyn Fn(&mut Node),
}

/// A directory that has a row, and has been read.
struct Branch {
    parent: usize,
    /// The directory, or the last directory of its chain.
    node: Node,
    chain: Option<Chain>,
    /// The indices of the node's rows, in the order in which they get a row on the screen.
    turns: Vec<usize>,
    /// How many of `turns` have a row.
    shown: usize,
    has_fold: bool,
    /// Whether the one entry that is shown takes the directory's own row.
    starts_chain: bool,
    /// The subdirectories that have been read. The others are in `unread`.
    children: Vec<usize>,
    unread: VecDeque<Pending>,
    /// How many of `turns` have been searched for subdirectories.
    searched: usize,
}

struct Chain {
    /// The names between the first and the last, each with a slash after it.
    between: Vec<u8>,
    /// The node whose only row is the chain's last.
    end: Node,
}

struct Fitting<'f, 's> {
    options: &'f FitOptions,
    steps: Steps<'s>,
    branches: Vec<Branch>,
    spare_rows: usize,
}

/// Returns the trees at `roots`, cut to their shares.
pub fn share_out(roots: Vec<Pending>, options: &FitOptions, steps: Steps<'_>) -> Vec<Pending> {
    let mut fitting = Fitting {
        options,
        steps,
        branches: vec![Branch::new(TOP, Node::empty(0), None, options)],
        spare_rows: options.rows,
    };
    // An operand that cannot be read is an error even where there is no room.
    let roots = fitting.read(roots.into_iter().map(|root| (TOP, root)).collect());
    match &options.by_size {
        Some(rules) => by_size::share_out(&mut fitting, roots, rules),
        None => by_weight::share_out(&mut fitting, roots),
    }
    if options.is_for_person {
        let all = 0..fitting.branches.len();
        let closed = all.flat_map(|at| fitting.take_newly_shown(at)).collect();
        fitting.read(closed);
    }
    fitting.into_trees()
}

impl Branch {
    fn new(parent: usize, mut node: Node, chain: Option<Chain>, options: &FitOptions) -> Self {
        let unread = VecDeque::from(node.take_below());
        let rows = node.built_rows();
        let is_early = |&index: &usize| options.by_size.is_some() || rows[index].is_directory();
        let late = (0..rows.len()).filter(|index| !is_early(index));
        let turns = (0..rows.len()).filter(is_early).chain(late);
        Self {
            parent,
            turns: turns.take(options.rows.saturating_add(1)).collect(),
            node,
            chain,
            shown: 0,
            has_fold: false,
            starts_chain: false,
            children: Vec::new(),
            unread,
            searched: 0,
        }
    }

    /// The number of rows below the directory's own, without those of its subdirectories.
    fn rows(&self) -> usize {
        self.shown + usize::from(self.has_fold) - usize::from(self.starts_chain)
    }

    /// The number of the directory's entries, including those that an earlier cut has left out.
    fn entries(&self) -> usize {
        self.node.rows().len() + self.node.omitted.count
    }
}

/// Whether a directory may share its row with that of its first entry.
fn may_chain(node: &Node) -> bool {
    // A match must not share its row with its ancestors.
    let is_match = node.directory().verdict.contains(Verdict::MATCHED);
    let first = node.built_rows().first();
    node.listing().problems.is_empty() && first.is_some_and(|row| row.is_match() == is_match)
}

impl Fitting<'_, '_> {
    /// The subdirectories that have got a row since the last call, each paired with its parent's
    /// index.
    fn take_newly_shown(&mut self, at: usize) -> Vec<(usize, Pending)> {
        let branch = &mut self.branches[at];
        let start = std::mem::replace(&mut branch.searched, branch.shown);
        let (rows, turns) = (branch.node.built_rows(), &branch.turns[start..branch.shown]);
        let count = turns
            .iter()
            .filter(|&&index| rows[index].is_entered())
            .count();
        let taken = branch.unread.drain(..count.min(branch.unread.len()));
        taken.map(|pending| (at, pending)).collect()
    }

    /// Reads the subdirectories that have got a row, and returns their indices.
    fn read_below(&mut self, at: usize) -> Range<usize> {
        let wanted = self.take_newly_shown(at);
        self.read(wanted)
    }

    fn read(&mut self, wanted: Vec<(usize, Pending)>) -> Range<usize> {
        let start = self.branches.len();
        let (parents, pending): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        for (parent, mut node) in parents.into_iter().zip((self.steps.read)(pending)) {
            let follows =
                parent != TOP && self.options.is_for_person && self.options.by_size.is_none();
            let chain = follows.then(|| self.follow_chain(&mut node)).flatten();
            let at = self.branches.len();
            self.branches
                .push(Branch::new(parent, node, chain, self.options));
            self.branches[parent].children.push(at);
        }
        start..self.branches.len()
    }

    /// Descends while a directory holds nothing but another.
    fn follow_chain(&mut self, node: &mut Node) -> Option<Chain> {
        let (mut between, mut end) = (Vec::new(), None::<Node>);
        while between.len() < LONGEST_CHAIN
            && node.omitted.count == 0
            && may_chain(node)
            && matches!(node.built_rows(), [only] if only.is_entered())
            && let Some(next) = (self.steps.read)(node.take_below()).pop()
        {
            if let Some(earlier) = end.replace(std::mem::replace(node, next)) {
                between.extend([earlier.built_rows()[0].label.name, b"/"].concat());
            }
        }
        Some(Chain { between, end: end? })
    }

    fn into_trees(mut self) -> Vec<Pending> {
        for at in TOP + 1..self.branches.len() {
            let parent = &self.branches[self.branches[at].parent];
            self.branches[at].node.depth = parent.node.depth + usize::from(!parent.starts_chain);
        }
        // Children come after their parents, and so are done first.
        let mut done: Vec<Option<Branch>> = self.branches.iter().map(|_| None).collect();
        while let Some(mut branch) = self.branches.pop() {
            let children = std::mem::take(&mut branch.children).into_iter();
            let mut children = children.filter_map(|child| done[child].take());
            if self.branches.is_empty() {
                return children.map(|child| child.node.into()).collect();
            }
            self.cut(&mut branch);
            if branch.starts_chain {
                branch.join_chain(children.next());
            } else {
                self.hold_children(&mut branch.node, children);
            }
            done[self.branches.len()] = Some(branch);
        }
        Vec::new()
    }

    fn cut(&self, branch: &mut Branch) {
        let (is_closed, node) = (branch.rows() == 0, &mut branch.node);
        branch.turns.truncate(branch.shown);
        branch.turns.sort_unstable();
        node.keep_only(&branch.turns);
        node.omitted.is_all = is_closed && node.omitted.count > 0;
        // A directory's own size tells how much its rows leave out.
        if self.options.by_size.is_some() && !branch.has_fold {
            node.omitted = Omitted::default();
        }
    }

    fn hold_children(&self, node: &mut Node, mut children: impl Iterator<Item = Branch>) {
        for index in 0..node.rows().len() {
            if !node.built_rows()[index].is_entered() {
                continue;
            }
            let mut below = Node::empty(node.depth + 1);
            if let Some(child) = children.next() {
                below = child.node;
                if let Some(mut chain) = child.chain {
                    (self.steps.fill_columns)(&mut chain.end);
                    chain.replace_row(node, index);
                }
            }
            // A chain can end in a file.
            if node.built_rows()[index].is_entered() {
                node.hold(index, Some(below));
            }
        }
        (self.steps.finish)(node);
    }
}

impl Branch {
    /// Makes a chain of the directory and its only row, which leads to `child` if it is entered.
    fn join_chain(&mut self, child: Option<Branch>) {
        let (below, rest) = match child {
            Some(child) => (child.node, child.chain),
            None => (Node::empty(self.node.depth), None),
        };
        let own = std::mem::replace(&mut self.node, below);
        self.chain = Some(match rest {
            Some(Chain { between, end }) => Chain {
                between: [own.built_rows()[0].label.name, b"/", &between].concat(),
                end,
            },
            None => Chain {
                between: Vec::new(),
                end: own,
            },
        });
    }
}

impl Chain {
    /// Replaces the chain's first row, at `index`, with its last. So the cells belong to the path
    /// that the label spells.
    fn replace_row(&self, node: &mut Node, index: usize) {
        node.extend(|_, arena, contents| {
            let row: &mut Row<'_> = &mut contents.rows[index];
            let path = [row.label.name, b"/", &self.between].concat();
            let prefix = Prefix::new(arena, &path, self.end.listing().real_path().as_deref());
            *row = self.end.built_rows()[0].copy_into(arena, Some(prefix));
            let problems = self.end.problems();
            contents
                .problems
                .extend(problems.map(|problem| problem.copy_into(arena)));
        });
    }
}
