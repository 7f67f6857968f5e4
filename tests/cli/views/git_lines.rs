//! Changed lines and a branch's work, beside git's own answers.

use super::git_corners::after;
use super::json::entries;
use super::with_git;
use crate::env::require;

#[test]
fn lines_are_counted_as_git_does_and_summed_for_directories() {
    require!(Program("git"));
    let sandbox = after(
        r"repository . src/a src/b gone same; seq 50 >moved; git add .; git commit -qm more; git mv moved src/moved
        printf 'x\ny\n' >src/a; echo z | tee -a src/b >>src/moved; rm gone; touch new",
    );
    let tree = "+4 -2 .\n+0 -1 |-- gone\n      |-- new\n+4 -1 `-- src\n+2 -1     |-- a\n+1 -0     |-- b\n+1 -0     `-- moved\n";
    assert_eq!(
        with_git(&sandbox, "--tree --git-changed --fields=diff,name --no-git").text(),
        tree
    );
    assert_eq!(
        with_git(&sandbox, "--fields=diff,name src").text(),
        "+2 -1 a\n+1 -0 b\n+1 -0 moved\n"
    );
    assert_eq!(
        with_git(&sandbox, "--fields=diff,name --flat --limit=1 -r").text(),
        "+1 -0 src/moved\n"
    );
    let rows = entries(&with_git(&sandbox, "--json --fields=+diff").run().text());
    let added: Vec<_> = rows.iter().map(|row| row["git_added"].as_u64()).collect();
    assert_eq!(added, [None, Some(0), Some(4)]);

    let unborn = after("git init -q; seq 3 >a; git add a");
    assert_eq!(with_git(&unborn, "--fields=diff,name").text(), "+3 -0 a\n");
}

#[test]
fn the_most_changed_lines_sort_first() {
    require!(Program("git"));
    let sandbox = after(
        "repository . a b clean dir/x dir/y gone; echo >>a; seq 3 >b; seq 3 | tee -a dir/x >>dir/y; rm gone; touch new",
    );
    for (args, want) in [
        ("", "dir b a clean new"),
        ("-r", "new clean a b dir"),
        ("--flat --type=f --limit=2", "b dir/x"),
        ("--git-changed --fields=name", "dir b a gone new"),
        ("a dir/x -d", "dir/x a"),
    ] {
        let shown = with_git(&sandbox, args).args(["--sort=diff"]).text();
        assert_eq!(shown.trim_end().replace('\n', " "), want, "{args}");
    }
}

#[test]
fn a_branch_s_work_is_what_differs_from_the_merge_base() {
    require!(Program("git"));
    let sandbox = after(
        "repository . kept edited dropped undone both old; git checkout -qb work
        for name in edited undone both added; do echo 2 >>$name; done
        git rm -q dropped; git mv old renamed; git add .; git commit -qm work
        git checkout -q main; echo 3 >>kept; git commit -qam later; git checkout -q work
        echo undone >undone; echo 3 >>both; touch untracked",
    );
    let rows = "A  +1 -0 added\nMM +2 -0 both\nD  +0 -1 dropped\nM  +1 -0 edited\nR        renamed\n??       untracked\n";
    for revision in ["main", "main...HEAD", "main...", "main..", ":/later"] {
        let args = format!("--git-changed={revision} --fields=git,diff,name");
        assert_eq!(with_git(&sandbox, &args).text(), rows, "{revision}");
    }
    for (revision, message) in [
        ("nowhere", "unknown revision 'nowhere'"),
        (":/nowhere", "unknown revision ':/nowhere'"),
        ("main..work", "a range must end at HEAD"),
        ("^main", "lsr compares with one commit"),
        ("--output=x", "invalid revision"),
    ] {
        let output = with_git(&sandbox, &format!("--git-changed={revision}"))
            .on_terminal(80)
            .run();
        assert!(
            output.status == 2 && output.stdout.is_empty() && output.errors().lines().count() == 1,
            "{output:?}"
        );
        assert!(output.errors().contains(message), "{output:?}");
    }
}

#[test]
fn a_directory_s_lines_are_those_that_the_patterns_leave() {
    require!(Program("git"));
    let sandbox = after(
        "repository . src/main.rs src/util/x.rs src.c src/.env; echo >>src/main.rs; seq 2 >>src/util/x.rs; seq 4 >>src.c; seq 8 >>src/.env",
    );
    for (args, top, src) in [
        ("", 15, 11),
        ("--exclude=util", 13, 9),
        ("--exclude=/src/util", 13, 9),
        ("--name=main.rs", 1, 1),
        ("--name=util", 2, 2),
    ] {
        let shown = with_git(&sandbox, args)
            .args(["--tree", "--fields=diff,name"])
            .text();
        let has = |lines, name| {
            shown.lines().any(|row| {
                row.trim_start().starts_with(&format!("+{lines} -0")) && row.ends_with(name)
            })
        };
        assert!(has(top, " .") && has(src, " src"), "{args}: {shown}");
    }
}

#[test]
fn a_branch_s_work_includes_what_a_sparse_checkout_leaves_out() {
    require!(Program("git"));
    let sandbox = after(
        "repository . in/a out/b; git checkout -qb work; echo 2 | tee -a in/a out/b >out/c
        git add .; git commit -qm work; git sparse-checkout set in",
    );
    let ls = with_git(&sandbox, "--flat --git-changed=main --fields=git,diff,name");
    assert_eq!(
        ls.text(),
        "M  +1 -0 in\nM  +1 -0 in/a\nM  +2 -0 out\nM  +1 -0 out/b\nA  +1 -0 out/c\n"
    );
}

#[test]
fn what_was_edited_back_is_no_change() {
    require!(Program("git"));
    let sandbox = after(
        r"printf '\0a' | tee binary mode >other; ln -s a link; repository . text; git checkout -qb work
        printf '\0b' | tee binary mode other >text; ln -sf b link; git commit -qam work
        printf '\0a' | tee binary >mode; printf '\0c' >other; echo text >text; ln -sf a link; chmod +x mode",
    );
    assert_eq!(
        with_git(&sandbox, "--git-changed=main").text(),
        "MM mode\nMM other\n"
    );
}
