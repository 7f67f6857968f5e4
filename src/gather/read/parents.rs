//! Opens each directory of a tree from its parent.
//!
//! A path would be walked again from its start, which takes time in proportion to the depth, and
//! follows any link that has taken a directory's place meanwhile. So the latest parents are held
//! open. A parent that has been closed is reached again by `..` from below, or else name by name
//! from its operand.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex};

use rustix::fd::{AsFd, BorrowedFd, OwnedFd};
use rustix::fs::{AtFlags, CWD, OFlags, Statx, StatxFlags};
use rustix::io::Errno;

use crate::bytes::path;
use crate::entry::Identity;
use crate::gather::directory::{Ancestor, Place};
use crate::gather::engine::policy::walkers::parents_to_hold;
use crate::gather::mount::device_of;
use crate::sys::file;
use crate::sys::location::{self, PATH_MAX, open_directory_at};
use crate::sys::process::{self, PLENTY_OF_DESCRIPTORS};
use crate::sys::thread::lock;

type Held = (Arc<Ancestor>, Arc<OwnedFd>);

pub struct Parents {
    /// The open directories, with the most recently used at the back.
    held: Mutex<VecDeque<Held>>,
    most: LazyLock<usize>,
    follows_links: bool,
}

impl Parents {
    pub fn new(follows_links: bool) -> Self {
        Self {
            held: Mutex::default(),
            most: LazyLock::new(|| {
                parents_to_hold(process::free_descriptors::<PLENTY_OF_DESCRIPTORS>())
            }),
            follows_links,
        }
    }

    /// Keeps a directory open for opening its subdirectories.
    pub fn hold(&self, directory: Arc<Ancestor>, descriptor: Arc<OwnedFd>) {
        let most = *self.most;
        let mut held = lock(&self.held);
        held.push_back((directory, descriptor));
        let oldest = if held.len() > most {
            held.pop_front()
        } else {
            None
        };
        // The lock is released first, because closing can take a round trip to a server.
        drop(held);
        drop(oldest);
    }

    pub fn release_all(&self) {
        lock(&self.held).clear();
    }

    /// Opens a directory for reading.
    pub fn open(&self, place: &Place) -> Result<OwnedFd, Errno> {
        // With -L the whole path is opened, to hit the kernel's limit on links in one path as GNU
        // ls does. So is a path from `--from-paths`, which may lead through a link.
        let goes_by_path =
            (self.follows_links || place.given.is_some()) && place.path.bytes().len() < PATH_MAX;
        let Some(parent) = place.parent.as_ref().filter(|_| !goes_by_path) else {
            return match location::open_directory(&place.path.bytes(), OFlags::RDONLY) {
                // `--from-paths` gives the names, so the directory need not be readable.
                Err(Errno::ACCESS) if place.given.is_some() => {
                    location::open_directory(&place.path.bytes(), OFlags::PATH)
                }
                opened => opened,
            };
        };
        let opened = self.reach(parent).and_then(|descriptor| {
            open_directory_at(
                descriptor.as_fd(),
                &place.name(),
                self.flags(OFlags::RDONLY),
            )
        });
        match opened {
            Err(Errno::MFILE | Errno::NFILE) => self.open_with_one_descriptor(place, parent),
            opened => opened,
        }
    }

    /// Stats a directory that could not be opened.
    pub fn stat(&self, place: &Place) -> Result<Statx, Errno> {
        let parent = place
            .parent
            .as_ref()
            .map(|parent| self.reach(parent))
            .transpose()?;
        let start = parent.as_ref().map_or(CWD, |descriptor| descriptor.as_fd());
        let flags = file::stat_flags(self.follows_links || parent.is_none());
        let name = [&*place.name(), b"\0"].concat();
        file::stat(
            start,
            file::c_path(&name),
            flags,
            StatxFlags::INO | StatxFlags::BLOCKS,
        )
    }

