//! The options as given. `None` leaves the choice to the environment or a default.

use super::field_list::FieldList;
use super::values::{BadValue, count, rows};
use super::words::{WHEN_WORDS, WHENS, When, match_word};
use crate::bytes::number::parse_literal;
use crate::config::{
    ColorScale, Cut, FieldId, Format, FurtherKey, GroupKey, Grouping, IconTheme, Indicators,
    RecordFormatId, SortKey, Switches,
};
use crate::entry::Measure;
use crate::facts::TimeField;
use crate::render::fields::id;
use crate::render::formats;
use crate::select::dot_files::DotFiles;
use crate::select::exclude::Exclude;
use crate::select::kind::Kinds;
use crate::select::repeats::Repeats;
use crate::select::totals::DirectoryTotals;
use crate::select::{Filter, Follow};
use crate::text::braces;
use crate::text::pattern::Patterns;
use crate::text::quote;
use crate::text::size::Scale;

#[derive(Default)]
pub struct Settings {
    pub is_terminal: bool,
    pub query: Option<Query>,
    pub operands: Vec<&'static [u8]>,
    pub reads_stdin: bool,
    pub from_paths: bool,
    /// `--from-paths=names`.
    pub has_only_names: bool,
    pub zero_is_for_input: bool,
    pub ignores_stored: bool,
    pub pretty: bool,
    /// `--pretty=always`: a pipe is treated as a terminal.
    pub poses_as_terminal: bool,
    pub grid: bool,
    pub truncates_lines: Option<bool>,

    pub dot_files: DotFiles,
    pub ignored: Vec<&'static [u8]>,
    pub hidden: Vec<&'static [u8]>,
    pub matched: Vec<Patterns>,
    /// The patterns that a name is to match, which can ask for dot files.
    pub names: Vec<&'static Patterns>,
    /// The bytes that brace expansion has added to all patterns so far.
    pub expanded_bytes: usize,
    /// Some pattern looks like a list with commas.
    pub has_bare_comma: bool,
    pub kinds: Kinds,
    /// The types that a negated test names.
    pub unwanted_kinds: Kinds,
    /// The filters that depend on no other option.
    pub filters: Vec<Box<dyn Filter>>,
    pub tests: Vec<Repeats>,
    /// Set by [`Settings::configure_tests`] if a test needs the total of each directory.
    pub totals: Option<&'static DirectoryTotals>,
    pub links: Option<bool>,
    pub prunes: bool,
    pub one_file_system: bool,
    pub git_ignore: bool,
    /// `--git-ignore=only`.
    pub finds_ignored: bool,
    pub git_log: bool,
    pub git_changed: bool,
    pub git_revision: Option<&'static [u8]>,
    pub only_files: bool,
    pub follow: Option<Follow>,
    /// Whether an operand that links to a directory is shown as a link, where the command line alone
    /// decides that.
    pub lists_link_not_target: Option<bool>,
    pub directories_as_files: bool,
    /// lsd's option: `--only-dirs` in a tree, and `-d` elsewhere.
    pub directory_only: bool,
    pub recursive: bool,
    pub depth: Option<Depths>,

    pub sort: Sort,
    pub reversed: bool,
    pub grouping: Option<Grouping>,
    /// A grouping that was not typed, and so must not decide which rows are cut.
    pub default_grouping: Option<Grouping>,

    pub format: Option<Format>,
    /// The stored format, which even `-1` overrides.
    pub stored_format: Option<Format>,
    /// The format before `-x`, if there was a `-x`. du has that option too, with another meaning.
    pub format_before_x: Option<Option<Format>>,
    pub tree: bool,
    pub flat: bool,
    pub usage: bool,
    pub measure: Measure,
    pub by: Option<GroupKey>,
    /// `--newest` or `--largest`.
    pub ranking: Option<Ranking>,
    pub sequences: bool,
    /// The long format has only the space and the time, which leaves the line to a path.
    pub is_compact: bool,
    pub summary: bool,
    pub cut: Cut,
    pub fits: bool,
    pub records: Option<RecordFormatId>,
    pub prints_paths: bool,
    pub width: Option<usize>,
    pub tab_size: Option<usize>,
    pub zero: bool,
    pub dired: bool,

