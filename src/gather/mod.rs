//! Phase 2: from paths to listings.
//!
//! `needs` decides what the output requires, and nothing else is fetched. `scan` reads directories and
//! examines their entries through the engine. The [`Gatherer`] then adds what comes from elsewhere:
//! owners' names, git's opinion and the sizes of whole subtrees.

mod base;
mod directory;
mod git;
mod marks;
mod mounts;
mod needs;
mod owners;
mod policy;
mod probe;
mod queue;
mod reader;
mod real_path;
mod scan;
mod statfs;
mod survey;
mod total_size;
mod volume;

use bumpalo::Bump;
use rustix::io::Errno;

use crate::config::{Config, Only, SortKey};
use crate::entry::{GitStatus, Listing, Owners};
use crate::locale::Locale;
use crate::sys::engine::Engine;
pub use directory::{Directory, Place};
use needs::Needs;
pub use scan::Reading;
use scan::Scanner;
use survey::{Extent, Rules};
use total_size::TotalSizes;

pub struct Gatherer<'a> {
    config: &'a Config,
    rules: Rules<'a>,
    scanner: Scanner,
    repositories: git::Repositories,
    total_sizes: TotalSizes<'a>,
    owners: Owners,
}

impl<'a> Gatherer<'a> {
    /// Fails only if the ring is demanded and cannot be had.
    pub fn new(config: &'a Config, locale: &'a Locale) -> Result<Self, Errno> {
        Ok(Self {
            config,
            rules: Rules {
                needs: Needs::of(config),
                selection: &config.selection,
                locale,
            },
            scanner: Scanner::new(Engine::new(config.engine)?),
            repositories: git::Repositories::default(),
            total_sizes: TotalSizes::new(locale, config.selection.recursive),
            owners: Owners::default(),
        })
    }

    /// The names of every owner in the listings so far.
    pub fn owners(&self) -> &Owners {
        &self.owners
    }

    /// Directories' listings come with this done. The operands need it only if some are shown.
    pub fn name_owners(&mut self, listings: &[Listing<'_>]) {
        owners::learn(&mut self.owners, listings, &self.rules.needs);
    }

    /// How many directories should be read together at most.
    pub fn breadth(&mut self) -> usize {
        self.scanner.breadth()
    }

    /// The operands themselves, including those that could not be examined.
    pub fn operands<'l>(&mut self, arena: &'l Bump, names: &[&'static [u8]]) -> Listing<'l> {
        let mut listings = [self.scanner.operands(arena, names, &self.rules)];
        let Config {
            selection,
            layout,
            order,
            ..
        } = self.config;
        let shows_directories = selection.depth == 0 || layout.tree;
        if self.rules.needs.git {
            self.repositories
                .annotate_operands(&mut listings[0], shows_directories);
        }
        if self.rules.needs.total_size
            && (shows_directories || (order.key == SortKey::Size && names.len() > 1))
        {
            self.total_sizes
                .measure(&mut self.scanner, arena, &mut listings);
        }
        let [listing] = listings;
        listing
    }

    /// Starts to open and read directories on other threads, while the caller prints.
    pub fn read_ahead(&mut self, places: Vec<Place>) -> Reading {
        self.scanner.read_ahead(places, &self.rules.needs)
    }

    pub fn finish_reading(&mut self, reading: Reading) -> Vec<Directory> {
        self.scanner.finish_reading(reading)
    }

    /// Opens and reads directories. Like [`Gatherer::finish_reading`], it returns the first of them
    /// and as many of the next as fit the budget. The rest must be asked for again.
    pub fn read(&mut self, places: Vec<Place>) -> Vec<Directory> {
        self.scanner.read(places, &self.rules.needs)
    }

    /// The complete listings of directories, in directory order.
    pub fn list<'l>(&mut self, arena: &'l Bump, directories: &mut [Directory]) -> Vec<Listing<'l>> {
        self.survey(arena, directories, Extent::Whole)
    }

    /// The listing of the next block of a directory.
    pub fn list_block<'l>(&mut self, arena: &'l Bump, directory: &mut Directory) -> Listing<'l> {
        self.survey(arena, std::slice::from_mut(directory), Extent::Block)
            .pop()
            .unwrap_or_default()
    }

    fn survey<'l>(
        &mut self,
        arena: &'l Bump,
        directories: &mut [Directory],
        extent: Extent,
    ) -> Vec<Listing<'l>> {
        // git works while the entries are examined.
        let repositories: Vec<_> = directories
            .iter()
            .map(|directory| self.repositories.watch_directory(directory))
            .collect();
        let mut listings = self.scanner.survey(arena, directories, &self.rules, extent);
        let selection = &self.config.selection;
        for (listing, repository) in listings.iter_mut().zip(repositories) {
            if let Some(repository) = repository {
                self.repositories.annotate(repository, listing);
            }
            if selection.git_ignore {
                listing
                    .entries
                    .retain(|entry| entry.git != GitStatus::IGNORED);
            }
            if selection.only == Some(Only::Directories) {
                listing.entries.retain(|entry| entry.leads_to_directory());
            }
        }
        if self.rules.needs.total_size {
            self.total_sizes
                .measure(&mut self.scanner, arena, &mut listings);
        }
        self.name_owners(&listings);
        listings
    }
}

pub type Identity = (u64, u64);
