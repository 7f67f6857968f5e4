//! Which system calls a listing makes. A silent fallback would hide a dead ring from every other test.

use crate::env::{Sandbox, fixtures, require};

const ENTRIES: usize = 2000;

fn crowded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("entry", ENTRIES));
    sandbox
}

/// The calls that name an entry. What goes through the ring is invisible to strace.
fn calls_on_entries(trace: &str) -> usize {
    trace
        .lines()
        .filter(|call| call.contains("entry0") && !call.contains("write"))
        .count()
}

#[track_caller]
fn assert_ring_did_the_work(trace: &str) {
    assert!(
        trace.contains("io_uring_enter("),
        "the ring was never entered"
    );
    let stats = trace
        .lines()
        .filter(|call| call.contains("stat") && call.contains("entry0"))
        .count();
    assert!(
        stats < ENTRIES / 10,
        "{stats} of {ENTRIES} stats bypassed the ring"
    );
}

#[test]
fn the_ring_really_runs() {
    require!(Ring, Strace);
    let sandbox = crowded();
    for engine in ["uring", "auto"] {
        assert_ring_did_the_work(&sandbox.ls("-l").engine(engine).trace());
    }
}

#[test]
fn the_ring_runs_under_a_filter_that_allows_it() {
    require!(Ring, Strace);
    let sandbox = crowded();
    for engine in ["uring", "auto"] {
        assert_ring_did_the_work(
            &sandbox
                .ls("-l")
                .engine(engine)
                .under("filter acct eperm")
                .trace(),
        );
    }
}

#[test]
fn the_ring_is_closed_early_only_after_a_large_directory_that_is_listed_alone() {
    require!(Ring, Strace);
    let sandbox = Sandbox::new();
    for (directory, count) in [("large", 3 * ENTRIES), ("small", 300)] {
        sandbox.dir(directory);
        sandbox.files("", fixtures::numbered(&format!("{directory}/entry"), count));
    }
    for (args, is_closed) in [
        ("-l large", true),
        ("-l small", false),
        ("-l large small", false),
    ] {
        let trace = sandbox.ls(args).engine("uring").trace();
        assert_ring_did_the_work(&trace);
        let (_, rest) = trace.rsplit_once("io_uring_enter(").unwrap();
        let (ring, rest) = rest.split_once(',').unwrap();
        assert_eq!(
            rest.contains(&format!("close({ring})")),
            is_closed,
            "{args}"
        );
    }
}

#[test]
fn the_ring_follows_links() {
    require!(Ring, Strace);
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    sandbox.dir("links");
    let targets = ["dir", "run", "fifo", "to-link", "plain", "lost", "self"];
    let links = fixtures::numbered("links/entry", ENTRIES);
    for (link, target) in links.iter().zip(targets.iter().cycle()) {
        sandbox.link(link, sandbox.path("kinds").join(target));
    }
    let ls = sandbox.ls("-lF links");
    let listing = ls.text();
    assert!(listing == ls.clone().engine("threads").text());
    for ending in ["/dir/\n", "/run*\n", "/fifo|\n", "/to-link/\n", "/lost\n"] {
        assert!(listing.matches(ending).count() >= ENTRIES / targets.len());
    }
    // Only the links that lead nowhere are followed again by plain calls.
    let trace = ls.trace();
    let is_answered_stat = |call: &&str| call.contains("statx") && call.ends_with("= 0");
    assert!(trace.lines().filter(is_answered_stat).count() < ENTRIES / 10);
}

#[test]
fn the_ring_runs_without_its_settings() {
    require!(Ring, Strace);
    let sandbox = crowded();
    let trace = sandbox
        .ls("-l")
        .under("filter io_uring_register eperm")
        .trace();
    let is_refusal = |call: &str| call.contains("io_uring_register") && call.contains("EPERM");
    assert!(trace.lines().any(is_refusal));
    assert_ring_did_the_work(&trace);
}

#[test]
fn the_ring_starts_one_worker_elsewhere_and_frees_the_rest_before_it_waits() {
    require!(Ring, Strace, SeveralProcessors);
    let trace = crowded().ls("-l").trace();
    let steps = [
        "IORING_REGISTER_IOWQ_AFF",
        "io_uring_enter(",
        // With a second flag, for a time limit of zero, the call takes answers and does not wait.
        "IORING_ENTER_GETEVENTS|",
        "IORING_UNREGISTER_IOWQ_AFF",
        "IORING_ENTER_GETEVENTS,",
    ];
    let places = steps.map(|step| trace.find(step).expect(step));
    assert!(places.is_sorted(), "{steps:?} came at {places:?}");
    let entries = trace.matches("io_uring_enter(").count();
    assert!(
        entries < ENTRIES / 50,
        "the ring was entered {entries} times"
    );
}

