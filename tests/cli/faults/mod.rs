//! Listings when things go wrong. Most are compared with what lsr prints when nothing does.

mod extremes;
mod file_systems;
mod scarcity;
mod signals;
mod streams;
mod system_calls;

use crate::env::{Ls, Sandbox, fixtures};

/// The conditions must not show in the output. They may cost the ring, so it is not demanded.
#[track_caller]
fn assert_unaffected(ls: &Ls, conditions: &str) {
    let want = ls.run();
    assert!(
        want.status == 0 && !want.stdout.is_empty(),
        "{ls}: {want:?}"
    );
    for engine in ["auto", "threads"] {
        let ls = ls.clone().engine(engine).under(conditions);
        ls.assert_same(&ls.run(), &want);
    }
}

/// One large directory and a tree, listed under each set of conditions in turn.
#[track_caller]
fn assert_listings_survive(conditions: &[&str]) {
    let sandbox = Sandbox::new();
    fixtures::forest(&sandbox);
    for conditions in conditions {
        for args in ["-l forest", "-lRt forest"] {
            assert_unaffected(&sandbox.ls(args).within(10), conditions);
        }
    }
}

/// Makes `top/d/d/.../d/bottom`, which may be longer than a path can be.
fn chain(sandbox: &Sandbox, depth: usize) {
    use rustix::fs::{Mode, OFlags, mkdirat, open, openat};

    sandbox.dir("top");
    let mut directory = open(sandbox.path("top"), OFlags::CLOEXEC, Mode::empty()).unwrap();
    for _ in 0..depth {
        mkdirat(&directory, "d", Mode::from(0o755)).unwrap();
        directory = openat(&directory, "d", OFlags::CLOEXEC, Mode::empty()).unwrap();
    }
    openat(
        &directory,
        "bottom",
        OFlags::CREATE | OFlags::CLOEXEC,
        Mode::from(0o644),
    )
    .unwrap();
}
