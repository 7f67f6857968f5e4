//! Adds up the sizes in a tree of directories. Each total is what `du -s` says of that directory
//! alone.
//!
//! A file counts once in a total, however many paths lead to it. Mostly only hard links give a file
//! several paths, and totals fold upwards. Where symbolic links are followed, the directories form
//! any graph, and a total is the sum of all that can be reached.

use rustc_hash::FxHashMap;
use rustix::io::Errno;

use crate::gather::Identity;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub bytes: u64,
    /// Of 512 bytes each. Unlike the bytes, they include those of the directories.
    pub blocks: u64,
    /// Why some part could not be counted.
    pub error: Option<Errno>,
}

/// One directory, without those below it.
#[derive(Default)]
pub struct Node {
    /// The sum of all that has only one path.
    pub own: Total,
    /// The files that may have other paths too.
    pub shared: Vec<(Identity, Total)>,
    pub children: Vec<usize>,
    /// The node that has this directory's contents, if this one stands for it.
    pub same_as: Option<usize>,
}

impl Total {
    /// Sparse files can add up to more than any number holds.
    pub fn add(&mut self, other: Self) {
        self.bytes = self.bytes.saturating_add(other.bytes);
        self.blocks = self.blocks.saturating_add(other.blocks);
        self.error = self.error.or(other.error);
    }
}

/// A total, with the shared files that it has counted.
#[derive(Default)]
struct Sum {
    unshared: Total,
    shared: Total,
    counted: FxHashMap<Identity, Total>,
}

impl Sum {
    fn add_node(&mut self, node: &Node) {
        self.unshared.add(node.own);
        for &(identity, size) in &node.shared {
            self.add_shared(identity, size);
        }
    }

    fn add_shared(&mut self, identity: Identity, size: Total) {
        if self.counted.insert(identity, size).is_none() {
            self.shared.add(size);
        }
    }

    /// The smaller set moves into the larger, so that no file moves more than a few times.
    fn merge(&mut self, mut other: Self) {
        self.unshared.add(other.unshared);
        if other.counted.len() > self.counted.len() {
            std::mem::swap(&mut self.counted, &mut other.counted);
            self.shared = other.shared;
        }
        for (identity, size) in other.counted {
            self.add_shared(identity, size);
        }
    }

    fn total(&self) -> Total {
        let mut total = self.unshared;
        total.add(self.shared);
        total
    }
}

/// The total of every node of a forest, in which children come after their parents.
pub fn fold_upwards(nodes: &[Node]) -> Vec<Total> {
    let mut sums: Vec<Sum> = nodes.iter().map(|_| Sum::default()).collect();
    let mut totals = vec![Total::default(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let mut sum = Sum::default();
        sum.add_node(node);
        for &child in &node.children {
            sum.merge(std::mem::take(&mut sums[child]));
        }
        totals[index] = sum.total();
        sums[index] = sum;
    }
    totals
}

/// The total of all that can be reached from `start`. `seen_from` has an element for each node, and
/// is kept from one call to the next.
pub fn sum_reachable(nodes: &[Node], start: usize, seen_from: &mut [Option<usize>]) -> Total {
    let mut sum = Sum::default();
    let mut stack = vec![start];
    while let Some(index) = stack.pop() {
        let index = nodes[index].same_as.unwrap_or(index);
        if seen_from[index].replace(start) != Some(start) {
            sum.add_node(&nodes[index]);
            stack.extend(&nodes[index].children);
        }
    }
    sum.total()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(bytes: u64) -> Total {
        Total {
            bytes,
            ..Total::default()
        }
    }

    #[test]
    fn folding_gives_each_directory_what_it_has_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut nodes: Vec<Node> = Vec::new();
            for index in 0..random.usize(1..40) {
                if index > 0 {
                    nodes[random.usize(..index)].children.push(index);
                }
                let inodes: Vec<u64> = (0..random.usize(..4)).map(|_| random.u64(..12)).collect();
                nodes.push(Node {
                    own: bytes(random.u64(..100)),
                    shared: inodes
                        .into_iter()
                        .map(|inode| ((1, inode), bytes(1000 << inode)))
                        .collect(),
                    ..Node::default()
                });
            }
            let mut seen_from = vec![None; nodes.len()];
            let alone = (0..nodes.len()).map(|start| sum_reachable(&nodes, start, &mut seen_from));
            assert_eq!(fold_upwards(&nodes), alone.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_link_to_an_ancestor_brings_in_all_of_it_once() {
        let node = |size, children: &[usize], same_as| Node {
            own: bytes(size),
            children: children.to_vec(),
            same_as,
            ..Node::default()
        };
        let nodes = [
            node(1, &[1, 3], None),
            node(10, &[2], None),
            node(0, &[], Some(0)),
            node(100, &[], None),
        ];
        let mut seen_from = [None; 4];
        let totals = [0, 1, 2, 3].map(|start| sum_reachable(&nodes, start, &mut seen_from).bytes);
        assert_eq!(totals, [111, 111, 111, 100]);
    }
}
