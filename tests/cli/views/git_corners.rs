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
