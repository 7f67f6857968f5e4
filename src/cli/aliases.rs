//! The spellings of eza and lsd for what lsr can do. Only the manual lists them.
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
    Opt::new(name, Topic::Spellings, action, "")
}

#[rustfmt::skip]
pub static OPTIONS: &[Opt] = &[
    // Layout.
    alias("long", Switch(|s, on| s.switch_format(Format::Long, on)))
        .details("-l"),
    alias("columns", Switch(|s, on| s.switch_format(Format::Down, on)))
        .details("-C"),
    alias("oneline", Switch(|s, on| if on { s.unless_long(Format::OnePerLine) } else { s.switch_format(Format::OnePerLine, false) }))
        .details("-1"),
    alias("across", Flag(|s| s.unless_long(Format::Across)))
        .details("-x, except beside -l"),
    alias("classic", Flag(classic))
        .details("--no-pretty --color=never --icons=never --group-dirs=none"),

    // Which files.
    alias("recurse", Flag(|s| s.recursive = true))
        .details("-R"),
    alias("level", Value("N", Settings::set_depth))
        .details("--depth=N"),
    alias("follow-symlinks", Flag(|s| s.follow = Some(Follow::Always)))
        .details("-L, so links to files are followed too"),
    alias("treat-dirs-as-files", Flag(|s| s.directories_as_files = true))
        .details("-d"),
    alias("list-dirs", Flag(|s| s.directories_as_files = true))
        .details("-d"),
    alias("directory-only", Flag(|s| s.directory_only = true))
        .details("--only-dirs in a tree, and -d elsewhere"),
    alias("show-symlinks", Flag(|s| s.links = Some(true)))
        .details("Keeps all links beside --only-dirs or --only-files"),
    alias("no-symlinks", Flag(|s| s.links = Some(false)))
        .details("--type='!link', but it only hides rows"),
    alias("ignore-glob", Value("GLOBS", Settings::exclude))
        .details("--exclude=GLOBS"),

    // Order.
    alias("group-directories-last", Flag(|s| s.grouping = Some(Grouping::Last)))
        .details("--group-dirs=last"),
    alias("timesort", Flag(|s| s.sort_by(SortKey::Time)))
        .details("-t"),
    alias("sizesort", Flag(|s| s.sort_by(SortKey::Size)))
        .details("-S"),
    alias("extensionsort", Flag(|s| s.sort_by(SortKey::Extension)))
        .details("-X"),
    alias("versionsort", Flag(|s| s.sort_by(SortKey::Version)))
        .details("-v"),
    alias("gitsort", Flag(|s| s.sort_by(SortKey::Git)))
        .details("--sort=git"),
    alias("no-sort", Flag(|s| s.sort_by(SortKey::None)))
        .details("-U"),

    // Columns.
    alias("blocks", Value("LIST", |s, list| s.choose_fields(list, find_block)))
        .details("--fields=LIST, with the names permission and date too"),
    alias("git-repos-no-status", Flag(|s| s.show_repositories(true, true)))
        .details("--git-repos, with only the branch"),
    alias("links", Flag(|s| s.fields.set(id::LINKS, true)))
        .details("--fields=+links"),
    alias("blocksize", Flag(|s| s.fields.set(id::BLOCKS, true)))
        .details("-s"),
    alias("modified", Flag(|s| s.fields.show_time(TimeField::Modification)))
        .details("--fields=+modified, in place of the usual time"),
    alias("accessed", Flag(|s| s.fields.show_time(TimeField::Access)))
        .details("--fields=+accessed, likewise"),
    alias("changed", Flag(|s| s.fields.show_time(TimeField::Change)))
        .details("--fields=+changed, likewise"),
    alias("created", Flag(|s| s.fields.show_time(TimeField::Birth)))
        .details("--fields=+created, likewise"),
    alias("no-permissions", Flag(|s| s.fields.set(id::PERMISSIONS, false)))
        .details("--fields=-permissions"),
    alias("no-filesize", Flag(|s| s.fields.set(id::SIZE, false)))
        .details("--fields=-size"),
    alias("no-user", Flag(|s| s.fields.set(id::USER, false)))
        .details("--fields=-user"),
    alias("no-time", Flag(|s| TimeField::ALL.iter().for_each(|&time| s.fields.set(id::of_time(time), false))))
        .details("Removes the four times"),
    alias("permission", Word(&["rwx", "octal", "disable"], |s, word| {
        s.fields.set(id::PERMISSIONS, word == 0);
        s.fields.set(id::OCTAL, word == 1);
    }))
        .details("The field permissions for rwx, octal for octal, and neither for disable"),
    alias("binary", Flag(|s| s.set_scale(Scale::HUMAN)))
        .details("-h"),
    alias("bytes", Flag(|s| s.set_scale(Scale::of(1))))
        .details("--block-size=1"),
    alias("date", Value("STYLE", set_date))
        .details("--time-style=STYLE, for locale, relative and +FORMAT; date is the form of date(1)"),
    alias("truncate-owner-after", Value("N", |s, count| { s.owner_limit = Some(values::count(count, "length")?); Ok(()) }))
        .details("Cuts each owner's name to N characters"),
    alias("truncate-owner-marker", Value("TEXT", |s, marker| { s.owner_marker = marker; Ok(()) }))
        .details("Ends a name that is so cut with TEXT"),

    // Names and colours.
    alias("no-quotes", Flag(|s| s.quoting = Some(Style::Literal)))
        .details("-N"),
    alias("no-symlink", Flag(|s| s.hides_targets = true))
        .details("Leaves out a link's target"),
    alias("hyperlinks", When(Settings::link_names))
        .details("--hyperlink"),
    alias("icon", Word(&["always", "never", "auto"], |s, word| s.icons = Some(WHENS[word])))
        .details("--icons=WORD"),
    alias("colour", When(|s, when| s.color = Some(when)))
        .details("--color"),
    alias("colour-scale", OptionalValue("WHAT", Settings::switch_color_scale, Settings::set_color_scale))
        .details("--color-scale"),
    alias("color-scale-mode", SCALE_MODE)
        .details("gradient spreads the steps of --color-scale over the listing, and fixed does not"),
    alias("colour-scale-mode", SCALE_MODE)
        .details("--color-scale-mode"),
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
