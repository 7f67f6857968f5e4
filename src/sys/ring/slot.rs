//! One query in flight: its requests, the memory that they point to, and their outcomes.

use std::ptr::{NonNull, null_mut};

use io_uring::{opcode, squeue, types};
use rustix::fd::{AsRawFd, BorrowedFd};
use rustix::fs::Statx;
use rustix::io::Errno;

use super::{MOST_ATTRIBUTES, StatQuery, StatResult};
use crate::sys::file;

/// Each request of a query has a fixed position: the attributes, the status, and the link target.
pub const STATUS_POSITION: u64 = MOST_ATTRIBUTES as u64;
const TARGET_POSITION: u64 = STATUS_POSITION + 1;
pub const REQUESTS_PER_QUERY: u64 = TARGET_POSITION + 1;

pub struct Slot {
    pub query: StatQuery,
    pub outstanding: usize,
    status: Buffer,
    /// The status of a link's target. Allocated on first use, since few slots ever serve a link.
    target: Option<Buffer>,
    has_target: bool,
    lengths: [Option<usize>; MOST_ATTRIBUTES],
    has_failed: bool,
}

/// The memory into which the kernel writes a status. The buffer is outside the slot and behind a
/// raw pointer, so that no reference to the slot covers it meanwhile.
struct Buffer(NonNull<Statx>);

// SAFETY: a buffer owns its memory, as a box does.
unsafe impl Send for Buffer {}

impl Buffer {
    fn new() -> Self {
        Self(NonNull::from(Box::leak(Box::new(file::blank_statx()))))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box. The ring drops no slot with a request outstanding.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

impl Slot {
    pub fn new() -> Self {
        Self {
            query: StatQuery::new(),
            status: Buffer::new(),
            target: None,
            has_target: false,
            lengths: [None; MOST_ATTRIBUTES],
            outstanding: 0,
            has_failed: false,
        }
    }

    /// Resets the slot for the query that has just been filled in.
    pub fn begin(&mut self) {
        let StatQuery {
            path, name_start, ..
        } = &self.query;
        let is_valid = path.last() == Some(&0) && *name_start < path.len();
        assert!(is_valid, "the kernel would read past the path");
        self.lengths = [None; MOST_ATTRIBUTES];
        self.has_target = false;
        self.has_failed = false;
    }

    /// The request at this position, if the query needs one. It counts as outstanding from now on.
    pub fn request(&mut self, directory: BorrowedFd<'_>, position: u64) -> Option<squeue::Entry> {
        let request = self.build_request(directory, position)?;
        self.outstanding += 1;
        Some(request)
    }

    /// Takes the outcome of a request. An error means that the ring is unusable.
    pub fn complete(&mut self, position: u64, outcome: Result<usize, Errno>) -> Result<(), Errno> {
        self.outstanding -= 1;
        match (position, outcome) {
            (STATUS_POSITION, Ok(_)) | (TARGET_POSITION, Err(_)) => {}
            (TARGET_POSITION, Ok(_)) => self.has_target = true,
            (_, Ok(length)) => self.lengths[position as usize] = Some(length),
            (_, Err(Errno::NODATA | Errno::NOTSUP)) if position != STATUS_POSITION => {}
            // No worker could start, or the kernel lacks the operation.
            (_, Err(error @ (Errno::CANCELED | Errno::INVAL | Errno::AGAIN))) => {
                self.has_failed = true;
                return Err(error);
            }
            (_, Err(_)) => self.has_failed = true,
        }
        Ok(())
    }

    /// `None` if a request has failed, or is still outstanding.
    pub fn answer(&self) -> Option<StatResult<'_>> {
        if self.has_failed || self.outstanding > 0 {
            return None;
        }
        // SAFETY: nothing is outstanding, and no request can be made while the slot is borrowed.
        let read = |buffer: &Buffer| unsafe { buffer.0.as_ref() };
        let target = self.target.as_ref().filter(|_| self.has_target);
        Some(StatResult {
            status: read(&self.status),
            lengths: self.lengths,
            target_mode: target.map(|target| read(target).stx_mode),
        })
    }

    /// Requests are not linked into chains, which saves no time.
    fn build_request(&mut self, directory: BorrowedFd<'_>, position: u64) -> Option<squeue::Entry> {
        let query = &self.query;
        let flags = |follow| file::stat_flags(follow).bits() as i32;
        match position {
            STATUS_POSITION => {
                let request = status_request(directory, query, &self.status);
                Some(
                    request
                        .flags(flags(query.follow))
                        .mask(query.mask.bits())
                        .build(),
                )
            }
            TARGET_POSITION => query.asks_target.then(|| {
                let request = status_request(
                    directory,
                    query,
                    self.target.get_or_insert_with(Buffer::new),
                );
                request
                    .flags(flags(true))
                    .mask(file::MODE_ONLY.bits())
                    .build()
            }),
            _ => {
                let attribute = query.attributes[position as usize]?.as_ptr();
                let path = query.path.as_ptr().cast();
                Some(opcode::GetXattr::new(attribute, null_mut(), path, 0).build())
            }
        }
    }
}

fn status_request(directory: BorrowedFd<'_>, query: &StatQuery, status: &Buffer) -> opcode::Statx {
    let name = query.path[query.name_start..].as_ptr().cast();
    let status = status.0.as_ptr().cast();
    opcode::Statx::new(types::Fd(directory.as_raw_fd()), name, status)
}
