//! `--total-size` and `--usage`: reads whole trees before anything is printed, and gives each
//! directory its total.
//!
//! The directories that are to be listed are kept, so that printing does not read them again. Of
//! the others only the sums remain.

mod sums;

use bumpalo_herd::Member;
use rustc_hash::FxHashMap;
use rustix::io::Errno;

use super::Walk;
use super::walker::{Found, Purpose, Walker};
use crate::config::{Columns, Shape, SortKey};
use crate::entry::{Details, Entry, Failure, FileType, Problem, Verdict};
use crate::facts::Facts;
use crate::gather::{Directory, Identity, amend_extras};
use crate::select::Follow;
use crate::text::path;
use sums::{Node, Total};

/// The trees that have been read so far.
#[derive(Default)]
struct Forest {
    follows_links: bool,
    nodes: Vec<Node>,
    roots: Vec<usize>,
    /// The nodes from a root down to the latest, each with the index of the nearest listed
    /// directory.
    branch: Vec<(usize, Option<usize>)>,
    /// Each with its node.
    listed: Vec<(Directory, usize)>,
    /// Where links are followed, the first node of each directory.
    by_identity: FxHashMap<Identity, usize>,
    /// What could not be counted, with no listed directory above it.
    stray_problems: Vec<(Vec<u8>, Errno)>,
}

/// Measures the directories among the operands.
pub fn measure_operands<'a>(walk: &'a Walk<'a>, operands: &mut Directory) {
    let entries = operands.listing().entries.iter();
    let paths = entries.filter(|entry| is_measured_operand(entry));
    let paths: Vec<Vec<u8>> = paths.map(|entry| entry.name.to_vec()).collect();
    let paths: Vec<&[u8]> = paths.iter().map(Vec::as_slice).collect();
    measure(walk, &paths, Some(operands));
}

fn is_measured_operand(entry: &Entry<'_>) -> bool {
    entry.mode.is_directory() && !entry.has_failed()
}

/// Reads the trees at `paths`, and leaves what is to be listed in `walk.kept`. `operands` has an
/// entry for each of the paths, if it is given.
pub fn measure<'a>(walk: &'a Walk<'a>, paths: &[&[u8]], operands: Option<&mut Directory>) {
    let config = walk.config;
    let mut forest = Forest {
        follows_links: config.view.selection.follow == Follow::Always,
        ..Forest::default()
    };
    let is_listed = config.view.selection.depth > 0;
    // The operands are node 0, so that their total too counts a hard link once.
    let shows_usage = config.columns.facts.intersects(Facts::USAGE);
    if let Some(operands) = operands.as_ref().filter(|_| shows_usage) {
        let node = forest.node_of(operands);
        forest.nodes.push(node);
    }
    let roots = paths.iter().map(|path| walk.place_of_operand(path));
    Walker::run(walk, Purpose::Measuring, roots.collect(), &mut |results| {
        while let Some(Found::Directory(directory)) = results.next(&mut || {}) {
            forest.add(directory);
        }
    });

    let are_roots_in_total = !is_listed || config.layout.tree || config.view.shape == Shape::Flat;
    if shows_usage && operands.is_some() && are_roots_in_total {
        forest.nodes[0].children.clone_from(&forest.roots);
    }
    let Forest {
        nodes,
        roots,
        listed,
        stray_problems,
        ..
    } = forest;
    let folded = if forest.follows_links {
        Vec::new()
    } else {
        sums::fold_upwards(&nodes)
    };
    let mut seen_from = vec![None; nodes.len() - folded.len()];
    let mut reached = FxHashMap::default();
    let mut total_of = |node: usize| match folded.get(node) {
        Some(&total) => total,
        None => *reached
            .entry(node)
            .or_insert_with(|| sums::sum_reachable(&nodes, node, &mut seen_from)),
    };

    if let Some(operands) = operands {
        // A directory that only gets a heading must not widen the column of the files' sizes.
        let uses_totals = !is_listed
            || config.layout.tree
            || matches!(config.view.order.key, SortKey::Size | SortKey::Usage);
        operands.edit(|arena, contents| {
            let entries = contents.listing.entries.iter_mut();
            let measured = entries.filter(|entry| uses_totals && is_measured_operand(entry));
            for (entry, &root) in measured.zip(&roots) {
                set_total(entry, total_of(root), arena, &config.columns);
            }
            if shows_usage {
                contents.listing.usage = total_of(0).blocks;
            }
        });
        report(operands, stray_problems);
    }
    for (mut directory, node) in listed {
        directory.edit(|arena, contents| {
            if shows_usage {
                contents.listing.usage = total_of(node).blocks;
            }
            // The children are in the order of the entries, and the unlisted come last.
            let mut children = nodes[node].children.iter().copied();
            for entry in &mut contents.listing.entries {
                // Measuring `..` could mean reading the whole disk.
                let measured = match entry.name {
                    b"." => Some(node),
                    _ if entry.verdict.contains(Verdict::MEASURED) => children.next(),
                    _ => None,
                };
                if let Some(measured) = measured {
                    set_total(entry, total_of(measured), arena, &config.columns);
                }
            }
        });
        walk.kept.keep(directory);
    }
}

