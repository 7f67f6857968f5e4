//! `--git` and `--git-ignore`, beside git itself.

use std::collections::BTreeMap;

use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    sandbox.sh("git init -q repo; cd repo; mkdir calm busy busy/deep
        for name in clean modified staged both old-name retyped conflict calm/a busy/deep/a busy/b 'two words'
        do echo \"$name\" > \"$name\"; done
        printf '*.log\\nbuild/\\n' > .gitignore
        git add .; git commit -qm first
        git checkout -qb side; echo side > conflict; git commit -qam side
        git checkout -q -; echo trunk > conflict; git commit -qam trunk; if git merge side; then exit 1; fi
        echo more | tee -a modified staged both busy/deep/a 'two words' added untracked é debug.log calm/x.log
        git add staged both added; echo again >> both; git mv old-name renamed
        rm retyped; ln -s clean retyped; mkdir build fresh; touch build/out fresh/new");
    sandbox
}

/// Each name's two characters, from a listing of one name to a line.
fn statuses(listing: &str) -> BTreeMap<&str, &str> {
    listing
        .lines()
        .map(|line| (&line[3..], &line[..2]))
        .collect()
}

#[test]
fn files_show_what_git_status_shows() {
    require!(Program("git"));
    let sandbox = repository();
    let report = sandbox.sh("git -C repo status --porcelain -z --ignored");
    let listing = with_git(&sandbox, "--git repo").text();
    let shown = statuses(&listing);
    let mut want: BTreeMap<_, _> = shown.keys().map(|&name| (name, "  ")).collect();
    // The record after a rename is the old name.
    for record in report
        .split_terminator('\0')
        .filter(|&record| record != "old-name")
    {
        let name = record[3..].trim_end_matches('/');
        if !name.contains('/') {
            want.insert(name, &record[..2]);
        }
    }
    want.insert("busy", " M");
    assert_eq!(shown, want);
    for status in ["  ", " M", "M ", "MM", "A ", "R ", " T", "UU", "??", "!!"] {
        assert!(
            want.values().any(|&seen| seen == status),
            "the fixture has no {status:?}"
        );
    }
}

#[test]
fn below_the_top_and_as_operands() {
    require!(Program("git"));
    let sandbox = repository();
    let text = |args| with_git(&sandbox, args).text();
    assert_eq!(
        with_git(&sandbox, "--git").inside("repo/busy").text(),
        "   b\n M deep\n"
    );
    assert_eq!(
        text("--git -R repo/busy"),
        "repo/busy:\n   b\n M deep\n\nrepo/busy/deep:\n M a\n"
    );
    assert_eq!(text("--git repo/fresh"), "?? new\n");
    assert_eq!(text("--git repo/build"), "!! out\n");
    assert_eq!(
        text("--git repo/clean repo/staged"),
        "   repo/clean\nM  repo/staged\n"
    );
    assert!(text("--git -l repo").contains(" MM both\n"));
}

#[test]
fn in_json() {
    require!(Program("git"));
    let sandbox = repository();
    // Reading moves an access time unless it lies ahead, and the engines must agree on it.
    sandbox.sh("find repo -depth -exec touch -ha -d tomorrow {} +");
    let entries = super::json::entries(&with_git(&sandbox, "--git --json repo").text());
    for (name, status) in [("modified", " M"), ("untracked", "??"), ("added", "A ")] {
        assert_eq!(
            entries.iter().find(|entry| entry["name"] == name).unwrap()["git"],
            status
        );
    }
}

#[test]
fn no_column_outside_a_repository_or_without_git() {
    require!(Program("git"));
    let sandbox = repository();
    sandbox.files("outside", ["a", "b.log"]);
    for args in ["--git outside", "--git-ignore outside"] {
        assert_eq!(with_git(&sandbox, args).text(), "a\nb.log\n");
    }
    assert_eq!(
        sandbox.ls("--git repo").env("PATH", "/absent").text(),
        sandbox.ls("repo").text()
    );
}

#[test]
fn git_ignore_hides_what_git_ignores() {
    require!(Program("git"));
    let sandbox = repository();
    sandbox.sh(
        "cd repo; git init -q nested; cd nested; echo '*.tmp' > .gitignore; touch a.tmp kept.log",
    );
    let ignored = sandbox.sh("cd repo; git check-ignore *");
    assert_eq!(ignored, "build\ndebug.log\n");
    let everything = sandbox.ls("repo").text();
    let kept: Vec<_> = everything
        .lines()
        .filter(|name| !ignored.lines().any(|hidden| hidden == *name))
        .collect();
    assert_eq!(
        with_git(&sandbox, "--git-ignore repo")
            .text()
            .lines()
            .collect::<Vec<_>>(),
        kept
    );

    for args in [
        "--git-ignore -R repo",
        "--git-ignore --tree repo",
        "--git-ignore -R",
    ] {
        let listing = with_git(&sandbox, args).text();
        assert!(listing.contains("kept.log"), "{args}: {listing}");
        for hidden in ["a.tmp", "x.log", "debug.log", "build"] {
            assert!(!listing.contains(hidden), "{args}: {listing}");
        }
    }
}

#[test]
fn status_runs_once_for_a_repository() {
    require!(Program("git"), Strace);
    let sandbox = repository();
    let trace = with_git(&sandbox, "--git -R repo").trace();
    // Counted by process, because a search of PATH makes several attempts.
    let starts = trace
        .lines()
        .filter(|call| call.contains("execve(") && call.contains("\"status\""));
    let processes: std::collections::BTreeSet<_> =
        starts.map(|call| call.split(' ').next()).collect();
    assert_eq!(processes.len(), 1);
}
