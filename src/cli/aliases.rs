//! The spellings of eza and lsd for what lsr can do. `--help` and the completions leave them out.
//!
//! Where one of their options collides with GNU's, GNU's meaning stays, and `hints` may suggest
//! lsr's spelling.

use super::names;
use super::option::Action::{self, Flag, OptionalValue, Switch, Value, When, Word};
use super::option::{Opt, Topic};
use super::settings::Settings;
use super::values::{self, BadValue};
use super::words;
use super::words::{WHENS, synonyms};
use crate::config::{FieldId, Format, Grouping, IconTheme, SortKey};
use crate::facts::TimeField;
use crate::render::fields::id;
use crate::select::Follow;
use crate::text::quote::Style;
use crate::text::size::Scale;

/// eza's other word for `auto`.
pub const AUTOMATIC: &[u8] = b"automatic";

const fn alias(name: &'static str, action: Action) -> Opt {
    Opt::new(name, Topic::Programs, action, "")
}

#[rustfmt::skip]
pub static OPTIONS: &[Opt] = &[
    // Layout.
    alias("long", Switch(|s, on| s.switch_format(Format::Long, on))),
    alias("columns", Switch(|s, on| s.switch_format(Format::Down, on))),
    alias("oneline", Switch(|s, on| if on { s.unless_long(Format::OnePerLine) } else { s.switch_format(Format::OnePerLine, false) })),
    alias("across", Flag(|s| s.unless_long(Format::Across))),
    alias("classic", Flag(classic)),

    // Which files.
    alias("recurse", Flag(|s| s.recursive = true)),
    alias("level", Value("N", Settings::set_depth)),
    alias("follow-symlinks", Flag(|s| s.follow = Some(Follow::Always))),
    alias("treat-dirs-as-files", Flag(|s| s.directories_as_files = true)),
    alias("list-dirs", Flag(|s| s.directories_as_files = true)),
    alias("directory-only", Flag(|s| s.directory_only = true)),
    alias("show-symlinks", Flag(|s| s.links = Some(true))),
    alias("no-symlinks", Flag(|s| s.links = Some(false))),
    alias("ignore-glob", Value("GLOBS", Settings::exclude)),

    // Order.
    alias("group-directories-last", Flag(|s| s.grouping = Some(Grouping::Last))),
    alias("timesort", Flag(|s| s.sort_by(SortKey::Time))),
    alias("sizesort", Flag(|s| s.sort_by(SortKey::Size))),
    alias("extensionsort", Flag(|s| s.sort_by(SortKey::Extension))),
    alias("versionsort", Flag(|s| s.sort_by(SortKey::Version))),
    alias("gitsort", Flag(|s| s.sort_by(SortKey::Git))),
    alias("no-sort", Flag(|s| s.sort_by(SortKey::None))),

    // Columns.
    alias("blocks", Value("LIST", |s, list| s.choose_fields(list, find_block))),
    alias("git-repos-no-status", Flag(|s| s.show_repositories(true, true))),
    alias("links", Flag(|s| s.fields.set(id::LINKS, true))),
    alias("blocksize", Flag(|s| s.fields.set(id::BLOCKS, true))),
    alias("modified", Flag(|s| s.fields.show_time(TimeField::Modification))),
    alias("accessed", Flag(|s| s.fields.show_time(TimeField::Access))),
    alias("changed", Flag(|s| s.fields.show_time(TimeField::Change))),
    alias("created", Flag(|s| s.fields.show_time(TimeField::Birth))),
    alias("no-permissions", Flag(|s| s.fields.set(id::PERMISSIONS, false))),
    alias("no-filesize", Flag(|s| s.fields.set(id::SIZE, false))),
    alias("no-user", Flag(|s| s.fields.set(id::USER, false))),
    alias("no-time", Flag(|s| TimeField::ALL.iter().for_each(|&time| s.fields.set(id::of_time(time), false)))),
    alias("permission", Word(&["rwx", "octal", "disable"], |s, word| {
        s.fields.set(id::PERMISSIONS, word == 0);
        s.fields.set(id::OCTAL, word == 1);
    })),
    alias("binary", Flag(|s| s.set_scale(Scale::HUMAN))),
    alias("bytes", Flag(|s| s.set_scale(Scale::of(1)))),
    alias("date", Value("STYLE", set_date)),
    alias("truncate-owner-after", Value("N", |s, count| { s.owner_limit = Some(values::count(count, "length")?); Ok(()) })),
    alias("truncate-owner-marker", Value("TEXT", |s, marker| { s.owner_marker = marker; Ok(()) })),

    // Names and colours.
    alias("no-quotes", Flag(|s| s.quoting = Some(Style::Literal))),
    alias("no-symlink", Flag(|s| s.hides_targets = true)),
    alias("hyperlinks", When(Settings::link_names)),
    alias("icon", Word(&["always", "never", "auto"], |s, word| s.icons = Some(WHENS[word]))),
    alias("colour", When(|s, when| s.color = Some(when))),
    alias("colour-scale", OptionalValue("WHAT", Settings::switch_color_scale, Settings::set_color_scale)),
    alias("color-scale-mode", SCALE_MODE),
    alias("colour-scale-mode", SCALE_MODE),
];

