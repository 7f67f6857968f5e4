//! Examining one file: its status, then whatever that shows to be needed.
//!
//! The calls follow one another. Sent together, a stat and an attribute query would fight over one
//! cold inode, and only the stat can tell which attributes are worth asking for.

mod attributes;
mod nfs4_acl;

use rustix::fs::{Statx, StatxFlags, StatxTimestamp};
use rustix::io::Errno;

use super::needs::Needs;
use super::real_path;
use crate::config::Follow;
use crate::entry::{Details, Failure, FileType, Mark, Mode, Timestamp};
use crate::sys::engine::{Call, Reply, Task};
use crate::sys::file;
pub use attributes::SECURITY_LABEL;
use attributes::{ACCESS_ACL, CAPABILITIES, DEFAULT_ACL};

/// Starting the ring or a thread costs about as much as this many local probes by plain calls.
pub const FEW_PROBES: usize = 48;

/// The steps, as bits. The lowest that is set comes next.
mod step {
    pub const RESOLVE: u16 = 1 << 0;
    pub const STAT: u16 = 1 << 1;
    /// An operand that is a link stands for its target if that is a directory.
    pub const STAT_IF_DIRECTORY: u16 = 1 << 2;
    /// One call that rules out most of the following ones. The ring does not offer it.
    pub const LIST_ATTRIBUTES: u16 = 1 << 3;
    pub const ACCESS_ACL: u16 = 1 << 4;
    pub const DEFAULT_ACL: u16 = 1 << 5;
    pub const NFS4_ACL: u16 = 1 << 6;
    pub const HAS_LABEL: u16 = 1 << 7;
    pub const READ_LABEL: u16 = 1 << 8;
    pub const CAPABILITIES: u16 = 1 << 9;
    pub const READ_LINK: u16 = 1 << 10;
    pub const STAT_TARGET: u16 = 1 << 11;

    pub const ACLS: u16 = ACCESS_ACL | DEFAULT_ACL | NFS4_ACL;
    pub const ATTRIBUTES: u16 = ACLS | HAS_LABEL | READ_LABEL | CAPABILITIES;
}

/// What is known about a file's surroundings before it is examined.
#[derive(Clone, Copy)]
pub struct Context {
    pub is_operand: bool,
    /// Ask for the list of attributes, as is cheapest by plain calls.
    pub list_attributes: bool,
    pub expect_labels: bool,
    pub device_without_acls: Option<u64>,
}

/// The results that few files have.
#[derive(Clone, Default)]
pub struct Rare {
    pub link_target: Option<Vec<u8>>,
    pub device: [u32; 2],
    pub security_label: Option<Vec<u8>>,
    pub real_path: Option<Vec<u8>>,
    pub has_capabilities: bool,
    pub times: Option<[Timestamp; 4]>,
    pub failures: Vec<(Failure, Errno)>,
    /// The file's device, if that turned out to have no ACLs.
    pub device_without_acls: Option<u64>,
}

#[derive(Clone)]
pub struct Probe {
    /// The indexes of the listing and of the entry.
    pub home: (usize, usize),
    /// Ends with a NUL.
    pub path: Vec<u8>,
    needs: Needs,
    context: Context,
    steps: u16,
    follow: bool,
    device: u64,

    pub details: Option<Details<'static>>,
    pub user: u32,
    pub group: u32,
    pub mode: Mode,
    pub target_mode: Mode,
    pub mark: Mark,
    pub rare: Option<Box<Rare>>,
}

pub fn device_of(status: &Statx) -> u64 {
    u64::from(status.stx_dev_major) << 32 | u64::from(status.stx_dev_minor)
}

fn only_if(wanted: bool, steps: u16) -> u16 {
    if wanted { steps } else { 0 }
}

impl Probe {
    pub fn new(
        home: (usize, usize),
        path: Vec<u8>,
        mode: Mode,
        resolve: bool,
        needs: Needs,
        context: Context,
    ) -> Self {
        Self {
            home,
            path,
            needs,
            context,
            steps: step::STAT | only_if(resolve, step::RESOLVE),
            follow: needs.follow == Follow::Always
                || (needs.follow == Follow::Operands && context.is_operand),
            device: 0,
            details: None,
            user: 0,
            group: 0,
            mode,
            target_mode: Mode::UNKNOWN,
            mark: Mark::None,
            rare: None,
        }
    }

    fn path_bytes(&self) -> &[u8] {
        &self.path[..self.path.len() - 1]
    }

    fn current_step(&self) -> u16 {
        self.steps & self.steps.wrapping_neg()
    }

    fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    fn fail(&mut self, failure: Failure, error: Errno) {
        self.rare().failures.push((failure, error));
    }

    fn on_status(&mut self, step: u16, status: Result<&Statx, Errno>) {
        match (step, status) {
            (step::STAT_TARGET, _) => {
                self.target_mode = status.map_or(Mode::UNKNOWN, |target| Mode(target.stx_mode))
            }
            (step::STAT, Ok(status)) => self.record(status),
            (_, Ok(target)) if Mode(target.stx_mode).is_directory() => {
                self.follow = true;
                self.record(target);
            }
            (step::STAT_IF_DIRECTORY, Ok(_) | Err(Errno::NOENT | Errno::LOOP)) | (_, Ok(_)) => {}
            (_, Err(error)) => {
                (self.details, self.steps) = (None, 0);
                self.fail(Failure::Access, error);
            }
        }
    }

    fn record(&mut self, status: &Statx) {
        let time = |time: &StatxTimestamp| Timestamp {
            seconds: time.tv_sec,
            nanoseconds: time.tv_nsec as i32,
        };
        let has_birth = status.stx_mask & StatxFlags::BTIME.bits() != 0;
        let birth = if has_birth {
            time(&status.stx_btime)
        } else {
            Timestamp::UNKNOWN
        };
        let times = [
            time(&status.stx_atime),
            time(&status.stx_ctime),
            time(&status.stx_mtime),
            birth,
        ];
        self.details = Some(Details {
            inode: status.stx_ino,
            size: status.stx_size,
            blocks: status.stx_blocks,
            time: times[self.needs.time as usize],
            links: status.stx_nlink,
            ..Details::BLANK
        });
        self.user = status.stx_uid;
        self.group = status.stx_gid;
        (self.mode, self.device) = (Mode(status.stx_mode), device_of(status));
        if self.mode.is_device() {
            self.rare().device = [status.stx_rdev_major, status.stx_rdev_minor];
        }
        if self.needs.all_times {
            self.rare().times = Some(times);
        }
        let is_link = self.mode.kind() == FileType::Symlink;
        let may_follow =
            self.context.is_operand && self.needs.follow == Follow::OperandsToDirectories;
        self.steps = self.attribute_steps()
            | only_if(is_link && may_follow, step::STAT_IF_DIRECTORY)
            | only_if(is_link && self.needs.link_texts, step::READ_LINK);
    }

    fn make_own_call(&mut self, step: u16) {
        match step {
            step::RESOLVE => match real_path::resolve(self.path_bytes()) {
                Ok(path) => self.rare().real_path = Some(path),
                Err(error) => self.fail(Failure::Resolve, error),
            },
            step::LIST_ATTRIBUTES => self.list_attributes(),
            step::NFS4_ACL => self.read_nfs4_acl(),
            step::READ_LABEL => self.read_label(),
            _ => match file::link_target(self.path_bytes()) {
                Ok(target) => {
                    self.rare().link_target = Some(target);
                    self.steps |= only_if(self.needs.link_targets, step::STAT_TARGET);
                }
                Err(error) => self.fail(Failure::ReadLink, error),
            },
        }
    }
}

/// Boxed, because the engine moves its tasks about.
impl Task for Box<Probe> {
    const GRAIN: usize = FEW_PROBES;
    const SUITS_RING: bool = true;

    fn path(&self) -> &[u8] {
        &self.path
    }

    fn next_call(&self) -> Option<Call> {
        Some(match self.current_step() {
            0 => return None,
            step::STAT => Call::Stat {
                follow: self.follow,
                mask: self.needs.mask,
            },
            step::STAT_IF_DIRECTORY => Call::Stat {
                follow: true,
                mask: self.needs.mask,
            },
            step::STAT_TARGET => Call::Stat {
                follow: true,
                mask: StatxFlags::TYPE | StatxFlags::MODE,
            },
            step::ACCESS_ACL => Call::HasAttribute(ACCESS_ACL),
            step::DEFAULT_ACL => Call::HasAttribute(DEFAULT_ACL),
            step::HAS_LABEL => Call::HasAttribute(SECURITY_LABEL),
            step::CAPABILITIES => Call::HasAttribute(CAPABILITIES),
            _ => Call::Own,
        })
    }

    fn accept(&mut self, reply: Reply<'_>) {
        let step = self.current_step();
        self.steps &= !step;
        match reply {
            Reply::Stat(status) => self.on_status(step, status),
            Reply::HasAttribute(found) => self.on_attribute(step, found),
            Reply::YourTurn | Reply::Opened(_) => self.make_own_call(step),
        }
    }

    fn afresh(&self) -> Self {
        self.clone()
    }
}
