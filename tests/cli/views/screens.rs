//! lsr's own views on screens of every size.

use fastrand::Rng;

use super::{introduce_to_git, with_git, without_escapes};
use crate::env::{Ls, Sandbox, require, setting};

const LONG: &str =
    "a_very_long_title_about_consensus_in_partially_synchronous_networks_camera_ready_2026.pdf";

fn screen(ls: Ls, columns: u16) -> String {
    without_escapes(
        &ls.named("lsr")
            .locale("C.UTF-8")
            .on_terminal(columns)
            .run()
            .text(),
    )
}

/// The wide characters of these tests are all in this range.
fn width(line: &str) -> usize {
    line.chars()
        .map(|letter| {
            1 + usize::from(
                matches!(letter, '\u{3000}'..='\u{9fff}' | '\u{1f300}'..='\u{1faff}' | '⏳'),
            )
        })
        .sum()
}

fn widest(text: &str) -> usize {
    text.lines().map(width).max().unwrap_or(0)
}

#[test]
fn the_bar_shrinks_before_a_name_loses_its_middle() {
    let sandbox = Sandbox::new();
    sandbox.write(LONG, [1; 9000]);
    let row = |columns| {
        screen(sandbox.ls("--usage").args([LONG]), columns)
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert!(
        row(110).ends_with(LONG) && width(&row(110)) == 110,
        "{}",
        row(110)
    );
    assert!(
        row(60).ends_with("2026.pdf") && row(60).contains('…') && width(&row(60)) == 60,
        "{}",
        row(60)
    );
    assert!(sandbox.ls("--usage -w40").text().contains(LONG));
}

#[test]
fn a_long_target_or_name_costs_the_other_rows_nothing() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b"]);
    // Owners are numbers here, because a long name would rightly lose its column.
    let usual = screen(sandbox.ls("-n --pretty"), 70);
    let usual = usual.lines().nth(1).unwrap();
    for name in ["l1", "l2", "l3"] {
        sandbox.link(name, format!("/usr/share/{LONG}"));
    }
    let with_links = screen(sandbox.ls("-n --pretty"), 70);
    let words = |line: &str| line.split_whitespace().count();
    assert!(
        widest(&with_links) == 70 && words(with_links.lines().nth(1).unwrap()) == words(usual),
        "{with_links}"
    );
    let name = &LONG[30..];
    sandbox.file(name, 0);
    let with_name = screen(sandbox.ls("-n --pretty"), 70);
    assert!(
        with_name.contains(name) && words(with_name.lines().nth(1).unwrap()) == words(usual),
        "{with_name}"
    );
}

#[test]
fn shorten_keeps_a_grid_and_a_table() {
    let sandbox = Sandbox::new();
    sandbox.files("", crate::env::fixtures::numbered("file", 40));
    sandbox.file(LONG, 0);
    assert_eq!(screen(sandbox.ls(""), 100).lines().count(), 41);
    let grid = screen(sandbox.ls("--shorten"), 100);
    assert!(
        grid.lines().count() < 8 && grid.contains("a_very_long_titl…026.pdf  file"),
        "{grid}"
    );
    assert_eq!(widest(&screen(sandbox.ls("-l --shorten"), 70)), 70);
    assert!(sandbox.ls("-C --shorten").text().contains(LONG));
}

#[test]
fn long_rows_stand_side_by_side_where_there_is_room() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "bb", "c"]);
    let ls = || sandbox.ls("--fields=octal,name --grid --header");
    assert_eq!(
        screen(ls(), 30),
        "Mode Name    Mode Name\n0644 a       0644 c\n0644 bb\n"
    );
    assert_eq!(screen(ls(), 20), "Mode Name\n0644 a\n0644 bb\n0644 c\n");
    assert_eq!(ls().text(), screen(ls(), 20));
}

