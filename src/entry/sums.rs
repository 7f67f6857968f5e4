//! What a file, or all that is below a directory, adds up to.

use rustix::io::Errno;

use super::{Details, Timestamp};

/// A sparse file can have 2^63 bytes, so three of them are too many for 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// Those of the files, and nothing for a directory itself.
    pub bytes: u128,
    /// Of 512 bytes each.
    pub blocks: u128,
    /// The files and the directories.
    pub inodes: u64,
    /// All that is no directory.
    pub files: u64,
    /// The latest of the times that are shown or sorted by. That of the directory itself is left out.
    pub touched: Option<Timestamp>,
    /// Why some part could not be counted. The sums are then lower bounds.
    pub error: Option<Errno>,
}

/// What `--summary` counts.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub directories: u64,
    pub files: u64,
    pub bytes: u128,
}

/// What the usage view compares.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Blocks,
    Inodes,
}

impl Measure {
    pub fn of(self, sums: &Sums) -> u128 {
        match self {
            Self::Blocks => sums.blocks,
            Self::Inodes => sums.inodes.into(),
        }
    }
}

impl Sums {
    pub fn of_file(details: &Details<'_>) -> Self {
        Self {
            bytes: details.size.into(),
            files: 1,
            ..Self::of_directory(details.blocks)
        }
    }

    /// A directory alone, without what it holds.
    pub fn of_directory(blocks: u64) -> Self {
        Self {
            blocks: blocks.into(),
            inodes: 1,
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.bytes += other.bytes;
        self.blocks += other.blocks;
        self.inodes += other.inodes;
        self.files += other.files;
        self.touched = self.touched.max(other.touched);
        self.error = self.error.or(other.error);
    }
}
