//! The paths by which the user reaches the listed directories, where those lead through links.
//!
//! `includeIf "gitdir:..."` can name such a path, and git learns of it from the shell's `PWD`.

use std::sync::Mutex;

use crate::bytes::path;
use crate::sys::process;
use crate::sys::thread::lock;

/// Each real path, and the one that `cd` would give it.
#[derive(Default)]
pub struct LogicalPaths(Mutex<Vec<(Vec<u8>, Vec<u8>)>>);

impl LogicalPaths {
    pub fn note(&self, given: &[u8], real_path: &[u8]) {
        let start = process::variable(c"PWD").unwrap_or_default();
        let logical = path::resolve_lexically(start, given);
        if logical != real_path {
            lock(&self.0).push((real_path.to_vec(), logical));
        }
    }

    /// Git checks for itself that the answer leads where it should.
    pub fn of(&self, real_path: &[u8]) -> Option<Vec<u8>> {
        lock(&self.0)
            .iter()
            .rev()
            .find_map(|(real, logical)| match path::below(real, real_path)? {
                b"" => Some(logical.clone()),
                rest => Some(path::join(logical, rest)),
            })
    }
}
