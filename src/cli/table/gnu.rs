//! The options of GNU ls.
//!
//! The long options come first, in the order in which GNU lists the candidates for an ambiguous
//! abbreviation.

use crate::cli::option::Action::{Flag, MoreWords, Value, When, Word};
use crate::cli::option::Opt;
use crate::cli::option::Topic::{About, Columns, Layout, Names, Order, Selection};
use crate::cli::settings::{Query, Settings};
use crate::config::{Format, Grouping, Indicators, SortKey};
use crate::facts::TimeField;
use crate::render::fields::id;
use crate::select::Follow;
use crate::select::dot_files::DotFiles;
use crate::text::quote::Style;
use crate::text::size::Scale;

const FORMAT_WORDS: &[&str] = &[
    "verbose long",
    "commas",
    "horizontal across",
    "vertical",
    "single-column",
];
const FORMATS: [Format; 5] = [
    Format::Long,
    Format::Commas,
    Format::Across,
    Format::Down,
    Format::OnePerLine,
];

const SORT_WORDS: &[&str] = &[
    "none",
    "size",
    "time",
    "version",
    "extension",
    "name",
    "width",
];
/// The orders that are not fields. Those are in `names`.
const OWN_SORT_WORDS: &[&str] = &["natural"];
const SORT_KEYS: [SortKey; 8] = {
    use SortKey::*;
    [None, Size, Time, Version, Extension, Name, Width, Natural]
};

const TIME_WORDS: &[&str] = &[
    "atime access use",
    "ctime status",
    "mtime modification",
    "birth creation",
];

const INDICATOR_WORDS: &[&str] = &["none", "slash", "file-type", "classify"];
const INDICATORS: [Indicators; 4] = [
    Indicators::None,
    Indicators::Slash,
    Indicators::FileType,
    Indicators::Classify,
];