const SCALE_MODE: Action = Word(&["fixed", "gradient"], |s, word| {
    s.spreads_color_scale = word == 1
});

/// Values that eza or lsd accept for an option of GNU ls, and GNU ls refuses.
struct Words {
    option: &'static str,
    words: &'static str,
    apply: fn(&mut Settings),
}

const fn words(option: &'static str, words: &'static str, apply: fn(&mut Settings)) -> Words {
    Words {
        option,
        words,
        apply,
    }
}

/// As in eza, times and sizes rise, so that the newest or the largest stands next to the prompt.
#[rustfmt::skip]
static VALUES: &[Words] = &[
    words("sort", "modified mod date new newest", |s| oldest_first(s, TimeField::Modification)),
    words("sort", "accessed acc", |s| oldest_first(s, TimeField::Access)),
    words("sort", "changed ch", |s| oldest_first(s, TimeField::Change)),
    words("sort", "created cr", |s| oldest_first(s, TimeField::Birth)),
    words("sort", "age old oldest", |s| { oldest_first(s, TimeField::Modification); s.sort.is_flipped = false }),
    words("sort", "filesize", |s| { s.sort_by(SortKey::Size); s.sort.is_flipped = true }),
    words("sort", "filename .name .filename", |s| s.sort_by(SortKey::Natural)),
    words("sort", "Name Filename .Name .Filename", |s| s.sort_by(SortKey::Version)),
    words("sort", "Ext Extension", |s| s.sort_by(SortKey::Extension)),
    words("time", "ch", |s| s.time = Some(TimeField::Change)),
    words("time-style", "default", |s| s.time_style = Some(b"locale")),
    words("icon-theme", "fancy", |s| s.icon_theme = IconTheme::Nerd),
];

pub fn find_value(option: &str, value: &[u8]) -> Option<fn(&mut Settings)> {
    let fits = |row: &&Words| row.option == option && synonyms(row.words).any(|word| word == value);
    VALUES.iter().find(fits).map(|row| row.apply)
}

fn oldest_first(settings: &mut Settings, time: TimeField) {
    settings.sort_by(SortKey::Time);
    settings.sort.time = Some(time);
    settings.sort.is_flipped = true;
}

fn classic(settings: &mut Settings) {
    settings.switch_pretty(false);
    settings.color = Some(words::When::Never);
    settings.icons = Some(words::When::Never);
    settings.grouping = Some(Grouping::None);
}

fn find_block(name: &[u8]) -> Option<FieldId> {
    names::field(match name {
        b"permission" => b"permissions",
        b"date" => b"modified",
        same => same,
    })
}

fn set_date(settings: &mut Settings, style: &'static [u8]) -> Result<(), BadValue> {
    settings.time_style = Some(match style {
        b"date" => b"+%a %b %e %T %Y",
        b"locale" | b"relative" | [b'+', ..] => style,
        _ => return Err(BadValue::Invalid("date style")),
    });
    Ok(())
}
