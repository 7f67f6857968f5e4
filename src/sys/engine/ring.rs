//! Drives tasks through io_uring, refilling the queue as completions arrive.
//!
//! # Why the kernel never touches freed memory
//! A request points only into its [`Slot`]: at the task's path and at the `statx` buffer. The slots sit
//! in a vector that never outgrows its first allocation, and a slot is left alone from the push of its
//! request to its completion. [`Flight`] owns that vector, and leaks it rather than free it while any
//! request is outstanding, whether it ends by an error, an early return or a panic.

use std::mem;
use std::os::fd::{FromRawFd, OwnedFd};
use std::ptr::null_mut;

use io_uring::{IoUring, opcode, squeue, types};
use rustix::fs::Statx;
use rustix::io::Errno;

use super::{Bound, Call, Reply, Task, Workload, seccomp};
use crate::sys::{file, process, thread};

/// Requests that one system call can submit. This many fit the 64 KiB of locked memory that old
/// systems allow.
const SUBMISSION_SLOTS: u32 = 512;
/// Requests in flight. A run starts at half of this, because each slot's first use costs page faults.
const DEEPEST: usize = 1024;
const DEPTH_FOR_LATENCY: usize = 2 * WORKERS_FOR_LATENCY as usize;
/// The last so many requests are waited for all at once.
const LAST_STRETCH: usize = 32;
/// The first requests go out this soon, so that the workers start while the rest are prepared.
const FIRST_SUBMISSION: usize = 32;
/// The kernel's default of four workers a processor would leave a server mostly idle.
const WORKERS_FOR_LATENCY: u32 = 128;
/// Descriptors that the listing itself may need beside the ring's.
const SPARE_DESCRIPTORS: usize = 8;

pub struct Ring {
    uring: IoUring,
    has_workers: bool,
    workers_raised: bool,
}

/// Takes a task that the ring cannot finish.
type HandOver<'a, T> = dyn FnMut(T, &mut dyn Workload<T>) + 'a;

impl Ring {
    pub fn new() -> Result<Self, Errno> {
        if !seccomp::survives(|| {
            drop(Self::set_up().map(|mut ring| (ring.raise_workers(), ring.tried_out())))
        }) {
            return Err(Errno::PERM);
        }
        if process::free_descriptors::<{ 2 * SPARE_DESCRIPTORS }>() <= SPARE_DESCRIPTORS {
            return Err(Errno::MFILE);
        }
        Self::set_up()
    }

    fn set_up() -> Result<Self, Errno> {
        let mut bare = IoUring::builder();
        bare.setup_cqsize(DEEPEST as u32);
        let mut tuned = bare.clone();
        tuned
            .setup_submit_all()
            .setup_coop_taskrun()
            .setup_single_issuer()
            .setup_defer_taskrun();
        // Kernels before 6.1 know only some of those flags.
        tuned
            .build(SUBMISSION_SLOTS)
            .or_else(|_| bare.build(SUBMISSION_SLOTS))
            .map(|uring| Self {
                uring,
                has_workers: false,
                workers_raised: false,
            })
            .map_err(errno_of)
    }

    /// Checks `io_uring_enter`, which a filter can refuse alone.
    pub fn tried_out(self) -> Result<Self, Errno> {
        self.uring.submit_and_wait(0).map_err(errno_of)?;
        Ok(self)
    }

    fn raise_workers(&mut self) -> Result<(), Errno> {
        if !self.workers_raised {
            let mut limits = [WORKERS_FOR_LATENCY; 2];
            self.uring
                .submitter()
                .register_iowq_max_workers(&mut limits)
                .map_err(errno_of)?;
            self.workers_raised = true;
        }
        Ok(())
    }

