//! Tries system calls that a seccomp filter might kill for, without risking the listing.

use std::ffi::c_long;

use rustix::io::Errno;
use rustix::process::{DumpableBehavior, set_dumpable_behavior};

use crate::sys::{errno, process};

/// Runs `test` in a short-lived child process. Returns false if `test` does, if a filter kills the
/// child, or if no child can be created.
///
/// # Safety
/// `test` must be async-signal-safe: it must not allocate, lock or panic. The child is a copy of
/// one thread, made by a raw `clone` that runs no fork handlers. Other threads' data may be half
/// updated there, their locks stay held, and libc's cached thread id is wrong.
pub unsafe fn succeeds_in_child(test: &dyn Fn() -> bool) -> bool {
    let none: c_long = 0;
    // SAFETY: without flags this is a fork that sends no SIGCHLD. The child has its own memory and
    // never returns. It runs only system calls and `test`, which the caller vouches for.
    match unsafe { libc::syscall(libc::SYS_clone, none, none, none, none, none) } {
        0 => {
            // Being killed must leave no core file.
            let _ = set_dumpable_behavior(DumpableBehavior::NotDumpable);
            process::exit(if test() { 0 } else { 1 })
        }
        -1 => false,
        child => loop {
            let mut status = 0;
            // SAFETY: `status` is valid for the call.
            if unsafe { libc::waitpid(child as libc::pid_t, &mut status, libc::__WALL) } > 0 {
                return status == 0;
            }
            if errno::last() != Errno::INTR {
                return false;
            }
        },
    }
}

#[cfg(test)]
mod tests {
    use rustix::process::{Signal, getpid, kill_process};

    use super::*;

    #[test]
    fn only_a_child_that_survives_and_returns_true_counts() {
        let killed = || kill_process(getpid(), Signal::KILL).is_ok();
        let tests: [&dyn Fn() -> bool; 3] = [&|| true, &|| false, &killed];
        // SAFETY: the closures make nothing but system calls.
        let results = tests.map(|test| unsafe { succeeds_in_child(test) });
        assert_eq!(results, [true, false, false]);
    }
}
