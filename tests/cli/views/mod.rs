//! lsr's own views, each against an independent answer.

mod aliases;
mod below;
mod changed;
mod children;
mod columns;
mod composition;
mod config;
mod csv;
mod fields;
mod find_differential;
mod finding;
mod fit;
mod flat;
mod from_paths;
mod git;
mod git_corners;
mod git_differential;
mod git_failures;
mod git_history;
mod git_lines;
mod git_situations;
mod groups;
mod hostile_repositories;
mod icons;
mod json;
mod limit;
mod lookups;
mod model;
mod names;
mod order;
mod piping;
mod pretty;
mod print0;
mod progress;
mod reach;
mod repositories;
mod rights;
mod rows;
mod screens;
mod searching;
mod selection;
mod sequences;
mod summary;
mod total_size;
mod tree;
mod unknowns;
mod usage;

use crate::env::{Ls, Sandbox, fixtures, require};

/// Removes colour and erase-to-end-of-line sequences.
pub fn without_escapes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap().to_owned();
    first
        + &pieces
            .map(|piece| piece.split_once(['m', 'K']).unwrap().1)
            .collect::<String>()
}

/// 120 files in twelve directories, two levels down. No two have the same size or time.
fn woods() -> Sandbox {
    let sandbox = Sandbox::new();
    for number in 0..120 {
        let path = format!(
            "d{}/e.{}/file{number}{}",
            number % 4,
            number % 3,
            ["", ".c"][number % 2]
        );
        sandbox.write(&path, vec![b'x'; 1 + number * 7919 % 30_011]);
        sandbox.set_time(&path, 1_000_000_000 + (number as i64 * 104_729 % 1009), 0);
    }
    sandbox
}

fn head(text: &str, lines: usize) -> String {
    text.split_inclusive('\n').take(lines).collect()
}

#[test]
fn senseless_overviews_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for (args, message) in [
        ("--fit --flat", "--fit and --flat are incompatible"),
        ("--flat --tree", "--tree and --flat are incompatible"),
        ("--fit --zero", "--fit and --zero are incompatible"),
        ("--fit --dired", "--fit and --dired are incompatible"),
        ("--by=year --git", "--by and the field git are incompatible"),
        ("--fit=0", "invalid number of rows: '0'"),
        ("--limit=0", "invalid limit: '0'"),
        ("--limit=-1", "invalid limit: '-1'"),
    ] {
        let output = sandbox.ls(args).run();
        assert_eq!(output.status, 2, "{args}");
        assert!(output.errors().contains(message), "{args}: {output:?}");
    }
}

#[test]
fn directories_without_a_row_are_reported_in_the_order_of_their_paths() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("large", ["file"]);
    std::fs::write(sandbox.path("large/file"), [1; 100_000]).unwrap();
    let mut expected = String::new();
    for name in "abcdefgh".chars().map(|letter| format!("small/{letter}")) {
        sandbox.dir(&name);
        sandbox.chmod(&name, 0);
        expected += &format!("ls: cannot open directory './{name}': Permission denied\n");
    }
    let output = sandbox.ls("--usage --tree --limit=1").under("nobody").run();
    assert_eq!(output.errors(), expected);
}

#[test]
fn every_overview_reports_an_unreadable_directory_once() {
    require!(Launcher);
    let sandbox = woods();
    sandbox.chmod("d3/e.1", 0);
    for view in [
        "--fit=500",
        "--fit=500 --json",
        "--flat",
        "--flat -l --limit=3",
        "--usage",
        "--usage --tree",
        "--usage --tree --limit=1",
        "--usage --fit=6",
        "--usage --flat",
        "--by=kind",
        "-R --summary --limit=1",
    ] {
        let output = sandbox.ls(view).under("nobody").run();
        let errors = output.errors();
        assert!(
            errors.lines().count() == 1 && errors.contains("d3/e.1"),
            "{view}: {errors}"
        );
        assert!(output.status == 1 && !output.stdout.is_empty(), "{view}");
    }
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
    sandbox.files("names/dir\x1b[31m", ["1", "2", "3"]);
    sandbox.link("names/dir\x1b[31m/link", "target\x1b[31m");
    for view in [
        "--tree",
        "--tree -l",
        "--icons -R",
        "--json -R",
        "-lR --header --pretty",
        "-R --git --total-size",
        "--csv -R",
        "--flat -l",
        "--flat --sequences",
        "--fit=200",
        "--usage --tree --summary --limit=99",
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
