//! Settles the options that choose and order the rows into a [`View`].

use super::Resolver;
use crate::config::{
    Columns, Cut, Format, Grouping, Indicators, Order, Pruning, Shape, SortKey, View,
};
use crate::entry::Verdict;
use crate::facts::Facts;
use crate::git;
use crate::render::fields::id;
use crate::render::formats;
use crate::select::depth::LeastDepth;
use crate::select::dot_files::{DotFiles, HideDotFiles};
use crate::select::git::{ByStatus, HideDotGit, OnlyIgnored};
use crate::select::ignore::Ignore;
use crate::select::matching::Match;
use crate::select::one_file_system::OneFileSystem;
use crate::select::only::Only;
use crate::select::{Filter, Follow, Selection};
use crate::sys::process::variable;
use crate::sys::stream::Destination;
use crate::text::glob::Glob;

/// The rows kept free for the command and a prompt of two lines.
const PROMPT_ROWS: usize = 3;
const DEFAULT_FIT_ROWS: usize = 50;

/// How many rows can be seen at once.
fn screen_rows(destination: Destination) -> Option<usize> {
    match destination {
        Destination::Terminal {
            rows: rows @ 1.., ..
        } => Some(usize::from(rows).saturating_sub(PROMPT_ROWS)),
        _ => None,
    }
}

