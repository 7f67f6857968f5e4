//! lsr's own options that only the manual and the completions have. Each is another lister's
//! spelling, adds a field, tunes a look, or serves a shell.

use crate::cli::option::Action::{OptionalValue, Switch, Value, When, Word};
use crate::cli::option::Opt;
use crate::cli::option::Topic::{Fields, Looks, Shells, Spellings};
use crate::cli::settings::{Query, Settings, Shell};
use crate::config::{Format, Grouping, IconTheme};
use crate::render::fields::id;
use crate::text::pattern::Patterns;

const GROUPING_WORDS: &[&str] = &["first", "last", "none"];
const GROUPINGS: [Grouping; 3] = [Grouping::First, Grouping::Last, Grouping::None];
const ICON_THEMES: [IconTheme; 2] = [IconTheme::Nerd, IconTheme::Unicode];
const SHELLS: [Shell; 3] = [Shell::Bash, Shell::Zsh, Shell::Fish];

#[rustfmt::skip]
pub static OPTIONS: &[Opt] = &[
    Opt::new("only-dirs", Spellings, Switch(|s, on| s.switches.only_directories = on),
        "show only directories, and links to them")
        .details("It is --type=dir, except that it only hides rows, and totals still count the files."),
    Opt::new("only-files", Spellings, Switch(|s, on| s.only_files = on),
        "show all but directories and links to them")
        .details("It is --type='!dir', except that it only hides rows, and a tree keeps every directory."),
    Opt::new("match", Spellings, Value("GLOBS", |s, globs| { s.matched.push(Patterns::exact(globs, &mut s.expanded_bytes)?); Ok(()) }),
        "show only files that match, such as '*.c|*.h'")
        .details("It is --name, except that case matters, and that directories and operands are shown whatever \
            their names."),

    Opt::new("octal-permissions", Fields, Switch(|s, on| s.fields.set(id::OCTAL, on)),
        "add the mode in octal to -l")
        .details("It is --fields=+octal, except that it does not turn on -l."),
    Opt::new("flags", Fields, Switch(|s, on| s.fields.set(id::FLAGS, on)),
        "show immutable, append-only and other flags")
        .details("It adds the field flags. The letters are those of lsattr(1): i immutable, a append, d nodump, c compressed, E encrypted, x dax \
                  and V verity. No file is opened, so it shows only what the file system tells statx(2)."),
    Opt::new("mounts", Fields, Switch(|s, on| s.fields.set(id::MOUNT, on)),
        "show what is mounted on an entry")
        .details("It adds the field mount, with the source and the type, and any of the options ro, noexec and nosuid."),
    Opt::new("git-repos", Fields, Switch(|s, on| s.show_repositories(on, false)),
        "show each repository's branch, with * if dirty")
        .details("It adds the field repo, which also has the commits ahead of the upstream and behind it, as last fetched. \
                  A branch without an upstream has ? for the commits ahead. \
                  An untracked file makes a repository dirty, whatever git's settings say. Without a branch, the start of the commit is shown."),
    Opt::new("no-acl", Fields, Switch(|s, on| s.no_marks = on),
        "skip the + and . marks of -l, to save time"),

    Opt::new("header", Looks, Switch(|s, on| s.switches.header = on),
        "put titles above the columns of -l"),
    Opt::new("absolute", Looks, OptionalValue("HOW", Settings::switch_absolute, Settings::set_absolute),
        "show full paths")
        .details("follow also resolves every symbolic link in them."),
    Opt::new("icons", Looks, When(|s, when| s.icons = Some(when)),
        "put an icon before each name")
        .details("auto means on a terminal, in a UTF-8 locale. LSR_ICONS changes the icons."),
    Opt::new("icon-theme", Looks, Word(&["nerd", "unicode"], |s, word| s.icon_theme = ICON_THEMES[word]),
        "choose the icons")
        .details("The default needs a Nerd Font, version 3. unicode uses emoji."),
    Opt::new("color-columns", Looks, Switch(|s, on| s.color_columns = Some(on)),
        "colour permissions, owners, sizes and dates too")
        .details("It applies whenever --color does. LSR_COLORS changes the colours."),
    Opt::new("color-scale", Looks, OptionalValue("WHAT", Settings::switch_color_scale, Settings::set_color_scale),
        "make the large and the new stand out")
        .details("The default is both. The steps are listed under LSR_COLORS. With --color-scale-mode=gradient \
                  they are spread over the values in the listing instead."),
    Opt::new("group-dirs", Looks, Word(GROUPING_WORDS, |s, word| s.grouping = Some(GROUPINGS[word])),
        "choose where directories go"),
    Opt::new("smart-group", Looks, Switch(|s, on| s.switches.smart_group = on),
        "leave out a group that is named like its user"),
    Opt::new("grid", Looks, Switch(|s, on| { s.grid = on; if on { s.unless_long(Format::Down) } }),
        "-C; with -l, set the rows side by side")
        .details("Long rows do so only on a terminal, and not in a tree."),
    Opt::new("shorten", Looks, Switch(|s, on| s.truncates_lines = Some(on)),
        "cut the middle from names that are too long")
        .details("It applies only on a terminal, and there --fit and --usage imply it. No line wraps, and a few long \
                  names do not cost a grid its columns. An extension is kept, and so is the word that tells two names apart."),

    Opt::new("stdin", Shells, Switch(|s, on| s.reads_stdin = on),
        "read operands, one on each line of the input")
        .details("With --zero they are separated by NUL. If there are none, nothing is listed."),
    Opt::new("completions", Shells, Word(&["bash", "zsh", "fish"], |s, word| s.query = Some(Query::Completions(SHELLS[word]))),
        "print a shell's completions"),
];
