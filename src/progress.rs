//! The progress line on standard error, shown when one of lsr's own views prints nothing for a
//! while.
//!
//! The watchdog draws it, because any other thread may be stuck in a system call. Until [`start`],
//! each function here only reads a flag.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::bytes::number;
use crate::locale::Locale;
use crate::sys::thread::lock;
use crate::sys::{process, signals, stream};
use crate::text::width;

/// The ticks without output before the line appears. The first tick may be cut short, so the delay
/// is at least a second.
const SILENT_TICKS: usize = 9;
/// After this many ticks without a new entry, the line says what lsr is waiting for.
const STALLED_TICKS: usize = 4;

static IS_ON: AtomicBool = AtomicBool::new(false);
/// The ticks since the last output. The mutex is held during output, and while the line is drawn.
static SILENCE: Mutex<usize> = Mutex::new(0);
static ACTIVITY: Mutex<Activity> = Mutex::new(Activity {
    entries: 0,
    entries_at_last_tick: 0,
    stalled_ticks: 0,
    awaited: Vec::new(),
});

struct Activity {
    entries: usize,
    entries_at_last_tick: usize,
    stalled_ticks: usize,
    /// The printable names of what lsr is waiting for, the longest wait first.
    awaited: Vec<Vec<u8>>,
}

/// Records, until it is dropped, that lsr is waiting for a path or for git.
pub struct Wait(Option<Vec<u8>>);

const GIT: &[u8] = b"git";

/// Does nothing unless standard error is a terminal that no later program in a pipeline may use.
/// Only the main thread may call this.
pub fn start() {
    if stream::stderr_columns().is_some() && !stream::is_stdout_piped() {
        IS_ON.store(true, Ordering::Relaxed);
        signals::on_each_tick(tick);
    }
}

/// Erases the line for good.
pub fn stop() {
    without_line(&mut || IS_ON.store(false, Ordering::Relaxed));
}

/// Erases the line, and keeps it away while `write` runs and for a while after.
pub fn without_line(write: &mut dyn FnMut()) {
    if !IS_ON.load(Ordering::Relaxed) {
        return write();
    }
    let mut silence = lock(&SILENCE);
    signals::erase_progress_line();
    write();
    *silence = 0;
}

pub fn count(entries: usize) {
    if IS_ON.load(Ordering::Relaxed) {
        lock(&ACTIVITY).entries += entries;
    }
}

impl Wait {
    pub fn for_path(path: &[u8], locale: &Locale) -> Self {
        Self::begin(&|name| {
            name.push(b'\'');
            width::push_printable(name, path, locale);
            name.push(b'\'');
        })
    }

    pub fn for_git() -> Self {
        Self::begin(&|name| name.extend_from_slice(GIT))
    }

    fn begin(push_name: &dyn Fn(&mut Vec<u8>)) -> Self {
        if !IS_ON.load(Ordering::Relaxed) {
            return Self(None);
        }
        let mut name = Vec::new();
        push_name(&mut name);
        lock(&ACTIVITY).awaited.push(name.clone());
        Self(Some(name))
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        if let Some(name) = &self.0 {
            let awaited = &mut lock(&ACTIVITY).awaited;
            if let Some(index) = awaited.iter().position(|other| other == name) {
                awaited.remove(index);
            }
        }
    }
}

fn tick() {
    // `SILENCE` is locked while output is being written, which may take long.
    let Ok(mut silence) = SILENCE.try_lock() else {
        return;
    };
    *silence += 1;
    let mut activity = lock(&ACTIVITY);
    activity.stalled_ticks += 1;
    if activity.entries != activity.entries_at_last_tick {
        activity.stalled_ticks = 0;
        activity.entries_at_last_tick = activity.entries;
    }
    let line = activity.describe();
    drop(activity);
    if *silence >= SILENT_TICKS && IS_ON.load(Ordering::Relaxed) && !stream::is_in_background() {
        let columns = stream::stderr_columns().filter(|&columns| columns > 0);
        signals::draw_progress_line(shortened(&line, columns.unwrap_or(80).into()));
    }
}

impl Activity {
    fn describe(&self) -> Vec<u8> {
        let is_stalled = self.stalled_ticks >= STALLED_TICKS;
        // Git is named first, because a directory that waits for git is not the cause of the stall.
        let git = self.awaited.iter().find(|name| *name == GIT);
        let name = process::short_name();
        match git.or(self.awaited.first()).filter(|_| is_stalled) {
            Some(awaited) => [name, b": waiting for ", awaited].concat(),
            None => [name, b": entries so far: ", &number::decimal(self.entries)].concat(),
        }
    }
}

/// Cuts the line to the terminal's width, because a wrapped line could not be erased. No character
/// has more columns than bytes.
fn shortened(line: &[u8], columns: usize) -> &[u8] {
    let mut end = line.len().min(columns - 1);
    while end > 0 && matches!(line.get(end), Some(0x80..0xc0)) {
        end -= 1;
    }
    &line[..end]
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let line = "aé€".as_bytes();
        let lengths = [1, 2, 3, 4, 6, 7, 80].map(|columns| shortened(line, columns).len());
        assert_eq!(lengths, [0, 1, 1, 3, 3, 6, 6]);
    }
}
