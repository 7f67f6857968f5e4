//! Keeps a signal from leaving the terminal in colour, or with a progress line.
//!
//! The handler does the whole job (write the reset, then die or stop), so no other code polls a
//! flag.
//!
//! A thread that waits for a silent NFS server runs no handler, and only a fatal signal wakes it.
//! So the main thread takes the signals that end the process only while it writes. At other times a
//! thread that does nothing else takes them, and raises them again as fatal ones.

use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use libc::{SIG_BLOCK, SIG_DFL, SIG_IGN, SIG_UNBLOCK, SIGSTOP, SIGTSTP};
use rustix::process::{Pid, getpid};

use super::signal_mask::{change_mask, set_of, with_mask};
use super::thread::{self, Start, lock};

const ENDING: [c_int; 10] = [
    libc::SIGALRM,
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGTERM,
    libc::SIGPOLL,
    libc::SIGPROF,
    libc::SIGVTALRM,
    libc::SIGXCPU,
    libc::SIGXFSZ,
];

static RESET: OnceLock<Vec<u8>> = OnceLock::new();
/// The main thread's mask while it writes.
static WRITING_MASK: OnceLock<libc::sigset_t> = OnceLock::new();
/// Held during a write, so that nothing follows the reset.
static TERMINAL: Mutex<()> = Mutex::new(());
/// A child has the handler too, until its `exec`.
static OWN_ID: OnceLock<Pid> = OnceLock::new();
static HAS_PROGRESS_LINE: AtomicBool = AtomicBool::new(false);

/// From now on, `reset` is written to standard output before a signal ends or stops the process.
pub fn reset_color_on_signal(reset: &[u8]) {
    RESET.get_or_init(|| reset.to_vec());
    catch_all();
}

/// Replaces the progress line on standard error. After [`catch_all`], a signal erases it.
pub fn draw_progress_line(text: &[u8]) {
    let _terminal = lock(&TERMINAL);
    HAS_PROGRESS_LINE.store(true, Ordering::SeqCst);
    let _ = super::stream::write_stderr(&[b"\r", text, b"\x1b[K"].concat());
}

pub fn erase_progress_line() {
    if HAS_PROGRESS_LINE.load(Ordering::SeqCst) {
        let _ = super::stream::write_stderr(b"\r\x1b[K");
        HAS_PROGRESS_LINE.store(false, Ordering::SeqCst);
    }
}

/// Installs the handler, once. Only the main thread may call this.
pub fn catch_all() {
    if WRITING_MASK.get().is_some() {
        return;
    }
    OWN_ID.get_or_init(getpid);
    catch(SIGTSTP);
    let mut mask = change_mask(SIG_BLOCK, &set_of(&[]));
    // SAFETY: the set is valid for the call.
    let is_blocked = |signal| unsafe { libc::sigismember(&mask, signal) } == 1;
    let mut caught = ENDING.to_vec();
    caught.retain(|&signal| !is_blocked(signal) && catch(signal));
    let caught = set_of(&caught);
    if thread::spawn(Start::Anywhere, Box::new(move || listen(&caught))) {
        change_mask(SIG_BLOCK, &caught);
    }
    // Ctrl-Z could resume in the middle of a sequence.
    // SAFETY: the set is valid for the call.
    unsafe { libc::sigaddset(&mut mask, SIGTSTP) };
    WRITING_MASK.get_or_init(|| mask);
}

/// Installs the handler, unless the signal is being ignored.
fn catch(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and the handler is safe in a signal.
    unsafe {
        let mut action: libc::sigaction = zeroed();
        if libc::sigaction(signal, null(), &mut action) != 0 || action.sa_sigaction == SIG_IGN {
            return false;
        }
        action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &action, null_mut()) == 0
    }
}

fn listen(signals: &libc::sigset_t) {
    let mut signal = 0;
    // SAFETY: the set and the number are valid for the call.
    while unsafe { libc::sigwait(signals, &mut signal) } != 0 {}
    let _terminal = lock(&TERMINAL);
    on_signal(signal);
    change_mask(SIG_UNBLOCK, signals);
}

pub(super) fn restore_default(signal: c_int) {
    // SAFETY: restoring a default action has no preconditions.
    unsafe { libc::signal(signal, SIG_DFL) };
}

/// Nothing here locks, waits or allocates, so all of it is safe in a handler.
extern "C" fn on_signal(signal: c_int) {
    if signal != SIGTSTP {
        restore_default(signal);
    }
    if OWN_ID.get() == Some(&getpid()) {
        erase_progress_line();
        let _ = super::stream::write_stdout(RESET.get().map_or(&[], Vec::as_slice));
    }
    // SAFETY: `raise` has no preconditions.
    unsafe { libc::raise(if signal == SIGTSTP { SIGSTOP } else { signal }) };
}

/// Runs `write` on the main thread, which takes the signals meanwhile but holds back Ctrl-Z.
pub fn without_stopping<T>(write: impl FnOnce() -> T) -> T {
    let _terminal = lock(&TERMINAL);
    match WRITING_MASK.get() {
        Some(mask) => with_mask(mask, write),
        None => write(),
    }
}