#[test]
fn always_gives_a_pipe_the_look_of_a_terminal() {
    let sandbox = super::woods();
    sandbox.file(LONG, 5000);
    sandbox.link("with space", LONG);
    for view in [
        "",
        "-l",
        "-l --fit",
        "--flat --limit=3 -F",
        "--classify=auto --hyperlink=auto",
    ] {
        let ls = || {
            sandbox
                .ls(view)
                .named("lsr")
                .locale("C.UTF-8")
                .env("LSR_OPTIONS", "-r")
        };
        let terminal = ls().args(["--pretty"]).on_terminal(56).text();
        let piped = || ls().args(["--pretty=always"]).env("LINES", "24");
        assert_eq!(piped().env("COLUMNS", "56").text(), terminal, "{view}");
        assert_eq!(
            piped().env("COLUMNS", "9").args(["-w56"]).text(),
            terminal,
            "{view}"
        );
        let preview = piped()
            .args(["-w9"])
            .env("LINES", "9")
            .env("FZF_PREVIEW_COLUMNS", "56");
        assert_eq!(
            preview.env("FZF_PREVIEW_LINES", "24").text(),
            terminal,
            "{view}"
        );
    }
}

#[test]
fn a_bar_shows_only_its_own_row_s_share() {
    let sandbox = Sandbox::new();
    for (path, kibibytes) in [("a/x", 1500), ("a/y", 500), ("b", 2000)] {
        sandbox.write(path, vec![1; kibibytes << 10]);
    }
    sandbox.sh("mkdir c d e; sync -f .");
    let drawn = screen(
        sandbox.ls("--usage --tree --fields=bar,name --fields=-usage,-share"),
        80,
    );
    let rows = [
        "                     .",
        "██████████           ├── a",
        "███████▌             │   ├── x",
        "██▌                  │   └── y",
        "██████████           ├── b",
        "                     └── … 3 more",
    ];
    assert_eq!(drawn.lines().take(6).collect::<Vec<_>>(), rows);
    assert_eq!(
        screen(sandbox.ls("--usage --tree"), 80)
            .matches("4.0M")
            .count(),
        1
    );
    assert_eq!(
        screen(sandbox.ls("--usage --limit=9"), 80).lines().count(),
        6
    );
    assert_eq!(sandbox.ls("--usage").text().lines().count(), 6);
}

#[test]
fn one_short_link_does_not_wrap() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b", "c", "d", "e", "f"]);
    sandbox.link("broken", "nowhere");
    for columns in 40..60 {
        let shown = screen(sandbox.ls("-l --pretty"), columns);
        assert!(
            widest(&shown) <= columns.into() && shown.contains("broken -> nowhere"),
            "{shown}"
        );
    }
}

fn random_tree(sandbox: &Sandbox, random: &mut Rng) {
    let words = [
        "a",
        "src",
        "two words",
        "東京旅行の写真",
        "it's",
        &LONG[..40],
        "x.tar.gz",
        "new\nline",
    ];
    let mut directories = vec![String::from(".")];
    for number in 0..random.usize(1..120) {
        let parent = directories
            [random.usize(directories.len().saturating_sub(3)..directories.len())]
        .clone();
        let name: String = (0..random.choice([1, 1, 1, 4]).unwrap())
            .map(|_| random.choice(words).unwrap())
            .collect();
        let path = format!("{parent}/{name}{number}");
        match random.u8(..8) {
            0 | 1 => {
                sandbox.dir(&path);
                directories.push(path);
            }
            2 => sandbox.link(&path, LONG.repeat(random.usize(1..3))),
            _ => sandbox.write(&path, vec![1; 1 << random.u8(..17)]),
        }
    }
}

