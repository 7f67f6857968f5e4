//! The next program gets what the terminal showed.

use super::{with_git, without_escapes, woods};
use crate::env::{Ls, Sandbox, require};

fn screen(ls: Ls) -> String {
    without_escapes(&ls.named("lsr").on_terminal(200).run().text())
}

#[test]
fn no_path_can_be_taken_for_an_option() {
    let sandbox = Sandbox::new();
    sandbox.files("-d", ["-i"]);
    sandbox.file("-rf", 1);
    for (args, expected) in [
        ("--flat", "./-d\n./-d/-i\n./-rf\n"),
        ("--flat --zero --type=file", "./-d/-i\0./-rf\0"),
        ("--flat -- -d", "./-d/-i\n"),
        ("--name=*f", "./-rf\n"),
        ("--only-files -- -rf", "./-rf\n"),
        ("-R --name=-i -- -d", "./-d:\n./-i\n"),
        ("--tree -- -d", "./-d\n`-- -i\n"),
        ("--newest --fields=name -- -rf", "./-rf\n"),
        ("--csv --fields=name --type=file", "name\r\n./-rf\r\n"),
        ("-R -- -d", "-d:\n-i\n"),
        ("--pretty --icons=never --color=never", "-d\n-rf\n"),
    ] {
        assert_eq!(sandbox.ls(args).text(), expected, "{args}");
    }
    assert_eq!(screen(sandbox.ls("--flat --name=*f")), "./-rf\n");
    let json = sandbox.ls("--json --flat --name=*f").text();
    assert!(json.starts_with(r#"{"path":"./-rf","#), "{json}");
}

#[test]
fn no_stored_option_chooses_the_rows_of_a_search() {
    require!(Program("git"));
    let sandbox = woods();
    sandbox.files("d0", [".dot.c", "ignored.c"]);
    sandbox.link("link", "d1/e.1");
    sandbox.sh("git init -q; echo ignored.c >.gitignore");
    let sorted_names = |text: &str| {
        let rows = text
            .lines()
            .filter(|line| !line.contains("more") && !line.starts_with("total"));
        let mut names: Vec<_> = rows
            .filter_map(|row| row.split(" -> ").next()?.rsplit(' ').next())
            .map(|name| name.trim_end_matches(['/', '@']))
            .map(String::from)
            .collect();
        names.sort();
        names
    };
    for typed in [
        "--flat",
        "--flat --name=*.c",
        "--name=*.c d0",
        "--type=file link",
        "--flat --older=2001-01-01",
        "--flat --limit=5",
        "--newest=5",
        "--largest=5",
    ] {
        let piped = sorted_names(&with_git(&sandbox, typed).text());
        for stored in [
            "--git-ignore",
            "-A",
            "-I *.c",
            "--exclude=d1",
            "--limit=2",
            "--depth=1",
            "-R",
            "--tree",
            "-L",
            "-d",
            "--only-dirs",
            "--prune",
            "-u",
            "-S",
            "-l",
            "-F",
            "--usage",
        ] {
            let shown = screen(
                with_git(&sandbox, typed)
                    .args(["-1"])
                    .env("LSR_OPTIONS", stored),
            );
            assert_eq!(sorted_names(&shown), piped, "{typed} with {stored}");
        }
    }
    let stored = |args| screen(with_git(&sandbox, args).env("LSR_OPTIONS", "--git-ignore -p"));
    assert_eq!(stored("d0"), "e.0/  e.1/  e.2/\n");
    assert_eq!(stored("--name=e.0|ignored.c d0"), "e.0/  ignored.c\n");
    assert!(!stored("--tree d0").contains("ignored.c"));
}

#[test]
fn a_ranking_has_twenty_rows_on_any_screen() {
    let sandbox = woods();
    for view in ["--newest", "--largest"] {
        for rows in ["8", "60"] {
            let ls = sandbox.ls(view).env("LINES", rows);
            assert_eq!(ls.text().matches("file").count(), 20);
            assert_eq!(
                ls.args(["--pretty=always"]).text().matches("file").count(),
                20
            );
        }
    }
}
