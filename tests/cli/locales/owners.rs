//! Owners that only NSS knows, through the real libnss-extrausers module.

use std::fs;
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
fn the_first_source_wins_and_a_comment_names_nobody() {
    require!(Root, MountNamespace, File(EXTRAUSERS));
    let sandbox = owned_files(2);
    let accounts = "local:x:700000:700000::/:/bin/sh\n#former:x:700001:700001::/:/bin/sh\n";
    sandbox.write("passwd", accounts);
    sandbox.write("group", "local:x:700000:\n#former:x:700001:\n");
    for (sources, first) in [
        ("files extrausers", "local:local"),
        ("extrausers files", "user700000:group700000"),
        ("extrausers", "user700000:group700000"),
    ] {
        let ls = with_sources(&sandbox, sources, "-l files");
        let ls = ls.under("bind passwd /etc/passwd bind group /etc/group");
        assert_eq!(owners(&ls.text()), [first, "700001:700001"], "{sources}");
    }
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
    assert_eq!(calls("files extrausers", "-l files"), 2);
    assert_eq!(calls("files extrausers", "-n files"), 0);
    assert_eq!(calls("files extrausers", "-l extra"), 0);
    assert_eq!(calls("files", "-l files"), 0);
}

/// Puts a script in the place of `getent`, which notes each run in `runs` and then asks the module.
/// Returns the conditions that lay the sandbox's `usr` over the system's.
fn watch_getent(sandbox: &Sandbox) -> &'static str {
    sandbox.sh("cp /usr/bin/getent . && : >runs");
    let script = format!(
        "#!/bin/sh\ncd '{}' && echo $1 >>runs && exec ./getent -s extrausers \"$@\"\n",
        sandbox.path("").display()
    );
    sandbox.write("usr/bin/getent", script);
    sandbox.chmod("usr/bin/getent", 0o755);
    "overlay usr:/usr /usr"
}

#[test]
fn nsswitch_conf_may_be_in_usr_etc() {
    require!(Root, MountNamespace, File(EXTRAUSERS));
    let sandbox = owned_files(2);
    sandbox.dir("etc");
    let usr = watch_getent(&sandbox);
    let conditions = format!("{usr} bind etc /etc bind extra {EXTRAUSERS}");
    let shown = || owners(&sandbox.ls("-l files").under(&conditions).text());
    let numbers = ["700000:700000", "700001:700001"];
    sandbox.write("usr/etc/nsswitch.conf", "passwd: files\ngroup: files\n");
    assert_eq!(shown(), numbers);

    let sources = "passwd: files extrausers\ngroup: files extrausers\n";
    sandbox.write("usr/etc/nsswitch.conf", sources);
    assert_eq!(shown(), ["user700000:group700000", "700001:700001"]);

    // The administrator's file comes first.
    sandbox.write("etc/nsswitch.conf", "passwd: files\ngroup: files\n");
    assert_eq!(shown(), numbers);
}

#[test]
fn one_run_of_getent_serves_many_directories() {
    require!(Root, MountNamespace, File(EXTRAUSERS));
    const DIRECTORIES: u32 = 2000;
    let sandbox = owned_files(DIRECTORIES);
    for name in fixtures::numbered("f", DIRECTORIES as usize) {
        sandbox.dir(format!("tree/{name}"));
        let from = sandbox.path("files").join(&name);
        fs::rename(from, sandbox.path(format!("tree/{name}/file"))).unwrap();
    }
    let ls = with_sources(&sandbox, "files extrausers", "-lR tree");
    let listing = ls.under(watch_getent(&sandbox)).run().text();
    assert_eq!(listing.matches(" user7").count() as u32, DIRECTORIES - 1);
    assert_eq!(listing.matches(" group7").count() as u32, DIRECTORIES - 1);
    let runs = fs::read_to_string(sandbox.path("runs")).unwrap();
    let runs = runs.lines().count();
    // It is 2 or 4 on an idle machine. On a busy one, lsr stops waiting for its workers and asks sooner.
    assert!((2..=24).contains(&runs), "getent ran {runs} times");
}
