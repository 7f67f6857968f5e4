//! What is known about files. Data only: `gather` fills it in, and `sort` and `render` read it.
//!
//! The lifetime is that of the arena. The types are layered so that a million names cost little:
//! an [`Entry`] for every file, [`Details`] if it was examined, and [`Extras`] for the rare rest.

mod copy;
mod git;
mod listing;
mod mode;
mod sums;
mod timestamp;
mod unknown;
mod verdict;

pub use git::{Commit, GitStatus, Repository, Upstream};
pub use listing::{Failure, Listing, Problem};
pub use mode::Mode;
pub use sums::{Measure, Sums, Tally};
pub use timestamp::Timestamp;
pub use unknown::{Unknown, means_broken_link};
pub use verdict::Verdict;

use crate::facts::{Facts, TimeField};

use bumpalo_herd::Member;
use rustc_hash::FxHashMap;
pub use rustix::fs::FileType;
use rustix::fs::StatxAttributes;
use rustix::io::Errno;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: &'a [u8],
    /// Set if the file was examined. If that failed, only its extras and its place in time mean
    /// anything.
    pub record: Option<&'a Details<'a>>,
    pub verdict: Verdict,
    /// Without details, only the type is set, and only if the directory gave one.
    pub mode: Mode,
    /// A link's target, if that was examined and exists.
    pub target_mode: Mode,
    pub state: State,
    pub git: GitStatus,
}

#[derive(Clone, Copy)]
pub struct Details<'a> {
    pub inode: u64,
    pub size: u64,
    /// Of 512 bytes each.
    pub blocks: u64,
    /// The one that is shown or sorted by.
    pub time: Timestamp,
    pub links: u32,
    pub common: &'a Common<'a>,
}

/// What is mostly the same for one file as for the next, so that many share one copy.
#[derive(Clone, Copy)]
pub struct Common<'a> {
    pub user: u32,
    pub group: u32,
    /// The one that holds the file.
    pub device: u64,
    /// Links are too many to give each its `Extras`.
    pub link_target: Option<&'a [u8]>,
    pub extras: Option<&'a Extras<'a>>,
}

#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// A device's major and minor numbers.
    pub device_numbers: [u32; 2],
    pub security_label: Option<&'a [u8]>,
    pub has_capabilities: bool,
    /// Why the file could not be examined in full.
    pub error: Option<Errno>,
    /// Why a link could not be followed, although it may not be broken. GNU ls keeps that to itself.
    pub target_error: Option<Errno>,
    /// Each step of examining it that failed.
    pub failures: &'a [(Failure, Errno)],
    /// Set where it is not simply the directory's real path and the name.
    pub real_path: Option<&'a [u8]>,
    /// In the order of `TimeField`.
    pub times: Option<&'a [Timestamp; 4]>,
    pub lookups: Option<&'a Lookups<'a>>,
}

/// What only lsr's own options ask about.
#[derive(Clone, Copy, Default)]
pub struct Lookups<'a> {
    pub attributes: &'a [Attribute<'a>],
    /// Set if the file is the root of a mount.
    pub mount: Option<Mount<'a>>,
    /// `None` if the kernel cannot tell.
    pub flags: Option<StatxAttributes>,
    /// How many entries a directory has.
    pub entries: Option<Result<u64, Errno>>,
    /// Set if the file is the top of a git work tree.
    pub repository: Option<Repository<'a>>,
    /// The last one that touched it.
    pub commit: Option<&'static Commit>,
    /// The lines added and removed, if git tracks it.
    pub lines: Option<[u64; 2]>,
    /// Which of the last commit and the lines git failed to give.
    pub unanswered: Facts,
    /// The old path of a file that was renamed, from the top of its work tree.
    pub renamed_from: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Attribute<'a> {
    pub name: &'a [u8],
    /// `None` if it could not be read.
    pub value: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mount<'a> {
    pub source: &'a [u8],
    pub file_system: &'a [u8],
    /// With commas between them.
    pub options: &'a [u8],
}

const _: () = assert!(size_of::<Entry<'_>>() <= 32 && size_of::<Details<'_>>() <= 48);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// The file exists, as far as is known. Only such a file has a mark, which keeps this to a byte.
    Present(Mark),
    StatFailed,
    /// Only git still knows the name.
    Deleted,
}

