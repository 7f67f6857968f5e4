//! Every format shows the same rows with the same values, whatever the other columns are.

use super::git_corners::after;
use super::json::entries;
use super::with_git;
use crate::env::{Sandbox, require};

fn csv(sandbox: &Sandbox, args: &str) -> String {
    let text = with_git(sandbox, args).args(["--csv"]).run().text();
    text.lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_share_is_of_the_total_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.files("a", ["x", "y"]);
    sandbox.file("b", 0);
    let shares = |view| {
        csv(
            &sandbox,
            &format!("--usage=files --fields=items,share,name {view}"),
        )
    };
    assert_eq!(shares("--tree"), "3,60,a 1,20,b 1,20,a/x 1,20,a/y");
    assert_eq!(shares("--flat"), "3,60,a 1,20,a/x 1,20,a/y 1,20,b");
}

#[test]
fn what_a_total_counts_does_not_depend_on_the_columns() {
    require!(Program("git"));
    let sandbox = after("repository . d/a.c; echo '*.md' >.gitignore; echo 1234567 >d/b.md");
    for filter in ["-I *.md", "--match=*.c", "--git-ignore"] {
        let cells = |fields| {
            csv(
                &sandbox,
                &format!("-d d --total-size {filter} --fields={fields}"),
            )
        };
        assert_eq!(
            [cells("size"), cells("size,files"), cells("files")],
            ["14", "14,2", "2"],
            "{filter}"
        );
    }
    assert_eq!(csv(&sandbox, "-d d -I *.md --fields=files"), "2");
    assert_eq!(csv(&sandbox, "-d d --git-ignore --fields=files"), "1");
}

#[test]
fn a_list_of_fields_is_the_whole_list() {
    require!(Program("git"));
    let sandbox = after("repository . old; touch new.c");
    let ls = |args| with_git(&sandbox, args).text();
    assert_eq!(ls("--git-changed --fields=name"), "new.c\n");
    assert_eq!(
        ls("--usage=files --name=*.c --fields=name"),
        "new.c\n1 total\n"
    );
    assert_eq!(
        ls("--by=extension --name=*.c --fields=size,name"),
        "0 .c\n0 total\n"
    );
    assert_eq!(
        entries(&ls("--git-changed --json --fields=name"))[0]["git"],
        "??"
    );
}

#[test]
fn a_rename_is_one_row() {
    require!(Program("git"));
    let sandbox =
        after("repository . before/file from/a from/b; git mv before after; git mv from/a a");
    let ls = |args| {
        with_git(&sandbox, args)
            .args(["--flat", "--git-changed"])
            .text()
    };
    assert_eq!(
        ls("--summary"),
        "R  a\nR  after\nR  after/file\n\n1 directory, 2 files\n"
    );
    assert_eq!(ls("from"), "D  from/a\n");
}

#[test]
fn a_file_that_replaces_a_directory_has_its_own_lines() {
    require!(Program("git"));
    let sandbox = after("repository . x/old; git rm -qr x; seq 2 >x; git add x");
    let ls = with_git(&sandbox, "--flat -p --git-changed --fields=diff,name");
    assert_eq!(ls.text(), "+2 -0 x\n+0 -1 x/\n+0 -1 x/old\n");
}

#[test]
fn csv_of_no_paths_has_its_header() {
    let sandbox = Sandbox::new();
    sandbox.file("unasked", 0);
    for option in ["--from-paths", "--stdin"] {
        assert_eq!(
            sandbox.ls(option).args(["--csv", "--fields=name"]).text(),
            "name\r\n"
        );
    }
}
