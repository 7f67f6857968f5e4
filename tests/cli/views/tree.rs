//! `--tree`, beside the program `tree`.

use crate::env::{Sandbox, fixtures, require};

fn orchard() -> Sandbox {
    let sandbox = Sandbox::new();
    let paths = [
        "a/b/c/leaf",
        "a/b/v10",
        "a/b/v9",
        "a/old~",
        "m.c",
        "z/last/deep/x",
        ".hidden/h",
        "B",
    ];
    for (index, path) in (1..).zip(paths) {
        sandbox.file(format!("top/{path}"), index);
    }
    sandbox.dir("top/empty");
    sandbox.link("top/link", "a");
    sandbox.link("top/lost", "nowhere");
    sandbox
}

/// `tree` indents with no-break spaces in UTF-8.
fn tree(sandbox: &Sandbox, args: &str) -> String {
    sandbox
        .sh(&format!("tree --noreport {args}"))
        .replace('\u{a0}', " ")
}

#[test]
fn layout() {
    let sandbox = orchard();
    let drawn = "top/a\n├── b\n│   ├── c\n│   │   └── leaf\n│   ├── v10\n│   └── v9\n└── old~\n";
    assert_eq!(sandbox.ls("--tree top/a").locale("C.UTF-8").text(), drawn);
    let ascii = drawn
        .replace(['├', '│'], "|")
        .replace('└', "`")
        .replace('─', "-");
    assert_eq!(sandbox.ls("--tree top/a").text(), ascii);
}

#[test]
fn same_as_tree() {
    require!(Program("tree"));
    let sandbox = orchard();
    for (ours, theirs) in [
        ("--tree", ""),
        ("--tree top", "top"),
        ("--tree top/a top/z", "top/a top/z"),
        ("--tree -A top", "-a top"),
        ("--tree -a top", "-a top"),
        ("--tree=1 top", "-L 1 top"),
        ("--tree --depth=2 top", "-L 2 top"),
        ("--level=3 --tree top", "-L 3 top"),
        ("--tree -r top", "-r top"),
        ("--tree -v top/a", "-v top/a"),
        ("--tree -I b -I '*.c' top", "-I 'b|*.c' top"),
        ("--tree --group-directories-first top", "--dirsfirst top"),
        ("--tree --only-dirs top/z", "-d top/z"),
    ] {
        assert_eq!(
            sandbox.ls(ours).locale("C.UTF-8").text(),
            tree(&sandbox, theirs),
            "ls {ours}"
        );
    }
}

#[test]
fn a_large_tree_with_few_descriptors() {
    require!(Program("tree"), Launcher);
    let sandbox = Sandbox::new();
    fixtures::forest(&sandbox);
    let want = tree(&sandbox, "--charset=ascii forest");
    assert!(sandbox.ls("--tree forest").text() == want);
    assert!(
        sandbox
            .ls("--tree forest")
            .under("limit nofile 5")
            .run()
            .text()
            == want
    );
}

#[test]
fn long_rows_put_the_branches_before_the_name() {
    let sandbox = orchard();
    let long = sandbox.ls("--tree -l top").text();
    let rows: Vec<_> = long
        .lines()
        .filter(|row| row.contains("-- ") && !row.ends_with(" top"))
        .collect();
    let plain = sandbox.ls("--tree top").text();
    assert_eq!(rows.len(), plain.lines().count() - 1, "{long}");
    for (row, branch) in rows.iter().zip(plain.lines().skip(1)) {
        assert!(
            row.starts_with(['-', 'd', 'l']) && row.ends_with(branch),
            "{row:?} for {branch:?}"
        );
    }
    assert!(
        long.contains(" 1 Mar  4  2020 |   |   |   `-- leaf\n"),
        "{long}"
    );
}

#[test]
fn loops_are_reported_and_not_followed() {
    let sandbox = Sandbox::new();
    sandbox.link("top/sub/up", "..");
    sandbox.file("top/z", 0);
    let output = sandbox.ls("--tree -L top").within(10).output();
    assert!(
        output.status == 2 && output.errors().contains("top/sub/up"),
        "{output:?}"
    );
    let listing = String::from_utf8(output.stdout).unwrap();
    assert!(
        listing.matches("sub").count() == 1 && listing.ends_with("`-- z\n"),
        "{listing}"
    );
}

#[test]
fn a_bad_depth_is_refused() {
    for args in ["--tree=x", "--tree --depth=-1", "--tree --level="] {
        let output = Sandbox::new().ls(args).output();
        assert!(
            output.status == 2 && output.stdout.is_empty(),
            "{args}: {output:?}"
        );
        assert!(output.errors().contains("invalid"), "{args}: {output:?}");
    }
}

#[test]
fn a_link_s_text_takes_no_stat() {
    require!(Strace);
    let sandbox = Sandbox::new();
    sandbox.link("d/link", "elsewhere");
    let ls = sandbox.ls("--tree");
    assert!(ls.text().ends_with("link -> elsewhere\n"));
    let trace = ls.engine("threads").trace();
    let calls: Vec<_> = trace
        .lines()
        .filter(|call| call.contains("\"link\""))
        .collect();
    assert!(
        calls.len() == 1 && calls[0].contains("readlinkat("),
        "{calls:?}"
    );
}
