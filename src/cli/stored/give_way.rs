//! Which stored options still apply when the command line chooses a view or a search.
//!
//! Stored options never reach a pipe. If they chose the rows of a search, `| xargs rm` would get
//! files that the terminal had not shown.

use crate::cli::field_list::FieldList;
use crate::cli::settings::{Settings, Sort};
use crate::config::{SortKey, Switches};
use crate::facts::Facts;

/// The stored settings that the `typed` command line may start from.
pub fn give_way(stored: Settings, typed: &Settings) -> Settings {
    if typed.has_only_names {
        return for_bare_names(stored);
    }
    let ranks_all = typed.usage || typed.by.is_some() || typed.ranking.is_some();
    if !(ranks_all || typed.flat || typed.has_test() || typed.prints_paths) {
        return stored;
    }
    let mut kept = display_options(stored);
    kept.records.take_if(|_| typed.prints_paths);
    kept.lists_link_not_target = Some(typed.asks_about_links());
    // Where rows are cut, their order decides which are left.
    let is_cut = typed.cut.limit.is_some() || typed.fits || typed.ranking.is_some();
    if is_cut || ranks_all {
        kept.sort = Sort::default();
        kept.reversed = false;
    }
    if is_cut {
        kept.sequences = false;
        kept.switches.total_size = false;
    }
    if is_cut || typed.tests_any(Facts::TIMES) {
        kept.time = None;
    }
    if ranks_all {
        kept.default_grouping = None;
        kept.stored_format = None;
        // A question about space needs the columns that answer it.
        if kept.fields.is_chosen() && !typed.is_ranked_by(SortKey::Time) {
            kept.fields = FieldList::default();
        }
    }
    kept
}

/// Keeps only the display options that need nothing from the disk.
fn for_bare_names(stored: Settings) -> Settings {
    Settings {
        git_log: false,
        sort: Sort::default(),
        time: None,
        stored_format: None,
        fields: FieldList::default(),
        switches: Switches::default(),
        hyperlinks: false,
        resolves_paths: false,
        ..display_options(stored)
    }
}

/// Keeps only the display options. It lists what is kept, so a new option is dropped by default.
fn display_options(stored: Settings) -> Settings {
    Settings {
        pretty: stored.pretty,
        grid: stored.grid,
        truncates_lines: stored.truncates_lines,
        git_log: stored.git_log,
        sort: stored.sort,
        reversed: stored.reversed,
        default_grouping: stored.default_grouping,
        stored_format: stored.stored_format,
        sequences: stored.sequences,
        summary: stored.summary,
        records: stored.records,
        width: stored.width,
        tab_size: stored.tab_size,
        zero: stored.zero,
        dired: stored.dired,
        fields: stored.fields,
        no_marks: stored.no_marks,
        numeric_ids: stored.numeric_ids,
        switches: Switches {
            only_directories: false,
            ..stored.switches
        },
        scale: stored.scale,
        kibibytes: stored.kibibytes,
        time: stored.time,
        time_style: stored.time_style,
        owner_limit: stored.owner_limit,
        owner_marker: stored.owner_marker,
        color_columns: stored.color_columns,
        color_scale: stored.color_scale,
        spreads_color_scale: stored.spreads_color_scale,
        quoting: stored.quoting,
        hide_controls: stored.hide_controls,
        indicators: stored.indicators,
        color: stored.color,
        hyperlinks: stored.hyperlinks,
        absolute: stored.absolute,
        resolves_paths: stored.resolves_paths,
        hides_targets: stored.hides_targets,
        icons: stored.icons,
        icon_theme: stored.icon_theme,
        ..Settings::new(stored.is_terminal)
    }
}
