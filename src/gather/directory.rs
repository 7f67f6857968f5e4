//! Opening and reading one directory, on whichever thread the engine picks.

use std::ffi::CString;
use std::mem::MaybeUninit;

use rustix::fd::{AsFd, OwnedFd};
use rustix::fs::{AtFlags, RawDir, StatxFlags};
use rustix::io::Errno;

use super::needs::Needs;
use super::probe::device_of;
use super::statfs::Volume;
use super::{git, real_path};
use crate::entry::{Failure, FileType, Listing, Mode};
use crate::sys::engine::{Call, Reply, Task};
use crate::sys::file;
use crate::text::path;

/// The buffer of one `getdents64`.
const BLOCK: usize = 32 << 10;

/// A directory to be listed.
#[derive(Clone)]
pub struct Place {
    pub path: CString,
    pub is_operand: bool,
    /// The real path and the parent's work tree, if the parent's listing tells them.
    inherited: Option<(Vec<u8>, Option<usize>)>,
}

impl Place {
    pub fn new(path: Vec<u8>, is_operand: bool) -> Self {
        // Neither an argument nor a name can hold a NUL.
        Self {
            path: CString::new(path).unwrap_or_default(),
            is_operand,
            inherited: None,
        }
    }

    /// A subdirectory. Unless its name may be a link, its real path follows from its parent's.
    pub fn inside(parent: &Listing<'_>, name: &[u8], may_be_link: bool) -> Self {
        let real_path = parent
            .real_path
            .filter(|_| !may_be_link)
            .map(|real_path| path::join(real_path, name));
        let work_tree = parent.work_tree.filter(|_| name != b".git");
        Self {
            inherited: real_path.map(|real_path| (real_path, work_tree)),
            ..Self::new(path::join(parent.path, name), false)
        }
    }
}

/// How a directory is to be read.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub needs: Needs,
    /// The latest file system, which this directory is probably on too.
    pub likely_volume: Option<Volume>,
    /// The task stops once it holds this many bytes of names. The main thread reads the rest.
    pub byte_limit: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Closed,
    Opened,
    /// The task is done, and the main thread reads on.
    PartlyRead,
    Ended,
}

pub struct Directory {
    pub(super) place: Place,
    /// Its place among those that are read together.
    pub(super) rank: usize,
    plan: Plan,
    stage: Stage,
    /// Closed as early as can be, so that neither depth nor breadth runs out of descriptors.
    descriptor: Option<OwnedFd>,
    /// Names not yet taken. Each follows two bytes of mode and two of length.
    records: Vec<u8>,
    pub(super) record_count: usize,
    pub(super) identity: Option<(u64, u64)>,
    pub(super) volume: Option<Volume>,
    pub(super) real_path: Option<Result<Vec<u8>, Errno>>,
    /// The length of the part of the real path that is the top of a git work tree.
    pub(super) work_tree: Option<usize>,
    pub(super) failure: Option<(Failure, Errno)>,
}

impl Directory {
    pub(super) fn new(place: Place, rank: usize, plan: Plan) -> Self {
        Self {
            place,
            rank,
            plan,
            stage: Stage::Closed,
            descriptor: None,
            records: Vec::new(),
            record_count: 0,
            identity: None,
            volume: None,
            real_path: None,
            work_tree: None,
            failure: None,
        }
    }

    pub fn has_more(&self) -> bool {
        self.stage != Stage::Ended
    }

    /// Gives `take` each name read so far, with its type if the directory tells.
    pub(super) fn drain(&mut self, mut take: impl FnMut(&[u8], Mode)) {
        let mut rest = &self.records[..];
        while let Some((&[mode_low, mode_high, length_low, length_high], after)) =
            rest.split_first_chunk()
        {
            let name;
            (name, rest) = after.split_at(u16::from_le_bytes([length_low, length_high]).into());
            take(name, Mode(u16::from_le_bytes([mode_low, mode_high])));
        }
        self.records.clear();
        self.record_count = 0;
    }

    /// Makes one `getdents64`, and closes the directory at its end or on an error.
    pub(super) fn read_block(&mut self) {
        self.read(BLOCK);
    }

