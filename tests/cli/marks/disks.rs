//! Marks on real file systems, at every size of directory.

use rustix::fs::{XattrFlags, lsetxattr};

use super::CONTEXT;
use crate::env::fixtures::{ACCESS_ACL, DEFAULT_ACL, LABEL, POSIX_ACL};
use crate::env::{Sandbox, engines, fixtures, lsr, require};

/// Only here does the ring ask, by other paths in a middling directory than in a large one.
#[test]
fn a_local_disk_gives_the_same_marks_at_every_size() {
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    for padding in [0, 100, 1000] {
        let top = format!("with-{padding}");
        sandbox.files(&top, fixtures::numbered("z", padding));
        sandbox.files(&top, ["both", "labelled", "shared", "unlabelled"]);
        sandbox.dir(format!("{top}/inherits"));
        sandbox.link(format!("{top}/link"), "shared");
        for (name, attribute, value) in [
            (".", LABEL, CONTEXT.as_bytes()),
            ("both", LABEL, CONTEXT.as_bytes()),
            ("both", ACCESS_ACL, POSIX_ACL),
            ("inherits", DEFAULT_ACL, POSIX_ACL),
            ("labelled", LABEL, CONTEXT.as_bytes()),
            ("shared", ACCESS_ACL, POSIX_ACL),
            ("unlabelled", LABEL, b"unlabeled\0"),
        ] {
            let is_set = sandbox.set_attribute(format!("{top}/{name}"), attribute, value);
            require!(That("the right to set ACLs and labels", is_set));
        }
        for (args, want) in [("-l", "++. + "), ("-lL", "++.++ "), ("-lR", "++. + ")] {
            for ls in [sandbox.ls(args).args([&top]), sandbox.ls(args).inside(&top)] {
                let listing = ls.text();
                let rows = listing
                    .lines()
                    .filter(|row| row.starts_with(['-', 'd', 'l']));
                let marks: String = rows.map(|row| &row[10..11]).collect();
                assert_eq!(marks, want.to_owned() + &" ".repeat(padding), "{ls}");
            }
        }
    }
}

/// Its driver lists no ACL, and makes one up for whoever asks by name.
#[test]
fn ntfs_has_no_marks_at_any_size_or_under_an_overlay() {
    require!(Root, MountNamespace, File("/dev/loop-control"));
    require!(Program("mkntfs"), Program("ntfs-3g"), Program("losetup"));
    let sandbox = Sandbox::new();
    let inside = r#"
        ntfs-3g -o acl "$1" ntfs; trap 'umount -l ntfs' EXIT
        mkdir ntfs/few ntfs/many; touch ntfs/few/f $(seq -f ntfs/many/f%g 200)
        mount -t overlay -o lowerdir=empty:ntfs overlay merged; trap 'umount -l merged ntfs' EXIT
        for LSR_ENGINE in $ENGINES; do
            for directory in ntfs/few ntfs/many merged/many; do "$2" -l $directory; done
        done"#;
    sandbox.write("inside", inside);
    let listings = sandbox.sh(&format!(
        "mkdir ntfs empty merged; truncate -s 16M image
        device=$(losetup -f --show image); trap 'losetup -d $device' EXIT
        mkntfs -Qq $device 2>/dev/null
        LSR_ENGINE= ENGINES='{}' unshare -m sh -e inside $device '{}'",
        engines().join(" "),
        lsr().display()
    ));
    let rows = listings.lines().filter(|row| row.starts_with('-'));
    assert_eq!(rows.count(), 401 * engines().len());
    assert!(!listings.contains('+'), "{listings}");
}

#[test]
fn a_label_counts_for_operands_and_in_a_labelled_directory_at_every_size() {
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    for padding in [0, 47, 48, 1000] {
        let top = format!("with-{padding}");
        let file = format!("{top}/a");
        sandbox.files(&top, fixtures::numbered("z", padding));
        sandbox.file(&file, 0);
        let is_set = sandbox.set_attribute(&file, LABEL, CONTEXT.as_bytes());
        require!(That("the right to set labels", is_set));
        let is_marked = |args: &str, operand: &str| {
            let listing = sandbox.ls(args).args([operand]).text();
            let row = listing.lines().find(|row| row.starts_with('-')).unwrap();
            &row[10..11] == "."
        };
        let views = ["-l", "-lR", "-l --tree", "-l --flat", "-l --flat --limit=1"];
        assert_eq!(views.map(|view| is_marked(view, &file)), [true; 5]);
        assert_eq!(views.map(|view| is_marked(view, &top)), [false; 5]);
        assert!(is_marked("-lZ", &top));
        assert!(sandbox.set_attribute(&top, LABEL, CONTEXT.as_bytes()));
        assert_eq!(views.map(|view| is_marked(view, &top)), [true; 5]);
    }
}

/// A link has no ACL, so only a label could mark it.
#[test]
fn links_are_asked_for_labels_only_in_a_labelled_directory() {
    require!(Strace);
    let sandbox = Sandbox::new();
    require!(That("files without marks", !sandbox.marks_new_files()));
    sandbox.dir("links");
    for name in fixtures::numbered("links/l", 100) {
        sandbox.link(name, "nowhere");
    }
    let ls = sandbox.ls("-l links");
    let debug = ls.clone().env("LSR_DEBUG", "1").run();
    require!(That(
        "a local disk",
        debug.errors().contains("local volume")
    ));
    for ls in ls.per_engine() {
        let calls = ls.attribute_calls();
        assert!(calls.len() < 5, "{ls}: {calls:#?}");
    }

    let flags = XattrFlags::empty();
    for name in fixtures::numbered("links/l", 100) {
        let is_set = lsetxattr(sandbox.path(name), LABEL, CONTEXT.as_bytes(), flags).is_ok();
        require!(That("the right to set labels", is_set));
    }
    let marked = || ls.text().matches("lrwxrwxrwx.").count();
    assert_eq!(marked(), 0);
    assert!(sandbox.set_attribute("links", LABEL, CONTEXT.as_bytes()));
    assert_eq!(marked(), 100);
}
