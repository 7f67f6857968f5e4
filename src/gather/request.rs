//! What a view asks of gathering. It names facts, and says nothing of how they are shown.

use rustix::fs::StatxFlags;

use crate::entry::FileType;
use crate::facts::{Facts, TimeField, Types};
use crate::select::Follow;
use crate::sys::engine;
use crate::text::path_set::PathSet;

pub struct Request {
    /// For the directories that get a listing.
    pub listed: Needs,
    /// For those that are read only for a total, or to see whether they are empty.
    pub unlisted: Needs,
    /// The marks are left out of `listed`, and fetched afterwards for the few entries that get a row.
    pub has_late_marks: bool,
    pub follow: Follow,
    /// As for `find -L`, a link that leads nowhere stands for itself. For GNU ls it is an error.
    pub keeps_broken_links: bool,
    /// The time that is kept in an entry's details.
    pub time: TimeField,
    /// Directories' devices and inodes are needed, to detect loops.
    pub detects_loops: bool,
    /// Directories' own blocks are needed, for totals.
    pub counts_blocks: bool,
    /// How many levels below an operand are searched.
    pub searched_depth: usize,
    pub names_users: bool,
    pub names_groups: bool,
    /// With `--from-paths`, each operand and the only paths below it that are looked at.
    pub path_sets: Vec<(&'static [u8], PathSet)>,
    pub engine: engine::EngineChoice,
}

/// Some facts, and the calls that they take.
#[derive(Clone, Copy)]
pub struct Needs {
    pub facts: Facts,
    /// The types of the entries that get a stat.
    pub types: Types,
    pub mask: StatxFlags,
    pub has_lookups: bool,
}

impl Request {
    pub fn paths_below(&self, operand: &[u8]) -> Option<PathSet> {
        let set = self.path_sets.iter().find(|(root, _)| *root == operand);
        set.map(|&(_, paths)| paths)
    }

    /// Whether `--from-paths` has the operand itself, and no path below it.
    pub fn is_given_alone(&self, operand: &[u8]) -> bool {
        self.paths_below(operand)
            .is_some_and(|paths| paths.names().next().is_none())
    }
}

impl Needs {
    pub fn new(facts: Facts, follow: Follow) -> Self {
        let mut needs = Self {
            facts,
            types: Types::empty(),
            // These two come with every stat, but are no reason to make one.
            mask: StatxFlags::TYPE | StatxFlags::MODE,
            has_lookups: false,
        };
        for (_, fetch) in facts.fetches() {
            needs.types |= fetch.types;
            needs.mask |= fetch.mask;
            needs.has_lookups |= fetch.lookup.is_some();
        }
        // The directory does not give the type of what a link stands for.
        if follow == Follow::Always && needs.types.contains(Types::UNKNOWN) {
            needs.types |= Types::LINKS;
        }
        needs
    }

    pub fn has(&self, any_of: Facts) -> bool {
        self.facts.intersects(any_of)
    }

    /// Whether every entry is asked about some of its attributes.
    pub fn asks_attributes(&self) -> bool {
        self.has(Facts::MARK | Facts::LABEL | Facts::HAS_CAPABILITIES)
    }

    /// Whether an entry of this type, as the directory gives it, gets a stat.
    pub fn stats(&self, kind: FileType) -> bool {
        self.types.contains(match kind {
            FileType::RegularFile => Types::FILES,
            FileType::Directory => Types::DIRECTORIES,
            FileType::Symlink => Types::LINKS,
            FileType::Unknown => Types::UNKNOWN,
            _ => Types::OTHERS,
        })
    }
}