    pub fields: FieldList,
    /// `--fields` has edited the columns. In a view without columns, it edits those of `-l`.
    pub edits_fields: bool,
    /// `--total-size` was typed, so it must not go without effect.
    pub asks_for_sizes: bool,
    pub no_marks: bool,
    pub numeric_ids: bool,
    pub switches: Switches,
    pub scale: Option<Scale>,
    pub kibibytes: bool,
    pub time: Option<TimeField>,
    pub has_touched_time: bool,
    pub time_style: Option<&'static [u8]>,
    pub owner_limit: Option<usize>,
    pub owner_marker: &'static [u8],
    pub color_columns: Option<bool>,
    pub color_scale: Option<ColorScale>,
    pub spreads_color_scale: bool,

    pub quoting: Option<quote::Style>,
    pub hide_controls: Option<bool>,
    pub indicators: Indicators,
    pub color: Option<When>,
    pub hyperlinks: bool,
    pub absolute: bool,
    pub resolves_paths: bool,
    pub hides_targets: bool,
    pub icons: Option<When>,
    pub icon_theme: IconTheme,
}

/// The first and the last level that are listed.
#[derive(Clone, Copy)]
pub struct Depths {
    pub least: usize,
    pub most: usize,
}

#[derive(Clone, Copy)]
pub struct Ranking {
    pub key: SortKey,
    pub rows: Option<usize>,
}

#[derive(Default)]
pub struct Sort {
    pub key: Option<SortKey>,
    /// The time to sort by, if it need not be the one that is shown.
    pub time: Option<TimeField>,
    /// The key sorts in the opposite direction to GNU ls.
    pub is_flipped: bool,
    pub further: Vec<FurtherKey>,
}

impl Sort {
    /// Lets another key break the ties.
    pub fn then(&mut self, next: Self) {
        self.time = self.time.or(next.time);
        self.further.extend(next.key.map(|key| FurtherKey {
            key,
            is_flipped: next.is_flipped != self.is_flipped,
        }));
    }
}

#[derive(Clone, Copy)]
pub enum Query {
    Help,
    /// `--fields=help`.
    Fields,
    Version,
    Completions(Shell),
}

