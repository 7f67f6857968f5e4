//! The absolute paths of an operand, for a pattern that starts with a slash.

use std::sync::LazyLock;

use rustix::fs::stat;
use rustix::process::getcwd;

use crate::bytes::path;
use crate::sys::process::variable;

/// The kernel's name for the working directory, and the shell's, which can lead through links.
static WORKING_DIRECTORY: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let identity = |path: &[u8]| stat(path).map(|status| (status.st_dev, status.st_ino)).ok();
    let of_shell =
        variable(c"PWD").filter(|path| path.starts_with(b"/") && identity(path) == identity(b"."));
    let of_kernel = getcwd(Vec::new()).map(|path| path.into_bytes());
    of_kernel
        .into_iter()
        .chain(of_shell.map(Vec::from))
        .collect()
});

pub fn paths_of(operand: &[u8]) -> Vec<Vec<u8>> {
    let from = |start: &Vec<u8>| path::resolve_lexically(start, operand);
    WORKING_DIRECTORY.iter().map(from).collect()
}
