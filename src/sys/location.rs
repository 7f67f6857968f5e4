//! Synchronous system calls on a file that is given by a directory descriptor and a name.

use std::ffi::{CStr, c_long};
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::fd::{AsRawFd, BorrowedFd, OwnedFd};
use rustix::fs::{self, AtFlags, CWD, Mode, OFlags, Statx, StatxFlags};
use rustix::io::{Errno, retry_on_intr};

use super::{errno, file, process};

/// The kernel refuses a path of this many bytes.
pub const PATH_MAX: usize = libc::PATH_MAX as usize;

/// The `*xattrat` system calls came with Linux 6.13, and have the same numbers on all the usual
/// architectures.
const GETXATTRAT: c_long = 464;
const LISTXATTRAT: c_long = 465;

static LACKS_XATTRAT: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub struct Location<'a> {
    /// `None` for an operand, whose name is a path of its own.
    pub directory: Option<BorrowedFd<'a>>,
    /// The directory's path from the working directory, for calls that take no descriptor. It is
    /// empty, or ends with a slash.
    pub prefix: &'a [u8],
    pub name: &'a CStr,
}

/// The kernel's `struct xattr_args`.
#[repr(C, align(8))]
struct AttributeValue {
    address: u64,
    size: u32,
    flags: u32,
}

impl Location<'_> {
    pub fn stat(&self, follow: bool, mask: StatxFlags) -> Result<Statx, Errno> {
        let directory = self.directory.unwrap_or(CWD);
        file::stat(directory, self.name, file::stat_flags(follow), mask)
    }

    pub fn link_target(&self) -> Result<Vec<u8>, Errno> {
        let directory = self.directory.unwrap_or(CWD);
        let target = retry_on_intr(|| fs::readlinkat(directory, self.name, Vec::new()))?;
        Ok(target.into_bytes())
    }

    /// Reads an extended attribute and returns its length. An empty `value` asks for the length
    /// alone.
    pub fn attribute(&self, name: &CStr, follow: bool, value: &mut [u8]) -> Result<usize, Errno> {
        let destination = AttributeValue {
            address: value.as_mut_ptr().expose_provenance() as u64,
            size: u32::try_from(value.len()).unwrap_or(u32::MAX),
            flags: 0,
        };
        let answer = self.by_descriptor(follow, &mut |directory, flags| {
            // SAFETY: both strings end with a NUL, and the kernel writes no more than `value`
            // holds.
            unsafe {
                libc::syscall(
                    GETXATTRAT,
                    directory,
                    self.name.as_ptr(),
                    flags,
                    name.as_ptr(),
                    &raw const destination,
                    size_of::<AttributeValue>(),
                )
            }
        });
        answer.unwrap_or_else(|| {
            self.by_path(&mut |path| match (follow, value.is_empty()) {
                (true, true) => fs::getxattr_query(path, name),
                (true, false) => fs::getxattr(path, name, &mut *value),
                (false, true) => fs::lgetxattr_query(path, name),
                (false, false) => fs::lgetxattr(path, name, &mut *value),
            })
        })
    }

    /// Reads the names of the extended attributes, each ended by a NUL, and returns their length.
    /// An empty `names` asks for the length alone.
    pub fn attribute_names(&self, follow: bool, names: &mut [u8]) -> Result<usize, Errno> {
        let answer = self.by_descriptor(follow, &mut |directory, flags| {
            // SAFETY: the name ends with a NUL, and the kernel writes no more than `names` holds.
            unsafe {
                libc::syscall(
                    LISTXATTRAT,
                    directory,
                    self.name.as_ptr(),
                    flags,
                    names.as_mut_ptr(),
                    names.len(),
                )
            }
        });
        answer.unwrap_or_else(|| {
            self.by_path(&mut |path| match (follow, names.is_empty()) {
                (true, true) => fs::listxattr_query(path),
                (true, false) => fs::listxattr(path, &mut *names),
                (false, true) => fs::llistxattr_query(path),
                (false, false) => fs::llistxattr(path, &mut *names),
            })
        })
    }

    /// Makes an `*xattrat` call, which spares the kernel a walk along the whole path and saves 5%
    /// of `-lR`. Returns `None` if those calls cannot be used. They are never tried under a seccomp
    /// filter, which may kill the process for an unknown call.
    fn by_descriptor(
        &self,
        follow: bool,
        call: &mut dyn FnMut(c_long, c_long) -> c_long,
    ) -> Option<Result<usize, Errno>> {
        let directory = self.directory?;
        if LACKS_XATTRAT.load(Ordering::Relaxed) || process::has_seccomp_filter() {
            return None;
        }
        let flags = if follow {
            AtFlags::empty()
        } else {
            AtFlags::SYMLINK_NOFOLLOW
        };
        let result = retry_on_intr(|| {
            let length = call(directory.as_raw_fd().into(), flags.bits() as c_long);
            usize::try_from(length).map_err(|_| errno::last())
        });
        if result == Err(Errno::NOSYS) {
            LACKS_XATTRAT.store(true, Ordering::Relaxed);
            return None;
        }
        Some(result)
    }

    fn by_path(&self, call: &mut dyn FnMut(&CStr) -> Result<usize, Errno>) -> Result<usize, Errno> {
        let name = self.name.to_bytes_with_nul();
        let mut short = [0; 256];
        let long;
        let path = match (
            short.get_mut(..self.prefix.len() + name.len()),
            self.directory,
        ) {
            (Some(path), _) => {
                let (start, end) = path.split_at_mut(self.prefix.len());
                start.copy_from_slice(self.prefix);
                end.copy_from_slice(name);
                &*path
            }
            (None, Some(directory)) if self.prefix.len() + name.len() > PATH_MAX => {
                let number = directory.as_raw_fd().to_string();
                long = [b"/proc/self/fd/", number.as_bytes(), b"/", name].concat();
                &long
            }
            (None, _) => {
                long = [self.prefix, name].concat();
                &long
            }
        };
        retry_on_intr(|| call(file::c_path(path)))
    }
}

/// Opens the directory at `path` from `start`. Opening `.` gives a descriptor with its own file
/// offset.
pub fn open_directory_at(
    start: BorrowedFd<'_>,
    path: &[u8],
    flags: OFlags,
) -> Result<OwnedFd, Errno> {
    let flags = flags | OFlags::DIRECTORY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    retry_on_intr(|| fs::openat(start, path, flags, Mode::empty()))
}

/// Opens a directory. A path that is too long for the kernel is walked in stages.
pub fn open_directory(mut path: &[u8], flags: OFlags) -> Result<OwnedFd, Errno> {
    let mut reached: Option<OwnedFd> = None;
    let open = |from: &Option<OwnedFd>, path: &[u8], flags: OFlags| {
        let from = from.as_ref().map_or(CWD, rustix::fd::AsFd::as_fd);
        open_directory_at(from, path, flags)
    };
    while path.len() >= PATH_MAX {
        let slash = path[..PATH_MAX].iter().rposition(|&byte| byte == b'/');
        let slash = slash.ok_or(Errno::NAMETOOLONG)?;
        reached = Some(open(&reached, &path[..slash], OFlags::PATH)?);
        path = &path[slash + 1..];
    }
    open(&reached, path, flags)
}
