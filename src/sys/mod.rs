//! Thin, safe facades over the kernel and libc. This is the only module with `unsafe` code.

pub mod allocator;
pub mod disk_reads;
pub mod engine;
pub mod errno;
pub mod file;
pub mod location;
pub mod pool;
pub mod process;
pub mod processors;
pub mod ring;
pub mod search_path;
mod signal_mask;
pub mod signals;
#[cfg(any(small_copies, test))]
mod small_copies;
pub mod spawn;
pub mod stream;
pub mod thread;
