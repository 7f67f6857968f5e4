//! The options that the help teaches, in its order.

use std::cmp::Ordering::{Greater, Less};

use crate::cli::names;
use crate::cli::option::Action::{OptionalValue, Switch, Value, Word};
use crate::cli::option::Opt;
use crate::cli::option::Topic::{Details, Finding, Git, Programs, Space, Trees};
use crate::cli::settings::Settings;
use crate::cli::values::rows;
use crate::config::{GroupKey, SortKey};
use crate::select::age::{self, Age};
use crate::select::owner::Owner;
use crate::select::permissions::{self, Permissions};
use crate::select::size::{self, Size};

#[rustfmt::skip]
const GROUP_KEYS: [GroupKey; 6] = [GroupKey::Extension, GroupKey::User, GroupKey::Group, GroupKey::Year, GroupKey::Kind, GroupKey::Type];

#[rustfmt::skip]
pub static OPTIONS: &[Opt] = &[
    Opt::new("tree", Trees, OptionalValue("DEPTH", Settings::switch_tree, Settings::set_depth),
        "draw the directories below as a tree")
        .details("A tree takes -l, every order and every filter. Its layout is that of tree --noreport, in ASCII outside \
            UTF-8 locales, and -a means -A. Rows are printed as the tree is read, so a column can still widen after \
            some 8,000 entries."),
    Opt::new("depth", Trees, Value("N", Settings::set_depth),
        "limit the levels, as in 2, 2..3 or 3..")
        .details("An operand's own entries are at level 1. The limit applies to --tree, --flat and -R, and implies --tree \
            if none of them is given. The lower end of a range is a test of a search."),
    Opt::new("fit", Trees, OptionalValue("ROWS", |s, on| { s.fits = on; s.cut.fit = None },
            |s, count| { s.cut.fit = Some(rows(count, "number of rows")?); Ok(()) }),
        "draw as much of the tree as fits on the screen")
        .details("ROWS is three less than the terminal's height, or 50 elsewhere. Each operand gets a row, and so does \
            each subdirectory before any file. The remaining rows are shared by how much each directory holds. \
            A last row counts the directories and files that are left out.\n\
            With --usage, each row goes to the largest entry that has none yet. A remainder must be four times as \
            large to get a row.\n\
            On a terminal, a closed directory says how many entries it has, and a chain of lone directories takes one \
            row, with the cells of its last name. Under --usage, a chain also follows an entry that has nine tenths \
            of its directory, and nothing under 0.5% gets a row. The lines of --extended can overflow the screen."),
    Opt::new("flat", Trees, Switch(|s, on| s.flat = on),
        "list all that is below as one sorted list of paths")
        .details("Paths start with their operand, if there is one. A directory operand has no row of its own. \
                  With --limit, only that many entries stay in memory, unless totals or --prune need the tree."),
    Opt::new("limit", Trees, Value("N", |s, count| { s.cut.limit = Some(rows(count, "limit")?); Ok(()) }),
        "show only the first N entries of each listing")
        .details("A tree says how many it left out, and does not enter them. -R still lists every directory."),
    Opt::new("sequences", Trees, Switch(|s, on| s.sequences = on),
        "fold numbered files, as in shot_[001-120].exr")
        .details("Three or more files fold if their names differ only in one number, of up to 38 digits. If a name has \
            several numbers, the one that folds the most files is taken, and the last on a tie. Each padding is a \
            sequence of its own. Directories never fold.\n\
            A steady step is written as in [01-99x2], and only its own gaps are missing. Dates count by days or \
            months, in the forms YYYYMMDD, YYYY-MM-DD and YYYYMM, also with a fixed time after them. If fewer than one \
            number in ten is a step from the next, the numbers count nothing and have no gaps. A file that a filter \
            hides is not missing.\n\
            A row has the sum of the sizes and the latest time, and mixed or * where the files differ. -l says how \
            many files there are, and how many are missing or empty; --csv adds the fields count and missing. \
            On a terminal, gaps and empty files are red, and a row that would wrap loses columns and then part of its name."),
    Opt::new("summary", Trees, Switch(|s, on| s.summary = on),
        "end with the number of directories and files")
        .details("The numbers are those of the rows. As in tree, a link to a directory is a directory, and so is the top of a \
                  tree or of -R unless it is empty. Where sizes are shown, their sum follows."),
    Opt::new("prune", Trees, Switch(|s, on| s.prunes = on),
        "skip what is inside a match, or else empty branches")
        .details("A search does not look inside a directory that it has found, and counts that directory whole. \
            Without a search, directories with nothing to show at any depth are left out, and nothing is printed \
            until that is known of each. As in tree, --only-dirs turns that off."),
    Opt::new("one-file-system", Trees, Switch(|s, on| s.one_file_system = on),
        "do not enter other file systems")
        .details("A mount point is shown, but not what it holds. It applies to every view that goes down, and to totals."),

    Opt::new("find", Finding, Value("TEXT", Settings::add_find),
        "find entries below whose names contain TEXT")
        .details("TEXT is taken literally, and case is ignored unless it has a capital. It implies --flat unless another \
            view is named. A TEXT that starts with a dot finds dot files."),
    Opt::new("name", Finding, Value("GLOBS", Settings::add_name),
        "find entries by name, such as '*.{c,h}'")
        .details("Case is ignored unless GLOBS has a capital. With ! before GLOBS, a name must not match. The section SEARCHING has the \
                  patterns, and what each view makes of a search."),
    Opt::new("type", Finding, Value("TYPES", Settings::add_types),
        "find entries by type")
        .details("broken is a link that leads nowhere, and exec a plain file with an x bit. empty narrows the others. \
                  The letters of fd work too. Repeats add to the list. The types after a ! are left out, as in file,!empty."),
    Opt::new("larger", Finding, Value("SIZE", |s, size| s.test("larger", Size::parse(Greater, size)?)),
        "find files over a size, such as 100M")
        .examples(size::EXAMPLES)
        .details("The units are those of --block-size, in either case and with a fraction if need be. It is the size \
                  that -l shows. A directory passes only with --type=dir, and then by the size of all that it holds."),
    Opt::new("smaller", Finding, Value("SIZE", |s, size| s.test("smaller", Size::parse(Less, size)?)),
        "find files under a size")
        .examples(size::EXAMPLES),
    Opt::new("newer", Finding, Value("TIME", |s, time| s.test("newer", Age::parse(Greater, time)?)),
        "find what has changed since, such as 2h or today")
        .examples(age::EXAMPLES)
        .details("TIME is an age such as 90min, 3d, 1w, 6mo or '2 days'; today, yesterday or a date such as 2021-03-04 \
            or 2021/03/04, each with a time if need be; a time such as 9:00, which is today's; @ and the seconds since \
            1970; or a file whose path starts with / or ./. What stat, date, git and --json print works too, in English. \
            A day starts at its first moment in your time zone. The test follows --time, -c and -u."),
    Opt::new("older", Finding, Value("TIME", |s, time| s.test("older", Age::parse(Less, time)?)),
        "find what has not changed since")
        .examples(age::EXAMPLES),
    Opt::new("owner", Finding, Value("OWNER", |s, owner| s.test("owner", Owner::parse(owner)?)),
        "find entries by USER, USER:GROUP or :GROUP")
        .details("Each is a name, a number, or ? for an ID that has no name. With ! before it, it must not be the owner."),
    Opt::new("perm", Finding, Value("MODE", |s, mode| s.test("perm", Permissions::parse(mode)?)),
        "find entries by their bits, such as o+w or /6000")
        .examples(permissions::EXAMPLES)
        .details("MODE is clauses as for chmod(1), with the letters rwxst: the bits after + must be set, those after - clear, and = is exact \
            for its classes. Without a class, +s means any class, and -w none. In octal, 644 or -644 asks for all of \
            those bits, /644 for any of them, and =644 for no others. Links never pass."),
    Opt::new("exclude", Finding, Value("GLOBS", Settings::exclude),
        "leave out these, such as 'target|*.o', unopened")
        .details("Case matters. It is left out of every total too. Operands are never left out."),
    Opt::new("newest", Finding, OptionalValue("N", |s, on| s.switch_ranking(SortKey::Time, on), Settings::set_ranking_rows),
        "list the N newest files below")
        .details("The option stands for -lht --flat --limit=N, and --type=file unless a type is given. N is 20 by default. \
                  Without -l, a terminal gets only the space taken, the time and the path."),

    Opt::new("usage", Space, OptionalValue("files", Settings::switch_usage, Settings::set_measure),
        "show the space that each entry takes, largest first")
        .examples(&["size", "files"])
        .details("Each figure is what du -s says of that entry alone, with dot files, and the last line has the total. \
            A file with links in two entries counts in both, and once in the total. --tree, --depth and --flat go \
            deeper. What a filter leaves out is not counted.\n\
            The columns are the fields usage, share and bar. With files, the field items takes the place of usage.\n\
            On a terminal, a row says how much of it has hard links elsewhere, and so would not be freed. The total \
            is followed by what is shared and what is free. Entries under 0.5% share one row, unless there is a --limit."),
    Opt::new("by", Space, Word(&["extension ext", "owner user", "group", "year", "kind", "type"], |s, word| s.by = Some(GROUP_KEYS[word])),
        "sum up the files below in groups")
        .details("The rows are those of --usage, with the number of files. Directories count for nothing, and a file with \
                  several links counts once, in the group whose name comes first. Extensions ignore case, and none has \
                  the files without one. Years are in their order, and follow --time. The kinds are source, build, \
                  document, image, audio, video, archive, temporary, link, special and other. Of the other fields, a \
                  group has only size and touched."),
    Opt::new("largest", Space, OptionalValue("N", |s, on| s.switch_ranking(SortKey::Blocks, on), Settings::set_ranking_rows),
        "list the N files below that take the most space")
        .details("The rules are those of --newest, and dot files are included. A sparse file counts with the blocks that it \
            has. With --type=dir, a directory counts with all that it holds."),
    Opt::new("total-size", Space, Switch(|s, on| { s.switches.total_size = on; s.asks_for_sizes = on }),
        "give a directory the size of its contents")
        .details("The size is that of du -sb, with hard links counted once. The entry .. is not measured. \
                  Outside --usage, every total then counts what --match and git's options hide. \
                  -S follows it, but -s and the total still count each entry's own blocks. Without -l or -S, it adds the size."),

    Opt::new("git", Git, Switch(Settings::switch_git),
        "show the two letters of git status --short")
        .details("A directory sums up its contents, and ~ stands for what git could not tell. In a grid on a terminal, a dot \
                  stands for the blank one of two letters. No command from a repository's configuration is run. \
                  --no-git also undoes --git-repos and --git-log."),
    Opt::new("git-log", Git, Switch(|s, on| s.git_log = on),
        "show the age and subject of the last commit")
        .details("The commit is that of git log -1, for an entry that the latest commit has. The option adds the fields \
            committed and subject; commit and who can be added too. --time-style replaces the age with a time. \
            A stored --git-log applies only to trees, flat lists, and operands in a repository."),
    Opt::new("git-changed", Git, OptionalValue("REV", |s, on| { s.git_changed = on; s.git_revision = None }, Settings::set_git_revision),
        "show only uncommitted changes, or all since REV")
        .details("The rows are the paths of git status -uall, with the directories that lead to them and the letters of \
            --git. A folder of repositories shows the changes of each. Any other operand outside a repository is an error.\n\
            With REV, the first letter and the field diff compare with the merge base of REV. REV...HEAD, REV..., \
            REV..HEAD and REV.. mean the same, and no other range is taken."),
    Opt::new("git-ignore", Git, OptionalValue("only", |s, on| { s.git_ignore = on; s.finds_ignored = false }, Settings::set_git_ignore),
        "leave out what git ignores, or find only that")
        .examples(&["only"])
        .details("With only, the option is a test of a search, and includes dot files. Either way, .git is left out unless it \
            is an operand.\n\
            If git fails or is missing, here or under --git-changed, the exit status is 2 and a pipe gets none of \
            that repository's files."),

    Opt::new("fields", Details, Value("LIST", |s, list| s.choose_fields(list, names::field)),
        "choose columns, as in +inode; see --fields=help")
        .details("Bare names are the only columns, in the order given. +NAME and -NAME edit the columns of the view, \
            or those of -l if it has none. An added field goes where GNU ls would put it, and only what is shown is fetched. \
            With bare names, GNU's line with the total needs blocks among them. Counts include dot files and what -I \
            hides. diff is as git diff --numstat counts, and a directory sums what the patterns leave of it."),
    Opt::new("extended", Details, Switch(|s, on| s.switches.extended = on),
        "list extended attributes below each entry")
        .details("Text is shown as a C string, other values in hexadecimal or by their length, and ? stands for \
                  a value that cannot be read. ACLs are shown as getfacl or nfs4_getfacl prints them, and \
                  capabilities as getcap does, unless they are damaged. With --csv it adds the fields capabilities, \
                  acl and default_acl."),
    Opt::new("pretty", Details, OptionalValue("always", Settings::switch_pretty, Settings::set_pretty),
        "add colours, -h, and icons if you have a Nerd Font")
        .examples(&["always", "auto", "never"])
        .details("The option stands for --icons=auto --color-columns -h --group-dirs=first, and colours kinds of file. \
            Any other option wins over it, and it never changes which rows --limit or --fit keep.\n\
            On a terminal, --pretty adds --color-scale, and mutes the permissions, owners and times that most rows \
            share. A directory's own size is a dash. Link counts and groups appear only where some row has a notable \
            one. Beside an icon, spaces and brackets get no quotes.\n\
            To keep lines from wrapping, the targets of links are shortened first. Then links, group, user, \
            permissions, time and size are dropped, in that order, unless an option has named them. A few long names \
            may still wrap.\n\
            With always, a pipe gets just what a terminal would, stored options included. The size of that screen is in \
            FZF_PREVIEW_COLUMNS and FZF_PREVIEW_LINES, or else in -w, COLUMNS and LINES."),
    Opt::new("ignore-config", Details, Switch(|s, on| s.ignores_stored = on),
        "skip ~/.config/lsr/config and LSR_OPTIONS"),

    Opt::new("0 print0", Programs, Switch(|s, on| s.prints_paths = on),
        "print only the paths, each ended by NUL")
        .details("The paths are those of the view's rows, and each opens its file from the working directory. A sequence \
            gives its members. Deleted files, . and .. give nothing.\n\
            A directory is not printed if its row only leads to matches, or if its size under --usage counts only \
            its matches. Those matches are printed instead.\n\
            The option cannot be stored, and is refused beside --by, --fit, --json and --csv."),
    Opt::new("json", Programs, Switch(|s, on| s.switch_records("--json", on)),
        "write a line of JSON for each file")
        .details("The section JSON lists the keys."),
    Opt::new("csv", Programs, Switch(|s, on| s.switch_records("--csv", on)),
        "write the fields as comma-separated values")
        .details("The form is that of RFC 4180, with the names of the fields as the header. Without --fields, the columns \
            are those of -l and then target. Sizes are in bytes and times in ISO 8601, unless an option says otherwise. \
            A cell without a value is empty. Where several directories are listed, names are paths.\n\
            No cell can be taken for a formula. A name that could gets ./ before it, and any other cell an \
            apostrophe, as the permissions of a plain file do. A formula after a semicolon, a tab or a line break \
            gets an apostrophe even in a name, so use --json for the exact text."),
    Opt::new("from-paths", Programs, OptionalValue("names", |s, on| { s.from_paths = on; s.has_only_names = false }, Settings::set_from_paths),
        "draw the paths in the input as one tree")
        .examples(&["names"])
        .details("The paths are one on each line, quoted as git does if need be, or with --zero separated by NUL. Only \
                  those paths and the way to them are shown, and a missing one is an error. In a total, a directory \
                  with no path below it counts whole. Paths outside the working directory get a tree of their own.\n\
            With names, the disk is not read, as for the list of an archive. A name is then a directory if it ends \
            with a slash or has a path below it, and whatever needs more than that is refused."),
];
