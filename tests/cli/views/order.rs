//! The orders that GNU ls lacks.

use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

/// The last word of each row, without the total.
fn names(sandbox: &Sandbox, args: &str) -> String {
    let text = sandbox.ls(args).text();
    let rows = text.lines().filter(|row| !row.starts_with("total "));
    let names: Vec<_> = rows.filter_map(|row| row.split(' ').next_back()).collect();
    names.join(" ")
}

#[test]
fn natural_order_ignores_case_and_compares_numbers() {
    let sandbox = Sandbox::new();
    sandbox.sh("touch File10 file2 File1 file1 apple Banana");
    assert_eq!(
        names(&sandbox, "--sort=natural"),
        "apple Banana File1 file1 file2 File10"
    );
}

#[test]
fn directories_stay_in_their_group_in_reverse() {
    let sandbox = Sandbox::new();
    sandbox.sh("mkdir b d && touch a c");
    assert_eq!(names(&sandbox, "--group-dirs=first"), "b d a c");
    assert_eq!(names(&sandbox, "--group-dirs=last"), "a c b d");
    assert_eq!(names(&sandbox, "--group-dirs=last -r"), "c a d b");
    assert_eq!(names(&sandbox, "--group-dirs=none --pretty"), "a b c d");
}

#[test]
fn gnu_s_abbreviations_keep_their_meaning() {
    let sandbox = Sandbox::new();
    sandbox.sh("mkdir old && touch -d 2001-01-01 old && touch recent && mkfifo -m 600 fifo");
    assert_eq!(names(&sandbox, "--sort=type"), "old recent fifo");
    assert_eq!(names(&sandbox, "--sort=t"), names(&sandbox, "-t"));
    let refusal = sandbox.ls("--sort=typ").output();
    assert!(refusal.status == 1 && !refusal.errors().contains("natural"));
}

#[test]
fn inode_order_needs_no_column() {
    let sandbox = Sandbox::new();
    sandbox.sh("touch q w e r t y");
    let by_number = sandbox.ls("-i").text();
    let mut rows: Vec<_> = by_number
        .lines()
        .filter_map(|row| row.trim().split_once(' '))
        .collect();
    rows.sort_by_key(|(inode, _)| inode.parse::<u64>().unwrap());
    let expected: Vec<_> = rows.iter().map(|(_, name)| *name).collect();
    assert_eq!(names(&sandbox, "--sort=inode"), expected.join(" "));
}

#[test]
fn git_order_needs_no_column() {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    sandbox
        .sh("git init -q && touch a c && git add . && git commit -qm start && echo >a && touch b");
    assert_eq!(with_git(&sandbox, "--sort=git").text(), "c\nb\na\n");
}

#[test]
fn eza_s_words_run_in_eza_s_direction() {
    let sandbox = Sandbox::new();
    sandbox.sh("touch -d 2001-01-01 old && touch new");
    assert_eq!(names(&sandbox, "--sort=modified"), "old new");
    assert_eq!(names(&sandbox, "--sort=newest -r"), "new old");
    assert_eq!(names(&sandbox, "--sort=age"), "new old");
    assert_eq!(names(&sandbox, "--sort=modified -t"), "new old");
}

#[test]
fn each_key_breaks_the_ties_of_the_one_before() {
    let sandbox = Sandbox::new();
    for (name, size, time) in [
        ("a.x", 1, 3),
        ("b.x", 9, 1),
        ("c.x", 9, 2),
        ("d.w", 5, 2),
        ("e.w", 7, 2),
    ] {
        sandbox.file(name, size);
        sandbox.set_time(name, time, 0);
    }
    for (keys, want) in [
        ("extension,size", "edbca"),
        ("ext,size,time", "edcba"),
        ("size,time -r", "adebc"),
        ("modified,size", "bceda"),
        ("extension,modified", "debca"),
    ] {
        for view in ["", "--flat", "--flat --limit=9"] {
            let listed = sandbox.ls(&format!("--sort={keys} {view}")).text();
            let initials: String = listed.lines().map(|name| &name[..1]).collect();
            assert_eq!(initials, want, "{keys} {view}");
        }
    }
    let refused = sandbox.ls("--sort=size,nothing").run();
    assert!(
        refused
            .errors()
            .starts_with("ls: invalid argument 'size,nothing' for '--sort'")
    );
}

#[test]
fn natural_order_starts_with_the_dot_entries() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["(old)", "-x"]);
    assert_eq!(sandbox.ls("-a --sort=natural").text(), ".\n..\n(old)\n-x\n");
}
