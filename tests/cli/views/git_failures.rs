//! A git that fails must not look like an answer.

use super::git_situations::after;
use super::json::entries;
use super::with_git;
use crate::env::{Ls, Sandbox, require};

#[rustfmt::skip]
const VIEWS: [&str; 11] = [
    "", "-U", "-l", "-R", "--tree", "--flat", "--fit=40", "--usage", "--usage --tree", "--json -R",
    "--tree --prune",
];

/// `all/bad` has an ignored file, and an index that git refuses.
fn one_bad_among_good() -> Sandbox {
    after(
        "repository all/bad kept; repository all/good tracked; echo more >>all/good/tracked
        echo secret >all/bad/.git/info/exclude; echo x >all/bad/secret; echo rubbish >all/bad/.git/index",
    )
}

fn stdout(ls: &Ls, ending: &str) -> String {
    let output = ls.run();
    assert!(
        output.status == 2 && output.errors().ends_with(ending),
        "{ls}: {output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_option_that_selects_rows_fails_closed() {
    require!(Program("git"));
    let sandbox = one_bad_among_good();
    for option in ["--git-ignore", "--git-changed"] {
        for view in VIEWS {
            let refused = with_git(&sandbox, view).args([option, "all/bad"]);
            let missing = refused.clone().env("PATH", "/absent");
            for ls in [refused, missing] {
                let piped = stdout(&ls, "; its files are left out\n");
                assert!(
                    !piped.contains("secret") && !piped.contains("kept"),
                    "{ls}: {piped}"
                );
                let shown = stdout(&ls.on_terminal(80), "; its files are unfiltered\n");
                assert!(shown.contains("secret"), "{option} {view}: {shown}");
            }
        }
    }
}

#[test]
fn other_repositories_keep_their_rows() {
    require!(Program("git"));
    let sandbox = one_bad_among_good();
    let ls = with_git(&sandbox, "--git-ignore --flat all");
    assert_eq!(
        stdout(&ls, "left out\n"),
        "all/bad\nall/good\nall/good/tracked\n"
    );
    let ls = with_git(&sandbox, "--git-changed all/bad/kept all/good/tracked");
    assert_eq!(stdout(&ls, "left out\n"), " M all/good/tracked\n");
}

#[test]
fn a_git_that_says_nothing_or_fails_late_is_no_answer() {
    require!(Program("git"));
    let sandbox = after(
        r#"repository repo kept; echo secret >repo/.git/info/exclude; mkfifo repo/secret
        mkdir mute late; printf '#!/bin/sh\n' >mute/git
        printf '#!/bin/sh\ncase "$*" in *check-ignore*) exit 128; esac\nexec %s "$@"\n' \
            "$(command -v git)" >late/git; chmod +x */git"#,
    );
    for (git, want) in [("mute", ""), ("late", "kept\n")] {
        let ls = with_git(&sandbox, "--git-ignore repo").env("PATH", sandbox.path(git));
        assert_eq!(stdout(&ls, "left out\n"), want);
    }
}

#[test]
fn a_directory_without_a_known_path_is_not_taken_to_be_outside() {
    require!(Program("git"), Launcher);
    let sandbox = after("repository repo kept");
    let ls = with_git(&sandbox, "--git-ignore ../repo").under("deleted-cwd");
    assert_eq!(stdout(&ls, "left out\n"), "");
}

#[test]
fn scarce_processes_lose_no_row_in_silence() {
    require!(Native, Program("git"), Launcher, Root);
    let sandbox = after(
        "repository top a; for number in $(seq 8); do repository top/r$number file
        echo more >>top/r$number/file; done; chown -R 65534 top",
    );
    let ls = with_git(&sandbox, "--flat --git-changed top").env("PATH", "/usr/bin:/bin");
    let whole = ls.clone().under("nobody").text();
    assert!(whole.contains("r8/file"));
    for limit in 1..9 {
        let output = ls
            .clone()
            .under(&format!("nobody limit nproc {limit}"))
            .run();
        let has_failed = output.status == 2 && output.errors().contains("no git status");
        assert!(
            has_failed || (limit > 1 && output.text() == whole),
            "{output:?}"
        );
    }
}

#[test]
fn what_is_unanswered_does_not_look_clean() {
    require!(Program("git"));
    let sandbox = one_bad_among_good();
    let text = |args| String::from_utf8(with_git(&sandbox, args).run().stdout).unwrap();
    assert_eq!(
        text("--git-repos-no-status -d all/bad all/good")[..2],
        *"~ "
    );
    assert_eq!(
        text("--git all/bad/kept all/good/tracked"),
        "~~ all/bad/kept\n M all/good/tracked\n"
    );
    for args in ["--json --git-repos all", "--json --git all/bad"] {
        let first = &entries(&text(args))[0];
        assert_eq!(first["error"], "git gave no status");
        assert!(first.get("git").is_none() && first.get("git_dirty").is_none());
    }
}

#[test]
fn a_file_behind_a_disarmed_filter_is_in_doubt_unless_its_size_tells() {
    require!(Program("git"));
    let sandbox = after(
        "git init -q repo; cd repo; git config filter.upper.clean 'tr a-z A-Z'
        echo '*.nb filter=upper' >.gitattributes; repository . in/touched.nb grown.nb mode.nb plain
        touch -t 200001010000 in/touched.nb *.nb; git status >/dev/null
        touch -t 200101010000 in/touched.nb",
    );
    let text = |args| with_git(&sandbox, args).text();
    assert!(text("--git-repos").ends_with("~ +? repo\n"));
    let repository = &entries(&text("--json --git-repos"))[0];
    assert!(repository["git_dirty"].is_null() && repository["error"].is_string());

    sandbox.sh("cd repo; echo more >>grown.nb; chmod +x mode.nb; echo PLAIN >plain");
    assert_eq!(
        text("--git --tree repo"),
        " M repo\n M |-- grown.nb\n ~ |-- in\n ~ |   `-- touched.nb\n M |-- mode.nb\n M `-- plain\n"
    );
    let file = &entries(&text("--json --git repo/in"))[0];
    assert_eq!(file["git"], " ~");
    assert_eq!(file["error"], "git could not tell whether it is modified");
}

#[test]
fn a_submodule_without_an_answer_is_in_doubt() {
    require!(Program("git"));
    let sandbox =
        after("repository repo/sub a; repository repo a; echo rubbish >repo/sub/.git/index");
    let output = with_git(&sandbox, "--git repo").run();
    assert_eq!(output.stdout, b"   a\n ~ sub\n");
    assert!(output.errors().contains("repo/sub"), "{output:?}");
}

#[test]
fn a_reason_of_two_lines_is_whole() {
    require!(Program("git"));
    let sandbox = after(
        "repository repo a; cd repo; git config core.repositoryformatversion 1; git config extensions.novel true",
    );
    let errors = with_git(&sandbox, "--git repo").run().errors();
    assert!(
        errors.ends_with("extension found: novel\n") && errors.lines().count() == 1,
        "{errors}"
    );
}

#[test]
fn a_repository_that_cannot_be_looked_into_is_not_taken_for_none() {
    require!(Program("git"), Launcher);
    let sandbox = after(
        "repository repo kept; echo secret >repo/.gitignore; touch repo/secret; chmod 0 repo/.git",
    );
    let ls = |args| {
        with_git(&sandbox, args)
            .env("PATH", "/usr/bin:/bin")
            .under("nobody")
    };
    assert_eq!(
        stdout(
            &ls("--git-ignore repo"),
            "Permission denied; its files are left out\n"
        ),
        ""
    );
    assert!(
        ls("--git-repos")
            .run()
            .errors()
            .ends_with("repo': Permission denied\n")
    );
}

#[test]
fn a_log_that_fails_at_its_start_is_reported_and_marked() {
    require!(Program("git"));
    let sandbox = after("repository repo a; echo '[broken' >>repo/.git/config");
    let output = with_git(&sandbox, "--git-log repo").run();
    assert_eq!(output.stdout, b"a ~ ~\n");
    assert!(
        output.errors().ends_with("its last commits are unknown\n"),
        "{output:?}"
    );
    let json = with_git(&sandbox, "--git-log --json repo").run().stdout;
    assert_eq!(
        entries(str::from_utf8(&json).unwrap())[0]["error"],
        "git gave no last commit"
    );
    assert_eq!(
        with_git(&sandbox, "--git-log repo")
            .env("PATH", "/absent")
            .text(),
        "a\n"
    );
}

#[test]
fn a_clone_without_blobs_lacks_only_the_counts_of_lines() {
    require!(Program("git"));
    let sandbox = after(
        "repository origin a b; cd origin; git config uploadpack.allowFilter true; git tag base
        echo 2 >>a; git commit -qam two; git clone -q --filter=blob:none file://$PWD ../copy",
    );
    let output = with_git(&sandbox, "--git-changed=base --fields=git,diff,name copy").run();
    assert_eq!((&output.stdout[..], output.status), (&b"M  ~ a\n"[..], 0));
    assert!(
        output.errors().ends_with("its lines are not counted\n"),
        "{output:?}"
    );
}

fn as_nobody(sandbox: &Sandbox, args: &str) -> Ls {
    with_git(sandbox, args)
        .env("PATH", "/usr/bin:/bin")
        .under("nobody")
}

#[test]
fn an_unreadable_part_of_dot_git_is_reported() {
    require!(Program("git"), Launcher, Root);
    for part in ["HEAD", "objects", "refs"] {
        let sandbox = after(&format!(
            "repository outer a; repository outer/repo a; repository repo a
            chown -R 65534 outer repo; chmod 0 repo/.git/{part} outer/repo/.git/{part}"
        ));
        let reason = format!(".git/{part}: Permission denied");
        for path in ["repo", "outer/repo"] {
            for option in ["--git-ignore", "--git-changed"] {
                let ls = as_nobody(&sandbox, option).args([path]);
                assert_eq!(
                    stdout(&ls, &format!("{reason}; its files are left out\n")),
                    ""
                );
            }
            for options in ["--git", "--git-repos -d"] {
                let output = as_nobody(&sandbox, options).args([path]).run();
                assert!(output.errors().contains(&reason), "{output:?}");
            }
        }
    }
}

#[test]
fn a_repository_with_an_unreadable_directory_is_not_clean() {
    require!(Program("git"), Launcher, Root);
    for directory in ["tracked", "new"] {
        let sandbox = after(&format!(
            "repository repo a tracked/b; mkdir repo/new; chown -R 65534 repo; chmod 0 repo/{directory}"
        ));
        let ending = "Permission denied; its status is incomplete\n";
        let output = as_nobody(&sandbox, "--git-repos").run();
        assert!(
            output.stdout.ends_with(b"~ +? repo\n") && output.errors().ends_with(ending),
            "{output:?}"
        );
        let rows = stdout(&as_nobody(&sandbox, "--git-changed repo"), ending);
        assert_eq!(rows, format!(" ~ {directory}\n"));
    }
}

#[test]
fn another_user_s_home_holds_no_exclude_file() {
    require!(Program("git"), Launcher, Root);
    let sandbox = after("repository repo a; chown -R 65534 repo; mkdir -m 700 closed");
    let ls = as_nobody(&sandbox, "--git-ignore repo").env("HOME", sandbox.path("closed"));
    assert_eq!(ls.unset("XDG_CONFIG_HOME").text(), "a\n");
}

#[test]
fn an_unreadable_exclude_file_is_reported() {
    require!(Program("git"), Launcher, Root);
    for file in [".gitignore", ".git/info/exclude"] {
        let sandbox = after(&format!(
            "repository repo a; cd repo; echo secret >{file}; touch secret; chown -R 65534 .; chmod 0 {file}"
        ));
        let ls = as_nobody(&sandbox, "--git-ignore repo");
        assert_eq!(
            stdout(&ls, "Permission denied; its files are left out\n"),
            ""
        );
        stdout(&as_nobody(&sandbox, "--git-changed repo"), "incomplete\n");
    }
}
