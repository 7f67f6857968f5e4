//! Reads the rest of one directory and examines its entries, by whichever method the policy chooses.
//!
//! Every method takes its jobs from the same [`Queue`], so one can take over where another stopped.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use bumpalo_herd::{Herd, Member};
use rustix::fd::{AsFd, BorrowedFd};
use rustix::fs::OFlags;

use super::examine::{Examiner, Surroundings};
use super::filter::Filter;
use super::pace::Pace;
use super::policy::{Method, Plan, SLOW_ANSWER, Setting, Work};
use super::queue::{Job, Queue};
use super::reader::Reader;
use super::volume::{Kind, Volume};
use super::{Gatherer, through_ring};
use crate::entry::Entry;
use crate::sys::location;
use crate::sys::pool::{self, Team};
use crate::sys::thread::lock;

/// Those who are invited invite others in turn. If all goes quickly, few ever start.
const INVITED_AT_ONCE: usize = 2;

/// What all threads that work on the directory share.
pub struct Survey<'a, 'l> {
    pub gatherer: &'a Gatherer<'a>,
    pub path: &'a [u8],
    pub setting: Setting,
    pub filter: Filter<'a>,
    pub surroundings: Surroundings<'a>,
    pub herd: &'l Herd,
    pub state: Mutex<State<'l>>,
}

pub struct State<'l> {
    pub queue: Queue<'l>,
    pub examined: usize,
    pub pace: Pace,
    pub has_met_failure: bool,
    /// How many entries the directory should turn out to have, if that can be foreseen.
    expected_names: usize,
    has_tried_split: bool,
    latest_plan: Option<Plan>,
}

impl<'l> State<'l> {
    pub fn new(queue: Queue<'l>) -> Self {
        Self {
            queue,
            examined: 0,
            pace: Pace::default(),
            has_met_failure: false,
            expected_names: 0,
            has_tried_split: false,
            latest_plan: None,
        }
    }

    /// How many entries the directory has, as far as can be foreseen.
    pub fn expected_entries(&mut self) -> usize {
        let so_far = self.queue.entries_so_far();
        let reader = self.queue.only_reader();
        if let Some(expected) = reader.and_then(|reader| reader.extrapolate(so_far)) {
            self.expected_names = expected;
        }
        self.expected_names.max(so_far)
    }
}

/// Reads one block, and adds the names that the filter admits to `entries`.
pub fn read_block<'l>(
    reader: &mut Reader,
    directory: BorrowedFd<'_>,
    size: usize,
    filter: &Filter<'_>,
    arena: &Member<'l>,
    entries: &mut Vec<Entry<'l>>,
) {
    reader.read(directory, size, &mut |name, mode| {
        if filter.admits(name, mode) {
            entries.push(Entry::new(arena.alloc_slice_copy(name), mode));
        }
    });
}

