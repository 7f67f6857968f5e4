//! What the user asked for, with every default and interaction between options settled.

mod view;

use crate::entry::Measure;
use crate::facts::{Facts, TimeField};
use crate::sys::stream::Destination;
use crate::text::icon_rules::IconRules;
use crate::text::ls_colors::LsColors;
use crate::text::quote;
use crate::text::size::Scale;
use crate::text::theme::Theme;
use crate::{gather, git};
pub use view::{
    Cut, FieldId, FurtherKey, GroupKey, Grouping, Order, Pruning, Shape, SortKey, View,
};

pub struct Config {
    /// Empty means the current directory.
    pub operands: Vec<&'static [u8]>,
    /// The operands were to come from the standard input, and none did. Nothing is listed then.
    pub has_empty_input: bool,
    pub view: View,
    pub layout: Layout,
    pub columns: Columns,
    pub names: Names,
    pub git: git::Request,
    pub gather: gather::Request,
    pub destination: Destination,
    /// Whether progress is shown on standard error while the output keeps the user waiting.
    pub shows_progress: bool,
    pub hints: Hints,
}

/// Advice for a person, on standard error after the listing.
#[derive(Default)]
pub struct Hints {
    pub always: Option<&'static str>,
    /// The limit on the depth of a search. Set whenever an empty answer is to be explained.
    pub levels: Option<String>,
    /// Set if `--name` has no wildcard, or `--find` has one.
    pub names: Option<String>,
}

pub struct Layout {
    pub format: Format,
    /// The format for programs that takes the place of text.
    pub records: Option<RecordFormatId>,
    /// Branches are drawn. Only with the long and one-per-line formats.
    pub tree: bool,
    /// A person is reading, so lsr's own views say what is partial or left out.
    pub is_screen: bool,
    /// Long rows stand side by side.
    pub is_long_grid: bool,
    /// Cells of free text are cut to the screen.
    pub truncates_cells: bool,
    /// The rows of sequences are cut to the screen.
    pub truncates_sequences: bool,
    /// No line may wrap, so names are cut if need be.
    pub truncates_lines: bool,
    /// The width of a line. 0 means no limit.
    pub width: usize,
    /// The distance between tab stops. 0 means padding with spaces only.
    pub tab_size: usize,
    pub line_end: u8,
    pub dired: bool,
}

impl Layout {
    pub fn cuts_some_names(&self) -> bool {
        self.truncates_lines || self.truncates_sequences
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Long,
    Commas,
    Across,
    Down,
    OnePerLine,
}

/// An index into the list of formats for programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RecordFormatId(pub usize);

/// The switches that change what the fields show.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub total_size: bool,
    pub header: bool,
    /// Extended attributes are listed.
    pub extended: bool,
    pub smart_group: bool,
    /// A summary does not mention files if there are none.
    pub only_directories: bool,
    /// A repository shows its branch, but not whether it is dirty.
    pub branch_only: bool,
}

#[derive(Clone, Copy)]
pub struct ChosenField {
    pub id: FieldId,
    /// An option asked for the field by name.
    pub is_explicit: bool,
}

/// What `--color-scale` applies to.
#[derive(Clone, Copy, Default)]
pub struct ColorScale {
    pub sizes: bool,
    pub ages: bool,
    /// The scale's steps are spread over the values in the listing.
    pub is_relative: bool,
}

/// What is shown beside the names.
pub struct Columns {
    /// The fields of a row in order, including the name.
    pub fields: Vec<ChosenField>,
    /// The facts that the fields and the total need.
    pub facts: Facts,
    /// Each directory starts with the sum of its blocks.
    pub has_total: bool,
    /// A note after a sequence says how many files it has.
    pub counts_members: bool,
    /// Times are padded to one width, which GNU ls does not do.
    pub aligns_times: bool,
    /// The cells are for a program, so none holds more than its value.
    pub is_plain: bool,
    /// `--pretty` is on a terminal, so common values are muted and columns may be left out.
    pub mutes_common_values: bool,
    pub color_scale: ColorScale,
    /// The most characters of an owner's name that are shown.
    pub owner_limit: Option<usize>,
    /// What replaces the rest of a name that is cut.
    pub owner_marker: &'static [u8],
    pub switches: Switches,
    pub size_scale: Scale,
    pub block_scale: Scale,
    pub usage_scale: Scale,
    /// The quantity that percentages and bars measure.
    pub measure: Measure,
    /// The time that is shown and sorted by.
    pub time: TimeField,
    pub time_style: TimeStyle,
    pub commit_time_style: TimeStyle,
    pub theme: Option<Theme>,
}

impl Columns {
    pub fn has(&self, id: FieldId) -> bool {
        self.fields.iter().any(|field| field.id == id)
    }
}

#[derive(Clone, Copy)]
pub enum TimeStyle {
    Locale,
    /// The strftime formats for old or future times, and for recent times.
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
    /// An icon shows where each name starts, so a name with spaces needs no quotes.
    pub leaves_spaces_unquoted: bool,
    pub indicators: Indicators,
    pub colors: Option<LsColors>,
    pub hyperlinks: bool,
    /// Archives, images and so on have colours even where LS_COLORS gives them none.
    pub colors_by_category: bool,
    /// Directories that are only ancestors of a match are faint.
    pub mutes_ancestors: bool,
    /// Rows show what links point to.
    pub shows_targets: bool,
    pub icons: bool,
    pub icon_theme: IconTheme,
    pub icon_rules: IconRules,
    pub absolute: Option<Absolute>,
    /// A path that starts with a dash gets `./`, so that no program takes it for an option.
    pub protects_leading_dash: bool,
}

/// How names become full paths.
pub enum Absolute {
    /// Names are joined to this working directory.
    From(Vec<u8>),
    /// Every link in the path is resolved.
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
