//! `--git-changed`, beside `git status`.

use super::{introduce_to_git, with_git};
use crate::env::{Sandbox, require};

fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    introduce_to_git(&sandbox);
    sandbox.sh("git init -q
        mkdir -p src/old/deep clean
        for name in src/edited src/same src/old/deep/x src/old/y clean/z gone staged .gitignore; do
            echo \"# $name\" >$name
        done
        git add . && git commit -qm first
        echo '*.o' | tee -a .gitignore src/edited
        rm -r gone src/old && git rm -q staged
        mkdir new && touch new/file new/file.o clean/z.o");
    sandbox
}

#[test]
fn same_as_git_status() {
    require!(Program("git"));
    let sandbox = repository();
    for (ours, theirs) in [
        ("", ""),
        ("-L", ""),
        ("src", "src"),
        ("clean src/same src/edited", "src/edited"),
        ("-I old", "':!src/old'"),
        ("--match=x|y", "src/old"),
    ] {
        let status = sandbox.sh(&format!("git status --short -uall {theirs} | sort -k 1.4"));
        let flat =
            with_git(&sandbox, "--git-changed --flat --only-files").args(ours.split_whitespace());
        assert_eq!(flat.text(), status, "{ours}");
    }
}

#[test]
fn directories_lead_to_the_changes() {
    require!(Program("git"));
    let sandbox = repository();
    let drawn = " M src
 M |-- edited
 D `-- old
 D     |-- deep
 D     |   `-- x
 D     `-- y
";
    assert_eq!(with_git(&sandbox, "--git-changed --tree src").text(), drawn);
    assert_eq!(with_git(&sandbox, "--git-changed --fit src").text(), drawn);
    for args in ["--git-changed src", "--git-changed -U src"] {
        assert_eq!(with_git(&sandbox, args).text(), " M edited\n D old\n");
    }
}

#[test]
fn a_deleted_file_has_blank_cells() {
    require!(Program("git"));
    let args = "--git-changed --fields=size,git,name,links src";
    assert_eq!(
        with_git(&repository(), args).text(),
        "17  M edited 1\n    D old\n"
    );
}

#[test]
fn no_clean_directory_is_entered() {
    require!(Program("git"), Strace);
    let trace = with_git(&repository(), "--git-changed --tree").trace();
    // Git opens them too, by paths that end with a slash.
    let opens = |name: &str| {
        let mut calls = trace.lines();
        calls.any(|call| call.contains("openat(") && call.contains(&format!("{name}\"")))
    };
    assert!(opens("src") && !opens("clean"), "{trace}");
}

#[test]
fn outside_a_repository_it_is_an_error() {
    require!(Program("git"));
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    for args in ["", "--tree", "--flat", "-R", "file", "-d ."] {
        let output = with_git(&sandbox, args).args(["--git-changed"]).run();
        assert_eq!((output.status, output.stdout.len()), (2, 0), "{args}");
        assert_eq!(
            output.errors().matches("not in a git repository").count(),
            1,
            "{args}"
        );
    }
}
