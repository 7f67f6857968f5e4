//! Totals and pruning, in one pass from the bottom up. Each total is what `du -s` says of that
//! directory alone.
//!
//! Any thread can [measure](Rules::measure) a directory. The [`Fold`] takes them in depth-first
//! order, and holds only those on the way down to the latest. A directory that is not listed leaves
//! nothing but its sums.

use bumpalo_herd::Member;
use rustc_hash::FxHashSet;

use super::sum::Sum;
use super::{is_in_total_of_operands, prune};
use crate::config::{Config, Pruning};
use crate::entry::{Details, Entry, Identity, Listing, Sums, Verdict};
use crate::gather::Directory;
use crate::view::tally::Counter;
use crate::view::tree::{Below, Node, Pending};

pub struct Rules<'a> {
    config: &'a Config,
    pub adds_up: bool,
    /// If there are several, one can lie inside another.
    operands: FxHashSet<Identity>,
}

/// One directory, and then more and more of what is below it.
pub struct Measured {
    depth: usize,
    identity: Option<Identity>,
    sum: Sum,
    has_content: bool,
    /// Only if it is listed.
    node: Option<Node>,
    /// Where among its entries the next subdirectory is to be sought.
    next_entry: usize,
    kept_below: Vec<Pending>,
}

pub struct Fold<'a> {
    rules: &'a Rules<'a>,
    counter: &'a Counter,
    top: Measured,
    /// From an operand down to the latest directory.
    branch: Vec<Measured>,
}

type Keep<'k> = dyn FnMut(Node) -> Option<Node> + 'k;

impl<'a> Rules<'a> {
    pub fn new(config: &'a Config, top: &Node, adds_up: bool) -> Self {
        let operands = &top.listing().entries;
        let examined = operands.iter().filter_map(Entry::details);
        Self {
            config,
            adds_up,
            operands: examined
                .map(Details::identity)
                .filter(|_| operands.len() > 1)
                .collect(),
        }
    }

    /// Returns the places below too.
    pub fn measure(&self, node: Node) -> (Measured, Vec<Pending>) {
        let directory = &node.directory;
        let has_content = prune::has_content(&self.config.view, directory);
        // One file is enough to save a directory that is not listed.
        let is_settled = has_content && !self.adds_up && !directory.is_listed();
        let below = node.places(|entry| !is_settled && self.reads(entry));
        let measured = Measured {
            depth: directory.depth,
            identity: directory.identity,
            sum: if self.adds_up {
                self.sum_of(directory)
            } else {
                Sum::default()
            },
            has_content,
            node: directory.is_listed().then_some(node),
            next_entry: 0,
            kept_below: Vec::new(),
        };
        (measured, below)
    }

    fn reads(&self, entry: &Entry<'_>) -> bool {
        entry.is_entered()
            || (self.adds_up && entry.verdict.contains(Verdict::MEASURED))
            || (self.config.view.pruning == Pruning::All
                && entry.verdict.contains(Verdict::SEARCHED))
    }

    /// The directory and its files, without its subdirectories.
    fn sum_of(&self, directory: &Directory) -> Sum {
        let mut sum = Sum::default();
        sum.add(None, &own_sums(directory));
        for (details, sums) in counted_files(directory.listing()) {
            let identity = details.identity();
            let is_shared = details.links > 1 || self.operands.contains(&identity);
            sum.add(is_shared.then_some(identity), &sums);
        }
        sum
    }
}

/// A directory alone, with the times of its entries and what kept it from being read in full.
pub fn own_sums(directory: &Directory) -> Sums {
    let is_counted = directory.verdict.contains(Verdict::COUNTED) && directory.identity.is_some();
    let own = is_counted.then(|| Sums::of_directory(directory.own_blocks));
    let counted = directory
        .listing()
        .entries
        .iter()
        .filter(|entry| entry.verdict.contains(Verdict::COUNTED));
    Sums {
        touched: counted
            .filter_map(|entry| Some(entry.details()?.time))
            .max(),
        error: directory.listing().gap(),
        ..own.unwrap_or_default()
    }
}

pub fn counted_files<'l>(
    listing: &'l Listing<'l>,
) -> impl Iterator<Item = (&'l Details<'l>, Sums)> {
    let is_counted_file =
        |entry: &&Entry<'_>| entry.verdict.contains(Verdict::COUNTED) && !entry.mode.is_directory();
    let files = listing.entries.iter().filter(is_counted_file);
    files
        .filter_map(Entry::details)
        .map(|details| (details, Sums::of_file(details)))
}

