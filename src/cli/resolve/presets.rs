//! The options that stand for several others.

use crate::cli::settings::{Settings, When};
use crate::config::{Format, Grouping, SortKey};
use crate::render::fields::id;
use crate::text::size::Scale;

pub(super) fn add_usage_defaults(settings: &mut Settings) {
    if !settings.fields.has_chosen(id::USAGE) {
        settings.fields.imply(id::USAGE);
        settings.fields.imply(id::SHARE);
        if settings.records.is_none() {
            settings.fields.imply(id::BAR);
        }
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

/// `--pretty` fills in only what no other option has chosen.
pub(super) fn add_pretty_defaults(settings: &mut Settings) {
    settings.icons.get_or_insert(When::Auto);
    settings.color_columns.get_or_insert(true);
    settings.default_grouping.get_or_insert(Grouping::First);
    if settings.records.is_none() {
        settings.scale.get_or_insert(Scale::HUMAN);
    }
}
