//! `--match`, `--prune` and `--one-file-system`.

use crate::env::{Sandbox, require};

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for path in [
        "src/deep/lib.rs",
        "src/main.c",
        "docs/old/guide.md",
        ".hidden/x.rs",
        ".rc.rs",
        "top.md",
    ] {
        sandbox.file(path, 10);
    }
    sandbox.dir("empty/inside");
    sandbox.link("broken.rs", "nowhere");
    sandbox
}

#[test]
fn match_and_prune_agree_with_tree() {
    require!(Program("tree"));
    let sandbox = project();
    for (ours, theirs) in [
        ("--match='*.rs'", "-P '*.rs'"),
        ("--match='*.rs' --prune -a", "-P '*.rs' --prune -a"),
        (
            "--match='*.c|g*' --match=top.md --prune",
            "-P '*.c|g*' -P top.md --prune",
        ),
        ("--match=nothing --prune", "-P nothing --prune"),
        ("--prune", "--prune"),
        ("--prune -I '*.md'", "--prune -I '*.md'"),
        ("--prune --only-dirs", "--prune -d"),
    ] {
        let drawn = sandbox.sh(&format!("LC_ALL=C tree --noreport {theirs}"));
        let drawn = if drawn.is_empty() { ".\n" } else { &drawn };
        for ls in sandbox.ls(ours).args(["--tree"]).per_engine() {
            assert_eq!(ls.text(), drawn, "{ours}");
        }
    }
}

#[test]
fn pruning_looks_below_the_last_level() {
    let sandbox = project();
    assert_eq!(
        sandbox.ls("--prune").text(),
        "broken.rs\ndocs\nsrc\ntop.md\n"
    );
    assert_eq!(sandbox.ls("--prune -d docs empty").text(), "docs\n");
    assert_eq!(
        sandbox.ls("--prune --tree=1 --match=*.c").text(),
        ".\n`-- src\n"
    );
}

#[test]
fn they_apply_to_every_view() {
    let sandbox = project();
    let ls = |args| sandbox.ls(args).args(["--match=l*", "--prune"]).text();
    assert_eq!(ls("-R"), ".:\nsrc\n\n./src:\ndeep\n\n./src/deep:\nlib.rs\n");
    assert_eq!(
        ls("--tree src src top.md"),
        "src\n`-- deep\n    `-- lib.rs\n".repeat(2) + "top.md\n"
    );
    // What is left out still counts towards a total.
    let sizes = "20 src\n10 `-- deep\n10     `-- lib.rs\n";
    assert_eq!(ls("--tree --fields=size,name --total-size src"), sizes);
    assert_eq!(
        sandbox.ls("--match='*.md'").text(),
        "docs\nempty\nsrc\ntop.md\n"
    );
}

#[test]
fn a_directory_that_cannot_be_read_is_not_pruned() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.dir("above/locked");
    sandbox.chmod("above/locked", 0);
    let output = sandbox.ls("--tree --prune").under("nobody").output();
    assert_eq!(output.stdout, b".\n`-- above\n    `-- locked\n");
    assert_eq!((output.status, output.errors().lines().count()), (1, 1));
}

#[test]
fn links_can_be_shown_or_hidden_whatever_they_lead_to() {
    let sandbox = project();
    assert_eq!(
        sandbox.ls("--no-symlinks").text(),
        "docs\nempty\nsrc\ntop.md\n"
    );
    assert_eq!(
        sandbox.ls("--only-dirs --show-symlinks").text(),
        "broken.rs\ndocs\nempty\nsrc\n"
    );
}

#[test]
fn one_file_system_stops_at_a_mount_point_in_every_view() {
    require!(MountNamespace);
    let sandbox = Sandbox::new();
    sandbox.file("top/file", 10);
    sandbox.dir("top/mount");
    let mount = format!(
        "bind /proc/sys/kernel/random {}",
        sandbox.path("top/mount").display()
    );
    let ls = |args| sandbox.ls(args).under(&mount);
    assert!(ls("--tree").text().contains("boot_id"));
    let ls = |args| ls(args).args(["--one-file-system"]).text();
    assert_eq!(ls("--tree top"), "top\n|-- file\n`-- mount\n");
    assert_eq!(ls("-R top"), "top:\nfile\nmount\n");
    assert!(ls("--tree top/mount").contains("boot_id"));

    sandbox.dir("top/dev");
    let other = format!("bind /dev {}", sandbox.path("top/dev").display());
    let total = sandbox
        .ls("--fields=size -d --total-size --one-file-system top")
        .under(&other);
    assert_eq!(total.text(), "10\n");
}
