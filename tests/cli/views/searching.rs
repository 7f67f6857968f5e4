//! `--find`, and the searches that go by what is below a directory or by git.

use super::finding::{assert_like_find, assert_refused, assert_total_like_du, home};
use super::{introduce_to_git, with_git, without_escapes};
use crate::env::{Sandbox, require};

#[test]
fn find_takes_its_text_literally_and_is_flat_unless_a_view_is_named() {
    let sandbox = home();
    sandbox.files("web", ["a[1]*.md", ".env", "Äpfel"]);
    for (args, expected) in [
        (
            "--find=img",
            "photos/2024/japan/IMG_1.JPG\nphotos/2024/japan/img_2.jpg\n",
        ),
        ("--find=IMG", "photos/2024/japan/IMG_1.JPG\n"),
        ("--find=[1]*", "web/a[1]*.md\n"),
        ("--find=äpf", "web/Äpfel\n"),
        ("--find=env", ""),
        ("--find=.env", "web/.env\n"),
        (
            "--find=logo --find=film",
            "photos/logo.png\nvideos/film.mp4\n",
        ),
        ("--find=o --name=*.png", "photos/logo.png\n"),
        (
            "--find=g --depth=2 --type=file",
            "photos/logo.png\nweb/nothing\n",
        ),
        ("--find=logo --tree", ".\n└── photos\n    └── logo.png\n"),
        ("--find=logo -R", "./photos:\nlogo.png\n"),
    ] {
        assert_eq!(
            sandbox.ls(args).locale("C.UTF-8").text(),
            expected,
            "{args}"
        );
    }
}

#[test]
fn find_examines_only_what_it_shows() {
    require!(Strace);
    let trace = home()
        .ls("--find=logo -l --color=always")
        .engine("threads")
        .trace();
    let is_of_entry = |call: &&str| {
        call.contains("statx(") && !call.contains("AT_EMPTY_PATH") && !call.contains("AT_FDCWD")
    };
    let calls: Vec<_> = trace.lines().filter(is_of_entry).collect();
    assert!(
        calls.len() == 1 && calls[0].contains("logo.png"),
        "{calls:?}"
    );
}

#[test]
fn a_bad_value_gets_a_good_example() {
    assert_refused(&[
        ("--find=", "--find=report"),
        ("--find=src/walk", "--name='src/*walk*'"),
        ("--name=!", "'!*.txt'"),
        ("--type=!", "'!dir'"),
        ("--type=file,!folder", "'!dir'"),
        ("--depth=3..2", "2..3"),
        ("--depth=..", "2..3"),
        ("--tree=deep", "2..3"),
        ("--git-ignore=all", "--git-ignore=only"),
        ("--from-paths=list.txt", "--from-paths=names"),
        ("--newer=25:00", "9:00"),
        ("--newer=2021-02-30", "2021-03-04 12:00"),
    ]);
}

#[test]
fn a_directory_that_only_passes_a_negation_does_not_count_whole() {
    assert_total_like_du(
        &home(),
        "--name=!*.jpg --type=!dir photos",
        "photos/logo.png",
    );
}

#[test]
fn a_pruned_match_stays_and_counts_whole() {
    assert_like_find(&[("--name=node_modules --prune", "-name node_modules -prune")]);
    let sandbox = home();
    let tree = sandbox.ls("--tree --name=node_modules --prune").text();
    assert_eq!(tree, ".\n`-- web\n    `-- node_modules\n");
    for view in ["", "--flat", "--tree"] {
        let search = format!("{view} --prune --depth=2.. --perm=u+x web");
        assert_total_like_du(&sandbox, &search, "web/node_modules/left");
    }
}

#[test]
fn a_directory_is_as_large_as_all_that_it_holds() {
    let sandbox = home();
    sandbox.sh("ln photos/logo.png photos/again.png; mv web/main.js web/.main.js");
    for (args, expected) in [
        ("--type=dir --larger=400K", "photos\nvideos\n"),
        ("--type=dir --larger=504K", "videos\n"),
        ("--type=dir --larger=48K --smaller=50K", "web\n"),
        ("--type=dir --smaller=1 --flat", "void\nweb/cache\n"),
        (
            "--type=dir --larger=400K --flat photos",
            "photos/2024\nphotos/2024/japan\n",
        ),
        (
            "--type=dir --larger=400K --flat --prune",
            "photos\nvideos\n",
        ),
        ("--type=dir --larger=400K --exclude=*.JPG", "videos\n"),
        ("--type=dir --larger=1M -d photos videos", "videos\n"),
        ("--type=dir --larger=1M -L", "shortcut\nvideos\n"),
        (
            "--type=dir --larger=1M -L --total-size --fields=size,name",
            "3145728 shortcut\n3145728 videos\n",
        ),
        (
            "--type=dir,file --larger=1M --flat",
            "videos\nvideos/film.mp4\n",
        ),
        ("--larger=1M --flat", "videos/film.mp4\n"),
        (
            "--type=dir --largest=2 --fields=size,name",
            "3.0M videos\n504K photos\n",
        ),
    ] {
        assert_eq!(sandbox.ls(args).text(), expected, "{args}");
    }
    assert_total_like_du(&sandbox, "--type=dir --larger=400K", "photos videos");
}

