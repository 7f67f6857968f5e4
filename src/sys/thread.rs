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

extern "C" fn run(argument: *mut c_void) -> *mut c_void {
    signals::block_in_this_thread();
    // SAFETY: `spawn` made this pointer from a box, and gave it to this thread alone.
    let body = unsafe { Box::from_raw(argument.cast::<Body>()) };
    body();
    null_mut()
}
