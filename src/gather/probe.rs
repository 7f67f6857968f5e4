//! Examining one file: its status, then whatever that shows to be needed.
//!
//! The calls follow one another. Sent together, a stat and an attribute query would fight over one
//! cold inode, and only the stat can tell which attributes are worth asking for.

use std::ffi::CStr;

use rustix::fs::{self, Statx, StatxFlags, StatxTimestamp};
use rustix::io::{Errno, retry_on_intr};

use super::needs::Needs;
use super::real_path;
use crate::config::Follow;
use crate::entry::{Details, Failure, FileType, Mark, Mode, Timestamp};
use crate::sys::engine::{Call, Reply, Task};
use crate::sys::file;

const ACCESS_ACL: &CStr = c"system.posix_acl_access";
const DEFAULT_ACL: &CStr = c"system.posix_acl_default";
const NFS4_ACL: &CStr = c"system.nfs4_acl";
const CAPABILITIES: &CStr = c"security.capability";
pub const SECURITY_LABEL: &CStr = c"security.selinux";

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

/// The errors by which a file system says that it has no such attributes at all.
fn is_unsupported(error: Errno) -> bool {
    matches!(error, Errno::NOTSUP | Errno::NOSYS | Errno::INVAL | Errno::BUSY)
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
        let time =
            |time: &StatxTimestamp| Timestamp { seconds: time.tv_sec, nanoseconds: time.tv_nsec as i32 };
        let has_birth = status.stx_mask & StatxFlags::BTIME.bits() != 0;
        let birth = if has_birth { time(&status.stx_btime) } else { Timestamp::UNKNOWN };
        let times = [time(&status.stx_atime), time(&status.stx_ctime), time(&status.stx_mtime), birth];
        self.details = Some(Details {
            inode: status.stx_ino,
            size: status.stx_size,
            blocks: status.stx_blocks,
            time: times[self.needs.time as usize],
            links: status.stx_nlink,
            user: status.stx_uid,
            group: status.stx_gid,
            extras: None,
        });
        (self.mode, self.device) = (Mode(status.stx_mode), device_of(status));
        if self.mode.is_device() {
            self.rare().device = [status.stx_rdev_major, status.stx_rdev_minor];
        }
        if self.needs.all_times {
            self.rare().times = Some(times);
        }
        self.steps = self.steps_after_status();
    }

    fn steps_after_status(&self) -> u16 {
        let Self { needs, context, .. } = self;
        let kind = self.mode.kind();
        let is_link = kind == FileType::Symlink;
        let may_have_acl = needs.marks && !is_link && context.device_without_acls != Some(self.device);
        let may_have_label = needs.marks && (context.expect_labels || context.list_attributes);
        let attributes = only_if(may_have_acl, step::ACCESS_ACL | only_if(context.list_attributes, step::NFS4_ACL))
            | only_if(may_have_acl && kind == FileType::Directory, step::DEFAULT_ACL)
            // The ring's query would follow a link.
            | only_if(needs.labels || (may_have_label && is_link), step::READ_LABEL)
            | only_if(may_have_label && !needs.labels && !is_link, step::HAS_LABEL)
            | only_if(needs.capabilities && kind == FileType::RegularFile, step::CAPABILITIES);
        let may_follow = context.is_operand && needs.follow == Follow::OperandsToDirectories;
        attributes
            | only_if(context.list_attributes && attributes.count_ones() > 1, step::LIST_ATTRIBUTES)
            | only_if(is_link && may_follow, step::STAT_IF_DIRECTORY)
            | only_if(is_link && needs.link_texts, step::READ_LINK)
    }

    fn on_attribute(&mut self, step: u16, found: Result<(), Errno>) {
        match (step, found) {
            (step::CAPABILITIES, Ok(())) => self.rare().has_capabilities = true,
            (step::HAS_LABEL | step::READ_LABEL, Ok(())) if self.mark != Mark::Acl => {
                self.mark = Mark::SecurityLabel
            }
            (step::HAS_LABEL | step::READ_LABEL | step::CAPABILITIES, _) | (_, Err(Errno::NODATA)) => {}
            (_, Ok(())) => (self.mark, self.steps) = (Mark::Acl, self.steps & !step::ACLS),
            (step::ACCESS_ACL, Err(error)) if is_unsupported(error) => {
                self.steps = self.steps & !step::ACLS | step::NFS4_ACL;
            }
            (step::NFS4_ACL, Err(error)) if is_unsupported(error) => {
                self.rare().device_without_acls = Some(self.device)
            }
            (_, Err(error)) => {
                self.steps &= !step::ATTRIBUTES;
                if matches!(error, Errno::ACCESS | Errno::NOENT) {
                    self.mark = Mark::Unknown;
                } else if !is_unsupported(error) && (self.needs.marks || self.needs.labels) {
                    self.fail(Failure::ReadAttributes, error);
                }
            }
        }
    }

    fn make_own_call(&mut self, step: u16) {
        let mut buffer = [0; 1024];
        match step {
            step::RESOLVE => match real_path::resolve(self.path_bytes()) {
                Ok(path) => self.rare().real_path = Some(path),
                Err(error) => self.fail(Failure::Resolve, error),
            },
            step::LIST_ATTRIBUTES => self.list_attributes(&mut buffer),
            step::NFS4_ACL => {
                let found = match file::attribute(file::c_path(&self.path), NFS4_ACL, true, &mut buffer) {
                    Ok(length) if is_trivial_nfs4_acl(&buffer[..length]) => Err(Errno::NODATA),
                    Ok(_) | Err(Errno::RANGE) => Ok(()),
                    Err(error) => Err(error),
                };
                self.on_attribute(step, found);
            }
            step::READ_LABEL => {
                let label =
                    file::attribute(file::c_path(&self.path), SECURITY_LABEL, self.follow, &mut buffer);
                let text = label.ok().and_then(|length| buffer[..length].split(|&byte| byte == 0).next());
                if let Some(text) = text.filter(|text| !text.is_empty()) {
                    self.rare().security_label = Some(text.to_vec());
                    self.on_attribute(step, Ok(()));
                }
            }
            _ => match file::link_target(self.path_bytes()) {
                Ok(target) => {
                    self.rare().link_target = Some(target);
                    self.steps |= only_if(self.needs.link_targets, step::STAT_TARGET);
                }
                Err(error) => self.fail(Failure::ReadLink, error),
            },
        }
    }

    fn list_attributes(&mut self, buffer: &mut [u8]) {
        let path = file::c_path(&self.path);
        let listed = retry_on_intr(|| {
            if self.follow { fs::listxattr(path, &mut *buffer) } else { fs::llistxattr(path, &mut *buffer) }
        });
        let names = match listed {
            Ok(length) => buffer[..length].split(|&byte| byte == 0),
            // The list is long, so each attribute is asked for by name.
            Err(Errno::RANGE | Errno::TOOBIG) => return self.steps &= !step::NFS4_ACL,
            Err(error) => return self.on_attribute(step::LIST_ATTRIBUTES, Err(error)),
        };
        let steps_by_name = [
            (ACCESS_ACL, step::ACCESS_ACL),
            (DEFAULT_ACL, step::DEFAULT_ACL),
            (NFS4_ACL, step::NFS4_ACL),
            (SECURITY_LABEL, step::HAS_LABEL | step::READ_LABEL),
            (CAPABILITIES, step::CAPABILITIES),
        ];
        for (wanted, steps) in steps_by_name {
            self.steps &= !only_if(!names.clone().any(|name| name == wanted.to_bytes()), steps);
        }
    }
}

