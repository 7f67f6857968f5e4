//! Phase 2: from paths to listings.
//!
//! The [`Gatherer`] turns a [`Place`] into a [`Directory`], on whichever thread asks.
//!
//! ```text
//! request   what must be fetched
//! read/     opens a directory and reads its names
//! stat/     examines one entry: its status, link, attributes and ACL mark
//! engine/   runs all of that for one directory: inline, through the ring or on the pool
//! given     stands in for reading, where the paths are given
//! mount/    what is known of a volume, and of its pace
//! git/      what git says
//! ```

mod copy;
mod directory;
pub mod engine;
pub mod git;
mod given;
pub mod mount;
mod operands;
mod read;
mod request;
mod select;
mod stat;

use std::sync::Mutex;

use rustc_hash::FxHashSet;
use rustix::io::Errno;

use crate::config::{Config, Format};
use crate::entry::Identity;
use crate::facts::Facts;
use crate::locale::Locale;
use crate::owners::OwnerCache;
use crate::progress::Wait;
use crate::select::{Follow, Selection};
use crate::sys::engine::Engine;
use crate::sys::process;
pub use directory::{Directory, Place, amend_extras};
use engine::planner::Planner;
pub use engine::policy::scan::Caller;
use mount::Volumes;
use read::open::Extent;
pub use read::open::OpenDirectory;
use read::parents::Parents;
pub use request::{Needs, Request};

/// Enough for every thread that lsr can start to hold one directory and count another's entries.
const DESCRIPTORS_FOR_COUNTING: usize = 512;

pub struct Gatherer<'a> {
    config: &'a Config,
    locale: &'a Locale,
    pub request: &'a Request,
    selection: &'a Selection,
    engine: Engine,
    volumes: Volumes,
    parents: Parents,
    pub git: git::Git,
    pub owners: OwnerCache,
    /// The directories that have been read for a total, where links are followed.
    measured: Mutex<FxHashSet<Identity>>,
    lacks_descriptors: bool,
    pub planner: Planner<'a>,
}

impl<'a> Gatherer<'a> {
    /// Fails only if the ring is demanded and cannot be had.
    pub fn new(config: &'a Config, locale: &'a Locale) -> Result<Self, Errno> {
        let request = &config.gather;
        Ok(Self {
            config,
            locale,
            request,
            selection: &config.view.selection,
            engine: Engine::new(request.engine)?,
            volumes: Volumes::default(),
            parents: Parents::new(request.follow == Follow::Always),
            git: git::Git::new(config),
            owners: OwnerCache::new(request.names_users, request.names_groups),
            measured: Mutex::default(),
            lacks_descriptors: request.listed.has(Facts::ENTRIES)
                && process::free_descriptors::<DESCRIPTORS_FOR_COUNTING>()
                    < DESCRIPTORS_FOR_COUNTING,
            planner: Planner::new(request.engine, locale),
        })
    }

    /// Loads now what sorting and rendering would load on first use. Doing so while the ring is busy
    /// saves 4% on /etc.
    fn load_tables(&self) {
        let Config { layout, .. } = self.config;
        let order = &self.config.view.order;
        self.owners.read_files();
        if order.key.collates() {
            self.locale.collation();
        }
        if layout.format == Format::Long {
            self.locale.zone();
            self.locale.time_names();
        }
    }

    /// The whole of a directory, in its own order. It is closed again.
    pub fn directory(&self, place: Place, caller: Caller) -> Directory {
        let _wait = Wait::for_path(&place.path, self.locale);
        if place.is_deleted {
            return self.select(self.deleted_directory(place));
        }
        let directory = OpenDirectory::new(self, place, caller).gather(Extent::Whole);
        self.select(directory)
    }

    /// Opens a directory, to be read with [`Gatherer::next_block`] in constant memory.
    pub fn open(&'a self, place: Place) -> OpenDirectory<'a> {
        OpenDirectory::new(self, place, Caller::Alone)
    }

    pub fn next_block(&self, open: &mut OpenDirectory<'_>) -> Directory {
        self.select(open.gather(Extent::Block))
    }
}
