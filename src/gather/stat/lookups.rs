//! Finds a file's flags, what is mounted on it, and how many entries a directory has.

use bumpalo_herd::Member;
use rustix::fd::AsFd;
use rustix::fs::{CWD, OFlags, Statx, StatxAttributes, StatxFlags};
use rustix::io::Errno;

use crate::bytes::path;
use crate::entry::{Mode, Mount};
use crate::gather::mount::device_of;
use crate::gather::mount::table;
use crate::gather::read::reader::{BLOCK, Reader};
use crate::sys::location::{Location, open_directory_at};

/// The mount whose root the file is, if any. `is_elsewhere` says that the file is not on its
/// directory's device, which before Linux 5.8 is the only sign of a mount point.
pub fn mount<'l>(
    status: &Statx,
    is_elsewhere: bool,
    arena: &Member<'l>,
) -> Result<Option<Mount<'l>>, Errno> {
    let has_number = status.stx_mask & StatxFlags::MNT_ID.bits() != 0;
    let is_root = if has_number {
        status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)
    } else {
        is_elsewhere && Mode(status.stx_mode).is_directory()
    };
    if !is_root {
        return Ok(None);
    }
    let found = table::find_map(&|mount| {
        // qemu-user claims to give the mount ID, and leaves it 0.
        let is_it = if has_number && status.stx_mnt_id != 0 {
            mount.id == status.stx_mnt_id
        } else {
            mount.device == device_of(status)
        };
        is_it.then(|| Mount {
            source: arena.alloc_slice_copy(&table::unescape(mount.source)),
            options: arena.alloc_slice_copy(&mount.options()),
            file_system: arena.alloc_slice_copy(&table::unescape(mount.file_system)),
        })
    });
    // A subvolume is on another device without being mounted.
    match found {
        None if has_number => Err(Errno::NOENT),
        found => Ok(found),
    }
}

/// The flags that chattr sets, or `None` if the file system reports none. The kernel sets the other
/// bits of the mask for every file system.
pub fn flags(status: &Statx) -> Option<StatxAttributes> {
    let of_file_system = StatxAttributes::IMMUTABLE
        | StatxAttributes::APPEND
        | StatxAttributes::NODUMP
        | StatxAttributes::COMPRESSED
        | StatxAttributes::ENCRYPTED
        | StatxAttributes::VERITY;
    let is_known = status.stx_attributes_mask.intersects(of_file_system)
        || status.stx_attributes.contains(StatxAttributes::DAX);
    is_known.then_some(status.stx_attributes)
}

/// Counts a directory's entries, except `.` and `..`.
pub fn count_entries(location: &Location<'_>, follow: bool) -> Result<u64, Errno> {
    let parent = location.directory.unwrap_or(CWD);
    let mut flags = OFlags::RDONLY;
    flags.set(OFlags::NOFOLLOW, !follow);
    let directory = open_directory_at(parent, location.name.to_bytes(), flags)?;
    let mut reader = Reader::new();
    let mut count = 0;
    while reader.has_more() {
        reader.read(directory.as_fd(), BLOCK, &mut |name, _, _| {
            count += u64::from(!path::is_dot_or_dot_dot(name));
        });
    }
    reader.error.map_or(Ok(count), Err)
}
