//! An open directory: identifies it, and reads its entries whole or block by block.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bumpalo_herd::{Herd, Member};
use rustix::fd::{AsFd, OwnedFd};
use rustix::fs::{AtFlags, StatxFlags};
use rustix::io::Errno;

use super::reader::{Reader, SMALL_BLOCK};
use crate::bytes::{SharedPath, path};
use crate::entry::{Entry, Failure, Identity, Listing, Problem, Verdict};
use crate::facts::Facts;
use crate::gather::Caller;
use crate::gather::directory::{Ancestor, Arena, Directory, Place};
use crate::gather::engine::policy::{FEW_ENTRIES, SLOW_CALL};
use crate::gather::engine::queue::{Block, Queue};
use crate::gather::engine::scan::{Scan, State, read_block};
use crate::gather::mount::{Kind, Volume, device_of};
use crate::gather::real_path;
use crate::gather::request::Needs;
use crate::gather::stat::StatContext;
use crate::gather::stat::acl::LabelPolicy;
use crate::gather::{Gatherer, engine, given};
use crate::select::{Follow, Parent};
use crate::sys::engine::EngineChoice;
use crate::sys::file;
use crate::sys::thread::lock;

/// Reading one name from the kernel's cache takes well under this time.
const SLOW_NAME: Duration = Duration::from_micros(3);
/// Most directories of a tree have no more entries than this.
const USUAL_ENTRIES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Only the entries from one `getdents64`, so that memory stays constant.
    Block,
}

pub struct OpenDirectory<'a> {
    gatherer: &'a Gatherer<'a>,
    place: Place,
    caller: Caller,
    /// The open directory, or the reason why there is nothing to read.
    source: Result<Source, Refusal>,
    itself: Option<Arc<Ancestor>>,
    identity: Option<Identity>,
    own_blocks: u64,
    real_path: Option<Result<SharedPath, Errno>>,
    inherits_real_path: bool,
    opened_at: Instant,
    is_first_block: bool,
}

struct Source {
    descriptor: OwnedFd,
    volume: &'static Volume,
    reader: Option<Reader>,
}

#[derive(Clone, Copy)]
enum Refusal {
    Failed(Failure, Errno),
    /// Not an error: the directory is deleted or only a name, or it gets no listing and another path
    /// has led to it.
    Skipped,
}

impl<'a> OpenDirectory<'a> {
    pub(in crate::gather) fn new(
        gatherer: &'a Gatherer<'a>,
        mut place: Place,
        caller: Caller,
    ) -> Self {
        if place.depth == 1 && !gatherer.request.is_given_alone(&place.path.bytes()) {
            place.given = gatherer.request.paths_below(&place.path.bytes());
        }
        let mut directory = Self {
            gatherer,
            place,
            caller,
            source: Err(Refusal::Skipped),
            itself: None,
            identity: None,
            own_blocks: 0,
            real_path: None,
            inherits_real_path: false,
            opened_at: Instant::now(),
            is_first_block: true,
        };
        if directory.place.is_deleted {
            directory.locate();
        } else if !gatherer.request.has_only_names {
            directory.source = directory.open();
        }
        directory
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The directory's real path. `None` if that is not needed, or the directory is not read.
    pub fn real_path(&self) -> Option<Result<Cow<'_, [u8]>, Errno>> {
        Some(
            self.real_path
                .as_ref()?
                .as_ref()
                .map(SharedPath::bytes)
                .map_err(|&error| error),
        )
    }

    /// Whether the directory's real path is its parent's real path and its own name.
    pub fn inherits_real_path(&self) -> bool {
        self.inherits_real_path
    }

