//! Options that are right alone must be right together.

use super::{with_git, without_escapes, woods};
use crate::env::{Ls, Sandbox, require};

/// What a terminal shows, without its colours.
fn screen(ls: Ls) -> String {
    without_escapes(
        &ls.named("lsr")
            .locale("C.UTF-8")
            .on_terminal(120)
            .run()
            .text(),
    )
}

/// The last word of each line, sorted.
fn names(text: &str) -> Vec<&str> {
    let mut names: Vec<_> = text
        .lines()
        .filter_map(|line| line.rsplit(' ').next())
        .collect();
    names.sort_unstable();
    names
}

#[test]
fn looks_do_not_choose_the_rows() {
    let sandbox = woods();
    sandbox.file("big", 1 << 20);
    sandbox.file("a", 1);
    for view in [
        "-S --flat --limit=3",
        "-1 --limit=2",
        "-1RS --limit=1",
        "--tree --limit=1",
        "--fit=4",
        "-1d * --limit=1",
    ] {
        let ls = || sandbox.ls(&view.replace('*', "a d0")).args(["--no-icons"]);
        let plain = screen(ls());
        for stored in ["--pretty", "--group-dirs=first"] {
            assert_eq!(
                names(&screen(ls().env("LSR_OPTIONS", stored))),
                names(&plain),
                "{stored} {view}"
            );
        }
    }
    assert_eq!(sandbox.ls("--pretty --limit=3").text(), "d0\na\nbig\n");
    assert_eq!(sandbox.ls("--group-dirs=first --limit=1").text(), "d0\n");
}

#[test]
fn fields_edit_the_columns_of_the_view() {
    let sandbox = Sandbox::new();
    sandbox.file("f", 0);
    let ls = |args: &str| {
        sandbox
            .ls(&format!("--usage --time-style=+%Y {args} f"))
            .text()
    };
    assert_eq!(ls("--fields=-bar"), "    0   0% f\n    0 total\n");
    assert_eq!(
        ls("--fields=-bar,-share,+modified"),
        "2020     0 f\n         0 total\n"
    );
    assert_eq!(
        ls("--fields=-bar --header"),
        "Usage Share Name\n    0    0% f\n    0 total\n"
    );
    assert!(ls("-l --fields=-bar").starts_with("-rw-r--r-- "));
}

#[test]
fn a_stored_edit_trims_a_long_listing_and_makes_none() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["one", "two"]);
    let stored = |args| screen(sandbox.ls(args).env("LSR_OPTIONS", "--fields=-user"));
    assert_eq!(stored(""), "one  two\n");
    assert_eq!(stored("-l"), screen(sandbox.ls("-g")));
}

#[test]
fn stored_defaults_give_way_to_usage() {
    require!(Program("git"));
    let sandbox = woods();
    sandbox.write("z.o", vec![1; 1 << 20]);
    sandbox.sh("git init -q; echo '*.o' >.gitignore; sync -f .");
    let usage = || with_git(&sandbox, "--usage --limit=3 --fields=-bar");
    let rows = |ls| super::head(&screen(ls), 4);
    for stored in [
        "--sort=natural",
        "-r",
        "--group-dirs=first",
        "--git-ignore",
        "-I *.o",
        "-l",
        "--only-dirs",
        "--tree",
        "--fields=name",
    ] {
        assert_eq!(
            rows(usage().env("LSR_OPTIONS", stored)),
            rows(usage()),
            "{stored}"
        );
    }
}

#[test]
fn no_option_goes_without_effect() {
    let sandbox = Sandbox::new();
    sandbox.file("d/f", 100);
    assert_eq!(
        sandbox.ls("--tree --total-size").text(),
        "100 .\n100 `-- d\n100     `-- f\n"
    );
    assert_eq!(sandbox.ls("--total-size").text(), "100 d\n");
    assert_eq!(
        sandbox.ls("-g --smart-group").text(),
        sandbox.ls("-g").text()
    );
}

