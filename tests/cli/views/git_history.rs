//! Changed lines, a branch's work and the last commits, beside git's own answers.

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
    let tree = "+4 -2 .\n+0 -1 |-- gone\n      |-- moved\n      |-- new\n+4 -1 `-- src\n+2 -1     |-- a\n+1 -0     |-- b\n+1 -0     `-- moved\n";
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
fn a_branch_s_work_is_what_differs_from_the_merge_base() {
    require!(Program("git"));
    let sandbox = after(
        "repository . kept edited dropped undone both old; git checkout -qb work
        for name in edited undone both added; do echo 2 >>$name; done
        git rm -q dropped; git mv old renamed; git add .; git commit -qm work
        git checkout -q main; echo 3 >>kept; git commit -qam later; git checkout -q work
        echo undone >undone; echo 3 >>both; touch untracked",
    );
    let rows = "A  +1 -0 added\nMM +2 -0 both\nD  +0 -1 dropped\nM  +1 -0 edited\nR        old\nR        renamed\n??       untracked\n";
    assert_eq!(
        with_git(&sandbox, "--git-changed=main --fields=diff,name").text(),
        rows
    );
    for (revision, message) in [
        ("nowhere", "unknown revision 'nowhere'"),
        ("^main", "unknown revision"),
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
