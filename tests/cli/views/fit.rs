//! `--fit`, beside the whole tree.

use super::json::entries;
use super::{introduce_to_git, with_git, woods};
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
        let mut branch: Vec<(&str, Vec<&str>)> = Vec::new();
        for (depth, text) in rows {
            branch.truncate(depth);
            if let Some(count) = text.strip_prefix("... ") {
                let path: std::path::PathBuf = branch.iter().map(|(name, _)| name).collect();
                let entries = sandbox.path(path).read_dir().unwrap().map(Result::unwrap);
                let shown = &branch[depth - 1].1;
                let left_out =
                    entries.filter(|entry| !shown.iter().any(|name| entry.file_name() == *name));
                let (directories, files): (Vec<_>, Vec<_>) =
                    left_out.partition(|entry| entry.file_type().unwrap().is_dir());
                let noun = |count, [one, several]: [&'static str; 2]| {
                    if count == 1 { one } else { several }
                };
                let (directories, files) = (directories.len(), files.len());
                let nouns = [
                    noun(directories, ["directory", "directories"]),
                    noun(files, ["file", "files"]),
                ];
                let want = match (directories, files) {
                    (0, _) => format!("{files} more {}", nouns[1]),
                    (_, 0) => format!("{directories} more {}", nouns[0]),
                    _ => format!(
                        "{} more ({directories} {}, {files} {})",
                        directories + files,
                        nouns[0],
                        nouns[1]
                    ),
                };
                assert_eq!(count, want, "{drawn}");
            } else if let Some((_, shown)) = branch.last_mut() {
                shown.push(text);
            }
            branch.push((text, Vec::new()));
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
        // On a terminal, --usage --fit saves more rows than the tree does.
        let ls = |view: &str| match sandbox.ls(&format!("{view} {args}")) {
            ls if args.starts_with("--usage") => ls.text(),
            ls => ls.on_terminal(200).text(),
        };
        let without_kinds =
            |line: &str| line.find(" more").map_or(line, |at| &line[..at]).to_owned();
        let lines = |text: &str| Vec::from_iter(text.lines().map(without_kinds));
        let tree = ls("--tree");
        let height = tree.lines().count();
        let fit = |height| ls(&format!("--fit={height}"));
        assert_eq!(lines(&fit(height)), lines(&tree), "{args}");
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
    for (name, count) in [("aux", 4), ("doc", 20), ("src", 190), ("tests", 800)] {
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

#[test]
fn directories_come_before_files_in_any_order() {
    let sandbox = Sandbox::new();
    sandbox.files(".", fixtures::numbered("README", 25));
    for name in ["doc", "src", "tests"] {
        sandbox.files(name, fixtures::numbered("f", 50));
    }
    assert_eq!(
        sandbox.ls("--fit=5").text(),
        ".\n|-- doc\n|-- src\n|-- tests\n`-- ... 25 more files\n"
    );
    for order in ["-r", "-U", "-S", "--group-dirs=last"] {
        let drawn = sandbox.ls("--fit=5").args([order]).text();
        assert!(drawn.ends_with(" 25 more files\n"), "{drawn}");
    }
    let fold = |columns| sandbox.ls("--fit=3").on_terminal(columns).text();
    assert!(fold(80).ends_with("27 more (2 directories, 25 files)\n"));
    assert!(fold(36).ends_with("27 more (2 dirs, 25 files)\n"));
    assert!(fold(20).ends_with(" 27 more\n"));
}

#[test]
fn usage_spends_no_row_on_nothing() {
    let sandbox = Sandbox::new();
    for number in 1..=12 {
        sandbox.write(
            format!("crate{number}/big"),
            vec![1; (900 - 10 * number) << 10],
        );
        sandbox.write(format!("crate{number}/small"), "x");
    }
    sandbox.write("small", "x");
    for height in [14, 30] {
        let ls = sandbox.ls(&format!(
            "--usage --fit={height} --fields=name --color=never"
        ));
        let drawn = ls.on_terminal(80).text();
        let names = Vec::from_iter(rows(&drawn).into_iter().map(|(_, text)| text));
        let want = Vec::from_iter((1..=12).map(|number| format!("crate{number}/big")));
        assert_eq!(names[1..names.len() - 1], want, "{drawn}");
    }
}

#[test]
fn a_chain_has_the_cells_of_its_last_name() {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    sandbox.write("a/b/big", vec![1; 1 << 20]);
    sandbox.write("a/small", "x");
    introduce_to_git(&sandbox);
    sandbox.sh("git init -q; git add .; git commit -qm First; echo >>a/small; git commit -qam Second; echo >>a/b/big");
    let ls = with_git(
        &sandbox,
        "--usage --fit=3 --exclude=.git --fields=size,git,name,subject --color=never",
    );
    let drawn = ls.on_terminal(80).text();
    let words = Vec::from_iter(drawn.lines().nth(1).unwrap().split_whitespace());
    assert_eq!(
        words,
        ["1048577", "M", "`--", "a/b/big", "First"],
        "{drawn}"
    );
}
