//! `--git-log`: the last commit of each path, from one `git log` that is read only as far as the
//! rows need.

mod log;
mod trace;

use std::sync::atomic::{AtomicUsize, Ordering};

use super::command::{Command, Failure, SILENT_FAILURE, failure_of, literal};
use crate::entry::Commit;
use crate::progress::Wait;
use crate::sys::spawn::{Child, Outcome};
use log::Log;
use trace::Trace;

/// A log that waits for more queries holds a process and two descriptors. Beyond so many, one is
/// read until it has every answer.
const MOST_WAITING: usize = 4;
static RUNNING: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct History {
    trace: Trace,
    /// `None` once the log has ended or has nothing more to tell.
    source: Option<Source>,
    failure: Option<Failure>,
}

struct Source {
    child: Child<'static>,
    outcome: Outcome,
    log: Log,
    may_wait: bool,
}

impl History {
    /// Starts the log of the paths at or below `limit`.
    pub fn start(command: &Command, limit: &[u8], abbreviates: bool) -> Self {
        // A branch without commits has no history, which is an answer.
        let is_unborn = || {
            let head = command.run(b"rev-parse --verify --quiet HEAD", &[]);
            matches!(head, Err(Failure::Refused(reason)) if reason == SILENT_FAILURE)
        };
        Self::try_start(command, limit, abbreviates).unwrap_or_else(|failure| Self {
            failure: (!is_unborn()).then_some(failure),
            ..Self::default()
        })
    }

    fn try_start(command: &Command, limit: &[u8], abbreviates: bool) -> Result<Self, Failure> {
        let child = command.start(&log::command(abbreviates), &literal(limit))?;
        // Only what the latest commit has is worth waiting for.
        let names = match command.run(b"ls-tree -r -t -z --name-only HEAD --", &literal(limit)) {
            Ok(names) => names,
            Err(failure) => {
                child.kill();
                return Err(failure);
            }
        };
        // The last path is empty, and stands for the top.
        let paths = names.split(|&byte| byte == 0).filter(|_| !names.is_empty());
        let source = Source {
            child,
            outcome: Outcome::default(),
            log: Log::default(),
            may_wait: RUNNING.fetch_add(1, Ordering::Relaxed) < MOST_WAITING,
        };
        Ok(Self {
            trace: Trace::new(paths),
            source: Some(source),
            failure: None,
        })
    }

    /// `path` is from the top of the work tree.
    pub fn last_commit(&mut self, path: &[u8]) -> Result<Option<&'static Commit>, &Failure> {
        let _wait = self.trace.is_open(path).then(Wait::for_git);
        while let Some(source) = &mut self.source
            && (self.trace.is_open(path) || !source.may_wait || self.trace.is_done())
        {
            if self.trace.is_done() || !source.child.read_more(&mut source.outcome) {
                self.end();
            } else {
                source.log.read(&mut source.outcome.stdout, &mut self.trace);
            }
        }
        match (self.trace.answer(path), &self.failure) {
            (None, Some(failure)) => Err(failure),
            (answer, _) => Ok(answer),
        }
    }

    fn end(&mut self) {
        let Some(Source {
            child,
            mut outcome,
            log,
            ..
        }) = self.source.take()
        else {
            return;
        };
        RUNNING.fetch_sub(1, Ordering::Relaxed);
        if self.trace.is_done() {
            return child.kill();
        }
        child.wait(&mut outcome);
        if outcome.status == Some(0) {
            log.finish(&outcome.stdout, &mut self.trace);
        } else {
            self.failure = Some(failure_of(&outcome.stderr));
        }
    }
}
