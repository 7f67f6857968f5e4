//! What the stat calls of one directory have in common: which entries need one, and how to reach
//! each.

use std::ffi::CStr;

use rustix::fd::BorrowedFd;
use rustix::fs::Statx;
use rustix::io::Errno;

use super::acl::{self, Attributes, LabelPolicy, MarkRequest};
use crate::entry::{Entry, FileType};
use crate::facts::Facts;
use crate::gather::mount::{Volume, device_of};
use crate::gather::request::{Needs, Request};
use crate::select::Follow;
use crate::sys::file;
use crate::sys::location::Location;
use crate::sys::ring::StatQuery;

pub const CAPABILITIES: &CStr = c"security.capability";

/// What the stat calls for one directory, or for the operands, have in common.
#[derive(Clone, Copy)]
pub struct StatContext<'a> {
    pub request: &'a Request,
    pub needs: &'a Needs,
    /// The open directory and its volume. `None` for the operands.
    pub directory: Option<(BorrowedFd<'a>, &'static Volume)>,
    /// See [`Location::prefix`].
    pub prefix: &'a [u8],
    /// Whether the directory's real path is known. An entry's real path is then usually that path
    /// and its name.
    pub has_real_path: bool,
    pub labels: &'a LabelPolicy<'a>,
}

pub struct File<'a> {
    pub location: Location<'a>,
    pub follow: bool,
}

impl Attributes for File<'_> {
    fn list(&self, names: &mut [u8]) -> Result<usize, Errno> {
        self.location.attribute_names(self.follow, names)
    }

    fn get(&self, name: &CStr, value: &mut [u8]) -> Result<usize, Errno> {
        self.location.attribute(name, self.follow, value)
    }
}

impl<'a> StatContext<'a> {
    /// The file called `name`, which must end with a NUL.
    pub(super) fn file(&self, name: &'a [u8]) -> File<'a> {
        File {
            location: Location {
                directory: self.directory.map(|(descriptor, _)| descriptor),
                prefix: self.prefix,
                name: file::c_path(name),
            },
            follow: self.follows(),
        }
    }

    /// Whether an entry needs a stat.
    pub fn wants(&self, entry: &Entry<'_>) -> bool {
        let is_skipped = || {
            entry.verdict.is_empty()
                || (self.request.skips_unmatched && !entry.is_match() && entry.mode.is_directory())
        };
        self.directory.is_none() || (self.needs.stats(entry.mode.kind()) && !is_skipped())
    }

    pub fn count_wanted(&self, entries: &[Entry<'_>]) -> usize {
        entries.iter().filter(|entry| self.wants(entry)).count()
    }

    /// Whether a file is on another device than its directory.
    pub(super) fn is_elsewhere(&self, status: &Statx) -> bool {
        self.directory
            .is_some_and(|(_, volume)| volume.device != device_of(status))
    }

    fn follows(&self) -> bool {
        match self.request.follow {
            Follow::Always => true,
            Follow::Operands => self.directory.is_none(),
            Follow::OperandsToDirectories | Follow::Never => false,
        }
    }

    /// The directory's volume, unless the file's `device` shows that it is a mount point.
    pub(super) fn volume_of(&self, device: u64) -> Option<&'static Volume> {
        let volume = self.directory.map(|(_, volume)| volume);
        volume.filter(|volume| device == volume.device)
    }

    pub(super) fn wanted_marks(&self, labels_count: bool) -> MarkRequest {
        MarkRequest {
            acls: self.needs.has(Facts::MARK),
            label: self.needs.has(Facts::LABEL) || (self.needs.has(Facts::MARK) && labels_count),
            label_text: self.needs.has(Facts::LABEL),
        }
    }

    /// Fills in the ring's query for an entry.
    pub fn fill_query(&self, entry: &Entry<'_>, query: &mut StatQuery) {
        query.path.clear();
        query.path.reserve(self.prefix.len() + entry.name.len() + 1);
        query.path.extend_from_slice(self.prefix);
        query.path.extend_from_slice(entry.name);
        query.path.push(0);
        query.name_start = self.prefix.len();
        query.follow = self.follows();
        query.mask = self.needs.mask;
        query.attributes = match entry.mode.kind() {
            kind if !Self::ring_asks_attributes(kind) => Default::default(),
            kind => {
                let wanted = self.wanted_marks(self.needs.has(Facts::MARK) && self.labels.count());
                let [access, default, label] = acl::mark_attributes(kind, wanted);
                let may_have_capabilities =
                    self.needs.has(Facts::HAS_CAPABILITIES) && kind == FileType::RegularFile;
                [
                    access,
                    default,
                    label,
                    may_have_capabilities.then_some(CAPABILITIES),
                ]
            }
        };
    }

    /// Whether the ring queries the attributes of this type of file. Its query would follow a link.
    pub(super) fn ring_asks_attributes(kind: FileType) -> bool {
        !matches!(kind, FileType::Symlink | FileType::Unknown)
    }
}
