//! What is known about files. Data only: `gather` fills it in, and `sort` and `render` read it.
//!
//! The lifetime is that of the arena. The types are layered so that a million names cost little: an
//! [`Entry`] for every file, [`Details`] after a stat, and [`Extras`] for rarely needed metadata.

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
pub use sums::{Measure, Part, Sums, Tally};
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
    /// Set once a stat has been tried. If the stat failed, only the extras and the time to sort by
    /// are valid.
    pub stat: Option<&'a Details<'a>>,
    pub verdict: Verdict,
    /// Without a stat, only the type is set, and only if `d_type` gave one.
    pub mode: Mode,
    /// The mode of a link's target, if the target had a stat and exists.
    pub target_mode: Mode,
    pub state: State,
    pub git: GitStatus,
}

#[derive(Clone, Copy)]
pub struct Details<'a> {
    pub inode: u64,
    pub size: u64,
    /// The allocated size, in 512-byte blocks.
    pub blocks: u64,
    /// The time that is shown or sorted by.
    pub time: Timestamp,
    pub links: u32,
    pub common: &'a Common<'a>,
}

/// The metadata that neighbouring files usually have in common, so that many share one copy.
#[derive(Clone, Copy)]
pub struct Common<'a> {
    pub user: u32,
    pub group: u32,
    /// The device that holds the file (`st_dev`).
    pub device: u64,
    /// A link's text. It is not in `Extras`, because links are too common to allocate those for
    /// each.
    pub link_target: Option<&'a [u8]>,
    pub extras: Option<&'a Extras<'a>>,
}

#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// A device's major and minor numbers.
    pub device_numbers: [u32; 2],
    pub security_label: Option<&'a [u8]>,
    pub has_capabilities: bool,
    /// The error that left the file's metadata incomplete.
    pub error: Option<Errno>,
    /// Why a link could not be followed, although it may not be broken. GNU ls does not report
    /// this.
    pub target_error: Option<Errno>,
    /// Each system call on the file that failed, with its error.
    pub failures: &'a [(Failure, Errno)],
    /// The real path, where it is not simply the directory's real path and the name.
    pub real_path: Option<&'a [u8]>,
    /// All four times, in the order of `TimeField`.
    pub times: Option<&'a [Timestamp; 4]>,
    pub lookups: Option<&'a Lookups<'a>>,
}

/// The metadata that only lsr's own options ask for.
#[derive(Clone, Copy, Default)]
pub struct Lookups<'a> {
    pub attributes: &'a [Attribute<'a>],
    /// Set if the file is the root of a mount.
    pub mount: Option<Mount<'a>>,
    /// The flags that chattr sets. `None` if the kernel cannot tell.
    pub flags: Option<StatxAttributes>,
    /// How many entries a directory has.
    pub entries: Option<Result<u64, Errno>>,
    /// Set if the file is the top of a git work tree.
    pub repository: Option<Repository<'a>>,
    /// The last commit that touched the file.
    pub commit: Option<&'static Commit>,
    /// The lines added and removed, if git tracks the file.
    pub lines: Option<[u64; 2]>,
    /// The facts that git failed to give, out of `COMMIT` and `DIFF`.
    pub unanswered: Facts,
    /// The old path of a file that was renamed, from the top of its work tree.
    pub renamed_from: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Attribute<'a> {
    pub name: &'a [u8],
    /// `None` if the value could not be read.
    pub value: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mount<'a> {
    pub source: &'a [u8],
    pub file_system: &'a [u8],
    /// The mount options, separated by commas.
    pub options: &'a [u8],
}

const _: () = assert!(size_of::<Entry<'_>>() <= 32 && size_of::<Details<'_>>() <= 48);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// The file exists, as far as is known. Only such a file has a mark, which keeps this to a byte.
    Present(Mark),
    StatFailed,
    /// The file is deleted, and only git still knows its name.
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
            stat: None,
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
        self.stat.filter(|_| self.is_present())
    }

    pub fn extras(&self) -> Option<&'a Extras<'a>> {
        self.stat?.common.extras
    }

    pub fn lookups(&self) -> Option<&'a Lookups<'a>> {
        self.extras()?.lookups
    }

    pub fn attributes(&self) -> &'a [Attribute<'a>] {
        self.lookups().map_or(&[], |lookups| lookups.attributes)
    }

    pub fn security_label(&self) -> Option<&'a [u8]> {
        self.extras()?.security_label
    }

    pub fn link_target(&self) -> Option<&'a [u8]> {
        self.stat?.common.link_target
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

    /// One of the file's times. If the request named only one time, the details hold it in place of
    /// the extras.
    pub fn time(&self, which: TimeField) -> Option<Timestamp> {
        let all = self.extras().and_then(|extras| extras.times);
        self.details()
            .map(|details| all.map_or(details.time, |all| all[which as usize]))
    }

    /// Changes the entry's extras. Other entries may share the details, so this entry gets a copy.
    /// An entry without a stat gets blank details, which nothing then reads.
    pub fn amend_extras(&mut self, arena: &Member<'a>, change: &dyn Fn(&mut Extras<'a>)) {
        let details = *self.stat.unwrap_or(&Details::BLANK);
        let mut extras = self.extras().copied().unwrap_or_default();
        change(&mut extras);
        let common = arena.alloc(Common {
            extras: Some(arena.alloc(extras)),
            ..*details.common
        });
        self.stat = Some(arena.alloc(Details { common, ..details }));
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

    /// The details of a file whose stat failed.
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
