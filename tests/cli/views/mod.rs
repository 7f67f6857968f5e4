//! lsr's own views, each against an independent answer.

mod columns;
mod fields;
mod git;
mod git_differential;
mod git_situations;
mod habits;
mod hostile_repositories;
mod icons;
mod json;
mod lookups;
mod order;
mod pretty;
mod repositories;
mod selection;
mod total_size;
mod tree;

use crate::env::{Ls, Sandbox, fixtures};

/// Removes colour and erase-to-end-of-line sequences.
fn without_escapes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap().to_owned();
    first
        + &pieces
            .map(|piece| piece.split_once(['m', 'K']).unwrap().1)
            .collect::<String>()
}

/// A run that can find git.
fn with_git(sandbox: &Sandbox, args: &str) -> Ls {
    sandbox
        .ls(args)
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("HOME", sandbox.path(".."))
        .env("GIT_CONFIG_NOSYSTEM", "1")
}

/// Lets scripts commit.
fn introduce_to_git(sandbox: &Sandbox) {
    sandbox.write(
        "../.gitconfig",
        "[user]\nname = Test\nemail = test@example.invalid\n",
    );
}

#[test]
fn no_view_sends_a_name_s_escape_sequence_to_the_terminal() {
    let sandbox = Sandbox::new();
    fixtures::names(&sandbox);
    sandbox.link("names/dir\x1b[31m/link", "target\x1b[31m");
    for view in [
        "--tree",
        "--tree -l",
        "--icons -R",
        "--json -R",
        "-lR --header --pretty",
        "-R --git --total-size",
    ] {
        let screen = with_git(&sandbox, view)
            .locale("C.UTF-8")
            .on_terminal(80)
            .text();
        assert!(
            screen.contains("esc") && screen.contains("link"),
            "{view}: {screen}"
        );
        for raw in [
            "esc\x1b[31m",
            "dir\x1b[31m",
            "target\x1b[31m",
            "new\nline",
            "\x07",
        ] {
            assert!(!screen.contains(raw), "{view} printed {raw:?}");
        }
    }
}
