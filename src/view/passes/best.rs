//! `--flat --limit`: the first rows of a whole tree, with memory use in proportion to the limit.

use crate::row::Row;
use crate::view::tree::Node;

/// How many rows may accumulate beyond twice the limit, so that a small limit causes few sorts.
const SLACK: usize = 512;

pub type Sort<'s> = dyn Fn(&mut [Row<'_>]) + Sync + 's;

pub struct Best<'s> {
    limit: usize,
    sort: &'s Sort<'s>,
    node: Node,
}

impl<'s> Best<'s> {
    pub fn new(limit: usize, sort: &'s Sort<'s>) -> Self {
        Self {
            limit,
            sort,
            node: Node::empty(1),
        }
    }

    pub fn is_full(&self) -> bool {
        self.node.rows().len() >= self.limit
    }

    /// Adds the rows of one more directory, and the count of the rows already cut from it. Now and
    /// then this sorts, and returns the last of the best rows so far.
    pub fn add(&mut self, more: &Node) -> Option<&Row<'_>> {
        self.node.add_copies(more.built_rows());
        self.node.omitted.count += more.omitted.count;
        if self.node.rows().len().saturating_sub(SLACK) / 2 <= self.limit {
            return None;
        }
        self.cut();
        self.node.compact();
        self.node.built_rows().last()
    }

    pub fn finish(mut self) -> Node {
        self.cut();
        self.node
    }

    fn cut(&mut self) {
        self.node.edit(|rows| (self.sort)(rows));
        self.node.cut(self.limit);
    }
}
