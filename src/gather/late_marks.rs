//! The marks after the permissions, for entries that were examined without them.
//!
//! They take a quarter of the time of a long listing, and `--flat` with a limit shows very few.

use rustix::fd::AsFd;

use super::Directory;
use super::examine::File;
use super::marks::{self, Manner, Wanted};
use crate::entry::{Failure, FileType, Problem};
use crate::sys::file;
use crate::sys::location::{self, Location};
use crate::text::path;

const WANTED: Wanted = Wanted {
    acls: true,
    label: true,
    label_text: false,
};

/// The entries' names must be their paths.
pub fn add(directory: &mut Directory) {
    directory.edit(|_, contents| {
        let listing = &mut contents.listing;
        for entry in listing.entries.iter_mut().filter(|entry| !entry.failed) {
            // The whole path may be too long for one call.
            let (parent, name) = path::split(entry.name);
            let parent = location::open_directory(parent).ok();
            let name = if parent.is_some() { name } else { entry.name };
            let kind = entry.mode.kind();
            let terminated = [name, b"\0"].concat();
            let file = File {
                location: Location {
                    directory: parent.as_ref().map(AsFd::as_fd),
                    prefix: &entry.name[..entry.name.len() - name.len()],
                    name: file::c_path(&terminated),
                },
                // A link that was followed has its target's type.
                follow: kind != FileType::Symlink,
            };
            let findings = marks::read(&file, kind, WANTED, Manner::Unknown, None);
            entry.mark = findings.mark;
            listing.problems.extend(findings.error.map(|error| Problem {
                position: 0,
                failure: Failure::ReadAttributes,
                path: entry.name,
                error,
                serious: false,
            }));
        }
    });
}
