//! The options that stand for several others.

use crate::cli::settings::{Ranking, Settings};
use crate::cli::words::When;
use crate::config::{Format, FurtherKey, GroupKey, Grouping, SortKey};
use crate::entry::Measure;
use crate::render::fields::{self, id};
use crate::select::kind::Kinds;
use crate::text::size::Scale;

pub(super) fn add_usage_defaults(settings: &mut Settings) {
    settings.fields.add_usual(id::of_measure(settings.measure));
    settings.fields.add_usual(id::SHARE);
    if settings.records.is_none() {
        settings.fields.add_usual(id::BAR);
    }
    if let Some(earlier) = settings.format_before_x {
        settings.one_file_system = true;
        if settings.format == Some(Format::Across) {
            settings.format = earlier;
        }
    }
    settings.color_columns.get_or_insert(true);
    // The largest comes first, also where `--pretty` would begin with the directories.
    settings.grouping.get_or_insert(Grouping::None);
    let further = settings
        .sort
        .further
        .iter_mut()
        .map(|further| &mut further.key);
    for key in settings.sort.key.iter_mut().chain(further) {
        if *key == SortKey::Size && !settings.switches.total_size {
            *key = SortKey::Usage;
        }
    }
    settings.sort.key.get_or_insert(SortKey::Usage);
}

/// The defaults of `--by`. A group is not a file, so it has no path, link or attributes.
pub(super) fn add_group_defaults(settings: &mut Settings, key: GroupKey) {
    settings.usage = true;
    settings.recursive = false;
    settings.absolute = false;
    settings.hyperlinks = false;
    settings.switches.extended = false;
    settings.icons = Some(When::Never);
    if settings.measure == Measure::Blocks {
        settings.fields.add_usual(id::FILES);
    }
    for field in fields::all().filter(|&field| !fields::get(field).suits_groups()) {
        settings.fields.set(field, false);
    }
    if key == GroupKey::Year {
        settings.sort.key.get_or_insert(SortKey::Version);
    }
}

/// The defaults of `--newest` and `--largest`.
pub(super) fn add_ranking_defaults(settings: &mut Settings, ranking: Ranking) {
    const USUAL_ROWS: usize = 20;
    settings.flat = true;
    settings.cut.limit = ranking.rows.or(settings.cut.limit).or(Some(USUAL_ROWS));
    settings.sort_by(ranking.key);
    if ranking.key == SortKey::Blocks && settings.kinds.contains(Kinds::DIRECTORY) {
        settings.sort_by(SortKey::Usage);
        settings.switches.total_size = true;
    } else if ranking.key == SortKey::Blocks {
        settings.sort.further.push(FurtherKey {
            key: SortKey::Size,
            is_flipped: false,
        });
    }
    let has_type = !(settings.kinds | settings.unwanted_kinds).is_empty();
    if !has_type && !settings.switches.only_directories {
        settings.kinds = Kinds::FILE;
    }
    if settings.records.is_none() {
        let is_for_person = settings.is_terminal && !settings.dired && !settings.zero;
        settings.is_compact = is_for_person && settings.format.is_none() && !settings.usage;
        settings.format.get_or_insert(Format::Long);
        settings.scale.get_or_insert(Scale::HUMAN);
    }
}

/// `-0` takes away the options that only add to the output. It keeps what they say about the rows,
/// so that it hands on the files that the same command showed without it.
pub(super) fn reduce_to_paths(settings: &mut Settings) {
    let is_long = settings
        .format
        .map_or(settings.edits_fields, |format| format == Format::Long);
    if is_long && !settings.usage {
        settings.sort.key.get_or_insert(SortKey::Name);
    }
    settings.lists_link_not_target = Some(settings.asks_about_links());
    settings.switch_records("--print0", true);
    (settings.zero, settings.dired, settings.summary) = (false, false, false);
    (settings.switches.header, settings.switches.extended) = (false, false);
}

/// `--pretty` fills in only what no other option has chosen.
pub(super) fn add_pretty_defaults(settings: &mut Settings) {
    settings.icons.get_or_insert(When::Auto);
    settings.color_columns.get_or_insert(true);
    settings.default_grouping.get_or_insert(Grouping::First);
    if settings.records.is_none() {
        settings.scale.get_or_insert(Scale::HUMAN);
    }
}
