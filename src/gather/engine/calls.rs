//! Works through a directory's queue with synchronous system calls, on one thread or several.

use std::time::{Duration, Instant};

use super::policy::Method;
use super::policy::scan::Plan;
use super::queue::{Block, Job};
use super::scan::{Scan, State};
use crate::entry::Entry;
use crate::gather::stat::Statter;
use crate::sys::pool::{self, Team};
use crate::sys::thread::lock;

/// How many helpers a thread invites at a time. Each helper invites more in turn, so few ever start
/// if the calls are quick.
const INVITED_AT_ONCE: usize = 2;

/// Returns once no thread finds a job, or the ring is to take over.
pub fn run(scan: &Scan<'_, '_>) {
    let work = |team: &Team<'_>| scan.by_plain_calls(team);
    pool::lead(&work, work);
}

impl<'l> Scan<'_, 'l> {
    /// The loop of each thread of the team. Runs until no job is left or the ring is to take over.
    fn by_plain_calls(&self, team: &Team<'_>) {
        let mut statter = Statter::new(self.context, self.herd.get());
        let mut block = Block::default();
        let mut may_invite = true;
        let mut state = lock(&self.state);
        loop {
            let plan = self.plan(&mut state);
            let threads = match plan.decision.method {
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
            block.entries.clear();
            if let Job::Stat(batch) = &job {
                block.entries.extend_from_slice(state.queue.entries(batch));
            }
            let members = threads.min(state.queue.jobs(plan.batch.size()));
            drop(state);
            if may_invite {
                team.grow_to((members - 1).min(team.helpers() + INVITED_AT_ONCE));
            }
            may_invite = true;

            state = match job {
                Job::Read { part, mut reader } => {
                    self.read(&mut reader, plan.block, &statter.arena, &mut block);
                    let mut state = lock(&self.state);
                    self.finish_reading(&mut state, part, reader, &block);
                    state
                }
                Job::Stat(batch) => {
                    let result = self.stat_batch(&mut statter, &mut block.entries, &plan);
                    let mut state = lock(&self.state);
                    state.queue.entries(&batch).copy_from_slice(&block.entries);
                    state.queue.finish_batch(batch, result.done);
                    state.stats_done += result.done;
                    state.pace.note_quick(result.quick_calls, result.quick_time);
                    if let Some(time) = result.slow_time {
                        self.note_slow_call(&mut state, time);
                    }
                    may_invite = result.slow_time.is_some();
                    state
                }
            };
        }
        state.has_met_failure |= statter.has_met_failure;
    }

    fn split(&self, state: &mut State<'l>, readers: usize) {
        if readers == 1 || state.is_split {
            return;
        }
        let expected = state.expected_entries();
        if let Some((directory, _)) = self.context.directory
            && let Some(reader) = state.queue.only_reader()
        {
            let parts = reader.split(directory, readers);
            state.queue.add_parts(parts, expected);
            state.is_split = true;
        }
    }

    /// Stats `entries`. Stops after a slow call, so that other threads can share the rest.
    fn stat_batch(
        &self,
        statter: &mut Statter<'_, 'l>,
        entries: &mut [Entry<'l>],
        plan: &Plan,
    ) -> BatchResult {
        let mut result = BatchResult::default();
        let mut start = Instant::now();
        for chunk in entries.chunks_mut(plan.entries_per_timing) {
            let mut calls = 0;
            for entry in chunk.iter_mut().filter(|entry| self.context.wants(entry)) {
                statter.stat(entry, None);
                calls += 1;
            }
            result.done += chunk.len();
            let now = Instant::now();
            if calls > 0
                && self.has_waited(calls as usize, now - start, plan.slow_threshold * calls)
            {
                result.slow_time = Some(now - start);
                break;
            }
            result.quick_calls += calls as usize;
            result.quick_time += now - start;
            start = now;
        }
        result
    }
}

/// How far a batch got, and how long its calls took.
#[derive(Default)]
struct BatchResult {
    /// How many entries are finished.
    done: usize,
    quick_calls: usize,
    quick_time: Duration,
    /// How long the last call took, if it was slow.
    slow_time: Option<Duration>,
}
