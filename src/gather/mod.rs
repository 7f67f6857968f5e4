//! Phase 2: from paths to listings.
//!
//! The [`Gatherer`] turns a [`Place`] into a [`Directory`], on whichever thread asks.
//!
//! ```text
//! request   what must be fetched
//! read/     opens a directory and reads its names
//! stat/     fetches one entry's metadata: stat, link target, attributes and ACL mark
//! engine/   runs all of that for one directory: inline, through the ring or on the pool
//! given     stands in for reading, where the paths are given
//! mount/    what is known of a volume, and of its speed
//! ```

mod directory;
pub mod engine;
mod given;
pub mod mount;
mod operands;
mod read;
pub mod real_path;
mod request;
mod stat;

use std::sync::Mutex;

use rustc_hash::FxHashSet;
use rustix::io::Errno;

use crate::entry::Identity;
use crate::facts::Facts;
use crate::locale::Locale;
use crate::owners::OwnerCache;
use crate::select::{Follow, Selection};
use crate::sys::engine::Engine;
use crate::sys::process;
use crate::sys::thread::lock;
pub use directory::{Directory, Place};
use engine::planner::Planner;
pub use engine::policy::scan::Caller;
use mount::Volumes;
pub use read::open::{Extent, OpenDirectory};
use read::parents::Parents;
pub use read::reader::{BLOCK, Reader};
pub use request::{Needs, Request};

/// Enough descriptors for every thread that lsr can start to hold one directory open and count
/// another's entries.
const DESCRIPTORS_FOR_COUNTING: usize = 512;

pub struct Gatherer<'a> {
    locale: &'a Locale,
    /// Loads the locale's tables that sorting and rendering will need.
    preload_locale: Box<dyn Fn() + Sync + 'a>,
    request: &'a Request,
    selection: &'a Selection,
    engine: Engine,
    volumes: Volumes,
    parents: Parents,
    pub owners: OwnerCache,
    /// The directories that have been read for a total that follows links, each with whether it was
    /// `Verdict::COUNTS_ALL_BELOW`.
    measured: Mutex<FxHashSet<(Identity, bool)>>,
    lacks_descriptors: bool,
    pub planner: Planner<'a>,
}

impl<'a> Gatherer<'a> {
    /// Fails only if `LSR_ENGINE` demands the ring and it is unavailable.
    pub fn new(
        request: &'a Request,
        selection: &'a Selection,
        locale: &'a Locale,
        preload_locale: Box<dyn Fn() + Sync + 'a>,
    ) -> Result<Self, Errno> {
        Ok(Self {
            locale,
            preload_locale,
            request,
            selection,
            engine: Engine::new(request.engine)?,
            volumes: Volumes::default(),
            parents: Parents::new(request.follow == Follow::Always),
            owners: OwnerCache::new(request.names_users, request.names_groups),
            measured: Mutex::default(),
            lacks_descriptors: request.listed.has(Facts::ENTRIES)
                && process::free_descriptors::<DESCRIPTORS_FOR_COUNTING>()
                    < DESCRIPTORS_FOR_COUNTING,
            planner: Planner::new(request.engine, locale),
        })
    }

    /// Lets the next total that follows links read each directory again.
    pub fn forget_measured(&self) {
        lock(&self.measured).clear();
    }

    /// Loads now what sorting and rendering would load on first use. The ring's workers are busy
    /// meanwhile.
    fn preload(&self) {
        self.owners.preload();
        (self.preload_locale)();
    }

    /// Opens a directory, to be read with [`OpenDirectory::gather`].
    pub fn open(&'a self, place: Place, caller: Caller) -> OpenDirectory<'a> {
        OpenDirectory::new(self, place, caller)
    }
}
