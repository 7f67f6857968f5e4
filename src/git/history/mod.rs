//! `--git-log`: the last commit of each path, from a history that is read only as far as the rows
//! need.
//!
//! `git log -1 -- PATH` goes from a commit to the first parent in which the path is the same, and
//! stops where it is the same in none. Here all paths go down the `mainline` of first parents
//! together. The few that a merge took from another parent go on through the `branches`. No merge
//! is compared whole with such a parent, because that costs as much as all that has happened since
//! the branch forked.

mod branches;
mod header;
mod mainline;
mod objects;
mod trees;

use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::Request;
use super::command::{Command, Failure, SILENT_FAILURE, literal};
use crate::bytes::path;
use crate::entry::Commit;
use crate::progress::Wait;
use branches::{Branches, Found};
use mainline::Mainline;
use objects::Objects;

/// A history that waits for more queries holds up to three processes. Beyond so many, one is read
/// until it has every answer.
const MOST_WAITING: usize = 4;
static RUNNING: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct History {
    /// The paths that the latest commit has, each with its last commit once that is known.
    answers: FxHashMap<Vec<u8>, Option<&'static Commit>>,
    /// How many commits have been found.
    count: usize,
    /// `None` once there is nothing more to read.
    walk: Option<Walk>,
    failure: Option<Failure>,
}

struct Walk {
    mainline: Mainline,
    branches: Branches,
    may_wait: bool,
}

impl History {
    /// Starts on the paths at or below `limit` that have at most `deepest` components.
    pub fn start(command: Command, limit: &[u8], deepest: usize, request: Request) -> Self {
        let started = Mainline::start(&command, limit, request)
            .and_then(|mainline| Ok((mainline, tracked_paths(&command, limit, deepest)?)));
        let (mut mainline, paths) = match started {
            Ok(started) => started,
            Err(failure) => {
                // A branch without commits has no history, which is an answer.
                let head = command.run(b"rev-parse --verify --quiet HEAD", &[]);
                let is_unborn =
                    matches!(head, Err(Failure::Refused(reason)) if reason == SILENT_FAILURE);
                return Self {
                    failure: (!is_unborn).then_some(failure),
                    ..Self::default()
                };
            }
        };
        mainline.paths.extend(paths.iter().cloned());
        Self {
            answers: paths.into_iter().map(|path| (path, None)).collect(),
            walk: Some(Walk {
                mainline,
                branches: Branches::new(Objects::new(command, request)),
                may_wait: RUNNING.fetch_add(1, Ordering::Relaxed) < MOST_WAITING,
            }),
            ..Self::default()
        }
    }

    /// `path` is from the top of the work tree.
    pub fn last_commit(&mut self, path: &[u8]) -> Result<Option<&'static Commit>, &Failure> {
        let is_open = |history: &Self| matches!(history.answers.get(path), Some(None));
        let _wait = is_open(self).then(Wait::for_git);
        while let Some(walk) = &self.walk
            && (is_open(self) || !walk.may_wait)
        {
            self.advance();
        }
        match (self.answers.get(path).copied().flatten(), &self.failure) {
            (None, Some(failure)) => Err(failure),
            (answer, _) => Ok(answer),
        }
    }

    fn advance(&mut self) {
        let Some(walk) = &mut self.walk else {
            return;
        };
        let outcome = walk.step();
        if walk.mainline.has_ended() && walk.branches.next_time().is_none() {
            self.walk = None;
            RUNNING.fetch_sub(1, Ordering::Relaxed);
        }
        match outcome {
            Ok(Some((header, paths))) => {
                let commit = &*Box::leak(Box::new(header.into_commit(self.count)));
                self.count += 1;
                self.answers
                    .extend(paths.into_iter().map(|path| (path, Some(commit))));
            }
            Ok(None) => {}
            Err(failure) => self.failure = self.failure.take().or(Some(failure)),
        }
    }
}

impl Walk {
    /// Visits the latest commit that any path has reached. That order does not depend on which rows
    /// ask first, and lets the paths that meet in a commit go on together.
    fn step(&mut self) -> Result<Option<Found>, Failure> {
        if self.mainline.next_time()? <= self.branches.next_time() {
            return self.branches.step();
        }
        match self.mainline.step() {
            Some((header, changed)) => self.branches.pass_on(header, changed, 1),
            None => Ok(None),
        }
    }
}

/// The files and directories of the latest commit. Only those are worth waiting for.
fn tracked_paths(command: &Command, limit: &[u8], deepest: usize) -> Result<Vec<Vec<u8>>, Failure> {
    let names = command.run(b"ls-tree -r -t -z --name-only HEAD --", &literal(limit))?;
    // The last path is empty, and stands for the top.
    let paths = names.split(|&byte| byte == 0).filter(|_| !names.is_empty());
    let is_wanted = |path: &&[u8]| {
        path::below(limit, path).is_some() && path::count_components(path) <= deepest
    };
    Ok(paths.filter(is_wanted).map(Vec::from).collect())
}
