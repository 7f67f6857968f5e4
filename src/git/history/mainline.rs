//! Follows paths down the first parents, with one `git log` that is read as it comes.

use rustc_hash::FxHashSet;

use super::header::{self, Header};
use super::trees::Paths;
use crate::bytes::path;
use crate::git::Request;
use crate::git::command::{Command, Failure, literal};
use crate::git::stream::Stream;

/// Each first parent, with the files that differ from its own first parent. With `--sparse` git
/// prints the commits without any too, so an answer never waits long in its buffer. The rest keeps
/// the configuration from running anything, or from changing the form. A walk never comes back to a
/// tree, so git's usual cache of 96 MiB would only take memory.
const LOG: &[u8] = b"-c log.follow=false -c core.deltaBaseCacheLimit=32m \
    log --first-parent --diff-merges=first-parent --sparse --root \
    --name-status --no-renames --no-ext-diff --no-textconv --no-decorate \
    --ignore-submodules=none -O/dev/null";

pub struct Mainline {
    /// The paths that are the same in every commit so far.
    pub paths: FxHashSet<Vec<u8>>,
    /// `None` once the log has ended, or no path is left.
    log: Option<Stream>,
    /// The commit whose changes are the next in the log.
    upcoming: Option<Header>,
    /// The commit that was read last, and the paths that it changed, until [`Mainline::step`].
    next: Option<(Header, Paths)>,
}

impl Mainline {
    pub fn start(command: &Command, limit: &[u8], request: Request) -> Result<Self, Failure> {
        let words = [LOG, &header::options(request), b"HEAD --"].join(&b' ');
        Ok(Self {
            paths: FxHashSet::default(),
            log: Some(Stream::start(command, &words, &literal(limit))?),
            upcoming: None,
            next: None,
        })
    }

    pub fn has_ended(&self) -> bool {
        self.log.is_none() && self.next.is_none()
    }

    /// The time of the commit that [`Mainline::step`] will give, if there is one.
    pub fn next_time(&mut self) -> Result<Option<i64>, Failure> {
        if self.next.is_none()
            && let Some(mut log) = self.log.take()
        {
            self.next = self.read_commit(&mut log)?;
            self.log = Some(log).filter(|_| self.upcoming.is_some() && !self.paths.is_empty());
        }
        Ok(self.next.as_ref().map(|(header, _)| header.time.seconds))
    }

    /// The next commit, and the paths that differ from its first parent. Those leave the mainline.
    pub fn step(&mut self) -> Option<(Header, Paths)> {
        self.next.take()
    }

    /// Reads up to the header of the commit after the next.
    fn read_commit(&mut self, log: &mut Stream) -> Result<Option<(Header, Paths)>, Failure> {
        let mut commit = self.upcoming.take();
        let mut changed = Paths::new();
        while self.upcoming.is_none()
            && let Some(field) = log.read_until(0)?
        {
            if let [_status] = field.trim_ascii_start() {
                self.note_change(log.read_field()?, &mut changed);
                continue;
            }
            let field = field.to_vec();
            let header = Some(Header::read(&field, log)?);
            match commit {
                None => commit = header,
                Some(_) => self.upcoming = header,
            }
        }
        Ok(commit.map(|commit| (commit, changed)))
    }

    /// A file changes each directory above it too.
    fn note_change(&mut self, mut path: &[u8], changed: &mut Paths) {
        loop {
            changed.extend(self.paths.take(path));
            if matches!(path, b"" | b"/") {
                return;
            }
            path = path::split(path).0;
        }
    }
}
