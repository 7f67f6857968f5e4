//! Fetches the metadata of files in batches through io_uring.
//!
//! A [`StatQuery`] asks about one file: its status, whether it has some extended attributes, and the
//! mode of its link target. A [`Workload`] makes the queries and takes each [`StatResult`]. The ring
//! answers only queries that succeeded. A failed query is handed back, and a synchronous call then
//! finds the error.

#[cfg_attr(not(target_pointer_width = "64"), path = "absent.rs")]
mod driver;
#[cfg(target_pointer_width = "64")]
mod seccomp;
#[cfg(target_pointer_width = "64")]
mod setup;
#[cfg(target_pointer_width = "64")]
mod slot;
#[cfg(target_pointer_width = "64")]
mod workers;

use std::ffi::CStr;

pub use driver::Ring;
use rustix::fs::{Statx, StatxFlags};

/// How many attributes one query can ask about.
pub const MOST_ATTRIBUTES: usize = 4;

pub struct StatQuery {
    /// The workload's own number for the file.
    pub tag: usize,
    /// The file's path from the working directory, with a final NUL.
    pub path: Vec<u8>,
    /// Where in the path the file's name within its directory starts.
    pub name_start: usize,
    pub follow: bool,
    pub mask: StatxFlags,
    /// The extended attributes to look for. The ring follows links for them, whatever `follow`
    /// says.
    pub attributes: [Option<&'static CStr>; MOST_ATTRIBUTES],
    /// Whether the file is a link and the mode of its target is wanted too.
    pub asks_target: bool,
}

impl StatQuery {
    pub fn new() -> Self {
        Self {
            tag: 0,
            path: Vec::new(),
            name_start: 0,
            follow: false,
            mask: StatxFlags::empty(),
            attributes: [None; MOST_ATTRIBUTES],
            asks_target: false,
        }
    }
}

pub struct StatResult<'a> {
    pub status: &'a Statx,
    /// For each attribute that was asked about, its length if the file has it.
    pub lengths: [Option<usize>; MOST_ATTRIBUTES],
    /// The mode of a link's target. `None` if it was not asked for, or could not be reached.
    pub target_mode: Option<u16>,
}

#[cfg_attr(
    not(target_pointer_width = "64"),
    allow(dead_code, reason = "only a real ring calls a workload")
)]
pub trait Workload {
    /// Fills in the next query, or returns false if there is none. The ring then asks no more.
    fn next(&mut self, query: &mut StatQuery) -> bool;
    /// Called just before the ring first waits, so that other work can overlap the requests.
    fn before_first_wait(&mut self) {}
    /// Called once for each query, in no particular order, and at any time after its `next`.
    fn finish(&mut self, tag: usize, answer: Option<StatResult<'_>>);
}
