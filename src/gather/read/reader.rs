//! Reads the names in a directory, or in one part of it.
//!
//! On ext4, a position in an indexed directory is the hash of a name. So the directory can be cut
//! at any hash, and the parts read at the same time. Joined in order, they are the directory's own
//! order.

use rustix::fd::{AsFd, BorrowedFd, OwnedFd};
use rustix::fs::{self, OFlags, RawDir, SeekFrom};
use rustix::io::Errno;

use crate::entry::Mode;
use crate::sys::location;

/// The usual buffer size for `getdents64`.
pub const BLOCK: usize = 32 << 10;
/// NFS and SMB suggest blocks of up to this size, and then need fewer requests.
pub const LARGEST_BLOCK: usize = 1 << 20;
/// A buffer for a dozen of the longest names, and for about a hundred usual ones.
pub const SMALL_BLOCK: usize = 4 << 10;

/// The kernel's record for a name has this many bytes besides the name, and is padded to 8.
const RECORD_OVERHEAD: usize = 20;
/// The fewest hashes from which the number of remaining names can be estimated.
const LEAST_SAMPLE: usize = 8;

/// The position after the last hash.
const END_OF_HASHES: u64 = i64::MAX as u64;
/// Offsets and counters stay far below this position, and all but the first few hashes are above
/// it.
const LEAST_HASH: u64 = 1 << 40;

pub struct Reader {
    /// The descriptor of a later part. The first part uses the directory's descriptor.
    own: Option<OwnedFd>,
    start: u64,
    /// The position of the next name. After the part's last name it is `end` or more.
    position: u64,
    end: u64,
    names_read: usize,
    bytes_read: usize,
    has_more: bool,
    pub error: Option<Errno>,
}

impl Reader {
    pub fn new() -> Self {
        Self {
            own: None,
            start: 0,
            position: 0,
            end: u64::MAX,
            names_read: 0,
            bytes_read: 0,
            has_more: true,
            error: None,
        }
    }

    pub fn has_more(&self) -> bool {
        self.has_more
    }

    pub fn stop(&mut self) {
        self.has_more = false;
    }

    pub fn names_read(&self) -> usize {
        self.names_read
    }

    /// Treats the last hash position as the end of the directory, which saves one `getdents64`. Any
    /// other file system may give that position its own meaning, so this is for ext4 alone.
    pub fn stop_at_end_of_hashes(&mut self) {
        self.end = END_OF_HASHES;
    }

    /// Makes one call for at most `size` bytes, and gives `take` each name with its type, if known.
    pub fn read(
        &mut self,
        directory: BorrowedFd<'_>,
        size: usize,
        take: &mut dyn FnMut(&[u8], Mode, u64),
    ) {
        // What is read beyond the end of a part is wasted. A small margin saves a second call.
        let size = match self.extrapolate(self.bytes_read) {
            _ if self.end >= END_OF_HASHES => size,
            Some(bytes) => size.min(bytes - self.bytes_read + SMALL_BLOCK / 4),
            None => size,
        };
        let descriptor = self.own.as_ref().map_or(directory, OwnedFd::as_fd);
        // On the stack, every page of the buffer would be touched, however few names there are.
        let mut buffer: Vec<u8> = Vec::with_capacity(size);
        let mut block = RawDir::new(descriptor, buffer.spare_capacity_mut());
        while self.has_more {
            match block.next() {
                Some(Ok(entry)) => {
                    let name = entry.file_name().to_bytes();
                    take(name, Mode::of_type(entry.file_type()), entry.ino());
                    self.names_read += 1;
                    self.bytes_read += (name.len() + RECORD_OVERHEAD).next_multiple_of(8);
                    self.position = entry.next_entry_cookie();
                    self.has_more = self.end == u64::MAX || self.position < self.end;
                    if block.is_buffer_empty() {
                        return;
                    }
                }
                Some(Err(Errno::INTR)) => {}
                // A directory that has been removed is simply empty.
                None | Some(Err(Errno::NOENT)) => self.has_more = false,
                Some(Err(error)) => {
                    self.error = Some(error);
                    self.has_more = false;
                }
            }
        }
    }

    /// Estimates what a count of `so_far` will reach by the end of the part. The estimate relies on
    /// evenly spread hashes, so it is `None` for other kinds of position.
    pub fn extrapolate(&self, so_far: usize) -> Option<usize> {
        let covered = self.position.checked_sub(self.start)?;
        let is_hash = self.end <= END_OF_HASHES && (LEAST_HASH..self.end).contains(&self.position);
        if !is_hash || self.names_read < LEAST_SAMPLE || covered < LEAST_HASH {
            return None;
        }
        let whole = (self.end - self.start) / LEAST_HASH;
        let expected = (so_far as u64).saturating_mul(whole) / (covered / LEAST_HASH);
        Some(usize::try_from(expected).ok()?.max(so_far))
    }

    /// Cuts what is left into `count` parts, keeps the first, and returns the others in order. It
    /// returns fewer, or none, where that cannot be done safely.
    ///
    /// A read does not tell the position of its first name. So a part can end with a name that
    /// belongs to a later one, if it has none of its own or its last has just been removed. Whoever
    /// joins the parts must drop that name.
    pub fn split(&mut self, directory: BorrowedFd<'_>, count: usize) -> Vec<Self> {
        let mut parts = Vec::new();
        if self.extrapolate(0).is_none() {
            return parts;
        }
        let length = (self.end - self.position) / count as u64;
        for index in (1..count as u64).rev() {
            let start = self.position + index * length;
            let Some(own) = open_at_hash(directory, start) else {
                break;
            };
            parts.push(Self {
                own: Some(own),
                start,
                position: start,
                end: std::mem::replace(&mut self.end, start),
                ..Self::new()
            });
        }
        parts.reverse();
        parts
    }
}

/// Opens the directory again and seeks to `hash`. A directory without an index ends at its size in
/// bytes, and so gives `None`.
fn open_at_hash(directory: BorrowedFd<'_>, hash: u64) -> Option<OwnedFd> {
    let own = location::open_directory_at(directory, b".", OFlags::RDONLY).ok()?;
    let has_hashes = fs::seek(&own, SeekFrom::End(0)) == Ok(END_OF_HASHES);
    (has_hashes && fs::seek(&own, SeekFrom::Start(hash)) == Ok(hash)).then_some(own)
}
