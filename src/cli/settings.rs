//! The options as given. `None` leaves the choice to the environment or a default.

use crate::config::{DotFiles, Follow, Format, Grouping, Indicators, SortKey, Switches, TimeField};
use crate::text::number::parse_literal;
use crate::text::quote;
use crate::text::size::{Flaw, Scale};

#[derive(Default)]
pub struct Settings {
    pub is_terminal: bool,
    pub query: Option<Query>,
    pub operands: Vec<&'static [u8]>,

    pub dot_files: DotFiles,
    pub ignored: Vec<&'static [u8]>,
    pub hidden: Vec<&'static [u8]>,
    pub git_ignore: bool,
    pub only_directories: bool,
    pub only_files: bool,
    pub follow: Option<Follow>,
    pub directories_as_files: bool,
    pub recursive: bool,
    pub depth: Option<usize>,

    pub sort_key: Option<SortKey>,
    pub reversed: bool,
    pub grouping: Option<Grouping>,

    pub format: Option<Format>,
    pub tree: bool,
    pub json: bool,
    pub width: Option<usize>,
    pub tab_size: Option<usize>,
    pub zero: bool,
    pub dired: bool,

    pub switches: Switches,
    pub scale: Option<Scale>,
    pub kibibytes: bool,
    pub time: Option<TimeField>,
    pub time_style: Option<&'static [u8]>,
    pub color_columns: bool,

    pub quoting: Option<quote::Style>,
    pub hide_controls: Option<bool>,
    pub indicators: Indicators,
    pub color: Option<bool>,
    pub hyperlinks: bool,
    pub icons: Option<When>,
}

#[derive(Clone, Copy)]
pub enum Query {
    Help,
    Version,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Always,
    Never,
    Auto,
}

/// What is wrong with an option's value.
pub enum BadValue {
    /// `invalid WHAT: 'value'`.
    Invalid(&'static str),
    /// The same, and that it is too large.
    TooLarge(&'static str),
    BlockSize(Flaw),
}

impl Settings {
    pub fn is_now(&self, when: When) -> bool {
        when == When::Always || (when == When::Auto && self.is_terminal)
    }

    pub fn long(&mut self) -> &mut Self {
        self.format = Some(Format::Long);
        self
    }

    pub fn one_per_line(&mut self) {
        if self.format != Some(Format::Long) {
            self.format = Some(Format::OnePerLine);
        }
    }

    pub fn end_lines_with_zero(&mut self) {
        self.one_per_line();
        (self.zero, self.color) = (true, Some(false));
        (self.quoting, self.hide_controls) = (Some(quote::Style::Literal), Some(false));
    }

    pub fn classify(&mut self, when: When) {
        if self.is_now(when) {
            self.indicators = Indicators::Classify;
        }
    }

    pub fn link_names(&mut self, when: When) {
        self.hyperlinks = self.is_now(when);
    }

    pub fn pretty(&mut self) {
        (self.icons, self.color_columns) = (Some(When::Auto), true);
        self.scale = Some(Scale::HUMAN);
        self.grouping.get_or_insert(Grouping::First);
    }

    pub fn set_width(&mut self, value: &[u8]) -> Result<(), BadValue> {
        // A width too large to count with is no limit at all.
        let width = parse_literal(value).ok_or(BadValue::Invalid("line width"))?;
        self.width = Some(isize::try_from(width).unwrap_or(0) as usize);
        Ok(())
    }

    pub fn set_tab_size(&mut self, value: &[u8]) -> Result<(), BadValue> {
        let size = parse_literal(value).ok_or(BadValue::Invalid("tab size"))?;
        self.tab_size =
            Some(isize::try_from(size).map_err(|_| BadValue::TooLarge("tab size"))? as usize);
        Ok(())
    }

    pub fn set_block_size(&mut self, value: &[u8]) -> Result<(), BadValue> {
        self.scale = Some(Scale::parse(value).map_err(BadValue::BlockSize)?);
        Ok(())
    }

    pub fn set_depth(&mut self, value: &[u8]) -> Result<(), BadValue> {
        let Some((depth, [])) = crate::text::number::read_digits(value, 10) else {
            return Err(BadValue::Invalid("depth"));
        };
        self.depth = Some(usize::try_from(depth).unwrap_or(usize::MAX));
        Ok(())
    }
}
