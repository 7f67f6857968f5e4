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

#[test]
fn configuration_that_names_a_link_applies() {
    require!(Program("git"));
    let sandbox = after(
        r#"repository real/work file; ln -s real link; touch real/work/notes; echo notes >ignore
        git config -f included core.excludesFile $PWD/ignore
        git config --global "includeIf.gitdir:$PWD/link/.path" $PWD/included"#,
    );
    assert_eq!(
        sandbox.sh("cd link/work; git status --short --ignored"),
        "!! notes\n"
    );
    let ls = |args, inside| {
        with_git(&sandbox, args)
            .inside(inside)
            .env("PWD", sandbox.path(inside))
            .text()
    };
    assert_eq!(ls("--git-ignore", "link/work"), "file\n");
    assert_eq!(ls("--git-ignore link/work", "."), "file\n");
    assert_eq!(
        ls("--git-ignore --flat link", "."),
        "link/work\nlink/work/file\n"
    );
    assert_eq!(ls("--git-ignore real/work", "."), "file\nnotes\n");
}

#[test]
fn a_clone_without_blobs_has_a_status_without_renames() {
    require!(Program("git"));
    let sandbox = after(
        "repository origin old; git -C origin config uploadpack.allowFilter true
        git clone -q --filter=blob:none --no-checkout file://$PWD/origin copy; cd copy; echo new >new; git add new",
    );
    assert_eq!(
        with_git(&sandbox, "--git-changed copy").text(),
        "A  new\nD  old\n"
    );
}

#[test]
fn an_old_git_is_told_which_version_is_needed() {
    require!(Program("git"));
    let sandbox = after("repository work file");
    sandbox.write("bin/git", "#!/bin/sh\nprintf 'unknown option\\nusage: git [-C <path>]\\n  <command>\\n' >&2; exit 129");
    sandbox.chmod("bin/git", 0o755);
    let output = sandbox
        .ls("--git work")
        .env("PATH", sandbox.path("bin"))
        .run();
    assert!(
        output.errors().ends_with(": git 2.31 or later is needed\n"),
        "{output:?}"
    );
}

#[test]
fn an_ignored_directory_that_is_named_is_shown() {
    require!(Program("git"));
    let sandbox = after(
        "repository . file; echo target >.git/info/exclude; mkdir -p target/deep; touch target/deep/out",
    );
    assert_eq!(
        with_git(&sandbox, "--git-ignore --flat target").text(),
        "target/deep\ntarget/deep/out\n"
    );
    assert_eq!(
        with_git(&sandbox, "--git-ignore")
            .inside("target/deep")
            .text(),
        "out\n"
    );
    assert_eq!(with_git(&sandbox, "--git-ignore --flat").text(), "file\n");
}

#[test]
fn the_changes_are_the_paths_of_git_status() {
    require!(Program("git"));
    let sandbox = after(
        "repository . .gitignore was-file was-dir/a was-link/a other/a; echo '*.o' >.gitignore
        mkdir -p new/empty new/objects; touch new/a new/objects/a.o; mkfifo new/pipe
        rm -r was-*; mkdir was-file; touch was-file/a was-dir; ln -s other was-link
        git config status.showUntrackedFiles no",
    );
    let listed = with_git(&sandbox, "--git-changed --flat").text();
    let status = sandbox.sh("git status --short -uall");
    let ways: Vec<_> = listed
        .lines()
        .filter(|row| !status.lines().any(|line| line == *row))
        .collect();
    assert_eq!(ways, ["?? new", " D was-dir", " D was-link"], "{listed}");
    assert_eq!(
        listed.lines().count(),
        status.lines().count() + ways.len(),
        "{listed}"
    );
}

#[test]
fn a_deleted_operand_is_a_change() {
    require!(Program("git"));
    let sandbox = after("repository . file gone/a kept; rm -r file gone");
    assert_eq!(with_git(&sandbox, "--git-changed file").text(), " D file\n");
    assert_eq!(
        with_git(&sandbox, "--git-changed --flat gone gone/a").text(),
        " D gone/a\n D gone/a\n"
    );
    assert!(
        with_git(&sandbox, "--git-changed never")
            .run()
            .errors()
            .contains("cannot access 'never'")
    );
}

#[test]
fn a_folder_of_repositories_shows_the_changes_of_each() {
    require!(Program("git"));
    let sandbox = after(
        "repository one a b; repository two a; repository org/three a; mkdir plain; touch loose plain/x; echo 2 | tee -a one/a >>org/three/a",
    );
    assert_eq!(with_git(&sandbox, "--git-changed").text(), " M one\n");
    assert_eq!(
        with_git(&sandbox, "--git-changed --flat").text(),
        " M one\n M one/a\n M org/three\n M org/three/a\n"
    );
    assert_eq!(
        with_git(&sandbox, "--git-changed --tree").text(),
        "   .\n M |-- one\n M |   `-- a\n   `-- org\n M     `-- three\n M         `-- a\n"
    );
}

#[test]
fn a_person_and_json_are_told_the_old_name() {
    require!(Program("git"));
    let sandbox = after("repository . src/old; git mv src/old new");
    for view in [
        "--git --tree",
        "--git-changed --flat --limit=5",
        "--git -l",
        "--git -1 new",
    ] {
        assert!(!with_git(&sandbox, view).text().contains("<-"), "{view}");
        assert!(
            with_git(&sandbox, view)
                .on_terminal(80)
                .text()
                .contains("new <- src/old\n"),
            "{view}"
        );
    }
    assert!(
        with_git(&sandbox, "--git --json")
            .run()
            .text()
            .contains(r#""git_renamed_from":"src/old""#)
    );
}

#[test]
fn a_repository_tells_how_far_it_is_from_its_upstream() {
    require!(Program("git"));
    let sandbox = after(
        "repository origin a; git clone -q origin copy; commit() { git -C $1 commit -qm $2 --allow-empty; }
        commit copy b; commit copy c; commit origin d; git -C copy fetch -q; commit origin unfetched",
    );
    let ls = || with_git(&sandbox, "--git-repos -1");
    assert_eq!(ls().text(), ls().on_terminal(80).text());
    assert_eq!(
        ls().on_terminal(80).text(),
        "main +2 -1 copy\nmain +?    origin\n"
    );
    let rows = super::json::entries(&ls().args(["--json"]).run().text());
    assert!(
        rows[0]["git_ahead"] == 2
            && rows[0]["git_behind"] == 1
            && rows[1].get("git_ahead").is_none()
    );
}

#[test]
fn a_local_branch_is_no_upstream() {
    require!(Program("git"));
    let sandbox =
        after("repository repo a; cd repo; git branch a/b; git checkout -q --track -b topic a/b");
    assert_eq!(with_git(&sandbox, "--git-repos").text(), "topic +? repo\n");
}

#[test]
fn in_a_grid_the_letters_stand_by_their_own_name() {
    require!(Program("git"));
    let sandbox = after("repository . aa bb cc dd; echo | tee -a bb >>cc; git add cc");
    let ls = with_git(&sandbox, "--git -C -T0");
    assert_eq!(
        ls.clone().on_terminal(33).text(),
        "   aa    .M bb    M. cc       dd\n"
    );
    assert_eq!(
        ls.clone().locale("C.UTF-8").on_terminal(32).text(),
        "   aa    M· cc\n·M bb       dd\n"
    );
    assert_eq!(ls.text(), "   aa   M bb  M  cc     dd\n");
}
