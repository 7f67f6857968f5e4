//! The process's thread pool. A job that owns its data is given to [`spawn`].
//!
//! A [`Team`] is a piece of work that borrows from its caller: a leader, which is the calling
//! thread, and the helpers that have joined it. Helpers all run the same function, which takes its
//! share from some queue. A team starts without helpers, and any member can invite more when the
//! work turns out to be large or slow. If the system has no thread to spare, the leader is left to
//! do it all.
//!
//! # Why a helper never outlives what it borrows
//! An invitation is a pointer to a team. [`lead`] does not return, or unwind, until it has
//! withdrawn the team's open invitations and every helper that took one has left.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, MutexGuard};

use super::processors;
use super::thread::{self, Start, lock, wait};

/// The limit on the threads of all teams together. Their stacks then take 40 MiB of address space.
const MOST_THREADS: usize = 160;

static POOL: Mutex<Pool> = Mutex::new(Pool {
    jobs: VecDeque::new(),
    jobs_posted: 0,
    threads: 0,
    free_threads: 0,
    cannot_grow: false,
});
static POSTED: Condvar = Condvar::new();
static TEAM_EMPTIED: Condvar = Condvar::new();

struct Pool {
    /// The pending jobs, by serial number. For each, a free thread is already starting or waking.
    jobs: VecDeque<(u64, Job)>,
    jobs_posted: u64,
    threads: usize,
    /// The threads that are starting or waiting for a job.
    free_threads: usize,
    cannot_grow: bool,
}

enum Job {
    Help(Invitation),
    Run(Box<dyn FnOnce() + Send>),
}

struct Invitation(*const Team<'static>);

// SAFETY: a team is `Sync`, and the module's comment says why the pointer stays valid.
unsafe impl Send for Invitation {}

pub struct Team<'a> {
    help: &'a (dyn Fn(&Team<'_>) + Sync),
    /// The number of helpers that are running or invited. Only the leader or a counted helper
    /// increments it, so once the leader has seen zero, it stays zero.
    helpers: AtomicUsize,
    has_invited: AtomicBool,
    is_leader_waiting: AtomicBool,
}

/// Runs `job` on a thread of the pool, and does not wait. Returns false if no thread is available.
pub fn spawn(job: impl FnOnce() + Send + 'static) -> bool {
    post(Job::Run(Box::new(job)))
}

/// Runs `leader` on this thread, and `help` on each thread that joins the team.
pub fn lead<R>(help: &(dyn Fn(&Team<'_>) + Sync), leader: impl FnOnce(&Team<'_>) -> R) -> R {
    let team = Team {
        help,
        helpers: AtomicUsize::new(0),
        has_invited: AtomicBool::new(false),
        is_leader_waiting: AtomicBool::new(false),
    };
    let _guard = JoinGuard(&team);
    leader(&team)
}

impl Team<'_> {
    pub fn helpers(&self) -> usize {
        self.helpers.load(Relaxed)
    }

    /// Invites helpers until the team has `wanted`, or no thread is available. Helpers that leave
    /// meanwhile are not replaced, or the loop would never end once the work has run out.
    pub fn grow_to(&self, wanted: usize) {
        for _ in self.helpers()..wanted {
            if self.helpers() >= wanted || !self.invite() {
                return;
            }
        }
    }

    /// Invites one helper. Returns false if no thread is available.
    pub fn invite(&self) -> bool {
        self.helpers.fetch_add(1, Relaxed);
        self.has_invited.store(true, Relaxed);
        let is_posted = post(Job::Help(Invitation(std::ptr::from_ref(self).cast())));
        if !is_posted {
            self.helpers.fetch_sub(1, Relaxed);
        }
        is_posted
    }
}

/// Queues a job. Returns false if no thread can run it, and then the job has been dropped.
fn post(job: Job) -> bool {
    let mut pool = lock(&POOL);
    let needs_thread = pool.free_threads <= pool.jobs.len();
    if needs_thread && (pool.cannot_grow || pool.threads == MOST_THREADS) {
        return false;
    }
    let number = pool.jobs_posted;
    pool.jobs_posted += 1;
    // The job is queued before its thread starts. If the thread had to sleep for the job, the
    // wake-up would move it back to this processor.
    pool.jobs.push_back((number, job));
    if !needs_thread {
        drop(pool);
        POSTED.notify_one();
        return true;
    }
    pool.threads += 1;
    pool.free_threads += 1;
    let threads = pool.threads;
    drop(pool);
    // A tree's last worker stays on this processor, where the main thread is about to sleep.
    let start = if threads < processors::idle() {
        Start::OnAnotherProcessor
    } else {
        Start::Anywhere
    };
    thread::spawn(start, serve) || !cancel_job(number)
}

/// Removes a job whose thread did not start. Returns false if another thread has taken the job
/// meanwhile.
fn cancel_job(number: u64) -> bool {
    let mut pool = lock(&POOL);
    pool.cannot_grow = true;
    pool.free_threads -= 1;
    let index = pool.jobs.iter().position(|(other, _)| *other == number);
    index.and_then(|index| pool.jobs.remove(index)).is_some()
}

/// On drop, withdraws a team's open invitations and waits for its helpers to leave.
struct JoinGuard<'a>(&'a Team<'a>);

