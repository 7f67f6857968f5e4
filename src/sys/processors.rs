//! How many processors are idle, and which ones lsr may use.
//!
//! Work that is handed to a busy processor waits for a time slice, which is longer than most
//! listings last. So the policy counts only idle processors.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use rustix::thread::{CpuSet, sched_getaffinity};

use super::{file, process};
use crate::bytes::number;

/// Another program in a pipeline may be busy only while it starts. So the idle processors are
/// counted again after this time, and then at intervals that double.
const FIRST_RECOUNT: Duration = Duration::from_micros(500);
const LARGEST_FILE: usize = 1 << 16;

/// The processors in lsr's affinity mask. Empty if the machine has too many for a `cpu_set_t`.
static ALLOWED: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let set = sched_getaffinity(None).unwrap_or_default();
    let members = (0..CpuSet::MAX_CPU).filter(|&number| set.is_set(number));
    members.take(set.count() as usize).collect()
});

/// How many processors the tasks in /proc/loadavg share. That is unknown under lxcfs, which puts a
/// container's own processors in place of the kernel's file, and leaves it the host's tasks.
static ONLINE: LazyLock<Option<usize>> = LazyLock::new(|| {
    const PATH: &[u8] = b"/sys/devices/system/cpu/online";
    let is_replaced = rustix::fs::statfs(PATH)
        .is_ok_and(|volume| volume.f_type as u32 != libc::SYSFS_MAGIC as u32);
    (!is_replaced).then(|| count_listed(&read(PATH)))
});

/// The value of `LSR_PROCESSORS`.
pub static FORCED_COUNT: LazyLock<Option<usize>> = LazyLock::new(|| {
    let count = number::parse_literal(process::variable(c"LSR_PROCESSORS")?)?;
    usize::try_from(count).ok().filter(|&count| count > 0)
});

/// How many processors are idle, counting lsr's own.
///
/// The count never falls, because lsr's own threads would be mistaken for another program's.
pub fn idle() -> usize {
    static MOST_SEEN: AtomicUsize = AtomicUsize::new(0);
    /// The time of the latest count, and how long it stays valid.
    static LATEST: Mutex<Option<(Instant, Duration)>> = Mutex::new(None);
    if let Some(count) = *FORCED_COUNT {
        return count;
    }
    let allowed = match ALLOWED.len() {
        0 => CpuSet::MAX_CPU,
        count => count,
    };
    if allowed > MOST_SEEN.load(Relaxed).max(1)
        && let Ok(mut latest) = LATEST.try_lock()
        && latest.is_none_or(|(moment, interval)| moment.elapsed() > interval)
    {
        MOST_SEEN.fetch_max(count_idle(allowed), Relaxed);
        let interval = latest.map_or(FIRST_RECOUNT, |(_, interval)| 2 * interval);
        *latest = Some((Instant::now(), interval));
    }
    MOST_SEEN.load(Relaxed).max(1)
}

/// Like [`idle`], within the cgroup's quota. Reading the quota takes a tenth of the time of a
/// listing of 100 entries, which would be over before a quota could stop it.
pub fn idle_within_quota() -> usize {
    static QUOTA: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(usize::MAX, usize::from));
    match idle() {
        count if count == 1 || FORCED_COUNT.is_some() => count,
        count => count.min(*QUOTA),
    }
}

fn read(path: &[u8]) -> Vec<u8> {
    file::read(path, LARGEST_FILE).unwrap_or_default()
}

fn count_idle(allowed: usize) -> usize {
    match runnable_tasks(&read(b"/proc/loadavg")) {
        None | Some(..=1) => allowed,
        Some(tasks) => ONLINE.map_or(allowed, |online| {
            idle_share(allowed, online.max(allowed), tasks - 1)
        }),
    }
}

/// In a container the tasks are those of the whole host, so they are spread over all its
/// processors.
fn idle_share(allowed: usize, online: usize, other_tasks: usize) -> usize {
    (allowed * online.saturating_sub(other_tasks) + online / 2) / online
}

/// The fourth field of /proc/loadavg is `RUNNABLE/ALL`.
fn runnable_tasks(text: &[u8]) -> Option<usize> {
    let (count, _) = number::read_digits(text.split(|&byte| byte == b' ').nth(3)?, 10)?;
    usize::try_from(count).ok()
}

/// Counts the numbers in a list such as `0-3,8`.
fn count_listed(list: &[u8]) -> usize {
    let count = |range: &[u8]| {
        let (first, rest) = number::read_digits(range, 10)?;
        let last = rest
            .strip_prefix(b"-")
            .and_then(|last| number::read_digits(last, 10));
        u16::try_from(last.map_or(first, |(last, _)| last).checked_sub(first)? + 1).ok()
    };
    let ranges = list.split(|&byte| byte == b',');
    ranges.filter_map(count).map(usize::from).sum()
}

pub(super) fn allowed() -> Option<libc::cpu_set_t> {
    set_of(ALLOWED.iter().copied())
}

/// The allowed processors without the one that this thread is on.
pub(super) fn others() -> Option<libc::cpu_set_t> {
    // rustix's function would first search the kernel's vDSO, which libc has found already.
    // SAFETY: the call takes no arguments.
    let current = unsafe { libc::sched_getcpu() } as usize;
    set_of(ALLOWED.iter().copied().filter(|&number| number != current))
}

/// The processors as a `cpu_set_t`, for libc and the ring. `None` if there are none.
fn set_of(numbers: impl Iterator<Item = usize>) -> Option<libc::cpu_set_t> {
    let mut set = None;
    for number in numbers {
        // SAFETY: all zeros is the empty set, and `CPU_SET` checks the number against its size.
        unsafe { libc::CPU_SET(number, set.get_or_insert(std::mem::zeroed())) };
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_tasks_take_their_share_of_the_allowed_processors() {
        // Allowed, online, other tasks, idle.
        for [allowed, online, tasks, idle] in [
            [2, 2, 1, 1],
            [2, 2, 4, 0],
            [8, 8, 3, 5],
            [2, 64, 10, 2],
            [2, 64, 40, 1],
            [16, 64, 32, 8],
        ] {
            assert_eq!(idle_share(allowed, online, tasks), idle);
        }
    }

    #[test]
    fn the_kernel_s_files_are_read() {
        assert_eq!(runnable_tasks(b"0.10 0.20 0.30 3/512 4321\n"), Some(3));
        assert_eq!(runnable_tasks(b""), None);
        let lists = ["0\n", "0-3,8,10-11\n", "", "5-2"];
        assert_eq!(
            lists.map(|list| count_listed(list.as_bytes())),
            [1, 7, 0, 0]
        );
    }
}
