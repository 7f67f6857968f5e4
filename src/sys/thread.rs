//! Detached threads. `std::thread` would add 15 KB, most of it the `printf` that names a thread.

use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::null_mut;

use super::signals;

const STACK_SIZE: usize = 128 << 10;

type Body = Box<dyn FnOnce() + Send>;

/// Returns false if the system has no thread to spare.
pub fn spawn(body: Body) -> bool {
    let argument = Box::into_raw(Box::new(body));
    // SAFETY: the attributes are initialised before use. `argument` goes to the new thread, and is
    // taken back only if there is none.
    unsafe {
        let (mut attributes, mut id) = (zeroed(), zeroed());
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK_SIZE);
        libc::pthread_attr_setdetachstate(&mut attributes, libc::PTHREAD_CREATE_DETACHED);
        let started = libc::pthread_create(&mut id, &attributes, run, argument.cast()) == 0;
        libc::pthread_attr_destroy(&mut attributes);
        if !started {
            drop(Box::from_raw(argument));
        }
        started
    }
}

/// The processors that the process may use, without the one that this thread is on.
#[cfg(target_pointer_width = "64")]
pub fn other_processors() -> Option<libc::cpu_set_t> {
    // SAFETY: all zeros is the empty set, its true size is passed, and the index is checked.
    unsafe {
        let mut set: libc::cpu_set_t = zeroed();
        let current = usize::try_from(libc::sched_getcpu())
            .ok()
            .filter(|&index| index < 8 * size_of_val(&set))?;
        libc::sched_getaffinity(0, size_of_val(&set), &mut set);
        libc::CPU_CLR(current, &mut set);
        (libc::CPU_COUNT(&set) > 0).then_some(set)
    }
}

extern "C" fn run(argument: *mut c_void) -> *mut c_void {
    signals::block_in_this_thread();
    // SAFETY: `spawn` made this pointer from a box, and gave it to this thread alone.
    let body = unsafe { Box::from_raw(argument.cast::<Body>()) };
    body();
    null_mut()
}
