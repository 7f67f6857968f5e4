//! Runs the engine for directories and their entries, and remembers what that teaches about the
//! file system and the descriptors to spare.

use bumpalo::Bump;
use rustix::io::Errno;

use super::base::Base;
use super::directory::{Directory, Place, Plan};
use super::needs::Needs;
use super::probe::FEW_PROBES;
use super::statfs::{self, Volume};
use super::survey::{Extent, Rules, Survey};
use crate::diag;
use crate::entry::{Failure, Listing};
use crate::sys::engine::{Bound, Crew, Engine, Workload};
use crate::sys::process;

/// With more descriptors than 64, the kernel must grow their table, which stalls a threaded process.
const MOST_DIRECTORIES: usize = 56;
/// Directories join a batch until it has this many entries.
const ENTRY_BUDGET: usize = 16_384;
const SMALL_DIRECTORY: usize = 256;
/// Descriptors left for the ring, git and the locale's files.
const RESERVED_DESCRIPTORS: usize = 16;
/// A lone directory hands its first names over early, so that the stats can start.
const BYTE_LIMIT_ALONE: usize = 6 << 10;
const BYTE_LIMIT_TOGETHER: usize = 256 << 10;

pub struct Scanner {
    engine: Engine,
    /// Of the latest work. The next is likely to be on the same file system.
    bound: Bound,
    volume: Option<Volume>,
    device_without_acls: Option<u64>,
    /// How many directories the descriptors allow at once. Found when first needed.
    most_directories: Option<usize>,
    /// Shrinks when directories are so large that most of a batch is put back.
    worthwhile_directories: usize,
}

/// Directories that other threads are reading.
pub struct Reading {
    batch: Batch,
    crew: Crew<Directory>,
}

struct Batch {
    places: std::vec::IntoIter<Place>,
    plan: Plan,
    done: Vec<Option<Directory>>,
}

impl Workload<Directory> for Batch {
    fn next(&mut self) -> Option<Directory> {
        let directory = Directory::new(self.places.next()?, self.done.len(), self.plan);
        self.done.push(None);
        Some(directory)
    }

    fn finish(&mut self, directory: Directory) {
        let rank = directory.rank;
        self.done[rank] = Some(directory);
    }
}

impl Scanner {
    pub fn new(engine: Engine) -> Self {
        let (bound, volume, device_without_acls, most_directories) = Default::default();
        Self {
            engine,
            bound,
            volume,
            device_without_acls,
            most_directories,
            worthwhile_directories: MOST_DIRECTORIES,
        }
    }

    pub fn breadth(&mut self) -> usize {
        if self.is_in_proc() {
            return 1;
        }
        // A directory may bring a pipe to git with it.
        let free =
            || process::free_descriptors::<{ RESERVED_DESCRIPTORS + 2 * MOST_DIRECTORIES }>();
        let allowed = || (free().saturating_sub(RESERVED_DESCRIPTORS) / 2).max(1);
        self.worthwhile_directories
            .min(*self.most_directories.get_or_insert_with(allowed))
    }

    fn is_in_proc(&self) -> bool {
        self.volume.is_some_and(|volume| volume.is_proc)
    }

