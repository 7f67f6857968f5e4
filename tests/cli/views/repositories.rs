//! `--git-repos`.

use super::json::entries;
use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

fn folder() -> Sandbox {
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    sandbox.sh("mkdir plain && ln -s tidy link && for name in busy tidy; do
        git init -qb main $name && touch $name/file && git -C $name add . && git -C $name commit -qm start
        done && git -C busy checkout -qb topic && echo more >>busy/file");
    sandbox
}

#[test]
fn each_repository_shows_its_branch_and_state() {
    require!(Program("git"));
    let sandbox = folder();
    let ls = |args| with_git(&sandbox, args).text();
    assert_eq!(
        ls("--git-repos"),
        "topic* +? busy\nmain +?   link\n          plain\nmain +?   tidy\n"
    );
    assert_eq!(
        ls("--git-repos --tree busy"),
        "topic* +? busy\n          `-- file\n"
    );
    assert_eq!(
        ls("--fields=name,repo -d busy plain"),
        "busy  topic* +?\nplain\n"
    );
    assert_eq!(ls("--git-repos-no-status -d busy"), "topic busy\n");
    assert_eq!(ls("--git-repos busy"), "file\n");
    assert_eq!(ls("--git-repos --no-git"), ls(""));

    let listed = entries(&with_git(&sandbox, "--git-repos --json").run().text());
    let state =
        |entry: &serde_json::Value| format!("{} {}", entry["git_branch"], entry["git_dirty"]);
    let states: Vec<_> = listed.iter().map(state).collect();
    assert_eq!(
        states,
        [
            "\"topic\" true",
            "\"main\" false",
            "null null",
            "\"main\" false"
        ]
    );
}

#[test]
fn a_branch_s_name_never_reaches_the_terminal_raw() {
    require!(Program("git"));
    let sandbox = folder();
    // git refuses ASCII's control characters in a name, but not this form of `ESC [`.
    sandbox.sh(r#"git -C tidy checkout -qb "$(printf 'a\302\23331m\377')""#);
    let ls = with_git(&sandbox, "--git-repos -d tidy").locale("C.UTF-8");
    assert_eq!(ls.on_terminal(80).text(), "a?31m? ↑? tidy\n");
}

#[test]
fn a_limit_limits_the_repositories_that_are_asked() {
    require!(Program("git"), Strace);
    let sandbox = Sandbox::new();
    sandbox.sh("for name in a b c d; do git init -q $name; done");
    for view in ["", "-U", "--flat", "--tree", "--usage", "-d a b c d"] {
        let trace = with_git(&sandbox, view)
            .args(["--git-repos", "--limit=1"])
            .trace();
        let asked = trace
            .lines()
            .filter(|call| call.contains("execve(") && call.contains("\"status\""));
        assert_eq!(asked.count(), 1, "{view}");
    }
}

#[test]
fn work_that_is_nowhere_else_is_marked() {
    require!(Program("git"));
    let sandbox = folder();
    sandbox.sh("mkdir all; cd all; for name in gone never pushed quiet; do git clone -q ../tidy $name; done
        git -C gone update-ref -d refs/remotes/origin/main; git -C never checkout -qb work
        git config --global status.showUntrackedFiles no; touch quiet/new; git init -qb main unborn");
    assert_eq!(
        with_git(&sandbox, "--git-repos all").text(),
        "main +? gone\nwork +? never\nmain    pushed\nmain*   quiet\nmain    unborn\n"
    );
    let rows = entries(&with_git(&sandbox, "--git-repos --json all").run().text());
    let upstreams: Vec<_> = rows
        .iter()
        .map(|row| row.get("git_upstream").unwrap().as_str())
        .collect();
    assert_eq!(
        upstreams,
        [None, None, Some("origin/main"), Some("origin/main"), None]
    );
}

#[test]
fn no_bidi_control_in_other_people_s_text_reaches_the_terminal() {
    require!(
        Program("git"),
        MountNamespace,
        Program("unshare"),
        Program("mount")
    );
    let sandbox = folder();
    sandbox.link("../lsr", crate::env::lsr());
    sandbox.sh("git -C tidy checkout -qb 'fix\u{202e}x'");
    require!(That(
        "attributes",
        sandbox.set_attribute("tidy", "user.a\u{2067}b", "c\u{200f}d".as_bytes())
    ));
    for (format, parts) in [
        (
            "",
            &["fix?x", "s?t", r#"user.a\342\201\247b = "c\342\200\217d""#][..],
        ),
        ("--csv", &["fix?x", "s?t"]),
        ("--json", &[r"fix\u202ex", r"s\u202dt", r"c\u200fd"]),
    ] {
        let shown = sandbox.sh(&format!(
            "unshare --mount sh -c 'mount -t tmpfs s\u{202d}t plain && ../lsr --pretty=always --color=never --git-repos --mounts --extended {format}'"
        ));
        assert!(parts.iter().all(|part| shown.contains(part)), "{shown}");
    }
}
