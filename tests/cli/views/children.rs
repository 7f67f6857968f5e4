//! The programs that lsr starts: which they are, and that they stop and end with it.

use std::fs;

use rustix::process::{Signal, kill_process_group};

use super::git_situations::after;
use super::with_git;
use crate::env::{Sandbox, require, wait_until};

fn script(sandbox: &Sandbox, name: &str, body: &str) {
    let here = sandbox.path("");
    sandbox.write(
        name,
        format!("#!/bin/sh\ncd '{}'\n{body}\n", here.display()),
    );
    sandbox.chmod(name, 0o755);
}

/// The letter for the state of a process. One that is gone counts as a zombie.
fn state(id: &str) -> char {
    let status = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    let rest = status.rsplit_once(") ").map_or("Z", |(_, rest)| rest);
    rest.chars().next().unwrap()
}

#[test]
fn no_relative_entry_of_path_finds_git() {
    require!(Program("git"));
    let sandbox = after("repository work file; echo more >>work/file");
    for trap in ["git", "bin/git", "work/git", "work/bin/git"] {
        script(&sandbox, trap, ": >sprung");
    }
    sandbox.write("work/.git/info/exclude", "git\nbin\n");
    let path = std::env::var("PATH").unwrap();
    for first in ["bin", ".", "", "work/bin"] {
        let ls = with_git(&sandbox, "--git-changed work");
        assert_eq!(
            ls.env("PATH", format!("{first}:{path}")).text(),
            " M file\n"
        );
        with_git(&sandbox, "--git work").env("PATH", first).run();
        assert!(!sandbox.path("sprung").exists(), "{first}");
    }
}

#[test]
fn only_absolute_search_paths_are_passed_on() {
    require!(Program("git"));
    let sandbox = after("repository work file");
    let report = r#"echo "$PATH $LD_LIBRARY_PATH $GIT_EXEC_PATH" >seen"#;
    script(&sandbox, "bin/git", report);
    let here = sandbox.path("").display().to_string();
    with_git(&sandbox, "--git work")
        .env("PATH", format!(".:{here}bin::lib"))
        .env("LD_LIBRARY_PATH", "/one:")
        .env("GIT_EXEC_PATH", "core")
        .run();
    let seen = fs::read_to_string(sandbox.path("seen")).unwrap();
    assert_eq!(seen, format!("{here}bin /one {here}core\n"));
}

#[test]
fn git_ends_with_lsr() {
    require!(Program("git"));
    let sandbox = after("repository work file");
    let body = "echo $$ >draft; mv draft id; exec sleep 100";
    script(&sandbox, "bin/git", body);
    let path = format!("{}:/usr/bin:/bin", sandbox.path("bin").display());
    for signal in [Signal::TERM, Signal::KILL] {
        let running = with_git(&sandbox, "--git work").env("PATH", &path).start();
        sandbox.wait_for("id");
        running.signal(signal);
        assert_eq!(running.finish().status, -signal.as_raw());
        let id = sandbox.sh("cat id; rm id");
        wait_until("the end of git", || state(id.trim()) == 'Z');
    }
}

#[test]
fn a_job_can_be_stopped_and_resumed_while_git_starts() {
    require!(Program("git"), Launcher);
    let sandbox = after(
        "repository one file; mkdir all; for number in $(seq 20); do cp -r one all/$number; done",
    );
    // With colours, lsr has a handler for the signal.
    let plain = with_git(&sandbox, "--git-repos all").under("own-group");
    let colored = plain.clone().args(["--color"]).on_terminal(80);
    for ls in [plain, colored] {
        let want = super::without_escapes(&ls.run().text());
        for forks in 1..=12 {
            let running = ls.start();
            let id = running.id();
            running.wait_for_forks(forks);
            wait_until("a job", || kill_process_group(id, Signal::TSTP).is_ok());
            let has_stopped = || matches!(running.state(), 'T' | 'Z');
            wait_until("lsr to stop", has_stopped);
            // A child that was starting stops itself a moment later.
            let got = running.finish_with(1 << 16, |_| {
                let _ = kill_process_group(id, Signal::CONT);
            });
            assert_eq!(super::without_escapes(&got.text()), want);
        }
    }
}
