//! Tries system calls that a seccomp filter might kill for, without risking the listing.

use std::ffi::c_long;

use rustix::io::Errno;
use rustix::process::{DumpableBehavior, set_dumpable_behavior};

use crate::sys::{errno, process};

/// Runs `test` in a short-lived child, which a filter may kill. It must neither allocate nor lock.
pub fn holds_in_child(test: &dyn Fn() -> bool) -> bool {
    let none: c_long = 0;
    // SAFETY: without flags this is a fork that sends no SIGCHLD. The child has its own memory,
    // makes only system calls and never returns, so it cannot meet a lock that another thread held.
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
