//! Random searches in random trees, beside GNU find.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;

use crate::env::{Sandbox, require};

const NAMES: &[&str] = &[
    "a.c",
    "B.C",
    "b.txt",
    ".c",
    ".hid",
    "-rf",
    "two\nlines",
    "walk",
    "Walker",
    "a b",
    "f1",
    "f2",
    "f3",
    "!x",
];
const MODES: &[u32] = &[0o644, 0o600, 0o755, 0o4711, 0o666, 0o444, 0o2750, 0o1777];

/// For each option, its values and the same tests as find writes them.
#[rustfmt::skip]
const TESTS: &[&[(&str, &str)]] = &[
    &[("--name=*.c", "-iname '*.c'"), ("--name=[BW]*", "-name '[BW]*'"), ("--name=f?|\\!*", "-name 'f?' -o -name '!*'")],
    &[("--name=!*.txt", "! -iname '*.txt'"), ("--name=!W*", "! -name 'W*'"), ("--name=!{a,f}*", "! -iname '[af]*'")],
    &[("--find=alk", "-iname '*alk*'"), ("--find=W", "-name '*W*'"), ("--find=.", "-name '*.*'")],
    &[("--type=file", "-type f"), ("--type=!dir", "! -type d"), ("--type=file,link,!empty", "! -type d ! -empty"),
      ("--type=!link,file", "-type d"), ("--type=!broken", "! -xtype l")],
    &[("--perm=/6002", "! -type l -perm /6002"), ("--perm==644", "-perm 644"), ("--perm=o-r", "! -perm /004"),
      ("--perm=-755", "! -type l -perm -755"), ("--perm=u+rw,go-w", "-perm -600 ! -perm /022")],
    &[("--larger=100", "! -type d -size +100c"), ("--smaller=101", "! -type d -size -101c")],
    &[("--newer=@1000000500", "-newermt @1000000499.9"), ("--older=@1000000500", "! -newermt @1000000499.9")],
];

/// A search in lsr's words, and in find's.
#[derive(Debug, Default)]
struct Search {
    ours: Vec<String>,
    theirs: String,
}

fn random_tree(random: &mut Rng) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut directories = vec![String::new()];
    for _ in 0..70 {
        let parent = random.choice(&directories).unwrap();
        let path = format!("{parent}{}", random.choice(NAMES).unwrap());
        if fs::symlink_metadata(sandbox.path(&path)).is_ok() {
            continue;
        }
        let mode = *random.choice(MODES).unwrap();
        match random.u8(..8) {
            0..=2 => {
                sandbox.dir(&path);
                sandbox.chmod(&path, mode | 0o700);
                directories.push(path + "/");
            }
            3 => sandbox.link(&path, random.choice(["gone", ".", "/dev/null"]).unwrap()),
            _ => {
                sandbox.file(&path, random.choice([0, 100, 101, 5000]).unwrap());
                sandbox.chmod(&path, mode);
                sandbox.set_time(&path, 1_000_000_000 + 250 * random.i64(0..4), 0);
            }
        }
    }
    sandbox
}

fn random_search(random: &mut Rng) -> Search {
    let mut search = Search::default();
    for values in TESTS {
        if random.u8(..4) == 0 {
            let (ours, theirs) = random.choice(*values).unwrap();
            search.ours.push(ours.to_string());
            search.theirs += &format!(" \\( {theirs} \\)");
        }
    }
    search
}

fn set_of(paths: &str) -> BTreeSet<String> {
    let all: Vec<_> = paths.split_terminator('\0').collect();
    let without_dot = |path: &&str| path.strip_prefix("./").unwrap_or(path).to_owned();
    let set: BTreeSet<_> = all.iter().map(without_dot).collect();
    assert_eq!(set.len(), all.len(), "a path repeats in {all:?}");
    set
}

fn find(sandbox: &Sandbox, before: &str, search: &Search, after: &str) -> BTreeSet<String> {
    set_of(&sandbox.sh(&format!(
        "find . -mindepth 1 {before} {} -print0 {after}",
        search.theirs
    )))
}

fn paths(sandbox: &Sandbox, view: &str, search: &Search) -> BTreeSet<String> {
    let text = sandbox.ls(view).args(["-A0"]).args(&search.ours).text();
    assert!(
        !text.split('\0').any(|path| path.starts_with('-')),
        "{view}: {text:?}"
    );
    set_of(&text)
}

#[test]
fn random_searches_find_what_find_does() {
    require!(Program("find"));
    let mut matches = 0;
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let sandbox = random_tree(&mut random);
        for _ in 0..20 {
            let search = random_search(&mut random);
            let (least, more) = (random.usize(1..4), random.usize(..3));
            let (depth, levels) = match random.u8(..3) {
                0 => (format!("{least}.."), format!("-mindepth {least}")),
                _ => (
                    format!("{least}..{}", least + more),
                    format!("-mindepth {least} -maxdepth {}", least + more),
                ),
            };
            let (prune, action) = random.choice([("", ""), ("--prune", "-prune")]).unwrap();
            let view = format!("--flat --depth={depth} {prune}");
            let found = find(&sandbox, &levels, &search, action);
            assert_eq!(
                paths(&sandbox, &view, &search),
                found,
                "seed {seed}: {view} {search:?}"
            );
            matches += found.len();
        }
    }
    assert!(matches > 500, "{matches}");
}

#[test]
fn print0_gives_the_selected_files_in_every_view() {
    require!(Program("find"));
    let mut matches = 0;
    for seed in 100..108 {
        let mut random = Rng::with_seed(seed);
        let sandbox = random_tree(&mut random);
        for _ in 0..4 {
            let mut search = random_search(&mut random);
            if search.ours.is_empty() {
                search.ours.push("--name=!walk".into());
                search.theirs = "! -name walk".into();
            }
            let is_flat = search.ours.iter().any(|test| test.starts_with("--find"));
            let one_level = if is_flat { "" } else { "-maxdepth 1" };
            let all: &[&str] = &[
                "--flat",
                "--flat -lU --header --summary",
                "--flat --sequences -S",
                "--tree",
                "--tree -l --pretty=always --total-size",
                "--tree --sequences --git",
                "-R",
                "-lRF --dired",
            ];
            // A directory is handed on only if its size under --usage is that of all that it holds.
            let is_by_name = |test: &String| {
                test.starts_with("--find") || (test.starts_with("--name") && !test.contains("=!"))
            };
            let (is_whole, outermost) = match search.ours.iter().any(is_by_name) {
                true => ("", "-prune"),
                false => ("! -type d", ""),
            };
            for (views, levels, action) in [
                (all, "", ""),
                (&["", "-lF", "-U", "--sequences", "--zero"], one_level, ""),
                (&["--tree=2", "-R --depth=2"], "-maxdepth 2", ""),
                (&["--usage --flat", "--usage --tree"], is_whole, ""),
                (
                    &["--usage", "--usage=files --limit=99"],
                    is_whole,
                    outermost,
                ),
                (&["--tree --prune", "--usage --prune"], "", "-prune"),
            ] {
                let found = find(&sandbox, levels, &search, action);
                matches += found.len();
                for view in views {
                    assert_eq!(
                        paths(&sandbox, view, &search),
                        found,
                        "seed {seed}: {view} {search:?}"
                    );
                }
            }
        }
    }
    assert!(matches > 500, "{matches}");
}
