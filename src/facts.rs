//! The facts that can be fetched about a file. Fields, filters, orders and formats each say which
//! facts they need, and `gather` fetches no more than that.
//!
//! Each fact is declared once, together with how it is fetched.

use rustix::fs::StatxFlags;

/// Declares [`Facts`], and [`FETCHES`] in the order of its bits.
macro_rules! facts {
    ($($(#[doc = $doc:literal])* $name:ident: $fetch:expr,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit {
            $($name),*
        }

        bitflags::bitflags! {
            /// A set of facts about a file.
            #[derive(Clone, Copy, Default, PartialEq, Eq)]
            pub struct Facts: u64 {
                $($(#[doc = $doc])* const $name = 1 << Bit::$name as u32;)*
            }
        }

        const FETCHES: &[Fetch] = &[$($fetch),*];
    };
}

facts! {
    /// The file type, which most file systems give in `d_type`.
    TYPE: Fetch::stat(Types::UNKNOWN),
    INODE: Fetch::statx(StatxFlags::INO),
    BLOCKS: Fetch::statx(StatxFlags::BLOCKS),
    MODE: Fetch::statx(StatxFlags::MODE),
    LINKS: Fetch::statx(StatxFlags::NLINK),
    USER: Fetch::statx(StatxFlags::UID),
    GROUP: Fetch::statx(StatxFlags::GID),
    SIZE: Fetch::statx(StatxFlags::SIZE),
    ACCESS_TIME: Fetch::statx(StatxFlags::ATIME),
    CHANGE_TIME: Fetch::statx(StatxFlags::CTIME),
    MODIFICATION_TIME: Fetch::statx(StatxFlags::MTIME),
    BIRTH_TIME: Fetch::statx(StatxFlags::BTIME),
    /// The `+` or `.` after the permissions.
    MARK: Fetch::statx(StatxFlags::MODE),
    /// The security context.
    LABEL: Fetch::statx(StatxFlags::MODE),
    /// The canonical path, as from `realpath`.
    REAL_PATH: Fetch::statx(StatxFlags::MODE),

    /// The mode of regular files alone, as their colours need it.
    FILE_MODE: Fetch::stat(Types::FILES),
    DIRECTORY_MODE: Fetch::stat(Types::DIRECTORIES),
    LINK_MODE: Fetch::stat(Types::LINKS),
    /// Whether a program has any capabilities.
    HAS_CAPABILITIES: Fetch::stat(Types::FILES),
    /// The number of links, for the files that get a stat in any case.
    LINKS_IF_FREE: Fetch { mask: StatxFlags::NLINK, ..Fetch::NOTHING },
    /// Which device a directory is on.
    DEVICE: Fetch::stat(Types::DIRECTORIES),
    /// The text of a symbolic link.
    TARGET: Fetch::stat(Types::LINKS),
    /// The type of a link's target.
    TARGET_TYPE: Fetch::stat(Types::LINKS.union(Types::UNKNOWN)),

    ATTRIBUTES: Fetch::statx(StatxFlags::MODE).then(Lookup::Attributes),
    /// Immutable, append-only and the like.
    FLAGS: Fetch::statx(StatxFlags::MODE).then(Lookup::Flags),
    MOUNT: Fetch::statx(StatxFlags::MNT_ID).then(Lookup::Mount),
    /// How many entries a directory has.
    ENTRIES: Fetch::stat(Types::DIRECTORIES.union(Types::UNKNOWN)).then(Lookup::Entries),

    /// The real path of each directory that is read.
    DIRECTORY_PATH: Fetch::NOTHING,
    /// The names of the user and the group, if those are wanted.
    OWNER_NAMES: Fetch::NOTHING,
    /// The disk usage of an entry and everything below it.
    USAGE: Fetch::NOTHING,
    /// How many files are below a directory.
    FILES: Fetch::NOTHING,
    /// The latest time below a directory.
    TOUCHED: Fetch::NOTHING,

    /// Git's status.
    GIT: Fetch::NOTHING,
    /// The lines that were added and removed since a commit.
    DIFF: Fetch::NOTHING,
    /// The last commit that touched an entry.
    COMMIT: Fetch::NOTHING,
    /// The branch and the status of a work tree, for the directory at its top.
    REPOSITORY: Fetch::stat(Types::DIRECTORIES.union(Types::LINKS).union(Types::UNKNOWN)),
}

/// What gathering must do for one fact.
#[derive(Clone, Copy)]
pub struct Fetch {
    /// An entry gets a stat if its `d_type` is one of these.
    pub types: Types,
    pub mask: StatxFlags,
    pub lookup: Option<Lookup>,
}

bitflags::bitflags! {
    /// A set of file types, as `d_type` gives them.
    #[derive(Clone, Copy)]
    pub struct Types: u8 {
        const FILES = 1 << 0;
        const DIRECTORIES = 1 << 1;
        const LINKS = 1 << 2;
        const UNKNOWN = 1 << 3;
        const OTHERS = 1 << 4;
    }
}

/// A step after the stat, whose result is kept in [`Lookups`](crate::entry::Lookups).
#[derive(Clone, Copy)]
pub enum Lookup {
    Attributes,
    Flags,
    Mount,
    Entries,
}

impl Fetch {
    /// No system call: a later step derives the fact, or gets it from git.
    const NOTHING: Self = Self::stat(Types::empty());

    /// A `statx` of every entry, which asks for `mask`.
    const fn statx(mask: StatxFlags) -> Self {
        Self {
            mask,
            ..Self::stat(Types::all())
        }
    }

    const fn stat(types: Types) -> Self {
        Self {
            types,
            mask: StatxFlags::empty(),
            lookup: None,
        }
    }

    const fn then(self, lookup: Lookup) -> Self {
        Self {
            lookup: Some(lookup),
            ..self
        }
    }
}

impl Facts {
    /// Each fact of the set, and how it is fetched.
    pub fn fetches(self) -> impl Iterator<Item = (Self, &'static Fetch)> {
        let all = (0..).map(|bit| Self::from_bits_retain(1 << bit));
        FETCHES
            .iter()
            .zip(all)
            .filter(move |&(_, fact)| self.contains(fact))
            .map(|(fetch, fact)| (fact, fetch))
    }

    pub const OF_GIT: Self = Self::GIT
        .union(Self::DIFF)
        .union(Self::COMMIT)
        .union(Self::REPOSITORY);
    /// The facts that are known only when everything below an entry has been read.
    pub const TOTALS: Self = Self::USAGE.union(Self::FILES).union(Self::TOUCHED);
    /// The facts that one `statx` gives.
    pub const STATUS: Self = Self::INODE
        .union(Self::BLOCKS)
        .union(Self::MODE)
        .union(Self::LINKS)
        .union(Self::USER)
        .union(Self::GROUP)
        .union(Self::SIZE)
        .union(Self::TIMES);
    pub const TIMES: Self = Self::ACCESS_TIME
        .union(Self::CHANGE_TIME)
        .union(Self::MODIFICATION_TIME)
        .union(Self::BIRTH_TIME);

    pub const fn of_time(time: TimeField) -> Self {
        match time {
            TimeField::Access => Self::ACCESS_TIME,
            TimeField::Change => Self::CHANGE_TIME,
            TimeField::Modification => Self::MODIFICATION_TIME,
            TimeField::Birth => Self::BIRTH_TIME,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimeField {
    Access,
    Change,
    Modification,
    Birth,
}

impl TimeField {
    pub const ALL: [Self; 4] = [Self::Access, Self::Change, Self::Modification, Self::Birth];
}
