//! Runs another program and collects what it prints. No shell is involved.
//!
//! The child is forked. Under `posix_spawn` its parent could not be stopped until the `exec`, so a
//! Ctrl-Z that stopped the child first would leave the terminal frozen.

use std::ffi::{CStr, OsStr};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fd::OwnedFd;
use rustix::io::{Errno, retry_on_intr};
use rustix::pipe::{PIPE_BUF, PipeFlags, pipe_with};
use rustix::process::{Pid, Signal, getpid, getppid, set_parent_process_death_signal};

use super::{process, search_path, signal_mask, signals};

/// The variables in which a child, or its own children, search for code to run.
const SEARCH_LISTS: [&CStr; 2] = [c"PATH", c"LD_LIBRARY_PATH"];
const MOST_STDERR_BYTES: usize = 1 << 16;

/// One run of a program.
#[derive(Clone, Copy, Default)]
pub struct Invocation<'a, 'i> {
    /// An absolute path, from `search_path`.
    pub program: &'a [u8],
    pub arguments: &'a [&'a [u8]],
    /// Changes to the environment: `NAME=value` to set a variable, or `NAME` to remove it.
    pub variables: &'a [&'a [u8]],
    pub input: &'i [u8],
}

/// A running program. The kernel terminates it when the thread that started it ends, and so at the
/// latest with lsr.
pub struct Child<'a> {
    process: std::process::Child,
    stdin: Option<PendingInput<'a>>,
    stdout: OwnedFd,
    /// `None` after end of file.
    stderr: Option<OwnedFd>,
}

/// The input that is still to be written to a child.
struct PendingInput<'a> {
    rest: &'a [u8],
    writer: OwnedFd,
    /// While the read end is open here, a child that quits early causes no SIGPIPE.
    _reader: OwnedFd,
}

/// What a program printed, and its exit status if it had one.
#[derive(Default)]
pub struct Outcome {
    pub stdout: Vec<u8>,
    /// Only the last part, if the program wrote much.
    pub stderr: Vec<u8>,
    pub status: Option<i32>,
}

impl<'i> Invocation<'_, 'i> {
    pub fn run(self) -> Result<Outcome, Errno> {
        Ok(self.start()?.finish())
    }

    /// Without input, a child takes seven descriptors to start, and two while it runs.
    pub fn start(self) -> Result<Child<'i>, Errno> {
        self.start_with_pipe(!self.input.is_empty())
    }

    /// Starts a program whose input stays open for [`Child::send`].
    pub fn start_for_requests(self) -> Result<Child<'i>, Errno> {
        self.start_with_pipe(true)
    }

    fn start_with_pipe(self, has_input: bool) -> Result<Child<'i>, Errno> {
        let (stdin, pending) = self.input_pipe(has_input)?;
        let (stdout, sink) = pipe_with(PipeFlags::CLOEXEC)?;
        let (stderr, error_sink) = pipe_with(PipeFlags::CLOEXEC)?;
        let mut command = self.command();
        command.stdin(stdin).stdout(sink).stderr(error_sink);
        let parent = getpid();
        // SAFETY: `prepare_child` makes only system calls, so it neither locks nor allocates.
        unsafe { command.pre_exec(move || prepare_child(parent)) };
        // An inherited SIG_IGN would discard exit statuses.
        signals::restore_default(libc::SIGCHLD);
        Ok(Child {
            process: command.spawn().map_err(errno_of)?,
            stdin: pending,
            stdout,
            stderr: Some(stderr),
        })
    }

    fn input_pipe(self, has_input: bool) -> Result<(OwnedFd, Option<PendingInput<'i>>), Errno> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        if !has_input {
            return Ok((reader, None));
        }
        let pending = PendingInput {
            rest: self.input,
            writer,
            _reader: reader.try_clone().map_err(errno_of)?,
        };
        Ok((reader, Some(pending)))
    }

    fn command(self) -> Command {
        let text = OsStr::from_bytes;
        let mut command = Command::new(text(self.program));
        command.args(self.arguments.iter().copied().map(text));
        for name in SEARCH_LISTS {
            if let Some(list) = process::variable(name) {
                let list = search_path::without_relative_entries(list);
                command.env(text(name.to_bytes()), OsStr::from_bytes(&list));
            }
        }
        for &change in self.variables {
            match change.iter().position(|&byte| byte == b'=') {
                Some(sign) => command.env(text(&change[..sign]), text(&change[sign + 1..])),
                None => command.env_remove(text(change)),
            };
        }
        command
    }
}

/// Runs between `fork` and `exec`.
fn prepare_child(parent: Pid) -> io::Result<()> {
    // Git ends its own children on SIGTERM.
    signals::restore_default(libc::SIGTERM);
    // Where a seccomp filter refuses this call, the child still ends at its first write.
    let _ = set_parent_process_death_signal(Some(Signal::TERM));
    if getppid() != Some(parent) {
        return Err(Errno::SRCH.into());
    }
    // lsr's background threads block every signal. A child that inherited that mask would outlive
    // Ctrl-C.
    signal_mask::change_mask(libc::SIG_SETMASK, &signal_mask::set_of(&[]));
    Ok(())
}

