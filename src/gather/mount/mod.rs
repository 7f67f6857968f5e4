//! The file systems that directories are on, and what is known about each.
//!
//! `statfs` tells the kind of a file system, but on a network it is a round trip that nothing
//! caches, and it hangs while the server is silent. So it is called only for a block device. Other
//! file systems are looked up in the mount table, and only when their kind matters.

pub mod free;
pub mod pace;
pub mod table;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rustix::fd::BorrowedFd;
use rustix::fs::{Statx, StatxFlags, fgetxattr, fstatfs};

use crate::gather::read::reader::{BLOCK, LARGEST_BLOCK};
use crate::gather::stat::acl::{AclSupport, MarkInfo, NFS4_ACL, is_unsupported};
use crate::sys::disk_reads;
use crate::sys::thread::lock;
use table::{Mount, device_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A disk or the kernel's memory, under a driver whose `getxattr` is known to agree with
    /// `listxattr`. ntfs-3g, for one, makes up an ACL for whoever asks.
    Local,
    /// /proc, where lsr's own threads and descriptors would show up in the listing.
    Proc,
    /// overlayfs. Its layers can be of any kind, so only timing shows its speed.
    Overlay,
    /// NFS or SMB, whose clients are part of the kernel.
    Network,
    /// FUSE, 9p, Ceph and all the rest, or not looked up yet. Nothing is assumed about its replies
    /// or its speed.
    Other,
}

const EXT4_MAGIC: u32 = 0xef53;
/// The `statfs` magic numbers of ext2 to ext4, XFS, F2FS, FAT, exFAT, SquashFS, EROFS, ISO 9660 and
/// UDF.
const LOCAL_MAGICS: [u32; 9] = [
    EXT4_MAGIC,
    0x5846_5342,
    0xf2f5_2010,
    0x4d44,
    0x2011_bab0,
    0x7371_7368,
    0xe0f5_e1e2,
    0x9660,
    0x1501_3346,
];

impl Kind {
    /// The kind for a type name from the mount table, for a file system without a block device of
    /// its own.
    fn named(file_system: &[u8]) -> Self {
        match file_system {
            b"btrfs" | b"zfs" | b"bcachefs" | b"tmpfs" | b"ramfs" | b"rootfs" | b"devtmpfs"
            | b"sysfs" | b"ubifs" => Self::Local,
            b"proc" => Self::Proc,
            b"overlay" => Self::Overlay,
            b"nfs" | b"nfs4" | b"cifs" | b"smb3" => Self::Network,
            _ => Self::Other,
        }
    }

    fn of_magic(magic: u32) -> Self {
        if LOCAL_MAGICS.contains(&magic) {
            Self::Local
        } else {
            Self::Other
        }
    }
}

pub struct Volume {
    pub device: u64,
    /// The preferred buffer size for reading a directory.
    pub block: usize,
    /// Whether the file system is ext4, where a position in a directory is the hash of a name.
    pub has_hashed_positions: bool,
    /// The mount ID, if known. It is kept because a subvolume's device is not in the mount table.
    mount: Option<u64>,
    kind: OnceLock<Kind>,
    /// Whether calls in the volume's latest directory were slow, which predicts the same for the
    /// next.
    is_slow: AtomicBool,
    /// ZFS reads from its disks on threads of its own.
    is_zfs: AtomicBool,
    /// See [`AclSupport::OnlyPosixAcls`].
    knows_only_posix_acls: AtomicBool,
    /// See [`AclSupport::Labelled`].
    has_labels: AtomicBool,
    knows_nfs4_acls: OnceLock<bool>,
}

#[derive(Default)]
pub struct Volumes {
    known: Mutex<Vec<&'static Volume>>,
}

pub fn device_of(status: &Statx) -> u64 {
    device_number(status.stx_dev_major, status.stx_dev_minor)
}

impl Volume {
    /// The kind as far as it is known, without a lookup.
    pub fn kind(&self) -> Kind {
        self.kind.get().copied().unwrap_or(Kind::Other)
    }

