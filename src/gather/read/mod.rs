//! Opens a directory and reads its names.

pub mod open;
pub mod parents;
pub mod reader;