#[test]
fn no_view_that_promises_to_fit_overflows_any_screen() {
    require!(Program("git"));
    let fitted = [
        "--fit",
        "--fit -l",
        "--usage --fit",
        "--usage=files --fit",
        "--fit --git-log",
    ];
    let unwrapped = [
        "--newest --shorten",
        "--largest --shorten",
        "--usage",
        "--usage --tree",
        "--usage --flat",
        "--by=extension",
        "--shorten",
        "-l --shorten",
        "-x --shorten",
        "-l --grid --shorten",
        "--tree --shorten",
        "-R --shorten",
        "--flat --git-log --shorten",
        "--tree --git-changed --fields=diff,name --shorten",
    ];
    let extras = [
        "--no-icons",
        "--icon-theme=unicode",
        "--git",
        "-F",
        "--sequences",
        "--summary",
        "--header",
        "-A",
        "--limit=4",
    ];
    let first = setting("LSR_SEED").unwrap_or(1);
    for seed in first..first + setting("LSR_RUNS").unwrap_or(600).div_ceil(50) {
        let mut random = Rng::with_seed(seed);
        let sandbox = Sandbox::new();
        random_tree(&sandbox, &mut random);
        introduce_to_git(&sandbox);
        sandbox.sh(&format!(
            "git init -q; git add .; git commit -q --allow-empty -m {LONG}; touch fresh"
        ));
        for view in fitted.iter().chain(&unwrapped) {
            let (columns, rows) = (random.usize(40..170), random.usize(10..60));
            let is_sensible = |extra: &&str| match *extra {
                "--git" | "--sequences" | "--summary" if view.starts_with("--by") => false,
                "--summary" | "--header" => view.contains("--fit") || !fitted.contains(view),
                _ => true,
            };
            let more: Vec<_> = extras
                .into_iter()
                .filter(|extra| random.u8(..4) == 0 && is_sensible(extra))
                .collect();
            let ls = with_git(&sandbox, view)
                .named("lsr")
                .locale("C.UTF-8")
                .args(more)
                .args(["--pretty=always"]);
            let ls = ls
                .env("COLUMNS", columns.to_string())
                .env("LINES", rows.to_string());
            let shown = without_escapes(&ls.run().text());
            let is_low = !fitted.contains(view) || shown.lines().count() <= rows;
            assert!(
                widest(&shown) <= columns && is_low,
                "seed {seed}: {ls}\n{shown}"
            );
        }
    }
}

#[test]
fn a_subject_gives_way_before_a_name_or_a_branch() {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    for name in ["src/main.rs", "src/util/x/y", "src/util/h.rs", "README.md"] {
        sandbox.write(name, [1; 9000]);
    }
    introduce_to_git(&sandbox);
    sandbox.sh(&format!(
        "git init -q; git add .; GIT_COMMITTER_DATE=2001-01-01T00:00Z git commit -qm {LONG}"
    ));
    for columns in [60, 70, 80] {
        let shown = |view| {
            screen(
                with_git(&sandbox, view).args(["--git-log", "--exclude=.git"]),
                columns,
            )
        };
        assert!(
            shown("--fit").contains("        └── x/y ")
                || shown("--fit").contains("            └── y "),
            "{}",
            shown("--fit")
        );
        assert!(
            shown("--usage").contains(" README.md "),
            "{}",
            shown("--usage")
        );
        let table = shown("-l --pretty --no-icons");
        let starts: Vec<_> = table
            .lines()
            .filter_map(|line| line.find(" ago "))
            .collect();
        assert!(starts.len() == 2 && starts[0] == starts[1], "{table}");
    }
}

#[test]
fn a_hyperlink_holds_the_whole_ellipsis() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a b.txt", "c d"]);
    for columns in 1..9 {
        let ls = sandbox.ls("--shorten --hyperlink").locale("C.UTF-8");
        let shown = String::from_utf8(ls.on_terminal(columns).run().stdout).unwrap();
        assert!(shown.contains('…'), "{shown:?}");
    }
}

#[test]
fn shortened_names_stay_apart_in_every_layout() {
    let sandbox = Sandbox::new();
    let name = |region| {
        format!("quarterly-report-on-the-sales-of-the-{region}-region-for-the-whole-year-final")
    };
    // In a tree, other long names come between the two.
    let inside = |region| format!("{}/{}", name("north"), name(region));
    for path in [inside("east"), inside("west"), name("south")] {
        sandbox.write(path, [1; 9000]);
    }
    for view in [
        "-R1",
        "-RC",
        "-Rm",
        "-Rl",
        "--tree",
        "--fit",
        "--flat",
        "--usage --tree",
    ] {
        let shown = screen(sandbox.ls(view).args(["--shorten"]), 40);
        let rows = Vec::from_iter(shown.lines().filter(|line| !line.ends_with(':')));
        for region in ["north", "south", "east", "west"] {
            assert!(rows.concat().contains(region), "{view}: {shown}");
        }
        assert!(widest(&shown) <= 40, "{view}: {shown}");
    }
}
