//! lsr sees files by the paths that it was given, and touches no others.

use std::io::ErrorKind;
use std::path::Path;

use super::TREE_VIEWS;
use crate::env::{
    Answers, Ls, Output, Sandbox, SlowFs, XattrFs, find_program, fixtures, lsr, require,
};

/// A small, a middling and a large directory, each of which is gathered in another way.
const DIRECTORIES: [(&str, usize); 3] = [("top/few", 3), ("top/some", 200), ("top/many", 1000)];

fn three_sizes() -> Sandbox {
    let sandbox = Sandbox::new();
    for (directory, size) in DIRECTORIES {
        sandbox.files(directory, fixtures::numbered("f", size));
    }
    sandbox
}

/// Listings of each directory and of the tree, with absolute operands.
fn listings(sandbox: &Sandbox, top: &Path) -> Vec<Ls> {
    let mut listings = Vec::new();
    for (directory, _) in DIRECTORIES {
        for args in ["-l", "-l --hyperlink"] {
            listings.push(sandbox.ls(args).args([top.join(directory)]));
        }
    }
    // The access times in JSON move with each listing.
    for view in TREE_VIEWS.iter().filter(|view| !view.contains("--json")) {
        listings.push(sandbox.ls(view).args([top.join("top")]));
    }
    listings
}

#[test]
fn a_link_through_the_working_directory_is_followed() {
    require!(File("/proc/self/cwd"));
    let sandbox = three_sizes();
    sandbox.file("target", 4242);
    for (directory, _) in DIRECTORIES {
        sandbox.link(format!("{directory}/link"), "/proc/self/cwd/target");
        let listing = sandbox.ls("-lL").args([directory]).text();
        assert!(listing.ends_with(" 4242 Mar  4  2020 link\n"), "{listing}");
    }
    assert_eq!(sandbox.ls("-lLR top").text().matches(" 4242 ").count(), 3);
}

#[test]
fn no_thread_changes_its_working_directory() {
    require!(Strace);
    let sandbox = three_sizes();
    for ls in listings(&sandbox, Path::new("")) {
        assert!(!ls.trace().contains("chdir("), "{ls}");
    }
}

#[test]
fn a_relative_directory_of_zones_starts_at_the_working_directory() {
    require!(File("/usr/share/zoneinfo/Asia/Tokyo"));
    let sandbox = three_sizes();
    sandbox.sh("mkdir zones; cp /usr/share/zoneinfo/Asia/Tokyo zones");
    for (directory, size) in DIRECTORIES {
        let ls = sandbox.ls("-l --time-style=+%Z").args([directory]);
        let listing = ls.env("TZDIR", "zones").env("TZ", "Tokyo").text();
        assert_eq!(listing.matches(" JST ").count(), size);
    }
}

/// Every run starts in the mount, and waits there until `fail` has been done to its server.
fn assert_working_directory_is_left_alone(fail: impl FnOnce(&mut XattrFs)) {
    let sandbox = three_sizes();
    let mut mount = XattrFs::mount(&sandbox, &Answers::default());
    let gate = format!("await '{}'", sandbox.path("go").display());
    let mut runs = Vec::new();
    for ls in listings(&sandbox, &sandbox.path("")) {
        let want = Output::new(ls.run().text(), "", 0);
        for ls in ls.inside(&mount.point).under(&gate).per_engine() {
            runs.push((ls.start(), ls, want.clone()));
        }
    }
    fail(&mut mount);
    sandbox.file("go", 0);
    for (running, ls, want) in runs {
        ls.assert_same(&running.finish(), &want);
    }
}

#[test]
fn a_dead_working_directory_does_not_matter() {
    require!(Fuse, Launcher);
    assert_working_directory_is_left_alone(|mount| {
        mount.disconnect();
        let error = mount.point.read_dir().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotConnected);
    });
}

#[test]
fn a_silent_working_directory_does_not_matter() {
    require!(Fuse, Launcher);
    assert_working_directory_is_left_alone(|mount| mount.silence());
}

/// On a network it is a round trip that nothing caches.
#[test]
fn a_server_is_never_asked_for_statfs() {
    require!(Fuse, Strace);
    let sandbox = three_sizes();
    sandbox.files("huge", fixtures::numbered("f", 8000));
    let slow = SlowFs::mount(&sandbox, 0);
    let views = [
        "-l top/few",
        "-l top/many",
        "-C huge",
        "-lR top/some top/few",
    ];
    for ls in views.iter().flat_map(|args| {
        let ls = slow.ls(args);
        ls.per_engine().collect::<Vec<_>>()
    }) {
        let trace = ls.trace();
        assert!(trace.contains("getdents64("), "{ls}");
        assert!(!trace.contains("statfs"), "{ls}");
    }
}

/// proot translates the paths of system calls, and never sees those in a ring.
#[test]
fn under_proot() {
    require!(Program("proot"));
    let proot = find_program("proot").unwrap();
    let sandbox = three_sizes();
    let operands = fixtures::numbered("/virtual/some/f", 200);
    let operands = format!("-l {}", operands.join(" "));
    for args in [
        "-l /virtual/some",
        "-l /virtual/many",
        "-lR /virtual",
        &operands,
    ] {
        let real = sandbox.ls(&args.replace("/virtual", "top")).text();
        let want = Output::new(real.replace("top", "/virtual"), "", 0);
        let ls = sandbox.ls("-b top:/virtual").args([lsr()]);
        let ls = ls.args(args.split(' '));
        for ls in [ls.clone(), ls.env("PROOT_NO_SECCOMP", "1")] {
            ls.assert_same(&ls.run_program(&proot), &want);
        }
    }
}
