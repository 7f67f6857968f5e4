//! Random histories, ignore rules and edits, with lsr's column beside git's own answers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fastrand::Rng;

use super::{introduce_to_git, json, with_git};
use crate::env::{Sandbox, require, setting};

/// Few names, and the same for files and directories, so that they collide.
const NAMES: [&str; 6] = ["a", "b", "build", "c.log", "two words", "é*"];
const RULES: [&str; 10] = [
    "*.log", "build/", "build", "/a", "a/*", "!b", "!c.log", "**/b/a", "é*", "*",
];
const SETTINGS: [&str; 8] = [
    "status.renames false",
    "status.renames copies",
    "status.showUntrackedFiles all",
    "status.showStash true",
    "core.fileMode false",
    "diff.ignoreSubmodules untracked",
    "diff.ignoreSubmodules dirty",
    "diff.ignoreSubmodules all",
];
const SIGNIFICANCE: &str = " ?mTCRADMU";

/// Each step checks or clears its ground first, so that any order of them works.
const PRELUDE: &str = r#"
    export GIT_LITERAL_PATHSPECS=1
    room() { for above in "$(dirname "$(dirname "$1")")" "$(dirname "$1")"; do
        if [ -L "$above" ] || [ ! -d "$above" ]; then rm -f "$above"; mkdir "$above"; fi
    done; rm -rf "$1"; }
    put() { room "$1"; seq "$2" "$(($2 + 20))" > "$1"; }
    edit() { if [ -f "$1" ]; then echo more >> "$1"; fi; }
    rule() { if [ -d "$1" ]; then echo "$2" >> "$1/.gitignore"; fi; }
    force() { if [ -f "$1" ]; then git add -f $2 -- "$1"; fi; }
    move() { if [ -f "$1" ]; then mv "$1" ../held; room "$2"; mv ../held "$2"; git add -A; fi; }
    git init -q repo; cd repo
"#;

fn random_path(random: &mut Rng) -> String {
    let names = (0..random.usize(1..=3)).map(|_| random.choice(NAMES).unwrap());
    names.collect::<Vec<_>>().join("/")
}

fn random_step(random: &mut Rng) -> String {
    let path = random_path(random);
    let directory = path.rsplit_once('/').map_or(".", |(parent, _)| parent);
    match random.usize(..16) {
        0..4 => format!("put '{path}' {}", random.u16(..)),
        4 | 5 => format!("edit '{path}'"),
        6 => format!("rm -rf '{path}'"),
        7 if random.bool() => format!("room '{path}'; ln -s nowhere '{path}'"),
        7 => format!(
            "if [ -d '{directory}' ]; then mkfifo '{directory}/pipe{}.log'; fi",
            random.u32(..)
        ),
        8 => format!("room '{path}'; mkdir '{path}'"),
        9 | 10 => format!("rule '{directory}' '{}'", random.choice(RULES).unwrap()),
        11 => format!("git rm -rqf --cached --ignore-unmatch -- '{path}'"),
        12 => format!("force '{path}' {}", random.choice(["", "-N"]).unwrap()),
        13 => format!("force '{path}'; if [ -f '{path}' ]; then chmod +x '{path}'; fi"),
        _ => format!("move '{path}' '{}'", random_path(random)),
    }
}

fn random_script(random: &mut Rng) -> String {
    let mut steps = Vec::new();
    for _ in 0..25 {
        steps.push(format!("put '{}' {}", random_path(random), random.u16(..)));
    }
    steps.extend((0..6).map(|_| random_step(random)));
    steps.push("git init -q sub; (cd sub; put kept 1; git add .; git commit -qm first)".into());
    steps.push("git add -A; git add -f sub; git commit -qm first".into());
    steps.extend((0..random.usize(3..25)).map(|_| random_step(random)));
    for step in [
        "put new 1",
        "edit kept",
        "git commit -qm next --allow-empty",
    ] {
        if random.u8(..3) == 0 {
            steps.push(format!("(cd sub; {step})"));
        }
    }
    steps.push(format!("git config {}", random.choice(SETTINGS).unwrap()));
    steps.join("\n")
}

/// What git says about one work tree, by path from its top.
struct Answers {
    changes: Vec<(String, String)>,
    /// As `git status` names them: a directory may stand for its contents.
    untracked: Vec<String>,
    ignored: BTreeSet<String>,
    /// All that is on the disk, apart from the contents of other repositories.
    paths: Vec<String>,
}

fn is_within(path: &str, directory: &str) -> bool {
    directory.is_empty() || format!("{path}/").starts_with(&format!("{directory}/"))
}

impl Answers {
    fn of(sandbox: &Sandbox) -> Self {
        let found = sandbox.sh(
            "cd repo; find . -mindepth 1 -name .git -prune -o -path './sub/*' -prune -o -printf '%P\\0'",
        );
        sandbox.write("paths", &found);
        // It exits with 1 if nothing is ignored.
        let ignored = sandbox.sh("git -C repo check-ignore -z --stdin < paths || [ $? = 1 ]");
        let mut answers = Self {
            changes: Vec::new(),
            untracked: Vec::new(),
            ignored: ignored.split_terminator('\0').map(Into::into).collect(),
            paths: found.split_terminator('\0').map(Into::into).collect(),
        };
        let report =
            sandbox.sh("git -C repo --no-optional-locks status --short -z --ignored=matching");
        let mut records = report.split_terminator('\0');
        while let Some(record) = records.next() {
            let status = &record[..2];
            let path = record[3..].trim_end_matches('/');
            // Where the index has a directory, only `git status` sees that a file is ignored.
            if status == "!!" {
                answers.ignored.insert(path.into());
                continue;
            }
            if status == "??" {
                answers.untracked.push(path.into());
                continue;
            }
            answers.changes.push((path.into(), status.into()));
            // Git keeps quiet about a directory in a file's place, unless it is asked for all files.
            if status.ends_with('D') {
                answers.untracked.push(path.into());
            }
            if status.contains(['R', 'C']) {
                let source = records.next().unwrap();
                if status.contains('R') {
                    let status = status.replace(|letter| letter != 'R', " ");
                    answers.changes.push((format!("{source}/"), status));
                }
            }
        }
        answers
    }

