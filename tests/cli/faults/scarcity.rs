//! Too little memory, too few descriptors or processes, and no system files.

use super::{assert_fault_is_survived, assert_listings_survive, assert_unaffected, chain};
use crate::env::{Output, Sandbox, SlowFs, fixtures, lsr, require};

/// Only some kernels count a ring as locked memory. `ring_setup_refused` gives their answer on all.
#[test]
fn little_locked_memory() {
    require!(Launcher);
    assert_listings_survive(&["nobody limit memlock 0", "nobody limit memlock 65536"]);
}

#[test]
fn neither_workers_nor_threads_can_start() {
    require!(Native, Launcher);
    for conditions in [
        "nobody limit nproc 1",
        "nobody limit nproc 1 filter io_uring_setup eperm",
    ] {
        assert_fault_is_survived(conditions, &["clone", "EAGAIN"]);
    }
}

#[test]
fn few_descriptors() {
    require!(Launcher);
    assert_listings_survive(&["limit nofile 5", "limit nofile 8", "limit nofile 20"]);
    require!(Strace, Ring);
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    let has_ring = |conditions| {
        let trace = sandbox.ls("-l mixed").under(conditions).trace();
        trace.contains("io_uring_setup(")
    };
    assert!(has_ring("") && !has_ring("limit nofile 5"));
}

/// A slow tree would otherwise have dozens of directories open at once.
#[test]
fn few_descriptors_in_a_tree() {
    require!(Launcher, Fuse);
    let sandbox = Sandbox::new();
    for directory in fixtures::numbered("d", 60) {
        sandbox.files(&directory, ["leaf"]);
    }
    let slow = SlowFs::mount(&sandbox, 500);
    let unlimited = slow.ls("-lR").most_threads("tree");
    for view in ["-lR", "--tree", "-l --total-size"] {
        let want = sandbox.ls(view).text();
        for limit in [4, 24] {
            let ls = slow.ls(view).under(&format!("limit nofile {limit}"));
            let (listing, decisions) = ls.decisions();
            assert_eq!(listing, want, "{ls}");
            let of_tree = decisions.iter().filter(|each| each.subject == "tree");
            let workers = of_tree.map(|each| each.threads()).max().unwrap();
            assert!(workers < limit && limit < unlimited, "{ls}: {workers}");
        }
    }
}

/// Reading ahead must leave a descriptor for the zone file, also when most were inherited.
#[test]
fn few_descriptors_under_a_higher_limit() {
    require!(Program("bash"), File("/usr/share/zoneinfo/Asia/Tokyo"));
    let sandbox = Sandbox::new();
    for directory in fixtures::numbered("d", 6) {
        sandbox.files(
            &format!("top/{directory}"),
            fixtures::numbered(&"n".repeat(200), 1500),
        );
    }
    let crowd = "ulimit -n 40; for fd in {6..39}; do eval \"exec $fd</dev/null\"; done";
    let list = |before| {
        sandbox.sh(&format!(
            "TZ=Asia/Tokyo bash -ec '{before}; exec \"$0\" -lR top' '{}'",
            lsr().display()
        ))
    };
    assert!(list(crowd) == list(":"));
}

#[test]
fn small_address_space() {
    require!(Native, Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 20_000));
    assert_unaffected(&sandbox.ls("-l"), &format!("limit as {}", 64 << 20));
}

#[test]
fn small_stack() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    chain(&sandbox, 1900);
    assert_unaffected(
        &sandbox.ls("-lR top"),
        &format!("limit stack {}", 256 << 10),
    );
}

/// Raises the limit from the least at which lsr starts, so that many different allocations fail.
#[test]
fn memory_runs_out() {
    require!(Native, Launcher);
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 12_000);
    let limited = |args, limit| sandbox.ls(args).under(&format!("limit as {limit}"));
    let mut limits = (1_u64 << 20..1 << 30).step_by(384 << 10);
    limits
        .find(|&limit| limited("-d", limit).run().status == 0)
        .expect("lsr never started");

    let complete = sandbox.ls("-l long").run();
    for engine in ["auto", "threads"] {
        let runs = limits
            .clone()
            .map(|limit| limited("-l long", limit).engine(engine));
        let mut failures = 0;
        for (ls, got) in runs
            .map(|ls| (ls.clone(), ls.run()))
            .take_while(|(_, got)| *got != complete)
        {
            assert!(complete.stdout.starts_with(&got.stdout), "{ls}: {got:?}");
            ls.assert_same(
                &got,
                &Output::new(&*got.stdout, "ls: memory exhausted\n", 2),
            );
            failures += 1;
        }
        assert!(failures > 0, "memory never ran out");
    }
}

#[test]
fn no_proc_etc_or_dev() {
    require!(Native, Root, Launcher, Program("ldd"));
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    let script =
        "for library in $(ldd \"$lsr\" | grep -o '/[^ ]*'); do cp -L --parents $library .; done";
    sandbox.sh(&format!("lsr='{}'; {script}", lsr().display()));
    // Without /etc/passwd, owners are numbers.
    let want = sandbox.ls("-n mixed").run();
    sandbox.ls("-l mixed").under("chroot .").assert_gives(&want);
}

/// Each count takes a descriptor, so threads that count at the same time could starve each other.
#[test]
fn entries_are_counted_with_few_descriptors() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    for name in fixtures::numbered("top/d", 4000) {
        sandbox.dir(name);
    }
    let ls = || sandbox.ls("--fields=entries top");
    assert_eq!(ls().text(), "0\n".repeat(4000));
    for limit in [5, 6, 7] {
        let listing = ls().under(&format!("limit nofile {limit}")).run().text();
        assert!(listing == "0\n".repeat(4000), "with {limit} descriptors");
    }
}
