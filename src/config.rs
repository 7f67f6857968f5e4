//! What the user asked for, with every default and interaction between options settled.

use crate::sys::engine;
use crate::sys::stream::Destination;
use crate::text::glob::Glob;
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
    pub columns: Columns,
    pub names: Names,
    pub engine: engine::Choice,
    pub destination: Destination,
}

/// Which files are listed.
#[derive(Default)]
pub struct Selection {
    pub dot_files: DotFiles,
    pub ignored: Vec<Glob>,
    pub git_ignore: bool,
    pub only: Option<Only>,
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
    pub directories_first: bool,
    pub directories_last: bool,
}

impl Order {
    pub fn grouping(self) -> Grouping {
        if self.directories_first {
            Grouping::First
        } else if self.directories_last {
            Grouping::Last
        } else {
            Grouping::None
        }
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Long,
    Commas,
    Across,
    Down,
    OnePerLine,
    Json,
}

/// The columns that options switch on and off.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub inode: bool,
    pub blocks: bool,
    pub context: bool,
    pub git: bool,
    pub octal_permissions: bool,
    pub no_marks: bool,
    pub no_owner: bool,
    pub no_group: bool,
    pub author: bool,
    pub numeric_ids: bool,
    pub total_size: bool,
    pub header: bool,
}

/// What is shown beside the names.
pub struct Columns {
    pub switches: Switches,
    pub size_scale: Scale,
    pub block_scale: Scale,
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
    pub icons: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Indicators {
    #[default]
    None,
    Slash,
    FileType,
    Classify,
}
