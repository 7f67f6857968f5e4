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
    // SAFETY: both sets are valid for the calls, and all zeros is the empty set.
    let before = unsafe {
        let (mut stop, mut before) = (zeroed(), zeroed());
        libc::sigaddset(&mut stop, SIGTSTP);
        libc::pthread_sigmask(SIG_BLOCK, &stop, &mut before);
        before
    };
    let result = write();
    // SAFETY: `before` was filled in above.
    unsafe { libc::pthread_sigmask(SIG_SETMASK, &before, null_mut()) };
    result
}

/// Leaves all signals to the main thread, so that a handler never runs beside a write.
pub(super) fn block_in_this_thread() {
    // SAFETY: the set is valid for the calls.
    unsafe {
        let mut all = zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(SIG_BLOCK, &all, null_mut());
    }
}
