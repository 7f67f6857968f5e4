//! The last commits, beside git's own answers.

use std::fmt::Write;

use fastrand::Rng;

use super::git_corners::after;
use super::json::entries;
use super::with_git;
use crate::env::{Sandbox, require, setting};

/// A stream for `git fast-import`. Merges take files from either side, or change them. Clocks are
/// often equal or wrong, and few contents make the same change on two branches common. Some versions
/// differ only in their mode, and `d/e` is sometimes a file.
fn random_history(random: &mut Rng) -> String {
    const PATHS: [&str; 10] = [
        "a",
        "b",
        "d/a",
        "d/b",
        "d/e/a",
        "d/e/b",
        "d/e",
        "d/e.c",
        "f/a",
        "commit 1\\n:g",
    ];
    let mut trees: Vec<[u8; 10]> = Vec::new();
    let mut stream = String::new();
    for number in 0..random.usize(2..40) {
        let count = if number == 0 || random.u8(..20) == 0 {
            0
        } else {
            random.choice([1, 1, 2, 2, 3]).unwrap()
        };
        let mut parents: Vec<_> = (0..count)
            .map(|_| random.usize(number.saturating_sub(5)..number))
            .collect();
        parents.dedup();
        parents.truncate(if parents.first() == parents.get(2) {
            2
        } else {
            3
        });
        let mut tree: [u8; 10] = std::array::from_fn(|path| {
            random
                .choice(&parents)
                .map_or(1, |&parent| trees[parent][path])
        });
        for _ in 0..random.usize(..3) {
            tree[random.usize(..PATHS.len())] = random.u8(..4);
        }
        let time = 1_000_000_000
            + random
                .choice([0, number, number, number, 50 - number])
                .unwrap();
        let message = format!("Change {number}\n  on two lines\n\n:body\ncommit 0");
        writeln!(
            stream,
            "reset refs/heads/main\ncommit refs/heads/main\nmark :{}",
            number + 1
        )
        .unwrap();
        writeln!(stream, "author Author {number} <a@example.invalid> 5 +0100\ncommitter C <c@example.invalid> {time} +0000").unwrap();
        writeln!(stream, "data {}\n{message}", message.len()).unwrap();
        for (index, parent) in parents.iter().enumerate() {
            writeln!(
                stream,
                "{} :{}",
                if index == 0 { "from" } else { "merge" },
                parent + 1
            )
            .unwrap();
        }
        stream += "deleteall\n";
        for (&path, version) in PATHS.iter().zip(tree) {
            if version > 0 && (path != "d/e" || version == 3) {
                let (mode, content) = [(644, 1), (755, 1), (644, 2)][usize::from(version - 1)];
                writeln!(stream, "M {mode} inline \"{path}\"\ndata 1\n{content}").unwrap();
            }
        }
        trees.push(tree);
    }
    stream
}

#[test]
fn the_last_commit_is_that_of_git_log_in_random_histories() {
    require!(Program("git"));
    let first = setting("LSR_SEED").unwrap_or(1);
    for seed in first..first + setting("LSR_RUNS").unwrap_or(600).div_ceil(20) {
        let sandbox = Sandbox::new();
        sandbox.write("stream", random_history(&mut Rng::with_seed(seed)));
        let depth = if seed % 4 == 0 { "--depth=3" } else { "" };
        let hash = if seed % 5 == 0 { "sha256" } else { "sha1" };
        sandbox.sh(&format!(
            "git init -qb main --object-format={hash} origin; git -C origin fast-import --quiet <stream
            git clone -q {depth} file://$PWD/origin work; test -f work/d/e || mkdir -p work/d/e"
        ));
        let mut answers = std::collections::BTreeMap::new();
        for view in ["--tree", "", "d", "-a d/e", "-d . d", "--flat --limit=5"] {
            let ls = with_git(&sandbox, view)
                .args(["--git-log", "--json"])
                .inside("work");
            for row in entries(&ls.run().text()) {
                let path = row["path"].as_str().unwrap();
                let is_empty = |path| {
                    sandbox
                        .sh(&format!(
                            "find 'work/{path}' -name .git -prune -o -type f -print"
                        ))
                        .is_empty()
                };
                let log = || {
                    sandbox.sh(&format!(
                        "git -C work log -1 --format='%H %an %s %ct' -- '{path}'"
                    ))
                };
                let want = answers
                    .entry(path.to_owned())
                    .or_insert_with(|| if is_empty(path) { String::new() } else { log() });
                let text = |key| row[key].as_str().unwrap();
                let got = row.get("git_commit").map(|_| {
                    format!(
                        "{} {} {} {}\n",
                        text("git_commit"),
                        text("git_author"),
                        text("git_subject"),
                        row["git_time_epoch"]
                    )
                });
                assert_eq!(
                    &got.unwrap_or_default(),
                    want,
                    "seed {seed}: {path} in {view}"
                );
            }
        }
    }
}