    /// Runs the tasks of `work`. After an error the ring must be dropped; every task that it had taken
    /// has then been finished or handed over, and the rest are still in `work`.
    pub fn run<T: Task>(
        &mut self,
        work: &mut dyn Workload<T>,
        bound: Bound,
        hand_over: &mut HandOver<'_, T>,
    ) -> Result<(), Errno> {
        if bound == Bound::Latency {
            // With few workers, the threads do better.
            self.raise_workers()?;
        }
        let (slots, vacant) = (Vec::with_capacity(DEEPEST), Vec::new());
        let mut flight = Flight {
            uring: &mut self.uring,
            slots,
            vacant,
            bound,
            work,
            hand_over,
            fault: None,
        };
        let (mut admitted, mut exhausted) = (0, false);
        loop {
            let depth = if bound == Bound::Latency {
                DEPTH_FOR_LATENCY
            } else {
                (admitted / 2).clamp(DEEPEST / 2, DEEPEST)
            };
            while !exhausted && flight.fault.is_none() && flight.outstanding() < depth {
                match flight.work.next() {
                    Some(task) => flight.admit(task),
                    None => exhausted = true,
                }
                admitted += 1;
                if admitted == FIRST_SUBMISSION {
                    let first = !mem::replace(&mut self.has_workers, true);
                    flight.start_workers(first);
                }
            }
            if flight.outstanding() == 0 {
                return flight.fault.map_or(Ok(()), Err);
            }
            flight.exchange(exhausted)?;
        }
    }
}

struct Slot<T> {
    /// `Some` exactly while a request for this slot is outstanding.
    task: Option<T>,
    status: Statx,
}

/// The state of one run.
struct Flight<'a, 'b, T: Task> {
    uring: &'a mut IoUring,
    slots: Vec<Slot<T>>,
    vacant: Vec<usize>,
    bound: Bound,
    work: &'a mut dyn Workload<T>,
    hand_over: &'a mut HandOver<'b, T>,
    /// Why the ring is to be given up once it has drained.
    fault: Option<Errno>,
}

