//! The buffer in front of standard output.

use std::ops::Range;

use rustix::io::Errno;

use crate::diag::{self, Diagnostics};
use crate::entry::{Failure, Problem};
use crate::progress;
use crate::sys::signals;
use crate::sys::stream::{self, Destination};
use crate::text::theme::{Role, Theme};

/// A pipe holds this much, so one write fills it.
const FLUSH_AT: usize = 64 << 10;
/// A terminal takes this many bytes at once, so no signal can split a last write that is shorter.
const ONE_TERMINAL_WRITE: usize = 2048;

pub struct Output<'a> {
    /// Only whole items are flushed, so the terminal is never left in the middle of a colour.
    pub buffer: Vec<u8>,
    /// How many of the bytes so far are colour sequences.
    pub invisible: u64,
    /// The position in the buffer of the reset that precedes the first colour.
    pub opening_reset: Option<Range<usize>>,
    flushed: u64,
    flush_at: usize,
    destination: Destination,
    /// What a signal handler must write first, on a terminal that is being coloured.
    reset: Option<Vec<u8>>,
    /// The first write error. Nothing more is written after it, but as in GNU ls the listing runs
    /// to its end.
    error: Option<Errno>,
    diagnostics: &'a Diagnostics<'a>,
}

impl<'a> Output<'a> {
    pub fn new(destination: Destination, diagnostics: &'a Diagnostics<'a>) -> Self {
        Self {
            buffer: Vec::with_capacity(2 * FLUSH_AT),
            invisible: 0,
            opening_reset: None,
            flushed: 0,
            flush_at: FLUSH_AT,
            destination,
            reset: None,
            error: None,
            diagnostics,
        }
    }

    /// Stops flushing the buffer when it is full, so that it grows instead.
    pub fn hold_back(&mut self) {
        self.flush_at = usize::MAX;
    }

    pub fn is_held_back(&self) -> bool {
        self.flush_at == usize::MAX
    }

    pub fn reset_on_signal(&mut self, reset: Vec<u8>) {
        self.reset = self.destination.is_terminal().then_some(reset);
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    pub fn pad(&mut self, spaces: usize) {
        // There are mostly one or two spaces, which a loop writes faster than `resize`.
        for _ in 0..spaces {
            self.buffer.push(b' ');
        }
    }

    pub fn push_invisible(&mut self, bytes: &[u8]) {
        self.invisible += bytes.len() as u64;
        self.push(bytes);
    }

    /// Removes the spaces at the end, as far back as `start`.
    pub fn trim_spaces(&mut self, start: usize) {
        while self.buffer.len() > start && self.buffer.ends_with(b" ") {
            self.buffer.pop();
        }
    }

    /// Writes text in a role's colour, if there is a theme.
    pub fn paint(&mut self, theme: Option<&Theme>, role: Role, text: &[u8]) {
        self.start_role(theme, role);
        self.push(text);
        self.end_role(theme, role);
    }

    pub fn start_role(&mut self, theme: Option<&Theme>, role: Role) {
        if let Some([start, _]) = theme.map(|theme| theme.sequences(role)) {
            self.push_invisible(start);
        }
    }

    pub fn end_role(&mut self, theme: Option<&Theme>, role: Role) {
        if let Some([_, end]) = theme.map(|theme| theme.sequences(role)) {
            self.push_invisible(end);
        }
    }

    /// The number of bytes so far, without colour sequences.
    pub fn visible_position(&self) -> u64 {
        self.flushed + self.buffer.len() as u64 - self.invisible
    }

    pub fn end_line(&mut self, ending: u8) {
        self.buffer.push(ending);
        self.flush_if_full();
    }

    /// Prints an error message, after flushing the output so far.
    pub fn report(&mut self, problem: &Problem<'_>) {
        // `ResolveDirectory` is skipped here, because it is reported with the heading.
        if problem.failure != Failure::ResolveDirectory {
            self.flush();
            self.diagnostics.report(problem);
        }
    }

    pub fn flush_if_full(&mut self) {
        if self.buffer.len() >= self.flush_at {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if self.buffer.is_empty() {
            return;
        }
        progress::without_line(&mut || self.write_buffer());
        self.flushed += self.buffer.len() as u64;
        self.buffer.clear();
        // SIGPIPE is being ignored, and nobody is left to read the rest.
        if self.error == Some(Errno::PIPE) {
            diag::die(b"write error", Errno::PIPE);
        }
    }

    fn write_buffer(&mut self) {
        let write = || stream::write_stdout(&self.buffer).err();
        self.error = match &self.reset {
            _ if self.error.is_some() => self.error,
            // Standard output was closed at the start, so by now descriptor 1 may be a file that
            // lsr has opened.
            _ if self.destination == Destination::Closed => Some(Errno::BADF),
            Some(reset) if self.invisible > 0 => {
                signals::reset_color_on_signal(reset);
                signals::without_stopping(write)
            }
            _ => write(),
        };
    }

    pub fn close(&mut self) {
        if self.buffer.len() < ONE_TERMINAL_WRITE {
            self.reset = None;
        }
        self.flush();
        let is_file = self.destination == Destination::Other;
        if is_file && self.error.is_none() {
            self.error = stream::close_stdout().err();
        }
        if let Some(error) = self.error {
            self.diagnostics.fail(b"write error", error);
        }
    }
}
