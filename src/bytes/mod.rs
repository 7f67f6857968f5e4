//! Numbers and paths as bytes. Nothing here depends on the locale or the system.

pub mod number;
pub mod path;
mod shared_path;

pub use shared_path::SharedPath;
