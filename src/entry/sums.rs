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
    /// The files that have several hard links.
    pub linked: Part,
    /// Those of them that have a link elsewhere, so that deleting would not free them. Only a sum
    /// that has counted the links knows this.
    pub shared: Part,
    /// The latest of the times that are shown or sorted by. The directory's own time is left out.
    pub touched: Option<Timestamp>,
    /// Why some part could not be counted. The sums are then lower bounds.
    pub error: Option<Errno>,
}

/// Some of the files of a total. Blocks are really allocated, so 64 bits hold their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    blocks: u64,
    inodes: u64,
}

impl Part {
    fn of_file(details: &Details<'_>) -> Self {
        let inodes = u64::from(details.links > 1);
        Self {
            blocks: inodes * details.blocks,
            inodes,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.blocks = self.blocks.wrapping_add(other.blocks);
        self.inodes += other.inodes;
    }

    /// The part without `other`, which must lie within it.
    pub fn without(self, other: Self) -> Self {
        Self {
            blocks: self.blocks.wrapping_sub(other.blocks),
            inodes: self.inodes.saturating_sub(other.inodes),
        }
    }

    pub fn amount(self, measure: Measure) -> u128 {
        match measure {
            Measure::Blocks => self.blocks.into(),
            Measure::Inodes => self.inodes.into(),
        }
    }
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
            linked: Part::of_file(details),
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
        self.linked.add(other.linked);
        self.touched = self.touched.max(other.touched);
        self.error = self.error.or(other.error);
    }
}
