//! A search looks where its question points.

use super::git_situations::after;
use super::with_git;
use crate::env::{Sandbox, require};

#[test]
fn a_pattern_matches_the_printed_path_and_the_absolute_one() {
    let sandbox = Sandbox::new();
    sandbox.files("build/top/remote", ["big"]);
    sandbox.files("build/top/build", ["a.o"]);
    sandbox.link("alias", "build");
    let here = sandbox.path("build").display().to_string();
    let alias = sandbox.path("alias").display().to_string();
    for (pattern, operand, left) in [
        ("/remote", "top", "a.o"),
        ("./remote", "top", "a.o"),
        ("top/remote", "./top/", "a.o"),
        ("./top/remote", "./top", "a.o"),
        ("./top/remote", ".", "a.o"),
        ("../build/top/remote", "../build/top", "a.o"),
        (&format!("{here}/top/remote"), &format!("{here}/top"), "a.o"),
        (&format!("{here}/top/remote"), "../build/top", "a.o"),
        (&format!("{alias}/top/re*"), "top", "a.o"),
        ("**/build/**", &format!("{here}/top"), "big"),
        ("**/top/**", "top", "a.o big"),
        ("*/remote", "top", "a.o big"),
    ] {
        let ls = sandbox
            .ls("--flat --type=file --exclude")
            .args([pattern, operand]);
        let listed = ls.inside("alias").env("PWD", &alias).text();
        let names: Vec<_> = listed
            .lines()
            .filter_map(|path| path.rsplit('/').next())
            .collect();
        assert_eq!(names.join(" "), left, "{pattern} in {operand}");
    }
}

#[test]
fn dot_files_are_found_where_the_question_asks_for_them() {
    let sandbox = Sandbox::new();
    sandbox.write(".cache/wheel", [1; 90_000]);
    sandbox.files("app", [".env", ".other", "a.yml"]);
    sandbox.files(".github/jobs", ["ci.yml", ".old.yml"]);
    sandbox.chmod(".cache/wheel", 0o4755);
    let owner = format!(
        "--owner={} --name=wheel",
        rustix::process::geteuid().as_raw()
    );
    for (args, rows) in [
        ("--largest=1 --fields=name", ".cache/wheel\n"),
        ("--perm=u+s", ".cache/wheel\n"),
        (&owner, ".cache/wheel\n"),
        ("--name=.env", "app/.env\n"),
        ("--name={.e*,*.yml}", "app/.env\napp/a.yml\n"),
        ("--name=.github/**/*.yml", ".github/jobs/ci.yml\n"),
        ("--match=.env", "app\napp/.env\n"),
        ("--name=*env", ""),
    ] {
        assert_eq!(sandbox.ls(args).args(["--flat"]).text(), rows, "{args}");
    }
    assert_eq!(sandbox.ls("--name=.*").text(), ".cache\n.github\n");
}

#[test]
fn git_ignore_leaves_out_the_repository_unless_it_is_an_operand() {
    require!(Program("git"));
    let sandbox = after("repository project main.c");
    let ls = |args| with_git(&sandbox, args).args(["--git-ignore"]).text();
    assert_eq!(ls("-A --flat"), "project\nproject/main.c\n");
    assert_eq!(ls("--by=extension --json").lines().count(), 1);
    assert!(ls("project/.git").contains("HEAD\n"));
}

#[test]
fn repeats_are_alternatives_and_every_negated_one_holds() {
    require!(Root);
    let sandbox = Sandbox::new();
    sandbox.sh("touch a b c; chown 1001:1 a; chown 1002:2 b; chmod u+s a; chmod g+s b");
    for (args, rows) in [
        ("--perm=u+s --perm=g+s", "a\nb\n"),
        ("--owner=1001 --owner=1002", "a\nb\n"),
        ("--owner=!1001 --owner=!1002", "c\n"),
        ("--owner=1001 --owner=1002 --owner=:!2", "a\n"),
        ("--owner=1001 --owner=1002 --perm=g+s", "b\n"),
    ] {
        assert_eq!(sandbox.ls(args).text(), rows, "{args}");
    }
}

#[test]
fn m_is_neither_minutes_nor_months() {
    for (age, count) in [("30M", "30"), ("6ms", "6"), ("1.5m", "1.5")] {
        let output = Sandbox::new().ls(&format!("--older={age}")).run();
        let message = format!(
            "ls: invalid time '{age}': write {count}min for minutes, or {count}mo for months\n"
        );
        assert_eq!((output.errors(), output.status), (message, 2));
    }
}
