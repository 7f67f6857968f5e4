//! The one ring: whether it may be used, whether it works, and on which thread it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex};

use rustix::fd::BorrowedFd;
use rustix::io::Errno;
use rustix::process::fchdir;
use rustix::thread::{UnshareFlags, unshare_unsafe};

use super::ring::Ring;
use super::thread::{self, Start, lock, wait};

/// The value of `LSR_ENGINE`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Ring,
    Threads,
}

pub struct Engine {
    /// Made when it is first needed, unless it was demanded.
    ring: Mutex<Option<Ring>>,
    may_use_ring: AtomicBool,
}

impl Engine {
    /// Fails only if the ring is demanded and cannot be had.
    pub fn new(choice: Choice) -> Result<Self, Errno> {
        let mut ring = None;
        if choice == Choice::Ring {
            ring.insert(Ring::new()?).check()?;
        }
        Ok(Self {
            ring: Mutex::new(ring),
            may_use_ring: AtomicBool::new(choice != Choice::Threads),
        })
    }

    pub fn may_use_ring(&self) -> bool {
        self.may_use_ring.load(Ordering::Relaxed)
    }

    /// Lends the ring to `job`. If there is none to be had, or the job fails, the ring is given up.
    /// A ring belongs to the thread that first asks for it.
    pub fn with_ring(&self, job: &mut dyn FnMut(&mut Ring) -> Result<(), Errno>) {
        let mut ring = lock(&self.ring);
        if ring.is_none() {
            *ring = Ring::new().ok();
        }
        if ring.as_mut().is_none_or(|ring| job(ring).is_err()) {
            self.give_up_ring();
        }
    }

    pub fn give_up_ring(&self) {
        self.may_use_ring.store(false, Ordering::Relaxed);
    }
}

/// Runs `job` on a new thread whose working directory is `directory`, and waits for it. Returns
/// false, without running it, if the system does not allow that.
///
/// The ring's attribute query takes no descriptor, but its workers share the working directory of
/// the thread that starts them. The process's own stays where it is.
pub fn run_inside(directory: BorrowedFd<'_>, job: &mut (dyn FnMut() + Send)) -> bool {
    static OUTCOME: Mutex<Option<bool>> = Mutex::new(None);
    static HAS_OUTCOME: Condvar = Condvar::new();
    /// One caller at a time may use the two above.
    static TURN: Mutex<()> = Mutex::new(());

    // A filter may kill for `unshare`.
    if super::process::has_seccomp_filter() {
        return false;
    }
    let _turn = lock(&TURN);
    let body: Box<dyn FnOnce() + Send + '_> = Box::new(move || {
        // SAFETY: only the working directory and the umask stop being shared, not the descriptors.
        let is_inside = unsafe { unshare_unsafe(UnshareFlags::FS) }
            .and_then(|()| fchdir(directory))
            .is_ok();
        if is_inside {
            job();
        }
        *lock(&OUTCOME) = Some(is_inside);
        HAS_OUTCOME.notify_one();
    });
    // SAFETY: the body is done with what it borrows before it reports its outcome, and this
    // function does not return before that.
    let body: Box<dyn FnOnce() + Send> = unsafe { std::mem::transmute(body) };
    if !thread::spawn(Start::Anywhere, body) {
        return false;
    }
    let mut outcome = lock(&OUTCOME);
    loop {
        match outcome.take() {
            Some(has_run) => return has_run,
            None => outcome = wait(&HAS_OUTCOME, outcome),
        }
    }
}

#[cfg(test)]
mod tests {
    use rustix::fd::AsFd;

    use super::*;
    use crate::sys::location::open_directory;

    #[test]
    fn a_job_runs_inside_a_directory_and_the_process_stays_outside() {
        let before = std::env::current_dir().unwrap();
        let mut seen = None;
        let has_run = run_inside(
            open_directory(b"/", rustix::fs::OFlags::RDONLY)
                .unwrap()
                .as_fd(),
            &mut || {
                seen = std::env::current_dir().ok();
            },
        );
        assert_eq!(has_run, !crate::sys::process::has_seccomp_filter());
        assert_eq!(seen, has_run.then(|| "/".into()));
        assert_eq!(std::env::current_dir().unwrap(), before);
    }
}
