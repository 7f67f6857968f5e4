//! The process's start, arguments, environment and end.

use std::ffi::{CStr, c_char, c_int};
use std::sync::{LazyLock, OnceLock};

use rustix::process::{Resource, getrlimit};

static INVOKED_AS: OnceLock<&'static [u8]> = OnceLock::new();

/// Defines the C `main`, which passes the arguments to `$run` and exits with its status.
///
/// Rust's own start-up is bypassed: it reopens closed standard streams and ignores SIGPIPE,
/// and both would change how errors end a listing.
macro_rules! entry_point {
    ($run:path) => {
        #[cfg_attr(not(test), unsafe(export_name = "main"))]
        #[cfg_attr(test, allow(dead_code))]
        extern "C" fn start(
            count: std::ffi::c_int,
            vector: *const *const std::ffi::c_char,
        ) -> std::ffi::c_int {
            // SAFETY: libc calls `main` with the argument vector that the kernel built.
            let arguments = unsafe { $crate::sys::process::arguments(count, vector) };
            $crate::sys::process::exit($run(&arguments))
        }
    };
}
pub(crate) use entry_point;

// With glibc, the standard library asks for the unwinder in libgcc_s. The C compiler also has it as
// an archive, and one shared library less saves 8% of a small listing's time.
#[cfg(all(target_env = "gnu", panic = "abort"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

/// The arguments after the program's name.
///
/// # Safety
/// `vector` must hold `count` C strings that stay unchanged until the process ends.
pub unsafe fn arguments(count: c_int, vector: *const *const c_char) -> Vec<&'static [u8]> {
    // SAFETY: the index is below `count`, and the caller vouches for the strings.
    let mut all =
        (0..count as usize).map(|index| unsafe { CStr::from_ptr(*vector.add(index)) }.to_bytes());
    if let Some(name) = all.next() {
        INVOKED_AS.get_or_init(|| name);
    }
    all.collect()
}

/// The whole of `argv[0]`.
pub fn invoked_as() -> &'static [u8] {
    INVOKED_AS.get().copied().unwrap_or(b"lsr")
}

/// The last part of `argv[0]`.
pub fn short_name() -> &'static [u8] {
    invoked_as()
        .rsplit(|&byte| byte == b'/')
        .next()
        .unwrap_or_default()
}

/// An environment variable's value, without a copy.
pub fn variable(name: &CStr) -> Option<&'static [u8]> {
    // SAFETY: lsr never changes its environment, so the value lasts as long as the process.
    unsafe {
        let value = libc::getenv(name.as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value).to_bytes())
    }
}

/// Like [`variable`], where an empty value counts as unset.
pub fn nonempty_variable(name: &CStr) -> Option<&'static [u8]> {
    variable(name).filter(|value| !value.is_empty())
}

/// Whether a seccomp filter applies to this process's system calls.
pub fn has_seccomp_filter() -> bool {
    // SAFETY: this `prctl` takes no pointers.
    static HAS_FILTER: LazyLock<bool> =
        LazyLock::new(|| unsafe { libc::prctl(libc::PR_GET_SECCOMP) } != 0);
    *HAS_FILTER
}

/// The workers of a tree, and git, never need this many free descriptors.
pub const PLENTY_OF_DESCRIPTORS: usize = 128;

/// How many more descriptors can surely be opened, counting no further than `MOST`.
pub fn free_descriptors<const MOST: usize>() -> usize {
    let limit = getrlimit(Resource::Nofile)
        .current
        .and_then(|limit| c_int::try_from(limit).ok());
    let limit = limit.unwrap_or(c_int::MAX);
    // Inherited descriptors count too. One `poll` tells which of the highest numbers are unused.
    let mut highest: [_; MOST] = std::array::from_fn(|below| libc::pollfd {
        fd: limit - 1 - below as c_int,
        events: 0,
        revents: 0,
    });
    // SAFETY: no more entries are named than the array has.
    unsafe {
        libc::poll(
            highest.as_mut_ptr(),
            MOST.min(limit as usize) as libc::nfds_t,
            0,
        )
    };
    highest
        .iter()
        .filter(|entry| entry.revents & libc::POLLNVAL != 0)
        .count()
}

/// Ends the process at once. Nothing is freed, so requests in flight keep their buffers.
pub fn exit(status: u8) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status.into()) }
}