fn errno_of(error: io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::INVAL)
}

impl Child<'_> {
    /// Serves whichever pipe is ready, so that the child never waits on a full one. The end of
    /// `stdout` ends the reading, because something that the child started may keep `stderr` open.
    pub fn finish(mut self) -> Outcome {
        let mut outcome = Outcome::default();
        while self.read_more(&mut outcome) {}
        self.wait(&mut outcome);
        outcome
    }

    /// Writes a request of at most `PIPE_BUF` bytes. That cannot block if the program has answered
    /// all earlier ones.
    pub fn send(&self, request: &[u8]) -> Result<(), Errno> {
        let input = self.stdin.as_ref().ok_or(Errno::PIPE)?;
        retry_on_intr(|| rustix::io::write(&input.writer, request)).map(drop)
    }

    /// Waits for more of `stdout` and appends it to `outcome`. Returns false at end of file.
    pub fn read_more(&mut self, outcome: &mut Outcome) -> bool {
        while let Ok([has_stdout, has_stderr, has_room]) = self.wait_for_pipes() {
            if has_stderr {
                self.read_stderr(&mut outcome.stderr);
            } else if has_stdout {
                return read_more(&self.stdout, &mut outcome.stdout);
            } else if has_room {
                self.stdin.take_if(|pending| !pending.write_more());
            }
        }
        false
    }

    /// Waits for the program to exit, and stores its status. Call this after the end of the output.
    pub fn wait(mut self, outcome: &mut Outcome) {
        drop((self.stdin, self.stdout));
        outcome.status = self.process.wait().ok().and_then(|status| status.code());
    }

    /// Ends a program whose output is no longer wanted.
    pub fn kill(mut self) {
        let _ = self.process.kill();
        self.wait(&mut Outcome::default());
    }

    /// Tells which of `stdout`, `stderr` and `stdin` are ready.
    fn wait_for_pipes(&self) -> Result<[bool; 3], Errno> {
        let pending = self.stdin.iter().find(|pending| !pending.rest.is_empty());
        let stdin = pending.map(|pending| &pending.writer);
        let wanted = [
            Some(PollFd::new(&self.stdout, PollFlags::IN)),
            (self.stderr.as_ref()).map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
        ];
        let mut open: Vec<_> = wanted.iter().flatten().cloned().collect();
        retry_on_intr(|| poll(&mut open, None))?;
        let mut ready = open.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(wanted.map(|pipe| pipe.is_some() && ready.next() == Some(true)))
    }

    fn read_stderr(&mut self, text: &mut Vec<u8>) {
        // The end is kept, because a program prints its fatal error last.
        if text.len() > MOST_STDERR_BYTES {
            text.drain(..MOST_STDERR_BYTES / 2);
        }
        self.stderr.take_if(|pipe| !read_more(pipe, text));
    }
}

impl PendingInput<'_> {
    /// Writes as much as a ready pipe takes without blocking. Returns false once the input is all
    /// written, or on an error.
    fn write_more(&mut self) -> bool {
        let (part, rest) = self.rest.split_at(self.rest.len().min(PIPE_BUF));
        self.rest = rest;
        retry_on_intr(|| rustix::io::write(&self.writer, part)).is_ok() && !rest.is_empty()
    }
}

/// Appends one read to `text`. Returns false at end of file or on an error.
fn read_more(pipe: &OwnedFd, text: &mut Vec<u8>) -> bool {
    text.reserve(4096);
    retry_on_intr(|| rustix::io::read(pipe, spare_capacity(text))).is_ok_and(|count| count > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shell(script: &str, input: &[u8]) -> Outcome {
        let invocation = Invocation {
            program: b"/bin/sh",
            arguments: &[b"-c", script.as_bytes()],
            variables: &[],
            input,
        };
        invocation.run().unwrap()
    }

    #[test]
    fn a_child_starts_with_no_signal_blocked() {
        let invocation = Invocation {
            program: &search_path::find(b"grep").unwrap(),
            arguments: &[b"SigBlk", b"/proc/self/status"],
            ..Invocation::default()
        };
        let outcome = signal_mask::with_all_blocked(|| invocation.run().unwrap());
        let line = String::from_utf8(outcome.stdout).unwrap();
        assert_eq!(line.trim_end().trim_end_matches('0'), "SigBlk:\t");
    }

    #[test]
    fn floods_on_both_streams_are_read_and_the_end_of_stderr_is_kept() {
        let script = "seq 99999 >&2; seq 99999; seq 99999 >&2; echo why >&2; exit 3";
        let outcome = shell(script, b"");
        assert_eq!(outcome.status, Some(3));
        assert_eq!(outcome.stdout.len(), 588_888);
        assert!(outcome.stderr.ends_with(b"\n99999\nwhy\n"));
        assert!(outcome.stderr.len() < 588_888);
    }

    #[test]
    fn a_long_input_is_fed_whether_or_not_it_is_read() {
        let input = b"0123456789".repeat(100_000);
        assert_eq!(shell("cat", &input).stdout, input);
        assert_eq!(shell("head -c 3", &input).stdout, b"012");
    }
}
