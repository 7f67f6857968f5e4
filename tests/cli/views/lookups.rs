//! `--extended`, `--mounts`, `--absolute` and the number of entries.

use rustix::fs::{XattrFlags, setxattr};
use serde_json::json;

use super::json::entries;
use crate::env::{Sandbox, require};

#[test]
fn attributes_are_listed_and_never_reach_the_terminal_raw() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b"]);
    let set =
        |name, value: &[u8]| setxattr(sandbox.path("a"), name, value, XattrFlags::empty()).is_ok();
    require!(
        That("user attributes", set("user.text", b"red\x1b[31m\0")),
        That("no labels", !sandbox.marks_new_files())
    );
    assert!(set("user.\x07", b"") && set("user.few", b"\0\xff") && set("user.many", &[0; 2000]));
    let lines = |indent: &str| {
        let attributes = [
            r#"user.\a = """#,
            "user.few = 0x00ff",
            "user.many = 2000 bytes",
            r#"user.text = "red\033[31m""#,
        ];
        attributes
            .map(|attribute| format!("{indent}  {attribute}\n"))
            .concat()
    };
    let ls = |args| sandbox.ls(args).args(["--extended"]).text();
    assert_eq!(ls("-C"), format!("a\n{}b\n", lines("")));
    assert_eq!(
        ls("--fields=octal,name"),
        format!("0644 a\n{}0644 b\n", lines("     "))
    );
    assert_eq!(ls("--tree"), format!(".\n|-- a\n{}`-- b\n", lines("|   ")));
    let listed = entries(&ls("--json"));
    let few = json!({"name": "user.few", "value": "\0\u{fffd}", "value_base64": "AP8="});
    assert_eq!(listed[0]["attributes"][1], few);
    assert!(listed[1].get("attributes").is_none());
}

#[test]
fn a_mount_point_shows_its_source_and_type() {
    require!(MountNamespace, Program("unshare"), Program("mount"));
    let sandbox = Sandbox::new();
    sandbox.dir("plain");
    sandbox.dir("point");
    sandbox.link("../lsr", crate::env::lsr());
    assert_eq!(sandbox.ls("--mounts").text(), "plain\npoint\n");
    let script = r#"mount -t tmpfs "$(printf 'a b\033')" point && ../lsr --mounts && ../lsr --mounts --json"#;
    sandbox.write("../script", script);
    let output = sandbox.sh("unshare --mount sh ../script");
    let json = output
        .strip_prefix("             plain\na b? (tmpfs) point\n")
        .expect(&output);
    let point = &entries(json)[1];
    assert_eq!(
        [&point["mount_source"], &point["mount_type"]],
        ["a b\x1b", "tmpfs"]
    );
}

#[test]
fn entries_counts_all_that_a_directory_holds() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("full", (0..3000).map(|number| format!(".{number}")));
    sandbox.dir("empty");
    sandbox.dir("locked");
    sandbox.chmod("locked", 0);
    sandbox.link("link", "full");
    for ls in sandbox
        .ls("--fields=entries,name")
        .under("nobody")
        .per_engine()
    {
        let rows = "   0 empty\n3000 full\n   - link -> full\n   ? locked\n";
        let error = "ls: cannot count the entries of 'locked': Permission denied\n";
        ls.assert_same(&ls.run(), &crate::env::Output::new(rows, error, 1));
    }
    assert_eq!(
        entries(&sandbox.ls("--json --fields=+entries -d full").text())[0]["entries"],
        3000
    );
}

#[test]
fn absolute_paths_keep_or_follow_links() {
    let sandbox = Sandbox::new();
    sandbox.file("real/sub/file", 0);
    sandbox.link("link", "real/sub");
    let here = sandbox.path("").canonicalize().unwrap();
    let ls = |args| sandbox.ls(args).text().replace(here.to_str().unwrap(), "@");
    assert_eq!(ls("--absolute"), "@/link\n@/real\n");
    assert_eq!(ls("--absolute ../here/./link/"), "@/link/file\n");
    assert_eq!(ls("--absolute link/.."), "@/link/../sub\n");
    assert_eq!(ls("--absolute=follow link/"), "@/real/sub/file\n");
    assert_eq!(
        ls("--absolute --tree real"),
        "@/real\n`-- @/real/sub\n    `-- @/real/sub/file\n"
    );
    assert_eq!(
        entries(&ls("--absolute --json real"))[0]["path"],
        "@/real/sub"
    );
    assert!(ls("--absolute --hyperlink real").contains("@/real/sub\x1b\\@/real/sub\x1b"));
}

#[test]
fn a_time_is_also_a_number_in_json() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    sandbox.set_time("file", -86_400, 5);
    let file = |args| entries(&sandbox.ls(args).text()).remove(0);
    assert_eq!(file("--json --fields=+modified")["mtime_epoch"], -86_400);
    assert_eq!(file("--json")["mtime_epoch"], -86_400);
}
