//! Threads that last until the process ends: those of the pool, and the watchdog.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{processors, signal_mask};

const STACK_SIZE: usize = 256 << 10;

/// Where a new thread starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Anywhere,
    /// Some kernels queue a new thread behind its creator, and take milliseconds to notice an idle
    /// processor. With `Anywhere`, threads take 1.5 times as long over 1,000 entries.
    OnAnotherProcessor,
}

/// What a new thread is given.
struct Launch {
    body: fn() -> !,
    elsewhere: Option<libc::cpu_set_t>,
}

/// A panic cannot unwind out of a C function, and so aborts the process. Otherwise the other
/// threads would wait forever for this one's results.
extern "C" fn run(launch: *mut c_void) -> *mut c_void {
    // SAFETY: `spawn` leaked this, and nothing changes it.
    let launch = unsafe { &*launch.cast::<Launch>() };
    // SAFETY: a thread's own id is valid.
    unsafe { move_to(libc::pthread_self(), launch.elsewhere) };
    (launch.body)()
}

/// Runs `body` on a new thread with all signals blocked. A panic in `body` aborts the process.
/// Returns false if the thread cannot be created. A thread of the standard library would allocate
/// as it starts, and glibc aborts if that fails.
pub(super) fn spawn(start: Start, body: fn() -> !) -> bool {
    let elsewhere = (start == Start::OnAnotherProcessor)
        .then(processors::others)
        .flatten();
    let launch: *mut Launch = Box::leak(Box::new(Launch { body, elsewhere }));
    let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // A thread inherits its creator's mask, so no signal can reach it even as it starts.
    // SAFETY: the attributes are set up before their use, and hold no resource. `launch` is never freed.
    let error = signal_mask::with_all_blocked(|| unsafe {
        libc::pthread_attr_init(attributes.as_mut_ptr());
        libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), STACK_SIZE);
        libc::pthread_create(thread.as_mut_ptr(), attributes.as_ptr(), run, launch.cast())
    });
    if error == 0 {
        // Either thread may be the first to run, and only one that runs can move the new one.
        // SAFETY: the id has been written, and stays valid because the thread never ends.
        unsafe { move_to(thread.assume_init(), elsewhere) };
    }
    error == 0
}

/// Moves a thread to one of these processors, if any are given, and then restores its full
/// affinity.
///
/// # Safety
/// `thread` must be the id of a thread that has not ended.
unsafe fn move_to(thread: libc::pthread_t, processors: Option<libc::cpu_set_t>) {
    let Some(processors) = processors else {
        return;
    };
    for set in [Some(processors), processors::allowed()].iter().flatten() {
        // SAFETY: the set's true size is passed, and the caller vouches for the id.
        unsafe { libc::pthread_setaffinity_np(thread, size_of_val(set), set) };
    }
}

/// Locks a mutex. A panic ends the process, so poisoning is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn wait<'a, T>(condition: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    condition
        .wait(guard)
        .unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;

    use super::*;

    fn interrupt_is_blocked() -> bool {
        let mask = signal_mask::change_mask(libc::SIG_BLOCK, &signal_mask::set_of(&[]));
        signal_mask::contains(&mask, libc::SIGINT)
    }

    #[test]
    fn a_new_thread_starts_with_signals_blocked_and_its_creator_keeps_its_own() {
        static IS_BLOCKED: OnceLock<bool> = OnceLock::new();
        assert!(spawn(Start::OnAnotherProcessor, || loop {
            IS_BLOCKED.get_or_init(interrupt_is_blocked);
            std::thread::park();
        }));
        assert!(IS_BLOCKED.wait() & !interrupt_is_blocked());
    }
}
