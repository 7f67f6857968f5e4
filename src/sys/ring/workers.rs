//! How many of the kernel's workers serve the ring, and on which processors.
//!
//! Submitting a request takes nearly as long as serving it. So while the ring's thread submits, one
//! worker on another processor keeps up with it, and more would only cost their start. Once that
//! thread has to wait, its own processor is free for a second.
//!
//! The kernel starts a worker when a request finds none free, so both functions submit what is
//! queued. Errors are ignored: the limits and the affinity are only hints, and a failed submission
//! fails again at the next wait.

use io_uring::Submitter;

use crate::sys::processors;

/// A cold disk keeps this many workers busy.
const MOST_WORKERS: u32 = 8;

/// Some kernels queue a new worker behind the submitter, and take milliseconds to notice an idle
/// processor. Without pinning the worker elsewhere, `-al /etc` takes 1.3 times as long.
pub fn start_one_elsewhere(submitter: &Submitter<'_>) {
    limit(submitter, 1);
    if processors::idle() > 1
        && let Some(others) = processors::others()
    {
        let _ = submitter.register_iowq_aff(&others);
    }
    let _ = submitter.submit();
}

/// The second worker may use any processor. Others follow only if more is submitted, or if all
/// workers are waiting for the disk.
pub fn start_one_more(submitter: &Submitter<'_>) {
    let _ = submitter.unregister_iowq_aff();
    limit(submitter, 2);
    let _ = submitter.submit();
    limit(submitter, MOST_WORKERS);
}

fn limit(submitter: &Submitter<'_>, most: u32) {
    // The second limit is for sockets and pipes. Zero leaves it as it is.
    let _ = submitter.register_iowq_max_workers(&mut [most, 0]);
}
