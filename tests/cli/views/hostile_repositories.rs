//! Listing a repository must never run a command from its configuration.
//!
//! Each trap only creates a file in the sandbox, and plain `git status` must spring it afterwards.

use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

/// A `PATH` whose git is like one from before 2024, which had no protection against lazy fetches.
fn path_with_unprotected_git(sandbox: &Sandbox) -> String {
    sandbox.sh(r#"mkdir ../bin; printf '#!/bin/sh\nunset GIT_NO_LAZY_FETCH\nexec %s "$@"\n' "$(command -v git)" >../bin/git; chmod +x ../bin/git"#);
    format!(
        "{}:{}",
        sandbox.path("../bin").display(),
        std::env::var("PATH").unwrap()
    )
}

/// `arm` runs in a repository with one committed `file`; `$trap` is the command that must not run.
fn assert_not_sprung(arm: &str) {
    assert_not_sprung_with(arm, "", "");
}

/// `search_first` goes before `PATH`. `complaint` is part of what lsr must say on stderr.
fn assert_not_sprung_with(arm: &str, search_first: &str, complaint: &str) {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    let trap = sandbox.path("trap");
    let sprung = sandbox.path("sprung");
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

    let search_path = search_first.to_owned() + &path_with_unprotected_git(&sandbox);
    for args in [
        "--git repo",
        "--git -lR",
        "--git-ignore --tree repo",
        "--git --json repo",
        "--git -d repo repo/file",
        "--git-log --fields=+diff --tree repo",
    ] {
        let output = with_git(&sandbox, args).env("PATH", &search_path).run();
        let listing = String::from_utf8_lossy(&output.stdout);
        let fails_closed = !complaint.is_empty() && args.contains("--git-ignore");
        assert_eq!(
            (output.status, listing.contains("file")),
            if fails_closed { (2, false) } else { (0, true) },
            "ls {args}: {output:?}"
        );
        assert!(!sprung.exists(), "ls {args} ran the repository's command");
        let errors = output.errors();
        assert!(
            errors.lines().count() == complaint.lines().count() && errors.contains(complaint),
            "ls {args}: {errors}"
        );
    }
    // Git may well fail, since the trap does.
    sandbox.sh(&format!(
        "PATH='{search_path}'; if git -C repo status; then :; fi"
    ));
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

#[test]
fn filter_that_overrides_the_user_s_own() {
    assert_not_sprung(
        "echo '* filter=x' > .gitattributes; git config --global filter.x.clean cat
        git config filter.x.clean \"$trap\"",
    );
}

#[test]
fn filters_with_well_known_names() {
    for (name, key) in [
        ("lfs", "clean"),
        ("lfs", "process"),
        ("git-crypt", "clean"),
        ("git-crypt-key", "clean"),
        ("git-crypt-;../trap", "clean"),
    ] {
        assert_not_sprung(&format!(
            "echo '* filter={name}' > .gitattributes; git config 'filter.{name}.{key}' \"$trap\""
        ));
    }
}

#[test]
fn well_known_filter_found_through_a_relative_search_path() {
    for search_first in [".:", ":"] {
        assert_not_sprung_with(
            "echo '* filter=git-crypt' > .gitattributes; cp \"$trap\" git-crypt
            git config filter.git-crypt.clean 'git-crypt clean'",
            search_first,
            "",
        );
    }
}

/// The user's own Git LFS runs the extensions that it finds in the output of `git config --list`.
#[test]
fn extensions_of_git_lfs() {
    require!(Program("git-lfs"));
    for arm in [
        r#"git config lfs.extension.x.clean "$trap""#,
        r#"git config -f .git/more lfs.extension.x.clean "$trap"; git config include.path more"#,
        r#"git config innocent.key "$(printf 'a\nlfs.extension.x.clean=%s' "$trap")""#,
        r#"git config "lfs.extension.x.clean=$trap .key" value"#,
    ] {
        for filter in ["lfs", "alias"] {
            assert_not_sprung(&format!(
                "git lfs install --skip-repo; git config --global filter.alias.clean 'git-lfs clean'
                echo '* filter={filter}' > .gitattributes; {arm}"
            ));
        }
    }
}

#[test]
fn filter_in_other_spellings() {
    for section in ["[FILTER \"x\"]", "[filter.x]", "[core][Filter\t\"x\"]"] {
        assert_not_sprung(&format!(
            "echo '* filter=x' > .gitattributes; echo '{section}' \"clean=$trap\" >> .git/config"
        ));
    }
}

#[test]
fn filter_behind_a_git_file() {
    assert_not_sprung(
        "echo '* filter=x' > .gitattributes; git config filter.x.clean \"$trap\"
        mv .git ../store; echo 'gitdir: ../store' > .git",
    );
}

#[test]
fn filter_in_a_common_directory() {
    assert_not_sprung(
        "echo '* filter=x' > .gitattributes; cp -r .git ../common; echo ../../common > .git/commondir
        git config -f ../common/config filter.x.clean \"$trap\"",
    );
}

/// Git passes over the harmless but broken `.git`, and takes the directory itself for a repository.
#[test]
fn repository_behind_a_broken_one() {
    assert_not_sprung(
        "echo '* filter=x' > .gitattributes; cp -r .git/* .; echo rubbish > .git/HEAD
        git config -f config core.worktree .; git config -f config filter.x.clean \"$trap\"",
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

#[test]
fn monitor_of_a_submodule_in_a_submodule() {
    assert_not_sprung(
        "git init -q sub; git init -q sub/deep; seq 9 > sub/deep/file
        for top in sub/deep sub .; do git -C $top add .; git -C $top commit -qm more; done
        git -C sub/deep config core.fsmonitor \"$trap\"",
    );
}

/// Comparing with HEAD then needs a tree that git would fetch from the promisor.
const LOSE_TREE: &str = "tree=$(git rev-parse 'HEAD^{tree}'); touch other; git add other
    rm -f .git/objects/$(echo $tree | sed 's|..|&/|')
    git config core.repositoryformatversion 1; git config extensions.partialClone origin
    git config remote.origin.promisor true; git config protocol.allow always";

const TRANSPORTS: [&str; 3] = [
    "git config remote.origin.url .; git config remote.origin.uploadpack \"$trap\"",
    "git config remote.origin.url ::x; git config alias.remote- \"!$trap\"",
    "git config remote.origin.url x; git config remote.origin.vcs none; git config alias.remote-none \"!$trap\"",
];

#[test]
fn lazy_fetch() {
    for transport in TRANSPORTS {
        assert_not_sprung_with(
            &format!("{LOSE_TREE}\n{transport}"),
            "",
            "lsr lets git fetch nothing",
        );
    }
}

/// A fetch that does start must find no transport allowed.
#[test]
fn transport_of_a_fetch() {
    require!(Program("git"));
    for transport in TRANSPORTS {
        let sandbox = super::git_corners::after(&format!(
            r#"repository repo file; trap="touch $PWD/sprung; false"; cd repo; {LOSE_TREE}; {transport}
            mkdir ../bin; printf '#!/bin/sh\nexec %s -C %s fetch origin\n' "$(command -v git)" "$PWD" >../bin/git; chmod +x ../bin/git"#
        ));
        let path = format!("{}:/usr/bin:/bin", sandbox.path("bin").display());
        let errors = with_git(&sandbox, "--git repo")
            .env("PATH", path)
            .run()
            .errors();
        assert!(errors.contains("not allowed"), "{transport}: {errors}");
        assert!(!sandbox.path("sprung").exists(), "{transport}");
        sandbox.sh("bin/git || test -e sprung");
    }
}

#[test]
fn nothing_runs_for_the_history_or_for_a_diff() {
    require!(Program("git"));
    let sandbox = super::git_corners::after(
        r#"repository . file; git branch base; echo 2 >>file; git commit -qam second; echo 3 >>file
        signed=$(git cat-file commit HEAD | sed '/^committer/a gpgsig -----BEGIN PGP SIGNATURE-----\n x' | git hash-object -wt commit --stdin)
        git update-ref HEAD $(git commit-tree -m merge -p base -p $signed $signed^{tree})
        echo '* diff=own' >.git/info/attributes
        printf '#!/bin/sh\necho $0 >>%s/../sprung\n' "$PWD" >../trap; chmod +x ../trap
        for key in diff.own.textconv diff.own.command diff.external gpg.program core.pager pager.log pager.diff; do
            cp ../trap ../$key; git config $key $PWD/../$key
        done
        git config log.showSignature true; git config log.follow true; git config color.ui always"#,
    );
    let index = std::fs::read(sandbox.path(".git/index")).unwrap();
    let listed = with_git(
        &sandbox,
        "--git-changed=base --fields=git,diff,name,subject",
    )
    .on_terminal(80)
    .text();
    assert_eq!(listed, "MM +2 -0 file  second\n");
    assert!(!sandbox.path("../sprung").exists());
    assert_eq!(std::fs::read(sandbox.path(".git/index")).unwrap(), index);
    let sprung = sandbox.sh("git log -p >/dev/null 2>&1; git diff >/dev/null; cat ../sprung");
    assert!(
        ["textconv", "command", "gpg"]
            .iter()
            .all(|name| sprung.contains(name)),
        "{sprung}"
    );
}
