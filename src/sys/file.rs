//! Plain calls on files, and whole files read or mapped.

use std::ffi::CStr;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::ptr::null_mut;
use std::sync::LazyLock;

use rustix::buffer::spare_capacity;
use rustix::fd::{AsFd, BorrowedFd, OwnedFd};
use rustix::fs::{self, AtFlags, CWD, FileType, Mode, OFlags, Statx, StatxFlags};
use rustix::io::{self, Errno, retry_on_intr};
use rustix::mm::{MapFlags, ProtFlags, mmap};

/// All that is needed of a link's target. Asking for more can cost a trip to its server.
pub const MODE_ONLY: StatxFlags = StatxFlags::TYPE.union(StatxFlags::MODE);

/// An archive of all locales has a quarter of this.
const LARGEST_COPY: usize = 1 << 30;

pub fn stat_flags(follow: bool) -> AtFlags {
    if follow {
        AtFlags::NO_AUTOMOUNT
    } else {
        AtFlags::NO_AUTOMOUNT | AtFlags::SYMLINK_NOFOLLOW
    }
}

/// A path up to its first NUL. Without one it is the empty path.
pub fn c_path(path: &[u8]) -> &CStr {
    CStr::from_bytes_until_nul(path).unwrap_or_default()
}

pub fn blank_statx() -> Statx {
    // SAFETY: the structure holds only integers.
    unsafe { std::mem::zeroed() }
}

/// `statx`, or the older call where the kernel lacks it or a filter refuses it.
pub fn stat(
    base: BorrowedFd<'_>,
    path: &CStr,
    flags: AtFlags,
    mask: StatxFlags,
) -> Result<Statx, Errno> {
    // Before Linux 4.11, any other flag is an error.
    let older_flags =
        flags & (AtFlags::SYMLINK_NOFOLLOW | AtFlags::NO_AUTOMOUNT | AtFlags::EMPTY_PATH);
    let older_call =
        || retry_on_intr(|| fs::statat(base, path, older_flags)).map(|old| widen(&old));
    match retry_on_intr(|| fs::statx(base, path, flags, mask)) {
        Err(Errno::NOSYS) => older_call(),
        Err(Errno::NOENT) if *STATX_SEES_OTHER_FILES => older_call(),
        result => result,
    }
}

pub const PROGRAM: &CStr = c"/proc/self/exe";

/// The inode that plain calls find at [`PROGRAM`], or 0 as in a blank status.
pub fn program_inode() -> u64 {
    stat(CWD, PROGRAM, AtFlags::empty(), StatxFlags::INO).map_or(0, |status| status.stx_ino)
}

/// Debian's proot translates the paths of the older call alone. It runs a program through a loader,
/// so under it the two calls disagree about which program this is.
static STATX_SEES_OTHER_FILES: LazyLock<bool> = LazyLock::new(|| {
    let by_statx = fs::statx(CWD, PROGRAM, AtFlags::empty(), StatxFlags::INO);
    by_statx.map(|status| status.stx_ino) != fs::stat(PROGRAM).map(|old| widen(&old).stx_ino)
});

#[allow(
    clippy::unnecessary_cast,
    reason = "the fields' types vary by architecture"
)]
fn widen(old: &fs::Stat) -> Statx {
    let mut new = blank_statx();
    new.stx_mask = StatxFlags::BASIC_STATS.bits();
    new.stx_mode = old.st_mode as u16;
    new.stx_nlink = old.st_nlink as u32;
    new.stx_uid = old.st_uid;
    new.stx_gid = old.st_gid;
    new.stx_ino = old.st_ino as u64;
    new.stx_size = old.st_size as u64;
    new.stx_blocks = old.st_blocks as u64;
    new.stx_dev_major = fs::major(old.st_dev as _);
    new.stx_dev_minor = fs::minor(old.st_dev as _);
    new.stx_rdev_major = fs::major(old.st_rdev as _);
    new.stx_rdev_minor = fs::minor(old.st_rdev as _);
    new.stx_atime.tv_sec = old.st_atime as i64;
    new.stx_atime.tv_nsec = old.st_atime_nsec as u32;
    new.stx_mtime.tv_sec = old.st_mtime as i64;
    new.stx_mtime.tv_nsec = old.st_mtime_nsec as u32;
    new.stx_ctime.tv_sec = old.st_ctime as i64;
    new.stx_ctime.tv_nsec = old.st_ctime_nsec as u32;
    new
}

pub fn link_target(path: &[u8]) -> Result<Vec<u8>, Errno> {
    retry_on_intr(|| fs::readlinkat(CWD, path, Vec::new())).map(|target| target.into_bytes())
}

pub fn exists(path: &[u8]) -> bool {
    fs::access(path, fs::Access::EXISTS).is_ok()
}

/// Opens without waiting, so that a FIFO in a data file's place cannot hang the listing.
pub fn open(path: &[u8]) -> Result<OwnedFd, Errno> {
    fs::open(
        path,
        OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC,
        Mode::empty(),
    )
}

