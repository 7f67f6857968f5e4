//! What a view asks gathering to fetch. A request names facts, and says nothing of how they are
//! shown.

use rustix::fs::StatxFlags;

use crate::entry::FileType;
use crate::facts::{Facts, TimeField, Types};
use crate::select::Follow;
use crate::sys::engine;
use crate::text::path_set::PathSet;

pub struct Request {
    /// The needs of the directories that get a listing.
    pub listed: Needs,
    /// The needs of the directories that are read only for a total, or to see whether they are
    /// empty.
    pub unlisted: Needs,
    /// Whether the marks are left out of `listed`, and fetched afterwards for the few entries that
    /// get a row.
    pub has_late_marks: bool,
    pub follow: Follow,
    /// Whether a broken link is listed as the link itself, as by `find -L`. For GNU ls it is an
    /// error.
    pub keeps_broken_links: bool,
    /// Whether a directory that a search has ruled out by its name needs no stat.
    pub skips_unmatched: bool,
    /// The time that is kept in an entry's details.
    pub time: TimeField,
    /// Whether directories' devices and inodes are needed, to detect loops.
    pub detects_loops: bool,
    /// Whether directories' own blocks are needed, for totals.
    pub counts_blocks: bool,
    /// How many levels below an operand are searched.
    pub searched_depth: usize,
    pub names_users: bool,
    pub names_groups: bool,
    /// With `--from-paths`, each operand and the only paths below it that are listed.
    pub path_sets: Vec<(&'static [u8], PathSet)>,
    /// Whether those paths are only names, so that nothing is opened and nothing gets a stat.
    pub has_only_names: bool,
    pub engine: engine::EngineChoice,
}

/// A set of facts, and the system calls that fetch them.
#[derive(Clone, Copy)]
pub struct Needs {
    pub facts: Facts,
    /// The types of the entries that get a stat.
    pub types: Types,
    pub mask: StatxFlags,
    pub has_lookups: bool,
    /// Whether a link's text is all that is wanted of it, so that it needs no stat.
    pub has_only_link_text: bool,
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
            // The type and the mode come with every stat, but are no reason to make one.
            mask: StatxFlags::TYPE | StatxFlags::MODE,
            has_lookups: false,
            has_only_link_text: facts.contains(Facts::TARGET) && follow != Follow::Always,
        };
        for (fact, fetch) in facts.fetches() {
            needs.has_only_link_text &=
                fact == Facts::TARGET || !fetch.types.contains(Types::LINKS);
            needs.types |= fetch.types;
            needs.mask |= fetch.mask;
            needs.has_lookups |= fetch.lookup.is_some();
        }
        // `d_type` does not give the type of a link's target.
        if follow == Follow::Always && needs.types.contains(Types::UNKNOWN) {
            needs.types |= Types::LINKS;
        }
        needs
    }

    pub fn has(&self, any_of: Facts) -> bool {
        self.facts.intersects(any_of)
    }

    /// Whether extended attributes are queried for every entry.
    pub fn asks_attributes(&self) -> bool {
        self.has(Facts::MARK | Facts::LABEL | Facts::HAS_CAPABILITIES)
    }

    /// Whether an entry with this `d_type` gets a stat.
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
