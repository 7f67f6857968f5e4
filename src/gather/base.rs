//! Shortens the paths that the kernel must walk, by working from the directory that they share.
//!
//! The ring's attribute query takes no directory descriptor, so changing directory is the only way.
//! It is done for a batch of probes, when no other thread is using a relative path.

use rustix::fd::OwnedFd;
use rustix::fs::{Mode, OFlags, open};
use rustix::io::Errno;
use rustix::process::{chdir, fchdir};

use crate::entry::Listing;
use crate::text::path;

/// Below this, no name can push a path past PATH_MAX, where GNU ls fails and lsr must too.
const LONGEST_PATH: usize = 2048;

pub struct Base {
    /// How many bytes of each listing's path are now implied.
    pub length: usize,
    previous: OwnedFd,
}

impl Base {
    /// `None` if there is nothing to gain, or no way back.
    pub fn enter(listings: &[Listing<'_>]) -> Option<Self> {
        let mut shared = listings.first()?.path;
        for listing in listings {
            (listing.path.len() < LONGEST_PATH).then_some(())?;
            while path::below(shared, listing.path).is_none() {
                shared =
                    Some(path::split(shared).0).filter(|parent| parent.len() < shared.len())?;
            }
        }
        if matches!(shared, b"" | b"." | b"/") {
            return None;
        }
        let previous = open(
            ".",
            OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .ok()?;
        chdir(shared).ok()?;
        Some(Self {
            length: shared.len(),
            previous,
        })
    }

    pub fn leave(self) -> Result<(), Errno> {
        fchdir(&self.previous)
    }
}