    fn flags(&self, access: OFlags) -> OFlags {
        if self.follows_links {
            access
        } else {
            access | OFlags::NOFOLLOW
        }
    }

    fn reach(&self, wanted: &Arc<Ancestor>) -> Result<Arc<OwnedFd>, Errno> {
        let mut held = lock(&self.held);
        let index = held.iter().rposition(|(one, _)| Arc::ptr_eq(one, wanted));
        if let Some(found) = index.and_then(|index| held.remove(index)) {
            held.push_back(found.clone());
            return Ok(found.1);
        }
        let others = held.clone();
        drop(held);
        let descriptor = match climb(wanted, &others) {
            Some(descriptor) => Arc::new(descriptor),
            None => self.descend(wanted, &others)?,
        };
        self.hold(wanted.clone(), descriptor.clone());
        Ok(descriptor)
    }

    /// Opens `wanted` name by name, from the nearest ancestor that is held open, or else from the
    /// operand.
    fn descend(&self, wanted: &Ancestor, held: &VecDeque<Held>) -> Result<Arc<OwnedFd>, Errno> {
        let mut names = Vec::new();
        let mut step = wanted;
        let mut reached = loop {
            if let Some((_, found)) = held.iter().find(|(one, _)| std::ptr::eq(&**one, step)) {
                break found.clone();
            }
            let Some(parent) = &step.parent else {
                let operand = location::open_directory(&step.name, OFlags::PATH)?;
                if identity_at(operand.as_fd(), b"") != Ok(step.identity) {
                    return Err(Errno::NOENT);
                }
                break Arc::new(operand);
            };
            names.push(&step.name);
            step = parent;
        };
        for name in names.into_iter().rev() {
            let next = open_directory_at(reached.as_fd(), name, self.flags(OFlags::PATH))?;
            reached = Arc::new(next);
        }
        Ok(reached)
    }

    /// Opens a directory with only one free descriptor, which is all that GNU ls needs. The whole
    /// path is opened, and the parent is verified afterwards.
    fn open_with_one_descriptor(&self, place: &Place, parent: &Ancestor) -> Result<OwnedFd, Errno> {
        self.release_all();
        let opened = location::open_directory(&place.path.bytes(), self.flags(OFlags::RDONLY))?;
        // Without search permission, the directory's `..` cannot be looked up.
        let above = identity_at(opened.as_fd(), b"..")
            .or_else(|_| identity_at(CWD, path::split(&place.path.bytes()).0));
        if self.follows_links || above == Ok(parent.identity) {
            Ok(opened)
        } else {
            Err(Errno::NOENT)
        }
    }
}

/// Opens `wanted` by `..` from the nearest open directory below it, if `..` still leads there.
fn climb(wanted: &Ancestor, held: &VecDeque<Held>) -> Option<OwnedFd> {
    /// More levels of `..` would not fit in one path.
    const MOST_LEVELS: usize = 1000;
    let levels_from = |(below, descriptor): &'_ Held| {
        let levels = below.depth.checked_sub(wanted.depth)?;
        let above = below.lineage().take(MOST_LEVELS).nth(levels)?;
        std::ptr::eq(above, wanted).then(|| (levels, descriptor.clone()))
    };
    let (levels, below) = held
        .iter()
        .filter_map(levels_from)
        .min_by_key(|way| way.0)?;
    let found = open_directory_at(below.as_fd(), &b"../".repeat(levels), OFlags::PATH).ok()?;
    (identity_at(found.as_fd(), b"") == Ok(wanted.identity)).then_some(found)
}

fn identity_at(start: BorrowedFd<'_>, path: &[u8]) -> Result<Identity, Errno> {
    let path = [path, b"\0"].concat();
    let flags = AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC;
    let status = file::stat(start, file::c_path(&path), flags, StatxFlags::INO)?;
    Ok((device_of(&status), status.stx_ino))
}
