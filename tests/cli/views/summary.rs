//! `--summary`, beside the program `tree`.

use serde_json::json;

use super::json::entries;
use super::woods;
use crate::env::require;

#[test]
fn same_as_tree() {
    require!(Program("tree"));
    let sandbox = woods();
    sandbox.link("to-directory", "d0");
    sandbox.link("lost", "nowhere");
    sandbox.file("single/.hidden", 0);
    for (ours, theirs) in [
        ("--tree", ""),
        ("-R", ""),
        ("-Ra", "-a"),
        ("--tree=2", "-L 2"),
        ("--tree --only-dirs", "-d"),
        ("--tree d0 d1", "d0 d1"),
        ("--tree single", "single"),
        ("--tree -a single", "-a single"),
        (
            "--tree --match=*.c --prune d0 d1/e.0",
            "-P '*.c' --prune d1/e.0",
        ),
    ] {
        let listed = sandbox.ls(ours).args(["--summary"]).text();
        let drawn = sandbox.sh(&format!("tree {theirs}"));
        assert_eq!(listed.lines().last(), drawn.lines().last(), "{ours}");
    }
}

#[test]
fn sizes_are_added_where_they_are_known() {
    let sandbox = woods();
    let sizes = sandbox.sh("find . -type f -printf '%s\\n'");
    let bytes: u64 = sizes.lines().map(|size| size.parse::<u64>().unwrap()).sum();
    for (args, counts) in [
        ("-lR", "17 directories, 120 files"),
        ("-l --flat", "16 directories, 120 files"),
        ("-l --total-size", "4 directories, 0 files"),
    ] {
        let listed = sandbox.ls(args).args(["--summary"]).text();
        assert!(
            listed.ends_with(&format!("\n\n{counts}, {bytes} bytes\n")),
            "{listed}"
        );
    }
    assert_eq!(
        entries(&sandbox.ls("-R --json --summary").run().text())
            .pop()
            .unwrap(),
        json!({"type": "summary", "directories": 17, "files": 120, "size": bytes})
    );
}

#[test]
fn only_what_is_shown_counts() {
    let sandbox = woods();
    for args in [
        "--limit=1 d0/e.0",
        "-U --limit=1 d0/e.0",
        "d0/e.0/file0",
        "--flat --only-files --limit=1",
    ] {
        let listed = sandbox.ls(args).args(["--summary"]).text();
        assert!(listed.ends_with("\n0 directories, 1 file\n"), "{listed}");
    }
}
