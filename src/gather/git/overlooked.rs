//! Asks `git check-ignore` about what `git status` never calls ignored: sockets, FIFOs and devices,
//! and the contents of a directory that has taken a tracked file's place. Few listings have any.

use std::sync::Mutex;

use super::question::Answer;
use crate::entry::{Entry, FileType, GitStatus};
use crate::sys::thread::lock;
use crate::text::path;

/// Any thread of the walk can get here, and descriptors are reserved for only one.
static TURN: Mutex<()> = Mutex::new(());

/// `directory` holds the entries, and is a path from the top of the work tree.
pub fn mark_ignored(answer: &Answer, directory: &[u8], entries: &mut [Entry<'_>]) {
    let doubts_all = answer.statuses.replaces_file(directory);
    // The dot keeps a name from passing for an option.
    let path_of = |entry: &Entry<'_>| [b"./", &path::join(directory, entry.name)[..]].concat();
    let mut positions = Vec::new();
    let mut paths = Vec::new();
    for (position, entry) in entries.iter().enumerate() {
        let is_special = entry.mode.is_device()
            || matches!(entry.mode.kind(), FileType::Fifo | FileType::Socket);
        if (doubts_all || is_special)
            && matches!(entry.git, GitStatus::CLEAN | GitStatus::UNTRACKED)
        {
            positions.push(position);
            paths.push(path_of(entry));
        }
    }
    if paths.is_empty() {
        return;
    }

    // None of the paths is in the index. It is not read, because there they would count as
    // patterns.
    let words = b"check-ignore --no-index --verbose --non-matching";
    let _turn = lock(&TURN);
    // It fails if nothing is ignored.
    let output = answer.repository.command().run(words, &paths);
    let output = output.unwrap_or_default();
    for (line, position) in output.split(|&byte| byte == b'\n').zip(positions) {
        if is_ignoring(line) {
            entries[position].git = GitStatus::IGNORED;
        }
    }
}

/// A line is `FILE:NUMBER:PATTERN`, a tab and the path. If no pattern matches, all three are empty.
fn is_ignoring(line: &[u8]) -> bool {
    let mut fields = line.split(|&byte| byte == b':').skip(1);
    let is_number = |field: &[u8]| !field.is_empty() && field.iter().all(u8::is_ascii_digit);
    !line.starts_with(b"::")
        && fields.any(is_number)
        && fields.next().is_some_and(|rest| !rest.starts_with(b"!"))
}
