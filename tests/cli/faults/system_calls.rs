//! No ring, half a ring, and other calls that a sandbox or an old kernel refuses.

use super::assert_listings_survive;
use crate::env::{Output, Sandbox, require};

#[test]
fn ring_setup_refused() {
    require!(Launcher);
    assert_listings_survive(&[
        "filter io_uring_setup eperm",
        "filter io_uring_setup enosys",
        "filter io_uring_setup einval",
    ]);
}

#[test]
fn ring_setup_fatal() {
    require!(Launcher);
    assert_listings_survive(&["filter io_uring_setup trap", "filter io_uring_setup kill"]);
}

#[test]
fn ring_refused_after_setup() {
    require!(Launcher);
    assert_listings_survive(&[
        "filter io_uring_enter eperm",
        "filter io_uring_register einval",
    ]);
}

#[test]
fn no_statx() {
    require!(Launcher);
    assert_listings_survive(&[
        "filter io_uring_setup enosys filter statx enosys",
        "filter io_uring_setup eperm filter statx eperm",
    ]);
}

#[test]
fn directory_cannot_be_read() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("dir/file", 0);
    let want = Output::new(
        "total 0\n",
        "ls: reading directory 'dir': Input/output error\n",
        2,
    );
    sandbox
        .ls("-l dir")
        .under("filter getdents64 eio")
        .assert_gives(&want);
}
