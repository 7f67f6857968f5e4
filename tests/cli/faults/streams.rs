//! Standard streams that are closed, full, shared or slow.

use std::fs::{self, File};
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use super::assert_listings_survive;
use crate::env::{Output, Sandbox, fixtures, require};

/// A listing of several times what a pipe holds.
fn verbose() -> Sandbox {
    let sandbox = Sandbox::new();
    fixtures::long_names(&sandbox, 2000);
    sandbox
}

fn into_head(conditions: &str, stderr: &str, status: i32) {
    let sandbox = verbose();
    for ls in sandbox.ls("-l long").under(conditions).per_engine() {
        let mut running = ls.start();
        running.read_up_to(5);
        running.close_stdout();
        ls.assert_same(&running.finish(), &Output::new("total", stderr, status));
    }
}

#[test]
fn closed_pipe_ends_it_quietly() {
    into_head("", "", -libc::SIGPIPE);
}

#[test]
fn closed_pipe_is_an_error_when_the_signal_is_ignored() {
    require!(Launcher);
    into_head("ignore pipe", "ls: write error: Broken pipe\n", 2);
}

#[test]
fn full_disk() {
    require!(Launcher, File("/dev/full"));
    let sandbox = verbose();
    let want = Output::new("", "ls: write error: No space left on device\n", 2);
    for args in ["-d", "-l long", "--help", "--version"] {
        sandbox
            .ls(args)
            .under("append 1 /dev/full")
            .assert_gives(&want);
    }
}

#[test]
fn short_write_then_a_failing_one() {
    require!(Launcher);
    let sandbox = verbose();
    let complete = sandbox.ls("-l long").run().stdout;
    for ls in sandbox
        .ls("-l long")
        .under("ignore xfsz limit fsize 5000")
        .per_engine()
    {
        let got = ls.run_into(&File::create(sandbox.path("out")).unwrap());
        ls.assert_same(
            &got,
            &Output::new("", "ls: write error: File too large\n", 2),
        );
        assert!(
            fs::read(sandbox.path("out")).unwrap() == complete[..5000],
            "{ls}"
        );
    }
}

#[test]
fn closed_stdout_is_an_error_only_with_something_to_print() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    let want = Output::new("", "ls: write error: Bad file descriptor\n", 2);
    sandbox.ls("-l mixed").under("close 1").assert_gives(&want);
    sandbox
        .ls("mixed/empty")
        .under("close 1")
        .assert_gives(&Output::default());
}

#[test]
fn appended_and_shared_files_keep_what_they_held() {
    let sandbox = verbose();
    let want = format!("before\n{}after\n", sandbox.ls("-lR long").run().text());
    for append in [false, true] {
        for ls in sandbox.ls("-lR long").per_engine() {
            sandbox.write("out", "");
            let mut file = File::options()
                .write(true)
                .append(append)
                .open(sandbox.path("out"))
                .unwrap();
            file.write_all(b"before\n").unwrap();
            ls.assert_same(&ls.run_into(&file), &Output::default());
            file.write_all(b"after\n").unwrap();
            assert!(
                fs::read_to_string(sandbox.path("out")).unwrap() == want,
                "{ls}, append: {append}"
            );
        }
    }
}

fn read_slowly(conditions: &str) {
    let sandbox = verbose();
    let want = sandbox.ls("-l long").run();
    for ls in sandbox.ls("-l long").under(conditions).per_engine() {
        let running = ls.start();
        running.let_stdout_fill();
        let got = running.finish_with(4000, |_| sleep(Duration::from_millis(1)));
        ls.assert_same(&got, &want);
    }
}

#[test]
fn slow_reader() {
    read_slowly("");
}

#[test]
fn nonblocking_stdout_loses_nothing() {
    require!(Launcher);
    read_slowly("nonblocking 1");
}

#[test]
fn closed_stdin_and_stderr() {
    require!(Launcher);
    assert_listings_survive(&["close 0", "close 2", "close 0 close 2"]);
}

#[test]
fn lost_diagnostic_turns_status_1_into_2() {
    require!(Launcher, File("/dev/full"));
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "mixed");
    let ordinary = sandbox.ls("-lL mixed").run();
    assert_eq!(ordinary.status, 1);
    for conditions in ["append 2 /dev/full", "close 2"] {
        sandbox
            .ls("-lL mixed")
            .under(conditions)
            .assert_gives(&Output::new(&*ordinary.stdout, "", 2));
    }
}
