//! Listing a repository must never run a command from its configuration.
//!
//! Each trap only creates a file in the sandbox, and plain `git status` must spring it afterwards.

use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

/// `arm` runs in a repository with one committed `file`; `$trap` is the command that must not run.
fn assert_not_sprung(arm: &str) {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    let (trap, sprung) = (sandbox.path("trap"), sandbox.path("sprung"));
    sandbox.sh(&format!(
        "trap='{}'; printf '#!/bin/sh\\ntouch \"%s\"\\nexit 1\\n' '{}' > \"$trap\"; chmod +x \"$trap\"
        git init -q repo; cd repo; seq 100 > file; git add file; git commit -qm first
        {arm}
        # A new time makes git read the contents, through any filter, and refresh its index.
        find . -name file -exec touch -t 200101010000 {{}} +",
        trap.display(),
        sprung.display(),
    ));
    assert!(!sprung.exists(), "the trap sprang while it was being set");

    for args in [
        "--git repo",
        "--git -lR",
        "--git-ignore --tree repo",
        "--git --json repo",
    ] {
        let listing = with_git(&sandbox, args).text();
        assert!(listing.contains("file"), "ls {args}: {listing}");
        assert!(!sprung.exists(), "ls {args} ran the repository's command");
    }
    sandbox.sh("git -C repo status || :");
    assert!(sprung.exists(), "the trap does not work");
}

#[test]
fn fsmonitor() {
    assert_not_sprung("git config core.fsmonitor \"$trap\"");
}

#[test]
fn hook() {
    assert_not_sprung("mkdir -p .git/hooks; cp \"$trap\" .git/hooks/post-index-change");
}

#[test]
fn clean_filter() {
    assert_not_sprung("echo '* filter=x' > .gitattributes; git config filter.x.clean \"$trap\"");
}

#[test]
fn process_filter() {
    assert_not_sprung("echo '* filter=x' > .gitattributes; git config filter.x.process \"$trap\"");
}

/// Git LFS is such a filter, and it runs commands that the repository's configuration names.
#[test]
fn the_user_s_own_filter() {
    assert_not_sprung(
        "echo '* filter=x' > .gitattributes; git config --global filter.x.clean \"$trap\"",
    );
}

/// `git -c` cannot spell this name, because it splits at the first `=`.
#[test]
fn filter_with_an_awkward_name() {
    assert_not_sprung(
        "echo '* filter=A.b=c' > .gitattributes; git config filter.A.b=c.clean \"$trap\"",
    );
}

#[test]
fn filter_in_an_included_file() {
    assert_not_sprung(
        "mkdir -p .git/info; echo '* filter=x' > .git/info/attributes
        git config -f .git/more filter.x.clean \"$trap\"; git config include.path more",
    );
}

#[test]
fn filter_in_the_worktree_s_configuration() {
    assert_not_sprung(
        "echo '* filter=x' > .gitattributes
        git config extensions.worktreeConfig true; git config --worktree filter.x.clean \"$trap\"",
    );
}

#[test]
fn filter_of_a_submodule() {
    assert_not_sprung(
        "git init -q sub; cd sub; seq 9 > file; git add file; git commit -qm first
        cd ..; git add sub; git commit -qm second
        echo '* filter=y' > sub/.gitattributes; git -C sub config filter.y.clean \"$trap\"",
    );
}

/// Comparing with HEAD needs a tree that is missing, which git would fetch from the local promisor.
#[test]
fn lazy_fetch() {
    assert_not_sprung(
        "tree=$(git rev-parse 'HEAD^{tree}'); touch other; git add other
        rm -f .git/objects/$(echo $tree | sed 's|..|&/|')
        git config core.repositoryformatversion 1; git config extensions.partialClone origin
        git config remote.origin.url .; git config remote.origin.promisor true
        git config remote.origin.uploadpack \"$trap\"",
    );
}
