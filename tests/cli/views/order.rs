//! The orders that GNU ls lacks.

use crate::env::Sandbox;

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
