//! Thin, safe facades over the kernel and libc. This is the only module with `unsafe` code.

mod allocator;
pub mod engine;
pub mod errno;
pub mod file;
pub mod process;
pub mod signals;
pub mod spawn;
pub mod stream;
mod thread;