#[derive(Clone, Copy)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Settings {
    pub fn new(is_terminal: bool) -> Self {
        Self {
            is_terminal,
            ..Self::default()
        }
    }

    pub fn is_now(&self, when: When) -> bool {
        when == When::Always || (when == When::Auto && self.is_terminal)
    }

    pub fn long(&mut self) -> &mut Self {
        self.format = Some(Format::Long);
        self
    }

    pub fn unless_long(&mut self, format: Format) {
        if self.format != Some(Format::Long) && !(self.edits_fields && self.format.is_none()) {
            self.format = Some(format);
        }
    }

    pub fn switch_format(&mut self, format: Format, on: bool) {
        if on {
            self.format = Some(format);
        } else {
            self.format.take_if(|chosen| *chosen == format);
            self.edits_fields &= format != Format::Long;
            self.stored_format.take_if(|stored| *stored == format);
        }
    }

    /// Turns on or off the format for programs that `option` names.
    pub fn switch_records(&mut self, option: &str, on: bool) {
        let format = formats::asked_for_by(option);
        if on {
            self.records = format;
        } else if self.records == format {
            self.records = None;
        }
    }

    pub fn end_lines_with_zero(&mut self) {
        if self.zero_is_for_input {
            return;
        }
        self.unless_long(Format::OnePerLine);
        self.zero = true;
        self.color = Some(When::Never);
        self.quoting = Some(quote::Style::Literal);
        self.hide_controls = Some(false);
    }

    /// Whether the view has columns of its own, without `-l`.
    pub fn view_has_columns(&self) -> bool {
        self.usage || self.by.is_some() || self.git_log
    }

    /// Whether there is a `-l` or a `-F`, under which GNU ls does not follow an operand.
    pub fn asks_about_links(&self) -> bool {
        self.format
            .map_or(self.edits_fields, |format| format == Format::Long)
            && self.records.is_none()
            || self.indicators == Indicators::Classify
    }

    /// Whether the rows are the ones GNU ls lists, whatever the display options and columns.
    pub fn is_gnu_listing(&self) -> bool {
        let has_own_filter = self.has_test()
            || !self.filters.is_empty()
            || !self.matched.is_empty()
            || self.links.is_some()
            || self.only_files
            || self.switches.only_directories
            || self.prunes
            || self.git_ignore;
        let has_own_shape = self.draws_tree()
            || self.flat
            || self.usage
            || self.sequences
            || self.cut.limit.is_some()
            || self.records.is_some()
            || self.from_paths;
        !has_own_filter && !has_own_shape
    }

    pub fn draws_tree(&self) -> bool {
        let has_other_shape = self.recursive
            || self.flat
            || self.finds_flat()
            || self.ranking.is_some()
            || self.by.is_some();
        self.tree || self.fits || ((self.depth.is_some() || self.from_paths) && !has_other_shape)
    }

    pub fn switch_tree(&mut self, on: bool) {
        self.tree = on;
        self.fits &= on;
        // A depth would imply the tree again.
        self.depth = self.depth.filter(|_| on);
    }

    pub fn switch_ranking(&mut self, key: SortKey, on: bool) {
        if on {
            self.ranking = Some(Ranking { key, rows: None });
        } else {
            self.ranking.take_if(|ranking| ranking.key == key);
        }
    }

    pub fn is_ranked_by(&self, key: SortKey) -> bool {
        self.ranking.is_some_and(|ranking| ranking.key == key)
    }

    pub fn set_ranking_rows(&mut self, value: &[u8]) -> Result<(), BadValue> {
        let count = rows(value, "number of files")?;
        self.ranking = self.ranking.map(|ranking| Ranking {
            rows: Some(count),
            ..ranking
        });
        Ok(())
    }

    pub fn switch_usage(&mut self, on: bool) {
        self.usage = on;
        self.by = self.by.filter(|_| on);
        self.measure = Measure::Blocks;
    }

    pub fn set_measure(&mut self, word: &[u8]) -> Result<(), BadValue> {
        self.measure = match word {
            b"size" => Measure::Blocks,
            b"files" | b"inodes" => Measure::Inodes,
            _ => {
                return Err(BadValue::Advised(
                    "value for --usage",
                    "use size or files".into(),
                ));
            }
        };
        Ok(())
    }

    pub fn sort_by(&mut self, key: SortKey) {
        self.sort = Sort {
            key: Some(key),
            ..Sort::default()
        };
    }

    pub fn choose_fields(
        &mut self,
        list: &'static [u8],
        find: fn(&[u8]) -> Option<FieldId>,
    ) -> Result<(), BadValue> {
        if list == b"help" {
            self.query = Some(Query::Fields);
            return Ok(());
        }
        self.fields.apply(list, find).map_err(BadValue::Field)?;
        if self.fields.is_chosen() {
            self.long();
        } else {
            self.edits_fields = true;
            self.format.take_if(|format| *format != Format::Long);
        }
        Ok(())
    }

    pub fn filter(&mut self, filter: impl Filter + 'static) -> Result<(), BadValue> {
        self.filters.push(Box::new(filter));
        Ok(())
    }

    pub fn exclude(&mut self, patterns: &'static [u8]) -> Result<(), BadValue> {
        self.has_bare_comma |= braces::has_bare_comma(patterns);
        let patterns = Patterns::exact(patterns, &mut self.expanded_bytes)?;
        self.filter(Exclude(patterns))
    }

    pub fn classify(&mut self, when: When) {
        if self.is_now(when) {
            self.indicators = Indicators::Classify;
        }
    }

    pub fn link_names(&mut self, when: When) {
        self.hyperlinks = self.is_now(when);
    }

    pub fn switch_pretty(&mut self, on: bool) {
        self.pretty = on;
        self.poses_as_terminal = false;
    }

    pub fn set_pretty(&mut self, when: &[u8]) -> Result<(), BadValue> {
        let word = match_word(when, WHEN_WORDS).map_err(|_| {
            BadValue::Advised("value for --pretty", "use always, auto or never".into())
        })?;
        self.pretty = WHENS[word] != When::Never;
        self.poses_as_terminal = WHENS[word] == When::Always;
        Ok(())
    }

    pub fn set_scale(&mut self, scale: Scale) {
        self.scale = Some(scale);
    }

    pub fn switch_color_scale(&mut self, on: bool) {
        self.color_scale = Some(ColorScale {
            sizes: on,
            ages: on,
            is_relative: false,
        });
    }

    pub fn set_color_scale(&mut self, list: &[u8]) -> Result<(), BadValue> {
        let mut scale = ColorScale::default();
        for word in list.split(|&byte| byte == b',') {
            if !matches!(word, b"size" | b"age" | b"all") {
                return Err(BadValue::Invalid("color scale"));
            }
            scale.sizes |= word != b"age";
            scale.ages |= word != b"size";
        }
        self.color_scale = Some(scale);
        Ok(())
    }

    pub fn set_git_revision(&mut self, revision: &'static [u8]) -> Result<(), BadValue> {
        self.git_revision = Some(super::revision::parse(revision)?);
        Ok(())
    }

    pub fn set_git_ignore(&mut self, word: &[u8]) -> Result<(), BadValue> {
        if word != b"only" {
            let advice =
                "write --git-ignore to leave out what git ignores, or --git-ignore=only to find it";
            return Err(BadValue::Advised("value for --git-ignore", advice.into()));
        }
        self.finds_ignored = true;
        Ok(())
    }

    pub fn set_from_paths(&mut self, word: &[u8]) -> Result<(), BadValue> {
        if word != b"names" {
            let advice =
                "the paths come from standard input, as in: tar tf x.tar | lsr --from-paths=names";
            return Err(BadValue::Advised("value for --from-paths", advice.into()));
        }
        self.has_only_names = true;
        Ok(())
    }

    pub fn switch_git(&mut self, on: bool) {
        self.fields.set(id::GIT, on);
        if !on {
            self.fields.set(id::REPOSITORY, false);
            self.git_log = false;
        }
    }

    pub fn show_repositories(&mut self, on: bool, branch_only: bool) {
        self.fields.set(id::REPOSITORY, on);
        self.switches.branch_only = branch_only;
    }

    pub fn switch_absolute(&mut self, on: bool) {
        self.absolute = on;
        self.resolves_paths = false;
    }

    pub fn set_absolute(&mut self, how: &[u8]) -> Result<(), BadValue> {
        match how {
            b"on" | b"off" => self.absolute = how == b"on",
            b"follow" => self.resolves_paths = true,
            _ => return Err(BadValue::Invalid("kind of absolute path")),
        }
        Ok(())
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
        self.set_scale(Scale::parse(value).map_err(BadValue::BlockSize)?);
        Ok(())
    }

    pub fn set_depth(&mut self, value: &[u8]) -> Result<(), BadValue> {
        let level = |text: &[u8], open_end| match text {
            [] => Some(open_end),
            _ => count(text, "depth").ok(),
        };
        let range = match value.windows(2).position(|pair| pair == b"..") {
            Some(dots) if value != b".." => {
                level(&value[..dots], 0).zip(level(&value[dots + 2..], usize::MAX))
            }
            _ => count(value, "depth").ok().map(|most| (0, most)),
        };
        let advice = "give a number of levels or a rising range, as in 2, 2..3 or 3..";
        let range = range.filter(|(least, most)| least <= most);
        let (least, most) = range.ok_or(BadValue::Advised("depth", advice.into()))?;
        self.depth = Some(Depths { least, most });
        Ok(())
    }
}
