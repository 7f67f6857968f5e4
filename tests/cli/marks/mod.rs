//! The `+`, `.` and `?` of long listings, whatever a file system answers about attributes.
//!
//! The expected marks are those of GNU ls 9.11. Its reference build knows no labels, so for those they
//! are the marks of Debian's ls.

mod answers;
mod disks;

const CONTEXT: &str = "user_u:object_r:tmp_t:s0";
