//! Creates the io_uring, where that is possible and safe.

use io_uring::{IoUring, opcode, types};
use rustix::fs::StatxFlags;
use rustix::io::Errno;

use super::seccomp;
use crate::sys::{file, process};

/// The most requests in flight. A kernel worker can preempt the submitting thread for milliseconds,
/// and the other workers must not run out of requests meanwhile. Each request takes about a
/// kilobyte. With half or twice as many, `-al` takes up to 2% longer over 10,000 entries.
pub const DEPTH: usize = 8192;
/// Requests that can be submitted in one call.
pub const SUBMISSIONS: u32 = 512;
/// Descriptors that the listing itself may need beside the ring's.
const SPARE_DESCRIPTORS: usize = 8;
/// The ring has room for this many requests for each query that is expected. Most have two.
const ROOM_PER_QUERY: usize = 3;

/// Opens a ring for the expected number of queries, if that is known. A ring with less room is
/// quicker to set up, which saves 2% at 100 entries.
pub fn open(expected_queries: Option<usize>) -> Result<IoUring, Errno> {
    if process::free_descriptors::<{ 2 * SPARE_DESCRIPTORS }>() <= SPARE_DESCRIPTORS {
        return Err(Errno::MFILE);
    }
    if process::has_seccomp_filter() {
        // `program_inode` can take a lock, so the child must not call it.
        let program = file::program_inode();
        // SAFETY: `program_inode_by_ring` only makes system calls and uses the ring's own mappings.
        // It does not allocate, lock or panic.
        if !unsafe { seccomp::succeeds_in_child(&|| program_inode_by_ring() == Some(program)) } {
            return Err(Errno::PERM);
        }
    }
    let depth = expected_queries.map_or(DEPTH, |count| count.saturating_mul(ROOM_PER_QUERY));
    set_up(depth.clamp(SUBMISSIONS as usize, DEPTH))
}

pub fn set_up(depth: usize) -> Result<IoUring, Errno> {
    let mut tuned = IoUring::builder();
    tuned
        .setup_cqsize(depth as u32)
        .setup_submit_all()
        .setup_coop_taskrun()
        .setup_single_issuer()
        .setup_defer_taskrun();
    set_up_with(&tuned)
}

pub fn set_up_with(tuned: &io_uring::Builder) -> Result<IoUring, Errno> {
    // Kernels before 6.1 know only some of the flags. The bare ring also fits the 64 KiB of locked
    // memory that old systems allow.
    let uring = tuned
        .build(SUBMISSIONS)
        .or_else(|_| IoUring::new(SUBMISSIONS))
        .map_err(errno_of)?;
    // Before Linux 5.12 the workers were the kernel's own threads, to which /proc/self meant
    // nothing.
    if uring.params().is_feature_native_workers() {
        Ok(uring)
    } else {
        Err(Errno::NOSYS)
    }
}

/// Gets the inode of lsr's executable through a new ring, with each kind of system call that the
/// ring needs. The result shows whether the ring sees the same files as synchronous calls.
///
/// proot translates the paths of synchronous calls only. It runs a program through a loader, so
/// under it the two disagree about which program this is.
fn program_inode_by_ring() -> Option<u64> {
    let mut uring = set_up(SUBMISSIONS as usize).ok()?;
    let _ = uring.submitter().unregister_iowq_aff();
    let mut status = file::blank_statx();
    let here = types::Fd(libc::AT_FDCWD);
    let request = opcode::Statx::new(here, file::PROGRAM.as_ptr(), (&raw mut status).cast())
        .mask(StatxFlags::INO.bits())
        .build();
    // SAFETY: the path is static. Unless the request has completed, the process ends before
    // `status` does.
    let is_queued = unsafe { uring.submission().push(&request) }.is_ok();
    if !is_queued || uring.submit_and_wait(1).is_err() || uring.completion().is_empty() {
        process::exit(1);
    }
    Some(status.stx_ino)
}

pub fn errno_of(error: std::io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::IO)
}