impl<'l> Survey<'_, 'l> {
    /// Does all that is in the queue, and all that reading adds to it.
    pub fn run(&self) {
        if self
            .surroundings
            .directory
            .is_some_and(|(_, volume)| volume.is_slow())
        {
            lock(&self.state).pace.note_slow(SLOW_ANSWER);
        }
        loop {
            let mut state = lock(&self.state);
            if state.queue.jobs(1) == 0 {
                return;
            }
            let plan = self.plan(&mut state);
            drop(state);
            match plan.method {
                Method::Ring => through_ring::run(self),
                Method::Inline | Method::Threads(_) => {
                    let lead = |team: &Team<'_>| self.by_plain_calls(team, self.surroundings);
                    pool::lead(&|team| self.help(team), lead);
                }
            }
        }
    }

    pub fn plan(&self, state: &mut State<'l>) -> Plan {
        let so_far = state.queue.entries_so_far();
        let names = state.expected_entries();
        let wanted = state.queue.wanted_so_far() as u64;
        let work = Work::Entries {
            setting: self.setting,
            may_use_ring: self.gatherer.engine.may_use_ring()
                && self.surroundings.directory.is_some(),
            names,
            to_examine: (wanted * names as u64 / so_far.max(1) as u64) as usize,
            examined: state.examined,
            overlap: state.pace.overlap(),
            busy: state.queue.jobs_out(),
        };
        let volume = self.surroundings.directory.map(|(_, volume)| volume);
        self.gatherer.choose(
            self.path,
            volume.map_or(Kind::Other, Volume::kind),
            state.pace.slow_answers(),
            work,
            &mut state.latest_plan,
        )
    }

    /// A slow answer is a reason to find out what kind of file system this really is.
    pub fn note_slow_answer(&self, state: &mut State<'l>, time: Duration) {
        state.pace.note_slow(time);
        if let Some((_, volume)) = self.surroundings.directory {
            self.gatherer.volumes.look_up(volume);
        }
    }

    /// Every call on a descriptor changes its count of users, and processors take turns at that. So
    /// where calls are quick and descriptors plenty, a helper opens the directory for itself.
    fn help(&self, team: &Team<'_>) {
        let mut surroundings = self.surroundings;
        let own;
        if let Some((directory, volume)) = &mut surroundings.directory
            && volume.kind() == Kind::Local
            && self.setting != Setting::Worker
            && let Ok(descriptor) = location::reopen(*directory, OFlags::PATH)
        {
            own = descriptor;
            *directory = own.as_fd();
        }
        self.by_plain_calls(team, surroundings);
    }

    /// What each member of a team does, until it finds no job or the ring is to take over.
    fn by_plain_calls(&self, team: &Team<'_>, surroundings: Surroundings<'_>) {
        let mut examiner = Examiner::new(surroundings, self.herd.get());
        let mut entries = Vec::new();
        let mut may_invite = true;
        let mut state = lock(&self.state);
        loop {
            let plan = self.plan(&mut state);
            let threads = match plan.method {
                Method::Ring => break,
                Method::Inline => 1,
                Method::Threads(threads) => threads,
            };
            if state.queue.jobs_out() >= threads {
                break;
            }
            self.split(&mut state, plan.readers);
            let Some(job) = state.queue.take(plan.batch) else {
                break;
            };
            entries.clear();
            if let Job::Examine(batch) = &job {
                entries.extend_from_slice(state.queue.entries(batch));
            }
            let members = threads.min(state.queue.jobs(plan.batch));
            drop(state);
            if may_invite {
                team.grow_to((members - 1).min(team.helpers() + INVITED_AT_ONCE));
            }
            may_invite = true;

            state = match job {
                Job::Read { part, reader } => {
                    self.read(part, reader, plan.block, &examiner.arena, &mut entries)
                }
                Job::Examine(batch) => {
                    let progress = self.examine(&mut examiner, &mut entries, &plan);
                    let mut state = lock(&self.state);
                    state.queue.entries(&batch).copy_from_slice(&entries);
                    state.queue.finish_batch(batch, progress.done);
                    state.examined += progress.done;
                    state
                        .pace
                        .note_quick(progress.quick_answers, progress.quick_time);
                    if let Some(time) = progress.slow_time {
                        self.note_slow_answer(&mut state, time);
                    }
                    may_invite = progress.slow_time.is_some();
                    state
                }
            };
        }
        state.has_met_failure |= examiner.has_met_failure;
    }

    fn split(&self, state: &mut State<'l>, readers: usize) {
        if readers > 1
            && !state.has_tried_split
            && let Some((directory, _)) = self.surroundings.directory
            && let Some(reader) = state.queue.only_reader()
        {
            let parts = reader.split(directory, readers);
            state.queue.add_parts(parts);
            state.has_tried_split = true;
        }
    }

    /// Does a job of reading. `entries` is scratch space.
    pub fn read(
        &self,
        part: usize,
        mut reader: Reader,
        most_bytes: usize,
        arena: &Member<'l>,
        entries: &mut Vec<Entry<'l>>,
    ) -> MutexGuard<'_, State<'l>> {
        entries.clear();
        if let Some((directory, volume)) = self.surroundings.directory {
            let size = volume.block.min(most_bytes);
            read_block(&mut reader, directory, size, &self.filter, arena, entries);
        }
        let wanted = entries
            .iter()
            .filter(|entry| self.surroundings.wants(entry));
        let wanted = wanted.count();
        let mut state = lock(&self.state);
        state.queue.finish_reading(part, reader, entries, wanted);
        state
    }

    /// Stops at a slow answer, so that other threads can share the rest.
    fn examine(
        &self,
        examiner: &mut Examiner<'_, 'l>,
        entries: &mut [Entry<'l>],
        plan: &Plan,
    ) -> Progress {
        let mut progress = Progress::default();
        let mut start = Instant::now();
        for lap in entries.chunks_mut(plan.lap) {
            let mut answers = 0;
            for entry in lap
                .iter_mut()
                .filter(|entry| self.surroundings.wants(entry))
            {
                examiner.examine(entry, None);
                answers += 1;
            }
            progress.done += lap.len();
            let now = Instant::now();
            if answers > 0 && now - start > plan.slow_answer * answers {
                progress.slow_time = Some(now - start);
                break;
            }
            progress.quick_answers += answers as usize;
            progress.quick_time += now - start;
            start = now;
        }
        progress
    }
}

/// How a batch went.
#[derive(Default)]
struct Progress {
    /// How many entries have been dealt with.
    done: usize,
    quick_answers: usize,
    quick_time: Duration,
    /// How long the last answer took, if it was slow.
    slow_time: Option<Duration>,
}
