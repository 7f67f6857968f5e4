//! `--usage --fit`: each row goes to the largest entry that has none, at any depth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::{Fitting, LONGEST_CHAIN, TOP, may_chain};
use crate::entry::Measure;
use crate::view::passes::largest::is_mostly_first_row;

/// A fold names nothing, so it must be this many times larger than an entry to take its row.
const TIMES_LARGER: u128 = 4;

pub struct BySize {
    pub measure: Measure,
    /// A smaller fold gets no row, even if there is one to spare.
    pub least_fold: u128,
}

/// What a branch asks a row for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    strength: u128,
    /// If not, the claim is for the fold.
    is_for_entry: bool,
    at: Reverse<usize>,
    /// How many entries the branch showed when it made the claim, which lapses when that changes.
    shown: usize,
}

#[derive(Clone, Copy, Default)]
struct Share {
    /// The size of the entries that have no row.
    rest: u128,
    /// The length of the path that the directory's row would have, if the first entry shared it.
    /// `None` if it may not.
    chain_length: Option<usize>,
}

struct Sharing<'a, 'f, 's> {
    fitting: &'a mut Fitting<'f, 's>,
    rules: &'a BySize,
    /// One for each branch.
    shares: Vec<Share>,
    claims: BinaryHeap<Claim>,
}

/// Meets the claims in their order. One that has no room is passed over, since a later one may need
/// less: an entry that lengthens a chain needs no row at all.
pub(super) fn share_out(fitting: &mut Fitting<'_, '_>, roots: Range<usize>, rules: &BySize) {
    let mut sharing = Sharing {
        fitting,
        rules,
        shares: vec![Share::default()],
        claims: BinaryHeap::new(),
    };
    sharing.add(roots);
    while let Some(claim) = sharing.claims.pop() {
        let Reverse(at) = claim.at;
        if claim.shown != sharing.fitting.branches[at].shown {
            continue;
        }
        if claim.is_for_entry {
            sharing.show_entry(at, claim.strength);
        } else {
            sharing.try_rows(at, claim.shown, true);
        }
    }
}

impl Sharing<'_, '_, '_> {
    fn add(&mut self, branches: Range<usize>) {
        let measure = self.rules.measure;
        for at in branches {
            let branch = &self.fitting.branches[at];
            let (node, parent) = (&branch.node, &self.fitting.branches[branch.parent]);
            let rows = node.built_rows();
            let above = self.shares[branch.parent]
                .chain_length
                .filter(|_| parent.starts_chain);
            let length =
                above.unwrap_or(0) + rows.first().map_or(0, |row| row.label.name.len() + 1);
            let may_chain = self.fitting.options.is_for_person
                && branch.parent != TOP
                && length <= LONGEST_CHAIN
                && may_chain(node)
                && is_mostly_first_row(node, measure)
                // A chain must not hide that the directory's total lacks something.
                && rows[0].is_partial() == node.sums.error.is_some();
            let sizes = rows.iter().map(|row| row.amount(measure));
            self.shares.push(Share {
                rest: sizes.sum::<u128>() + measure.of(&node.omitted.sums),
                chain_length: may_chain.then_some(length),
            });
            self.make_claims(at);
        }
    }

    fn make_claims(&mut self, at: usize) {
        let (branch, rest) = (&self.fitting.branches[at], self.shares[at].rest);
        let claim = |strength, is_for_entry| Claim {
            strength,
            is_for_entry,
            at: Reverse(at),
            shown: branch.shown,
        };
        let next = branch
            .turns
            .get(branch.shown)
            .map(|&index| &branch.node.built_rows()[index]);
        self.claims
            .extend(next.map(|row| claim(row.amount(self.rules.measure), true)));
        // The fold of a closed directory would only repeat the directory's size.
        let is_open = branch.shown > 0 || branch.parent == TOP;
        if is_open
            && !branch.has_fold
            && branch.shown < branch.entries()
            && rest >= self.rules.least_fold
        {
            self.claims.push(claim(rest / TIMES_LARGER, false));
        }
    }

    /// Shows a directory's next entry, if there is room for it and for a fold that outranks it.
    fn show_entry(&mut self, at: usize, size: u128) {
        let (branch, rest) = (&self.fitting.branches[at], self.shares[at].rest - size);
        let shown = branch.shown + 1;
        let has_fold = rest / TIMES_LARGER > size && rest >= self.rules.least_fold;
        if self.try_rows(at, shown, has_fold) {
            self.shares[at].rest = rest;
            self.make_claims(at);
            let below = self.fitting.read_below(at);
            self.add(below);
        }
    }

    /// Gives a directory these rows in place of those that it has. Returns false if there is no room.
    fn try_rows(&mut self, at: usize, shown: usize, has_fold: bool) -> bool {
        let branch = &mut self.fitting.branches[at];
        let starts_chain = shown == 1 && !has_fold && self.shares[at].chain_length.is_some();
        let rows = shown + usize::from(has_fold) - usize::from(starts_chain);
        let Some(spare) = (self.fitting.spare_rows + branch.rows()).checked_sub(rows) else {
            return false;
        };
        (branch.shown, branch.has_fold, branch.starts_chain) = (shown, has_fold, starts_chain);
        self.fitting.spare_rows = spare;
        true
    }
}
