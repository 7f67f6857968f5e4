//! Where git finds a repository, what its settings change, and what lsr says when it fails.

use std::collections::BTreeSet;

use super::{introduce_to_git, with_git};
use crate::env::{Ls, Output, Sandbox, require};

/// Runs a script in which `repository NAME FILE...` makes one with the files committed.
pub fn after(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    sandbox.sh(&format!(
        "repository() (
            git init -q \"$1\"; cd \"$1\"; shift
            for file; do mkdir -p $(dirname $file); echo $file > $file; done
            git add .; git commit -qm first
        )
        {script}"
    ));
    sandbox
}

fn listing(sandbox: &Sandbox, args: &str) -> String {
    with_git(sandbox, args).text()
}

/// How many processes ran git.
fn gits(ls: &Ls) -> usize {
    let trace = ls.trace();
    let is_start = |call: &&str| call.contains("execve(") && call.contains("/git\", [");
    trace.lines().filter(is_start).count()
}

#[test]
fn a_stray_dot_git_hides_nothing() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo empty/a broken/a; cd repo; echo more | tee -a empty/a broken/a
        mkdir empty/.git broken/.git; echo rubbish > broken/.git/HEAD",
    );
    assert_eq!(listing(&sandbox, "--git repo/empty"), " M a\n");
    assert_eq!(listing(&sandbox, "--git repo/broken"), " M a\n");
    assert_eq!(
        listing(&sandbox, "--git -R repo"),
        "repo:\n M broken\n M empty\n\nrepo/broken:\n M a\n\nrepo/empty:\n M a\n"
    );
}

#[test]
fn work_trees_away_from_their_repository() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo a; git -C repo worktree add -qb side '../new\nline'; echo more >> 'new\nline/a'
        repository moved a; mkdir moved/tree; echo other > moved/tree/a
        git -C moved config core.worktree ../tree",
    );
    let linked = with_git(&sandbox, "--git").inside("new\nline");
    assert_eq!(linked.text(), " M a\n");
    assert_eq!(listing(&sandbox, "--git repo"), "   a\n");
    assert_eq!(
        listing(&sandbox, "--git -R moved"),
        "moved:\na\ntree\n\nmoved/tree:\n M a\n"
    );
}

#[test]
fn no_column_where_there_is_no_work_tree() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo a; git init -q --bare repo/inner.git; git init -q --bare outer.git
        repository declared a; git -C declared config core.bare true",
    );
    for directory in [
        "repo/.git",
        "repo/.git/refs",
        "repo/inner.git",
        "repo/inner.git/refs",
        "outer.git",
        "declared",
    ] {
        let plain = sandbox.ls(directory).text();
        assert_eq!(listing(&sandbox, &format!("--git {directory}")), plain);
        if directory.starts_with("repo") {
            let whole = listing(&sandbox, "--git -AR repo");
            assert!(whole.contains(&format!("{directory}:\n{plain}")), "{whole}");
        }
    }
}

#[test]
fn variables_name_the_repository() {
    require!(Program("git"));
    let sandbox = after(
        "repository home profile below/a; mv home/.git store; git -C store config core.bare false
        echo more | tee -a home/profile home/below/a; mkdir elsewhere; touch elsewhere/b",
    );
    let from_outside = |args| {
        let ls = with_git(&sandbox, args).env("GIT_DIR", "store");
        ls.env("GIT_WORK_TREE", "home").text()
    };
    assert_eq!(from_outside("--git home"), " M below\n M profile\n");
    assert_eq!(from_outside("--git home/below"), " M a\n");
    assert_eq!(from_outside("--git home/profile"), " M home/profile\n");
    assert_eq!(from_outside("--git elsewhere"), "b\n");
    assert!(from_outside("--git -R").contains("./home/below:\n M a\n"));

    // Without GIT_WORK_TREE, the current directory is the top.
    let inside = with_git(&sandbox, "--git below").inside("home");
    assert_eq!(inside.env("GIT_DIR", "../store").text(), " M a\n");
}