/// On NFSv4 every file has an ACL. It is trivial if it says no more than the mode does: at most one
/// allowing and one denying entry each for the owner, the group and everyone.
fn is_trivial_nfs4_acl(mut acl: &[u8]) -> bool {
    fn word(bytes: &mut &[u8]) -> Option<usize> {
        Some(u32::from_be_bytes(*bytes.split_off(..4)?.first_chunk()?) as usize)
    }
    const NAMES_A_GROUP: usize = 0x40;
    let mut check = || {
        let mut seen = 0;
        for _ in 0..word(&mut acl)? {
            let (kind, flags, _mask, length) =
                (word(&mut acl)?, word(&mut acl)?, word(&mut acl)?, word(&mut acl)?);
            let who = &acl.split_off(..length.checked_next_multiple_of(4)?)?[..length];
            let class = ["OWNER@", "GROUP@", "EVERYONE@"].iter().position(|class| class.as_bytes() == who)?;
            let bit = (kind <= 1 && flags & !NAMES_A_GROUP == 0).then(|| 1 << (2 * class + kind))?;
            seen = (seen & bit == 0).then_some(seen | bit)?;
        }
        Some(())
    };
    check().is_some()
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
            step::STAT => Call::Stat { follow: self.follow, mask: self.needs.mask },
            step::STAT_IF_DIRECTORY => Call::Stat { follow: true, mask: self.needs.mask },
            step::STAT_TARGET => Call::Stat { follow: true, mask: StatxFlags::TYPE | StatxFlags::MODE },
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

#[cfg(test)]
mod tests {
    fn acl(entries: &[(u32, &str)]) -> Vec<u8> {
        let mut bytes = (entries.len() as u32).to_be_bytes().to_vec();
        for &(kind, who) in entries {
            bytes.extend([kind, 0, 0x1f, who.len() as u32].map(u32::to_be_bytes).concat());
            bytes.extend(who.as_bytes());
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        bytes
    }

    #[test]
    fn an_nfs4_acl_is_trivial_only_if_the_mode_says_it_all() {
        assert!(super::is_trivial_nfs4_acl(&acl(&[
            (1, "OWNER@"),
            (0, "OWNER@"),
            (0, "GROUP@"),
            (0, "EVERYONE@")
        ])));
        assert!(!super::is_trivial_nfs4_acl(&acl(&[(0, "OWNER@"), (0, "1000")])));
        assert!(!super::is_trivial_nfs4_acl(&acl(&[(0, "OWNER@"), (0, "OWNER@")])));
        assert!(!super::is_trivial_nfs4_acl(&acl(&[(0, "OWNER@")])[..10]));
    }
}
