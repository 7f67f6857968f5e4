//! What can be found out about a file. Fields, filters, orders and formats each say which of it
//! they need, and `gather` fetches no more than that.

bitflags::bitflags! {
    /// A set of things that can be found out about a file.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Facts: u64 {
        const INODE = 1 << 0;
        const BLOCKS = 1 << 1;
        const MODE = 1 << 2;
        /// The `+` or `.` after the permissions.
        const MARK = 1 << 3;
        const LINKS = 1 << 4;
        const USER = 1 << 5;
        const GROUP = 1 << 6;
        const LABEL = 1 << 7;
        const SIZE = 1 << 8;
        const GIT = 1 << 9;
        /// What a link points to.
        const TARGET = 1 << 10;
        const ATTRIBUTES = 1 << 11;
        const MOUNT = 1 << 12;
        /// How many entries a directory has.
        const ENTRIES = 1 << 13;
        /// The branch and the state of the work tree that an entry is the top of.
        const REPOSITORY = 1 << 14;
        /// The space that an entry takes, with all that is below it.
        const USAGE = 1 << 15;
        const ACCESS_TIME = 1 << 16;
        const CHANGE_TIME = 1 << 17;
        const MODIFICATION_TIME = 1 << 18;
        const BIRTH_TIME = 1 << 19;
        /// The names of the user and the group, if those are wanted.
        const OWNER_NAMES = 1 << 20;
        /// Most directories give it with the name.
        const TYPE = 1 << 21;
        /// The type of what a link leads to.
        const TARGET_TYPE = 1 << 22;
        /// Which device a directory is on.
        const DEVICE = 1 << 23;
        /// How many files are below a directory.
        const FILES = 1 << 24;
        /// The latest time below a directory.
        const TOUCHED = 1 << 25;
        /// The lines that were added and removed since a commit.
        const DIFF = 1 << 26;
        /// The last commit that touched an entry.
        const COMMIT = 1 << 27;
        /// Immutable, append-only and the like.
        const FLAGS = 1 << 28;
    }
}

impl Facts {
    /// What is known only when all below an entry has been read.
    pub const TOTALS: Self = Self::USAGE.union(Self::FILES).union(Self::TOUCHED);
    /// All that one `statx` tells.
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