#[rustfmt::skip]
pub static OPTIONS: &[Opt] = &[
    Opt::new("a all", Selection, Flag(|s| s.dot_files = DotFiles::All),
        "include names that start with a dot"),
    Opt::new("b escape", Names, Flag(|s| s.quoting = Some(Style::Escape)),
        "write unprintable characters as backslash escapes"),
    Opt::new("d directory", Selection, Flag(|s| s.directories_as_files = true),
        "show a directory operand itself, not what it holds"),
    Opt::new("D dired", Layout, Flag(|s| { s.long().dired = true; s.hyperlinks = false }),
        "-l, with the offsets of the names for Emacs"),
    Opt::new("full-time", Columns, Flag(|s| s.long().time_style = Some(b"full-iso")),
        "-l, with nanoseconds and the zone's offset"),
    Opt::new("group-directories-first", Order, Flag(|s| s.grouping = Some(Grouping::First)),
        "put directories, and links to them, before the rest")
        .details("It has no effect on an unsorted listing."),
    Opt::new("h human-readable", Columns, Flag(|s| s.set_scale(Scale::HUMAN)),
        "show sizes such as 4.0K and 12M, in powers of 1024"),
    Opt::new("i inode", Columns, Flag(|s| s.fields.set(id::INODE, true)),
        "show inode numbers"),
    Opt::new("k kibibytes", Columns, Flag(|s| s.kibibytes = true),
        "count blocks of 1024 bytes, despite the environment"),
    Opt::new("n numeric-uid-gid", Columns, Flag(|s| s.long().numeric_ids = true),
        "-l, with numbers for owners and groups"),
    Opt::new("G no-group", Columns, Flag(|s| s.fields.set(id::GROUP, false)),
        "leave the group out of -l"),
    Opt::new("q hide-control-chars", Names, Flag(|s| s.hide_controls = Some(true)),
        "write unprintable characters as question marks")
        .details("This is the default on a terminal."),
    Opt::new("r reverse", Order, Flag(|s| s.reversed = true),
        "sort the other way round"),
    Opt::new("s size", Columns, Flag(|s| s.fields.set(id::BLOCKS, true)),
        "show the blocks that each file occupies"),
    Opt::new("w width", Layout, Value("COLS", Settings::set_width),
        "fit lines into COLS columns; 0 for no limit")
        .details("Otherwise the width is the terminal's, then that in COLUMNS, then 80."),
    Opt::new("A almost-all", Selection, Flag(|s| s.dot_files = DotFiles::AlmostAll),
        "-a, without . and .."),
    Opt::new("B ignore-backups", Selection, Flag(|s| s.ignored.extend([&b"*~"[..], b".*~"])),
        "leave out names that end in ~"),
    Opt::new("F classify", Names, When(Settings::classify),
        "mark types: / directory, * program, @ link, |, =")
        .details("A FIFO gets | and a socket =. With -l, a link's mark is that of its target."),
    Opt::new("file-type", Names, Flag(|s| s.indicators = Indicators::FileType),
        "-F, without the mark for programs"),
    Opt::new("si", Columns, Flag(|s| s.set_scale(Scale::SI)),
        "-h, in powers of 1000"),
    Opt::new("H dereference-command-line", Selection, Flag(|s| s.follow = Some(Follow::Operands)),
        "follow the links among the operands"),
    Opt::new("dereference-command-line-symlink-to-dir", Selection, Flag(|s| s.follow = Some(Follow::OperandsToDirectories)),
        "-H, only for links to directories")
        .details("This is the default without -d, -F and -l."),
    Opt::new("hide", Selection, Value("PATTERN", |s, pattern| { s.hidden.push(pattern); Ok(()) }),
        "-I, except that -a and -A override it"),
    Opt::new("I ignore", Selection, Value("PATTERN", |s, pattern| { s.ignored.push(pattern); Ok(()) }),
        "leave out names that match a shell pattern")
        .details("Wildcards do not match a leading dot. Operands are never left out."),
    Opt::new("indicator-style", Names, Word(INDICATOR_WORDS, |s, word| s.indicators = INDICATORS[word]),
        "choose among no marks, -p, --file-type and -F"),
    Opt::new("L dereference", Selection, Flag(|s| s.follow = Some(Follow::Always)),
        "follow every link, and describe its target"),
    Opt::new("N literal", Names, Flag(|s| s.quoting = Some(Style::Literal)),
        "never quote names"),
    Opt::new("Q quote-name", Names, Flag(|s| s.quoting = Some(Style::C)),
        "write names as C strings"),
    Opt::new("quoting-style", Names, Word(Style::NAMES, |s, word| s.quoting = Some(Style::ALL[word])),
        "choose how names are quoted")
        .details("The default is shell-escape on a terminal, and literal elsewhere."),
    Opt::new("R recursive", Selection, Flag(|s| s.recursive = true),
        "list every directory below, too"),
    Opt::new("format", Layout, Word(FORMAT_WORDS, |s, word| s.format = Some(FORMATS[word])),
        "choose among -l, -m, -x, -C and -1"),
    Opt::new("show-control-chars", Names, Flag(|s| s.hide_controls = Some(false)),
        "write unprintable characters as they are"),
    Opt::new("sort", Order, MoreWords(SORT_WORDS, OWN_SORT_WORDS, |s, word| s.sort_by(SORT_KEYS[word])),
        "sort by one of these, or by a field")
        .details("With commas between several words, each breaks the ties of those before it. The last ties are \
                  sorted by name, in the order of the locale. natural ignores case and compares numbers by value. \
                  The names under FIELDS work too, written in full. type gives directories, files, links and then the \
                  rest, and git ends with what has changed most."),
    Opt::new("T tabsize", Layout, Value("COLS", Settings::set_tab_size),
        "pad with tabs every COLS columns; 0 for spaces"),
    Opt::new("time", Columns, MoreWords(TIME_WORDS, &["touched"], |s, word| { s.time = TimeField::ALL.get(word).copied(); s.has_touched_time = s.time.is_none() }),
        "choose the time to show and to sort by")
        .details("Without -l and without another order, it also sorts by that time. An unknown time shows as ?. \
            touched is lsr's own word: the time of modification, and for a directory the latest one below it. \
            -l, -t, --newer and --older follow it."),
    Opt::new("time-style", Columns, Value("STYLE", |s, style| { s.time_style = Some(style); Ok(()) }),
        "choose how -l writes times")
        .details("A format has the conversions of date(1). If it has two lines, the second is for the last six \
                  months and the first for all other times. After the prefix posix-, a style applies only \
                  outside the C locale. The style relative, which is lsr's own, gives ages such as 3 hours ago."),
    Opt::new("zero", Layout, Flag(Settings::end_lines_with_zero),
        "end lines with NUL, and leave names as they are"),
    Opt::new("color", Names, When(|s, when| s.color = Some(when)),
        "colour names as LS_COLORS says")
        .details("The default is auto, but colour is off if NO_COLOR is set, and under the names ls, dir and vdir \
                  unless one of lsr's own options for colour is given."),
    Opt::new("hyperlink", Names, When(Settings::link_names),
        "make names links that a terminal can open"),
    Opt::new("block-size", Columns, Value("SIZE", Settings::set_block_size),
        "show sizes and blocks in units of SIZE")
        .examples(&["K", "M", "G", "T", "kB", "MB", "GB", "TB"])
        .details("SIZE is a number, a unit or both. The units K, M, G, T, P and E, also written KiB and so on, \
                  are powers of 1024; kB, MB and so on are powers of 1000. A unit without a number is shown \
                  after each size. A leading ' groups digits as the locale does."),
    Opt::new("Z context", Columns, Flag(|s| s.fields.set(id::CONTEXT, true)),
        "show SELinux labels"),
    Opt::new("author", Columns, Flag(|s| s.fields.set(id::AUTHOR, true)),
        "add the author to -l; on Linux that is the owner"),
    Opt::new("help", About, Flag(|s| s.query = Some(Query::Help)),
        "print a summary of the options"),
    Opt::new("version", About, Flag(|s| s.query = Some(Query::Version)),
        "print the version"),

    Opt::new("l", Layout, Flag(|s| s.format = Some(Format::Long)),
        "one row each: mode, links, owner, size, time, name")
        .details("After the mode, + marks an access control list, and a dot an SELinux label alone."),
    Opt::new("1", Layout, Flag(|s| s.unless_long(Format::OnePerLine)),
        "one name on each line")
        .details("This is the default when the output is not a terminal. It does not undo -l."),
    Opt::new("C", Layout, Flag(|s| s.format = Some(Format::Down)),
        "a grid, filled down the columns")
        .details("This is the default on a terminal."),
    Opt::new("x", Layout, Flag(|s| s.format_before_x = Some(s.format.replace(Format::Across))),
        "a grid, filled along the rows")
        .details("With --usage it means --one-file-system, as in du."),
    Opt::new("m", Layout, Flag(|s| s.format = Some(Format::Commas)),
        "names with commas between them"),
    Opt::new("g", Columns, Flag(|s| s.long().fields.set(id::USER, false)),
        "-l, without the owner"),
    Opt::new("o", Columns, Flag(|s| s.long().fields.set(id::GROUP, false)),
        "-l, without the group"),
    Opt::new("c", Columns, Flag(|s| s.time = Some(TimeField::Change)),
        "--time=ctime: when the inode last changed"),
    Opt::new("u", Columns, Flag(|s| s.time = Some(TimeField::Access)),
        "--time=atime: when the file was last read"),
    Opt::new("t", Order, Flag(|s| s.sort_by(SortKey::Time)),
        "newest first"),
    Opt::new("S", Order, Flag(|s| s.sort_by(SortKey::Size)),
        "largest first"),
    Opt::new("X", Order, Flag(|s| s.sort_by(SortKey::Extension)),
        "by extension"),
    Opt::new("v", Order, Flag(|s| s.sort_by(SortKey::Version)),
        "by the numbers in names: v1.9 before v1.10"),
    Opt::new("U", Order, Flag(|s| s.sort_by(SortKey::None)),
        "as the directory holds them")
        .details("With one name on each line, and without -s or -R, a plain listing streams in constant memory."),
    Opt::new("f", Order, Flag(|s| { s.dot_files = DotFiles::All; s.sort_by(SortKey::None) }),
        "-a and -U"),
    Opt::new("p", Names, Flag(|s| s.indicators = Indicators::Slash),
        "mark directories with /"),
];