impl<T: Task> Flight<'_, '_, T> {
    fn outstanding(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    fn admit(&mut self, task: T) {
        let index = self.vacant.pop().unwrap_or_else(|| {
            assert!(
                self.slots.len() < self.slots.capacity(),
                "growing would move slots that are in use"
            );
            self.slots.push(Slot {
                task: None,
                status: file::blank_statx(),
            });
            self.slots.len() - 1
        });
        self.slots[index].task = Some(task);
        self.advance(index);
    }

    /// Queues the next request of a slot's task, or vacates the slot.
    fn advance(&mut self, index: usize) {
        if self.uring.submission().is_full() {
            self.submit();
        }
        let slot = &mut self.slots[index];
        let Some(task) = &mut slot.task else { return };
        // A local call that the ring lacks is quick, and overlaps with the kernel's workers.
        while self.bound == Bound::Processor
            && T::SUITS_RING
            && matches!(task.next_call(), Some(Call::Own))
        {
            task.accept(Reply::YourTurn);
        }
        let call = task.next_call();
        if self.fault.is_none()
            && let Some(request) = call.and_then(|call| request(call, task, &mut slot.status))
            // SAFETY: the request points into the slot, which stays as it is until the completion.
            && unsafe { self.uring.submission().push(&request.user_data(index as u64)) }.is_ok()
        {
            return;
        }
        self.vacant.push(index);
        match (slot.task.take(), call) {
            (Some(task), None) => self.work.finish(task),
            (Some(task), Some(_)) => (self.hand_over)(task, self.work),
            (None, _) => {}
        }
    }

    /// A failure here is met again, and dealt with, by the next [`Flight::exchange`].
    fn submit(&mut self) {
        let _ = self.uring.submit();
    }

    /// The kernel starts a worker on the submitter's own processor, and takes milliseconds to move
    /// it. So the `first` workers are kept off that processor until they have started.
    fn start_workers(&mut self, first: bool) {
        let others = first.then(thread::other_processors).flatten();
        let is_steered =
            others.is_some_and(|others| self.uring.submitter().register_iowq_aff(&others).is_ok());
        self.submit();
        if is_steered {
            let _ = self.uring.submitter().unregister_iowq_aff();
        }
    }

    /// Submits what is queued, waits for a good share of it, and takes the completions.
    fn exchange(&mut self, draining: bool) -> Result<(), Errno> {
        // The rest keep the workers busy while the queue is refilled.
        let share = match self.bound {
            Bound::Processor if draining && self.outstanding() <= LAST_STRETCH => 1,
            Bound::Processor if draining => 2,
            Bound::Processor => 6,
            Bound::Latency => 8,
        };
        match self
            .uring
            .submit_and_wait(self.outstanding().div_ceil(share))
            .map_err(errno_of)
        {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(self.abandon(error)),
        }
        loop {
            let Some(completion) = self.uring.completion().next() else {
                return Ok(());
            };
            self.deliver(completion.user_data() as usize, completion.result());
        }
    }

    fn deliver(&mut self, index: usize, result: i32) {
        let slot = &mut self.slots[index];
        let Some(task) = &mut slot.task else { return };
        let outcome = if result < 0 {
            Err(Errno::from_raw_os_error(-result))
        } else {
            Ok(())
        };
        match (outcome, task.next_call()) {
            // No worker could start, or the kernel lacks the operation. Plain calls will tell the truth.
            (Err(error @ (Errno::CANCELED | Errno::INVAL | Errno::AGAIN)), _) => {
                self.fault = Some(error)
            }
            // A signal interrupted a worker. The kernel's own restart codes start at 512.
            (Err(error), _) if error == Errno::INTR || (512..=516).contains(&-result) => {}
            (_, Some(Call::Stat { .. })) => {
                task.accept(Reply::Stat(outcome.map(|()| &slot.status)))
            }
            (_, Some(Call::HasAttribute(_))) => task.accept(Reply::HasAttribute(outcome)),
            (_, Some(Call::OpenDirectory)) => {
                // SAFETY: the result of a successful open is a new descriptor that nothing else owns.
                task.accept(Reply::Opened(
                    outcome.map(|()| unsafe { OwnedFd::from_raw_fd(result) }),
                ));
            }
            (_, Some(Call::Own) | None) => {}
        }
        self.advance(index);
    }

    /// Gives up on a ring that can no longer be entered. The kernel may still use the slots of requests
    /// that it took, so their tasks stay in place and copies are handed over.
    fn abandon(&mut self, error: Errno) -> Errno {
        for index in 0..self.slots.len() {
            if let Some(copy) = self.slots[index].task.as_ref().map(T::afresh) {
                (self.hand_over)(copy, self.work);
            }
        }
        error
    }
}

impl<T: Task> Drop for Flight<'_, '_, T> {
    fn drop(&mut self) {
        if self.outstanding() > 0 {
            mem::forget(mem::take(&mut self.slots));
        }
    }
}

fn request(call: Call, task: &impl Task, status: &mut Statx) -> Option<squeue::Entry> {
    let here = types::Fd(libc::AT_FDCWD);
    let path = Some(task.path())
        .filter(|path| path.last() == Some(&0))?
        .as_ptr()
        .cast();
    Some(match call {
        Call::Stat { follow, mask } => opcode::Statx::new(here, path, (&raw mut *status).cast())
            .flags(file::stat_flags(follow).bits() as i32)
            .mask(mask.bits())
            .build(),
        Call::HasAttribute(name) => {
            opcode::GetXattr::new(name.as_ptr(), null_mut(), path, 0).build()
        }
        // Without ASYNC the kernel opens inline, and so waits for one server's answer at a time.
        Call::OpenDirectory => opcode::OpenAt::new(here, path)
            .flags(file::DIRECTORY_FLAGS.bits() as i32)
            .build()
            .flags(squeue::Flags::ASYNC),
        Call::Own => return None,
    })
}

fn errno_of(error: std::io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::IO)
}
