//! The totals of a file, or of everything below a directory.

use rustix::io::Errno;

use super::{Details, Timestamp};

/// Sizes are 128 bits wide, because a sparse file can have 2^63 bytes and three such files overflow
/// 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// The apparent size of the files. A directory itself adds nothing.
    pub bytes: u128,
    /// The allocated size, in 512-byte blocks.
    pub blocks: u128,
    /// The number of files and directories.
    pub inodes: u64,
    /// The number of entries that are not directories.
    pub files: u64,
    /// The latest of the times that are shown or sorted by. The directory's own time is left out.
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

/// The quantity that `--usage` compares.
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

    /// The sums of a directory itself, without its contents.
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
