//! Nothing is read, examined or reported twice.

use std::fs;

use super::TREE_VIEWS;
use crate::env::{Output, Sandbox, fixtures, require};

/// How many names all calls of `getdents64` returned.
fn names_read(trace: &str) -> usize {
    let counts = trace.lines().filter_map(|call| {
        let (before, _) = call.split_once(" entries */")?;
        before.rsplit(' ').next()?.parse::<usize>().ok()
    });
    counts.sum()
}

/// Each view must read and examine `top` once. Its files are named `entry` and a number.
#[track_caller]
fn assert_one_pass(sandbox: &Sandbox, views: &[&str], directories: usize, files: usize) {
    // Each directory holds `.` and `..`, and all but the top are held by another.
    let names = files + 3 * directories - 1;
    for view in views {
        let ls = sandbox.ls(view).args(["top"]);
        let trace = ls.trace();
        assert_eq!(names_read(&trace), names, "{ls}");
        let stats = trace
            .lines()
            .filter(|call| call.contains(" statx(") && call.contains("entry0"));
        let stats = stats.count();
        assert!(stats <= files, "{ls}: {stats} stats for {files} files");
    }
}

#[test]
fn directories_of_every_size() {
    require!(Strace);
    let sandbox = Sandbox::new();
    let sizes = [0, 1, 40, 60, 300, 1000, 1000, 1000];
    for (directory, size) in fixtures::numbered("top/d", sizes.len()).iter().zip(sizes) {
        sandbox.files(directory, fixtures::numbered("entry", size));
    }
    assert_one_pass(&sandbox, &TREE_VIEWS, sizes.len() + 1, sizes.iter().sum());
}

#[test]
fn a_deep_tree_with_a_hard_link_at_the_bottom() {
    require!(Strace);
    const LEVELS: usize = 300;
    let sandbox = Sandbox::new();
    let level = |depth| format!("top{}", "/d".repeat(depth));
    for depth in 0..LEVELS {
        sandbox.files(&level(depth), fixtures::numbered("entry", 2));
    }
    let bottom = sandbox.path(level(LEVELS - 1));
    fs::hard_link(bottom.join("entry00000"), bottom.join("entry00002")).unwrap();
    let views = ["-lR --total-size", "-l --tree --total-size"];
    assert_one_pass(&sandbox, &views, LEVELS, 2 * LEVELS + 1);
}

/// `.` and `..` get rows of their own at every level.
#[test]
fn dots_do_not_make_a_total_start_again() {
    require!(Strace);
    let sandbox = Sandbox::new();
    for depth in 0..50 {
        let directory = format!("top{}", "/d".repeat(depth));
        sandbox.files(&directory, fixtures::numbered("entry", 10));
    }
    for view in ["-lR --total-size top", "-l --tree --total-size top"] {
        let without_dots = names_read(&sandbox.ls(view).trace());
        let with_dots = names_read(&sandbox.ls(view).args(["-a"]).trace());
        assert_eq!(with_dots, without_dots, "ls -a {view}");
    }
}

#[test]
fn an_error_is_reported_once() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    for sibling in fixtures::numbered("top/d", 10) {
        sandbox.dir(sibling);
    }
    sandbox.files("top/a/b/peek", ["file"]);
    sandbox.files("top/a/b/shut", ["file"]);
    sandbox.chmod("top/a/b/peek", 0o444);
    sandbox.chmod("top/a/b/shut", 0o000);
    for view in TREE_VIEWS {
        let got = sandbox.ls(view).args(["top"]).under("nobody").output();
        let errors = got.errors();
        let paths = errors.lines().map(|line| line.split('\'').nth(1).unwrap());
        let mut blamed: Vec<_> = paths.collect();
        blamed.sort_unstable();
        let want = match view {
            "-R" | "--tree" => &["top/a/b/shut"][..],
            _ => &["top/a/b/peek/file", "top/a/b/shut"],
        };
        assert_eq!((&blamed[..], got.status), (want, 1), "ls {view}");
    }
}

/// Trying each number of columns on each name is 20 billion steps, which a debug build cannot finish.
#[test]
fn a_huge_grid_is_not_laid_out_for_every_number_of_columns() {
    let sandbox = Sandbox::new();
    sandbox.file("f", 0);
    let row = vec!["f"; 75_000].join("  ") + "\n";
    for layout in ["-C", "-Cr"] {
        let ls = sandbox.ls("-T0 -w400000").args([layout]);
        let ls = ls.args(vec!["f"; 150_000]).within(30);
        ls.assert_same(&ls.run(), &Output::new(row.repeat(2), "", 0));
    }
}
