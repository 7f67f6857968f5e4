//! `--total-size`: gives each directory the size of the files and links below it, as `du -sb` does.

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use super::directory::Place;
use super::needs::Needs;
use super::scan::Scanner;
use super::survey::{Extent, Rules};
use crate::config::{DotFiles, Selection};
use crate::entry::{Details, Entry, Failure, FileType, Listing, Problem};
use crate::locale::Locale;
use crate::text::path;

pub struct TotalSizes<'a> {
    locale: &'a Locale,
    /// In a recursive listing, the sizes found on the way to an ancestor's, by path.
    known: Option<FxHashMap<Vec<u8>, u64>>,
}

/// A directory that has been read for the sake of an entry's size.
struct Node {
    path: Vec<u8>,
    /// The listing and the position of that entry.
    home: (usize, usize),
    /// An earlier node, unless this is the entry itself.
    parent: Option<usize>,
    bytes: u64,
    /// No hard link or error below, so the size would be the same if it were measured alone.
    is_exact: bool,
}

impl Node {
    fn new(path: Vec<u8>, home: (usize, usize), parent: Option<usize>) -> Self {
        Self {
            path,
            home,
            parent,
            bytes: 0,
            is_exact: true,
        }
    }
}

fn set_size<'l>(entry: &mut Entry<'l>, size: u64, arena: &'l Bump) {
    entry.record = entry
        .record
        .map(|old| &*arena.alloc(Details { size, ..*old }));
}

impl<'a> TotalSizes<'a> {
    pub fn new(locale: &'a Locale, recursive: bool) -> Self {
        Self {
            locale,
            known: recursive.then(FxHashMap::default),
        }
    }

    pub fn measure<'l>(
        &mut self,
        scanner: &mut Scanner,
        arena: &'l Bump,
        listings: &mut [Listing<'l>],
    ) {
        let mut nodes = Vec::new();
        for (index, listing) in listings.iter_mut().enumerate() {
            for (position, entry) in listing.entries.iter_mut().enumerate() {
                // Measuring `..` could mean reading the whole disk.
                if !entry.mode.is_directory()
                    || entry.failed
                    || (entry.name == b".." && !listing.path.is_empty())
                {
                    continue;
                }
                let path = path::join(listing.path, entry.name);
                match self.known.as_mut().and_then(|known| known.remove(&path)) {
                    Some(size) => set_size(entry, size, arena),
                    None => nodes.push(Node::new(path, (index, position), None)),
                }
            }
        }
        self.read_below(&mut nodes, scanner, arena, listings);
        while let Some(node) = nodes.pop() {
            let Some(parent) = node.parent.map(|parent| &mut nodes[parent]) else {
                set_size(
                    &mut listings[node.home.0].entries[node.home.1],
                    node.bytes,
                    arena,
                );
                continue;
            };
            (parent.bytes, parent.is_exact) = (
                parent.bytes.saturating_add(node.bytes),
                parent.is_exact && node.is_exact,
            );
            if let Some(known) = self.known.as_mut().filter(|_| node.is_exact) {
                known.insert(node.path, node.bytes);
            }
        }
    }

    /// Reads every node, counts its own files, and adds a node for each of its subdirectories.
    fn read_below<'l>(
        &self,
        nodes: &mut Vec<Node>,
        scanner: &mut Scanner,
        arena: &'l Bump,
        listings: &mut [Listing<'l>],
    ) {
        let selection = Selection {
            dot_files: DotFiles::AlmostAll,
            ..Selection::default()
        };
        let rules = Rules {
            needs: Needs::SIZES,
            selection: &selection,
            locale: self.locale,
        };
        // The directories, and the files with several names, that each entry has counted.
        let mut counted = FxHashSet::default();
        let (mut scratch, mut next) = (Bump::new(), 0);
        while next < nodes.len() {
            scratch.reset();
            let places = nodes[next..]
                .iter()
                .take(scanner.breadth())
                .map(|node| Place::new(node.path.clone(), false));
            let mut directories = scanner.read(places.collect(), &rules.needs);
            for found in scanner.survey(&scratch, &mut directories, &rules, Extent::Whole) {
                let (home @ (listing, position), (device, inode)) =
                    (nodes[next].home, found.identity.unwrap_or_default());
                for problem in &found.problems {
                    let path = arena.alloc_slice_copy(problem.path);
                    listings[listing].add_problem(Problem {
                        position,
                        failure: Failure::Measure,
                        path,
                        error: problem.error,
                        serious: false,
                    });
                }
                // A bind mount can make a directory its own descendant.
                let is_new = counted.insert((home, device, inode));
                let (mut bytes, mut is_exact) = (0u64, is_new && found.problems.is_empty());
                for entry in found.entries.iter().filter(|_| is_new) {
                    match (entry.mode.kind(), entry.details()) {
                        (FileType::Directory, _) => nodes.push(Node::new(
                            path::join(found.path, entry.name),
                            home,
                            Some(next),
                        )),
                        (FileType::RegularFile | FileType::Symlink, Some(details)) => {
                            is_exact &= details.links <= 1;
                            if details.links <= 1 || counted.insert((home, device, details.inode)) {
                                bytes = bytes.saturating_add(details.size);
                            }
                        }
                        _ => {}
                    }
                }
                (nodes[next].bytes, nodes[next].is_exact) = (bytes, is_exact);
                next += 1;
            }
        }
    }
}
