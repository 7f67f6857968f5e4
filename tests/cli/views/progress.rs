//! The progress line, while git or a file system keeps lsr waiting.

use rustix::process::Signal;

use super::with_git;
use crate::env::{Ls, Sandbox, SlowFs, require};

const WAITING_FOR_GIT: &str = "\rls: waiting for git\x1b[K";
const ERASE: &str = "\r\x1b[K";

/// A run whose git starts only when the file `../go` exists, or the sandbox is gone.
fn with_stuck_git(sandbox: &Sandbox) -> Ls {
    let git = sandbox.sh("git init -q; touch file; command -v git");
    let script = format!(
        "#!/bin/sh\nwhile [ ! -e '{}' ] && [ -e \"$0\" ]; do sleep 0.05; done\nexec {} \"$@\"\n",
        sandbox.path("../go").display(),
        git.trim()
    );
    sandbox.write("../bin/git", script);
    sandbox.chmod("../bin/git", 0o755);
    let path = format!(
        "{}:{}",
        sandbox.path("../bin").display(),
        std::env::var("PATH").unwrap()
    );
    with_git(sandbox, "-1 --git")
        .env("PATH", path)
        .on_terminal(80)
        .under("merge-stderr")
}

#[test]
fn the_line_is_erased_before_the_listing() {
    require!(Program("git"), Launcher);
    let sandbox = Sandbox::new();
    let mut running = with_stuck_git(&sandbox).start();
    running.read_up_to(WAITING_FOR_GIT.len());
    sandbox.file("../go", 0);
    let screen = running.finish().text();
    assert!(screen.starts_with(WAITING_FOR_GIT), "{screen:?}");
    assert!(screen.ends_with(&format!("{ERASE}?? file\n")), "{screen:?}");
}

#[test]
fn an_interrupt_erases_the_line() {
    require!(Program("git"), Launcher);
    let sandbox = Sandbox::new();
    let mut running = with_stuck_git(&sandbox).start();
    running.read_up_to(WAITING_FOR_GIT.len());
    running.signal(Signal::INT);
    let output = running.finish();
    assert_eq!(output.status, -libc::SIGINT);
    assert!(output.stdout.ends_with(ERASE.as_bytes()), "{output:?}");
}

#[test]
fn only_lsr_s_own_views_show_it_and_only_on_a_terminal() {
    require!(Fuse, Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("slow/file", 0);
    let slow = SlowFs::mount(&sandbox, 700_000);
    let screen = |args| {
        slow.ls(args)
            .on_terminal(80)
            .under("merge-stderr")
            .run()
            .text()
    };
    let own = screen("--flat -S slow");
    assert!(own.starts_with("\rls: waiting for 'slow'"), "{own:?}");
    assert_eq!(screen("-1S slow"), "file\n");
    assert_eq!(
        slow.ls("--flat -S slow").on_terminal(80).text(),
        "slow/file\n"
    );
}

#[test]
fn the_next_program_of_a_pipeline_has_the_terminal_to_itself() {
    require!(Fuse, Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("slow/file", 0);
    let slow = SlowFs::mount(&sandbox, 700_000);
    let screen = |redirection: &str| {
        let script = format!("\"$0\" --flat -S slow {redirection}");
        let shell = slow
            .ls("-c")
            .args([script.as_ref(), crate::env::lsr().as_os_str()]);
        shell
            .on_terminal(80)
            .under("merge-stderr")
            .run_program("/bin/sh".as_ref())
            .text()
    };
    assert_eq!(screen("| cat"), "slow/file\n");
    assert!(screen(">/dev/null").contains("waiting for"));
}