/// Each branch adds one file, and forks a quarter of the history before its merge.
fn merges_of_old_branches(count: usize) -> String {
    let mut stream = String::new();
    let mut marks = 0;
    let mut commit = |parents: &[usize], file: usize| {
        marks += 1;
        let time = 1_000_000_000 + marks;
        writeln!(stream, "commit refs/heads/main\nmark :{marks}").unwrap();
        writeln!(
            stream,
            "committer C <c@example.invalid> {time} +0000\ndata 0"
        )
        .unwrap();
        for (word, parent) in ["from", "merge"].iter().zip(parents) {
            writeln!(stream, "{word} :{parent}").unwrap();
        }
        let (top, middle) = (file / 64, file / 8 % 8);
        writeln!(stream, "M 644 inline {top}/{middle}/{file}\ndata 0").unwrap();
        marks
    };
    let mut mainline = vec![commit(&[], 0)];
    for file in 1..count {
        let branch = commit(&[mainline[file.saturating_sub(count / 4)]], file);
        mainline.push(commit(&[mainline[file - 1], branch], file));
    }
    stream
}

#[test]
fn what_git_prints_is_linear_in_merges_of_old_branches() {
    require!(Program("git"));
    let [few, many] = [100, 400].map(|count| {
        let sandbox = Sandbox::new();
        sandbox.write("stream", merges_of_old_branches(count));
        sandbox.sh(
            r#"git init -qb main work; git -C work fast-import --quiet <stream; git -C work reset -q --hard
            mkdir bin; printf '#!/bin/sh\nPATH="%s"; git "$@" | tee -a "%s"' "$PATH" "$PWD/printed" >bin/git
            chmod +x bin/git"#,
        );
        let ls = with_git(&sandbox, "--flat --type=f --fields=commit work");
        let shown = ls.env("PATH", sandbox.path("bin")).run().text();
        let hashes: std::collections::BTreeSet<_> = shown.lines().collect();
        assert_eq!(hashes.len(), count);
        sandbox.path("printed").metadata().unwrap().len()
    });
    assert!(many < 5 * few, "{few} bytes, and then {many}");
}

/// The file `topic` comes from a merged branch of two commits.
const MERGED: &str = "repository . file; git checkout -qb topic; echo >topic; git add .; git commit -qm first
    echo >other; git add .; git commit -qm second; git checkout -q main; git merge -q --no-ff --no-edit topic";

#[test]
fn a_branch_that_lacks_an_object_costs_only_its_own_paths() {
    require!(Program("git"));
    for object in ["topic~", "topic~^{tree}"] {
        let sandbox = after(&format!(
            "{MERGED}; rm -f .git/objects/$(git rev-parse '{object}' | sed 's,..,&/,')"
        ));
        let output = with_git(&sandbox, "--fields=name,subject").run();
        assert_eq!(output.stdout, b"file  start\nother ~\ntopic ~\n");
        assert!(
            output.errors().contains("its last commits are unknown"),
            "{output:?}"
        );
    }
}

#[test]
fn an_empty_tree_on_a_branch_is_no_change() {
    require!(Program("git"));
    let sandbox = after(
        r"repository . dir/a; git checkout -qb topic; echo >>dir/a; git commit -qam edit
        with() { { git ls-tree $1 | sed /$2/d; printf '040000 tree %s\t%s\n' $3 $2; } | git mktree; }
        top=$(with HEAD dir $(with HEAD:dir empty $(git mktree </dev/null)))
        hollow=$(git commit-tree -m hollow -p HEAD $top)
        git reset -q --hard $(git commit-tree -m merge -p main -p $hollow $top)",
    );
    assert_eq!(sandbox.sh("git log -1 --format=%s -- dir"), "edit\n");
    assert_eq!(
        with_git(&sandbox, "--fields=subject -d dir").text(),
        "edit\n"
    );
}

