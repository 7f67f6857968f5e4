//! How many of the kernel's workers serve the ring, and on which processors.
//!
//! Submitting a request takes nearly as long as answering it. So while the ring's thread submits,
//! one worker on another processor keeps up with it, and more would only cost their start. Once
//! that thread has to wait, its own processor is free for more.
//!
//! None of this is essential, so a kernel may refuse it.

use io_uring::Submitter;

use crate::sys::thread;

/// Comes before the first submission. Some kernels queue a new worker behind the submitter, and
/// take milliseconds to notice an idle processor.
pub fn start_one_elsewhere(submitter: &Submitter<'_>) {
    limit(submitter, 1);
    if let Some(others) = thread::other_processors() {
        let _ = submitter.register_iowq_aff(&others);
    }
}

/// Lets the next submission start workers on any processor, up to `most` in all. The first worker
/// stays where it is.
pub fn allow_more(submitter: &Submitter<'_>, most: u32) {
    let _ = submitter.unregister_iowq_aff();
    limit(submitter, most);
}

fn limit(submitter: &Submitter<'_>, most: u32) {
    // The second limit is for sockets and pipes. Zero leaves it as it is.
    let _ = submitter.register_iowq_max_workers(&mut [most, 0]);
}
