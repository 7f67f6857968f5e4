//! Additions to the long format, filters by type, and `--pretty`.

use std::time::{SystemTime, UNIX_EPOCH};

use super::without_escapes;
use crate::env::{Sandbox, fixtures, require};

fn kinds() -> Sandbox {
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    sandbox
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[test]
fn header_names_the_columns_that_are_shown() {
    let sandbox = kinds();
    for (args, titles) in [
        (
            "-l kinds",
            "Permissions Links User Group Size Modified Name",
        ),
        ("-go kinds", "Permissions Links Size Modified Name"),
    ] {
        let plain = sandbox.ls(args).text();
        let headed = sandbox.ls(args).args(["--header"]).text();
        let mut lines: Vec<_> = headed.lines().collect();
        let header = lines.remove(1);
        assert_eq!(words(header), words(titles));
        assert!(
            lines
                .iter()
                .map(|line| words(line))
                .eq(plain.lines().map(words)),
            "{headed}"
        );
        let row = lines.iter().find(|row| row.ends_with(" setuid")).unwrap();
        assert_eq!(header.find("Name"), row.find("setuid"), "{headed}");
        assert_eq!(header.find("Modified"), row.find("Mar"), "{headed}");
    }
    assert_eq!(
        sandbox.ls("--header kinds").text(),
        sandbox.ls("kinds").text()
    );
}

#[test]
fn octal_permissions_agree_with_stat() {
    require!(Program("stat"));
    let sandbox = kinds();
    let modes = sandbox.sh("stat -c %04a kinds/*");
    let plain = sandbox.ls("-l kinds").text();
    let (total, rows) = plain.split_once('\n').unwrap();
    let rows: String = modes
        .lines()
        .zip(rows.lines())
        .map(|(mode, row)| format!("{mode} {row}\n"))
        .collect();
    assert_eq!(
        sandbox.ls("-l --octal-permissions kinds").text(),
        format!("{total}\n{rows}")
    );
}

#[test]
fn only_dirs_and_only_files() {
    let sandbox = Sandbox::new();
    for path in ["a", "dir/b", "dir/sub/c", ".hidden/d", "z"] {
        sandbox.file(path, 0);
    }
    assert_eq!(sandbox.ls("--only-dirs -A").text(), ".hidden\ndir\n");
    assert_eq!(
        sandbox.ls("--only-dirs -R").text(),
        ".:\ndir\n\n./dir:\nsub\n\n./dir/sub:\n"
    );
    assert_eq!(sandbox.ls("--only-files -a").text(), "a\nz\n");
    assert_eq!(sandbox.ls("--only-files dir").text(), "b\n");
}

#[test]
fn relative_times() {
    const HOUR: i64 = 3600;
    let sandbox = Sandbox::new();
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs() as i64;
    // A little past each round figure, so that rounding and truncating agree.
    let ages = [
        (HOUR + 60, "1 hour ago"),
        (3 * HOUR + 60, "3 hours ago"),
        (5 * 24 * HOUR + 60, "5 days ago"),
        (3 * 366 * 24 * HOUR, "3 years ago"),
        (-49 * HOUR, "in 2 days"),
    ];
    for (index, (age, _)) in ages.iter().enumerate() {
        sandbox.file(format!("f{index}"), 0);
        sandbox.set_time(format!("f{index}"), now - age, 0);
    }
    let listing = sandbox.ls("-go --time-style=relative").text();
    let rows: Vec<_> = listing.lines().skip(1).collect();
    assert_eq!(
        rows.iter()
            .map(|row| words(row)[3..6].join(" "))
            .collect::<Vec<_>>(),
        ages.map(|(_, text)| text)
    );
    assert!(
        rows.iter().all(|row| row.len() == rows[0].len()),
        "the names are not aligned:\n{listing}"
    );
}

#[test]
fn coloured_columns_add_only_colour() {
    let sandbox = kinds();
    for args in [
        "-l",
        "-lhis",
        "-l --header --octal-permissions",
        "-l --tree",
    ] {
        let ls = sandbox.ls(args).args(["kinds"]);
        let painted = ls.clone().args(["--color", "--color-columns"]).text();
        assert_eq!(without_escapes(&painted), ls.text(), "{args}");
        let row = painted
            .lines()
            .find(|row| row.contains("plain") && !row.contains("->"))
            .unwrap();
        assert!(row.matches("\x1b[").count() >= 4, "{args}: {row:?}");
    }
}

#[test]
fn color_never_turns_coloured_columns_off() {
    let sandbox = kinds();
    let ls = sandbox
        .ls("-l --color-columns --color=never kinds")
        .on_terminal(80);
    assert!(!ls.text().contains('\x1b'));
}

#[test]
fn a_bad_entry_in_lsr_colors_is_named() {
    let sandbox = kinds();
    let ls = sandbox.ls("-l --color --color-columns kinds");
    for entry in ["nonsense=31", "nonsense"] {
        let output = ls.clone().env("LSR_COLORS", entry).output();
        assert!(
            output.errors().contains("LSR_COLORS") && output.errors().contains("nonsense"),
            "{output:?}"
        );
        assert_eq!((output.status, output.stdout), (0, ls.text().into_bytes()));
    }
    // Without the option the variable is not read.
    assert_eq!(
        sandbox.ls("-l kinds").env("LSR_COLORS", "nonsense").text(),
        sandbox.ls("-l kinds").text()
    );
}

#[test]
fn in_a_pipe_pretty_is_short_for_four_options() {
    let sandbox = kinds();
    let ls = |args| {
        sandbox
            .ls(args)
            .args(["-l", "kinds"])
            .named("lsr")
            .locale("C.UTF-8")
    };
    let short = ls("--pretty");
    let long = ls("--icons=auto --color-columns -h --group-directories-first");
    assert_eq!(short.text(), long.text());
    assert_ne!(short.text(), ls("").text());
}
