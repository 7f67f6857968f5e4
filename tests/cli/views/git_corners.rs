//! The corners in which a listing most easily parts from git.

use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

/// `repository NAME FILE...` makes one with the files committed.
pub fn after(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    sandbox.sh(&format!(
        "repository() (
            git init -qb main $1; cd $1; shift
            for file; do mkdir -p $(dirname $file); echo $file >$file; done
            git add .; git commit -qm start
        )
        {script}"
    ));
    sandbox
}

#[test]
fn an_untracked_tree_is_not_read_for_one_row() {
    require!(Program("git"), Strace);
    let sandbox = after(
        "repository . file; for n in $(seq 200); do mkdir -p library/$n; touch library/$n/x; done",
    );
    let trace = with_git(&sandbox, "--git").trace();
    assert!(trace.matches("getdents64(").count() < 40, "{trace}");
}

#[test]
fn a_submodule_that_the_index_overlooks_is_clean() {
    require!(Program("git"));
    for flag in ["--assume-unchanged", "--skip-worktree"] {
        let sandbox = after(&format!(
            "repository . top; repository lib file; git add lib 2>/dev/null; git commit -qm lib
            git update-index {flag} lib; echo more >>lib/file"
        ));
        assert_eq!(sandbox.sh("git status --short"), "");
        assert_eq!(with_git(&sandbox, "--git").text(), "   lib\n   top\n");
    }
}

#[test]
fn a_directory_that_ignores_itself_is_ignored() {
    require!(Program("git"));
    let sandbox = after(
        "repository . log/kept; mkdir -p env/lib; touch env/lib/x; echo '*' | tee env/.gitignore >log/.gitignore",
    );
    assert_eq!(with_git(&sandbox, "--git").text(), "!! env\n   log\n");
    assert_eq!(
        with_git(&sandbox, "--git-ignore --flat").text(),
        "log\nlog/kept\n"
    );
}

#[test]
fn a_name_that_differs_only_in_case_has_the_status_of_the_index_s() {
    require!(Program("git"));
    let sandbox =
        after("repository . File; git config core.ignorecase true; mv File file; echo more >>file");
    assert_eq!(
        with_git(&sandbox, "--git").text(),
        sandbox.sh("git status --short").replace('F', "f")
    );
}
