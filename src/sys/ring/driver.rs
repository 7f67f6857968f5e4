//! Keeps the ring's queue full, and gathers the completions of each query.
//!
//! This thread works while the kernel's workers do: it submits early, preloads before its first wait,
//! and waits for only part of the requests. Without those three, `-al /etc` takes 4% longer.
//!
//! # Why the kernel never touches freed memory
//! A [`Slot`] owns all that its requests point to: the path, and the buffers for statuses. Both are
//! on the heap, so they keep their addresses when the slot moves. A slot is not used again
//! from the creation of its first request to the completion of its last. The ring leaks its slots
//! rather than free them while any request is outstanding. A ring that has failed is never run
//! again.

use std::mem;

use io_uring::{IoUring, Probe, opcode, squeue, types};
use rustix::fd::BorrowedFd;
use rustix::io::Errno;

use super::setup::{self, SUBMISSIONS, errno_of};
use super::slot::{REQUESTS_PER_QUERY, STATUS_POSITION, Slot};
use super::{StatQuery, Workload, workers};

/// Once this many requests are queued, a kernel worker starts on another processor while the rest
/// are prepared. Fewer do not repay waking that processor, which can take a millisecond in a
/// virtual machine.
const FIRST_SUBMISSION: usize = 128;
/// A file's attributes are asked for about this many requests after its status. If the file is not
/// in the kernel's cache, a worker that asked at the same time would sleep until it was. Without
/// the lag, a cold directory takes a fifth longer.
const ATTRIBUTE_LAG: usize = 32;

pub struct Ring {
    uring: IoUring,
    /// How many requests can be in flight.
    depth: usize,
    /// Where the workload writes its next query.
    query: StatQuery,
    slots: Vec<Slot>,
    vacant: Vec<usize>,
    /// Requests for attributes and link targets that are held back, for `ATTRIBUTE_LAG`. They count
    /// as in flight.
    held: Vec<squeue::Entry>,
    requests_in_flight: usize,
    /// How many requests [`Ring::keep_worker_busy`] has submitted.
    submitted_early: usize,
    has_waited: bool,
    /// The error that made the ring unusable.
    failure: Option<Errno>,
}

impl Ring {
    /// Sizes the ring for the expected number of queries, if that is known. It can run any number.
    pub fn new(expected_queries: Option<usize>) -> Result<Self, Errno> {
        setup::open(expected_queries).map(Self::with)
    }

    fn with(uring: IoUring) -> Self {
        let depth = uring.params().cq_entries() as usize;
        Self {
            uring,
            depth,
            query: StatQuery::new(),
            slots: Vec::new(),
            vacant: Vec::new(),
            held: Vec::new(),
            requests_in_flight: 0,
            submitted_early: 0,
            has_waited: false,
            failure: None,
        }
    }

    /// Whether queries may ask about attributes, which came with Linux 5.19.
    pub fn reads_attributes(&self) -> bool {
        let mut probe = Probe::new();
        // If the probe is refused, assume support: a request that then fails disables the ring.
        self.uring.submitter().register_probe(&mut probe).is_err()
            || probe.is_supported(opcode::GetXattr::CODE)
    }

    /// Checks that the ring can be entered.
    pub fn check(&self) -> Result<(), Errno> {
        self.uring.submit_and_wait(0).map(drop).map_err(errno_of)
    }

    /// Closes the ring, and leaks the small buffers of its slots. Freeing thousands of them would take
    /// as long as a third of the sorting.
    pub fn close(mut self) {
        self.slots.drain(..).for_each(mem::forget);
    }

    /// Runs the queries of `workload` on the files in `directory`. This function must always be
    /// called on the thread that made the ring. Even after an error, every query that was made has
    /// been finished.
    pub fn run(
        &mut self,
        directory: BorrowedFd<'_>,
        workload: &mut dyn Workload,
    ) -> Result<(), Errno> {
        let mut has_more = true;
        loop {
            while has_more && self.failure.is_none() && self.make_room(workload) {
                has_more = self.admit(directory, workload);
            }
            if self.requests_in_flight == 0 {
                return self.failure.map_or(Ok(()), Err);
            }
            self.release_held();
            if !mem::replace(&mut self.has_waited, true) {
                workers::start_one_more(&self.uring.submitter());
                workload.before_first_wait();
            }
            let awaited = self.completions_to_await();
            match self.uring.submit_and_wait(awaited).map_err(errno_of) {
                Ok(_) | Err(Errno::INTR) => self.take_completions(workload),
                Err(error) => return Err(self.abandon(error, workload)),
            }
        }
    }

    /// The requests that are not waited for keep the workers busy while this thread takes the answers.
    fn completions_to_await(&self) -> usize {
        /// The answers to so few requests are not worth a second wait.
        const FEW_REQUESTS: usize = 64;
        match self.requests_in_flight {
            count @ ..=FEW_REQUESTS => count,
            count => count.div_ceil(2).min(SUBMISSIONS as usize),
        }
    }