    /// Whether git says the same of a directory when it is asked about nothing else. It has nothing to
    /// say of an untracked one without files, or of a part of one that is in a file's place.
    fn is_known_alone(&self, sandbox: &Sandbox, directory: &str) -> bool {
        let kind = |path: &str| {
            let metadata = fs::symlink_metadata(sandbox.path("repo").join(path));
            metadata.unwrap().file_type()
        };
        let is_file_in_it = |path: &String| {
            is_within(path, directory)
                && !self.ignored.contains(path)
                && (kind(path).is_file() || kind(path).is_symlink())
        };
        let is_replaced = |(path, status): &(String, String)| {
            status.ends_with('D') && path != directory && is_within(directory, path)
        };
        directory != "sub"
            && kind(directory).is_dir()
            && !self.changes.iter().any(is_replaced)
            && (self.paths.iter().any(is_file_in_it)
                || !self
                    .untracked
                    .iter()
                    .any(|named| is_within(directory, named)))
    }

    fn status(&self, sandbox: &Sandbox, path: &str) -> String {
        let is_directory = fs::symlink_metadata(sandbox.path("repo").join(path))
            .unwrap()
            .is_dir();
        let changes = self
            .changes
            .iter()
            .filter(|(changed, _)| changed == path || (is_directory && is_within(changed, path)));
        let column = |index| {
            let letters = changes
                .clone()
                .map(|(_, status)| status.as_bytes()[index] as char);
            letters.max_by_key(|&letter| SIGNIFICANCE.find(letter))
        };
        let is_untracked = |named: &String| is_within(named, path) || is_within(path, named);
        match (column(0), column(1)) {
            (Some(index), Some(work_tree)) => format!("{index}{work_tree}"),
            _ if self.ignored.contains(path) => "!!".into(),
            _ if self.untracked.iter().any(is_untracked) => "??".into(),
            _ => "  ".into(),
        }
    }
}

/// The status of each path in a listing that is run at the top.
fn shown(sandbox: &Sandbox, args: &str, operands: &[&str]) -> BTreeMap<String, String> {
    let ls = with_git(sandbox, &format!("--git --json {args}"));
    let rows = json::entries(&ls.args(operands).inside("repo").run().text());
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let pairs = rows.iter().map(|row| {
        let path = text(&row["path"]);
        let path = path.strip_prefix("./").unwrap_or(&path);
        (path.to_owned(), text(&row["git"]))
    });
    pairs.collect()
}

#[test]
fn random_work_trees() {
    require!(Program("git"));
    let first = setting("LSR_SEED").unwrap_or(1);
    let count = setting("LSR_RUNS").unwrap_or(600).div_ceil(60);
    let mut letters = BTreeSet::new();
    for seed in first..first + count {
        let sandbox = Sandbox::new();
        introduce_to_git(&sandbox);
        let script = random_script(&mut Rng::with_seed(seed));
        sandbox.sh(&format!("{PRELUDE}{script}"));
        let answers = Answers::of(&sandbox);
        let check = |view: &str, path: &str, got: Option<&String>| {
            let want = answers.status(&sandbox, path);
            assert_eq!(got, Some(&want), "seed {seed}: {view}: {path}\n{script}");
        };

        let paths: Vec<&str> = answers.paths.iter().map(String::as_str).collect();
        let whole = shown(&sandbox, "-AR", &[]);
        let operands = shown(&sandbox, "-d", &paths);
        let kept = shown(&sandbox, "-AR --git-ignore", &[]);
        for &path in &paths {
            check("-R", path, whole.get(path));
            check("-d", path, operands.get(path));
            letters.extend(whole[path].chars());
            let is_hidden = answers.ignored.iter().any(|above| is_within(path, above));
            assert_eq!(
                kept.contains_key(path),
                !is_hidden,
                "seed {seed}: --git-ignore: {path}\n{script}"
            );
        }

        // Alone, a directory gets an answer of its own from git.
        for &directory in &paths {
            if !answers.is_known_alone(&sandbox, directory) {
                continue;
            }
            let parent = |path: &str| path.rsplit_once('/').unwrap_or_default().0.to_owned();
            let with_dots = shown(&sandbox, "-a", &[directory]);
            check(".", directory, with_dots.get(&format!("{directory}/.")));
            check(
                "..",
                &parent(directory),
                with_dots.get(&format!("{directory}/..")),
            );
            let alone = shown(&sandbox, "-A", &[directory]);
            for &path in paths.iter().filter(|path| parent(path) == directory) {
                check("alone", path, alone.get(path));
            }
        }
    }
    // The usual run must cover every common case.
    if first == 1 && count >= 10 {
        for letter in " !?ADMRm".chars() {
            assert!(letters.contains(&letter), "no work tree has {letter:?}");
        }
    }
}
