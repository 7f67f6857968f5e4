//! The shape of a tree. In each directory the subdirectories get their rows first. Then their
//! contents and the directory's own files share the rest, by how much there is of each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::{Branch, Fitting, TOP};

/// A subdirectory tells more of a tree's shape than a file, and weighs this many times as much.
const DIRECTORY_WEIGHT: f64 = 8.0;
/// A directory that wants no more rows than this is opened early, and whole if there is room.
const FEW_ROWS: usize = 3;
/// An operand's files say what a project is. They come before all deeper rows if they take no more
/// than the rows divided by this.
const PARTS_FOR_FILES: usize = 3;

/// What decides a branch's claim to rows.
struct Share {
    directories: usize,
    /// The number of rows below the directory's own, including those of its subdirectories.
    all_rows: usize,
    /// The children that may take more rows, by the strength of their claims.
    claims: BinaryHeap<(u64, Reverse<usize>)>,
}

struct Sharing<'a, 'f, 's> {
    fitting: &'a mut Fitting<'f, 's>,
    /// One for each branch.
    shares: Vec<Share>,
}

/// Hands out the rows from the top down. A directory takes a row itself, or passes it to the
/// subdirectory with the strongest claim.
pub(super) fn share_out(fitting: &mut Fitting<'_, '_>, roots: Range<usize>) {
    let shares = vec![Share::of(&fitting.branches[TOP])];
    let mut sharing = Sharing { fitting, shares };
    sharing.add(roots);
    let mut at = TOP;
    while sharing.fitting.spare_rows > 0 {
        let given = if sharing.comes_first(at) {
            sharing.give_row(at)
        } else {
            0
        };
        if given > 0 {
            while at != TOP {
                sharing.shares[at].all_rows += given;
                at = sharing.renew_claim(at);
            }
            continue;
        }
        at = match sharing.shares[at].claims.pop() {
            Some((_, Reverse(child))) => child,
            None if at == TOP => return,
            None => sharing.fitting.branches[at].parent,
        };
    }
}

impl Share {
    fn of(branch: &Branch) -> Self {
        let rows = branch.node.built_rows().iter();
        Self {
            directories: rows.filter(|row| row.is_directory()).count(),
            all_rows: 0,
            claims: BinaryHeap::new(),
        }
    }
}

/// The strength of a claim for some entries, which weakens as `divisor` grows with their rows.
fn claim(directories: usize, files: usize, divisor: usize) -> u64 {
    // By the counts themselves, one huge directory would take every row.
    let weight = (DIRECTORY_WEIGHT * directories as f64 + (files as f64).sqrt()).sqrt();
    // Positive floats are in the same order as their bits.
    (weight / divisor as f64).to_bits()
}

impl Sharing<'_, '_, '_> {
    fn add(&mut self, branches: Range<usize>) {
        for at in branches {
            self.shares.push(Share::of(&self.fitting.branches[at]));
            self.renew_claim(at);
        }
    }

    /// Queues a branch's claim with its parent again, and returns the parent.
    fn renew_claim(&mut self, at: usize) -> usize {
        let (share, branch) = (&self.shares[at], &self.fitting.branches[at]);
        let (parent, files) = (branch.parent, branch.entries() - share.directories);
        let divisor = match share.all_rows {
            0 if wanted_rows(branch) <= FEW_ROWS => 1,
            0 => 2,
            rows => rows + 1,
        };
        let claim = claim(share.directories, files, divisor);
        self.shares[parent].claims.push((claim, Reverse(at)));
        parent
    }

    /// Whether a directory's own entries come before those of its subdirectories. To compare the
    /// two, it reads the subdirectories.
    fn comes_first(&mut self, at: usize) -> bool {
        let (branch, directories) = (&self.fitting.branches[at], self.shares[at].directories);
        let (files, shown) = (branch.node.rows().len() - directories, branch.shown);
        let are_few = branch.parent == TOP && files <= self.fitting.options.rows / PARTS_FOR_FILES;
        let lacks = wanted_rows(branch) - branch.rows();
        // The last row does away with the fold, and so shows two entries.
        if lacks > 0 && (shown < directories || are_few || branch.rows() == 0 || lacks == 1) {
            return true;
        }
        let below = self.fitting.read_below(at);
        self.add(below);
        let own = claim(0, files, 2 + shown.saturating_sub(directories));
        let strongest = self.shares[at].claims.peek();
        lacks > 0 && strongest.is_none_or(|&(strongest, _)| own >= strongest)
    }

    /// Gives a directory one more row. Returns how many rows it took, which is none if there is no
    /// room.
    fn give_row(&mut self, at: usize) -> usize {
        let fitting = &mut *self.fitting;
        let branch = &mut fitting.branches[at];
        // A count alone is not worth opening a directory for, unless nothing else can be shown.
        let is_opening = branch.rows() == 0 && (branch.parent != TOP || fitting.spare_rows > 1);
        let given = match wanted_rows(branch) {
            wanted if is_opening && wanted <= FEW_ROWS.min(fitting.spare_rows) => wanted,
            wanted => (wanted - branch.rows()).min(1 + usize::from(is_opening)),
        };
        if given > fitting.spare_rows {
            return 0;
        }
        fitting.spare_rows -= given;
        let rows = branch.rows() + given;
        branch.has_fold = rows < wanted_rows(branch) || branch.node.omitted.count > 0;
        branch.shown = rows - usize::from(branch.has_fold);
        given
    }
}

fn wanted_rows(branch: &Branch) -> usize {
    branch.node.rows().len() + usize::from(branch.node.omitted.count > 0)
}
