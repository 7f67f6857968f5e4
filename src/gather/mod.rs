//! Phase 2: from paths to listings.
//!
//! The [`Gatherer`] turns a [`Place`] into a [`Directory`], on whichever thread asks. `needs`
//! decides what is fetched, and `policy` how. A directory is opened in `open`, where a `survey`
//! then works through its `queue`: `reader` gives names, and `examine` fills in each entry.
//! `dispatch` has that done by `plain_calls` or `through_ring`. `owners` and `git` add what other
//! sources know.

mod attributes;
mod changes;
mod copy;
mod debug;
mod directory;
mod dispatch;
mod examine;
mod filter;
pub mod git;
mod late_marks;
mod lookups;
mod marks;
mod mounts;
mod needs;
mod nsswitch;
mod open;
mod operands;
mod owners;
mod pace;
mod parents;
mod plain_calls;
pub mod policy;
mod queue;
mod reader;
mod real_path;
mod repositories;
mod ring_targets;
mod select;
mod survey;
mod through_ring;
pub mod volume;

use std::sync::Mutex;

use rustc_hash::FxHashSet;
use rustix::io::Errno;

use crate::config::{self, Config, Follow, Format};
use crate::locale::Locale;
use crate::progress::Wait;
use crate::sys::engine::Engine;
use crate::sys::{process, thread};
use crate::text::width;
pub use directory::{Directory, Identity, Place, amend_extras};
pub use filter::has_shown_type;
pub use needs::Needs;
use open::Extent;
pub use open::OpenDirectory;
pub use owners::OwnerCache;
use parents::Parents;
use policy::{DESCRIPTORS_FOR_COUNTING, Facts, Plan, Setting, Work};
use volume::{Kind, Volumes};

pub struct Gatherer<'a> {
    config: &'a Config,
    locale: &'a Locale,
    pub needs: Needs,
    needs_for_sizes: Needs,
    engine: Engine,
    volumes: Volumes,
    parents: Parents,
    pub git: git::Git,
    pub owners: OwnerCache,
    /// The directories that have been read for a total, where links are followed.
    measured: Mutex<FxHashSet<Identity>>,
    lacks_descriptors: bool,
    explains_choices: bool,
}

impl<'a> Gatherer<'a> {
    /// Fails only if the ring is demanded and cannot be had.
    pub fn new(config: &'a Config, locale: &'a Locale) -> Result<Self, Errno> {
        let needs = Needs::of(config);
        Ok(Self {
            config,
            locale,
            needs,
            needs_for_sizes: needs.for_sizes(),
            engine: Engine::new(config.engine)?,
            volumes: Volumes::default(),
            parents: Parents::new(needs.follow == Follow::Always),
            git: git::Git::new(config),
            owners: OwnerCache::new(&needs),
            measured: Mutex::default(),
            lacks_descriptors: needs.lookups.intersects(config::Facts::ENTRIES)
                && process::free_descriptors::<DESCRIPTORS_FOR_COUNTING>()
                    < DESCRIPTORS_FOR_COUNTING,
            explains_choices: process::nonempty_variable(c"LSR_DEBUG")
                .is_some_and(|value| value != b"0"),
        })
    }

    /// Asks the policy. `latest` is its answer from the last time, and keeps it from repeating
    /// itself.
    pub fn choose(
        &self,
        subject: &[u8],
        volume: Kind,
        slow_answers: usize,
        work: Work,
        latest: &mut Option<Plan>,
    ) -> Plan {
        let facts = Facts {
            engine: self.config.engine,
            processors: thread::processors(),
            volume,
            slow_answers,
            work,
        };
        let plan = policy::choose(&facts);
        let is_news = |latest: Plan| latest.method != plan.method || latest.reason != plan.reason;
        if self.explains_choices && latest.replace(plan).is_none_or(is_news) {
            debug::explain(&self.printable(subject), &facts, &plan);
        }
        plan
    }

    fn printable(&self, text: &[u8]) -> Vec<u8> {
        let mut printable = Vec::new();
        width::push_printable(&mut printable, text, self.locale);
        printable
    }

    /// Loads now what sorting and rendering would load on first use.
    fn load_tables(&self) {
        let Config { order, layout, .. } = self.config;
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
    pub fn directory(&self, place: Place, setting: Setting) -> Directory {
        let _wait = Wait::for_path(&place.path, self.locale);
        if place.is_deleted {
            return self.select(changes::deleted_directory(place));
        }
        let directory = OpenDirectory::new(self, place, setting).gather(Extent::Whole);
        self.select(directory)
    }

    /// Opens a directory, to be read with [`Gatherer::next_block`] in constant memory.
    pub fn open(&'a self, place: Place) -> OpenDirectory<'a> {
        OpenDirectory::new(self, place, Setting::Alone)
    }

    pub fn next_block(&self, open: &mut OpenDirectory<'_>) -> Directory {
        self.select(open.gather(Extent::Block))
    }
}
