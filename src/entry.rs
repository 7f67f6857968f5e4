//! What is known about files. Data only: `gather` fills it in, and `sort` and `render` read it.
//!
//! The lifetime is that of the arena. The types are layered so that a million names cost little:
//! an [`Entry`] for every file, [`Details`] if it was examined, and [`Extras`] for the rare rest.

use rustc_hash::FxHashMap;
pub use rustix::fs::FileType;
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
    pub mark: Mark,
    pub git: GitStatus,
}

bitflags::bitflags! {
    /// What a view does with an entry.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Verdict: u8 {
        /// It has a row, unless a later step cuts that.
        const SHOWN = 1 << 0;
        /// It is a directory whose entries could be shown, at any depth.
        const SEARCHED = 1 << 1;
        /// It is searched, and within the depth. So it gets a listing.
        const ENTERED = 1 << 2;
        /// It adds its own size to the totals.
        const COUNTED = 1 << 3;
        /// It is a directory whose entries could be counted.
        const MEASURED = 1 << 4;
        /// It could not be examined. That is no filter's choice, but an entry has no byte to spare.
        const FAILED = 1 << 7;
    }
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
    /// Each step of examining it that failed.
    pub failures: &'a [(Failure, Errno)],
    /// Set where it is not simply the directory's real path and the name.
    pub real_path: Option<&'a [u8]>,
    /// In the order of `TimeField`.
    pub times: Option<&'a [Timestamp; 4]>,
    pub lookups: Option<&'a Lookups<'a>>,
    /// The blocks of a directory and of all below it, if they were added up.
    pub usage: Option<u64>,
}

/// What only lsr's own options ask about.
#[derive(Clone, Copy, Default)]
pub struct Lookups<'a> {
    pub attributes: &'a [Attribute<'a>],
    /// Set if the file is the root of a mount.
    pub mount: Option<Mount<'a>>,
    /// How many entries a directory has, if it could be read.
    pub entries: Option<u64>,
    /// Set if the file is the top of a git work tree.
    pub repository: Option<Repository<'a>>,
}

#[derive(Clone, Copy)]
pub struct Repository<'a> {
    /// Or the start of the commit's name, if there is no branch. It is other people's text.
    pub branch: &'a [u8],
    /// The sum of the statuses in it.
    pub status: GitStatus,
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub name: &'a [u8],
    /// `None` if it could not be read.
    pub value: Option<&'a [u8]>,
}

#[derive(Clone, Copy)]
pub struct Mount<'a> {
    pub source: &'a [u8],
    pub file_system: &'a [u8],
}

const _: () = assert!(size_of::<Entry<'_>>() <= 32 && size_of::<Details<'_>>() <= 48);

/// The type and permission bits. Zero means unknown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mode(pub u16);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub struct Timestamp {
    pub seconds: i64,
    pub nanoseconds: i32,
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

/// The two characters of `git status --short`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct GitStatus(pub [u8; 2]);

/// One directory, or the operands.
#[derive(Default)]
pub struct Listing<'a> {
    /// Empty for the operands.
    pub path: &'a [u8],
    /// Absolute and free of links, if the output needs that.
    pub real_path: Option<&'a [u8]>,
    pub entries: Vec<Entry<'a>>,
    /// In directory order, whatever order the requests completed in.
    pub problems: Vec<Problem<'a>>,
    /// How many entries were cut off the end for lack of room.
    pub omitted: usize,
    /// There was no room to show what it holds, if it holds anything.
    pub is_closed: bool,
    /// The blocks that the omitted entries take, if usage is wanted.
    pub omitted_usage: u64,
    /// The blocks that the whole takes, if usage is wanted.
    pub usage: u64,
}

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// How many entries the directory had given before the problem arose.
    pub position: usize,
    pub failure: Failure,
    pub path: &'a [u8],
    pub error: Errno,
    /// It concerns an operand, so the exit status is 2 rather than 1.
    pub serious: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    OpenDirectory,
    IdentifyDirectory,
    /// The directory is one of its own ancestors.
    Loop,
    ReadDirectory,
    /// Its real path is unknown. GNU ls says so only where it prints the heading.
    ResolveDirectory,
    Resolve,
    Access,
    ReadAttributes,
    ReadLink,
    /// Part of a directory's contents could not be counted.
    Measure,
    /// `--git-changed` has no commit to compare it with.
    NoRepository,
}

/// How much has been listed.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub directories: u64,
    pub files: u64,
    pub bytes: u64,
}

/// The names of the users and groups met so far. `None` means that an id has no name.
#[derive(Default)]
pub struct Owners {
    pub users: OwnerNames,
    pub groups: OwnerNames,
}

pub type OwnerNames = FxHashMap<u32, Option<Vec<u8>>>;

