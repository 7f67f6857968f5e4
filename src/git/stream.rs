//! A git that is still running, whose output is read as it comes. Dropping the stream ends it.

use super::command::{Command, Failure, failure_of};
use crate::sys::spawn::{Child, Outcome};

pub struct Stream {
    /// `None` after the end of the output.
    child: Option<Child<'static>>,
    outcome: Outcome,
    /// How much of the output has been handed out.
    taken: usize,
}

impl Stream {
    /// Starts the `words`, which spaces separate, and then the `paths`.
    pub fn start(command: &Command, words: &[u8], paths: &[Vec<u8>]) -> Result<Self, Failure> {
        Ok(Self::new(command.start(words, paths)?))
    }

    /// Starts a command that answers what [`Stream::send`] asks.
    pub fn start_for_requests(command: &Command, words: &[u8]) -> Result<Self, Failure> {
        Ok(Self::new(command.start_for_requests(words)?))
    }

    fn new(child: Child<'static>) -> Self {
        Self {
            child: Some(child),
            outcome: Outcome::default(),
            taken: 0,
        }
    }

    /// Sends a short request. The answers to all earlier ones must have been read.
    pub fn send(&mut self, request: &[u8]) -> Result<(), Failure> {
        let child = self.child.as_ref().ok_or_else(Failure::malformed_output)?;
        child.send(request).map_err(Failure::NotStarted)
    }

    /// The bytes before the next `end`, or `None` if git has succeeded without printing one.
    pub fn read_until(&mut self, end: u8) -> Result<Option<&[u8]>, Failure> {
        let mut searched = 0;
        loop {
            let rest = &self.outcome.stdout[self.taken + searched..];
            if let Some(position) = rest.iter().position(|&byte| byte == end) {
                let length = searched + position;
                return Ok(Some(&self.read_exactly(length + 1)?[..length]));
            }
            searched += rest.len();
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// The bytes before the next NUL, which must come.
    pub fn read_field(&mut self) -> Result<&[u8], Failure> {
        self.read_until(0)?.ok_or_else(Failure::malformed_output)
    }

    pub fn read_exactly(&mut self, length: usize) -> Result<&[u8], Failure> {
        while self.outcome.stdout.len() - self.taken < length {
            if !self.fill()? {
                return Err(Failure::malformed_output());
            }
        }
        self.taken += length;
        Ok(&self.outcome.stdout[self.taken - length..self.taken])
    }

    /// Waits for more output. Returns false if git has succeeded, and there is no more.
    fn fill(&mut self) -> Result<bool, Failure> {
        let outcome = &mut self.outcome;
        outcome.stdout.drain(..std::mem::take(&mut self.taken));
        if let Some(child) = self.child.take_if(|child| !child.read_more(outcome)) {
            child.wait(outcome);
        }
        match (&self.child, outcome.status) {
            (Some(_), _) => Ok(true),
            (None, Some(0)) => Ok(false),
            (None, _) => Err(failure_of(&outcome.stderr)),
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Some(child) = self.child.take() {
            child.kill();
        }
    }
}