/// The contents of a file of at most `limit` bytes.
pub fn try_read(path: &[u8], limit: usize) -> Result<Vec<u8>, Errno> {
    // A file gives less than was asked for only at its end, which saves the last call.
    read_until(open(path)?.as_fd(), limit, |contents| {
        contents.len() < contents.capacity()
    })
}

/// Like [`try_read`], for a caller that does without the file.
pub fn read(path: &[u8], limit: usize) -> Option<Vec<u8>> {
    try_read(path, limit).ok()
}

/// Like [`read`], for a file in /proc, which gives a page at a time.
pub fn read_generated(path: &[u8], limit: usize) -> Option<Vec<u8>> {
    read_until(open(path).ok()?.as_fd(), limit, |_| false).ok()
}

fn read_until(
    source: BorrowedFd<'_>,
    limit: usize,
    is_whole: fn(&Vec<u8>) -> bool,
) -> Result<Vec<u8>, Errno> {
    let mut contents = Vec::new();
    loop {
        if contents.len() == contents.capacity() {
            contents.reserve(4096);
        }
        let length = retry_on_intr(|| io::read(source, spare_capacity(&mut contents)))?;
        if contents.len() > limit {
            return Err(Errno::FBIG);
        } else if length == 0 || is_whole(&contents) {
            return Ok(contents);
        }
    }
}

/// A regular file whose contents are needed for the rest of the process.
///
/// A mapped file that shrinks ends the process. So of one that a stranger may write to, the parts that
/// are asked for are copied.
#[derive(Clone, Copy)]
pub enum Contents {
    Mapped(&'static [u8]),
    Unread { path: &'static [u8], length: usize },
}

impl Contents {
    /// Any other kind of file gives `EISDIR`.
    pub fn open(path: &[u8]) -> Result<Self, Errno> {
        let file = open(path)?;
        let status = fs::fstat(&file)?;
        if FileType::from_raw_mode(status.st_mode) != FileType::RegularFile {
            return Err(Errno::ISDIR);
        }
        let length = usize::try_from(status.st_size).map_err(|_| Errno::FBIG)?;
        if is_trusted(&status) {
            return map_trusted(&file, length).map(Self::Mapped);
        }
        let path = path.to_vec().leak();
        Ok(Self::Unread { path, length })
    }

    pub fn len(self) -> usize {
        match self {
            Self::Mapped(bytes) => bytes.len(),
            Self::Unread { length, .. } => length,
        }
    }

    /// `None` if the range reaches beyond the end, or cannot be read.
    pub fn get(self, offset: usize, length: usize) -> Option<&'static [u8]> {
        let end = offset
            .checked_add(length)
            .filter(|&end| end <= self.len())?;
        match self {
            Self::Mapped(bytes) => bytes.get(offset..end),
            Self::Unread { path, .. } => {
                let mut bytes = vec![0; Some(length).filter(|&length| length <= LARGEST_COPY)?];
                File::from(open(path).ok()?)
                    .read_exact_at(&mut bytes, offset as u64)
                    .ok()?;
                Some(bytes.leak())
            }
        }
    }
}

/// All the [`Contents`] of a file.
pub fn map(path: &[u8]) -> Result<&'static [u8], Errno> {
    let contents = Contents::open(path)?;
    contents.get(0, contents.len()).ok_or(Errno::IO)
}

fn map_trusted(file: &OwnedFd, length: usize) -> Result<&'static [u8], Errno> {
    // SAFETY: the mapping is read-only and never removed. Only the user or the system can change the
    // file, and their tools replace locale data by renaming. glibc maps it on the same trust.
    unsafe {
        let start = mmap(
            null_mut(),
            length,
            ProtFlags::READ,
            MapFlags::PRIVATE,
            file,
            0,
        )?;
        Ok(std::slice::from_raw_parts(start.cast(), length))
    }
}

fn is_trusted(status: &fs::Stat) -> bool {
    /// Every user that a namespace or a server does not know appears as this one.
    const NOBODY: u32 = 65534;
    let is_own = || status.st_uid != NOBODY && status.st_uid == rustix::process::geteuid().as_raw();
    let others_may_write = Mode::from_raw_mode(status.st_mode).intersects(Mode::WGRP | Mode::WOTH);
    !others_may_write && (status.st_uid == 0 || is_own())
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn a_file_that_anyone_can_write_survives_being_emptied() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [7; 10_000]).unwrap();
        fs::fchmod(&file, Mode::from_raw_mode(0o666)).unwrap();
        let contents = map(file.path().as_os_str().as_bytes()).unwrap();
        file.as_file().set_len(0).unwrap();
        assert_eq!(contents, [7; 10_000]);
    }

    #[test]
    fn nobody_is_not_trusted() {
        let mut status = fs::stat("/").unwrap();
        status.st_mode = 0o100_644;
        for (user, expected) in [(0, true), (65534, false)] {
            status.st_uid = user;
            assert_eq!(is_trusted(&status), expected);
        }
    }
}
