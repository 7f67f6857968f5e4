//! The signal mask of the calling thread.

use std::ffi::c_int;
use std::mem::zeroed;

use libc::SIG_SETMASK;

pub fn with_all_blocked<T>(action: impl FnOnce() -> T) -> T {
    let mut all = set_of(&[]);
    // SAFETY: the set is valid for the call.
    unsafe { libc::sigfillset(&mut all) };
    with_mask(&all, action)
}

pub fn with_mask<T>(signals: &libc::sigset_t, action: impl FnOnce() -> T) -> T {
    let before = change_mask(SIG_SETMASK, signals);
    let result = action();
    change_mask(SIG_SETMASK, &before);
    result
}

/// Changes this thread's mask, and returns the earlier one.
pub fn change_mask(how: c_int, signals: &libc::sigset_t) -> libc::sigset_t {
    let mut before = set_of(&[]);
    // SAFETY: both sets are valid for the call.
    unsafe { libc::pthread_sigmask(how, signals, &mut before) };
    before
}

pub fn set_of(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: all zeros is the empty set, and it is valid for the calls.
    unsafe {
        let mut set = zeroed();
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        set
    }
}

pub fn contains(signals: &libc::sigset_t, signal: c_int) -> bool {
    // SAFETY: the set is valid for the call.
    unsafe { libc::sigismember(signals, signal) == 1 }
}
