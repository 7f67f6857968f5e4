//! `--sequences`.

use serde_json::json;

use super::json::entries;
use super::{introduce_to_git, with_git, without_escapes};
use crate::env::{Sandbox, require};

const LABEL: &str = "shot_[0001-0003,0005].exr";

fn shots() -> Sandbox {
    let sandbox = Sandbox::new();
    for number in [1, 2, 3, 5] {
        let name = format!("d/shot_{number:04}.exr");
        sandbox.write(&name, "12345");
        sandbox.set_time(&name, 86_400 * (9 - number), 0);
    }
    sandbox.files("d", ["v1", "v2"]);
    (1..=3).for_each(|number| sandbox.dir(format!("d/take{number}")));
    sandbox
}

#[test]
fn files_fold_in_every_view_and_directories_in_none() {
    let sandbox = shots();
    let ls = |args| sandbox.ls(args).args(["--sequences"]).text();
    assert_eq!(ls("d"), format!("{LABEL}\ntake1\ntake2\ntake3\nv1\nv2\n"));
    for view in [
        "-C d",
        "-U d",
        "-R",
        "--tree",
        "--fit",
        "--flat",
        "--flat -U",
        "--flat -l --limit=2",
        "--usage d",
        "--usage --fit",
        "--largest=1",
        "--csv d",
    ] {
        assert!(
            ls(view).contains(LABEL) && !ls(view).contains("shot_0"),
            "{view}: {}",
            ls(view)
        );
    }
    assert_eq!(
        ls("d/shot_0005.exr d/shot_0001.exr d/shot_0002.exr"),
        "d/shot_[0001-0002,0005].exr\n"
    );
    assert_eq!(ls("--name=*[235].exr d"), "shot_[0002-0003,0005].exr\n");
    assert!(ls("-l --summary d").ends_with("3 directories, 6 files, 20 bytes\n"));
    let usage = |args| {
        entries(&sandbox.ls(args).text())[0]["usage"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        usage("--usage --json --sequences d"),
        4 * usage("--usage --json d/shot_0001.exr")
    );
}

#[test]
fn a_row_has_the_sum_the_latest_time_and_what_differs() {
    let sandbox = shots();
    let ls = |args| {
        sandbox
            .ls(args)
            .args(["--sequences", "--name=shot*", "--time-style=+%F", "d"])
            .text()
    };
    assert!(
        ls("-go").ends_with(&format!(" 1 20 1970-01-09 {LABEL} (4 files, 1 missing)\n")),
        "{}",
        ls("-go")
    );
    sandbox.chmod("d/shot_0002.exr", 0o600);
    assert_eq!(
        ls("--fields=inode,octal,links,count,missing,name").trim_start(),
        format!("* mixed 1 4 1 {LABEL}\n")
    );
    assert_eq!(
        ls("--csv --fields=octal,size,name"),
        format!("octal,size,count,missing,name\r\nmixed,20,4,1,\"{LABEL}\"\r\n")
    );
    let row = &entries(&ls("--json"))[0];
    assert_eq!(
        row["sequence"],
        json!({"first": 1, "last": 5, "count": 4, "missing": [[4, 4]]})
    );
    assert_eq!(
        json!([
            row["size"],
            row["mode"],
            row["inode"],
            row["links"],
            row["mtime_epoch"]
        ]),
        json!([20, null, null, 1, 86_400 * 8])
    );
}

#[test]
fn flaws_stand_out_on_a_terminal_and_many_gaps_are_cut() {
    let sandbox = Sandbox::new();
    (1..=4).for_each(|number| sandbox.write(format!("full/{number}.log"), "x"));
    let screen = |args| {
        sandbox
            .ls(args)
            .named("lsr")
            .args(["--sequences"])
            .locale("C.UTF-8")
            .on_terminal(80)
            .text()
    };
    assert_eq!(screen("full").trim(), "[1-4].log");
    sandbox.write("full/3.log", "");
    assert!(screen("full").contains("\x1b[31m[1-4]"));
    assert_eq!(
        without_escapes(&screen("-1 full")).trim(),
        "[1-4].log (1 empty: 3)"
    );
    sandbox.files(
        "odd",
        (0..2000).map(|number| format!("f{}.png", 2 * number - usize::from(number % 4 == 1))),
    );
    for view in [
        "odd",
        "-1 odd",
        // Without the owners, whose names can be of any width.
        "-og odd",
        "-og --pretty odd",
        "--tree odd",
        "--usage odd",
        "-m odd",
    ] {
        let shown = without_escapes(&screen(view));
        assert!(
            shown.lines().all(|line| line.chars().count() <= 80) && shown.contains(",…,3998].png"),
            "{view}: {shown}"
        );
    }
    assert!(sandbox.ls("--sequences odd").text().contains(",2000-2001,"));
}

#[test]
fn no_row_wraps_in_a_narrow_pane() {
    let sandbox = Sandbox::new();
    let stem = "the_second_act_of_a_very_long_film_beauty_pass_v003";
    for number in (1..=20).filter(|&number| number != 7) {
        sandbox.write(format!("d/{stem}.{number:04}.exr"), "x");
        sandbox.write(format!("d/shot_{number:04}.exr"), "x");
    }
    for view in [
        "",
        "-s",
        "-1",
        "-m",
        "-l",
        "-l --pretty",
        "--tree",
        "-l --tree",
        "--flat",
        "--usage",
    ] {
        for columns in [40, 50, 80] {
            let ls = sandbox
                .ls(view)
                .args(["--sequences", "d"])
                .locale("C.UTF-8");
            let shown = without_escapes(&ls.on_terminal(columns).text());
            let fits = |line: &str| line.chars().count() <= columns.into();
            assert!(shown.lines().all(fits), "{view} at {columns}: {shown}");
            if columns > 40 {
                assert_eq!(
                    shown.matches("0020].exr").count(),
                    2,
                    "{view} at {columns}: {shown}"
                );
            }
        }
    }
    let shown = sandbox.ls("-l --sequences d").on_terminal(50).text();
    assert!(
        without_escapes(&shown).contains("shot_[0001-0006,0008-0020].exr (1 missing)"),
        "{shown}"
    );
    assert!(sandbox.ls("-l --sequences d").text().contains(stem));
}

#[test]
fn json_says_what_the_numbers_count() {
    let sandbox = Sandbox::new();
    sandbox.sh("touch a1 a3 a5 a11 b2024-01-31 b2024-02-01 b2024-02-03 c091502 c134410 c181133");
    let listed = entries(&sandbox.ls("--sequences --json").text());
    assert_eq!(
        json!(Vec::from_iter(listed.iter().map(|row| &row["sequence"]))),
        json!([
            {"first": 1, "last": 11, "count": 4, "step": 2, "missing": [[7, 9]]},
            {"first": 20_240_131, "last": 20_240_203, "count": 3, "unit": "day", "missing": [[20_240_202, 20_240_202]]},
            {"first": 91_502, "last": 181_133, "count": 3, "step": null, "missing": []},
        ])
    );
    assert_eq!(
        sandbox.ls("--sequences --fields=missing,name").text(),
        "2 a[1-5x2,11]\n1 b[2024-01-31..2024-02-01,2024-02-03]\n0 c[091502,134410,181133]\n"
    );
}

#[test]
fn a_file_that_a_filter_hid_is_not_missing() {
    let sandbox = Sandbox::new();
    sandbox.files("d", [1, 2, 4, 6, 7].map(|number| format!("f{number}")));
    sandbox.write("d/f3", "large");
    for filter in [
        "--smaller=1",
        "--exclude=f3",
        "-If3",
        "--name=f[!3]",
        "--match=f[!3]",
    ] {
        for view in [
            "d",
            "--tree",
            "--flat",
            "--usage d",
            "--usage --tree",
            "--usage --flat",
            "--prune -R",
        ] {
            let ls = sandbox.ls(view).args([filter, "--sequences", "--json"]);
            let listed = entries(&ls.text());
            let row = listed.iter().find(|row| row["sequence"]["count"] == 5);
            assert_eq!(
                row.unwrap_or(&json!(null))["sequence"]["missing"],
                json!([[5, 5]]),
                "{filter} {view}"
            );
        }
    }
    require!(Strace);
    let trace = sandbox.ls("--sequences -l --exclude=f3 d").trace();
    assert!(
        trace.contains("\"f4\"") && !trace.contains("\"f3\""),
        "{trace}"
    );
}

#[test]
fn git_speaks_of_the_members() {
    require!(Program("git"));
    let sandbox = shots();
    introduce_to_git(&sandbox);
    sandbox.sh("git init -q; git add .; git commit -qm First; echo >>d/shot_0002.exr; git commit -qam Second; echo more >>d/shot_0003.exr");
    for view in ["--tree", "d"] {
        let shown = with_git(&sandbox, view)
            .args(["--sequences", "--fields=git,diff,name,subject"])
            .text();
        let row = shown.lines().find(|line| line.contains(LABEL)).unwrap();
        assert!(
            row.starts_with("*  +1 -1") && row.ends_with("Second"),
            "{shown}"
        );
    }
}

#[test]
fn a_file_with_three_names_counts_once_and_one_attribute_shows() {
    let sandbox = Sandbox::new();
    sandbox.write("f1", "12345");
    sandbox.sh("ln f1 f2; ln f1 f3; echo >f4");
    assert_eq!(
        sandbox.ls("--sequences --fields=size,name").text(),
        "6 f[1-4]\n"
    );
    require!(That(
        "user attributes",
        sandbox.set_attribute("f4", "user.a", b"b")
    ));
    assert_eq!(
        sandbox.ls("--sequences --extended").text(),
        "f[1-4]\n  mixed attributes\n"
    );
}
