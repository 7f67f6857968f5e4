//! Directories that several topics list. Each function makes the one that it is named after.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::{Sandbox, split};

pub const ACCESS_ACL: &str = "system.posix_acl_access";
pub const DEFAULT_ACL: &str = "system.posix_acl_default";
pub const LABEL: &str = "security.selinux";
/// The value of an ACL that lets user 1 read, besides what mode 644 allows.
pub const POSIX_ACL: &[u8] = b"\x02\0\0\0\
    \x01\0\x06\0\xff\xff\xff\xff\
    \x02\0\x04\0\x01\0\0\0\
    \x04\0\x04\0\xff\xff\xff\xff\
    \x10\0\x04\0\xff\xff\xff\xff\
    \x20\0\x04\0\xff\xff\xff\xff";

pub fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (0..count)
        .map(|number| format!("{prefix}{number:05}"))
        .collect()
}

/// Names that need quoting, or whose width or order is not obvious.
pub fn awkward_names() -> Vec<OsString> {
    split(concat!(
        r#"apple Zebra _under -dash .hidden a.c b.tar.gz backup~ ~home '#auto#' a#b "it's" 'say"hi"' "#,
        r#"$'both\x27"' $'it\x27s $x' back\slash star* what? a=b a:b a,b $var {x} { [x] at@ pipe| a>b !bang "#,
        r#"50% a+b ^up 'two words' ' lead' 'trail ' $'new\nline' $'tab\there' $'esc\e[31m' $'\x07\x7f' "#,
        r#"$'\x01\x271' $'bad\xff\xfe' $'cut\xe6\x97' $'c1\xc2\x85' résumé ёж 日本語 😀.png "#,
        r#"$'e\xcc\x81clair' $'no\xc2\xa0break'"#,
    ))
}

pub fn names(sandbox: &Sandbox) {
    for name in awkward_names() {
        sandbox.file(Path::new("names").join(name), 0);
    }
}

/// Every type and special mode that needs no privilege. Directories start with `d`.
pub fn kinds(sandbox: &Sandbox) {
    let files = [
        ("plain", 0o644),
        ("run", 0o755),
        ("setuid", 0o4755),
        ("setgid", 0o2644),
        ("none", 0),
    ];
    for (name, mode) in
        files
            .into_iter()
            .chain([("a.tar", 0o600), ("B.TAR", 0o444), ("run.tar", 0o010)])
    {
        sandbox.file(format!("kinds/{name}"), 1023 + u64::from(mode));
        sandbox.chmod(format!("kinds/{name}"), mode);
    }
    for (name, mode) in [
        ("dir", 0o755),
        ("d-sticky", 0o1755),
        ("d-open", 0o777),
        ("d-tmp", 0o1777),
    ] {
        sandbox.dir(format!("kinds/{name}"));
        sandbox.chmod(format!("kinds/{name}"), mode);
    }
    sandbox.file("kinds/dir/inner", 1);
    for (name, target) in [
        ("to-file", "plain"),
        ("to-dir", "dir"),
        ("to-run", "run"),
        ("to-tar", "a.tar"),
        ("to-fifo", "fifo"),
        ("to-link", "to-dir"),
        ("lost", "no such.tar"),
        ("self", "self"),
    ] {
        sandbox.link(format!("kinds/{name}"), target);
    }
    fs::hard_link(sandbox.path("kinds/plain"), sandbox.path("kinds/second")).unwrap();
    sandbox.fifo("kinds/fifo");
    sandbox.socket("kinds/socket");
}

pub fn tree(sandbox: &Sandbox) {
    for path in [
        "top",
        "a/b/c/leaf",
        "a/old~",
        "a:b/x",
        "c d/y",
        ".git/HEAD",
        "z.c",
    ] {
        sandbox.file(format!("tree/{path}"), 5);
    }
    sandbox.dir("tree/empty");
    sandbox.link("tree/a/b/up", "../..");
}

/// 300 files of various sizes and times, enough for batching to start, and one of each awkward type.
pub fn mixed(sandbox: &Sandbox, directory: &str) {
    for (index, name) in (0..).zip(numbered(&format!("{directory}/f"), 300)) {
        sandbox.file(&name, index * 37 % 1009);
        sandbox.set_time(
            &name,
            1_000_000_000 + (index * 7919 % 1009 * 86400) as i64,
            0,
        );
    }
    sandbox.chmod(format!("{directory}/f00007"), 0o755);
    sandbox.fifo(&format!("{directory}/fifo"));
    sandbox.dir(format!("{directory}/empty"));
    for (name, target) in [
        ("to-file", "f00007"),
        ("to-dir", "empty"),
        ("lost", "none"),
        ("loop", "loop"),
    ] {
        sandbox.link(format!("{directory}/{name}"), target);
    }
}

/// Large and small directories, nested and side by side.
pub fn forest(sandbox: &Sandbox) {
    for branch in ["", "/a", "/a/a/a/a/a", "/b"] {
        mixed(sandbox, &format!("forest{branch}"));
    }
    for sibling in numbered("forest/sibling", 40) {
        sandbox.files(&sibling, ["leaf"]);
    }
}

/// Names of 255 bytes, so that few files make more output than any buffer holds.
pub fn long_names(sandbox: &Sandbox, count: usize) -> Vec<String> {
    let names: Vec<_> = numbered(&"a".repeat(246), count)
        .into_iter()
        .map(|name| name + ".tar")
        .collect();
    sandbox.files("long", &names);
    names
}
