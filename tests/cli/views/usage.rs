//! `--usage`, beside `du`.

use super::json::entries;
use super::{with_git, woods};
use crate::env::{Sandbox, require};

fn disk() -> Sandbox {
    let sandbox = woods();
    sandbox.write("d0/.hidden", [1; 50_000]);
    sandbox.sh("truncate -s 1G d0/sparse; ln d0/e.0/file12 d0/again; ln d0/e.0/file12 d1/again; ln -s d0 link; sync -f .");
    sandbox
}

fn du(sandbox: &Sandbox, args: &str) -> u64 {
    let report = sandbox.sh(&format!("du -scB1 {args} | tail -n 1 | cut -f 1"));
    report.trim().parse().unwrap()
}

#[test]
fn each_entry_has_what_du_says_of_it() {
    let sandbox = disk();
    for (ours, theirs) in [
        ("", ""),
        ("--tree=2", ""),
        ("--flat --limit=9", ""),
        ("--fit=12", ""),
        ("--only-dirs", ""),
        ("-d d0 d1", ""),
        ("-I *.c", "--exclude='*.c'"),
    ] {
        let listed = entries(&sandbox.ls(ours).args(["--usage", "--json"]).run().text());
        assert!(listed.len() > 1, "{ours}");
        for entry in listed {
            let path = entry["path"].as_str().unwrap();
            assert_eq!(
                entry["usage"],
                du(&sandbox, &format!("{theirs} {path}")),
                "{ours}: {path}"
            );
        }
    }
}

#[test]
fn the_total_counts_a_hard_link_once() {
    let sandbox = disk();
    for (ours, theirs) in [
        ("", "."),
        ("--tree", "."),
        ("--flat", "."),
        ("-d d0 d1", "d0 d1"),
        ("--fit d0 d1", "d0 d1"),
    ] {
        let listed = sandbox.ls(ours).args(["--usage", "--block-size=1"]).text();
        let total = format!("{} total", du(&sandbox, theirs));
        assert_eq!(listed.lines().last().unwrap().trim(), total, "{ours}");
    }
}

#[test]
fn layout() {
    let sandbox = Sandbox::new();
    for (name, kibibytes) in [("a", 64), ("b", 768), (".c", 192)] {
        sandbox.write(name, vec![1; kibibytes << 10]);
    }
    require!(That(
        "a file system that allocates what is written",
        du(&sandbox, "a b .c") == 1 << 20
    ));
    let drawn = " 768K  75% ■■■■■■■■■■■■■■■····· b
 192K  19% ■■■■················ .c
  64K   6% ■··················· a
 1.0M total
";
    let ls = || sandbox.ls("--usage a b .c");
    assert_eq!(ls().locale("C.UTF-8").text(), drawn);
    assert_eq!(ls().text(), drawn.replace('■', "#").replace('·', "."));
    let cut = sandbox
        .ls("--usage --tree --limit=1 --fields=usage,name")
        .text();
    assert!(cut.contains(" 768K |-- b\n 256K `-- ... 2 more\n"), "{cut}");
}

#[test]
fn what_git_ignores_can_be_left_uncounted() {
    require!(Program("git"));
    let sandbox = disk();
    sandbox.sh("git init -q; echo '*.c' >.gitignore");
    let listed = entries(
        &with_git(&sandbox, "--usage --git-ignore --json")
            .run()
            .text(),
    );
    let d1 = listed.iter().find(|entry| entry["name"] == "d1").unwrap();
    assert_eq!(d1["usage"], du(&sandbox, "--exclude='*.c' d1"));
}

#[test]
fn a_match_counts_no_directory() {
    let sandbox = disk();
    let listed = sandbox
        .ls("--usage --block-size=1 --only-dirs --match=*.c")
        .text();
    let total = format!("{} total", du(&sandbox, "*/*/*.c"));
    assert_eq!(listed.lines().last().unwrap().trim(), total);
}

#[test]
fn usage_by_files_is_that_of_du_inodes() {
    let sandbox = super::woods();
    sandbox.files("d2/many", (0..40).map(|number| number.to_string()));
    sandbox.sh("ln d2/many/1 d2/again; ln d2/many/2 d1/again");
    let ends = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        format!("{}\t{}\n", words[0], words[words.len() - 1])
    };
    let shown: String = sandbox
        .ls("--usage=files")
        .text()
        .lines()
        .map(ends)
        .collect();
    let want = "for name in *; do du -s --inodes $name; done | sort -k1,1nr; du -s --inodes | sed 's/[.]/total/'";
    assert_eq!(shown, sandbox.sh(want));
    assert!(sandbox.ls("--usage=files --fit=7").text().contains("many"));
    let first = &super::json::entries(&sandbox.ls("--usage=files --json --limit=1").text())[0];
    assert_eq!(
        format!("{}\td2\n", first["items"]),
        sandbox.sh("du -s --inodes d2")
    );
}

#[test]
fn a_terminal_is_told_what_df_calls_available() {
    require!(MountNamespace, Program("unshare"), Program("mount"));
    let sandbox = Sandbox::new();
    sandbox.dir("volume");
    sandbox.link("../lsr", crate::env::lsr());
    let last_line = |args| {
        let fill = "mount -t tmpfs -o size=1m,nr_inodes=50 none volume && head -c 262144 /dev/zero >volume/file";
        sandbox
            .sh(&format!(
                "unshare --mount sh -c '{fill} && ../lsr --color=never {args}' | tail -n 1"
            ))
            .trim()
            .to_owned()
    };
    for view in ["", "--tree", "--flat", "--flat --limit=1", "--fit"] {
        assert_eq!(
            last_line(format!("--usage --pretty=always {view} volume")),
            "256K total, 768K free",
            "{view}"
        );
    }
    assert_eq!(
        last_line("--usage=files --pretty=always volume".into()),
        "2 total, 48 free"
    );
    assert_eq!(last_line("--usage volume".into()), "256K total");
    assert!(last_line("--usage --pretty=always -d volume ../lsr".into()).ends_with("total"));
}

#[test]
fn a_terminal_is_told_what_deleting_would_not_free() {
    let sandbox = Sandbox::new();
    for name in ["a/file", "c/x/file", "d/file"] {
        sandbox.write(name, vec![1; 1 << 20]);
    }
    sandbox.sh("mkdir c/y; ln a/file b; ln c/x/file c/y/file");
    let ends = |text: String| {
        let lines = text
            .lines()
            .map(|line| line.trim_start_matches(['|', '`', '-', ' ']));
        Vec::from_iter(lines.map(|line| line.split(" total").last().unwrap().to_owned()))
    };
    let ls = |args| {
        sandbox
            .ls(args)
            .args(["--fields=name", "--sort=name", "--color=never"])
    };
    let shown = ends(ls("--usage --depth=2").on_terminal(80).text());
    assert_eq!(
        shown[..9],
        [
            ".",
            "a (1.0M shared)",
            "file (shared)",
            "b (shared)",
            "c",
            "x (1.0M shared)",
            "y (1.0M shared)",
            "d",
            "file"
        ]
    );
    assert!(shown[9].starts_with(", 2.0M shared"), "{shown:?}");
    let shown = ends(ls("--usage=files").on_terminal(80).text());
    assert_eq!(shown[..4], ["a (1 shared)", "b (shared)", "c", "d"]);
    let narrow = sandbox
        .ls("--usage --tree -l --color=never")
        .on_terminal(70)
        .text();
    assert_eq!(narrow.matches("- file (shared)\n").count(), 3, "{narrow}");
    assert!(!ls("--usage --tree").text().contains("shared"));
}
