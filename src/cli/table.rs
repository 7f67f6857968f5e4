//! Every option: its names, its effect and its description.
//!
//! GNU's long options come first, in the order in which GNU lists the candidates for an ambiguous
//! abbreviation.

use std::cmp::Ordering::{Greater, Less};

use super::option::Action::{Flag, MoreWords, OptionalValue, Switch, Value, When, Word};
use super::option::Opt;
use super::option::Topic::{About, Columns, Extras, Layout, Names, Order, Selection};
use super::settings::{Query, Settings, Shell, rows};
use crate::config::{Format, Grouping, IconTheme, Indicators, SortKey};
use crate::facts::TimeField;
use crate::render::fields::{self, id};
use crate::select::Follow;
use crate::select::age::{self, Age};
use crate::select::dot_files::DotFiles;
use crate::select::kind::Kinds;
use crate::select::owner::Owner;
use crate::select::permissions::{self, Permissions};
use crate::select::size::{self, Size};
use crate::text::pattern::Patterns;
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
const OWN_SORT_WORDS: &[&str] = &["natural", "type", "inode", "git", "touched"];
const SORT_KEYS: [SortKey; 12] = {
    use SortKey::*;
    [
        None, Size, Time, Version, Extension, Name, Width, Natural, Type, Inode, Git, Touched,
    ]
};

const GROUPING_WORDS: &[&str] = &["first", "last", "none"];
const GROUPINGS: [Grouping; 3] = [Grouping::First, Grouping::Last, Grouping::None];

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

