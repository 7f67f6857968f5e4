//! Keeps a signal from leaving the terminal in colour, or with a progress line.
//!
//! The handler does the whole job (write the reset, then die or stop), so no other code polls a
//! flag.
//!
//! A thread that waits for a silent NFS server runs no handler, and only a fatal signal wakes it.
//! So the main thread takes the signals that end the process only while it writes. At other times
//! the *watchdog* takes them, and raises them again with their default action. The watchdog never
//! touches a file system, so it also draws the progress line.

use std::ffi::c_int;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use libc::{SIG_BLOCK, SIG_DFL, SIG_IGN, SIG_UNBLOCK, SIGSTOP, SIGTSTP};
use rustix::process::{Pid, getpid};

use super::signal_mask::{change_mask, contains, set_of, with_mask};
use super::thread::{self, Start, lock};

const FATAL_SIGNALS: [c_int; 10] = [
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

/// How often the watchdog calls the tick callback.
const TICK: Duration = Duration::from_millis(125);

static CAUGHT: OnceLock<libc::sigset_t> = OnceLock::new();
static TICK_CALLBACK: OnceLock<fn()> = OnceLock::new();
static RESET: OnceLock<Vec<u8>> = OnceLock::new();
/// The main thread's mask while it writes.
static WRITING_MASK: OnceLock<libc::sigset_t> = OnceLock::new();
/// Locked during each write to the terminal, so that no output follows the reset.
static TERMINAL: Mutex<()> = Mutex::new(());
/// lsr's process id. A forked child has the handler too until its `exec`, and must write nothing.
static OWN_ID: OnceLock<Pid> = OnceLock::new();
static HAS_PROGRESS_LINE: AtomicBool = AtomicBool::new(false);
/// Set once the reset is written, and the process only has to die of the signal.
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// From now on, `reset` is written to standard output before a signal ends or stops the process.
pub fn reset_color_on_signal(reset: &[u8]) {
    RESET.get_or_init(|| reset.to_vec());
    catch_all();
}

/// Replaces the progress line on standard error. A signal erases it.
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

/// Has the watchdog call `callback` at each tick. Signals stay pending while `callback` runs, so it
/// may wait for the terminal, as the handler does, but never for a file system or a child process.
/// Only the main thread may call this.
pub fn on_each_tick(callback: fn()) {
    TICK_CALLBACK.get_or_init(|| callback);
    catch_all();
}

/// Installs the handler and starts the watchdog, once.
fn catch_all() {
    if WRITING_MASK.get().is_some() {
        return;
    }
    OWN_ID.get_or_init(getpid);
    catch(SIGTSTP);
    let mut mask = change_mask(SIG_BLOCK, &set_of(&[]));
    let mut caught = FATAL_SIGNALS.to_vec();
    caught.retain(|&signal| !contains(&mask, signal) && catch(signal));
    let caught = CAUGHT.get_or_init(|| set_of(&caught));
    if thread::spawn(Start::Anywhere, watch) {
        change_mask(SIG_BLOCK, caught);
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

fn watch() -> ! {
    let signals = CAUGHT.wait();
    let tick = libc::timespec {
        tv_sec: 0,
        tv_nsec: TICK.subsec_nanos() as _,
    };
    loop {
        let timeout = TICK_CALLBACK.get().map_or(null(), |_| &raw const tick);
        // SAFETY: the set is valid for the call, and so is the time limit if there is one.
        let signal = unsafe { libc::sigtimedwait(signals, null_mut(), timeout) };
        if signal > 0 {
            // A dying main thread keeps the lock, and qemu-user may send its `raise` here instead.
            let _terminal = (!IS_ENDING.load(Ordering::SeqCst)).then(|| lock(&TERMINAL));
            on_signal(signal);
            change_mask(SIG_UNBLOCK, signals);
        } else if let Some(callback) = TICK_CALLBACK.get() {
            callback();
        }
    }
}

pub(super) fn restore_default(signal: c_int) {
    // SAFETY: restoring a default action has no preconditions.
    unsafe { libc::signal(signal, SIG_DFL) };
}

/// The handler is async-signal-safe: it takes no lock and does not allocate. Its two writes can
/// block, though. While the terminal is full or stopped by Ctrl-S, the signal takes effect only
/// once the terminal has accepted them.
extern "C" fn on_signal(signal: c_int) {
    if signal != SIGTSTP {
        restore_default(signal);
    }
    if OWN_ID.get() == Some(&getpid()) && !IS_ENDING.load(Ordering::SeqCst) {
        erase_progress_line();
        let _ = super::stream::write_stdout(RESET.get().map_or(&[], Vec::as_slice));
        IS_ENDING.fetch_or(signal != SIGTSTP, Ordering::SeqCst);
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