/// Gives a directory's entry its total.
pub fn set_sums<'l>(entry: &mut Entry<'l>, sums: Sums, arena: &Member<'l>, config: &Config) {
    let Some(&details) = entry.details() else {
        return;
    };
    if config.columns.switches.total_size {
        let size = u64::try_from(sums.bytes).unwrap_or(u64::MAX);
        entry.record = Some(arena.alloc(Details { size, ..details }));
    }
    let kept = &*arena.alloc(sums);
    entry.amend_extras(arena, &|extras| {
        extras.error = sums.error.or(extras.error);
        extras.sums = Some(kept);
    });
}

impl Measured {
    /// Roughly how many bytes it holds.
    pub fn size(&self) -> usize {
        let held = self.node.as_ref().map_or(0, |node| node.directory.size());
        size_of::<Self>() + self.sum.size() + held
    }

    /// Its node, now that all below it is done.
    fn finish(&mut self, rules: &Rules<'_>) -> Option<Node> {
        let mut node = self.node.take()?;
        node.below = Below::of(std::mem::take(&mut self.kept_below));
        let (sums, is_top) = (self.sum.total(), self.depth == 0);
        node.directory.edit(|arena, listing| {
            if rules.adds_up {
                listing.sums = sums;
            }
            for entry in listing
                .entries
                .iter_mut()
                .filter(|entry| entry.mode.is_directory() && !rules.reads(entry))
            {
                // Measuring `..` could mean reading the whole disk.
                match entry.name {
                    b"." if rules.adds_up && !is_top => set_sums(entry, sums, arena, rules.config),
                    b"." | b".." => {}
                    _ => {
                        if rules.adds_up {
                            set_sums(entry, Sums::default(), arena, rules.config);
                        }
                        prune::apply(&rules.config.view, entry, false);
                    }
                }
            }
            if !is_top {
                listing
                    .entries
                    .retain(|entry| entry.is_shown() || entry.is_entered());
            }
        });
        Some(node)
    }
}

impl<'a> Fold<'a> {
    pub fn new(rules: &'a Rules<'a>, top: Measured, counter: &'a Counter) -> Self {
        Self {
            rules,
            counter,
            top,
            branch: Vec::new(),
        }
    }

    /// Takes the next directory of a depth-first walk.
    pub fn add(&mut self, measured: Measured, keep: &mut Keep<'_>) {
        self.close_below(measured.depth - 1, keep);
        self.branch.push(measured);
    }

    /// Returns the top.
    pub fn finish(mut self, keep: &mut Keep<'_>) -> Node {
        self.close_below(0, keep);
        let top = self.top.finish(self.rules);
        top.unwrap_or_else(|| Node::new(Directory::empty(b"", 0)))
    }

    fn close_below(&mut self, depth: usize, keep: &mut Keep<'_>) {
        while let Some(child) = self.branch.pop_if(|open| open.depth > depth) {
            self.close(child, keep);
        }
    }

    /// Hands what a directory has come to up to its parent.
    fn close(&mut self, mut child: Measured, keep: &mut Keep<'_>) {
        let rules = self.rules;
        let config = rules.config;
        let parent = self.branch.last_mut().unwrap_or(&mut self.top);
        let node = child.finish(rules);
        let sums = child.sum.total();
        if let Some(identity) = child
            .identity
            .filter(|identity| rules.operands.contains(identity))
        {
            child.sum.share_as(identity);
        }

        let is_operand = parent.depth == 0;
        let mut verdict = Verdict::empty();
        if let Some(above) = &mut parent.node {
            above.directory.edit(|arena, listing| {
                let mut rest = listing
                    .entries
                    .iter_mut()
                    .skip(parent.next_entry)
                    .enumerate();
                let Some((skipped, entry)) = rest.find(|(_, entry)| rules.reads(entry)) else {
                    return;
                };
                parent.next_entry += skipped + 1;
                if rules.adds_up && (entry.is_shown() || entry.is_entered()) {
                    set_sums(entry, sums, arena, config);
                }
                if !(is_operand && entry.is_entered()) {
                    prune::apply(&config.view, entry, child.has_content);
                }
                verdict = entry.verdict;
            });
        }
        let stands_in = verdict.contains(Verdict::SHOWN) && !verdict.contains(Verdict::ENTERED);
        if let Some(identity) = child
            .identity
            .filter(|_| stands_in && config.view.has_summary)
        {
            self.counter.note_contents(identity, &child.sum);
        }
        if verdict.contains(Verdict::ENTERED) {
            parent
                .kept_below
                .extend(node.and_then(keep).map(Pending::from));
        }
        parent.has_content |= child.has_content;
        if !is_operand || is_in_total_of_operands(config, verdict) {
            parent.sum.merge(child.sum);
        }
    }
}