#[test]
fn usage_takes_x_as_du_does() {
    require!(MountNamespace);
    let sandbox = Sandbox::new();
    sandbox.write("own", [1; 9000]);
    sandbox.dir("dev");
    let mount = format!("bind /dev {}", sandbox.path("dev").display());
    let ls = sandbox.ls("--usage -x --block-size=1").under(&mount);
    let du = sandbox.sh("du -sB1 --exclude=dev . | cut -f1");
    assert_eq!(
        ls.text().lines().last().unwrap().trim(),
        format!("{} total", du.trim())
    );
}

#[test]
fn a_total_has_each_file_once() {
    let sandbox = Sandbox::new();
    sandbox.write("sub/f", [1; 50_000]);
    sandbox.sh("mkdir other; ln sub/f other/f; echo x >sub/g; sync -f .");
    for operands in [
        "-d sub .",
        "--tree . sub",
        "--flat sub other sub/f",
        "-d sub/g sub sub",
        "-Ld sub . other",
    ] {
        let listed = sandbox
            .ls(operands)
            .args(["--usage", "--block-size=1"])
            .text();
        let paths = operands.split_once(' ').unwrap().1;
        let du = sandbox.sh(&format!("du -scB1 {paths} | tail -n 1 | cut -f1"));
        assert_eq!(
            listed.lines().last().unwrap().trim(),
            format!("{} total", du.trim()),
            "{operands}"
        );
    }
    for view in [
        "-lR",
        "-l --flat",
        "-l --total-size",
        "-lL --total-size",
        "-l --tree --total-size",
        "-lR . sub",
    ] {
        let listed = sandbox.ls(view).args(["--summary"]).text();
        assert!(listed.ends_with(" 50002 bytes\n"), "{view}: {listed}");
    }
}

#[test]
fn a_total_can_pass_64_bits() {
    let volume = tempfile::tempdir_in("/dev/shm");
    let make = |name| {
        std::fs::File::create(volume.as_ref().ok()?.path().join(name))
            .ok()?
            .set_len(7 << 60)
            .ok()
    };
    require!(That(
        "files of 7 EiB in /dev/shm",
        ["a", "b", "c"].map(make) == [Some(()); 3]
    ));
    let sandbox = Sandbox::new();
    let ls = |args| {
        sandbox
            .ls(args)
            .args(["-d", "--total-size"])
            .args([volume.as_ref().unwrap().path()])
            .text()
    };
    assert_eq!(ls("--fields=size"), format!("{}\n", 21_u128 << 60));
    assert_eq!(ls("--fields=size -h"), "21E\n");
    assert!(ls("--json").contains(&format!("\"size\":{},", 21_u128 << 60)));
}

#[test]
fn every_list_that_is_cut_tells_a_person_so() {
    let sandbox = woods();
    for view in [
        "",
        "-l",
        "-1U",
        "-m",
        "--flat",
        "--flat -U",
        "--usage",
        "-R",
    ] {
        let ls = sandbox.ls(view).args(["--limit=3", "d0/e.0"]);
        assert!(!ls.text().contains("more"), "{view}");
        assert_eq!(screen(ls).matches("… 7 more\n").count(), 1, "{view}");
    }
    assert_eq!(
        screen(sandbox.ls("-d --limit=1 d0 d1 d2")),
        "d0\n… 2 more\n"
    );
}

#[test]
fn what_is_partial_tells_a_person_so() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("top/locked/f", 1);
    sandbox.file("whole/f", 5);
    sandbox.chmod("top/locked", 0);
    let shown = |args| {
        let output = sandbox.ls(args).under("nobody").on_terminal(80).run();
        assert_eq!(
            (output.status, output.errors().lines().count()),
            (1, 1),
            "{args}"
        );
        without_escapes(&String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(shown("--tree top"), "top\n`-- locked (unreadable)\n");
    assert_eq!(shown("--total-size -1"), ">0 top\n 5 whole\n");
    let usage = shown("--usage");
    let marks: Vec<_> = usage.lines().map(|line| line.contains('>')).collect();
    assert_eq!(marks, [true, false, true], "{usage}");
}
