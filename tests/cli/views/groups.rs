//! `--by`.

use serde_json::json;

use super::json::entries;
use crate::env::{Ls, Sandbox, require};

/// Each group as `name files size`.
fn groups(ls: Ls) -> String {
    let rows = entries(&ls.args(["--json"]).text());
    let row = |row: &serde_json::Value| {
        format!(
            "{} {} {}",
            row["name"].as_str().unwrap(),
            row["files"],
            row["size"]
        )
    };
    rows.iter().map(row).collect::<Vec<_>>().join(", ")
}

fn media() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, size) in [
        ("a/one.JPG", 10_000),
        ("b/two.jpg", 20_000),
        ("b/film.mp4", 90_000),
        (".hidden", 5000),
        ("a/c/main.rs", 1),
    ] {
        sandbox.write(name, vec![1; size]);
        sandbox.set_time(name, Sandbox::MOMENT, 0);
    }
    sandbox.sh("ln b/film.mp4 a/again.webm");
    sandbox
}

#[test]
fn groups_add_up_to_the_total_with_each_file_once() {
    let sandbox = media();
    let all = ".mp4 1 90000, .jpg 2 30000, none 1 5000, .rs 1 1";
    for operands in ["", ". a", "a/c a b b .hidden b/two.jpg", "-L"] {
        assert_eq!(
            groups(sandbox.ls(&format!("--by=extension {operands}"))),
            all,
            "{operands}"
        );
    }
    assert_eq!(
        groups(sandbox.ls("--by=kind")),
        "video 1 90000, image 2 30000, other 1 5000, source 1 1"
    );
    assert_eq!(
        groups(sandbox.ls("--by=ext --limit=1 --smaller=15K")),
        ".jpg 1 10000"
    );
    assert_eq!(
        groups(sandbox.ls("--by=ext --usage=files --limit=1")),
        ".jpg 2 30000"
    );
    let text = sandbox.ls("--by=extension --block-size=1").text();
    let numbers: Vec<u64> = text
        .lines()
        .map(|line| line.split_whitespace().next().unwrap().parse().unwrap())
        .collect();
    assert_eq!(numbers[..4].iter().sum::<u64>(), numbers[4]);
    assert!(text.lines().nth(1).unwrap().ends_with(" 2 .jpg"), "{text}");
    let csv = sandbox.ls("--by=kind --csv --type=file --name=*.rs").text();
    assert!(
        csv.starts_with("usage,share,files,name\r\n") && csv.ends_with(",100,1,source\r\n"),
        "{csv}"
    );
}

#[test]
fn years_are_in_their_order_and_in_the_user_s_zone() {
    let sandbox = media();
    // An hour before 2020, in UTC.
    sandbox.set_time("a/c/main.rs", 1_577_833_200, 0);
    assert_eq!(groups(sandbox.ls("--by=year")), "2019 1 1, 2020 4 125000");
    assert_eq!(
        groups(sandbox.ls("--by=year").env("TZ", "EAST-2")),
        "2020 5 125001"
    );
    assert_eq!(
        groups(sandbox.ls("--by=year -S")),
        "2020 4 125000, 2019 1 1"
    );
}

#[test]
fn owners_have_their_names_or_numbers() {
    require!(Root);
    let sandbox = media();
    sandbox.sh("chown 54321:0 b/two.jpg");
    assert_eq!(
        groups(sandbox.ls("--by=owner")),
        "root 4 105001, 54321 1 20000"
    );
    assert_eq!(groups(sandbox.ls("--by=group")), "root 5 125001");
    assert!(sandbox.ls("--by=owner -n").text().contains(" 4 0\n"));
    let row = &entries(&sandbox.ls("--by=owner --owner=? --json").text())[0];
    assert_eq!(
        *row,
        json!({"name": "54321", "usage": 20480, "files": 1, "size": 20000})
    );
}

#[test]
fn a_view_of_files_is_refused_if_typed_and_gives_way_if_stored() {
    let sandbox = media();
    let shown = |stored| {
        sandbox
            .ls("--by=kind")
            .named("lsr")
            .env("LSR_OPTIONS", stored)
            .on_terminal(80)
            .text()
    };
    let rows = |text: String| text.split(" total").next().unwrap().to_owned();
    for view in [
        "--tree",
        "--flat",
        "--fit",
        "--depth=1",
        "--summary",
        "--fields=+user",
    ] {
        let output = sandbox.ls("--by=kind").args([view]).run();
        assert!(
            output.status == 2 && output.errors().contains("incompatible"),
            "{view}"
        );
        assert_eq!(rows(shown(view)), rows(shown("")), "{view}");
    }
    assert_eq!(
        rows(shown("-lt --git --icons --hyperlink")),
        rows(shown(""))
    );
}
