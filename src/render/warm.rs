//! Hides the cache misses of a large listing.

use crate::entry::Entry;

/// The entries in a group: few enough to stay in the first-level cache.
const GROUP: usize = 64;

/// The entries in groups. Sorted entries point all over the arena, so each group's names and
/// details are first touched in a tight loop, where the processor can wait for many of them at
/// once.
pub fn groups<'a, 'l>(entries: &'a [Entry<'l>]) -> impl Iterator<Item = &'a [Entry<'l>]> {
    // A large listing comes here a few groups at a time, so only a slice of at most one group is
    // surely cached.
    let is_large = entries.len() > GROUP;
    entries.chunks(GROUP).inspect(move |group| {
        if is_large {
            touch(group);
        }
    })
}

fn touch(entries: &[Entry<'_>]) {
    let mut sum = 0;
    for entry in entries {
        // Both ends are read, because a value can span two cache lines.
        if let [first, .., last] = entry.name {
            sum ^= u64::from(first ^ last);
        }
        if let Some(record) = entry.record {
            sum ^= record.inode ^ u64::from(record.common.user);
        }
    }
    std::hint::black_box(sum);
}
