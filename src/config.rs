//! What the user asked for, with every default and interaction between options settled.

use crate::sys::engine;
use crate::sys::stream::Destination;
use crate::text::glob::Glob;
use crate::text::icon_rules::IconRules;
use crate::text::ls_colors::LsColors;
use crate::text::quote;
use crate::text::size::Scale;
use crate::text::theme::Theme;

pub struct Config {
    /// Empty means the current directory.
    pub operands: Vec<&'static [u8]>,
    pub selection: Selection,
    pub order: Order,
    pub layout: Layout,
    pub overview: Overview,
    pub columns: Columns,
    pub names: Names,
    pub engine: engine::Choice,
    pub destination: Destination,
    pub hint: Option<Hint>,
}

/// A line to add to the error about an operand that may have been meant as an option's value.
pub struct Hint {
    pub operand: &'static [u8],
    pub text: Vec<u8>,
}

/// Which files are listed.
#[derive(Default)]
pub struct Selection {
    pub dot_files: DotFiles,
    pub ignored: Vec<Glob>,
    /// Unless it is empty, files must match one of these. Directories need not.
    pub matched: Vec<Glob>,
    pub git_ignore: bool,
    /// Only what differs from the last commit, with the names that are gone.
    pub git_changed: bool,
    pub only: Option<Only>,
    /// Whether symbolic links are shown, if that does not follow from `only`.
    pub links: Option<bool>,
    /// Directories with nothing to show are left out.
    pub prunes: bool,
    /// Directories on other file systems are not entered.
    pub one_file_system: bool,
    pub follow: Follow,
    /// How many levels below an operand are listed: 0 for `-d`, and by default 1.
    pub depth: usize,
    /// Subdirectories may be listed, so loops are detected and every directory is headed.
    pub recursive: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DotFiles {
    #[default]
    Hidden,
    /// All but `.` and `..`.
    AlmostAll,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Only {
    Directories,
    Files,
}

/// Which symbolic links stand for their targets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Follow {
    #[default]
    Never,
    OperandsToDirectories,
    Operands,
    Always,
}

#[derive(Clone, Copy, Default)]
pub struct Order {
    pub key: SortKey,
    pub reversed: bool,
    pub grouping: Grouping,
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
    Size,
    Time,
    Version,
    Extension,
    #[default]
    Name,
    Width,
    Natural,
    Type,
    Inode,
    Git,
    Usage,
}

impl SortKey {
    /// Whether names are compared by the locale's rules, if only to settle ties.
    pub fn collates(self) -> bool {
        !matches!(self, Self::None | Self::Version)
    }
}

pub struct Layout {
    pub format: Format,
    /// Only with the long and one-per-line formats.
    pub tree: bool,
    /// 0 means no limit.
    pub width: usize,
    /// 0 means that spaces alone pad.
    pub tab_size: usize,
    pub line_end: u8,
    pub dired: bool,
}

/// The ways to take in a whole tree at once.
#[derive(Clone, Copy, Default)]
pub struct Overview {
    /// The most rows of each listing.
    pub limit: Option<usize>,
    /// A directory is entered only through its row. Unlike [`Layout::tree`], it holds for JSON too.
    pub is_tree: bool,
    pub summary: bool,
    /// All entries form one listing, whose names are their paths.
    pub flat: bool,
    /// Listings end with their total, and what is left out by name or by git does not count.
    pub usage: bool,
    /// The most rows that the whole output may have.
    pub fit: Option<usize>,
    /// A long silence may be filled with a line on standard error.
    pub shows_progress: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Long,
    Commas,
    Across,
    Down,
    OnePerLine,
    Json,
}

/// The switches that change what the fields show.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub no_marks: bool,
    pub numeric_ids: bool,
    pub total_size: bool,
    pub header: bool,
    pub smart_group: bool,
    /// A repository shows its branch, but not whether it is dirty.
    pub branch_only: bool,
}

/// A field's place in the list of all fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldId(pub u8);

#[derive(Clone, Copy)]
pub struct ChosenField {
    pub id: FieldId,
    /// An option asked for it by name.
    pub is_explicit: bool,
}

bitflags::bitflags! {
    /// A set of things that can be found out about a file.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Facts: u32 {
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
    }
}

impl Facts {
    pub const fn of_time(time: TimeField) -> Self {
        match time {
            TimeField::Access => Self::ACCESS_TIME,
            TimeField::Change => Self::CHANGE_TIME,
            TimeField::Modification => Self::MODIFICATION_TIME,
            TimeField::Birth => Self::BIRTH_TIME,
        }
    }
}

/// What `--color-scale` applies to.
#[derive(Clone, Copy, Default)]
pub struct ColorScale {
    pub sizes: bool,
    pub ages: bool,
    /// The steps are spread over the values in the listing.
    pub is_relative: bool,
}

/// What is shown beside the names.
pub struct Columns {
    /// In the order of a row, with the name among them.
    pub fields: Vec<ChosenField>,
    /// All that the fields and the total need.
    pub facts: Facts,
    /// Each directory starts with the sum of its blocks.
    pub has_total: bool,
    /// Times are padded to one width, which GNU ls does not do.
    pub aligns_times: bool,
    /// `--pretty` is on a terminal, so the usual is muted and columns may be left out.
    pub is_calm: bool,
    pub color_scale: ColorScale,
    /// The most characters of an owner's name, and what stands for the rest.
    pub owner_limit: Option<usize>,
    pub owner_marker: &'static [u8],
    pub switches: Switches,
    pub size_scale: Scale,
    pub block_scale: Scale,
    pub usage_scale: Scale,
    /// The time that is shown and sorted by.
    pub time: TimeField,
    pub time_style: TimeStyle,
    pub theme: Option<Theme>,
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

#[derive(Clone, Copy)]
pub enum TimeStyle {
    Locale,
    /// For old or future times, then for recent ones.
    Formats([&'static [u8]; 2]),
    Relative,
}

/// How names are shown.
pub struct Names {
    pub quoting: quote::Style,
    /// Unprintable characters become `?`.
    pub hide_controls: bool,
    /// If some names get quotes, the others get a space, so that they line up.
    pub align_quotes: bool,
    pub indicators: Indicators,
    pub colors: Option<LsColors>,
    pub hyperlinks: bool,
    /// Archives, images and so on have colours even where LS_COLORS gives them none.
    pub colors_kinds: bool,
    /// Rows show what links point to.
    pub shows_targets: bool,
    pub icons: bool,
    pub icon_theme: IconTheme,
    pub icon_rules: IconRules,
    pub absolute: Option<Absolute>,
}

/// How names become full paths.
pub enum Absolute {
    /// They are joined to this working directory.
    From(Vec<u8>),
    /// Every link on the way is followed.
    Resolved,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum IconTheme {
    #[default]
    Nerd,
    Unicode,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Indicators {
    #[default]
    None,
    Slash,
    FileType,
    Classify,
}
