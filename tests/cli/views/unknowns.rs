//! What lsr cannot find out is an error, and never a "no".

use super::json::entries;
use crate::env::{Output, Sandbox, require};

/// `good` leads into a directory that only root can search.
fn locked_away() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("closed/folder", ["file"]);
    sandbox.dir("top/void");
    sandbox.link("top/good", "../closed/folder/file");
    sandbox.link("top/dead", "gone");
    sandbox.link("top/loop", "loop");
    sandbox.chmod("closed", 0);
    sandbox
}

#[test]
fn a_link_that_cannot_be_followed_is_neither_broken_nor_a_file() {
    require!(Launcher);
    let sandbox = locked_away();
    let error = "ls: cannot follow symbolic link 'top/good': Permission denied\n";
    for (args, rows) in [
        ("--type=broken top", "dead\nloop\n"),
        ("--flat --type=broken top", "top/dead\ntop/loop\n"),
        ("--type=broken -d top/good", ""),
        ("--only-dirs top", "void\n"),
        ("--only-files top", "dead\nloop\n"),
    ] {
        let ls = sandbox.ls(args).under("nobody");
        ls.assert_gives(&Output::new(rows, error, 1));
    }
    // Another test has the answer already.
    for args in [
        "--type=broken --name=d* top",
        "--type=broken --older=1990-01-01 top",
        "--type=link,broken top",
    ] {
        assert_eq!(
            sandbox.ls(args).under("nobody").run().errors(),
            "",
            "{args}"
        );
    }
}

#[test]
fn under_dereference_a_link_that_cannot_be_followed_has_no_type() {
    require!(Launcher);
    let sandbox = locked_away();
    let error = "ls: cannot access 'top/good': Permission denied\n";
    for (args, rows) in [
        ("-L --type=link top", "dead\nloop\n"),
        ("-L --flat --type=link top", "top/dead\ntop/loop\n"),
    ] {
        let ls = sandbox.ls(args).under("nobody");
        ls.assert_gives(&Output::new(rows, error, 1));
    }
}

#[test]
fn a_directory_that_cannot_be_counted_is_reported_once() {
    require!(Launcher);
    let sandbox = locked_away();
    for view in [
        "",
        "-U",
        "-R",
        "--flat",
        "--flat --limit=9",
        "--tree",
        "--usage",
        "--json",
    ] {
        for question in [
            "--type=empty",
            "--fields=+entries",
            "--type=empty --fields=+entries",
        ] {
            let ls = sandbox.ls(&format!("{view} {question}")).under("nobody");
            let output = ls.run();
            let errors = output.errors();
            assert!(
                output.status == 1
                    && errors.lines().count() == 1
                    && errors.contains("closed': Permission denied"),
                "{ls}: {output:?}"
            );
        }
    }
    let json = sandbox
        .ls("--json --fields=+entries")
        .under("nobody")
        .run()
        .stdout;
    assert_eq!(
        entries(str::from_utf8(&json).unwrap())[0]["error"],
        "Permission denied"
    );
}

#[test]
fn proc_knows_no_flags_and_no_birth_times() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ls("--flags /proc/cpuinfo").text(),
        "? /proc/cpuinfo\n"
    );
    let error = "ls: cannot tell the birth time of '/proc/cpuinfo': Operation not supported\n";
    (sandbox.ls("--time=birth --older=1s /proc/cpuinfo")).assert_gives(&Output::new("", error, 1));
    assert_eq!(
        sandbox
            .ls("--time=birth --newer=/proc/cpuinfo")
            .run()
            .status,
        2
    );
}

#[test]
fn a_search_that_follows_links_takes_a_broken_one_as_a_link() {
    let sandbox = Sandbox::new();
    sandbox.file("main.c", 1);
    sandbox.link("good", "main.c");
    sandbox.link("dead", "gone");
    sandbox.link("loop", "loop");
    for (args, rows) in [
        ("--flat", "dead\ngood\nloop\nmain.c\n"),
        ("--flat --name=*.c", "main.c\n"),
        ("--type=file", "good\nmain.c\n"),
        ("--type=broken", "dead\nloop\n"),
        ("--type=link dead good", "dead\n"),
    ] {
        assert_eq!(sandbox.ls(args).args(["-L"]).text(), rows, "{args}");
    }
}
