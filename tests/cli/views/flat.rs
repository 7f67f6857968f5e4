//! `--flat`, beside `find` and beside a listing whose operands are the paths.

use super::{head, woods};
use crate::env::{Sandbox, fixtures, require};

#[test]
fn same_as_find() {
    let sandbox = woods();
    sandbox.file("d0/.hidden/inside", 0);
    for (ours, theirs) in [
        ("-a", "-mindepth 1 -printf '%P\\n'"),
        ("-a . ", ". -mindepth 1"),
        ("d1/ d2", "d1/ d2 -mindepth 1"),
        ("d1 d0/e.0/file0", "d1/* d0/e.0/file0"),
        ("--depth=2 d1", "d1 -mindepth 1 -maxdepth 2"),
        ("--only-dirs d1", "d1 -mindepth 1 -type d"),
        ("--only-files --match=*1* d1", "d1 -type f -name '*1*'"),
        ("-I e.1 d1", "d1/e.0 d1/e.2"),
    ] {
        let found = sandbox.sh(&format!("find {theirs} | sort"));
        assert_eq!(sandbox.ls(ours).args(["--flat"]).text(), found, "{ours}");
    }
}

#[test]
fn every_order_is_that_of_the_paths_whatever_the_limit() {
    let sandbox = woods();
    // Enough for the best so far to be sorted several times.
    for directory in 0..40 {
        sandbox.files(&format!("wide/v{directory}.x"), fixtures::numbered("f", 35));
    }
    sandbox.link("d0/link", "e.0");
    let paths = sandbox.sh("find * ");
    for args in [
        "-1",
        "-r",
        "-t",
        "-Sr",
        "-X",
        "-v",
        "--sort=width",
        "--sort=natural",
        "--sort=inode",
        "--sort=type",
        "--group-dirs=last",
    ] {
        let whole = sandbox.ls(args).args(["-d"]).args(paths.lines()).text();
        for limit in [1, 30, 5000] {
            let flat = sandbox.ls(&format!("--flat --limit={limit} {args}"));
            assert_eq!(flat.text(), head(&whole, limit), "{flat}");
        }
    }
    let unsorted = sandbox.ls("--flat -U").text();
    assert_eq!(
        sandbox.ls("--flat -U --limit=50").text(),
        head(&unsorted, 50)
    );
}

#[test]
fn rows_are_those_of_the_files_themselves() {
    require!(Program("setfacl"));
    let sandbox = Sandbox::new();
    sandbox.file("a/marked", 5);
    sandbox.link("a/link", "marked");
    sandbox.sh("setfacl -m u:1:r a/marked");
    assert!(sandbox.ls("-l a/marked").text().contains("+ "));
    let has_note = sandbox.set_attribute("a/marked", "user.note", b"text");
    require!(That("user attributes", has_note));
    for args in [
        "-l",
        "-lL",
        "-l --extended",
        "--hyperlink",
        "--absolute",
        "--absolute=follow",
    ] {
        let rows = sandbox
            .ls(args)
            .args(["-d", "a", "a/link", "a/marked"])
            .text();
        for flat in ["--flat", "--flat --limit=3"] {
            assert_eq!(
                sandbox.ls(&format!("{flat} {args}")).text(),
                rows,
                "{flat} {args}"
            );
        }
    }
}

#[test]
fn marks_are_fetched_only_for_the_rows() {
    require!(Strace);
    let sandbox = woods();
    let ls = sandbox.ls("-lt --flat --limit=2").engine("threads");
    let calls = ls.attribute_calls();
    // An older kernel refuses `listxattrat` once.
    assert!((2..=3).contains(&calls.len()), "{calls:#?}");
}

#[test]
fn a_ranking_on_a_terminal_has_the_space_the_time_and_the_path() {
    let sandbox = crate::env::Sandbox::new();
    sandbox.write("videos/film", vec![1; 3 << 20]);
    sandbox.sh("truncate -s 1G videos/film");
    sandbox.set_time("videos/film", 86_400, 0);
    for view in ["--largest", "--newest"] {
        let ls = |args| sandbox.ls(args).args([view, "--time-style=+%F"]);
        assert_eq!(
            ls("").on_terminal(80).text(),
            "3.0M 1970-01-02 videos/film\n"
        );
        assert_eq!(
            ls("--fields=+size").on_terminal(80).text(),
            "3.0M 1.0G 1970-01-02 videos/film\n"
        );
        let long = ls("").text();
        assert!(long.starts_with("-rw") && long.contains(" 1.0G "), "{long}");
        assert_eq!(ls("-l").on_terminal(80).text(), long);
    }
}
