//! What matters about the file system that a directory is on.

use rustix::fd::BorrowedFd;
use rustix::fs::{PROC_SUPER_MAGIC, StatFs, fgetxattr, fstatfs, statfs};

use super::probe::SECURITY_LABEL;
use crate::sys::engine::Bound;
use crate::text::path;

/// File systems that ask a server or a daemon, by the magic numbers of `statfs`.
const REMOTE: [u32; 18] = [
    0x0000_6969, // NFS
    0xff53_4d42, // CIFS
    0xfe53_4d42, // SMB2
    0x0000_517b, // SMB
    0x00c3_6400, // Ceph
    0x0bd0_0bd0, // Lustre
    0x0102_1997, // 9p
    0x6573_5546, // FUSE, which covers virtiofs, SSHFS and GlusterFS
    0x5346_414f, // OpenAFS
    0x6b41_4653, // kAFS
    0x7375_7245, // Coda
    0x4750_4653, // GPFS
    0x1983_0326, // BeeGFS
    0xaad7_aaea, // PanFS
    0x2003_0528, // OrangeFS
    0x0116_1970, // GFS2
    0x7461_636f, // OCFS2
    0x786f_4256, // VirtualBox shared folders
];

#[derive(Clone, Copy, Default)]
pub struct Volume {
    pub device: u64,
    pub bound: Bound,
    /// Where SELinux is in use, everything has a label, so one directory tells for all.
    pub has_labels: bool,
    /// In /proc, lsr's own threads, descriptors and working directory show up in what it lists. So
    /// there it works as GNU ls does: one call at a time, with the directory open.
    pub is_proc: bool,
}

impl Volume {
    pub fn of(directory: BorrowedFd<'_>, device: u64, ask_for_labels: bool) -> Self {
        let has_labels =
            ask_for_labels && fgetxattr(directory, SECURITY_LABEL, &mut [0u8; 0]).is_ok();
        let file_system = fstatfs(directory).ok();
        let is_proc = file_system
            .as_ref()
            .is_some_and(|found| found.f_type == PROC_SUPER_MAGIC);
        Self {
            device,
            bound: bound_of(file_system),
            has_labels,
            is_proc,
        }
    }
}

/// Operands mostly come from a wildcard, so a few of their directories speak for all.
pub fn bound_of_operands(names: &[&[u8]]) -> Bound {
    let [first, .., last] = names else {
        return Bound::Processor;
    };
    let mut parents = Vec::from([first, &names[names.len() / 2], last].map(|name| {
        path::split(
            name.strip_suffix(b"/")
                .filter(|rest| !rest.is_empty())
                .unwrap_or(name),
        )
        .0
    }));
    parents.dedup();
    let bounds = parents
        .into_iter()
        .map(|parent| bound_of(statfs(if parent.is_empty() { b"." } else { parent }).ok()));
    bounds.max().unwrap_or_default()
}

fn bound_of(file_system: Option<StatFs>) -> Bound {
    if file_system.is_some_and(|found| REMOTE.contains(&(found.f_type as u32))) {
        Bound::Latency
    } else {
        Bound::Processor
    }
}
