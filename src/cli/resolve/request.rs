//! The one place that decides what must be fetched.
//!
//! lsr fetches no more than GNU ls does, for correctness as well as speed: a needless stat could
//! hang on a dead mount, or report an error that GNU would not.

use crate::cli::mistake::Mistake;
use crate::config::{
    Absolute, Columns, Format, Grouping, Indicators, Layout, Names, Pruning, Shape, View,
};
use crate::facts::{Facts, Types};
use crate::gather::{Needs, Request};
use crate::render::fields;
use crate::select::kind::Kinds;
use crate::sys::engine;
use crate::text::ls_colors::Key;

const FOR_TOTALS: Facts = Facts::SIZE
    .union(Facts::BLOCKS)
    .union(Facts::LINKS)
    .union(Facts::INODE);

/// The most rows whose ACL marks are fetched late. Each takes a call, which is slow on a network.
const MOST_LATE_MARKS: usize = 256;

/// The settled options that decide what is fetched.
pub struct Wants<'a> {
    pub view: &'a View,
    pub layout: &'a Layout,
    pub columns: &'a Columns,
    pub names: &'a Names,
    pub has_given_paths: bool,
    pub has_only_names: bool,
}

impl Wants<'_> {
    pub fn request(&self, engine: engine::EngineChoice) -> Request {
        let Self { view, columns, .. } = *self;
        let selection = &view.selection;
        let mut listed = self.of_listed();
        let has_late_marks = view.shape == Shape::Flat
            && selection.depth > 0
            && view.cut.limit.is_some_and(|limit| limit <= MOST_LATE_MARKS)
            && listed & (Facts::MARK | Facts::LABEL) == Facts::MARK
            && !view.folds_sequences;
        if has_late_marks {
            listed -= Facts::MARK;
        }
        // An ACL can name users and groups.
        let names = |owner| {
            columns.facts.contains(Facts::OWNER_NAMES)
                && (columns.facts | view.order.needs(Facts::empty()))
                    .intersects(owner | Facts::ATTRIBUTES)
        };
        Request {
            listed: Needs::new(listed, selection.follow),
            unlisted: self.of_unlisted(),
            has_late_marks,
            follow: selection.follow,
            keeps_broken_links: selection.is_search || view.shape == Shape::Flat,
            skips_unmatched: !(selection.shows_entered
                || selection.computes_totals
                || selection.needs().intersects(Facts::DEVICE)),
            time: columns.time,
            detects_loops: selection.recursive || self.measures() || view.pruning != Pruning::None,
            counts_blocks: self.measures(),
            searched_depth: if view.pruning == Pruning::All {
                usize::MAX
            } else {
                selection.depth
            },
            names_users: names(Facts::USER),
            names_groups: names(Facts::GROUP),
            path_sets: Vec::new(),
            has_only_names: self.has_only_names,
            engine,
        }
    }

    /// Refuses what `--from-paths=names` cannot tell. `kinds` are the types that are sought.
    pub fn check_names_suffice(&self, kinds: Kinds) -> Result<(), Mistake> {
        let known = Facts::TYPE | Facts::TARGET_TYPE;
        let Self { view, names, .. } = *self;
        let mut chosen = self
            .columns
            .fields
            .iter()
            .map(|field| fields::get(field.id));
        let is_sought = !(Kinds::FILE | Kinds::DIRECTORY).contains(kinds);
        let what = match chosen.find(|field| !known.contains(field.needs)) {
            Some(field) => &["the field ", field.name].concat(),
            None if view.is_usage => "--usage",
            None if is_sought || !known.contains(view.selection.needs()) => "this search",
            None if !known.contains(view.order.needs(self.time())) => "this order",
            None if self.columns.switches.extended => "--extended",
            None if names.hyperlinks => "--hyperlink",
            None if matches!(names.absolute, Some(Absolute::Resolved)) => "--absolute=follow",
            None => return Ok(()),
        };
        Err(Mistake::plain(&[
            what.as_bytes(),
            b" needs the disk, which --from-paths=names does not read",
        ]))
    }

    /// Whether directories are measured, for a view or for a test.
    fn measures(&self) -> bool {
        self.view.selection.computes_totals || self.view.selection.totals.is_some()
    }

    fn time(&self) -> Facts {
        Facts::of_time(self.columns.time)
    }

    fn has_touched(&self) -> bool {
        (self.columns.facts | self.view.order.needs(Facts::empty())).intersects(Facts::TOUCHED)
    }

    fn of_listed(&self) -> Facts {
        let Self {
            view,
            layout,
            columns,
            ..
        } = *self;
        let sums_sizes = (view.has_summary || view.folds_sequences)
            && columns.facts.intersects(Facts::SIZE | Facts::BLOCKS);
        let groups_directories =
            view.order.grouping != Grouping::None || view.grouping_after_cut != Grouping::None;
        let goes_down = view.selection.recursive || view.pruning != Pruning::None;
        let more = [
            (view.selection.computes_totals, FOR_TOTALS),
            (sums_sizes, Facts::LINKS | Facts::INODE),
            (self.has_touched(), self.time()),
            // A path from `--from-paths` has no type, so asking for one stats it and shows whether
            // it exists.
            (
                goes_down || view.folds_sequences || self.has_given_paths,
                Facts::TYPE,
            ),
            // A person is shown the empty files of a sequence.
            (view.folds_sequences && layout.is_screen, Facts::SIZE),
            (groups_directories || view.has_summary, Facts::TARGET_TYPE),
        ];
        with_directory_path(
            columns.facts
                | view.selection.needs()
                | view.order.needs(self.time())
                | self.of_names()
                | wanted(&more),
        )
    }

    /// What the colours, icons, indicators and hyperlinks of names need.
    fn of_names(&self) -> Facts {
        let names = self.names;
        let colors = names.colors.as_ref();
        let colored = |keys: &[Key]| {
            colors.is_some_and(|colors| keys.iter().any(|&key| colors.is_colored(key)))
        };
        let links_as_targets = colors.is_some_and(|colors| colors.colors_links_as_targets());
        let shows_targets = self.columns.facts.intersects(Facts::TARGET);
        let needs_target_type = colored(&[Key::Orphan])
            || (links_as_targets && colored(&[Key::Executable]))
            || (shows_targets && self.layout.format == Format::Long && colored(&[Key::Missing]))
            || (shows_targets && names.indicators >= Indicators::FileType);
        wanted(&[
            (
                colors.is_some() || names.icons || names.indicators != Indicators::None,
                Facts::TYPE,
            ),
            (needs_target_type, Facts::TARGET_TYPE),
            (
                names.indicators == Indicators::Classify
                    || colored(&[Key::Executable, Key::SetUid, Key::SetGid]),
                Facts::FILE_MODE,
            ),
            (
                colored(&[Key::OtherWritable, Key::Sticky, Key::StickyOtherWritable]),
                Facts::DIRECTORY_MODE,
            ),
            (links_as_targets, Facts::LINK_MODE),
            (colored(&[Key::Capability]), Facts::HAS_CAPABILITIES),
            (colored(&[Key::MultipleLinks]), Facts::LINKS_IF_FREE),
            (
                names.hyperlinks || matches!(names.absolute, Some(Absolute::Resolved)),
                Facts::REAL_PATH,
            ),
        ])
    }

    fn of_unlisted(&self) -> Needs {
        let view = self.view;
        let mut of_each = view.selection.needs();
        // Outside a search, a link's target matters only for entries that have a row.
        if !view.selection.is_search {
            of_each -= Facts::TARGET_TYPE;
        }
        if !view.selection.totals_follow_filters && view.pruning == Pruning::None {
            of_each -= Facts::GIT;
        }
        if self.has_touched() {
            of_each |= self.time();
        }
        if let Shape::Groups(key) = view.shape {
            of_each |= key.needs(self.time()) | view.order.needs(self.time());
        }
        let follow = view.selection.follow;
        let mut needs = Needs::new(
            with_directory_path(of_each) | Facts::TYPE | wanted(&[(self.measures(), FOR_TOTALS)]),
            follow,
        );
        // A directory's own blocks are read when it is opened, so it needs no stat here.
        needs.types &= Needs::new(of_each, follow).types | !Types::DIRECTORIES;
        needs
    }
}

/// Adds the directory's real path where git is needed, since git is queried by real paths.
fn with_directory_path(facts: Facts) -> Facts {
    let needs_path = facts.intersects(Facts::REAL_PATH | (Facts::OF_GIT - Facts::REPOSITORY));
    facts | wanted(&[(needs_path, Facts::DIRECTORY_PATH)])
}

fn wanted(choices: &[(bool, Facts)]) -> Facts {
    choices
        .iter()
        .filter(|(is_wanted, _)| *is_wanted)
        .map(|&(_, facts)| facts)
        .collect()
}