#[test]
fn another_index() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo below/a; cd repo; cp .git/index .git/other; echo more >> below/a
        GIT_INDEX_FILE=.git/other git add .",
    );
    let ls = with_git(&sandbox, "--git below").inside("repo");
    assert_eq!(ls.text(), " M a\n");
    assert_eq!(ls.env("GIT_INDEX_FILE", ".git/other").text(), "M  a\n");
}

#[test]
fn the_search_stops_below_a_ceiling() {
    require!(Program("git"));
    let sandbox = after("repository repo roof/below/a; ln -s repo/roof link");
    let below = |args, ceiling: &str| {
        let ls = with_git(&sandbox, args);
        ls.env("GIT_CEILING_DIRECTORIES", ceiling).text()
    };
    let link = sandbox.path("link").display().to_string();
    assert_eq!(below("--git repo/roof/below", &link), "a\n");
    assert_eq!(
        below("--git -R repo/roof", &link),
        "repo/roof:\n   below\n\nrepo/roof/below:\na\n"
    );
    for ineffective in [&format!(":{link}"), "repo/roof"] {
        assert_eq!(below("--git repo/roof/below", ineffective), "   a\n");
    }
}

#[test]
fn the_search_stops_at_another_file_system() {
    require!(Program("git"), MountNamespace, File("/proc/sys/fs/inotify"));
    let sandbox = after("repository repo a; mkdir repo/mount");
    for args in ["--git repo/mount", "--git -R repo"] {
        let ls = with_git(&sandbox, args).under("bind /proc/sys/fs/inotify repo/mount");
        assert!(ls.text().contains("\nmax_user_watches\n"));
        let across = ls.env("GIT_DISCOVERY_ACROSS_FILESYSTEM", "1").text();
        assert!(across.contains("\n?? max_user_watches\n"), "{across}");
    }
}

#[test]
fn what_has_left_the_index_is_ignored_again() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo build/out kept; cd repo; echo build > .gitignore; git rm -rq --cached build",
    );
    assert_eq!(listing(&sandbox, "--git-ignore repo"), "kept\n");
    assert_eq!(listing(&sandbox, "--git repo"), "D  build\n   kept\n");
}

#[test]
fn ignored_files_that_git_status_overlooks() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo was-file; cd repo; printf '*.fifo\\n!kept.fifo\\nwas-file/\\n' > .gitignore
        mkfifo ./-a.fifo kept.fifo other:1:x; rm was-file; mkdir was-file; touch was-file/a",
    );
    assert_eq!(
        listing(&sandbox, "--git -R repo"),
        "repo:\n!! -a.fifo\n   kept.fifo\n   other:1:x\n D was-file\n\nrepo/was-file:\n!! a\n"
    );
}

#[test]
fn both_ends_of_a_rename_and_the_dots() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo from/moved from/stays to/other calm/a; git -C repo mv from/moved to/moved",
    );
    assert_eq!(listing(&sandbox, "--git repo"), "   calm\nR  from\nR  to\n");
    assert_eq!(listing(&sandbox, "--git repo/to"), "R  moved\n   other\n");
    assert_eq!(
        listing(&sandbox, "--git -a repo/calm"),
        "   .\nR  ..\n   a\n"
    );
}

#[test]
fn untracked_files_can_be_switched_off() {
    require!(Program("git"));
    for place in ["--local", "--global"] {
        let sandbox = after(&format!(
            "repository repo a; cd repo; echo more >> a; echo '*.o' > .gitignore; touch new b.o
            git config {place} status.showUntrackedFiles no"
        ));
        assert_eq!(listing(&sandbox, "--git repo"), " M a\n   b.o\n   new\n");
        assert_eq!(
            listing(&sandbox, "--git --git-ignore repo"),
            " M a\n   new\n"
        );
    }
}

