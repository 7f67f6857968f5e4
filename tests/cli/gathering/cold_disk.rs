//! A disk that keeps every read waiting gets many at once, and the output does not show it.

use crate::env::{Ls, Sandbox, SlowDisk, fixtures, require, slowdisk};

const WARM_TRIES: usize = 5;

/// Has the directory `top/large`, and 30 small ones beside it.
fn cold_disk(sandbox: &Sandbox) -> SlowDisk {
    sandbox.files(
        "top/large",
        fixtures::numbered("a-name-of-some-length-", 6000),
    );
    for directory in fixtures::numbered("top/small", 30) {
        sandbox.files(&directory, fixtures::numbered("f", 70));
    }
    sandbox.dir("disk");
    SlowDisk::new(
        slowdisk().unwrap(),
        &sandbox.path("disk"),
        "ext4",
        "cloud",
        &[&sandbox.path("top")],
    )
    .unwrap()
}

macro_rules! require_disk {
    () => {
        require!(
            Native,
            Root,
            Fuse,
            Launcher,
            File("/dev/loop-control"),
            File("/proc/self/io"),
            Program("losetup"),
            Program("mkfs.ext4"),
            MountNamespace
        );
    };
}

#[test]
fn the_queue_is_deep_without_an_idle_processor_and_only_while_the_disk_is_cold() {
    require_disk!();
    let sandbox = Sandbox::new();
    let disk = cold_disk(&sandbox);
    for (args, subject) in [
        ("-l top/large", "top/large"),
        ("-lR top", "top/large"),
        ("-R top", "tree"),
    ] {
        let ls = sandbox
            .ls(args)
            .inside(disk.mount_point())
            .env("LSR_PROCESSORS", "1");
        disk.empty_caches().unwrap();
        assert!(ls.most_threads(subject) > 8, "{ls}");
        // The kernel may evict a cached page at any time, and a run that reads it back is not warm.
        let is_any_warm = (0..WARM_TRIES).any(|_| ls.most_threads(subject) <= 1);
        assert!(is_any_warm, "{ls}");
    }
}

#[test]
fn a_cold_listing_is_the_warm_one_under_any_limit() {
    require_disk!();
    let sandbox = Sandbox::new();
    let disk = cold_disk(&sandbox);
    for args in ["-lUi top/large", "-lUR top", "--usage --tree top"] {
        let warm = sandbox.ls(args).inside(disk.mount_point());
        let limited = |conditions| warm.clone().under(conditions);
        let want = warm.run();
        let runs: [Ls; 5] = [
            warm.clone(),
            limited("limit nofile 6"),
            limited("limit nofile 40"),
            limited("one-processor"),
            limited("nobody limit nproc 1"),
        ];
        for ls in runs {
            disk.empty_caches().unwrap();
            ls.assert_same(&ls.run(), &want);
        }
    }
}