    /// Like [`Volume::kind`], but reads the mount table if need be.
    pub fn look_up(&self) -> Kind {
        let kind_of = |mount: Mount<'_>| {
            let is_it = match self.mount {
                Some(id) => mount.id == id,
                None => mount.device == self.device,
            };
            if is_it && mount.file_system == b"zfs" {
                self.is_zfs.store(true, Ordering::Relaxed);
            }
            is_it.then(|| Kind::named(mount.file_system))
        };
        *self
            .kind
            .get_or_init(|| table::find_map(&kind_of).unwrap_or(Kind::Other))
    }

    /// Whether so many `calls`, which took this `time` together, had to wait for the storage.
    /// `limit` is what the clock alone would allow them.
    pub fn was_waited_for(&self, calls: usize, time: Duration, limit: Duration) -> bool {
        /// One read from a disk serves many calls, so a wait can hide among quick ones. Below these
        /// times there was none, and the kernel need not be asked.
        const QUICKEST_READ: Duration = Duration::from_micros(100);
        const CACHED_CALL: Duration = Duration::from_micros(10);
        if time <= limit.min(QUICKEST_READ + CACHED_CALL * calls as u32) {
            false
        } else if self.has_counted_reads() {
            disk_reads::are_recent()
        } else {
            time > limit
        }
    }

    /// Whether the kernel counts the reads from its disk as lsr's.
    fn has_counted_reads(&self) -> bool {
        self.kind() == Kind::Local && !self.is_zfs.load(Ordering::Relaxed)
    }

    pub fn is_slow(&self) -> bool {
        self.is_slow.load(Ordering::Relaxed)
            && (!self.has_counted_reads() || disk_reads::were_seen_recently())
    }

    pub fn note_pace(&self, is_slow: bool) {
        // A needless store would take the cache line from the other processors.
        if is_slow != self.is_slow.load(Ordering::Relaxed) {
            self.is_slow.store(is_slow, Ordering::Relaxed);
        }
    }

    /// What is known of the volume's support for extended attributes.
    pub fn support(&self) -> AclSupport {
        match self.kind() {
            _ if self.knows_only_posix_acls.load(Ordering::Relaxed) => AclSupport::OnlyPosixAcls,
            Kind::Network => AclSupport::Remote,
            Kind::Other => AclSupport::Unknown,
            _ if self.has_labels.load(Ordering::Relaxed) => AclSupport::Labelled,
            Kind::Local | Kind::Proc | Kind::Overlay => AclSupport::Local,
        }
    }

    /// Whether the volume supports NFSv4 ACLs. Only the first call queries its `directory`.
    pub fn knows_nfs4_acls(&self, directory: BorrowedFd<'_>) -> bool {
        let ask = || fgetxattr(directory, NFS4_ACL, &mut [0_u8; 0][..]);
        *(self.knows_nfs4_acls).get_or_init(|| !ask().is_err_and(is_unsupported))
    }

    /// Remembers what one file has shown of the volume's support for ACLs.
    pub fn learn_from(&self, mark_info: &MarkInfo) {
        if mark_info.knows_only_posix_acls {
            self.knows_only_posix_acls.store(true, Ordering::Relaxed);
        }
        if mark_info.label.is_some() && !self.has_labels.load(Ordering::Relaxed) {
            self.has_labels.store(true, Ordering::Relaxed);
        }
    }
}

impl Volumes {
    /// The volume that an open directory is on.
    pub fn of(&self, directory: BorrowedFd<'_>, status: &Statx) -> &'static Volume {
        let device = device_of(status);
        let mut known = lock(&self.known);
        if let Some(volume) = known.iter().rfind(|volume| volume.device == device) {
            return volume;
        }
        // Only a block device has a major number.
        let magic = (status.stx_dev_major != 0)
            .then(|| fstatfs(directory).map_or(0, |found| found.f_type as u32));
        let has_mount = status.stx_mask & StatxFlags::MNT_ID.bits() != 0;
        let volume: &'static Volume = Box::leak(Box::new(Volume {
            device,
            block: (status.stx_blksize as usize).clamp(BLOCK, LARGEST_BLOCK),
            mount: has_mount.then_some(status.stx_mnt_id),
            has_hashed_positions: magic == Some(EXT4_MAGIC),
            kind: magic
                .map(Kind::of_magic)
                .map_or_else(OnceLock::new, OnceLock::from),
            is_slow: AtomicBool::new(false),
            is_zfs: AtomicBool::new(false),
            knows_only_posix_acls: AtomicBool::new(false),
            has_labels: AtomicBool::new(false),
            knows_nfs4_acls: OnceLock::new(),
        }));
        known.push(volume);
        volume
    }
}