#[test]
fn submodules_count_as_they_are_configured() {
    require!(Program("git"));
    let sandbox = after(
        "git init -q repo; cd repo
        for name in ahead clean edited littered; do
            repository $name a; git config -f .gitmodules submodule.$name-name.path $name
        done
        git add .; git commit -qm first
        git -C ahead commit -qm next --allow-empty; echo more >> edited/a; touch littered/new",
    );
    let mut seen = BTreeSet::new();
    for setting in [
        "config core.abbrev 8",
        "config diff.ignoreSubmodules dirty",
        "config -f .gitmodules submodule.edited-name.ignore none",
        "config -f .gitmodules submodule.ahead-name.ignore all",
        "config submodule.ahead-name.ignore untracked",
        "config diff.ignoreSubmodules untracked",
        "config submodule.littered-name.ignore none",
        "config status.showUntrackedFiles no",
    ] {
        let want = sandbox.sh(&format!(
            "cd repo; git {setting}; git status --short -- [a-z]*"
        ));
        let shown = listing(&sandbox, "--git repo");
        let changed = shown.split_inclusive('\n').filter(|row| &row[..2] != "  ");
        assert_eq!(changed.collect::<String>(), want, "{setting}");
        let as_operands = with_git(&sandbox, "--git -d ahead clean edited littered");
        assert_eq!(as_operands.inside("repo").text(), shown, "{setting}");
        seen.insert(want);
    }
    assert!(seen.len() >= 4, "{seen:?}");
}

#[test]
fn a_submodule_is_found_in_every_kind_of_index() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo/sub a; mkdir repo/many; (cd repo/many; seq 2000 | xargs touch)
        repository repo a; echo more >> repo/sub/a",
    );
    for kind in [
        "--index-version 2",
        "--split-index",
        "--no-split-index --index-version 4",
        "--split-index",
    ] {
        sandbox.sh(&format!("git -C repo update-index {kind}"));
        let shown = listing(&sandbox, "--git repo");
        assert_eq!(shown, "   a\n   many\n m sub\n", "{kind}");
    }
}

#[test]
fn a_submodule_cannot_lead_back_to_its_parent() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo/sub a; repository repo a; cd repo
        rm -rf sub/.git; echo 'gitdir: ../.git' > sub/.git; git config core.worktree \"$PWD\"",
    );
    assert!(listing(&sandbox, "--git -R repo").starts_with("repo:\n   a\n"));
}

/// Makes git read the file again, as it must after a quick clone.
const STALE: &str = "touch -t 200101010000 data";

#[test]
fn the_user_s_own_filter_runs() {
    require!(Program("git"));
    let sandbox = after(&format!(
        "git config --global filter.upper.clean 'tr A-Z a-z'
        git config --global filter.upper.smudge 'tr a-z A-Z'
        mkdir origin; echo '[de]* filter=upper' > origin/.gitattributes; repository origin data edited
        git clone -q origin clone; cd clone; echo MORE >> edited; {STALE}"
    ));
    assert_eq!(listing(&sandbox, "--git clone"), "   data\n M edited\n");
    sandbox.sh("git -C clone config filter.upper.clean false; mv ../.gitconfig own");
    let ls = with_git(&sandbox, "--git clone").env("GIT_CONFIG_GLOBAL", "own");
    assert_eq!(ls.text(), "   data\n M edited\n");
}

#[test]
fn git_lfs() {
    require!(Program("git"), Program("git-lfs"));
    for place in ["--skip-repo", "--local"] {
        let sandbox = after(&format!(
            "git init -q repo; cd repo; git lfs install {place}; git lfs track data edited
            repository . data edited; echo EDITED > edited; {STALE}"
        ));
        assert_eq!(listing(&sandbox, "--git repo"), "   data\n M edited\n");
    }
}

#[test]
fn git_crypt() {
    require!(Program("git"), Program("git-crypt"));
    for (option, filter) in [("", "git-crypt"), ("-k other", "git-crypt-other")] {
        let sandbox = after(&format!(
            "git init -q repo; cd repo; git crypt init {option}
            echo '[de]* filter={filter}' > .gitattributes
            repository . data edited; echo EDITED > edited; {STALE}"
        ));
        assert_eq!(listing(&sandbox, "--git repo"), "   data\n M edited\n");
    }
}