fn story() -> Sandbox {
    after(
        r#"export GIT_COMMITTER_DATE=2001-01-01T00:00Z; repository . old src/a; echo 2 >>src/a; touch new
        GIT_COMMITTER_DATE=2002-01-01T00:00Z GIT_AUTHOR_NAME=$(printf 'Na\033[31mme') \
            git commit -qam "$(printf 'Red \033]0;title\007 and a subject that goes on for rather long')""#,
    )
}

#[test]
fn commits_are_text_and_are_cut_to_the_screen() {
    require!(Program("git"));
    let sandbox = story();
    let ls = |args| with_git(&sandbox, args).args(["--git-log", "--time-style=+%Y"]);
    assert_eq!(
        ls("--sort=committed").on_terminal(40).text(),
        "src  2002  Red ?]0;title? and a subje...\nold  2001  start\nnew\n"
    );
    assert!(
        ls("--fields=+who src")
            .text()
            .starts_with("a Na?[31mme 2002 Red")
    );
    assert!(ls("-l old").text().ends_with(" old 2001 start\n"));
    assert!(
        with_git(&sandbox, "--git-log old")
            .text()
            .ends_with(" years ago start\n")
    );
    assert_eq!(
        with_git(&after("git init -q; touch a"), "--git-log").text(),
        "a\n"
    );
}

#[test]
fn the_history_is_read_no_further_than_the_rows_need() {
    require!(Program("git"));
    let sandbox = story();
    // Without its first commit, a log that went on would fail.
    sandbox.sh(
        "for n in 1 2 3; do seq $n >src/a; git commit -qam $n; done; touch src/untracked
        rm -f .git/objects/$(git rev-list --max-parents=0 HEAD | sed 's,..,&/,')",
    );
    assert_eq!(
        with_git(&sandbox, "--fields=name,subject src").text(),
        "a         3\nuntracked\n"
    );
    assert!(
        with_git(&sandbox, "--git-log")
            .run()
            .errors()
            .contains("no git status")
    );
}

#[test]
fn a_subject_cannot_reverse_its_row() {
    require!(Program("git"));
    let sandbox = after("repository . file; echo >>file; git commit -qam 'é \u{202e}x'");
    assert_eq!(
        with_git(&sandbox, "--fields=subject")
            .locale("C.UTF-8")
            .text(),
        "é ?x\n"
    );
}

#[test]
fn authors_and_subjects_are_in_the_encoding_of_the_locale() {
    require!(Program("git"), Locale("de_DE"), Locale("ja_JP.eucjp"));
    let sandbox = after(
        "repository . file; git checkout -qb topic; echo >topic; git add .
        GIT_AUTHOR_NAME=Jürgen git commit -qm 'für 語'; git checkout -q main; git merge -q --no-ff --no-edit topic
        echo >>file; GIT_AUTHOR_NAME=Jürgen git commit -qam 'für 語'",
    );
    for (locale, want) in [
        ("de_DE", &b"J\xfcrgen f\xfcr ?\n"[..]),
        (
            "ja_JP.eucjp",
            b"J\x8f\xab\xe4rgen f\x8f\xab\xe4r \xb8\xec\n",
        ),
        ("C", b"J?rgen f?r ?\n"),
    ] {
        let ls = |args| with_git(&sandbox, args).locale(locale).run();
        assert_eq!(
            ls("--fields=who,subject").stdout,
            want.repeat(2),
            "{locale}"
        );
        assert!(ls("--json --git-log").text().contains("für 語"), "{locale}");
    }
}

#[test]
fn a_subject_that_converts_to_two_lines_keeps_to_one() {
    require!(Program("git"));
    let sandbox = after("repository . file; echo >>file; git commit -qam 'a\u{2028}b\u{85}c'");
    let shown = with_git(&sandbox, "--fields=subject").text();
    assert!(
        shown.starts_with('a') && shown.ends_with("c\n") && shown.lines().count() == 1,
        "{shown}"
    );
}

#[test]
fn the_author_and_the_hash_are_those_that_git_log_shows() {
    require!(Program("git"));
    let sandbox = after(&format!(
        "{MERGED}; echo 'New Name <test@example.invalid>' >.mailmap; git config core.abbrev 11"
    ));
    for path in ["file", "topic"] {
        let expected = sandbox.sh(&format!("git log -1 --format='%h %aN' -- {path}"));
        assert_eq!((expected.len(), &expected[12..]), (21, "New Name\n"));
        let ls = with_git(&sandbox, "--fields=commit,who").args([path]);
        assert_eq!(ls.text(), expected);
    }
    let row = &entries(
        &with_git(&sandbox, "--json --fields=+commit file")
            .run()
            .text(),
    )[0];
    assert_eq!(row["git_commit"], sandbox.sh("git rev-parse HEAD~").trim());
}

