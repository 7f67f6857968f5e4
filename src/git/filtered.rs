//! The files that git calls modified only because their filter did not run.
//!
//! Git takes another size for a change without reading the file. With the same size and another
//! time it compares the contents, which means nothing without the filter.

use rustc_hash::{FxHashMap, FxHashSet};
use rustix::fs::{AtFlags, CWD, StatxFlags};

use super::command::{Command, Failure};
use super::statuses::Statuses;
use crate::bytes::{number, path};
use crate::sys::file;

/// Marks as unknown each modified file whose filter is in `altered` and whose size is unchanged.
/// `altered` names the filters that did not run as configured. `top` is the top of the work tree.
pub fn mark(
    command: &Command,
    altered: &[&[u8]],
    top: &[u8],
    statuses: &mut Statuses,
) -> Result<(), Failure> {
    if altered.is_empty() || statuses.edited.is_empty() {
        return Ok(());
    }
    let attributes = command.look_up(b"check-attr filter", &statuses.edited)?;
    let fields: Vec<&[u8]> = attributes.split(|&byte| byte == 0).collect();
    let filtered: FxHashSet<&[u8]> = (fields.as_chunks().0.iter())
        .filter_map(|[path, _, filter]| altered.contains(filter).then_some(*path))
        .collect();
    if filtered.is_empty() {
        return Ok(());
    }
    let index = command.run(b"ls-files --debug -z", &[])?;
    let sizes = recorded_sizes(&index, &filtered);
    for path in filtered {
        // Git records 0 for a size that it does not trust, and only the low 32 bits of the others.
        let recorded = sizes.get(path).copied().filter(|&size| size != 0);
        let has_changed = recorded
            .zip(present_size(&path::join(top, path)))
            .is_some_and(|(recorded, present)| recorded as u32 != present as u32);
        if !has_changed {
            statuses.mark_unknown(path);
        }
    }
    Ok(())
}

fn present_size(path: &[u8]) -> Option<u64> {
    let path = std::ffi::CString::new(path).ok()?;
    let status = file::stat(CWD, &path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::SIZE);
    Some(status.ok()?.stx_size)
}

/// Parses `git ls-files --debug -z`: each path is followed by a NUL and five lines, of which the
/// last starts with the size. With any other layout sizes are missing, and those files stay
/// unknown.
fn recorded_sizes<'i>(mut index: &'i [u8], wanted: &FxHashSet<&[u8]>) -> FxHashMap<&'i [u8], u128> {
    let mut sizes = FxHashMap::default();
    while let Some(end) = index.iter().position(|&byte| byte == 0) {
        let path = &index[..end];
        let mut lines = index[end..].splitn(6, |&byte| byte == b'\n').skip(4);
        let size = lines.next().and_then(|line| line.strip_prefix(b"  size: "));
        let Some((size, _)) = size.and_then(|size| number::read_digits(size, 10)) else {
            break;
        };
        if wanted.contains(path) {
            sizes.insert(path, size);
        }
        index = lines.next().unwrap_or_default();
    }
    sizes
}