    fn read(&mut self, size: usize) {
        let Some(descriptor) = self.descriptor.as_ref().filter(|_| self.has_more()) else {
            return;
        };
        let mut buffer = [MaybeUninit::uninit(); BLOCK];
        let mut block = RawDir::new(descriptor, &mut buffer[..size]);
        loop {
            match block.next() {
                Some(Ok(entry)) => {
                    let name = entry.file_name().to_bytes();
                    let header =
                        u32::from(Mode::of_type(entry.file_type()).0) | (name.len() as u32) << 16;
                    self.records.extend_from_slice(&header.to_le_bytes());
                    self.records.extend_from_slice(name);
                    self.record_count += 1;
                }
                Some(Err(Errno::INTR)) => continue,
                // A directory that has been removed is simply empty.
                None | Some(Err(Errno::NOENT)) => break,
                Some(Err(error)) => {
                    self.failure = Some((Failure::ReadDirectory, error));
                    break;
                }
            }
            if block.is_buffer_empty() {
                return;
            }
        }
        self.stage = Stage::Ended;
        self.descriptor
            .take_if(|_| !self.volume.is_some_and(|volume| volume.is_proc));
    }

    fn identify(&mut self) -> Result<(), Errno> {
        let (
            Some(descriptor),
            Plan {
                needs,
                likely_volume,
                ..
            },
        ) = (&self.descriptor, &self.plan)
        else {
            return Ok(());
        };
        // Only loop detection is worth a trip to a server. The device is known without one.
        let flags = if needs.identities {
            AtFlags::EMPTY_PATH
        } else {
            AtFlags::EMPTY_PATH | AtFlags::STATX_DONT_SYNC
        };
        let status = file::stat(descriptor.as_fd(), c"", flags, StatxFlags::INO)?;
        let device = device_of(&status);
        self.identity = Some((device, status.stx_ino));
        let known = likely_volume.filter(|volume| volume.device == device);
        self.volume =
            Some(known.unwrap_or_else(|| Volume::of(descriptor.as_fd(), device, needs.marks)));
        Ok(())
    }

    fn locate(&mut self, needs_work_tree: bool) {
        let (real_path, outer) = match self.place.inherited.clone() {
            Some((real_path, outer)) => (Ok(real_path), Some(outer)),
            None => (real_path::resolve(self.place.path.as_bytes()), None),
        };
        self.work_tree = match (&real_path, outer) {
            (Ok(path), Some(outer)) if needs_work_tree => {
                git::is_work_tree(path).then_some(path.len()).or(outer)
            }
            (Ok(path), None) if needs_work_tree => git::find_work_tree(path),
            _ => None,
        };
        self.real_path = Some(real_path);
    }

    fn read_first_part(&mut self) {
        let needs = self.plan.needs;
        if (needs.identities || needs.examines(FileType::Unknown))
            && let Err(error) = self.identify()
            && needs.identities
        {
            (self.failure, self.descriptor) = (Some((Failure::IdentifyDirectory, error)), None);
            return;
        }
        self.stage = Stage::PartlyRead;
        if needs.real_paths || needs.git {
            self.locate(needs.git);
        }
        while self.has_more() && self.records.len() < self.plan.byte_limit {
            self.read(BLOCK.min(2 * self.plan.byte_limit));
        }
    }
}

impl Task for Directory {
    const GRAIN: usize = 4;
    const SUITS_RING: bool = false;

    fn path(&self) -> &[u8] {
        self.place.path.as_bytes_with_nul()
    }

    fn next_call(&self) -> Option<Call> {
        match self.stage {
            Stage::Closed => Some(Call::OpenDirectory),
            Stage::Opened => Some(Call::Own),
            Stage::PartlyRead | Stage::Ended => None,
        }
    }

    fn accept(&mut self, reply: Reply<'_>) {
        self.stage = Stage::Ended;
        match reply {
            Reply::Opened(Ok(descriptor)) => {
                (self.descriptor, self.stage) = (Some(descriptor), Stage::Opened)
            }
            Reply::Opened(Err(error)) => self.failure = Some((Failure::OpenDirectory, error)),
            _ => self.read_first_part(),
        }
    }

    fn afresh(&self) -> Self {
        Self::new(self.place.clone(), self.rank, self.plan)
    }
}
