//! `-0`, where a row is not simply a selected file. `find_differential` covers the rest.

use super::{introduce_to_git, with_git};
use crate::env::{Ls, Sandbox, require};

fn paths(ls: Ls) -> String {
    ls.args(["-0"]).text().replace('\0', "|")
}

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("src/old", ["a.bak", "keep.c"]);
    sandbox.write("big/b.bak", [1; 50_000]);
    sandbox.files("big", ["c.bak", "d.bak"]);
    sandbox
}

#[test]
fn a_directory_that_only_leads_to_files_is_never_printed() {
    let sandbox = project();
    for (args, expected) in [
        ("--tree --match=*.c", "src/old/keep.c|"),
        ("--tree --only-files src", "src/old/a.bak|src/old/keep.c|"),
        ("--tree src", "src/old|src/old/a.bak|src/old/keep.c|"),
        ("--usage --match=*.c", "src/old/keep.c|"),
        ("--prune --match=*.c", "src/old/keep.c|"),
        ("--usage --name=!*.bak", "src/old/keep.c|"),
        ("--usage --flat --depth=1 --name=!*.bak", "src/old/keep.c|"),
        ("--usage --flat --name=old --limit=1", "src/old|"),
        ("-a src", "src/old|"),
        ("-d src big/", "big/|src|"),
        (
            "--usage --name=*.bak --limit=1",
            "big/b.bak|big/c.bak|big/d.bak|",
        ),
    ] {
        assert_eq!(paths(sandbox.ls(args)), expected, "{args}");
    }
}

#[test]
fn the_changes_stand_in_for_their_directories_and_a_deleted_file_gives_nothing() {
    require!(Program("git"));
    let sandbox = project();
    introduce_to_git(&sandbox);
    sandbox.sh("HOME=$PWD/..; git init -q; git add .; git commit -qm all; echo x >src/old/keep.c; rm big/c.bak; touch new");
    for view in [
        "",
        "-l",
        "--tree",
        "--tree=1",
        "--flat",
        "-R",
        "--usage --sort=name",
    ] {
        let ls = with_git(&sandbox, view).args(["--git-changed"]);
        assert_eq!(paths(ls), "new|src/old/keep.c|", "{view}");
    }
    let changed = |args| with_git(&sandbox, args).args(["--git-changed"]);
    for view in ["--flat", "--tree", "-R"] {
        assert_eq!(
            paths(changed(view).args(["--name=*.c", "--depth=2"])),
            "",
            "{view}"
        );
    }
    assert_eq!(paths(changed("-d src big")), "src/old/keep.c|");
    assert_eq!(paths(changed("--flat --limit=2 --type=file")), "new|");
    let cut = changed("--flat --limit=1 -0").run();
    assert!(
        cut.status == 2 && cut.errors().contains("add --type=file"),
        "{cut:?}"
    );
}

#[test]
fn the_long_format_still_decides_which_rows_there_are() {
    let sandbox = project();
    sandbox.link("link", "src");
    assert_eq!(paths(sandbox.ls("-l link")), "link|");
    assert_eq!(paths(sandbox.ls("link")), "link/old|");
    sandbox.set_time("big/b.bak", 1, 0);
    assert_eq!(
        paths(sandbox.ls("-l --time=mtime --limit=1 big")),
        "big/b.bak|"
    );
}

#[test]
fn a_pipe_gets_the_exact_bytes_and_a_terminal_no_control_character() {
    let sandbox = Sandbox::new();
    sandbox.file("a\x1b[31m", 0);
    assert_eq!(
        paths(sandbox.ls("-qQ --color=always --hyperlink")),
        "a\x1b[31m|"
    );
    assert!(!paths(sandbox.ls("").on_terminal(80)).contains('\x1b'));
}

#[test]
fn it_is_refused_with_the_cause_and_cannot_be_stored() {
    let sandbox = project();
    for (view, cause) in [
        ("--by=kind", "--by are incompatible: a group"),
        ("--fit", "--fit are incompatible: the size of the screen"),
        ("--json", "--json are incompatible: each is a format"),
        ("--csv", "--csv are incompatible: each is a format"),
    ] {
        let output = sandbox.ls("-0").args([view]).run();
        assert!(
            output.status == 2 && output.stdout.is_empty() && output.errors().contains(cause),
            "{output:?}"
        );
    }
    let stored = |args, options| {
        sandbox
            .ls(args)
            .named("lsr")
            .on_terminal(80)
            .env("LSR_OPTIONS", options)
            .run()
    };
    let output = stored("--color=never", "-0");
    assert_eq!(output.stdout, b"big  src\n");
    assert!(output.errors().contains("--print0 cannot be stored"));
    assert_eq!(stored("-0", "--json --fit -I src").text(), "big\0src\0");
}
