//! How much of a volume is free, as df says.

use rustix::fs::{StatVfs, statvfs};

use crate::entry::Measure;
use crate::gather::Gatherer;

impl Gatherer<'_> {
    /// That of the volume of a listing, in blocks of 512 bytes or in inodes. An empty path stands
    /// for the operands, which must share one volume.
    pub fn free_space(&self, path: &[u8]) -> Option<u128> {
        let view = &self.config.view;
        if !view.shows_free {
            return None;
        }
        let paths: &[&[u8]] = match (path, &self.config.operands[..]) {
            (b"", []) => &[b"."],
            (b"", operands) => operands,
            _ => &[path],
        };
        let mut volumes = paths.iter().filter_map(|&path| statvfs(path).ok());
        let volume = volumes.next()?;
        let identity = |volume: &StatVfs| (volume.f_fsid, volume.f_blocks);
        if volumes.any(|other| identity(&other) != identity(&volume)) {
            return None;
        }
        // /proc has no blocks at all, and Btrfs no fixed number of inodes.
        match view.order.measure {
            Measure::Blocks => (volume.f_blocks > 0)
                .then(|| u128::from(volume.f_bavail) * u128::from(volume.f_frsize) / 512),
            Measure::Inodes => (volume.f_files > 0).then_some(volume.f_favail.into()),
        }
    }
}
