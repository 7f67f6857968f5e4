//! `--fields`, and the options that add and remove columns.

use super::without_escapes;
use crate::env::{Sandbox, fixtures, require};

fn sample() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("data", 5000);
    sandbox.file("longer name", 7);
    sandbox
}

#[test]
fn a_list_chooses_and_orders() {
    let sandbox = sample();
    for (args, rows) in [
        (
            "--fields=size,octal,name",
            "5000 0644 data\n   7 0644 longer name\n",
        ),
        ("--fields=name,size", "data        5000\nlonger name    7\n"),
        ("--fields=size,size", "5000\n   7\n"),
        (
            "--fields=name,size --header",
            "Name        Size\ndata        5000\nlonger name    7\n",
        ),
        (
            "-i --fields=size --fields=+name,+links",
            "1 5000 data\n1    7 longer name\n",
        ),
        (
            "--fields=size,name --octal-permissions",
            "0644 5000 data\n0644    7 longer name\n",
        ),
    ] {
        let text = sandbox.ls(args).text();
        assert_eq!(text, rows, "{args}");
    }
}

#[test]
fn cells_after_the_branches_of_a_tree_line_up() {
    let sandbox = Sandbox::new();
    sandbox.file("d/語", 0);
    sandbox.link("l", "d");
    assert_eq!(
        sandbox
            .ls("--tree --fields=name,octal")
            .locale("C.UTF-8")
            .text(),
        ".          0755\n├── d      0755\n│   └── 語 0644\n└── l -> d 0777\n"
    );
}

#[test]
fn edits_give_the_rows_of_gnu_s_options() {
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    for (edits, gnu) in [
        ("--fields=-user,-group", "-go"),
        ("--fields=+inode", "-li"),
        ("--fields=+context,+author,+blocks,+inode", "-lisZ --author"),
        ("-G --fields=+group", "-l"),
        ("--fields=-modified,+changed", "-lc"),
    ] {
        let ls = |args| sandbox.ls(args).args(["kinds"]).text();
        assert_eq!(ls(edits), ls(gnu), "{edits}");
    }
}

#[test]
fn several_times_stand_together() {
    let sandbox = Sandbox::new();
    sandbox.sh("touch -d '2020-05-02 12:00' a b && touch -a -d '2021-09-04 12:00' a");
    let ls = |args| sandbox.ls(args).args(["--time-style=+%B"]).text();
    assert_eq!(
        ls("--fields=accessed,modified,name"),
        "September May a\nMay       May b\n"
    );
    assert_eq!(
        ls("--fields=modified,name --sort=accessed"),
        "May b\nMay a\n"
    );
}

#[test]
fn an_unknown_field_is_named_with_the_known_ones() {
    let output = sample().ls("--fields=name,+sise").output();
    let message = output.errors();
    assert!(
        message.starts_with("ls: unknown field 'sise'; the fields are:\nNames:\n  name  "),
        "{message}"
    );
    assert!(output.status == 2 && output.stdout.is_empty());
    let (_, list) = message.split_once('\n').unwrap();
    assert!(
        list.contains("\nCounts:\n  entries       the names directly in a directory\n"),
        "{list}"
    );
    assert!(sample().ls("--fields=help").text().ends_with(list));
}

#[test]
fn only_what_is_chosen_is_fetched() {
    require!(Strace);
    let sandbox = sample();
    let trace = |args| sandbox.ls(args).engine("threads").trace();
    let mentions = |trace: &str| {
        trace
            .lines()
            .filter(|line| line.contains("\"data\""))
            .count()
    };
    assert_eq!(mentions(&trace("--fields=name")), 0);
    let sizes = trace("--fields=size,name");
    assert_eq!(mentions(&sizes), 1, "{sizes}");
    assert!(
        !sizes.contains("xattr") && !sizes.contains("passwd"),
        "{sizes}"
    );
}

#[test]
fn escape_sequences_in_a_time_style_take_no_room() {
    let sandbox = sample();
    let ls = |style: &str| {
        sandbox
            .ls("-l --header")
            .args([format!("--time-style=+{style}")])
            .text()
    };
    assert_eq!(without_escapes(&ls("\x1b[34m%F\x1b[0m")), ls("%F"));
}

