//! Whether the SELinux labels of a directory's entries affect their marks (the `.` after the
//! permissions).
//!
//! The rule is the same for every size and engine: they count if the directory has a label. Where
//! SELinux is enabled, every directory has one. Asking each file regardless would add a fifth to a
//! third to the ring's time. On an unknown file system each file's list is fetched in any case and
//! shows its label, so there they always count.

use std::sync::OnceLock;

use rustix::fd::BorrowedFd;
use rustix::fs::fgetxattr;
use rustix::io::Errno;

use super::{LABEL, MarkInfo, is_unsupported};
use crate::gather::mount::{Kind, Volume};

/// Reads the directory's label at most once, and only when the result matters.
pub struct LabelPolicy<'a> {
    /// `None` for the operands, whose labels always count.
    directory: Option<(BorrowedFd<'a>, &'a Volume)>,
    labels_count: OnceLock<bool>,
}

impl<'a> LabelPolicy<'a> {
    pub fn new(directory: Option<(BorrowedFd<'a>, &'a Volume)>) -> Self {
        Self {
            directory,
            labels_count: OnceLock::new(),
        }
    }

    pub fn count(&self) -> bool {
        *self.labels_count.get_or_init(|| {
            self.directory.is_none_or(|(directory, volume)| {
                let result = fgetxattr(directory, LABEL, &mut [0u8; 0]);
                let has_none =
                    result.is_err_and(|error| error == Errno::NODATA || is_unsupported(error));
                !has_none || volume.look_up() == Kind::Other
            })
        })
    }

    /// Applies the rule to one file. `read` is told whether to look for a label.
    pub fn apply(&self, read: impl Fn(bool) -> MarkInfo) -> MarkInfo {
        let reads_label = self.labels_count.get() != Some(&false);
        let mark_info = read(reads_label);
        let may_be_for_label = mark_info.label.is_some() || mark_info.error.is_some();
        if reads_label && may_be_for_label && !self.count() {
            return read(false);
        }
        mark_info
    }
}