/// The character after the permissions.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Mark {
    #[default]
    None = b' ',
    Acl = b'+',
    SecurityLabel = b'.',
    Unknown = b'?',
}

/// The names of the users and groups met so far. `None` means that an id has no name.
#[derive(Default)]
pub struct Owners {
    pub users: OwnerNames,
    pub groups: OwnerNames,
}

/// A file's device and inode.
pub type Identity = (u64, u64);

pub type OwnerNames = FxHashMap<u32, Option<Vec<u8>>>;

impl<'a> Entry<'a> {
    pub fn new(name: &'a [u8], mode: Mode) -> Self {
        Self {
            name,
            record: None,
            verdict: Verdict::ALL,
            mode,
            target_mode: Mode::UNKNOWN,
            state: State::Present(Mark::None),
            git: GitStatus::NONE,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.state == State::StatFailed
    }

    pub fn is_deleted(&self) -> bool {
        self.state == State::Deleted
    }

    pub fn is_present(&self) -> bool {
        matches!(self.state, State::Present(_))
    }

    pub fn mark(&self) -> Mark {
        match self.state {
            State::Present(mark) => mark,
            State::StatFailed | State::Deleted => Mark::None,
        }
    }

    pub fn is_shown(&self) -> bool {
        self.verdict.contains(Verdict::SHOWN)
    }

    pub fn is_match(&self) -> bool {
        self.verdict.contains(Verdict::MATCHED)
    }

    pub fn details(&self) -> Option<&'a Details<'a>> {
        self.record.filter(|_| self.is_present())
    }

    pub fn extras(&self) -> Option<&'a Extras<'a>> {
        self.record?.common.extras
    }

    pub fn lookups(&self) -> Option<&'a Lookups<'a>> {
        self.extras()?.lookups
    }

    pub fn attributes(&self) -> &'a [Attribute<'a>] {
        self.lookups().map_or(&[], |lookups| lookups.attributes)
    }

    pub fn link_target(&self) -> Option<&'a [u8]> {
        self.record?.common.link_target
    }

    /// What the file alone adds to a total. `None` if its stat failed.
    pub fn sums(&self) -> Option<Sums> {
        let Some(details) = self.details() else {
            return self.is_deleted().then(Sums::default);
        };
        Some(match self.verdict.contains(Verdict::COUNTED) {
            false => Sums::default(),
            true if self.mode.is_directory() => Sums::of_directory(details.blocks),
            true => Sums::of_file(details),
        })
    }

    /// One of the times that have been asked for. If that was only one, it is in the details.
    pub fn time(&self, which: TimeField) -> Option<Timestamp> {
        let all = self.extras().and_then(|extras| extras.times);
        self.details()
            .map(|details| all.map_or(details.time, |all| all[which as usize]))
    }

    /// Changes the extras. Other entries may share the record, so this one gets a copy. Without a
    /// stat it gets blank details, which nothing then asks for.
    pub fn amend_extras(&mut self, arena: &Member<'a>, change: &dyn Fn(&mut Extras<'a>)) {
        let details = *self.record.unwrap_or(&Details::BLANK);
        let mut extras = self.extras().copied().unwrap_or_default();
        change(&mut extras);
        let common = arena.alloc(Common {
            extras: Some(arena.alloc(extras)),
            ..*details.common
        });
        self.record = Some(arena.alloc(Details { common, ..details }));
    }

    pub fn amend_lookups(&mut self, arena: &Member<'a>, change: &dyn Fn(&mut Lookups<'a>)) {
        self.amend_extras(arena, &|extras| {
            let mut lookups = extras.lookups.copied().unwrap_or_default();
            change(&mut lookups);
            extras.lookups = Some(arena.alloc(lookups));
        });
    }
}

impl Details<'_> {
    pub fn identity(&self) -> Identity {
        (self.common.device, self.inode)
    }

    /// Stands for a file that could not be examined.
    pub const BLANK: Self = Self {
        inode: 0,
        size: 0,
        blocks: 0,
        time: Timestamp {
            seconds: 0,
            nanoseconds: 0,
        },
        links: 0,
        common: &Common {
            user: 0,
            group: 0,
            device: 0,
            link_target: None,
            extras: None,
        },
    };
}
