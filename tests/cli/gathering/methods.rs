//! The method suits the work, as `LSR_DEBUG=1` shows.

use std::collections::HashSet;

use crate::env::{Sandbox, SlowFs, fixtures, require};

/// No local disk gets more threads than this, however busy the machine is.
const MOST_FOR_A_DISK: usize = 32;
const ROUND_TRIP_MICROSECONDS: u32 = 2000;

#[test]
fn debug_lines_go_to_stderr_and_only_on_request() {
    let sandbox = Sandbox::new();
    fixtures::forest(&sandbox);
    let ls = sandbox.ls("-lR forest");
    let want = ls.text();
    let (listing, decisions) = ls.decisions();
    assert!(listing == want);
    for subject in ["operands", "tree", "forest", "forest/b"] {
        assert!(decisions.iter().any(|each| each.subject == subject));
    }
    for value in ["", "0"] {
        assert!(ls.clone().env("LSR_DEBUG", value).run().text() == want);
    }
}

#[test]
fn debug_lines_hold_no_control_characters() {
    let sandbox = Sandbox::new();
    sandbox.files("red\x1b[31m\n", ["file"]);
    let (_, decisions) = sandbox.ls("-lR").decisions();
    assert!(decisions.iter().any(|each| each.subject == "./red?[31m?"));
}

#[test]
fn debug_lines_agree_with_the_calls_that_are_made() {
    require!(Ring, Strace);
    let sandbox = Sandbox::new();
    sandbox.files("few", ["file"]);
    sandbox.files("many", fixtures::numbered("f", 2000));
    for (args, engine, method) in [
        ("-l few", "auto", "inline"),
        ("-l few", "uring", "ring"),
        ("-l many", "auto", "ring"),
        ("-l many", "threads", "threads"),
    ] {
        let (_, decisions) = sandbox.ls(args).engine(engine).decisions();
        let is_named = decisions
            .iter()
            .any(|each| args.ends_with(&each.subject) && each.method.contains(method));
        assert!(is_named, "{engine}: ls {args}: {decisions:?}");
        let trace = sandbox.ls(args).engine(engine).trace();
        let callers: HashSet<_> = trace
            .lines()
            .filter(|call| {
                call.contains(" statx(") && call.contains("\"f") && !call.contains("\"few\"")
            })
            .map(|call| call.split(' ').next())
            .collect();
        let made = match (callers.len(), trace.contains("CLONE_THREAD")) {
            (0, _) if trace.contains("io_uring_enter(") => "ring",
            (1, false) => "inline",
            _ => "threads",
        };
        assert_eq!(made, method, "{engine}: ls {args}");
    }
}

/// What is left out at the start of a directory must not decide how the rest is examined.
#[test]
fn a_few_listed_names_among_many_others_are_still_shared_out() {
    require!(Fuse, Strace);
    let sandbox = Sandbox::new();
    let padding = "x".repeat(200);
    sandbox.files("many", fixtures::numbered(&format!(".{padding}"), 4000));
    sandbox.files("many", fixtures::numbered(&padding, 4000));
    sandbox.files("many", fixtures::numbered("listed", 300));
    let slow = SlowFs::mount(&sandbox, ROUND_TRIP_MICROSECONDS);
    for args in ["-l --hide=x* many", "-Al -I *x* many"] {
        let trace = sandbox.ls(args).trace();
        assert!(trace.contains("io_uring_enter(") || trace.contains("CLONE_THREAD"));
        assert!(slow.ls(args).most_threads("many") > MOST_FOR_A_DISK);
    }
}

/// One large directory, and many small ones.
fn remote_tree() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("large", fixtures::numbered("f", 300));
    for directory in fixtures::numbered("tree/d", 200) {
        sandbox.files(&directory, ["leaf"]);
    }
    sandbox
}