    fn needs(&self) -> &'a Needs {
        if self.place.is_listed() {
            &self.gatherer.request.listed
        } else {
            &self.gatherer.request.unlisted
        }
    }

    fn open(&mut self) -> Result<Source, Refusal> {
        let request = self.gatherer.request;
        let parents = &self.gatherer.parents;
        // Descriptors that an earlier operand left open would show in a listing of /proc/self/fd.
        if self.place.parent.is_none() && self.caller != Caller::Worker {
            parents.release_all();
        }
        let descriptor = parents.open(&self.place).map_err(|error| {
            // A directory that cannot be opened still takes up its own blocks.
            if request.counts_blocks
                && let Ok(status) = parents.stat(&self.place)
            {
                self.identity = Some((device_of(&status), status.stx_ino));
                self.own_blocks = status.stx_blocks;
            }
            Refusal::Failed(Failure::OpenDirectory, error)
        })?;
        // Only what the output needs is worth a round trip to a server. The device is known without
        // one.
        let flags = if request.detects_loops {
            AtFlags::EMPTY_PATH
        } else {
            AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC
        };
        let mask = if request.counts_blocks {
            StatxFlags::INO | StatxFlags::BLOCKS
        } else {
            StatxFlags::INO
        };
        let status = match file::stat(descriptor.as_fd(), c"", flags, mask) {
            Ok(status) => status,
            Err(_) if !request.detects_loops => file::blank_statx(),
            Err(error) => return Err(Refusal::Failed(Failure::IdentifyDirectory, error)),
        };
        let identity = (device_of(&status), status.stx_ino);
        self.identity = Some(identity);
        self.own_blocks = status.stx_blocks;

        let is_loop = self.place.is_loop(identity);
        // Links can lead to one directory by more paths than there is time to follow.
        let is_known = self.place.is_read_once
            && !lock(&self.gatherer.measured).insert((
                identity,
                self.place.verdict.contains(Verdict::COUNTS_ALL_BELOW),
            ));
        let is_read = !is_loop && !is_known;
        self.itself = Some(Arc::new(self.place.make_ancestor(identity)));
        if !is_read {
            return Err(if self.place.is_listed() {
                Refusal::Failed(Failure::Loop, Errno::LOOP)
            } else {
                Refusal::Skipped
            });
        }

        self.locate();
        let volume = self.gatherer.volumes.of(descriptor.as_fd(), &status);
        let mut reader = Reader::new();
        if volume.has_hashed_positions {
            reader.stop_at_end_of_hashes();
        }
        Ok(Source {
            descriptor,
            volume,
            reader: Some(reader),
        })
    }

    /// Finds the real path, if that is needed.
    fn locate(&mut self) {
        if self.needs().has(Facts::DIRECTORY_PATH) {
            let inherited = self.place.real_path.take();
            self.inherits_real_path = inherited.is_some();
            let resolve =
                || real_path::resolve(&self.place.path.bytes()).map(|path| path[..].into());
            self.real_path = Some(inherited.map_or_else(resolve, Ok));
        }
    }

    pub fn has_more(&self) -> bool {
        let reader = self
            .source
            .as_ref()
            .ok()
            .and_then(|source| source.reader.as_ref());
        self.is_first_block || reader.is_some_and(Reader::has_more)
    }

    /// Reads the next entries, and fetches their metadata.
    pub fn gather(&mut self, extent: Extent) -> Directory {
        let mut slow_calls = 0;
        let arena = Arena::new(Herd::new(), |herd| {
            let mut listing = self.empty_listing(&herd.get());
            slow_calls = self.fill(herd, &mut listing, extent);
            listing
        });
        self.is_first_block = false;
        let mut directory = Directory {
            identity: self.identity,
            entries_in_arena: arena.borrow_dependent().entries.len(),
            arena,
            depth: self.place.depth,
            verdict: self.place.verdict,
            itself: self.itself.clone(),
            own_blocks: self.own_blocks,

            volume: self
                .source
                .as_ref()
                .map_or(Kind::Local, |source| source.volume.kind()),
            operand_length: self.place.operand_length,
            given: self.place.given,
            follows_links: self.gatherer.request.follow == Follow::Always,
            is_deleted: self.place.is_deleted,
            slow_calls,
        };
        if let Some(paths) = self.place.given {
            given::sort_out(&mut directory, paths);
        }
        if extent == Extent::Whole {
            self.hand_down(&directory);
            // Git may need the descriptor.
            self.source = Err(Refusal::Skipped);
        }
        directory
    }

    /// Keeps the descriptor open for opening subdirectories, if there may be any to read.
    fn hand_down(&mut self, directory: &Directory) {
        let mut goes_down = Verdict::CONTENTS_COUNTED;
        goes_down.set(
            Verdict::CONTENTS_SHOWN,
            self.place.depth < self.gatherer.request.searched_depth,
        );
        goes_down &= self.place.verdict;
        let is_subdirectory = |entry: &Entry<'_>| {
            entry.mode.is_directory()
                && entry.verdict.intersects(goes_down)
                && !path::is_dot_or_dot_dot(entry.name)
        };
        if !goes_down.is_empty()
            && directory.listing().entries.iter().any(is_subdirectory)
            && let Some(itself) = self.itself.take()
            && let Ok(source) = std::mem::replace(&mut self.source, Err(Refusal::Skipped))
        {
            self.gatherer
                .parents
                .hold(itself, Arc::new(source.descriptor));
        }
    }

    fn empty_listing<'l>(&self, arena: &Member<'l>) -> Listing<'l> {
        let mut listing = Listing {
            path: self.place.path.clone(),
            ..Listing::default()
        };
        match &self.real_path {
            Some(Ok(real_path)) => listing.real_path = Some(real_path.clone()),
            Some(Err(error)) if self.needs().has(Facts::REAL_PATH) && self.is_first_block => {
                self.blame(&mut listing, arena, Failure::ResolveDirectory, *error);
            }
            _ => {}
        }
        if let Err(Refusal::Failed(failure, error)) = self.source {
            self.blame(&mut listing, arena, failure, error);
        }
        listing
    }

    fn blame<'l>(
        &self,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        failure: Failure,
        error: Errno,
    ) {
        listing.problems.push(Problem {
            position: listing.entries.len(),
            failure,
            path: arena.alloc_slice_copy(&listing.path.bytes()),
            error,
            serious: self.place.depth == 1 || failure == Failure::Loop,
        });
    }

    /// Reads entries into `listing`. Returns the number of slow calls.
    fn fill<'l>(&mut self, herd: &'l Herd, listing: &mut Listing<'l>, extent: Extent) -> usize {
        let gatherer = self.gatherer;
        let needs = self.needs();
        let path = self.place.path.bytes();
        let parent = Parent {
            path: &path,
            operand_length: self.place.operand_length,
            depth: self.place.depth,
            verdict: self.place.verdict,
            device: None,
            is_ignored: false,
            enters_links: self.place.given.is_some(),
            follows_links: gatherer.request.follow == Follow::Always,
            locale: gatherer.locale,
        };
        let admit = (gatherer.selection, &parent);
        if let Some(names) = self.place.given.filter(|_| gatherer.request.has_only_names) {
            listing.entries.extend(given::entries(names, admit, false));
        }
        let Ok(source) = &mut self.source else {
            return 0;
        };
        let Some(mut reader) = source.reader.take() else {
            return 0;
        };
        let directory = source.descriptor.as_fd();
        let volume = source.volume;

        // The first names tell whether the directory is small. The sooner a large one is known, the
        // sooner other threads can start on it, which saves 6% at 1,000 entries.
        let hurries = extent == Extent::Whole
            && self.caller != Caller::Worker
            && volume.kind() == Kind::Local;
        let size = if hurries { SMALL_BLOCK } else { volume.block };
        let mut block = Block::with_capacity(USUAL_ENTRIES);
        let arena = herd.get();
        if let Some(given) = self.place.given {
            reader.stop();
            block = Vec::from_iter(given::entries(given, admit, true)).into();
        }
        while reader.has_more() && block.entries.len() <= FEW_ENTRIES {
            read_block(&mut reader, directory, size, &admit, &arena, &mut block);
        }
        drop(arena);
        let is_small = block.entries.len() <= FEW_ENTRIES;
        let allowed = SLOW_CALL + SLOW_NAME * reader.names_read() as u32;
        let time = self.opened_at.elapsed();
        let seems_slow = self.is_first_block && time > allowed;
        let kind_matters = !is_small
            || self.caller != Caller::Alone
            || gatherer.request.engine == EngineChoice::Ring;
        if seems_slow || kind_matters {
            volume.look_up();
        }
        // A small directory that is listed alone has no use for the answer.
        let was_slow = seems_slow && kind_matters && volume.was_waited_for(0, time, allowed);
        if was_slow && volume.kind() == Kind::Local {
            // The inodes of a directory that was not cached are seldom cached.
            volume.note_pace(true);
        }

        let labels = LabelPolicy::new(Some((directory, volume)));
        let mut prefix = Vec::new();
        path::push_entry(&mut prefix, &path, b"");
        let context = StatContext {
            request: gatherer.request,
            needs,
            directory: Some((directory, volume)),
            prefix: &prefix,
            has_real_path: listing.real_path.is_some(),
            labels: &labels,
        };
        let wanted = context.count_wanted(&block.entries);
        let mut reader = Some(reader);
        let queue = Queue::new(block, wanted, reader.take_if(|_| extent == Extent::Whole));
        let scan = Scan {
            gatherer,
            path: &path,
            caller: self.caller,
            parent,
            context,
            herd,
            state: Mutex::new(State::new(queue)),
        };
        let outcome = engine::run(scan);
        source.reader = reader.or(outcome.reader);
        let error = source
            .reader
            .as_mut()
            .and_then(|reader| reader.error.take());
        listing.entries = outcome.entries;
        if gatherer.selection.keeps_hidden_names {
            let hidden = listing
                .entries
                .extract_if(.., |entry| entry.verdict.is_empty());
            listing.hidden_names.extend(hidden.map(|entry| entry.name));
        }
        if outcome.has_met_failure {
            add_problems_of_entries(listing, &herd.get(), false);
        }
        if let Some(error) = error {
            self.blame(listing, &herd.get(), Failure::ReadDirectory, error);
        }
        volume.note_pace(outcome.slow_calls > 0);
        usize::from(was_slow) + outcome.slow_calls
    }
}

/// Adds each entry's errors to the listing's problems, in directory order.
pub(in crate::gather) fn add_problems_of_entries<'l>(
    listing: &mut Listing<'l>,
    arena: &Member<'l>,
    serious: bool,
) {
    let failures_of = |entry: &Entry<'l>| entry.extras().map_or(&[][..], |extras| extras.failures);
    for (position, entry) in listing.entries.iter().enumerate() {
        for &(failure, error) in failures_of(entry) {
            let mut path = Vec::new();
            path::push_entry(&mut path, &listing.path.bytes(), entry.name);
            listing.problems.push(Problem {
                position,
                failure,
                path: arena.alloc_slice_copy(&path),
                error,
                serious,
            });
        }
    }
}
