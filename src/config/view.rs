//! Which rows there are, and in what order and shape. Each part is one step of the pipeline.

use crate::entry::Measure;
use crate::facts::Facts;
use crate::select::Selection;

/// An index into the list of all fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldId(pub u8);

#[derive(Default)]
pub struct View {
    pub selection: Selection,
    /// Listings end with their total.
    pub is_usage: bool,
    /// A directory's size is that of its contents.
    pub has_total_sizes: bool,
    /// The total is followed by what is free.
    pub shows_free: bool,
    pub pruning: Pruning,
    /// Numbered files share a row.
    pub folds_sequences: bool,
    pub order: Order,
    pub cut: Cut,
    /// Where directories go among the rows left after the cut. As a display option, it never
    /// changes which rows are left.
    pub grouping_after_cut: Grouping,
    pub shape: Shape,
    /// The output ends with a count of its rows.
    pub has_summary: bool,
}

/// Which directories are left out when there is nothing to show below them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pruning {
    #[default]
    None,
    /// Directories that are not themselves matches of the search.
    UnmatchedAncestors,
    /// Every directory, for which the walk goes below the last listed level.
    All,
}

/// How the directories of a walk are arranged in the output.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    /// Each directory is a listing of its own, as in GNU ls.
    #[default]
    Sections,
    /// A directory is entered only through its row.
    Tree,
    /// All entries form one listing, whose names are their paths.
    Flat,
    /// All files are summed up in groups, and those form one listing.
    Groups(GroupKey),
}

/// What the files of a group have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GroupKey {
    Extension,
    User,
    Group,
    UserId,
    GroupId,
    Year,
    Kind,
    Type,
    Mode,
}

impl GroupKey {
    /// The facts that the key needs. `time` is the fact of the time that is shown.
    pub fn needs(self, time: Facts) -> Facts {
        match self {
            Self::Extension | Self::Kind | Self::Type => Facts::TYPE,
            Self::User | Self::UserId => Facts::USER,
            Self::Group | Self::GroupId => Facts::GROUP,
            Self::Year => time,
            Self::Mode => Facts::MODE,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Cut {
    /// The most rows of each listing.
    pub limit: Option<usize>,
    /// The most rows of the whole output.
    pub fit: Option<usize>,
    /// Entries that take too little space to be seen share one row.
    pub merges_small_rows: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Order {
    pub key: SortKey,
    /// Further keys, each breaking the ties of the keys before it. The name always comes last.
    pub further: &'static [FurtherKey],
    pub reversed: bool,
    /// The quantity that [`SortKey::Usage`] sorts by.
    pub measure: Measure,
    pub grouping: Grouping,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FurtherKey {
    pub key: SortKey,
    /// The key sorts in the opposite direction to the first key.
    pub is_flipped: bool,
}

impl Order {
    /// The facts that the key needs. `time` is the fact of the time that is sorted by.
    pub fn needs(self, time: Facts) -> Facts {
        let further = self.further.iter().map(|further| further.key.needs(time));
        self.key.needs(time) | further.collect()
    }

    pub fn largest_first(self) -> Self {
        Self {
            key: SortKey::Usage,
            measure: self.measure,
            ..Self::default()
        }
    }
}

impl Cut {
    pub fn is_some(self) -> bool {
        self.limit.is_some() || self.fit.is_some()
    }
}

/// Where directories, and links to them, stand among the other entries.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Grouping {
    First,
    Last,
    #[default]
    None,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SortKey {
    None,
    /// Directories, and links to them, before the other entries.
    Directories,
    Size,
    Time,
    Version,
    Extension,
    #[default]
    Name,
    Width,
    /// A field's cells, with the facts that they need. Numbers fall, and texts rise.
    Field(FieldId, Facts),
    Natural,
    Type,
    Inode,
    Git,
    /// The blocks of the entry alone, without a directory's contents.
    Blocks,
    Usage,
    Touched,
    Committed,
    /// The lines that were added and removed, together.
    Diff,
}

impl SortKey {
    fn needs(self, time: Facts) -> Facts {
        match self {
            Self::Field(_, needs) => needs,
            Self::Size => Facts::SIZE,
            Self::Time => time,
            Self::Type => Facts::TYPE,
            Self::Inode => Facts::INODE,
            Self::Git => Facts::GIT,
            Self::Blocks => Facts::BLOCKS,
            Self::Usage => Facts::USAGE,
            Self::Touched => Facts::TOUCHED,
            Self::Committed => Facts::COMMIT,
            Self::Diff => Facts::DIFF,
            Self::None
            | Self::Directories
            | Self::Version
            | Self::Extension
            | Self::Name
            | Self::Width
            | Self::Natural => Facts::empty(),
        }
    }

    /// Whether names are compared by the locale's rules, if only to settle ties.
    pub fn collates(self) -> bool {
        !matches!(self, Self::None | Self::Version)
    }
}