#[test]
fn a_directory_is_as_new_as_the_latest_thing_below_it() {
    let sandbox = home();
    for (args, expected) in [
        ("--type=dir --older=1y", "bin\nphotos\nvideos\nvoid\nweb\n"),
        (
            "--type=dir --older=1y --time=touched",
            "bin\nvideos\nvoid\n",
        ),
        ("--type=dir --newer=1w --time=touched -t", "web\nphotos\n"),
        ("--flat --newer=1d --time=touched", "web\nweb/main.js\n"),
    ] {
        assert_eq!(sandbox.ls(args).text(), expected, "{args}");
    }
    let long = sandbox.ls("-l --header --time=touched").text();
    assert!(
        long.contains("Touched") && !long.contains("Modified"),
        "{long}"
    );
}

#[test]
fn a_partial_total_decides_only_where_the_rest_cannot_change_the_answer() {
    require!(Launcher);
    let sandbox = home();
    sandbox.chmod("photos/2024", 0);
    let run = |test| {
        sandbox
            .ls(test)
            .args(["--type=dir", "--find=photos", "--depth=1"])
            .under("nobody")
            .run()
    };
    for test in ["--larger=1K", "--newer=1w --time=touched"] {
        let output = run(test);
        assert!(
            output.text() == "photos\n" && output.status == 0,
            "{output:?}"
        );
    }
    for test in ["--smaller=1M", "--larger=1M", "--older=1d --time=touched"] {
        let output = run(test);
        assert_eq!(
            output.errors(),
            "ls: cannot measure 'photos': Permission denied\n",
            "{test}"
        );
        assert!(output.stdout.is_empty() && output.status == 1, "{output:?}");
    }
}

#[test]
fn only_what_git_ignores_is_what_git_clean_would_remove() {
    require!(Program("git"));
    let sandbox = home();
    introduce_to_git(&sandbox);
    sandbox.sh(
        "HOME=$PWD/..; git init -q; printf 'node_modules\\n*.png\\n.cache\\n' >.gitignore
        git add .; git add -f web/node_modules/left/index.js; git commit -qm all; touch web/new",
    );
    let removed = sandbox.sh("git clean -ndX | sed 's/^Would remove //; s|/$||'");
    let ls = |args| with_git(&sandbox, args).args(["--git-ignore=only"]).text();
    assert_eq!(ls("--flat --prune"), removed);
    assert_eq!(ls(""), ".cache\n");
    assert_eq!(ls("--flat --type=file photos"), "photos/logo.png\n");
    let du = sandbox.sh(&format!(
        "du -scB1 {} | tail -n 1 | cut -f1",
        removed.replace('\n', " ")
    ));
    for view in ["--usage", "--usage --tree", "--usage --flat --prune"] {
        let listed = with_git(&sandbox, view)
            .args(["--git-ignore=only", "--block-size=1"])
            .text();
        assert!(
            listed.ends_with(&format!("{} total\n", du.trim())),
            "{view}: {listed}"
        );
    }
    let without_git = sandbox
        .ls("--flat --git-ignore=only")
        .env("PATH", "/absent")
        .on_terminal(80)
        .run();
    assert!(
        without_git.status == 2 && without_git.stdout.is_empty(),
        "{without_git:?}"
    );
}

#[test]
fn an_empty_search_says_only_what_is_true_of_it() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("src/deep", ["walk.rs"]);
    sandbox.files("dots", [".bashrc"]);
    for (args, expected) in [
        (
            "--name=*.rs",
            "lsr: no match; searched one level only (add --flat)\n",
        ),
        ("--name=*.c --flat --depth=2 src", ""),
        ("--name=*.c src/deep", ""),
        (
            "--name=*.c --flat --depth=1 src",
            "lsr: no match; stopped at level 1 (raise the depth)\n",
        ),
        (
            "--find=bashrc",
            "lsr: no match; skipped dot files (add -A)\n",
        ),
        ("--find=none -A", ""),
        (
            "--find=*.rs src",
            "lsr: no match; took the text literally (--name takes wildcards)\n",
        ),
        (
            "--exclude=a,b src/deep",
            "walk.rs\nlsr: a comma in a pattern is part of the name; write 'a|b' for either, or \\, for a comma\n",
        ),
        ("--exclude={a,b}|c\\,d src/deep", "walk.rs\n"),
        (
            "--find=walk -d src",
            "lsr: no match; tested only the operands (leave out -d)\n",
        ),
        (
            "--flat --name=walk src",
            "lsr: no match; matched whole names only (try --find=walk)\n",
        ),
        ("--find=walk", "src/deep/walk.rs\n"),
        (
            "--tree -d",
            ".\nlsr: -d lists only the operands; did you mean --tree --only-dirs?\n",
        ),
    ] {
        let ls = sandbox.ls(args).named("lsr");
        assert_eq!(ls.run().errors(), "", "{args}");
        let screen = ls.on_terminal(200).under("merge-stderr").text();
        assert_eq!(without_escapes(&screen), expected, "{args}");
    }
    let screen = sandbox
        .ls("--nouser")
        .named("lsr")
        .on_terminal(200)
        .under("merge-stderr")
        .run();
    assert!(
        screen.stdout.ends_with(b"did you mean --owner='?'?\n"),
        "{screen:?}"
    );
}