    pub fn operands<'l>(
        &mut self,
        arena: &'l Bump,
        names: &[&'static [u8]],
        rules: &Rules<'_>,
    ) -> Listing<'l> {
        self.bound = statfs::bound_of_operands(names);
        self.run(Survey::of_operands(arena, rules, names), &rules.needs)
            .pop()
            .unwrap_or_default()
    }

    pub fn survey<'l>(
        &mut self,
        arena: &'l Bump,
        directories: &mut [Directory],
        rules: &Rules<'_>,
        extent: Extent,
    ) -> Vec<Listing<'l>> {
        self.run(
            Survey::of_directories(arena, rules, directories, extent),
            &rules.needs,
        )
    }

    fn run<'l>(&mut self, mut survey: Survey<'_, 'l>, needs: &Needs) -> Vec<Listing<'l>> {
        survey.device_without_acls = self.device_without_acls;
        let expected = if self.is_in_proc() {
            0
        } else {
            survey.expected_probes()
        };
        // Real paths are worked out from the working directory.
        let base = (expected > FEW_PROBES && !needs.real_paths)
            .then(|| Base::enter(&survey.listings))
            .flatten();
        survey.implied_prefix = base.as_ref().map_or(0, |base| base.length);
        // In a local tree the threads are up already, and on short runs they beat the ring by a quarter.
        if self.bound == Bound::Processor
            && survey.listings.len() > 1
            && expected < SMALL_DIRECTORY * survey.listings.len()
        {
            self.engine
                .run_on_threads(&mut survey, expected, self.bound);
        } else {
            self.engine.run(&mut survey, expected, self.bound);
        }
        if let Some(Err(error)) = base.map(Base::leave) {
            // Relative paths would now lead to the wrong files.
            diag::die(b"cannot return to the working directory", error);
        }
        self.device_without_acls = survey.device_without_acls;
        survey.listings
    }

    fn batch(&self, places: Vec<Place>, needs: &Needs) -> Batch {
        let byte_limit = if places.len() == 1 {
            BYTE_LIMIT_ALONE
        } else {
            BYTE_LIMIT_TOGETHER
        };
        let plan = Plan {
            needs: *needs,
            likely_volume: self.volume,
            byte_limit,
        };
        Batch {
            done: Vec::with_capacity(places.len()),
            places: places.into_iter(),
            plan,
        }
    }

    pub fn read(&mut self, places: Vec<Place>, needs: &Needs) -> Vec<Directory> {
        let (count, mut batch) = (places.len(), self.batch(places, needs));
        self.engine.run(&mut batch, count, self.bound);
        self.admit(batch)
    }

    pub fn read_ahead(&mut self, places: Vec<Place>, needs: &Needs) -> Reading {
        let mut batch = self.batch(places, needs);
        let crew = self.engine.start(&mut batch, self.bound);
        Reading { batch, crew }
    }

    pub fn finish_reading(&mut self, Reading { mut batch, crew }: Reading) -> Vec<Directory> {
        self.engine.finish(crew, &mut batch);
        self.admit(batch)
    }

    /// Keeps the leading directories that fit the budget. At most the last of them is still open.
    fn admit(&mut self, batch: Batch) -> Vec<Directory> {
        let mut directories: Vec<Directory> = batch.done.into_iter().flatten().collect();
        let starved = |directory: &Directory| {
            matches!(
                directory.failure,
                Some((Failure::OpenDirectory, Errno::MFILE | Errno::NFILE))
            )
        };
        if directories.len() > 1 && directories.iter().any(starved) {
            // Its fellows may have taken the descriptors. From now on each goes alone.
            self.most_directories = Some(1);
            let first = directories.swap_remove(0).place;
            drop(directories);
            return self.read(vec![first], &batch.plan.needs);
        }
        // What is local is printed before the wait for a server begins.
        let is_remote = |directory: &Directory| {
            directory
                .volume
                .is_some_and(|volume| volume.bound == Bound::Latency)
        };
        if let Some(local @ 1..) = directories.iter().position(is_remote) {
            directories.truncate(local);
        }
        let mut entries = 0;
        let last = directories.iter().position(|directory| {
            entries += directory.record_count;
            entries >= ENTRY_BUDGET || directory.has_more()
        });
        self.worthwhile_directories = last
            .map_or(self.worthwhile_directories, |last| last + 1)
            .min(MOST_DIRECTORIES)
            * 2;
        directories.truncate(last.map_or(usize::MAX, |last| last + 1));
        let volumes = directories.iter().filter_map(|directory| directory.volume);
        if let Some(slowest) = volumes.max_by_key(|volume| volume.bound) {
            (self.volume, self.bound) = (Some(slowest), slowest.bound);
        }
        directories
    }
}