impl Forest {
    /// Takes the next directory of a depth-first walk.
    fn add(&mut self, directory: Directory) {
        let index = self.nodes.len();
        let mut node = self.node_of(&directory);
        if let Some(identity) = directory.identity().filter(|_| self.follows_links) {
            let first = *self.by_identity.entry(identity).or_insert(index);
            node.same_as = (first != index).then_some(first);
        }
        self.nodes.push(node);

        self.branch.truncate(directory.depth - 1);
        let mut nearest_listed = None;
        match self.branch.last() {
            Some(&(parent, listed)) => {
                self.nodes[parent].children.push(index);
                nearest_listed = listed;
            }
            None => self.roots.push(index),
        }
        let problems = unreported_problems(&directory);
        if directory.is_listed() {
            nearest_listed = Some(self.listed.len());
            self.listed.push((directory, index));
        }
        self.branch.push((index, nearest_listed));
        match nearest_listed {
            Some(listed) => report(&mut self.listed[listed].0, problems),
            None => self.stray_problems.extend(problems),
        }
    }

    fn node_of(&self, directory: &Directory) -> Node {
        let contents = directory.contents();
        let problems = contents.listing.problems.iter();
        let mut failures = problems.filter(|problem| spoils_total(problem));
        let mut node = Node::default();
        node.own.error = failures.next().map(|problem| problem.error);
        let is_loop = contents
            .listing
            .refusal()
            .is_some_and(|refusal| refusal.failure == Failure::Loop);
        if !directory.is_repeat && !is_loop && directory.verdict.contains(Verdict::COUNTED) {
            node.own.blocks = directory.own_blocks;
        }
        for entry in contents.listing.entries.iter().chain(&contents.unlisted) {
            let Some(details) = entry.details() else {
                node.own.error = node.own.error.or(access_error(entry));
                continue;
            };
            if !matches!(entry.mode.kind(), FileType::RegularFile | FileType::Symlink)
                || !entry.verdict.contains(Verdict::COUNTED)
            {
                continue;
            }
            let size = Total {
                bytes: details.size,
                blocks: details.blocks,
                error: None,
            };
            if details.links > 1 || self.follows_links {
                let device = details.common.device;
                node.shared.push(((device, details.inode), size));
            } else {
                node.own.add(size);
            }
        }
        node
    }
}

fn spoils_total(problem: &Problem<'_>) -> bool {
    match problem.failure {
        Failure::OpenDirectory | Failure::IdentifyDirectory | Failure::ReadDirectory => true,
        Failure::Access => !path::is_dot_or_dot_dot(path::split(problem.path).1),
        _ => false,
    }
}

/// Why an entry's size is unknown, if it is. A directory's failure shows when it is opened.
fn access_error(entry: &Entry<'_>) -> Option<Errno> {
    entry
        .extras()
        .filter(|_| entry.has_failed() && !entry.mode.is_directory())?
        .error
}

/// The paths that could not be counted, and that no listing will complain about.
fn unreported_problems(directory: &Directory) -> Vec<(Vec<u8>, Errno)> {
    let contents = directory.contents();
    let listing = &contents.listing;
    let mut problems = Vec::new();
    if !directory.is_listed() {
        let own = listing.problems.iter();
        problems.extend(own.map(|problem| (problem.path.to_vec(), problem.error)));
    }
    problems
}

fn report(directory: &mut Directory, problems: Vec<(Vec<u8>, Errno)>) {
    for (path, error) in problems {
        directory.edit(|arena, contents| {
            contents.listing.problems.push(Problem {
                position: usize::MAX,
                failure: Failure::Measure,
                path: arena.alloc_slice_copy(&path),
                error,
                serious: false,
            });
        });
    }
}

fn set_total<'l>(entry: &mut Entry<'l>, total: Total, arena: &Member<'l>, columns: &Columns) {
    let Some(&(mut details)) = entry.details() else {
        return;
    };
    if columns.switches.total_size {
        details.size = total.bytes;
        entry.record = Some(arena.alloc::<Details<'l>>(details));
    }
    if total.error.is_some() || columns.facts.intersects(Facts::USAGE) {
        amend_extras(entry, arena, &|extras| {
            extras.error = total.error.or(extras.error);
            extras.usage = Some(total.blocks);
        });
    }
}
