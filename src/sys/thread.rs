//! Threads that last until the process ends.
//!
//! `std::thread` can neither choose a thread's first processor nor start it with signals blocked.

use std::ffi::c_void;
use std::mem::zeroed;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use super::signal_mask;

const STACK_SIZE: usize = 256 << 10;

type Body = Box<dyn FnOnce() + Send>;

/// The processors that the process may use, unless there are too many for the set.
static ALLOWED: LazyLock<Option<libc::cpu_set_t>> = LazyLock::new(|| {
    // SAFETY: all zeros is the empty set, and its true size is passed.
    unsafe {
        let mut set: libc::cpu_set_t = zeroed();
        (libc::sched_getaffinity(0, size_of_val(&set), &mut set) == 0).then_some(set)
    }
});

/// How many processors the process may use.
pub fn processors() -> usize {
    // Counting goes through a thousand bits, and the policy asks for every directory.
    static COUNT: LazyLock<usize> = LazyLock::new(|| match &*ALLOWED {
        // SAFETY: the set is initialised.
        Some(set) => unsafe { libc::CPU_COUNT(set) as usize },
        None => libc::CPU_SETSIZE as usize,
    });
    *COUNT
}

/// The processors that the process may use, without the one that this thread is on.
pub(super) fn other_processors() -> Option<libc::cpu_set_t> {
    let mut set = (*ALLOWED)?;
    // SAFETY: the set is initialised, and the index is checked against its size.
    unsafe {
        let current = usize::try_from(libc::sched_getcpu()).ok()?;
        if current >= 8 * size_of_val(&set) {
            return None;
        }
        libc::CPU_CLR(current, &mut set);
        (libc::CPU_COUNT(&set) > 0).then_some(set)
    }
}

/// Where a new thread starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Anywhere,
    /// Some kernels queue a new thread behind its creator, and take milliseconds to notice an idle
    /// processor. That is longer than most listings last.
    OnAnotherProcessor,
}

/// Runs `body` on a new thread that takes no signals. Returns false if the system has none to
/// spare.
pub fn spawn(start: Start, body: Body) -> bool {
    let elsewhere = (start == Start::OnAnotherProcessor)
        .then(other_processors)
        .flatten();
    // Either thread may be the first to run, and only one that runs can move the new one.
    let body: Body = Box::new(move || {
        if let Some(elsewhere) = &elsewhere {
            // SAFETY: a thread's own id is valid.
            unsafe { move_to(libc::pthread_self(), elsewhere) };
        }
        body();
    });
    let argument = Box::into_raw(Box::new(body));
    // SAFETY: the attributes are initialised before use. `argument` goes to the new thread, and is
    // taken back only if there is none. The thread is joinable, so its id stays valid until it is
    // detached here.
    unsafe {
        let mut attributes = zeroed();
        let mut id = zeroed();
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK_SIZE);
        // A thread inherits its creator's mask, so no signal can reach it even as it starts.
        let error = signal_mask::with_all_blocked(|| {
            libc::pthread_create(&mut id, &attributes, run, argument.cast())
        });
        libc::pthread_attr_destroy(&mut attributes);
        if error != 0 {
            drop(Box::from_raw(argument));
            return false;
        }
        if let Some(elsewhere) = &elsewhere {
            move_to(id, elsewhere);
        }
        libc::pthread_detach(id);
    }
    true
}

/// Moves a thread to one of `processors`, and frees it to move again.
///
/// # Safety
/// `thread` must be the id of a thread that has not ended.
unsafe fn move_to(thread: libc::pthread_t, processors: &libc::cpu_set_t) {
    for set in [Some(processors), ALLOWED.as_ref()].into_iter().flatten() {
        // SAFETY: the set's true size is passed, and the caller vouches for the id.
        unsafe { libc::pthread_setaffinity_np(thread, size_of_val(set), set) };
    }
}

extern "C" fn run(argument: *mut c_void) -> *mut c_void {
    // SAFETY: `spawn` made this pointer from a box, and gave it to this thread alone.
    let body = unsafe { Box::from_raw(argument.cast::<Body>()) };
    body();
    // Ending would cost system calls, and a thread that has ended cannot be moved safely.
    loop {
        // SAFETY: `pause` has no preconditions.
        unsafe { libc::pause() };
    }
}

/// Locks a mutex. A panic ends the process, so poisoning means nothing here.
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
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_new_thread_starts_with_signals_blocked_and_its_creator_keeps_its_own() {
        let interrupt_is_blocked = || {
            // SAFETY: all zeros is a valid set, and the call only reads the mask.
            unsafe {
                let mut mask = zeroed();
                libc::pthread_sigmask(libc::SIG_BLOCK, std::ptr::null(), &mut mask);
                libc::sigismember(&mask, libc::SIGINT) == 1
            }
        };
        let (sender, receiver) = mpsc::channel();
        let report = move || sender.send(interrupt_is_blocked()).unwrap();
        assert!(spawn(Start::OnAnotherProcessor, Box::new(report)));
        assert!(receiver.recv().unwrap());
        assert!(!interrupt_is_blocked());
    }
}