#[test]
fn smart_group_leaves_out_a_group_that_repeats_the_user() {
    require!(Root);
    let sandbox = sample();
    let ls = sandbox.ls("--fields=user,group,name --smart-group");
    assert_eq!(ls.text(), "root data\nroot longer name\n");
    std::os::unix::fs::chown(sandbox.path("data"), None, Some(54321)).unwrap();
    assert_eq!(ls.text(), "root 54321 data\nroot       longer name\n");
    let cut = "--fields=user --truncate-owner-after=2 --truncate-owner-marker=+ data";
    assert_eq!(sandbox.ls(cut).text(), "ro+\n");
}

#[test]
fn type_has_the_words_of_json() {
    let sandbox = sample();
    sandbox.dir("folder");
    sandbox.link("link", "folder");
    let text = sandbox.ls("--fields=type,name -d data folder link").text();
    assert_eq!(
        text,
        "file      data\ndirectory folder\nsymlink   link -> folder\n"
    );
    assert_eq!(sandbox.ls("--fields=type -dL link").text(), "directory\n");
}

#[test]
fn an_extension_follows_the_last_dot_of_the_last_name() {
    let sandbox = Sandbox::new();
    sandbox.files("a.d", &[".hidden", "end.", "none", "photo.JPG", "x.tar.gz"]);
    let text = sandbox
        .ls("-A --flat --csv --fields=name,extension a.d")
        .text();
    let rows = "name,extension a.d/.hidden, a.d/end., a.d/none, a.d/photo.JPG,JPG a.d/x.tar.gz,gz ";
    assert_eq!(text.replace("\r\n", " "), rows);
    let has_key = |args| sandbox.ls(args).text().contains(r#""extension":"gz""#);
    assert!(has_key("--json --fields=+extension a.d") && !has_key("--json a.d"));
}

#[test]
fn a_path_is_that_of_json_in_every_view() {
    let sandbox = Sandbox::new();
    sandbox.files("-top/deep", &["file"]);
    // So many lines are rendered on several threads.
    sandbox.files("many", fixtures::numbered("f", 30_000));
    // The first reading changes the access times, which JSON shows.
    sandbox.ls("-R").run();
    for view in [
        "./-top",
        "-R -- -top",
        "--tree -- -top",
        "--flat -- -top",
        "--usage -- -top",
        "--absolute -d many",
        "many",
    ] {
        let json = sandbox.ls(&format!("--json {view}")).text();
        let mut want: Vec<_> = json
            .lines()
            .map(|line| line.split('"').nth(3).unwrap())
            .collect();
        want.sort_unstable();
        for format in ["--csv", "-l"] {
            let ls = sandbox.ls(&format!("{format} --fields=path {view}"));
            let text = ls.env("LSR_PROCESSORS", "4").text();
            let is_row = |line: &&str| line.contains('/') && !line.ends_with(':');
            let mut got: Vec<_> = text.lines().filter(is_row).collect();
            got.sort_unstable();
            // A tree has a row for its root.
            got.retain(|&path| !(view.starts_with("--tree") && path == "./-top"));
            assert_eq!(got, want, "{format} {view}");
        }
    }
    sandbox.file("=sum", 0);
    assert_eq!(
        sandbox.ls("--csv --fields=path =sum").text(),
        "path\r\n./=sum\r\n"
    );
}

#[test]
fn the_target_of_a_link_ends_a_record() {
    let sandbox = sample();
    sandbox.link("link", "data");
    sandbox.link("odd", "=1\x1b");
    let text = sandbox.ls("--csv data link").text();
    let ends: Vec<_> = text
        .lines()
        .map(|line| line.splitn(7, ',').last().unwrap())
        .collect();
    assert_eq!(ends, ["name,target", "data,", "link,data"]);
    for (args, want) in [
        ("--csv --fields=target odd", "target\r\n'=1\x1b\r\n"),
        ("--fields=target odd", "=1\x1b\n"),
        ("--fields=target -q odd", "=1?\n"),
    ] {
        assert_eq!(sandbox.ls(args).text(), want, "{args}");
    }
}