#[test]
fn only_a_large_listing_that_is_held_whole_asks_for_huge_pages() {
    require!(Strace);
    let sandbox = Sandbox::new();
    sandbox.files("large", fixtures::numbered("entry", 2 * ENTRIES));
    sandbox.files("small", fixtures::numbered("entry", 100));
    let asks = |args| sandbox.ls(args).trace().contains("MADV_HUGEPAGE");
    assert_eq!(
        ["large", "-f large", "-l small"].map(asks),
        [true, false, false]
    );
}

#[test]
fn a_middling_listing_asks_for_huge_pages_only_if_it_has_the_ring() {
    require!(Ring, Strace, Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("entry", 900));
    let ls = sandbox.ls("-l");
    assert!(ls.trace().contains("MADV_HUGEPAGE"));
    let without_ring = ls.under("filter io_uring_setup eperm");
    assert!(!without_ring.trace().contains("MADV_HUGEPAGE"));
}

#[test]
fn hidden_names_do_not_keep_the_ring_s_reads_small() {
    require!(Ring, Strace, SeveralProcessors);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered(".hidden", 3 * ENTRIES));
    sandbox.files("", fixtures::numbered("entry", 300));
    let trace = sandbox.ls("-l").engine("uring").trace();
    let (_, once_ring_runs) = trace.rsplit_once("IORING_REGISTER_IOWQ_AFF").unwrap();
    let reads = once_ring_runs.matches("getdents64(").count();
    assert!(reads < 12, "{reads} reads");
}

#[test]
fn a_link_shows_the_time_of_access_from_before_it_was_read() {
    require!(Ring);
    let sandbox = Sandbox::new();
    sandbox.link("link", "nowhere");
    for engine in ["uring", "threads"] {
        sandbox.set_time("link", 1_000_000_000, 0);
        let output = sandbox.ls("-lu --time-style=+%s").engine(engine).run();
        assert!(
            output.stdout.ends_with(b" 750000000 link -> nowhere\n"),
            "{output:?}"
        );
    }
}

#[test]
fn a_small_listing_uses_the_ring_only_on_request() {
    require!(Ring, Strace);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("entry", 3));
    assert!(
        sandbox
            .ls("-l")
            .engine("uring")
            .trace()
            .contains("io_uring_enter(")
    );
    assert!(!sandbox.ls("-l").trace().contains("io_uring_setup("));
}

#[test]
fn the_thread_engine_makes_plain_calls() {
    require!(Strace);
    let trace = crowded().ls("-l").engine("threads").trace();
    assert!(!trace.contains("io_uring_setup("));
    assert!(calls_on_entries(&trace) >= ENTRIES);
}

#[test]
fn a_demanded_ring_that_is_missing_is_an_error() {
    require!(Launcher);
    let output = crowded()
        .ls("-l")
        .engine("uring")
        .under("filter io_uring_setup eperm")
        .run();
    assert!(
        output.status == 2 && output.stdout.is_empty() && output.errors().contains("uring"),
        "{output:?}"
    );
}

#[test]
fn no_stat_that_the_output_does_not_need() {
    require!(Strace);
    let sandbox = crowded();
    sandbox.link("entry0-link", "entry00001");
    let calls = |args| {
        let ls = sandbox
            .ls(args)
            .env("LS_COLORS", "ex=00:su=00:sg=00:ow=00:st=00:tw=00");
        calls_on_entries(&ls.engine("threads").trace())
    };
    for args in [
        "",
        "-C",
        "-R",
        "-p",
        "--file-type",
        "-v",
        "-X",
        "--color",
        "-l -I entry*",
        "-l --hide=e*",
    ] {
        assert_eq!(calls(args), 0, "ls {args}");
    }
    for args in ["-t", "-S", "-i", "-s"] {
        assert_eq!(calls(args), ENTRIES + 1, "ls {args}");
    }
    assert_eq!(calls("-F"), ENTRIES);
}

#[test]
fn no_acl_reads_no_attributes() {
    require!(Strace);
    let sandbox = crowded();
    let reads_attributes = |args| {
        let trace = sandbox.ls(args).engine("threads").trace();
        // An older strace knows `getxattrat` and `listxattrat` only by their numbers.
        trace.contains("xattr") || trace.contains("syscall_0x1d")
    };
    assert!(reads_attributes("-l") && !reads_attributes("-l --no-acl"));
}

#[test]
fn the_c_locale_opens_no_locale_files() {
    require!(Strace);
    let trace = crowded().ls("-l").trace();
    // The path of the checkout, which the launcher is given, may hold any word.
    let (_, calls) = trace.rsplit_once("execveat(").unwrap();
    let opens_locale = |call: &&str| call.contains("/locale");
    assert_eq!(calls.lines().find(opens_locale), None);
}

#[test]
fn unsorted_output_streams() {
    require!(Strace);
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 10_000);
    for ls in sandbox.ls("-f long").per_engine() {
        let trace = ls.trace();
        let first_write = trace
            .find("write(1, ")
            .or(trace.find("writev(1, "))
            .expect("nothing was written");
        assert!(
            trace[first_write..].matches("getdents64(").count() > 1,
            "{ls} read everything before it wrote"
        );
    }
}
