//! One query in flight: its requests, the memory that they point to, and their outcomes.

use std::ptr::null_mut;

use io_uring::{opcode, squeue, types};
use rustix::fd::{AsRawFd, BorrowedFd};
use rustix::fs::Statx;
use rustix::io::Errno;

use super::{Answer, MOST_ATTRIBUTES, Query};
use crate::sys::file;

/// Each request of a query has a place. Those for attributes come first.
pub const STATUS_PLACE: u64 = MOST_ATTRIBUTES as u64;
const TARGET_PLACE: u64 = STATUS_PLACE + 1;
pub const PLACES: u64 = TARGET_PLACE + 1;

pub struct Slot {
    pub query: Query,
    pub outstanding: usize,
    status: Statx,
    /// Few slots ever serve a link, so this is made when one first does.
    target: Option<Box<Statx>>,
    target_mode: Option<u16>,
    lengths: [Option<usize>; MOST_ATTRIBUTES],
    has_failed: bool,
}

impl Slot {
    pub fn new() -> Self {
        Self {
            query: Query::new(),
            status: file::blank_statx(),
            target: None,
            target_mode: None,
            lengths: [None; MOST_ATTRIBUTES],
            outstanding: 0,
            has_failed: false,
        }
    }

    /// Gets ready for the query that has just been filled in.
    pub fn begin(&mut self) {
        let Query {
            path, name_start, ..
        } = &self.query;
        let is_sound = path.last() == Some(&0) && *name_start < path.len();
        assert!(is_sound, "the kernel would read past the path");
        self.lengths = [None; MOST_ATTRIBUTES];
        self.target_mode = None;
        self.has_failed = false;
    }

    /// The request for this place, if the query needs one. It counts as outstanding from now on.
    pub fn request(&mut self, directory: BorrowedFd<'_>, place: u64) -> Option<squeue::Entry> {
        let request = self.build_request(directory, place)?;
        self.outstanding += 1;
        Some(request)
    }

    /// Takes the outcome of a request. An error means that the ring is of no more use.
    pub fn complete(&mut self, place: u64, outcome: Result<usize, Errno>) -> Result<(), Errno> {
        self.outstanding -= 1;
        match (place, outcome) {
            (STATUS_PLACE, Ok(_)) | (TARGET_PLACE, Err(_)) => {}
            (TARGET_PLACE, Ok(_)) => {
                self.target_mode = self.target.as_ref().map(|target| target.stx_mode);
            }
            (_, Ok(length)) => self.lengths[place as usize] = Some(length),
            (_, Err(Errno::NODATA | Errno::NOTSUP)) if place != STATUS_PLACE => {}
            // No worker could start, or the kernel lacks the operation.
            (_, Err(error @ (Errno::CANCELED | Errno::INVAL | Errno::AGAIN))) => {
                self.has_failed = true;
                return Err(error);
            }
            (_, Err(_)) => self.has_failed = true,
        }
        Ok(())
    }

    /// Only for a slot with nothing outstanding.
    pub fn answer(&self) -> Option<Answer<'_>> {
        (!self.has_failed).then_some(Answer {
            status: &self.status,
            lengths: self.lengths,
            target_mode: self.target_mode,
        })
    }

    /// Requests are not linked into chains, which saves no time.
    fn build_request(&mut self, directory: BorrowedFd<'_>, place: u64) -> Option<squeue::Entry> {
        let query = &self.query;
        let flags = |follow| file::stat_flags(follow).bits() as i32;
        match place {
            STATUS_PLACE => {
                let request = status_request(directory, query, &mut self.status);
                Some(
                    request
                        .flags(flags(query.follow))
                        .mask(query.mask.bits())
                        .build(),
                )
            }
            TARGET_PLACE => query.asks_target.then(|| {
                let blank = || Box::new(file::blank_statx());
                let request =
                    status_request(directory, query, self.target.get_or_insert_with(blank));
                request
                    .flags(flags(true))
                    .mask(file::MODE_ONLY.bits())
                    .build()
            }),
            _ => {
                let attribute = query.attributes[place as usize]?.as_ptr();
                let path = query.path.as_ptr().cast();
                Some(opcode::GetXattr::new(attribute, null_mut(), path, 0).build())
            }
        }
    }
}

fn status_request(directory: BorrowedFd<'_>, query: &Query, status: &mut Statx) -> opcode::Statx {
    let name = query.path[query.name_start..].as_ptr().cast();
    let status = std::ptr::from_mut(status).cast();
    opcode::Statx::new(types::Fd(directory.as_raw_fd()), name, status)
}