impl<'a> Entry<'a> {
    pub fn new(name: &'a [u8], mode: Mode) -> Self {
        Self {
            name,
            record: None,
            verdict: Verdict::ALL,
            mode,
            target_mode: Mode::UNKNOWN,
            mark: Mark::None,
            git: GitStatus::NONE,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.verdict.contains(Verdict::FAILED)
    }

    pub fn is_shown(&self) -> bool {
        self.verdict.contains(Verdict::SHOWN)
    }

    pub fn is_entered(&self) -> bool {
        self.verdict.contains(Verdict::ENTERED)
    }

    pub fn details(&self) -> Option<&'a Details<'a>> {
        self.record.filter(|_| !self.has_failed())
    }

    pub fn extras(&self) -> Option<&'a Extras<'a>> {
        self.record?.common.extras
    }

    pub fn lookups(&self) -> Option<&'a Lookups<'a>> {
        self.extras()?.lookups
    }

    pub fn link_target(&self) -> Option<&'a [u8]> {
        self.record?.common.link_target
    }

    /// The blocks that it takes, with those below it if it is a directory that was measured.
    pub fn usage(&self) -> Option<u64> {
        let Some(details) = self.details() else {
            return self.is_deleted().then_some(0);
        };
        let total = details.common.extras.and_then(|extras| extras.usage);
        Some(total.unwrap_or(details.blocks))
    }

    /// Whether it is a name that only git still knows.
    pub fn is_deleted(&self) -> bool {
        self.has_failed() && self.record.is_none()
    }

    pub fn leads_to_directory(&self) -> bool {
        self.mode.is_directory() || self.target_mode.is_directory()
    }
}

impl Verdict {
    /// What a filter allows of an entry that it has nothing against.
    pub const ALL: Self = Self::ONLY_COUNTED.union(Self::SHOWN).union(Self::SEARCHED);
    pub const ONLY_COUNTED: Self = Self::COUNTED.union(Self::MEASURED);

    pub fn all_unless(is_ruled_out: bool, rest: Self) -> Self {
        if is_ruled_out { rest } else { Self::ALL }
    }

    /// Whether any step has a use for the entry.
    pub fn matters(self) -> bool {
        self.intersects(Self::SHOWN | Self::SEARCHED | Self::COUNTED | Self::MEASURED)
    }
}

impl Details<'_> {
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

impl Mode {
    pub const UNKNOWN: Self = Self(0);
    pub const SET_UID: u16 = 0o4000;
    pub const SET_GID: u16 = 0o2000;
    pub const STICKY: u16 = 0o1000;
    pub const EXECUTABLE: u16 = 0o111;
    pub const OTHER_WRITABLE: u16 = 0o002;

    pub fn of_type(kind: FileType) -> Self {
        if kind == FileType::Unknown {
            Self::UNKNOWN
        } else {
            Self(kind.as_raw_mode() as u16)
        }
    }

    pub fn kind(self) -> FileType {
        FileType::from_raw_mode(self.0.into())
    }

    pub fn is_directory(self) -> bool {
        self.kind() == FileType::Directory
    }

    pub fn is_device(self) -> bool {
        matches!(
            self.kind(),
            FileType::BlockDevice | FileType::CharacterDevice
        )
    }

    pub fn has_any(self, bits: u16) -> bool {
        self.0 & bits != 0
    }
}

impl Timestamp {
    /// Sorts just before 1970, as in GNU ls.
    pub const UNKNOWN: Self = Self {
        seconds: -1,
        nanoseconds: -1,
    };
}

impl GitStatus {
    /// Not in a repository.
    pub const NONE: Self = Self([0; 2]);
    pub const CLEAN: Self = Self(*b"  ");
    pub const UNTRACKED: Self = Self(*b"??");
    pub const IGNORED: Self = Self(*b"!!");
    /// Git failed, or is missing.
    pub const UNANSWERED: Self = Self(*b"~~");
    /// Git answered, but could not tell whether the file is modified.
    pub const DOUBTFUL: Self = Self(*b" ~");

    pub fn is_answer(self) -> bool {
        !matches!(self, Self::NONE | Self::UNANSWERED)
    }

    /// Whether it differs from the last commit, or may.
    pub fn is_change(self) -> bool {
        !matches!(self, Self::NONE | Self::CLEAN | Self::IGNORED)
    }

    /// Why it is not the whole truth, if it is not.
    pub fn doubt(self) -> Option<&'static [u8]> {
        match self {
            Self::UNANSWERED => Some(b"git gave no status"),
            Self([_, b'~']) => Some(b"git could not tell whether it is modified"),
            _ => None,
        }
    }
}

impl<'a> Listing<'a> {
    /// The reason why the directory has no listing at all, not even a heading.
    pub fn refusal(&self) -> Option<&Problem<'a>> {
        let refuses = |failure| {
            matches!(
                failure,
                Failure::OpenDirectory
                    | Failure::IdentifyDirectory
                    | Failure::Loop
                    | Failure::NoRepository
            )
        };
        self.problems
            .first()
            .filter(|problem| refuses(problem.failure))
    }
}
