//! The ring at its limits. The files are `/` and a name that does not exist.

use std::io::Write;

use rustix::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use rustix::fs::{FileType, OFlags, StatxFlags};

use super::*;
use crate::sys::location::open_directory;
use crate::sys::ring::setup::{DEPTH, set_up, set_up_with};
use crate::sys::ring::{MOST_ATTRIBUTES, StatQuery, StatResult};

/// A workload that queries `count` files, of which every tenth is missing.
struct Counter<'a> {
    count: usize,
    asked: usize,
    /// For each query, one element per call of `finish`: whether the call had an answer.
    finished: Vec<Vec<bool>>,
    before_query: &'a dyn Fn(usize),
}

impl<'a> Counter<'a> {
    fn new(count: usize, before_query: &'a dyn Fn(usize)) -> Self {
        Self {
            count,
            asked: 0,
            finished: vec![Vec::new(); count],
            before_query,
        }
    }

    fn assert_all_answered(&self) {
        for (tag, answers) in self.finished.iter().enumerate() {
            assert_eq!(answers, &[!tag.is_multiple_of(10)], "query {tag}");
        }
    }
}

impl Workload for Counter<'_> {
    fn next(&mut self, query: &mut StatQuery) -> bool {
        if self.asked == self.count {
            return false;
        }
        (self.before_query)(self.asked);
        query.tag = self.asked;
        query.path = match self.asked % 10 {
            0 => b"/no such file\0".to_vec(),
            _ => b"/.\0".to_vec(),
        };
        query.name_start = 1;
        query.mask = StatxFlags::TYPE;
        query.attributes =
            std::array::from_fn(|position| (position < self.asked % 5).then_some(c"user.absent"));
        query.asks_target = self.asked.is_multiple_of(3);
        self.asked += 1;
        true
    }

    fn finish(&mut self, tag: usize, answer: Option<StatResult<'_>>) {
        if let Some(answer) = &answer {
            assert!(FileType::from_raw_mode(answer.status.stx_mode.into()).is_dir());
            assert_eq!(answer.lengths, [None; MOST_ATTRIBUTES]);
            let target_mode = tag.is_multiple_of(3).then_some(answer.status.stx_mode);
            assert_eq!(answer.target_mode, target_mode);
        }
        self.finished[tag].push(answer.is_some());
    }
}

/// The ring, or `None` after saying that the test cannot run here.
fn available(uring: Result<IoUring, Errno>) -> Option<Ring> {
    if uring.is_err() {
        assert!(std::env::var_os("LSR_TEST_ALL").is_none(), "no io_uring");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        writeln!(std::io::stderr(), "skipped {test}: needs Ring").unwrap();
    }
    uring.ok().map(Ring::with)
}

fn run(ring: &mut Ring, workload: &mut Counter<'_>) -> Result<(), Errno> {
    ring.run(
        open_directory(b"/", OFlags::RDONLY).unwrap().as_fd(),
        workload,
    )
}

#[test]
fn every_query_is_finished_once_however_many_there_are() {
    for expected in [None, Some(0), Some(300), Some(usize::MAX)] {
        let Some(mut ring) = available(setup::open(expected)) else {
            return;
        };
        for count in [0, 1, FIRST_SUBMISSION, DEPTH - 1, DEPTH, 10 * DEPTH] {
            let mut workload = Counter::new(count, &|_| {});
            assert_eq!(run(&mut ring, &mut workload), Ok(()));
            workload.assert_all_answered();
        }
    }
}

#[test]
fn refused_flags_leave_a_bare_ring_that_works() {
    let mut contradictory = IoUring::builder();
    contradictory.setup_defer_taskrun();
    assert!(
        contradictory.build(8).is_err(),
        "the flags were not refused"
    );
    let Some(mut ring) = available(set_up_with(&contradictory)) else {
        return;
    };
    assert!(!ring.uring.params().is_setup_single_issuer());
    let mut workload = Counter::new(3 * DEPTH, &|_| {});
    assert_eq!(run(&mut ring, &mut workload), Ok(()));
    workload.assert_all_answered();
}

#[test]
fn queries_in_flight_come_back_when_the_ring_breaks() {
    let Some(mut ring) = available(set_up(DEPTH)) else {
        return;
    };
    let number = ring.uring.as_raw_fd();
    let break_ring = |asked| {
        if asked == DEPTH {
            // SAFETY: the descriptor is open, and the stand-in for its owner is never dropped.
            let mut descriptor = mem::ManuallyDrop::new(unsafe { OwnedFd::from_raw_fd(number) });
            rustix::io::dup2(
                open_directory(b"/", OFlags::RDONLY).unwrap(),
                &mut descriptor,
            )
            .unwrap();
        }
    };
    let mut workload = Counter::new(10 * DEPTH, &break_ring);
    assert_eq!(run(&mut ring, &mut workload), Err(Errno::NOTSUP));

    let (made, unmade) = workload.finished.split_at(workload.asked);
    assert!(made.iter().all(|answers| answers.len() == 1));
    assert_eq!(made[DEPTH], [false], "no query was abandoned");
    assert!(!unmade.is_empty() && unmade.iter().all(Vec::is_empty));

    let mut more = Counter::new(5, &|_| {});
    assert_eq!(run(&mut ring, &mut more), Err(Errno::NOTSUP));
    assert_eq!(more.asked, 0);
}