    /// Returns false if another query cannot be admitted without a wait.
    fn make_room(&mut self, workload: &mut dyn Workload) -> bool {
        let needed = self.held.len() + REQUESTS_PER_QUERY as usize;
        let has_space = |uring: &mut IoUring| {
            let queue = uring.submission();
            queue.len() + needed <= queue.capacity()
        };
        if self.requests_in_flight + REQUESTS_PER_QUERY as usize > self.depth {
            return false;
        }
        if !has_space(&mut self.uring) {
            self.submit_and_take_ready(workload);
        }
        has_space(&mut self.uring)
    }

    /// Submits the queue and reaps what has completed, without waiting. Then only a real backlog
    /// fills the ring, so having to wait shows that one worker is too few.
    fn submit_and_take_ready(&mut self, workload: &mut dyn Workload) {
        // The kernel posts no more completions than are asked for.
        let no_time = types::Timespec::new();
        let at_once = types::SubmitArgs::new().timespec(&no_time);
        // An error here recurs, and is handled, at the next wait.
        let _ = self
            .uring
            .submitter()
            .submit_with_args(self.requests_in_flight, &at_once);
        self.take_completions(workload);
    }

    /// Queues the requests of the workload's next query, if it has one.
    fn admit(&mut self, directory: BorrowedFd<'_>, workload: &mut dyn Workload) -> bool {
        if !workload.next(&mut self.query) {
            return false;
        }
        // The new query stays queued, because starting the second worker takes a submission.
        if !self.has_waited {
            self.keep_worker_busy(workload);
        }
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot::new());
            self.slots.len() - 1
        });
        let slot = &mut self.slots[index];
        slot.begin(directory, &mut self.query, |position, request| {
            let request = request.user_data(index as u64 * REQUESTS_PER_QUERY + position);
            if position == STATUS_POSITION {
                // SAFETY: the request points to memory of the slot, which is kept until the
                // completion.
                unsafe { push(&mut self.uring, &[request]) };
            } else {
                self.held.push(request);
            }
        });
        self.requests_in_flight += slot.outstanding;
        if self.held.len() >= ATTRIBUTE_LAG {
            self.release_held();
        }
        true
    }

    /// Starts the first worker, and then submits in batches that grow with its backlog.
    fn keep_worker_busy(&mut self, workload: &mut dyn Workload) {
        let queued = self.uring.submission().len();
        if queued < FIRST_SUBMISSION.max(self.submitted_early / 2) {
            return;
        }
        if self.submitted_early == 0 {
            workers::start_one_elsewhere(&self.uring.submitter());
        } else {
            // The slots that this frees are used again, and each new one would cost page faults.
            self.submit_and_take_ready(workload);
        }
        self.submitted_early += queued;
    }

    fn release_held(&mut self) {
        // SAFETY: the requests point to memory of their slots, which is kept until the completions.
        unsafe { push(&mut self.uring, &self.held) };
        self.held.clear();
    }

    fn take_completions(&mut self, workload: &mut dyn Workload) {
        let first_finished = self.vacant.len();
        for completion in self.uring.completion() {
            // `user_data` encodes the slot's index and the request's position in its query.
            let index = (completion.user_data() / REQUESTS_PER_QUERY) as usize;
            let position = completion.user_data() % REQUESTS_PER_QUERY;
            let slot = &mut self.slots[index];
            let outcome = usize::try_from(completion.result())
                .map_err(|_| Errno::from_raw_os_error(-completion.result()));
            self.failure = slot.complete(position, outcome).err().or(self.failure);
            self.requests_in_flight -= 1;
            if slot.outstanding == 0 {
                slot.touch_status();
                self.vacant.push(index);
            }
        }
        for &index in &self.vacant[first_finished..] {
            let slot = &self.slots[index];
            workload.finish(slot.tag, slot.answer());
        }
    }

    /// Gives up on a ring that can no longer be entered. The kernel may still use the slots of the
    /// requests that it took, so they are leaked.
    fn abandon(&mut self, error: Errno, workload: &mut dyn Workload) -> Errno {
        let slots = mem::take(&mut self.slots).leak();
        for slot in slots.iter().filter(|slot| slot.outstanding > 0) {
            workload.finish(slot.tag, None);
        }
        self.requests_in_flight = 0;
        self.failure = Some(error);
        error
    }
}

/// # Safety
/// What the requests point to must stay valid until they complete.
unsafe fn push(uring: &mut IoUring, requests: &[squeue::Entry]) {
    // SAFETY: the caller keeps the requests' memory valid.
    let pushed = unsafe { uring.submission().push_multiple(requests) };
    assert!(pushed.is_ok(), "room was made for all that is held");
}

impl Drop for Ring {
    /// Only a panic in a workload can leave requests in flight.
    fn drop(&mut self) {
        if self.requests_in_flight > 0 {
            mem::take(&mut self.slots).leak();
        }
    }
}

#[cfg(test)]
mod tests;
