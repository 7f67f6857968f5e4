//! Interrupts, stops and resizes in the middle of a listing.

use rustix::process::Signal;

use crate::env::{Ls, Output, Sandbox, SlowFs, fixtures, require, wait_until};

/// At this many microseconds a request, [`endless`] outlasts the deadline under any engine.
const CRAWL: u32 = 200_000;

/// lsr has this many threads only once it overlaps slow stat calls.
const THREADS_IN_SLOW_STATS: usize = 5;

fn endless() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 10_000));
    sandbox
}

#[test]
fn interrupt_during_slow_stats() {
    require!(Fuse, Launcher);
    let sandbox = endless();
    let slow = SlowFs::mount(&sandbox, CRAWL);
    for ls in slow.ls("-l").under("own-group").within(8).per_engine() {
        let running = ls.start();
        running.wait_for_blocked_threads(THREADS_IN_SLOW_STATS);
        running.signal(Signal::INT);
        ls.assert_same(&running.finish(), &Output::new("", "", -libc::SIGINT));
    }
}

fn assert_survives_stops_and_resizes(ls: &Ls) {
    let want = ls.run();
    for ls in ls.per_engine() {
        let got = ls.start().finish_with(8000, |running| {
            running.signal(Signal::STOP);
            // SIGCONT would discard a stop that is still pending.
            wait_until("lsr to stop", || matches!(running.state(), 'T' | 'Z'));
            running.signal(Signal::CONT);
            running.signal(Signal::WINCH);
        });
        ls.assert_same(&got, &want);
    }
}

#[test]
fn stops_and_resizes_while_writing() {
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 2000);
    assert_survives_stops_and_resizes(&sandbox.ls("-l long"));
}

#[test]
fn stops_and_resizes_while_waiting() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    assert_survives_stops_and_resizes(&SlowFs::mount(&sandbox, 500).ls("-l mixed"));
}

#[derive(Clone, Copy)]
enum BlockedOn {
    Terminal,
    SlowStats,
}

/// Types Ctrl-C once `shown` bytes have reached the screen and lsr is blocked.
fn assert_ctrl_c_resets_colour(ls: Ls, shown: usize, blocked_on: BlockedOn) {
    let ls = ls
        .args(["--color"])
        .env("LS_COLORS", "*.tar=01;31")
        .on_terminal(80)
        .under("controlling-terminal");
    for ls in ls.per_engine() {
        let mut running = ls.start();
        running.read_up_to(shown);
        match blocked_on {
            BlockedOn::Terminal => running.let_terminal_fill(),
            BlockedOn::SlowStats => running.wait_for_blocked_threads(THREADS_IN_SLOW_STATS),
        }
        running.type_ctrl_c();
        let got = running.finish();
        assert!(
            got.status == -libc::SIGINT && got.stderr.is_empty(),
            "{ls}: {got:?}"
        );
        assert!(
            got.stdout.len() < shown + 150_000,
            "{ls} wrote {} bytes",
            got.stdout.len()
        );

        let screen = String::from_utf8(got.stdout).unwrap();
        let after_colour = screen
            .rsplit_once("\x1b[01;31m")
            .expect("no colour was used")
            .1;
        let reset = ["\x1b[0m", "\x1b[m"]
            .iter()
            .any(|reset| after_colour.contains(reset));
        assert!(reset, "{ls} left the terminal coloured");
    }
}

#[test]
fn ctrl_c_while_writing() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 2000);
    for (args, shown) in [
        ("-1 long", 1000),
        ("-l long", 7000),
        ("-Cw1000 long", 33_000),
    ] {
        assert_ctrl_c_resets_colour(sandbox.ls(args), shown, BlockedOn::Terminal);
    }
}

/// Under qemu-user, the watchdog and the main thread race for the signal that ends the process.
/// On one processor the watchdog nearly always wins.
#[test]
fn ctrl_c_while_writing_on_one_processor() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 2000);
    for _ in 0..3 {
        let ls = sandbox.ls("-1 long").under("one-processor");
        assert_ctrl_c_resets_colour(ls, 1000, BlockedOn::Terminal);
    }
}

/// The file operand must be on the screen before the wait begins.
#[test]
fn ctrl_c_while_waiting() {
    require!(Launcher, Fuse);
    let sandbox = endless();
    sandbox.file("first.tar", 0);
    let slow = SlowFs::mount(&sandbox, CRAWL);
    let ls = sandbox.ls("-l first.tar").args([&slow.point]).within(8);
    assert_ctrl_c_resets_colour(ls, 40, BlockedOn::SlowStats);
}

#[test]
fn a_local_directory_is_shown_before_the_wait_for_a_remote_one() {
    require!(Fuse, Launcher);
    let remote = endless();
    let sandbox = Sandbox::new();
    sandbox.file("local/ready", 0);
    let slow = SlowFs::mount(&remote, CRAWL);
    let shown = "local:\ntotal 0\n-rw-r--r-- 1 0  ready\n";
    for ls in sandbox
        .ls("-goU --time-style=+ local")
        .args([&slow.point])
        .under("own-group")
        .within(10)
        .per_engine()
    {
        let mut running = ls.start();
        running.read_up_to(shown.len());
        running.signal(Signal::INT);
        let got = running.finish();
        assert_eq!(
            (got.status, &got.stdout[..]),
            (-libc::SIGINT, shown.as_bytes()),
            "{ls}"
        );
    }
}
