//! The marks after the permissions, for entries whose stat left them out.
//!
//! `--flat` with a limit shows very few entries, and would take a third longer if it fetched the
//! marks of all.

use rustix::fd::{AsFd, OwnedFd};
use rustix::fs::{AtFlags, OFlags, StatxFlags};

use super::File;
use super::acl::{self, AclSupport, LabelPolicy, MarkInfo, MarkRequest};
use crate::bytes::path;
use crate::entry::{Entry, Failure, FileType, Listing, Problem, State};
use crate::gather::Gatherer;
use crate::sys::file;
use crate::sys::location::{self, Location};

impl Gatherer<'_> {
    /// Fetches the marks of a listing's entries, whose names must be their paths.
    pub fn add_late_marks(&self, listing: &mut Listing<'_>, operands: &[&[u8]]) {
        for entry in listing
            .entries
            .iter_mut()
            .filter(|entry| entry.is_present())
        {
            let mark_info = self.read_mark(entry, operands.contains(&entry.name));
            entry.state = State::Present(mark_info.mark);
            listing
                .problems
                .extend(mark_info.error.map(|error| Problem {
                    position: 0,
                    failure: Failure::ReadAttributes,
                    path: entry.name,
                    error,
                    serious: false,
                }));
        }
    }

    fn read_mark(&self, entry: &Entry<'_>, is_operand: bool) -> MarkInfo {
        // The whole path may be too long for one call.
        let (parent, name) = path::split(entry.name);
        let parent = match parent {
            _ if is_operand => None,
            b"" => location::open_directory(b".", OFlags::RDONLY).ok(),
            _ => location::open_directory(parent, OFlags::RDONLY).ok(),
        };
        let parent = parent.as_ref().map(OwnedFd::as_fd);
        let name = if parent.is_some() { name } else { entry.name };
        let kind = entry.mode.kind();
        let terminated = [name, b"\0"].concat();
        let file = File {
            location: Location {
                directory: parent,
                prefix: &entry.name[..entry.name.len() - name.len()],
                name: file::c_path(&terminated),
            },
            // A link that was followed has its target's type.
            follow: kind != FileType::Symlink,
        };
        let with_volume = parent.and_then(|parent| {
            let status = file::stat(parent, c"", AtFlags::EMPTY_PATH, StatxFlags::INO).ok()?;
            Some((parent, self.volumes.of(parent, &status)))
        });
        LabelPolicy::new(with_volume).apply(|label| {
            let wanted = MarkRequest {
                acls: true,
                label,
                label_text: false,
            };
            acl::read(&file, kind, wanted, AclSupport::Unknown, None)
        })
    }
}
