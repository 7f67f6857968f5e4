//! Keeps a signal from leaving the terminal in colour.
//!
//! The handler does the whole job (write the reset, then die or stop), so no other code polls a flag
//! and Ctrl-C takes effect in the middle of any wait.

use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use libc::{SIG_BLOCK, SIG_DFL, SIG_IGN, SIG_SETMASK, SIGSTOP, SIGTSTP};

const CAUGHT: [c_int; 11] = {
    use libc::{
        SIGALRM, SIGHUP, SIGINT, SIGPOLL, SIGPROF, SIGQUIT, SIGTERM, SIGVTALRM, SIGXCPU, SIGXFSZ,
    };
    [
        SIGTSTP, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPOLL, SIGPROF, SIGVTALRM, SIGXCPU,
        SIGXFSZ,
    ]
};

static RESET: OnceLock<Vec<u8>> = OnceLock::new();

/// From now on, `reset` is written to standard output before a signal ends or stops the process.
pub fn reset_color_on_signal(reset: &[u8]) {
    if RESET.set(reset.to_vec()).is_err() {
        return;
    }
    for signal in CAUGHT {
        // SAFETY: all zeros is a valid `sigaction`, and the handler is safe in a signal.
        unsafe {
            let mut action: libc::sigaction = zeroed();
            if libc::sigaction(signal, null(), &mut action) == 0 && action.sa_sigaction != SIG_IGN {
                action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
                action.sa_flags = libc::SA_RESTART;
                libc::sigaction(signal, &action, null_mut());
            }
        }
    }
}

extern "C" fn on_signal(signal: c_int) {
    // SAFETY: `signal` and `raise` are safe in a handler, and so is the stream, which neither locks
    // nor allocates. `RESET` was set before the handler was installed.
    unsafe {
        if signal != SIGTSTP {
            libc::signal(signal, SIG_DFL);
        }
        let _ = super::stream::write_stdout(RESET.get().map_or(&[], Vec::as_slice));
        libc::raise(if signal == SIGTSTP { SIGSTOP } else { signal });
    }
}

/// Holds back Ctrl-Z during `write`, which could otherwise resume in the middle of a sequence.
pub fn without_stopping<T>(write: impl FnOnce() -> T) -> T {
    with_blocked(&set_of(&[SIGTSTP]), write)
}

pub(super) fn with_all_blocked<T>(action: impl FnOnce() -> T) -> T {
    let mut all = set_of(&[]);
    // SAFETY: the set is valid for the call.
    unsafe { libc::sigfillset(&mut all) };
    with_blocked(&all, action)
}

fn with_blocked<T>(signals: &libc::sigset_t, action: impl FnOnce() -> T) -> T {
    let before = change_mask(SIG_BLOCK, signals);
    let result = action();
    change_mask(SIG_SETMASK, &before);
    result
}

/// Changes this thread's mask, and returns the earlier one.
fn change_mask(how: c_int, signals: &libc::sigset_t) -> libc::sigset_t {
    let mut before = set_of(&[]);
    // SAFETY: both sets are valid for the call.
    unsafe { libc::pthread_sigmask(how, signals, &mut before) };
    before
}

fn set_of(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: all zeros is the empty set, and it is valid for the calls.
    unsafe {
        let mut set = zeroed();
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        set
    }
}
