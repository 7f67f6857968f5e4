//! Settles what is shown beside the names, and in which units and styles.

use super::Resolver;
use crate::cli::mistake::Mistake;
use crate::cli::time_style;
use crate::config::{ChosenField, Columns, Format, SortKey, Switches, TimeStyle};
use crate::facts::{Facts, TimeField};
use crate::render::fields::{self, id};
use crate::render::formats;
use crate::sys::process::variable;
use crate::text::size::{BlockSizeError, Scale};

const ISO_8601: &[u8] = b"+%Y-%m-%dT%H:%M:%S%:z";

impl Resolver<'_> {
    fn fields(&self, is_long: bool) -> Vec<ChosenField> {
        let settings = &self.settings;
        let records = settings.records.map(formats::get);
        let has_details = (is_long && self.asked_format() == Some(Format::Long))
            || records.is_some_and(|format| {
                let has_own_columns = settings.view_has_columns() || settings.has_only_names;
                format.uses_chosen_columns
                    && (!has_own_columns || self.asked_format() == Some(Format::Long))
            });
        let time = settings.time.unwrap_or(TimeField::Modification);
        let mut usual = Vec::new();
        if has_details {
            let time = match settings.goes_by_touched() {
                true => id::TOUCHED,
                false => id::of_time(time),
            };
            usual = settings.fields.of_long_listing(time);
            if settings.is_compact {
                usual.retain(|&field| field == time);
                usual.push(if settings.switches.total_size {
                    id::SIZE
                } else {
                    id::BLOCKS
                });
            }
            // A record has no arrow after the name.
            usual.extend((records.is_some() && !settings.hides_targets).then_some(id::TARGET));
        }
        let mut fields = settings
            .fields
            .resolve(&usual, is_long || records.is_some());
        let uses_sizes =
            has_details || settings.fields.is_chosen() || settings.sort.key == Some(SortKey::Size);
        if settings.asks_for_sizes && !uses_sizes && fields.iter().all(|field| field.id != id::SIZE)
        {
            let place = fields.partition_point(|field| field.id < id::SIZE);
            fields.insert(
                place,
                ChosenField {
                    id: id::SIZE,
                    is_explicit: true,
                },
            );
        }
        fields
    }

    pub(super) fn columns(&self, format: Format, colored: bool) -> Result<Columns, Mistake> {
        let settings = &self.settings;
        let is_long = format == Format::Long;
        let is_plain = settings
            .records
            .is_some_and(|id| formats::get(id).uses_chosen_columns);
        let time_style = match settings.time_style.or_else(|| variable(c"TIME_STYLE")) {
            _ if is_plain => time_style::parse(
                settings.time_style.unwrap_or(ISO_8601),
                self.locale,
                self.diagnostics,
            )?,
            Some(value) if is_long => time_style::parse(value, self.locale, self.diagnostics)?,
            _ => TimeStyle::Locale,
        };
        let (size_scale, block_scale) = match settings.scale {
            Some(both) => (both, both),
            None if is_plain => (Scale::of(1), Scale::of(1024)),
            None => self.scales_from_environment(),
        };
        let usual_time = settings.time.unwrap_or(TimeField::Modification);
        let records = settings.records.map(formats::get);
        let fields = self.fields(is_long);
        let has = |id| fields.iter().any(|field| field.id == id);
        let has_total = records.is_none()
            && !settings.usage
            && (has(id::BLOCKS)
                || (is_long
                    && self.asked_format() == Some(Format::Long)
                    && !settings.fields.is_chosen()));
        let mut facts = if has_total {
            Facts::BLOCKS
        } else {
            Facts::empty()
        };
        if settings.switches.extended {
            facts = facts.union(Facts::ATTRIBUTES);
        }
        // JSON keeps the keys of a view, whatever the fields are.
        if settings.git_changed && records.is_some_and(|format| !format.uses_chosen_columns) {
            facts |= Facts::GIT;
        }
        if settings.usage {
            facts = facts.union(Facts::USAGE);
        }
        for field in &fields {
            facts |= fields::get(field.id).needs;
        }
        if let Some(key) = settings.by {
            facts |= key.needs(Facts::of_time(settings.sort.time.unwrap_or(usual_time)));
        }
        facts.set(Facts::OWNER_NAMES, !settings.numeric_ids);
        if settings.no_marks {
            facts -= Facts::MARK;
        }
        if has(id::NAME)
            && !settings.hides_targets
            && (is_long || settings.tree)
            && records.is_none()
        {
            facts |= Facts::TARGET;
        }
        let facts = records.map_or(facts, |format| (format.needs)(facts));
        let times = TimeField::ALL
            .into_iter()
            .filter(|&time| facts.intersects(Facts::of_time(time)));
        let mutes_common_values = self.mutes_common_values(format);
        let theme = self.theme(colored);
        Ok(Columns {
            facts,
            has_total,
            counts_members: is_long && !settings.fields.is_chosen() && !has(id::COUNT),
            aligns_times: is_long
                && (settings.switches.header
                    || mutes_common_values
                    || self.truncates_lines()
                    || settings.sequences
                    || settings.switches.extended
                    || settings.view_has_columns()
                    || settings.fields.is_chosen()
                    || matches!(time_style, TimeStyle::Relative)
                    || facts.intersects(Facts::TOUCHED)
                    || times.count() > 1),
            is_plain,
            mutes_common_values,
            color_scale: self.color_scale(theme.as_ref(), mutes_common_values),
            owner_limit: settings.owner_limit,
            owner_marker: settings.owner_marker,
            switches: Switches {
                // Without the user beside it, a blank group would leave no owner at all.
                smart_group: settings.switches.smart_group && has(id::USER),
                ..settings.switches
            },
            size_scale,
            block_scale,
            usage_scale: settings.scale.unwrap_or(if is_plain {
                Scale::of(1)
            } else {
                Scale::HUMAN
            }),
            measure: settings.measure,
            time: settings.sort.time.unwrap_or(usual_time),
            time_style,
            commit_time_style: if is_plain || settings.time_style.is_some() {
                time_style
            } else {
                TimeStyle::Relative
            },
            theme,
            fields,
        })
    }

    /// The scales of sizes and of block counts.
    fn scales_from_environment(&self) -> (Scale, Scale) {
        let default = Scale::of(if variable(c"POSIXLY_CORRECT").is_some() {
            512
        } else {
            1024
        });
        let for_both = variable(c"LS_BLOCK_SIZE").or_else(|| variable(c"BLOCK_SIZE"));
        let scale = match for_both
            .or_else(|| variable(c"BLOCKSIZE"))
            .map(Scale::parse)
        {
            Some(
                Ok(scale) | Err(BlockSizeError::Suffix(scale) | BlockSizeError::TooLarge(scale)),
            ) => scale,
            Some(Err(BlockSizeError::Invalid)) | None => default,
        };
        let for_sizes = for_both.map_or(Scale::of(1), |_| scale);
        let for_blocks = if self.settings.kibibytes {
            Scale::of(1024)
        } else {
            scale
        };
        (for_sizes, for_blocks)
    }
}