const ICON_THEMES: [IconTheme; 2] = [IconTheme::Nerd, IconTheme::Unicode];
const SHELLS: [Shell; 3] = [Shell::Bash, Shell::Zsh, Shell::Fish];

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
        "choose what to sort by")
        .details("With commas between several, each breaks the ties of those before it. The last ties are sorted \
                  by name, in the order of the locale. The words after width are lsr's own, and cannot be \
                  abbreviated. natural ignores case and compares numbers by value. type gives directories, files, \
                  links and then the rest. git ends with what has changed most. touched starts with \
                  the directory that holds the latest time."),
    Opt::new("T tabsize", Layout, Value("COLS", Settings::set_tab_size),
        "pad with tabs every COLS columns; 0 for spaces"),
    Opt::new("time", Columns, Word(TIME_WORDS, |s, word| s.time = Some(TimeField::ALL[word])),
        "choose the time to show and to sort by")
        .details("Without -l and without another order, it also sorts by that time. An unknown time shows as ?."),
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

    Opt::new("pretty", Extras, OptionalValue("always", Settings::switch_pretty, Settings::set_pretty),
        "add icons, colours and -h; directories first")
        .examples(&["always", "auto", "never"])
        .details("It stands for --icons=auto --color-columns -h --group-dirs=first, and colours kinds of file. \
                  On a terminal it adds --color-scale, mutes the permissions and owners that most rows share, \
                  and shows a dash for a directory's own size. Beside an icon, spaces and brackets get no quotes. \
                  It leaves out link counts unless a file has \
                  several, and groups unless one differs from its user. To keep lines from wrapping, it shortens the targets \
                  of links, and then drops links, group, user, permissions, time and size, in that order. A few long \
                  names wrap instead. A field that an option names is \
                  never left out. Other options win over it wherever they stand, and it never changes which \
                  rows --limit or --fit keep. With always, a pipe gets just what a terminal would, stored options \
                  included. The size of that screen is in FZF_PREVIEW_COLUMNS and FZF_PREVIEW_LINES, or else in -w, \
                  COLUMNS and LINES."),
    Opt::new("tree", Extras, OptionalValue("DEPTH", Settings::switch_tree, Settings::set_depth),
        "draw the directories below as a tree")
        .details("It works with -l, with every order and with every way of leaving names out. The layout is that of \
                  tree --noreport, in ASCII outside UTF-8 locales. -a leaves out . and .. there. Rows are printed \
                  as the tree is read, so beyond some 8,000 entries a column can still widen."),
    Opt::new("depth", Extras, Value("N", Settings::set_depth),
        "go N levels down at most")
        .details("It limits --tree, --flat and -R. Without any of them, it implies --tree."),
    Opt::new("fit", Extras, OptionalValue("ROWS", |s, on| { s.fits = on; s.cut.fit = None },
            |s, count| { s.cut.fit = Some(rows(count, "number of rows")?); Ok(()) }),
        "draw as much of the tree as fits on the screen")
        .details("ROWS is three less than the terminal's height, or 50 elsewhere. A directory's own entries come \
                  before those below them, and its subdirectories share the rest by how much each holds. On a terminal, \
                  one that stays closed says how many entries it has, and a chain of lone directories takes one row. \
                  With --usage, the rows go to the largest entries instead. Operands always get a \
                  row, and the lines of --extended are not allowed for."),
    Opt::new("flat", Extras, Switch(|s, on| s.flat = on),
        "list all that is below as one sorted list of paths")
        .details("Paths start with their operand, if there is one. A directory operand has no row of its own. \
                  With --limit, only that many entries stay in memory, unless totals or --prune need the tree."),
    Opt::new("limit", Extras, Value("N", |s, count| { s.cut.limit = Some(rows(count, "limit")?); Ok(()) }),
        "show only the first N entries of each listing")
        .details("A tree says how many it left out, and does not enter them. -R still lists every directory."),
    Opt::new("usage", Extras, Switch(|s, on| s.usage = on),
        "show the space that each entry takes, largest first")
        .details("It implies -A and the fields usage, share and bar, and ends with the total. Each figure is what \
                  du -s says of that entry alone, so a file with links in two entries counts in both, and once in \
                  the total. Shares are of the total. What -I, --match or git leaves out is not counted, but \
                  --only-dirs and --only-files only hide rows. --tree, --depth and --flat go deeper. On a terminal, \
                  entries under 0.5% share one row, unless there is a --limit."),
    Opt::new("summary", Extras, Switch(|s, on| s.summary = on),
        "end with the number of directories and files")
        .details("It counts what is shown. As in tree, a link to a directory is a directory, and so is the top of a \
                  tree or of -R unless it is empty. Where sizes are shown, their sum follows."),
    Opt::new("name", Extras, Value("GLOBS", |s, globs| { s.names.push(Patterns::smart(globs)?); Ok(()) }),
        "find entries by name, such as '*.{c,h}'")
        .details("Case is ignored unless GLOBS has a capital. Repeats are alternatives. The section SEARCHING has the \
                  patterns, and what each view makes of a search."),
    Opt::new("type", Extras, Value("TYPES", |s, list| { s.kinds |= Kinds::parse(list)?; Ok(()) }),
        "find entries by type")
        .details("broken is a link that leads nowhere, and exec a plain file with an x bit. empty narrows the others. \
                  The letters of fd work too. Repeats are alternatives."),
    Opt::new("larger", Extras, Value("SIZE", |s, size| s.filter(Size::parse(Greater, size)?)),
        "find files over a size, such as 100M")
        .examples(size::EXAMPLES)
        .details("The units are those of --block-size, in either case and with a fraction if need be. It is the size \
                  that -l shows. Directories never pass."),
    Opt::new("smaller", Extras, Value("SIZE", |s, size| s.filter(Size::parse(Less, size)?)),
        "find files under a size")
        .examples(size::EXAMPLES),
    Opt::new("newer", Extras, Value("TIME", |s, time| s.filter(Age::parse(Greater, time)?)),
        "find what has changed since, such as 2h or today")
        .examples(age::EXAMPLES)
        .details("TIME is an age such as 90min, 3d, 1w or '2 days'; today or yesterday; a date such as 2021-03-04, \
                  with a time such as 12:00 if need be; or a file whose path starts with / or ./. Days and dates are \
                  those of the time zone, and start at their first moment. It follows --time, -c and -u."),
    Opt::new("older", Extras, Value("TIME", |s, time| s.filter(Age::parse(Less, time)?)),
        "find what has not changed since")
        .examples(age::EXAMPLES),
    Opt::new("owner", Extras, Value("OWNER", |s, owner| s.filter(Owner::parse(owner)?)),
        "find entries by USER, USER:GROUP or :GROUP")
        .details("Each is a name, a number, or ? for an ID that has no name. With ! before it, it must not be the owner."),
    Opt::new("perm", Extras, Value("MODE", |s, mode| s.filter(Permissions::parse(mode)?)),
        "find entries with all these bits, such as o+w")
        .examples(permissions::EXAMPLES)
        .details("MODE is octal, or in the words of chmod(1). Links never pass."),
    Opt::new("newest", Extras, OptionalValue("N", |s, on| s.switch_ranking(SortKey::Time, on), Settings::set_ranking_rows),
        "list the N newest files below")
        .details("It stands for -lht --flat --limit=N, and --type=file unless a type is given. N is a screenful, or 20 \
                  off a terminal."),
    Opt::new("largest", Extras, OptionalValue("N", |s, on| s.switch_ranking(SortKey::Blocks, on), Settings::set_ranking_rows),
        "list the N files below that take the most space")
        .details("It is like --newest. A sparse file counts with the blocks that it has."),
    Opt::new("exclude", Extras, Value("GLOBS", Settings::exclude),
        "leave out what matches, and never open it")
        .details("Case matters. It is left out of every total too. Operands are never left out."),
    Opt::new("match", Extras, Value("GLOBS", |s, globs| { s.matched.push(Patterns::exact(globs)?); Ok(()) }),
        "show only files that match, such as '*.c|*.h'")
        .details("Directories and operands are shown whatever their names. It can be given several times."),
    Opt::new("prune", Extras, Switch(|s, on| s.prunes = on),
        "leave out directories with nothing to show")
        .details("It looks below the last level that is listed. As in tree, it has no effect with --only-dirs. \
                  Nothing is printed until that is known of every directory."),
    Opt::new("one-file-system", Extras, Switch(|s, on| s.one_file_system = on),
        "do not enter other file systems")
        .details("A mount point is shown, but not what it holds. It applies to every view that goes down, and to totals."),
    Opt::new("only-dirs", Extras, Switch(|s, on| s.switches.only_directories = on),
        "show only directories, and links to them"),
    Opt::new("only-files", Extras, Switch(|s, on| s.only_files = on),
        "show everything else")
        .details("-R still goes down, and --tree keeps the directories that it goes down into."),
    Opt::new("git-ignore", Extras, Switch(|s, on| s.git_ignore = on),
        "leave out what git ignores")
        .details("If git fails or is missing, the exit status is 2, and only a terminal gets that repository's \
                  files. The same holds for --git-changed."),
    Opt::new("git-changed", Extras, Switch(|s, on| s.git_changed = on),
        "show only what differs from the last commit")
        .details("It implies --git and -A. Untracked and deleted files are included, and so are the directories that \
                  lead to a change. No other directory is entered. An operand outside a repository is an error."),
    Opt::new("from-paths", Extras, Switch(|s, on| s.from_paths = on),
        "draw the paths in the input as one tree")
        .details("They are one on each line, quoted as git does if need be, or with --zero separated by NUL. Only \
                  those paths and the way to them are shown, and a missing one is an error. In a total, a directory \
                  with no path below it counts whole. Paths outside the working directory get a tree of their own."),
    Opt::new("stdin", Extras, Switch(|s, on| s.reads_stdin = on),
        "read operands, one on each line of the input")
        .details("With --zero they are separated by NUL. If there are none, nothing is listed."),
    Opt::new("group-dirs", Extras, Word(GROUPING_WORDS, |s, word| s.grouping = Some(GROUPINGS[word])),
        "choose where directories go"),
    Opt::new("fields", Extras, Value("LIST", |s, list| s.choose_fields(list, fields::named)),
        "choose the columns; +NAME adds, -NAME removes")
        .details("+NAME and -NAME edit the columns of the view, or those of -l if it has none. Bare names replace the usual columns, and stand in the order given; the line with the total \
                  is then left out unless blocks is among them. A field that is added goes where GNU ls \
                  would put it. Only what is shown is fetched. entries counts all that a directory holds, \
                  hidden or not. files counts all but directories at any depth, as --usage would, and touched is the latest \
                  time among all that is below. usage, share and bar are those of --usage."),
    Opt::new("header", Extras, Switch(|s, on| s.switches.header = on),
        "put titles above the columns of -l"),
    Opt::new("git", Extras, Switch(Settings::switch_git),
        "show the two letters of git status --short")
        .details("A directory sums up its contents, and ~ stands for what git could not tell. No command from a repository's configuration is run. \
                  --no-git also undoes --git-repos."),
    Opt::new("git-repos", Extras, Switch(|s, on| s.show_repositories(on, false)),
        "show each repository's branch, with * if dirty")
        .details("An untracked file makes a repository dirty. Without a branch, the start of the commit is shown."),
    Opt::new("total-size", Extras, Switch(|s, on| { s.switches.total_size = on; s.asks_for_sizes = on }),
        "give a directory the size of its contents")
        .details("The size is that of du -sb, with hard links counted once. The entry .. is not measured. \
                  -S follows it, but -s and the total still count each entry's own blocks. Without -l or -S, it adds the size."),
    Opt::new("octal-permissions", Extras, Switch(|s, on| s.fields.set(id::OCTAL, on)),
        "add the mode in octal to -l"),
    Opt::new("mounts", Extras, Switch(|s, on| s.fields.set(id::MOUNT, on)),
        "show what is mounted on an entry"),
    Opt::new("extended", Extras, Switch(|s, on| s.extended = on),
        "list extended attributes below each entry")
        .details("Text is shown as a C string, other values in hexadecimal or by their length, and ? stands for \
                  a value that cannot be read."),
    Opt::new("absolute", Extras, OptionalValue("HOW", Settings::switch_absolute, Settings::set_absolute),
        "show full paths")
        .details("follow also resolves every symbolic link in them."),
    Opt::new("smart-group", Extras, Switch(|s, on| s.switches.smart_group = on),
        "leave out a group that is named like its user"),
    Opt::new("no-acl", Extras, Switch(|s, on| s.no_marks = on),
        "skip the + and . marks of -l, to save time"),
    Opt::new("grid", Extras, Switch(|s, on| { s.grid = on; if on { s.unless_long(Format::Down) } }),
        "-C; with -l, set the rows side by side")
        .details("Long rows do so only on a terminal, and not in a tree."),
    Opt::new("shorten", Extras, Switch(|s, on| s.shortens = Some(on)),
        "cut the middle from names that are too long")
        .details("It applies only on a terminal, and there --fit and --usage imply it. No line wraps, and a few long \
                  names do not cost a grid its columns. An extension is kept."),
    Opt::new("icons", Extras, When(|s, when| s.icons = Some(when)),
        "put an icon before each name")
        .details("auto means on a terminal, in a UTF-8 locale. LSR_ICONS changes the icons."),
    Opt::new("icon-theme", Extras, Word(&["nerd", "unicode"], |s, word| s.icon_theme = ICON_THEMES[word]),
        "choose the icons")
        .details("The default needs a Nerd Font, version 3. unicode uses emoji."),
    Opt::new("color-columns", Extras, Switch(|s, on| s.color_columns = Some(on)),
        "colour permissions, owners, sizes and dates too")
        .details("It applies whenever --color does. LSR_COLORS changes the colours."),
    Opt::new("color-scale", Extras, OptionalValue("WHAT", Settings::switch_color_scale, Settings::set_color_scale),
        "make the large and the new stand out")
        .details("The default is both. The steps are listed under LSR_COLORS. With --color-scale-mode=gradient \
                  they are spread over the values in the listing instead."),
    Opt::new("json", Extras, Switch(|s, on| s.switch_records("--json", on)),
        "write a line of JSON for each file")
        .details("The section JSON lists the keys."),
    Opt::new("csv", Extras, Switch(|s, on| s.switch_records("--csv", on)),
        "write the fields as comma-separated values")
        .details("The form is that of RFC 4180, with the names of the fields as the header. Without --fields they are \
                  those of -l. Sizes are in bytes and times in ISO 8601, unless an option says otherwise, and a cell \
                  without a value is empty. Where several directories are listed, names are paths. A name that a \
                  spreadsheet could take for a formula gets ./ before it. Any other such cell gets an apostrophe, \
                  and so do the permissions of a plain file; the field octal needs none."),
    Opt::new("ignore-config", Extras, Switch(|s, on| s.ignores_stored = on),
        "skip the config file and LSR_OPTIONS"),
    Opt::new("completions", Extras, Word(&["bash", "zsh", "fish"], |s, word| s.query = Some(Query::Completions(SHELLS[word]))),
        "print a shell's completions"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::habits;

    #[test]
    fn names_are_unique_and_our_own_take_nothing_from_gnu() {
        let mut seen = std::collections::BTreeSet::new();
        for option in OPTIONS.iter().chain(habits::OPTIONS) {
            assert!(
                option
                    .short
                    .is_none_or(|letter| !option.is_own() && seen.insert(vec![letter]))
            );
            let names = [Some(option.long.as_bytes().to_vec()), option.opposite()];
            for name in names.into_iter().flatten().filter(|name| !name.is_empty()) {
                let is_abbreviated =
                    |gnu: &Opt| !gnu.is_own() && gnu.long.as_bytes().starts_with(&name);
                assert!(
                    !option.is_own() || !OPTIONS.iter().any(is_abbreviated),
                    "{}",
                    option.long
                );
                assert!(seen.insert(name), "{}", option.long);
            }
        }
    }
}
