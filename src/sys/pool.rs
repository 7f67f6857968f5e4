//! A pool of threads that help with work which borrows from its caller.
//!
//! A [`Team`] is one piece of such work: a leader, which is the calling thread, and the helpers
//! that have joined it. Helpers all run the same function, which takes its share from some queue. A
//! team starts without helpers, and any member can invite more when the work turns out to be large
//! or slow. If the system has no thread to spare, the leader is left to do it all.
//!
//! # Why a helper never outlives what it borrows
//! An invitation is a pointer to a team. [`lead`] does not return, or unwind, until it has
//! withdrawn the team's open invitations and every helper that took one has left.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex};

use super::thread::{self, Start, lock, wait};

/// Bounds the threads of all teams together. Their stacks then take 40 MiB of address space.
const MOST_THREADS: usize = 160;

static POOL: Mutex<Pool> = Mutex::new(Pool {
    invitations: VecDeque::new(),
    threads: 0,
    free_threads: 0,
    cannot_grow: false,
});
static INVITED: Condvar = Condvar::new();
static TEAM_EMPTIED: Condvar = Condvar::new();

struct Pool {
    /// There is a thread on its way for each.
    invitations: VecDeque<Invitation>,
    threads: usize,
    /// Threads that are neither helping nor promised to an invitation.
    free_threads: usize,
    cannot_grow: bool,
}

struct Invitation(*const Team<'static>);

// SAFETY: a team is `Sync`, and the module's comment says why the pointer stays valid.
unsafe impl Send for Invitation {}

pub struct Team<'a> {
    help: &'a (dyn Fn(&Team<'_>) + Sync),
    /// The helpers at work and those invited. It changes only while the pool is locked.
    helpers: AtomicUsize,
    has_invited: AtomicBool,
    is_leader_waiting: AtomicBool,
}

/// Runs `leader` on this thread, and `help` on each thread that joins the team.
pub fn lead<R>(help: &(dyn Fn(&Team<'_>) + Sync), leader: impl FnOnce(&Team<'_>) -> R) -> R {
    let team = Team {
        help,
        helpers: AtomicUsize::new(0),
        has_invited: AtomicBool::new(false),
        is_leader_waiting: AtomicBool::new(false),
    };
    let _dismissal = Dismissal(&team);
    leader(&team)
}

impl Team<'_> {
    pub fn helpers(&self) -> usize {
        self.helpers.load(Relaxed)
    }

    /// Invites the helpers that the team lacks to have `wanted`, as far as threads can be had.
    /// Those that leave meanwhile are not replaced: once the work has run out, that would never
    /// end.
    pub fn grow_to(&self, wanted: usize) {
        for _ in self.helpers()..wanted {
            if self.helpers() >= wanted || !self.invite() {
                return;
            }
        }
    }

    /// Invites one helper. Returns false if no thread can be had.
    pub fn invite(&self) -> bool {
        let mut pool = lock(&POOL);
        let needs_thread = pool.free_threads == 0;
        if needs_thread && (pool.cannot_grow || pool.threads == MOST_THREADS) {
            return false;
        }
        self.helpers.fetch_add(1, Relaxed);
        self.has_invited.store(true, Relaxed);
        let team = std::ptr::from_ref(self).cast::<Team<'static>>();
        pool.invitations.push_back(Invitation(team));
        if !needs_thread {
            pool.free_threads -= 1;
            drop(pool);
            INVITED.notify_one();
            return true;
        }

        // The invitation is there before the thread. If the thread had to sleep for it, waking
        // would bring it back to this processor.
        pool.threads += 1;
        // There is one other processor fewer than there are processors. A tree's last worker stays
        // on this one, where the main thread is about to sleep.
        let start = if pool.threads < thread::processors() {
            Start::OnAnotherProcessor
        } else {
            Start::Anywhere
        };
        drop(pool);
        thread::spawn(start, Box::new(serve)) || self.take_back_invitation()
    }

    /// Deals with a thread that did not start. Returns true if another has come in its place.
    fn take_back_invitation(&self) -> bool {
        let mut pool = lock(&POOL);
        pool.cannot_grow = true;
        let own = pool
            .invitations
            .iter()
            .rposition(|invitation| invitation.is_to(self));
        match own {
            Some(index) if pool.free_threads == 0 => {
                pool.invitations.remove(index);
                self.helpers.fetch_sub(1, Relaxed);
                false
            }
            // A thread has finished its work meanwhile, and it is no longer free.
            _ => {
                pool.free_threads = pool.free_threads.saturating_sub(1);
                true
            }
        }
    }
}

impl Invitation {
    fn is_to(&self, team: &Team<'_>) -> bool {
        std::ptr::addr_eq(self.0, team)
    }
}

/// Ends a team when it is dropped.
struct Dismissal<'a>(&'a Team<'a>);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        let team = self.0;
        if !team.has_invited.load(Relaxed) {
            return;
        }
        let mut pool = lock(&POOL);
        let before = pool.invitations.len();
        pool.invitations
            .retain(|invitation| !invitation.is_to(team));
        let withdrawn = before - pool.invitations.len();
        pool.free_threads += withdrawn;
        team.helpers.fetch_sub(withdrawn, Relaxed);
        team.is_leader_waiting.store(true, Relaxed);
        while team.helpers() > 0 {
            pool = wait(&TEAM_EMPTIED, pool);
        }
    }
}

fn serve() {
    let mut pool = lock(&POOL);
    loop {
        let Some(invitation) = pool.invitations.pop_front() else {
            pool = wait(&INVITED, pool);
            continue;
        };
        drop(pool);
        // SAFETY: this thread counts among the team's helpers, so the leader is still in `lead`. It
        // cannot leave before it has locked the pool and found no helper, and the team is last
        // used below, while this thread holds that lock.
        let team = unsafe { &*invitation.0 };
        (team.help)(team);
        pool = lock(&POOL);
        pool.free_threads += 1;
        let was_last = team.helpers.fetch_sub(1, Relaxed) == 1;
        if was_last && team.is_leader_waiting.load(Relaxed) {
            TEAM_EMPTIED.notify_all();
        }
    }
}

/// Keeps apart the tests that count on getting threads, since all share one pool.
#[cfg(test)]
pub static TEST_TURN: Mutex<()> = Mutex::new(());

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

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
    fn helpers_that_find_no_work_are_not_replaced() {
        let _turn = lock(&TEST_TURN);
        let arrivals = AtomicUsize::new(0);
        let help = |_: &Team<'_>| _ = arrivals.fetch_add(1, Relaxed);
        lead(&help, |team| team.grow_to(100));
        assert!(arrivals.load(Relaxed) <= 100);
    }

    #[test]
    fn no_helper_runs_after_its_team_has_ended() {
        let _turn = lock(&TEST_TURN);
        let late = AtomicUsize::new(0);
        for _ in 0..2000 {
            let has_ended = AtomicBool::new(false);
            let help = |team: &Team<'_>| {
                late.fetch_add(has_ended.load(Relaxed).into(), Relaxed);
                if !team.is_leader_waiting.load(Relaxed) {
                    team.grow_to(3);
                }
            };
            lead(&help, |team| team.grow_to(2));
            has_ended.store(true, Relaxed);
        }
        assert_eq!(late.load(Relaxed), 0);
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