#[test]
fn a_stored_git_log_leaves_the_grid_alone_outside_a_repository() {
    require!(Program("git"));
    let sandbox = after(
        "export GIT_COMMITTER_DATE=2001-01-01T00:00Z; repository repo dir/a
        mkdir plain; touch plain/x plain/y; ln -s repo/dir link",
    );
    let screen = |args, stored| {
        let ls = with_git(&sandbox, args).named("lsr").env("NO_COLOR", "1");
        ls.env("LSR_OPTIONS", stored).on_terminal(80).text()
    };
    assert_eq!(screen("plain", "--git-log"), "x  y\n");
    for args in ["", "-R plain", "plain/x plain/y", "-l plain"] {
        assert_eq!(screen(args, "--git-log"), screen(args, ""), "{args}");
    }
    for args in [
        "repo",
        "repo/dir/a",
        "link",
        "plain repo",
        "--tree",
        "--flat",
    ] {
        assert!(screen(args, "--git-log").contains(" start\n"), "{args}");
    }
    assert_eq!(screen("--git-log plain", "--git-log"), "x\ny\n");
}

/// Short names, and a link with a long target, all of one commit.
fn project() -> Sandbox {
    after(
        "export GIT_COMMITTER_DATE=2001-01-01T00:00Z GIT_AUTHOR_NAME='A Rather Longish Name'
        git init -q; touch cli core searcher; ln -s ../../usr/share/doc/some/long/target.txt to
        git add .; git commit -qm 'A subject that is long enough to be cut on most screens'",
    )
}

fn commits(sandbox: &Sandbox, args: &str, columns: u16) -> String {
    let ls = with_git(sandbox, args).args(["--git-log", "--time-style=+%Y"]);
    ls.locale("C.UTF-8").on_terminal(columns).text()
}

#[test]
fn commits_keep_their_columns_on_every_screen() {
    require!(Program("git"));
    let sandbox = project();
    for view in [
        "--git --fields=+who",
        "--tree --fields=+commit",
        "--header --shorten",
    ] {
        for columns in (36..130).step_by(7) {
            let screen = commits(&sandbox, view, columns);
            let rows = screen.lines().filter(|row| !row.contains("Committed"));
            let before_year = |row: &str| Some(row.split_once("  2001")?.0.chars().count());
            let places: Vec<_> = rows.map(before_year).collect();
            let is_aligned = places
                .iter()
                .all(|place| place.is_some() && *place == places[0]);
            let fits = screen
                .lines()
                .all(|row| row.chars().count() <= columns.into());
            assert!(is_aligned && fits, "{view} at {columns}:\n{screen}");
        }
    }
}

#[test]
fn a_target_gives_way_to_the_subjects_and_those_to_the_authors() {
    require!(Program("git"));
    let sandbox = project();
    let last_row = |args, columns| {
        commits(&sandbox, args, columns)
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        last_row("", 50),
        "to -> …txt  2001  A subject that is long enough t…"
    );
    assert_eq!(
        last_row("--fields=+who", 60),
        "to -> …txt  A Rather Longish Name  2001  A subject that is …"
    );
    assert_eq!(
        last_row("--fields=+who", 45),
        "to -> …txt  A Rather Lon…  2001  A subject t…"
    );
    assert!(last_row("", 160).starts_with("to -> ../../us…/target.txt  2001  A"));
    let whole = "-> ../../usr/share/doc/some/long/target.txt";
    assert!(last_row("-d to", 160).starts_with(&format!("to {whole}  2001  A")));
    // A row without a commit has the line to itself.
    sandbox.sh("cp -P to untracked");
    assert_eq!(last_row("", 60), format!("untracked {whole}"));
}

#[test]
fn the_age_of_a_commit_that_most_rows_share_is_muted() {
    require!(Program("git"));
    let sandbox = after(
        r#"(export GIT_COMMITTER_DATE="$(($(date +%s) - 1800)) +0000"; repository . a b c)
        echo >>c; git commit -qam later"#,
    );
    let ls = with_git(&sandbox, "--pretty --fields=committed --time-style=+when");
    assert_eq!(
        ls.on_terminal(80).text(),
        "\x1b[2mwhen\x1b[0m\n\x1b[2mwhen\x1b[0m\n\x1b[1;36mwhen\x1b[0m\n"
    );
}
