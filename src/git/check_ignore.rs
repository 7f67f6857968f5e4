//! Asks `git check-ignore` about what `git status` never calls ignored: sockets, FIFOs and devices,
//! and the contents of a directory that has taken a tracked file's place. Few listings have any.

use std::sync::Mutex;

use super::command::Failure;
use super::query::Answer;
use crate::bytes::path;
use crate::entry::{Entry, FileType, GitStatus};
use crate::sys::thread::lock;

/// Allows one `git check-ignore` at a time: any thread of the walk may need one, and descriptors
/// are reserved for only one.
static TURN: Mutex<()> = Mutex::new(());

/// `directory` holds the entries, and is a path from the top of the work tree.
pub fn mark_ignored(
    answer: &Answer,
    directory: &[u8],
    entries: &mut [Entry<'_>],
) -> Result<(), Failure> {
    let checks_all = answer.statuses.replaces_file(directory);
    // The dot keeps a name from passing for a pathspec's magic.
    let path_of = |entry: &Entry<'_>| [b"./", &path::join(directory, entry.name)[..]].concat();
    let mut positions = Vec::new();
    let mut paths = Vec::new();
    for (position, entry) in entries.iter().enumerate() {
        let is_special = entry.mode.is_device()
            || matches!(entry.mode.kind(), FileType::Fifo | FileType::Socket);
        if (checks_all || is_special)
            && matches!(entry.git, GitStatus::CLEAN | GitStatus::UNTRACKED)
        {
            positions.push(position);
            paths.push(path_of(entry));
        }
    }
    if paths.is_empty() {
        return Ok(());
    }

    // None of the paths is in the index. `--no-index` keeps git from matching them against it as
    // patterns.
    let words = b"check-ignore --no-index --verbose --non-matching";
    let _turn = lock(&TURN);
    let output = answer.repository.command().look_up(words, &paths);
    let output = output.inspect_err(|_| {
        for &position in &positions {
            entries[position].git = GitStatus::UNANSWERED;
        }
    })?;
    // Each path has four fields. The third is the pattern that matches it, if any does.
    let patterns = output.split(|&byte| byte == 0).skip(2).step_by(4);
    for (pattern, position) in patterns.zip(positions) {
        if !matches!(pattern, [] | [b'!', ..]) {
            entries[position].git = GitStatus::IGNORED;
        }
    }
    Ok(())
}
