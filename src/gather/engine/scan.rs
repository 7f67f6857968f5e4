//! The work on one directory that every method shares: its state, its plan, and reading more names.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use bumpalo_herd::{Herd, Member};
use rustix::fd::BorrowedFd;

use super::planner::StorageState;
use super::policy::scan::{Caller, Plan, ScanLoad};
use super::queue::{Block, Queue};
use crate::entry::{Entry, Verdict};
use crate::facts::Facts;
use crate::gather::Gatherer;
use crate::gather::mount::pace::Pace;
use crate::gather::mount::{Kind, Volume};
use crate::gather::read::reader::Reader;
use crate::gather::stat::StatContext;
use crate::select::{Parent, Selection};
use crate::sys::allocator;

/// The numbers of entries for which huge pages are used. Fewer entries touch too few pages to repay
/// a huge one. Far more outgrow the heap's regions, where huge pages would then only hold freed
/// blocks.
const SUIT_HUGE_PAGES: Range<usize> = 2000..200_000;

/// One directory, or the operands, while names are read and their metadata is fetched.
pub struct Scan<'a, 'l> {
    pub gatherer: &'a Gatherer<'a>,
    pub path: &'a [u8],
    pub caller: Caller,
    pub parent: Parent<'a>,
    pub context: StatContext<'a>,
    pub herd: &'l Herd,
    pub state: Mutex<State<'l>>,
}

pub struct State<'l> {
    pub queue: Queue<'l>,
    pub stats_done: usize,
    pub pace: Pace,
    pub has_met_failure: bool,
    pub is_split: bool,
    /// The estimated number of entries, if the directory's positions are hashes.
    expected_names: usize,
    storage: StorageState,
}

impl<'l> State<'l> {
    pub fn new(queue: Queue<'l>) -> Self {
        Self {
            queue,
            stats_done: 0,
            pace: Pace::default(),
            has_met_failure: false,
            is_split: false,
            expected_names: 0,
            storage: StorageState::on(Kind::Other),
        }
    }

    /// The best estimate so far of the number of entries in the directory.
    pub fn expected_entries(&mut self) -> usize {
        let so_far = self.queue.entries_so_far();
        let reader = self.queue.only_reader();
        if let Some(expected) = reader.and_then(|reader| reader.extrapolate(so_far)) {
            self.expected_names = expected;
        }
        self.expected_names.max(so_far)
    }

    /// Whether [`State::expected_entries`] covers the whole directory, and not just what has been read.
    pub fn knows_size(&mut self) -> bool {
        self.expected_names > 0 || self.is_read()
    }

    /// Whether one reader has read the whole directory into the queue.
    pub fn is_read(&mut self) -> bool {
        self.queue
            .only_reader()
            .is_some_and(|reader| !reader.has_more())
    }
}

/// Reads one block, and adds the names that may be selected to `entries`.
pub fn read_block<'l>(
    reader: &mut Reader,
    directory: BorrowedFd<'_>,
    size: usize,
    &(selection, parent): &(&Selection, &Parent<'_>),
    arena: &Member<'l>,
    block: &mut Block<'l>,
) {
    reader.read(directory, size, &mut |name, mode, inode| {
        // A hidden name that is kept passes through the queue with an empty verdict, and gets no stat.
        let hidden = selection.keeps_hidden_names.then(Verdict::empty);
        if let Some(verdict) = selection.judge_before_stat(name, mode, parent).or(hidden) {
            block.inodes.push(inode as u32);
            block.entries.push(Entry {
                verdict,
                ..Entry::new(arena.alloc_slice_copy(name), mode)
            });
        }
    });
}

impl<'l> Scan<'_, 'l> {
    pub fn plan(&self, state: &mut State<'l>) -> Plan {
        let so_far = state.queue.entries_so_far();
        let names = state.expected_entries();
        let wanted = state.queue.wanted_so_far() as u64;
        let volume = self.context.directory.map(|(_, volume)| volume);
        let work = ScanLoad {
            caller: self.caller,
            has_ring: self.has_ring(),
            can_split: state.expected_names > 0,
            lacks_descriptors: self.gatherer.lacks_descriptors,
            names,
            to_stat: (wanted * names as u64 / so_far.max(1) as u64) as usize,
            stats_done: state.stats_done,
            overlap: state.pace.overlap(),
            busy: state.queue.jobs_out(),
        };
        state.storage.volume = volume.map_or(Kind::Other, Volume::kind);
        state.storage.slow_calls = state.pace.slow_calls();
        self.gatherer
            .planner
            .scan(self.path, &mut state.storage, &work)
    }

    /// Whether the ring can serve this scan. It fetches only an ACL's length, but an NFSv4 ACL must
    /// be read to tell whether it is trivial, and an overlay can have such ACLs.
    fn has_ring(&self) -> bool {
        self.context.directory.is_some_and(|(directory, volume)| {
            let may_have_acls =
                volume.kind() == Kind::Overlay && self.context.needs.has(Facts::MARK);
            self.gatherer
                .engine
                .may_use_ring(self.context.needs.asks_attributes())
                && !(may_have_acls && volume.knows_nfs4_acls(directory))
        })
    }

    /// Records a slow call, which makes it worth looking up the file system's type.
    pub fn note_slow_call(&self, state: &mut State<'l>, time: Duration) {
        state.pace.note_slow(time);
        if let Some((_, volume)) = self.context.directory {
            volume.look_up();
        }
    }

    /// See [`Volume::was_waited_for`]. The operands can be on any volume, so the clock judges them.
    pub fn has_waited(&self, calls: usize, time: Duration, limit: Duration) -> bool {
        match self.context.directory {
            Some((_, volume)) => volume.was_waited_for(calls, time, limit),
            None => time > limit,
        }
    }

    /// Runs a read job, and leaves the names in `entries`. The state need not be locked.
    pub fn read(
        &self,
        reader: &mut Reader,
        most_bytes: usize,
        arena: &Member<'l>,
        block: &mut Block<'l>,
    ) {
        block.entries.clear();
        block.inodes.clear();
        if let Some((directory, volume)) = self.context.directory {
            let size = volume.block.min(most_bytes);
            let admit = (self.gatherer.selection, &self.parent);
            read_block(reader, directory, size, &admit, arena, block);
        }
    }

    /// Ends a read job that found `entries`.
    pub fn finish_reading(
        &self,
        state: &mut State<'l>,
        part: usize,
        reader: Reader,
        block: &Block<'l>,
    ) {
        let wanted = self.context.count_wanted(&block.entries);
        state.queue.finish_reading(part, reader, block, wanted);
        self.choose_pages(state);
    }

    /// Moves the heap to huge pages if the directory is expected to be large enough.
    pub fn choose_pages(&self, state: &mut State<'l>) {
        if self.caller == Caller::Alone && SUIT_HUGE_PAGES.contains(&state.expected_entries()) {
            allocator::use_huge_pages();
        }
    }
}
