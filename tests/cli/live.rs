//! Listings that depend on the machine, compared with a live GNU ls.

use crate::env::{Sandbox, fixtures, require};

#[test]
fn real_trees() {
    require!(GnuLs);
    let sandbox = Sandbox::new();
    for args in ["-AlR /usr/share", "-AlsiR /etc", "-CFR /usr/lib"] {
        sandbox.ls(args).locale("C.UTF-8").assert_like_gnu();
    }
}

#[test]
fn columns_that_depend_on_the_machine() {
    require!(GnuLs);
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    fixtures::names(&sandbox);
    sandbox.write("kinds/filled", [b'x'; 70_000]);
    sandbox.sh("sync kinds/filled");
    for args in [
        "-la --author",
        "-nG",
        "--inode --size -C",
        "-ism",
        "-sk",
        "-sh",
        "-s --block-size=kB",
        "-lR --dired",
        "-ltc --full-time",
        "-f",
        "-Ui",
        "--hyperlink -R",
        "--hyperlink -l --color --quoting-style=shell-escape",
    ] {
        sandbox.ls(args).args(["kinds", "names"]).assert_like_gnu();
    }
    for variable in [
        "POSIXLY_CORRECT",
        "BLOCKSIZE",
        "BLOCK_SIZE",
        "LS_BLOCK_SIZE",
    ] {
        for args in ["-ls kinds", "-lsk kinds"] {
            sandbox.ls(args).env(variable, "2048").assert_like_gnu();
        }
    }
    sandbox.ls("kinds names").named("vdir").assert_like_gnu();
}

/// Times, processes and shared memory change by themselves, and are left out.
#[test]
fn virtual_file_systems() {
    require!(GnuLs, File("/proc/sys/kernel"), File("/sys/class/mem"));
    let sandbox = Sandbox::new();
    for args in [
        "-F -I [0-9]* /proc",
        "-lR --time-style=+ /proc/sys/kernel",
        "-lR --time-style=+ /sys/class",
    ] {
        sandbox.ls(args).assert_like_gnu();
    }
    sandbox
        .ls("-l --time-style=+ -I shm /dev")
        .assert_like_gnu();
}
