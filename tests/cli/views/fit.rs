//! `--fit`, beside the whole tree.

use super::json::entries;
use super::woods;
use crate::env::{Sandbox, fixtures, require};

/// The depth of each row, and its text.
fn rows(drawn: &str) -> Vec<(usize, &str)> {
    let split = |line| {
        let text = str::trim_start_matches(line, ['|', '`', '-', ' ']);
        ((str::len(line) - text.len()) / 4, text)
    };
    drawn.lines().map(split).collect()
}

#[test]
fn every_height_is_filled_and_every_count_is_right() {
    let sandbox = woods();
    for height in (1..40).chain(130..137) {
        let drawn = sandbox.ls(&format!("--fit={height}")).text();
        let rows = rows(&drawn);
        assert!((height - 1..=height).contains(&rows.len()), "{drawn}");
        let mut branch: Vec<(&str, usize)> = Vec::new();
        for (depth, text) in rows {
            branch.truncate(depth);
            if let Some(count) = text.strip_prefix("... ") {
                let path: std::path::PathBuf = branch.iter().map(|(name, _)| name).collect();
                let all = sandbox.path(path).read_dir().unwrap().count();
                assert_eq!(
                    count,
                    format!("{} more", all - branch[depth - 1].1),
                    "{drawn}"
                );
            } else if let Some((_, shown)) = branch.last_mut() {
                *shown += 1;
            }
            branch.push((text, 0));
        }
    }
}

#[test]
fn a_tree_that_just_fits_is_the_tree() {
    let sandbox = woods();
    sandbox.dir("d3/zero");
    for args in [
        "",
        "-l --header",
        "-Sr",
        "--depth=2 --only-files",
        "--summary",
        "--usage",
        "--usage -r",
        "--limit=2",
        "d0 d1",
    ] {
        let tree = sandbox
            .ls(&format!("--tree {args}"))
            .on_terminal(200)
            .text();
        let height = tree.lines().count();
        let fit = |height| {
            sandbox
                .ls(&format!("--fit={height} {args}"))
                .on_terminal(200)
                .text()
        };
        assert_eq!(fit(height), tree, "{args}");
        assert!(fit(height - 1).lines().count() < height, "{args}");
    }
}

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for package in fixtures::numbered("modules/p", 200) {
        sandbox.file(format!("{package}/index"), 0);
    }
    sandbox.files("src/deep/deeper", ["one", "two"]);
    sandbox
}

#[test]
fn rows_are_shared_by_what_each_directory_holds() {
    let sandbox = Sandbox::new();
    for (name, count) in [("aux", 4), ("doc", 6), ("src", 190), ("tests", 800)] {
        sandbox.files(name, fixtures::numbered(&name[..1], count));
    }
    let shares = |height| {
        let drawn = sandbox.ls(&format!("--fit={height}")).text();
        ["a0", "d0", "s0", "t0"].map(|start| drawn.matches(start).count())
    };
    assert_eq!(shares(9), [0, 0, 1, 1]);
    let [aux, doc, src, tests] = shares(40);
    assert!(
        0 < aux && aux <= doc && doc < src && src < tests,
        "{:?}",
        shares(40)
    );
}

#[test]
fn only_what_can_be_shown_is_read() {
    require!(Strace);
    let trace = project().ls("--fit=12").trace();
    let opened = |name: &str| {
        let is_it = |call: &&str| call.contains("O_DIRECTORY") && call.contains(name);
        trace.lines().filter(is_it).count()
    };
    assert_eq!([opened("modules\""), opened("\"p")], [1, 0], "{trace}");
}

#[test]
fn a_closed_directory_is_marked_only_on_a_terminal() {
    let sandbox = project();
    assert_eq!(sandbox.ls("--fit=3").text(), ".\n|-- modules\n`-- src\n");
    assert_eq!(
        sandbox.ls("--fit=3").on_terminal(80).text(),
        ".\n|-- modules ... 200\n`-- src/deep/deeper ... 2\n"
    );
}

#[test]
fn usage_gives_the_rows_to_the_largest() {
    let sandbox = project();
    sandbox.write("src/deep/deeper/large", vec![1; 4 << 20]);
    let listed = entries(&sandbox.ls("--usage --fit=7 --json").run().text());
    let names: Vec<_> = listed.iter().map(|entry| &entry["name"]).collect();
    assert_eq!(names, ["src", "modules", "deep", "deeper", "large"]);
}
