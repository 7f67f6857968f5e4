//! The free space on a volume, as df reports it.

use rustix::fs::{StatVfs, statvfs};

use crate::entry::Measure;
/// The free space, in 512-byte blocks or in inodes. `None` unless all `paths` are on one volume.
pub fn free_space(paths: &[&[u8]], measure: Measure) -> Option<u128> {
    let mut volumes = paths.iter().filter_map(|&path| statvfs(path).ok());
    let volume = volumes.next()?;
    let identity = |volume: &StatVfs| (volume.f_fsid, volume.f_blocks);
    if volumes.any(|other| identity(&other) != identity(&volume)) {
        return None;
    }
    // /proc has no blocks at all, and Btrfs no fixed number of inodes.
    match measure {
        Measure::Blocks => (volume.f_blocks > 0)
            .then(|| u128::from(volume.f_bavail) * u128::from(volume.f_frsize) / 512),
        Measure::Inodes => (volume.f_files > 0).then_some(volume.f_favail.into()),
    }
}
