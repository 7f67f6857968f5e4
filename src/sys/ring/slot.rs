//! One query in flight: its requests, the memory that they point to, and their outcomes.

use std::ptr::{NonNull, null_mut};

use io_uring::{opcode, squeue, types};
use rustix::fd::{AsRawFd, BorrowedFd};
use rustix::fs::{Statx, StatxFlags};
use rustix::io::Errno;

use super::{MOST_ATTRIBUTES, StatQuery, StatResult};
use crate::sys::file;

/// Each request of a query has a fixed position: the attributes, the status, and the link target.
pub const STATUS_POSITION: u64 = MOST_ATTRIBUTES as u64;
const TARGET_POSITION: u64 = STATUS_POSITION + 1;
pub const REQUESTS_PER_QUERY: u64 = TARGET_POSITION + 1;

pub struct Slot {
    /// The tag and the path of the query.
    pub tag: usize,
    path: Vec<u8>,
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
            tag: 0,
            path: Vec::new(),
            status: Buffer::new(),
            target: None,
            has_target: false,
            lengths: [None; MOST_ATTRIBUTES],
            outstanding: 0,
            has_failed: false,
        }
    }

    /// Takes over `query`, and gives `take` each of its requests with its position. They count as
    /// outstanding from now on. Requests are not linked into chains, which saves no time.
    pub fn begin(
        &mut self,
        directory: BorrowedFd<'_>,
        query: &mut StatQuery,
        mut take: impl FnMut(u64, squeue::Entry),
    ) {
        let is_valid = query.path.last() == Some(&0) && query.name_start < query.path.len();
        assert!(is_valid, "the kernel would read past the path");
        // The next query gets this slot's old buffer to fill.
        std::mem::swap(&mut self.path, &mut query.path);
        self.tag = query.tag;
        self.lengths = [None; MOST_ATTRIBUTES];
        self.has_target = false;
        self.has_failed = false;

        let mut add = |position, request| {
            self.outstanding += 1;
            take(position, request);
        };
        let name = self.path[query.name_start..].as_ptr().cast();
        let status_request = |buffer: &Buffer, follow, mask: StatxFlags| {
            let directory = types::Fd(directory.as_raw_fd());
            opcode::Statx::new(directory, name, buffer.0.as_ptr().cast())
                .flags(file::stat_flags(follow).bits() as i32)
                .mask(mask.bits())
                .build()
        };
        add(
            STATUS_POSITION,
            status_request(&self.status, query.follow, query.mask),
        );
        for (position, attribute) in (0..).zip(query.attributes) {
            if let Some(attribute) = attribute {
                let path = self.path.as_ptr().cast();
                add(
                    position,
                    opcode::GetXattr::new(attribute.as_ptr(), null_mut(), path, 0).build(),
                );
            }
        }
        if query.asks_target {
            let target = self.target.get_or_insert_with(Buffer::new);
            add(
                TARGET_POSITION,
                status_request(target, true, file::MODE_ONLY),
            );
        }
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

    /// Brings the status into this processor's cache. Another processor has written it, and in a tight
    /// loop this one can wait for many statuses at once.
    pub fn touch_status(&self) {
        if let Some(StatResult { status, .. }) = self.answer() {
            std::hint::black_box((
                status.stx_mode,
                status.stx_mtime.tv_sec,
                status.stx_dev_minor,
            ));
        }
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
}
