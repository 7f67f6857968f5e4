//! Metadata that no transcript can hold, checked against the kernel's own answers.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::env::fixtures::{ACCESS_ACL, DEFAULT_ACL, LABEL, POSIX_ACL};
use crate::env::{Sandbox, fixtures, require};

/// The first and last word of each row of a long listing.
fn modes_and_names(listing: &str) -> Vec<String> {
    let rows = listing.lines().filter(|row| !row.starts_with("total"));
    rows.map(|row| {
        format!(
            "{} {}",
            row.split(' ').next().unwrap(),
            row.rsplit(' ').next().unwrap()
        )
    })
    .collect()
}

#[test]
fn inodes_blocks_and_owners() {
    let sandbox = Sandbox::new();
    sandbox.write("file", [b'x'; 70_000]);
    fs::File::open(sandbox.path("file"))
        .unwrap()
        .sync_all()
        .unwrap();
    let stat = fs::metadata(sandbox.path("file")).unwrap();
    let inode = stat.ino();
    let blocks = stat.blocks().div_ceil(2);
    let uid = stat.uid();
    let gid = stat.gid();
    assert_eq!(
        sandbox
            .ls("-nis --author --time-style=+")
            .text()
            .replace("--. ", "-- "),
        format!("total {blocks}\n{inode} {blocks} -rw-r--r-- 1 {uid} {gid} {uid} 70000  file\n")
    );
    assert_eq!(
        sandbox.ls("-s file").env("POSIXLY_CORRECT", "1").text(),
        format!("{} file\n", stat.blocks())
    );
}

#[test]
fn unsorted_order_is_the_directory_s_own() {
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 3000));
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let want: String = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap() + "\n")
        .collect();
    for args in ["-U", "-Ur", "-UF", "--sort=none --group-directories-first"] {
        assert!(sandbox.ls(args).text() == want, "ls {args}");
    }
}

#[test]
fn recent_means_the_last_half_year() {
    const HALF_YEAR: i64 = 15_778_476;
    let sandbox = Sandbox::new();
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs() as i64;
    for (name, age) in [
        ("a", HALF_YEAR + 600),
        ("b", HALF_YEAR - 600),
        ("c", 1),
        ("d", -600),
    ] {
        sandbox.file(name, 0);
        sandbox.set_time(name, now - age, 0);
    }
    let listing = sandbox.ls("-go $'--time-style=+old\\nnew' a b c d").text();
    let ends: Vec<_> = listing.lines().map(|row| &row[row.len() - 5..]).collect();
    assert_eq!(ends, ["old a", "new b", "new c", "old d"]);
}

#[test]
fn birth_and_change_times() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    let stat = fs::metadata(sandbox.path("file")).unwrap();
    let shown = |which: &str| {
        let row = sandbox
            .ls("-go --time-style=+%s.%N file")
            .args([which])
            .text();
        row.rsplit(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!(
        shown("-c"),
        format!("{}.{:09}", stat.ctime(), stat.ctime_nsec())
    );

    require!(That(
        "a file system with birth times",
        stat.created().is_ok()
    ));
    let born = stat.created().unwrap().duration_since(UNIX_EPOCH).unwrap();
    for option in ["--time=birth", "--time=creation"] {
        assert_eq!(
            shown(option),
            format!("{}.{:09}", born.as_secs(), born.subsec_nanos())
        );
    }
}

#[test]
fn acl_marks_and_no_acl() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["plain", "shared"]);
    sandbox.dir("inherits");
    sandbox.link("link", "shared");
    let is_set = sandbox.set_attribute("shared", ACCESS_ACL, POSIX_ACL)
        && sandbox.set_attribute("inherits", DEFAULT_ACL, POSIX_ACL)
        && sandbox.set_attribute("plain", "user.note", b"no mark");
    require!(That(
        "ACLs and user attributes, and no marks by default",
        is_set && !sandbox.marks_new_files()
    ));

    let marked = [
        "drwxr-xr-x+ inherits",
        "lrwxrwxrwx shared",
        "-rw-r--r-- plain",
        "-rw-r--r--+ shared",
    ];
    assert_eq!(modes_and_names(&sandbox.ls("-l").text()), marked);
    assert_eq!(
        modes_and_names(&sandbox.ls("-lL link").text()),
        ["-rw-r--r--+ link"]
    );

    let without_marks = sandbox.ls("-l --no-acl").text();
    for (name, attribute) in [("shared", ACCESS_ACL), ("inherits", DEFAULT_ACL)] {
        rustix::fs::removexattr(sandbox.path(name), attribute).unwrap();
    }
    assert_eq!(without_marks, sandbox.ls("-l").text());
}