#[test]
fn a_tree_that_crosses_into_a_slow_mount_gets_many_threads_there() {
    require!(Fuse);
    let sandbox = remote_tree();
    // The mount lies beside the sandbox, so their parent holds the same tree twice.
    let _slow = SlowFs::mount(&sandbox, ROUND_TRIP_MICROSECONDS);
    for ls in sandbox.ls("-lR ..").per_engine() {
        let (listing, decisions) = ls.decisions();
        assert_eq!(listing.matches(" leaf\n").count(), 400);
        let most_threads = |subject: &str| {
            let chosen = decisions.iter().filter(|each| each.subject == subject);
            chosen.map(|each| each.threads()).max().unwrap()
        };
        assert!(most_threads("../here/large") <= MOST_FOR_A_DISK, "{ls}");
        assert!(most_threads("../mount/large") > MOST_FOR_A_DISK, "{ls}");
        assert!(most_threads("tree") > MOST_FOR_A_DISK, "{ls}");
    }
}

#[test]
fn an_overlay_on_a_slow_mount_gets_many_threads() {
    require!(Fuse, MountNamespace);
    let sandbox = remote_tree();
    sandbox.dir("../empty");
    sandbox.dir("../merged");
    let _slow = SlowFs::mount(&sandbox, ROUND_TRIP_MICROSECONDS);
    let overlaid = |args| {
        sandbox
            .ls(args)
            .under("overlay ../empty:../mount ../merged")
    };
    let large = overlaid("-l ../merged/large");
    assert!(large.text() == sandbox.ls("-l large").text());
    assert!(large.most_threads("../merged/large") > MOST_FOR_A_DISK);
    assert!(overlaid("-lR ../merged/tree").most_threads("tree") > MOST_FOR_A_DISK);
}

#[test]
fn the_number_of_processors_changes_the_plan_and_not_the_bytes() {
    let sandbox = Sandbox::new();
    sandbox.files("large", fixtures::numbered("f", 13_000));
    fixtures::forest(&sandbox);
    for (args, subject) in [
        ("-l large", "output"),
        ("-lR forest", "tree"),
        ("-l --dired large", ""),
    ] {
        let on = |count| sandbox.ls(args).env("LSR_PROCESSORS", count);
        let want = on("1").run();
        for count in ["3", "8", "64"] {
            on(count).assert_same(&on(count).run(), &want);
        }
        assert!(
            subject.is_empty() || on("3").most_threads(subject) >= 3,
            "{args}"
        );
    }
    let ls = sandbox.ls("-l large").env("LSR_PROCESSORS", "8");
    assert!(
        ls.env("LSR_DEBUG", "1")
            .run()
            .errors()
            .contains(" 8 processors, ")
    );
}

#[test]
fn one_allowed_processor_starts_nothing() {
    require!(Strace);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 200));
    let ls = sandbox
        .ls("-l")
        .unset("LSR_PROCESSORS")
        .under("one-processor");
    let trace = ls.trace();
    assert!(!trace.contains("io_uring_setup") && !trace.contains("loadavg"));
}

#[test]
fn other_runnable_tasks_keep_a_listing_on_its_own_thread() {
    require!(Ring, MountNamespace, SeveralProcessors);
    let sandbox = Sandbox::new();
    sandbox.files("top", fixtures::numbered("f", 200));
    for (runnable, method) in [(1, "ring"), (5000, "inline")] {
        sandbox.write("loadavg", format!("0.00 0.00 0.00 {runnable}/6000 1\n"));
        let ls = sandbox.ls("-l top").unset("LSR_PROCESSORS");
        let (_, decisions) = ls.under("bind loadavg /proc/loadavg").decisions();
        let first = decisions.iter().find(|each| each.subject == "top").unwrap();
        assert_eq!(first.method, method);
    }
}

/// lxcfs shows a container its own processors, and the tasks of the whole host.
#[test]
fn a_host_s_tasks_do_not_count_against_a_container_s_processors() {
    require!(Ring, MountNamespace, SeveralProcessors);
    let sandbox = Sandbox::new();
    sandbox.files("top", fixtures::numbered("f", 200));
    sandbox.write("loadavg", "9.00 9.00 9.00 12/6000 1\n");
    sandbox.write("online", "0-1\n");
    let ls = sandbox.ls("-l top").unset("LSR_PROCESSORS");
    let (_, decisions) = ls
        .under("bind loadavg /proc/loadavg bind online /sys/devices/system/cpu/online")
        .decisions();
    let first = decisions.iter().find(|each| each.subject == "top").unwrap();
    assert_eq!(first.method, "ring");
}
