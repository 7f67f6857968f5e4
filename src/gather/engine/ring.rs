//! Feeds a directory's entries to the ring, and reads on while the kernel's workers are busy.

use std::sync::MutexGuard;
use std::time::Instant;

use super::policy::scan::Caller;
use super::policy::{Method, SLOW_CALL};
use super::queue::{Batch, Batching, Block, Job};
use super::ring_targets::{CHECK, RingTargets};
use super::scan::{Scan, State};
use crate::entry::FileType;
use crate::facts::Facts;
use crate::gather::read::reader::SMALL_BLOCK;
use crate::gather::stat::{StatContext, Statter};
use crate::select::Follow;
use crate::sys::allocator;
use crate::sys::ring::{StatQuery, StatResult, Workload};
use crate::sys::thread::lock;

/// How many entries are taken from the queue at once. The policy is asked again after each batch.
const BATCH: usize = 128;
/// A read asks for this many bytes for each name so far, and so nearly doubles their number. During
/// a longer read the worker would run out of requests, and 1,000 entries would take 5% longer.
const BYTES_PER_NAME: usize = 32;
/// Beyond this many entries a huge page is faster, by 6% at 1,000. For fewer entries, normal pages
/// are populated in one call, which saves 13% on /etc.
const MANY_FOR_RING: usize = 400;
/// If the only directory has this many entries, the ring is closed after it, and not by the exit. The
/// kernel then frees its requests on a processor that sorting leaves idle.
const ENOUGH_TO_CLOSE: usize = 2000;
/// About how much memory an entry takes on its way through the ring, most of it for a slot.
const BYTES_PER_QUERY: usize = 500;

/// Runs the ring until the directory is done, the ring fails, or the policy chooses another method.
pub fn run(scan: &Scan<'_, '_>) {
    let Some((directory, _)) = scan.context.directory else {
        unreachable!("the policy is told that the operands have no ring");
    };
    let mut feed = Feed::new(scan);
    let entries = feed.state.expected_entries();
    let expected_queries = feed.state.knows_size().then_some(entries);
    scan.gatherer.engine.with_ring(
        expected_queries,
        scan.context.needs.asks_attributes(),
        &mut |ring| {
            if entries > MANY_FOR_RING {
                allocator::use_huge_pages();
            } else {
                allocator::prefault(entries * BYTES_PER_QUERY);
            }
            ring.run(directory, &mut feed)
        },
    );
    let has_ended_large_listing = scan.caller == Caller::Alone
        && feed.state.is_read()
        && feed.state.queue.entries_so_far() > ENOUGH_TO_CLOSE;
    feed.close();
    if has_ended_large_listing {
        scan.gatherer.engine.close_ring();
    }
}

struct Feed<'a, 'l> {
    scan: &'a Scan<'a, 'l>,
    /// No other thread is at work on the directory, so the lock is held throughout.
    state: MutexGuard<'a, State<'l>>,
    context: StatContext<'a>,
    statter: Statter<'a, 'l>,
    /// The rest of the batch that is being submitted to the ring.
    batch: Option<Batch>,
    batch_start: Instant,
    /// For each query's tag, the position of its entry in the queue.
    pending: Vec<Batch>,
    free_tags: Vec<usize>,
    targets: RingTargets,
    scratch: Block<'l>,
}

impl<'a, 'l> Feed<'a, 'l> {
    fn new(scan: &'a Scan<'a, 'l>) -> Self {
        let context = scan.context;
        Self {
            scan,
            state: lock(&scan.state),
            context,
            statter: Statter::new(context, scan.herd.get()),
            batch: None,
            batch_start: Instant::now(),
            pending: Vec::new(),
            free_tags: Vec::new(),
            targets: RingTargets::default(),
            scratch: Block::default(),
        }
    }

    /// Takes the next batch from the queue, reading as necessary, unless the ring is to stop.
    fn take_batch(&mut self) -> Option<Batch> {
        let scan = self.scan;
        let state = &mut *self.state;
        let time = self.batch_start.elapsed();
        if scan.has_waited(BATCH, time, SLOW_CALL * BATCH as u32) {
            scan.note_slow_call(state, time);
        } else {
            state.pace.note_quick(BATCH, time);
        }
        while scan.plan(state).decision.method == Method::Ring {
            match state.queue.take(Batching::InOrder(BATCH))? {
                Job::Stat(batch) => {
                    self.batch_start = Instant::now();
                    return Some(batch);
                }
                Job::Read { part, mut reader } => {
                    let block = SMALL_BLOCK.max(reader.names_read() * BYTES_PER_NAME);
                    scan.read(&mut reader, block, &self.statter.arena, &mut self.scratch);
                    scan.finish_reading(state, part, reader, &self.scratch);
                }
            }
        }
        None
    }

    /// Returns to the queue whatever the ring did not take.
    fn close(mut self) {
        if let Some(batch) = self.batch {
            self.state.queue.finish_batch(batch, 0);
        }
        self.state.has_met_failure |= self.statter.has_met_failure;
    }
}

impl Workload for Feed<'_, '_> {
    fn next(&mut self, query: &mut StatQuery) -> bool {
        if self.targets.fill_check(query) {
            return true;
        }
        loop {
            if self.batch.is_none() {
                self.batch = self.take_batch();
            }
            let Some(batch) = &mut self.batch else {
                return false;
            };
            let Some(index) = batch.range.next() else {
                self.state.queue.finish_batch(batch.clone(), 0);
                self.batch = None;
                continue;
            };
            let position = Batch {
                part: batch.part,
                range: index..index + 1,
            };
            let entry = &mut self.state.queue.entries(&position)[0];
            if !self.context.wants(entry) {
                continue;
            }
            // When links are followed, the whole result describes the target. `RingTargets` would
            // not verify it, and under proot it can describe another file.
            let may_be_link = matches!(entry.mode.kind(), FileType::Symlink | FileType::Unknown);
            if may_be_link && self.context.request.follow == Follow::Always {
                self.statter.stat(entry, None);
                continue;
            }
            self.context.fill_query(entry, query);
            let is_link = entry.mode.kind() == FileType::Symlink;
            query.asks_target =
                is_link && self.context.needs.has(Facts::TARGET_TYPE) && self.targets.takes_link();
            query.tag = self.free_tags.pop().unwrap_or(self.pending.len());
            match self.pending.get_mut(query.tag) {
                Some(free) => *free = position,
                None => self.pending.push(position),
            }
            return true;
        }
    }

    fn before_first_wait(&mut self) {
        self.scan.gatherer.preload();
        // The time that this took says nothing about the directory's volume.
        self.batch_start = Instant::now();
    }

    fn finish(&mut self, tag: usize, result: Option<StatResult<'_>>) {
        if tag == CHECK {
            return self.targets.finish_check(result);
        }
        let entry = &mut self.state.queue.entries(&self.pending[tag])[0];
        let result = result.map(|result| self.targets.drop_unverified_target(result));
        self.statter.stat(entry, result);
        self.free_tags.push(tag);
    }
}
