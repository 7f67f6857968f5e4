//! No ring, half a ring, and other calls that a sandbox or an old kernel refuses.

use super::assert_fault_is_survived;
use crate::env::{Output, Sandbox, require};

fn assert_refusal_is_survived(call: &str, answer: &str) {
    let conditions = format!("filter {call} {answer}");
    match answer {
        "trap" | "kill" => assert_fault_is_survived(&conditions, &["killed by SIGSYS"]),
        _ => assert_fault_is_survived(&conditions, &[call, &answer.to_uppercase()]),
    }
}

#[test]
fn ring_setup_refused() {
    require!(Launcher);
    for answer in ["eperm", "enosys", "einval", "enomem"] {
        assert_refusal_is_survived("io_uring_setup", answer);
    }
}

#[test]
fn ring_setup_fatal() {
    require!(Launcher);
    for answer in ["trap", "kill"] {
        assert_refusal_is_survived("io_uring_setup", answer);
    }
}

#[test]
fn ring_cannot_be_entered() {
    require!(Launcher);
    for answer in ["eperm", "kill"] {
        assert_refusal_is_survived("io_uring_enter", answer);
    }
}

#[test]
fn ring_takes_no_settings() {
    require!(Launcher);
    for answer in ["einval", "eperm", "kill"] {
        assert_refusal_is_survived("io_uring_register", answer);
    }
}

/// A ring whose list of operations stays blank stands for one that lacks `GETXATTR`.
#[test]
fn a_ring_without_attributes_is_used_only_where_none_are_needed() {
    require!(Ring, Strace);
    let sandbox = Sandbox::new();
    sandbox.files("", crate::env::fixtures::numbered("f", 2000));
    let plain_calls = |args, conditions| {
        let ls = sandbox.ls(args);
        let (output, trace) = ls.clone().under(conditions).run_traced();
        ls.assert_same(&output, &ls.run());
        assert_eq!(trace.contains("IORING_REGISTER_PROBE"), args == "-l");
        (
            trace.matches("statx(").count() >= 2000,
            trace.contains("CLONE_THREAD"),
        )
    };
    assert!(!plain_calls("-l", "").0);
    assert_eq!(
        plain_calls("-l", "filter io_uring_register nothing"),
        (true, true)
    );
    assert!(!plain_calls("-l --no-acl", "filter io_uring_register nothing").0);
}

#[test]
fn no_statx() {
    require!(Native, Launcher);
    for answer in ["enosys", "eperm"] {
        assert_fault_is_survived(
            &format!("filter io_uring_setup {answer} filter statx {answer}"),
            &["statx", &answer.to_uppercase()],
        );
    }
}

#[test]
fn a_kernel_from_before_statx() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("a/b/c/file", 3);
    for args in [
        "-l a",
        "-lR",
        "--tree",
        "--usage --flat",
        "--flat -l --limit=2",
        "--by=year",
    ] {
        let ls = sandbox.ls(args);
        ls.assert_same(
            &ls.clone()
                .under("filter io_uring_setup enosys filter statx enosys old-fstatat")
                .run(),
            &ls.run(),
        );
    }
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