#[test]
fn each_failure_gets_one_printable_line_in_order() {
    require!(Program("git"));
    let sandbox = after(
        "for name in a b c; do repository all/$name below/file; done
        echo rubbish > all/a/.git/index; echo rubbish > all/c/.git/index
        mkdir all/d; printf 'gitdir: /absent\\033[31m\\n' > all/d/.git",
    );
    let output = with_git(&sandbox, "--git -R all/d all/c all/a all/a/below").output();
    let plain = sandbox.ls("-R all/d all/c all/a all/a/below").text();
    assert_eq!((&output.stdout[..], output.status), (plain.as_bytes(), 0));
    let errors = output.errors();
    assert_eq!(errors.lines().count(), 3, "{errors}");
    for (line, (name, reason)) in errors.lines().zip([
        ("all/a", "index file"),
        ("all/c", "index file"),
        ("all/d", "not a git repository"),
    ]) {
        let start = format!("ls: no git status for '{}': ", sandbox.path(name).display());
        assert!(line.starts_with(&start) && line.contains(reason), "{line}");
        assert!(!line.contains('\x1b'), "{line:?}");
    }
    assert_eq!(
        with_git(&sandbox, "--git --tree all").output().errors(),
        errors
    );
}

#[test]
fn another_owner_s_repository_needs_the_user_s_consent() {
    require!(Program("git"), Root);
    let sandbox = after("repository repo a; chown -R 65534 repo");
    let path = sandbox.path("repo").display().to_string();
    let line = format!(
        "ls: no git status for '{path}': detected dubious ownership in repository at '{path}'\n"
    );
    with_git(&sandbox, "--git repo").assert_gives(&Output::new("a\n", line, 0));
    sandbox.sh("git config --global safe.directory \"$PWD/repo\"");
    assert_eq!(listing(&sandbox, "--git repo"), "   a\n");
}

#[test]
fn no_process_outside_a_repository_and_two_at_most_for_a_plain_one() {
    require!(Program("git"), Strace);
    let sandbox = after("repository repo a b/c d/e; mkdir -p outside/.git outside/below");
    assert_eq!(gits(&with_git(&sandbox, "--git -aR outside")), 0);
    assert_eq!(gits(&with_git(&sandbox, "--git -alR repo")), 1);
    // The second asks for the ignored files, no deeper than the rows.
    assert_eq!(
        gits(&with_git(&sandbox, "--git -a repo/a repo/b repo/d")),
        2
    );
}

/// This git answers only once another one has started too.
#[test]
fn several_repositories_are_asked_at_once() {
    require!(Program("git"));
    let sandbox = after(
        "repository all/a file; repository all/b file; mkdir bin started
        cat > bin/git <<END
#!/bin/sh
touch '$PWD'/started/\\$\\$
until [ \\$(ls '$PWD/started' | wc -l) -ge 2 ]; do sleep 0.01; done
exec '$(command -v git)' \"\\$@\"
END
        chmod +x bin/git",
    );
    let search_path = format!("{}:/usr/bin:/bin", sandbox.path("bin").display());
    let ls = with_git(&sandbox, "--git all/a all/b").env("PATH", search_path);
    assert_eq!(ls.run().text(), "all/a:\n   file\n\nall/b:\n   file\n");
}

#[test]
fn scarce_descriptors_change_nothing() {
    require!(Program("git"), Launcher);
    let sandbox = after(
        "repository one/sub a; repository one a; echo more >> one/sub/a
        mkdir all; for number in $(seq 12); do cp -r one all/$number; done",
    );
    for args in ["--git -R all", "--git --tree all"] {
        let want = with_git(&sandbox, args).run();
        assert_eq!(want.text().matches(" m ").count(), 12);
        for limit in [10, 16, 24, 32] {
            let ls = with_git(&sandbox, args).under(&format!("limit nofile {limit}"));
            ls.assert_same(&ls.run(), &want);
        }
    }
}
