//! Owners that only NSS knows, through the real libnss-extrausers module.

use std::os::unix::fs::lchown;

use crate::env::{Ls, Sandbox, fixtures, require};

const FIRST_ID: u32 = 700_000;
const EXTRAUSERS: &str = "/var/lib/extrausers";

/// `count` files with an owner each. The module knows all but the last.
fn owned_files(count: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    let names = fixtures::numbered("f", count as usize);
    sandbox.files("files", &names);
    for (id, name) in (FIRST_ID..).zip(names) {
        lchown(sandbox.path("files").join(name), Some(id), Some(id)).unwrap();
    }
    let known = FIRST_ID..FIRST_ID + count - 1;
    let users: String = known
        .clone()
        .map(|id| format!("user{id}:x:{id}:{id}::/:/bin/false\n"))
        .collect();
    sandbox.write("extra/passwd", users);
    sandbox.write(
        "extra/group",
        known
            .map(|id| format!("group{id}:x:{id}:\n"))
            .collect::<String>(),
    );
    sandbox
}

fn with_sources(sandbox: &Sandbox, sources: &str, args: &str) -> Ls {
    sandbox.write(
        "nsswitch.conf",
        format!("passwd: {sources}\ngroup: {sources}\n"),
    );
    sandbox.ls(args).under(&format!(
        "bind nsswitch.conf /etc/nsswitch.conf bind extra {EXTRAUSERS}"
    ))
}

fn owners(listing: &str) -> Vec<String> {
    let owner = |row: &str| row.split_whitespace().collect::<Vec<_>>()[2..4].join(":");
    listing.lines().skip(1).map(owner).collect()
}

#[test]
fn five_thousand_owners_show_by_name() {
    require!(Root, MountNamespace, File(EXTRAUSERS));
    let sandbox = owned_files(5000);
    let last = FIRST_ID + 4999;
    let named = (FIRST_ID..last).map(|id| format!("user{id}:group{id}"));
    let want: Vec<_> = named.chain([format!("{last}:{last}")]).collect();
    // The module itself reads its file anew for each id, so once is enough.
    let got = owners(
        &with_sources(&sandbox, "files extrausers", "-l files")
            .run()
            .text(),
    );
    assert_eq!(got.len(), want.len());
    got.iter()
        .zip(&want)
        .for_each(|(got, want)| assert_eq!(got, want));
}

#[test]
fn only_the_configured_sources_count() {
    require!(Root, MountNamespace, File(EXTRAUSERS));
    let sandbox = owned_files(2);
    let shown = |sources| owners(&with_sources(&sandbox, sources, "-l files").text());
    assert_eq!(
        shown("files extrausers"),
        ["user700000:group700000", "700001:700001"]
    );
    assert_eq!(shown("files"), ["700000:700000", "700001:700001"]);
}

#[test]
fn getent_runs_once_for_each_database_and_only_when_needed() {
    require!(Root, MountNamespace, Strace, File(EXTRAUSERS));
    let sandbox = owned_files(200);
    let calls = |sources, args| {
        let trace = with_sources(&sandbox, sources, args).trace();
        trace
            .lines()
            .filter(|call| call.contains("execve(") && call.contains("getent"))
            .count()
    };
    assert!(calls("files extrausers", "-l files") <= 2);
    assert_eq!(calls("files extrausers", "-n files"), 0);
    assert_eq!(calls("files extrausers", "-l extra"), 0);
    assert_eq!(calls("files", "-l files"), 0);
}
