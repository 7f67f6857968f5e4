//! Listings when things go wrong. Most are compared with what lsr prints when nothing does.

mod extremes;
mod file_systems;
mod limits;
mod one_failure;
mod scarcity;
mod signals;
mod streams;
mod system_calls;

use crate::env::{Ls, Sandbox, fixtures, require};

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

/// The listings survive, and a line of their trace that has all of `signs` shows that they met the fault.
#[track_caller]
fn assert_fault_is_survived(conditions: &str, signs: &[&str]) {
    assert_listings_survive(&[conditions]);
    require!(Strace, Ring);
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    // More than the ring takes at once, so that some are left for threads if it fails.
    sandbox.files("mixed", fixtures::numbered("more", 5000));
    assert_unaffected(&sandbox.ls("-l mixed").within(10), conditions);
    let trace = sandbox.ls("-l mixed").under(conditions).trace();
    let shows_fault = |call: &str| signs.iter().all(|sign| call.contains(sign));
    assert!(trace.lines().any(shows_fault), "{conditions}: no {signs:?}");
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
