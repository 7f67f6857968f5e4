//! The file systems that directories are on, and what is known about each.
//!
//! `statfs` would tell at once, but on a network it is a round trip that nothing caches, and it
//! hangs while the server is silent. So a device number gives a first guess, and the table of
//! mounts is read only when the answer matters.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use rustix::fs::{Statx, StatxFlags};

use super::marks::{Findings, Manner};
use super::mounts::{self, Mount, device_number};
use super::reader::{BLOCK, LARGEST_BLOCK};
use crate::sys::thread::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A disk, or the kernel's memory.
    Local,
    /// lsr's own threads and descriptors show up in what it lists there.
    Proc,
    /// Its layers can be of any kind, so only its behaviour tells.
    Overlay,
    /// NFS or SMB, whose clients are part of the kernel.
    Network,
    /// FUSE, 9p, Ceph and all the rest, or not looked up yet. It can answer anything, at any speed.
    Other,
}

impl Kind {
    fn named(file_system: &[u8], is_block_device: bool) -> Self {
        match file_system {
            b"btrfs" | b"zfs" | b"bcachefs" | b"tmpfs" | b"ramfs" | b"rootfs" | b"devtmpfs"
            | b"sysfs" | b"ubifs" => Self::Local,
            b"proc" => Self::Proc,
            b"overlay" => Self::Overlay,
            b"nfs" | b"nfs4" | b"cifs" | b"smb3" => Self::Network,
            b"fuseblk" | b"gfs2" | b"ocfs2" => Self::Other,
            _ if is_block_device => Self::Local,
            _ => Self::Other,
        }
    }
}

pub struct Volume {
    pub device: u64,
    /// How much of a directory it prefers to give at once.
    pub block: usize,
    /// A subvolume's device is not in the table, so the mount's own number is kept where known.
    mount: Option<u64>,
    kind: OnceLock<Kind>,
    /// The entries of its latest directory were slow, so those of the next will be too.
    is_slow: AtomicBool,
    /// See [`Manner::OnlyPosixAcls`].
    knows_only_posix_acls: AtomicBool,
    /// See [`Manner::Labelled`].
    has_labels: AtomicBool,
}

#[derive(Default)]
pub struct Volumes {
    /// Most listings never leave it, and it can be had without a lock.
    first: OnceLock<&'static Volume>,
    known: Mutex<Vec<&'static Volume>>,
}

pub fn device_of(status: &Statx) -> u64 {
    device_number(status.stx_dev_major, status.stx_dev_minor)
}

impl Volume {
    /// The best guess so far.
    pub fn kind(&self) -> Kind {
        let guess = || Kind::named(b"", self.is_block_device());
        self.kind.get().copied().unwrap_or_else(guess)
    }

    /// Replaces the guess at its kind with what the table of mounts says.
    pub fn look_up(&self) {
        let kind_of = |mount: Mount<'_>| {
            let is_it = match self.mount {
                Some(id) => mount.id == id,
                None => mount.device == self.device,
            };
            is_it.then(|| Kind::named(mount.file_system, self.is_block_device()))
        };
        self.kind
            .get_or_init(|| mounts::find_map(&kind_of).unwrap_or_else(|| self.kind()));
    }

    pub fn is_slow(&self) -> bool {
        self.is_slow.load(Ordering::Relaxed)
    }

    pub fn note_pace(&self, is_slow: bool) {
        // A needless store would take the cache line from the other processors.
        if is_slow != self.is_slow() {
            self.is_slow.store(is_slow, Ordering::Relaxed);
        }
    }

    /// How it answers about attributes.
    pub fn manner(&self) -> Manner {
        match self.kind() {
            _ if self.knows_only_posix_acls.load(Ordering::Relaxed) => Manner::OnlyPosixAcls,
            Kind::Network => Manner::Remote,
            Kind::Other => Manner::Unknown,
            _ if self.has_labels.load(Ordering::Relaxed) => Manner::Labelled,
            Kind::Local | Kind::Proc | Kind::Overlay => Manner::Local,
        }
    }

    /// Remembers what one file has shown of its manner.
    pub fn learn_from(&self, findings: &Findings) {
        if findings.knows_only_posix_acls {
            self.knows_only_posix_acls.store(true, Ordering::Relaxed);
        }
        if findings.label.is_some() && !self.has_labels.load(Ordering::Relaxed) {
            self.has_labels.store(true, Ordering::Relaxed);
        }
    }

    /// Only a block device has a major number.
    pub fn is_block_device(&self) -> bool {
        self.device >> 32 != 0
    }
}

impl Volumes {
    /// The volume that a file with this status is on.
    pub fn of(&self, status: &Statx) -> &'static Volume {
        let device = device_of(status);
        if let Some(first) = self.first.get().filter(|first| first.device == device) {
            return first;
        }
        let mut known = lock(&self.known);
        if let Some(volume) = known.iter().rfind(|volume| volume.device == device) {
            return volume;
        }
        let has_mount = status.stx_mask & StatxFlags::MNT_ID.bits() != 0;
        let volume: &'static Volume = Box::leak(Box::new(Volume {
            device,
            block: (status.stx_blksize as usize).clamp(BLOCK, LARGEST_BLOCK),
            mount: has_mount.then_some(status.stx_mnt_id),
            kind: OnceLock::new(),
            is_slow: AtomicBool::new(false),
            knows_only_posix_acls: AtomicBool::new(false),
            has_labels: AtomicBool::new(false),
        }));
        known.push(volume);
        self.first.get_or_init(|| volume);
        volume
    }
}