/// Under a filter, as before Linux 6.13, attributes are asked for by path.
#[test]
fn acl_marks_by_path() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("", ["plain", "shared"]);
    sandbox.link("link", "shared");
    let is_set = sandbox.set_attribute("shared", ACCESS_ACL, POSIX_ACL);
    require!(That(
        "ACLs, and no marks by default",
        is_set && !sandbox.marks_new_files()
    ));

    let listing = |args| sandbox.ls(args).under("filter acct eperm").text();
    assert_eq!(
        modes_and_names(&listing("-l")),
        [
            "lrwxrwxrwx shared",
            "-rw-r--r-- plain",
            "-rw-r--r--+ shared"
        ]
    );
    assert_eq!(
        modes_and_names(&listing("-lL")),
        ["-rw-r--r--+ link", "-rw-r--r-- plain", "-rw-r--r--+ shared"]
    );
}

#[test]
fn security_contexts() {
    let sandbox = Sandbox::new();
    sandbox.file("labelled", 0);
    sandbox.file("plain", 0);
    let labelled = sandbox.set_attribute("labelled", LABEL, b"user_u:object_r:tmp_t:s0\0");
    require!(That(
        "the right to set labels, and none by default",
        labelled && !sandbox.marks_new_files()
    ));

    assert_eq!(
        sandbox.ls("-Z").text(),
        format!("user_u:object_r:tmp_t:s0 labelled\n{:>24} plain\n", "?")
    );
    assert_eq!(
        sandbox.ls("--context -m").text(),
        "user_u:object_r:tmp_t:s0 labelled, ? plain\n"
    );
    assert_eq!(
        sandbox.ls("-goZ labelled plain").text(),
        "-rw-r--r--. 1 user_u:object_r:tmp_t:s0 0 Mar  4  2020 labelled\n\
         -rw-r--r--  1 ?                        0 Mar  4  2020 plain\n"
    );
    // Without -Z, the labels of entries count only where their directory has one.
    assert!(sandbox.set_attribute("", LABEL, b"user_u:object_r:tmp_t:s0\0"));
    assert_eq!(
        modes_and_names(&sandbox.ls("-l").text()),
        ["-rw-r--r--. labelled", "-rw-r--r-- plain"]
    );
    assert_eq!(
        modes_and_names(&sandbox.ls("-l --no-acl").text()),
        ["-rw-r--r-- labelled", "-rw-r--r-- plain"]
    );
}

#[test]
fn capabilities_are_coloured_after_setuid_and_before_executable() {
    require!(Root, Program("setcap"));
    let sandbox = Sandbox::new();
    sandbox.files("", ["capable", "plain", "setuid"]);
    sandbox.sh("chmod 755 *; chmod u+s setuid; setcap cap_net_raw+p capable cap_net_raw+p setuid");
    assert_eq!(
        sandbox
            .ls("--color")
            .env("LS_COLORS", "ca=41:ex=32:su=35")
            .text(),
        "\x1b[0m\x1b[41mcapable\x1b[0m\n\x1b[32mplain\x1b[0m\n\x1b[35msetuid\x1b[0m\n"
    );
}

#[test]
fn proc_self_shows_no_trace_of_the_gathering() {
    require!(File("/proc/self/fd"));
    let sandbox = Sandbox::new();
    let list = |args| {
        sandbox.sh(&format!(
            "LSR_ENGINE=auto '{}' {args}",
            crate::env::lsr().display()
        ))
    };
    let here = sandbox.path("").canonicalize().unwrap();
    assert!(list("-l /proc/self/").contains(&format!(" cwd -> {}\n", here.display())));
    let descriptors = list("-l /proc/self/fd");
    assert!(
        descriptors.lines().any(|row| row.ends_with("/fd")) && !descriptors.contains("io_uring")
    );
}