impl Resolver<'_> {
    pub(super) fn view(&mut self, format: Format, columns: &Columns) -> View {
        let settings = &self.settings;
        let fit = || {
            settings
                .cut
                .fit
                .or(screen_rows(self.screen))
                .unwrap_or(DEFAULT_FIT_ROWS)
        };
        let mut cut = Cut {
            merges_small_rows: false,
            limit: settings.cut.limit,
            fit: settings.fits.then(fit),
        };
        let mut order = self.order(format);
        let groups_after_cut =
            cut.is_some() && settings.grouping.is_none() && order.key != SortKey::None;
        let grouping_after_cut = groups_after_cut.then(|| std::mem::take(&mut order.grouping));
        let facts = columns.facts | order.needs(Facts::empty());
        let computes_totals = facts.intersects(Facts::TOTALS)
            || (settings.switches.total_size && facts.intersects(Facts::SIZE));
        // `--total-size` counts every file, as `du -sb` does. The choice of columns must not change
        // what is counted.
        let has_totals = computes_totals || settings.totals.is_some();
        let totals_follow_filters = has_totals
            && (settings.usage || settings.finds_ignored || !settings.switches.total_size);
        // `-0` prints the matches in place of a directory that is shown for their sake.
        let goes_below_view = settings.prints_paths && settings.has_rows_for_contents();
        let mut selection = self.selection(format, computes_totals, totals_follow_filters);
        let settings = &self.settings;
        let mut is_tree = settings.tree;
        if goes_below_view {
            is_tree |= !selection.recursive;
            selection.depth_of_view = Some(std::mem::replace(&mut selection.depth, usize::MAX));
            selection.recursive = true;
        }
        let is_largest_first =
            order.key == SortKey::Usage && !order.reversed && order.grouping == Grouping::None;
        let user_chose_rows = selection.is_search || settings.from_paths || cut.limit.is_some();
        cut.merges_small_rows = is_largest_first && self.is_for_person() && !user_chose_rows;
        let pruning =
            match settings.prunes && !settings.switches.only_directories && !selection.is_search {
                true => Pruning::All,
                false if selection.is_search && (settings.tree || selection.shows_ancestors) => {
                    Pruning::UnmatchedAncestors
                }
                false => Pruning::None,
            };
        View {
            selection,
            pruning,
            folds_sequences: settings.sequences,
            is_usage: settings.usage,
            has_total_sizes: settings.switches.total_size,
            shows_free: settings.usage && self.is_for_person(),
            order,
            cut,
            grouping_after_cut: grouping_after_cut.unwrap_or_default(),
            shape: match (settings.by, is_tree, settings.flat) {
                (Some(key), ..) => Shape::Groups(key),
                (_, true, _) => Shape::Tree,
                (.., true) => Shape::Flat,
                _ => Shape::Sections,
            },
            has_summary: settings.summary,
        }
    }

    fn order(&self, format: Format) -> Order {
        let settings = &self.settings;
        let implied = if settings.time.is_some() && format != Format::Long {
            SortKey::Time
        } else {
            SortKey::Name
        };
        let key = match settings.sort.key.unwrap_or(implied) {
            SortKey::Time if settings.goes_by_touched() && settings.sort.time.is_none() => {
                SortKey::Touched
            }
            key => key,
        };
        Order {
            key,
            measure: settings.measure,
            further: settings.sort.further.clone().leak(),
            reversed: settings.reversed != settings.sort.is_flipped,
            grouping: settings
                .grouping
                .or(settings.default_grouping)
                .unwrap_or_default(),
        }
    }

    fn is_whole_tree(&self) -> bool {
        self.settings.tree || self.settings.flat
    }

    fn dot_files(&self) -> DotFiles {
        let settings = &self.settings;
        match settings.dot_files {
            _ if settings.git_changed
                || settings.finds_ignored
                || settings.usage
                || settings.from_paths =>
            {
                DotFiles::AlmostAll
            }
            DotFiles::Hidden
                if settings.tests_by(&["perm", "owner"])
                    || settings.is_ranked_by(SortKey::Blocks) =>
            {
                DotFiles::AlmostAll
            }
            // Every branch of a tree would have `.` and `..`.
            DotFiles::All if self.is_whole_tree() => DotFiles::AlmostAll,
            other => other,
        }
    }

    pub(super) fn git_request(&self, view: &View, columns: &Columns) -> git::Request {
        let selects = self.settings.git_ignore || self.settings.git_changed;
        let looks_deeper =
            selects && (view.selection.totals_follow_filters || view.pruning == Pruning::All);
        let can_show_renames = self.is_for_person() || self.settings.records.is_some();
        let facts = columns.facts | view.selection.needs() | view.order.needs(Facts::empty());
        let mut facts = facts & Facts::OF_GIT;
        // Lines are counted only for what git tracks.
        facts.set(Facts::GIT, facts.intersects(Facts::GIT | Facts::DIFF));
        let mut late = Facts::COMMIT | Facts::REPOSITORY;
        let draws_tree = view.shape == Shape::Tree && self.settings.records.is_none();
        // A tree's columns are measured ahead of its first row, which must not wait for every
        // repository. Only the status column has a fixed width, so only it can come late.
        late.set(Facts::GIT, draws_tree && facts == Facts::GIT);
        late -= view.selection.needs() | view.order.needs(Facts::empty());
        if view.folds_sequences {
            late &= Facts::REPOSITORY;
        }
        git::Request {
            early: facts - late,
            late: facts & late,
            shows_roots: draws_tree,
            abbreviates: columns.has(id::COMMIT)
                && self
                    .settings
                    .records
                    .is_none_or(|id| formats::get(id).uses_chosen_columns),
            encoding: (facts.contains(Facts::COMMIT) && self.settings.records.is_none())
                .then(|| self.locale.charset().iconv_target())
                .flatten()
                .map(|name| &*name.leak()),
            counts_commits: columns.facts.intersects(Facts::REPOSITORY)
                && !columns.switches.branch_only,
            revision: self
                .settings
                .git_revision
                .filter(|_| self.settings.git_changed),
            shows_renames: can_show_renames && columns.facts.intersects(Facts::GIT),
            levels: if looks_deeper {
                usize::MAX
            } else {
                view.selection.depth
            },
            selects_by_ignored: self.settings.git_ignore,
            only_changes: self.settings.git_changed,
            shows_parents: self.dot_files() == DotFiles::All,
            keeps_rows_if_git_fails: self.keeps_rows_if_git_fails(),
        }
    }

    /// Whether rows stay when git fails. After a mistyped revision, they would bury the message.
    fn keeps_rows_if_git_fails(&self) -> bool {
        let is_for_program = self.settings.finds_ignored || self.settings.prints_paths;
        self.destination.is_terminal() && self.settings.git_revision.is_none() && !is_for_program
    }

    fn selection(
        &mut self,
        format: Format,
        computes_totals: bool,
        totals_follow_filters: bool,
    ) -> Selection {
        let settings = &self.settings;
        let is_whole_tree = self.is_whole_tree();
        let lists_link_not_target = !is_whole_tree
            && !settings.usage
            && settings.lists_link_not_target.unwrap_or(
                (format == Format::Long && self.asked_format() == Some(Format::Long))
                    || settings.indicators == Indicators::Classify,
            );
        let recursive = settings.recursive || is_whole_tree;
        let totals_include_match_contents = settings.finds_whole_directories();
        let filters = self.filters(
            recursive
                || computes_totals
                || settings.totals.is_some()
                || settings.prunes
                || settings.prints_paths,
            totals_follow_filters,
        );
        let settings = &self.settings;
        let is_search = filters.iter().any(|filter| filter.is_test());
        Selection {
            filters,
            is_search,
            coverage: self.coverage,
            stops_at_match: is_search && settings.prunes,
            totals_include_match_contents,
            shows_ancestors: is_search
                && settings.usage
                && !settings.flat
                && !settings.directories_as_files,
            follow: settings.follow.unwrap_or(
                if lists_link_not_target || settings.directories_as_files {
                    Follow::Never
                } else {
                    Follow::OperandsToDirectories
                },
            ),
            depth: match settings.depth {
                _ if settings.directories_as_files => 0,
                Some(depths) => depths.most,
                None if recursive => usize::MAX,
                None => 1,
            },
            depth_of_view: None,
            selects_only_whole: settings.prints_paths && settings.usage,
            recursive,
            totals: settings.totals,
            computes_totals,
            totals_follow_filters,
            shows_entered: settings.tree,
            keeps_hidden_names: settings.sequences,
            shows_roots: settings.records.is_none(),
            opens_after_failed_stat: !is_whole_tree && !computes_totals,
        }
    }

    fn filters(&mut self, goes_down: bool, totals_follow_filters: bool) -> Vec<Box<dyn Filter>> {
        let matched = &*std::mem::take(&mut self.settings.matched).leak();
        let mut filters = std::mem::take(&mut self.settings.filters);
        let dot_files = self.dot_files();
        for test in std::mem::take(&mut self.settings.tests) {
            filters.push(Box::new(test));
        }
        let settings = &self.settings;
        let counted_unless = |is_left_out| match is_left_out {
            true => Verdict::empty(),
            false => Verdict::ONLY_COUNTED,
        };
        let left_out = counted_unless(totals_follow_filters);
        let compile =
            |pattern: &&'static [u8]| Glob::new(pattern, variable(c"POSIXLY_CORRECT").is_none());
        let hidden = settings
            .hidden
            .iter()
            .filter(|_| settings.dot_files == DotFiles::Hidden);

        filters.push(Box::new(HideDotFiles {
            coverage: self.coverage,
            dot_files,
            patterns: settings.names.iter().copied().chain(matched).collect(),
        }));
        let patterns: Vec<Glob> = settings.ignored.iter().chain(hidden).map(compile).collect();
        if !patterns.is_empty() {
            filters.push(Box::new(Ignore {
                patterns,
                left_out: counted_unless(settings.usage),
            }));
        }
        if !matched.is_empty() {
            filters.push(Box::new(Match {
                patterns: matched,
                left_out,
            }));
        }
        if settings.least_depth() > 0 {
            filters.push(Box::new(LeastDepth(settings.least_depth())));
        }
        if !settings.kinds.is_empty() {
            filters.push(Box::new(settings.kinds));
        }
        let only_directories = settings.switches.only_directories;
        let directories = (only_directories || settings.only_files).then_some(only_directories);
        if directories.is_some() || settings.links.is_some() {
            filters.push(Box::new(Only {
                directories,
                links: settings.links,
            }));
        }
        if settings.one_file_system && goes_down {
            filters.push(Box::new(OneFileSystem));
        }
        let hides_ignored = settings.git_ignore && !settings.finds_ignored;
        if settings.finds_ignored {
            filters.push(Box::new(OnlyIgnored));
        } else if hides_ignored {
            filters.push(Box::new(HideDotGit { left_out }));
        }
        if hides_ignored || settings.git_changed {
            filters.push(Box::new(ByStatus {
                hides_ignored,
                only_changes: settings.git_changed,
                keeps_rows_if_git_fails: self.keeps_rows_if_git_fails(),
                left_out,
            }));
        }
        filters
    }
}
