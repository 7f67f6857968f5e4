//! Where other programs are found.
//!
//! Only absolute entries of `PATH` count. A relative one could find a program in a listed
//! directory.

use rustix::fs::{self, Access, FileType};

use super::process;

/// The search path when `PATH` is unset.
const USUAL: &[u8] = b"/usr/local/bin:/usr/bin:/bin";
/// The directories of system tools. The last is for NixOS.
const SYSTEM: &[u8] = b"/usr/bin:/bin:/run/current-system/sw/bin";

/// Finds a program in `PATH`.
pub fn find(name: &[u8]) -> Option<Vec<u8>> {
    find_in(process::variable(c"PATH").unwrap_or(USUAL), name)
}

/// Like [`find`], for a tool of the C library. The system's copy is preferred, because it matches
/// the system's libc and configuration.
pub fn find_system_tool(name: &[u8]) -> Option<Vec<u8>> {
    find_in(SYSTEM, name).or_else(|| find(name))
}

/// A list of directories without its relative entries, for a child to search.
pub fn without_relative_entries(list: &[u8]) -> Vec<u8> {
    match &absolute_entries(list).collect::<Vec<_>>()[..] {
        // An empty list would stand for the current directory.
        [] => b"/dev/null".to_vec(),
        kept => kept.join(&b':'),
    }
}

fn absolute_entries(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let entries = list.split(|&byte| byte == b':');
    entries.filter(|entry| entry.starts_with(b"/"))
}

fn find_in(list: &[u8], name: &[u8]) -> Option<Vec<u8>> {
    let mut candidates = absolute_entries(list).map(|directory| [directory, b"/", name].concat());
    candidates.find(|candidate| is_runnable(candidate))
}

fn is_runnable(path: &[u8]) -> bool {
    fs::access(path, Access::EXEC_OK).is_ok()
        && fs::stat(path).is_ok_and(|status| FileType::from_raw_mode(status.st_mode).is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_entries_are_dropped() {
        for (list, kept) in [
            ("/a:bin::.:/b/c:../d:", "/a:/b/c"),
            ("bin:.", "/dev/null"),
            ("", "/dev/null"),
        ] {
            assert_eq!(without_relative_entries(list.as_bytes()), kept.as_bytes());
        }
    }
}