impl Drop for JoinGuard<'_> {
    fn drop(&mut self) {
        let team = self.0;
        if !team.has_invited.load(Relaxed) {
            return;
        }
        let mut pool = lock(&POOL);
        let before = pool.jobs.len();
        let is_own = |job: &Job| matches!(job, Job::Help(to) if std::ptr::addr_eq(to.0, team));
        pool.jobs.retain(|(_, job)| !is_own(job));
        let withdrawn = before - pool.jobs.len();
        team.helpers.fetch_sub(withdrawn, Relaxed);
        team.is_leader_waiting.store(true, Relaxed);
        while team.helpers() > 0 {
            pool = wait(&TEAM_EMPTIED, pool);
        }
    }
}

fn serve() -> ! {
    let mut pool = lock(&POOL);
    loop {
        let Some((_, job)) = pool.jobs.pop_front() else {
            pool = wait(&POSTED, pool);
            continue;
        };
        pool.free_threads -= 1;
        drop(pool);
        match job {
            Job::Run(job) => {
                job();
                pool = lock(&POOL);
            }
            Job::Help(invitation) => pool = help(&invitation),
        }
        pool.free_threads += 1;
    }
}

/// Runs one helper of a team. Returns with the pool locked.
fn help(invitation: &Invitation) -> MutexGuard<'static, Pool> {
    // SAFETY: this thread counts among the team's helpers, so the leader is still in `lead`. It
    // cannot leave before it has locked the pool and found no helper, and the team is last used
    // below, while this thread holds that lock.
    let team = unsafe { &*invitation.0 };
    (team.help)(team);
    let pool = lock(&POOL);
    let was_last = team.helpers.fetch_sub(1, Relaxed) == 1;
    if was_last && team.is_leader_waiting.load(Relaxed) {
        TEAM_EMPTIED.notify_all();
    }
    pool
}

/// Serializes the tests that need free threads, since all share one pool.
#[cfg(test)]
pub static TEST_TURN: Mutex<()> = Mutex::new(());

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::sync::Barrier;

    use rustix::process::{DumpableBehavior, set_dumpable_behavior};

    use super::*;

    #[test]
    fn helpers_work_at_the_same_time_and_are_waited_for() {
        let _turn = lock(&TEST_TURN);
        let barrier = Barrier::new(6);
        let finished = AtomicUsize::new(0);
        let help = |_: &Team<'_>| {
            barrier.wait();
            std::thread::yield_now();
            finished.fetch_add(1, Relaxed);
        };
        lead(&help, |team| {
            team.grow_to(5);
            barrier.wait();
        });
        assert_eq!(finished.load(Relaxed), 5);
    }

    #[test]
    fn helpers_that_leave_at_once_are_not_replaced() {
        let _turn = lock(&TEST_TURN);
        // A round is relevant only if some helper left while others were still being invited.
        let mut relevant_rounds = 0;
        while relevant_rounds < 10 {
            let arrivals = AtomicUsize::new(0);
            lead(&|_| _ = arrivals.fetch_add(1, Relaxed), |team| {
                team.grow_to(100);
                relevant_rounds += usize::from(arrivals.load(Relaxed) > 10);
                while team.helpers() > 0 {
                    std::thread::yield_now();
                }
            });
            assert!(arrivals.load(Relaxed) <= 100);
        }
    }

    #[test]
    fn a_team_ends_only_when_a_slow_helper_has_left() {
        let _turn = lock(&TEST_TURN);
        let arrival = Barrier::new(2);
        let has_left = AtomicBool::new(false);
        let help = |team: &Team<'_>| {
            arrival.wait();
            while !team.is_leader_waiting.load(Relaxed) {
                std::thread::yield_now();
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
            has_left.store(true, Relaxed);
        };
        lead(&help, |team| {
            assert!(team.invite());
            arrival.wait();
        });
        assert!(has_left.load(Relaxed));
    }

    /// The test runs itself in a child process, since the expected outcome is an abort.
    #[test]
    fn a_panic_in_a_helper_aborts_the_process() {
        const IN_CHILD: &str = "LSR_TEST_PANICKING_HELPER";
        if std::env::var_os(IN_CHILD).is_some() {
            // The abort must leave no core file.
            set_dumpable_behavior(DumpableBehavior::NotDumpable).unwrap();
            lead(&|_| panic!("in a helper"), |team| {
                assert!(team.invite());
                std::thread::sleep(std::time::Duration::from_secs(60));
                // Returning would wait forever for the helper.
                crate::sys::process::exit(0)
            });
        }
        let name = "sys::pool::tests::a_panic_in_a_helper_aborts_the_process";
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", name, "--nocapture"])
            .env(IN_CHILD, "1")
            .output()
            .unwrap();
        assert_eq!(child.status.signal(), Some(libc::SIGABRT), "{child:?}");
        assert!(String::from_utf8_lossy(&child.stderr).contains("in a helper"));
    }

    #[test]
    fn an_exhausted_pool_leaves_the_leader_alone_and_recovers() {
        let _turn = lock(&TEST_TURN);
        let gate = Mutex::new(());
        let held = lock(&gate);
        lead(&|_| drop(lock(&gate)), |team| {
            team.grow_to(usize::MAX);
            assert_eq!(team.helpers(), MOST_THREADS);
            assert!(!lead(&|_| {}, |other| other.invite()));
            drop(held);
        });
        assert!(lead(&|_| {}, |team| team.invite()));
    }
}
