//! Each system call and each git command fails in turn. No answer may then change in silence.

use std::fs;

use crate::env::{Ls, Output, Sandbox, find_program, require};

const TREE: &str = "
    git init -qb main tree; cd tree; git config user.name Test; git config user.email test@example.invalid
    mkdir -p src/deep void target; echo target >.gitignore; seq 900 >src/deep/data; echo 1 >src/a.c
    touch target/out f1.png f2.png f4.png; ln -s src/a.c good; ln -s gone dead; ln -s src shortcut
    git add .; git commit -qm one; git checkout -qb work; echo 2 >>src/a.c; git commit -qam two
    rm f4.png; touch new; find . -exec touch -hd 2020-01-01 {} +; git status >/dev/null";

/// Counts its runs, and fails in the one that `FAILING_RUN` names.
const FAILING_GIT: &str = r#"#!/bin/sh
run=1
until mkdir "$RUNS/$run" 2>/dev/null; do run=$((run + 1)); done
[ $run != "$FAILING_RUN" ] || { echo "fatal: the disk failed" >&2; exit 128; }
exec "$GIT" "$@"
"#;

/// The runs of `ls` in each of which another call failed.
fn with_failing_calls(ls: &Ls) -> Vec<(String, Output)> {
    let mut runs = Vec::new();
    for call in ["openat", "statx", "getdents64", "readlinkat"] {
        runs.extend((1..).map_while(|turn| ls.run_with_failing_call(call, turn)));
    }
    runs
}

fn with_failing_git(sandbox: &Sandbox, ls: &Ls) -> Vec<(String, Output)> {
    let run = |turn: usize| {
        let runs = tempfile::tempdir().unwrap();
        let path = format!("{}:/usr/bin:/bin", sandbox.path("bin").display());
        let ls = ls.clone().env("PATH", path).env("RUNS", runs.path());
        let ls = ls
            .env("GIT", find_program("git").unwrap())
            .env("FAILING_RUN", turn.to_string());
        let output = ls.run();
        let has_failed = fs::exists(runs.path().join(turn.to_string())).unwrap();
        has_failed.then(|| (format!("git command {turn}"), output))
    };
    (1..).map_while(run).collect()
}

/// A view that only adds a column of git's must say what failed, and may keep its status.
fn assert_no_silent_change(views: &[&str], sets_status: bool) {
    require!(Strace, Program("git"));
    let sandbox = Sandbox::new();
    sandbox.sh(TREE);
    sandbox.write("bin/git", FAILING_GIT);
    sandbox.chmod("bin/git", 0o755);
    for view in views {
        let ls = sandbox.ls(view).inside("tree").env("LSR_PROCESSORS", "1");
        let ls = ls.env("PATH", std::env::var_os("PATH").unwrap());
        let whole = ls.run().text();
        let runs = [with_failing_calls(&ls), with_failing_git(&sandbox, &ls)].concat();
        assert!(
            runs.iter()
                .any(|(_, output)| output.stdout != whole.as_bytes()),
            "{view}"
        );
        for (failure, output) in runs {
            let is_reported = !output.stderr.is_empty() && (output.status > 0 || !sets_status);
            assert!(
                output.status >= 0 && (output.stdout == whole.as_bytes() || is_reported),
                "{view}, after {failure}: {output:?}"
            );
        }
    }
}

#[test]
fn searches() {
    assert_no_silent_change(
        &[
            "--flat --type=broken",
            "--flat --type=empty",
            "-L --flat --type=file",
            "--tree --only-dirs",
            "--flat --perm=u+w",
            "--flat --owner=!?",
            "--newest=3 -n",
        ],
        true,
    );
}

#[test]
fn totals() {
    assert_no_silent_change(
        &[
            "--usage --fit=8",
            "--by=extension",
            "--sequences -ln",
            "--fields=entries,files,name",
            "--tree --prune",
            "--mounts -d /",
        ],
        true,
    );
}

#[test]
fn selections_by_git() {
    assert_no_silent_change(&["--flat --git-ignore", "--flat --git-changed=main"], true);
}

#[test]
fn columns_of_git() {
    assert_no_silent_change(
        &[
            "-1 --git",
            "--git-log --time-style=iso",
            "--git-repos ..",
            "--fields=diff,name",
        ],
        false,
    );
}
