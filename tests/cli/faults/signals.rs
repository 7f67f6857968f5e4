//! Interrupts, stops and resizes in the middle of a listing.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;

use crate::env::{Ls, Output, Sandbox, SlowFs, fixtures, require};

/// At this many microseconds a request, [`endless`] outlasts the deadline under any engine.
const CRAWL: u32 = 200_000;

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
        sleep(Duration::from_millis(900));
        running.signal(Signal::INT);
        ls.assert_same(&running.finish(), &Output::new("", "", -libc::SIGINT));
    }
}

fn assert_unmoved(ls: &Ls, signals: &[Signal]) {
    let want = ls.run();
    for ls in ls.per_engine() {
        let got = ls.start().finish_with(8000, |running| {
            for &signal in signals {
                running.signal(signal);
                sleep(Duration::from_micros(200));
            }
        });
        ls.assert_same(&got, &want);
    }
}

#[test]
fn stops_and_resizes_while_writing() {
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 2000);
    assert_unmoved(
        &sandbox.ls("-l long"),
        &[Signal::STOP, Signal::CONT, Signal::WINCH],
    );
}

#[test]
fn stops_and_resizes_while_waiting() {
    require!(Fuse);
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    assert_unmoved(
        &SlowFs::mount(&sandbox, 500).ls("-l mixed"),
        &[Signal::STOP, Signal::CONT, Signal::WINCH],
    );
}

/// Types Ctrl-C a while after `shown` bytes have reached the screen.
fn assert_ctrl_c_resets_colour(ls: Ls, shown: usize, pause: Duration) {
    let ls = ls
        .args(["--color"])
        .env("LS_COLORS", "*.tar=01;31")
        .on_terminal(80)
        .under("controlling-terminal");
    for ls in ls.per_engine() {
        let mut running = ls.start();
        running.read_up_to(shown);
        sleep(pause);
        running.type_keys(b"\x03");
        // The signal should land while the terminal is still full.
        sleep(Duration::from_millis(50));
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
        assert_ctrl_c_resets_colour(sandbox.ls(args), shown, Duration::from_millis(50));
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
        assert_ctrl_c_resets_colour(ls, 1000, Duration::from_millis(50));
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
    assert_ctrl_c_resets_colour(ls, 40, Duration::from_millis(700));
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
