//! Runs another program and collects what it prints. No shell is involved.

use std::ffi::{CStr, CString, c_char};
use std::mem::zeroed;
use std::ptr::null_mut;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use rustix::io::{Errno, retry_on_intr};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, WaitOptions, waitpid};

use super::file;

unsafe extern "C" {
    static environ: *const *const c_char;
}

/// A running program.
pub struct Child {
    id: Pid,
    stdout: OwnedFd,
    stderr: Option<OwnedFd>,
}

/// What a program printed, and its exit status if it had one.
#[derive(Default)]
pub struct Outcome {
    pub stdout: Vec<u8>,
    /// Its end, if it is long.
    pub stderr: Vec<u8>,
    pub status: Option<i32>,
}

/// The system's own copy of a tool, found without trusting `PATH`.
pub fn system_tool(name: &[u8]) -> Option<Vec<u8>> {
    let places: [&[u8]; 3] = [b"/usr/bin/", b"/bin/", b"/run/current-system/sw/bin/"];
    places
        .iter()
        .map(|place| [place, name].concat())
        .find(|path| file::exists(path))
}

/// Starts `arguments[0]`, searching `PATH` if it has no slash, with `input` (at most a page) to
/// read.
///
/// Each of `changes` is `NAME=value` to set a variable, or `NAME` to remove it.
pub fn start(arguments: &[&[u8]], changes: &[&[u8]], input: &[u8]) -> Option<Child> {
    let (stdin, feed) = pipe_with(PipeFlags::CLOEXEC).ok()?;
    // Nobody reads yet, so the input must fit the smallest pipe.
    rustix::io::write(&feed, &input[..input.len().min(libc::PIPE_BUF)]).ok()?;
    drop(feed);
    let (stdout, sink) = pipe_with(PipeFlags::CLOEXEC).ok()?;
    // The read end of a pipe swallows the child's complaints where there is no /dev/null.
    let streams = [stdin.as_raw_fd(), sink.as_raw_fd(), 0];
    Some(Child {
        id: launch(arguments, changes, streams).ok()?,
        stdout,
        stderr: None,
    })
}

/// Like [`start`], for a program that reads nothing and whose complaints are wanted. It takes up to
/// six descriptors to start, and two while it runs.
pub fn start_with_stderr(arguments: &[&[u8]], changes: &[&[u8]]) -> Result<Child, Errno> {
    let (stdout, sink) = pipe_with(PipeFlags::CLOEXEC)?;
    let (stderr, error_sink) = pipe_with(PipeFlags::CLOEXEC)?;
    // The write end of a pipe cannot be read, and costs no further descriptor.
    let streams = [sink.as_raw_fd(), 0, error_sink.as_raw_fd()];
    Ok(Child {
        id: launch(arguments, changes, streams)?,
        stdout,
        stderr: Some(stderr),
    })
}

/// `streams` are copied to the child's descriptors 0, 1 and 2, in that order. Callers open them in
/// that order too, so none is overwritten early even if our own streams were closed.
fn launch(arguments: &[&[u8]], changes: &[&[u8]], streams: [RawFd; 3]) -> Result<Pid, Errno> {
    let mut variables = Vec::new();
    for old in inherited() {
        let name = variable_name(old);
        if !changes.iter().any(|new| variable_name(new) == name) {
            variables.push(old);
        }
    }
    for &new in changes {
        if new.contains(&b'=') {
            variables.push(new);
        }
    }
    let arguments = c_strings(arguments)?;
    let variables = c_strings(&variables)?;
    let argument_vector = pointers(&arguments);
    let variable_vector = pointers(&variables);
    keep_exit_statuses();
    let mut id = 0;
    // SAFETY: the actions and attributes are initialised before use and destroyed after it, and all
    // zeros is the empty set of signals. The vectors end in null, and they and their strings
    // outlive the call.
    let error = unsafe {
        let mut actions = zeroed();
        libc::posix_spawn_file_actions_init(&mut actions);
        for (target, source) in (0..).zip(streams) {
            libc::posix_spawn_file_actions_adddup2(&mut actions, source, target);
        }
        // Our threads block every signal. A child that inherited that would outlive Ctrl-C.
        let mut attributes = zeroed();
        libc::posix_spawnattr_init(&mut attributes);
        libc::posix_spawnattr_setsigmask(&mut attributes, &zeroed());
        libc::posix_spawnattr_setflags(&mut attributes, libc::POSIX_SPAWN_SETSIGMASK as _);
        let error = libc::posix_spawnp(
            &mut id,
            argument_vector[0],
            &actions,
            &attributes,
            argument_vector.as_ptr(),
            variable_vector.as_ptr(),
        );
        libc::posix_spawnattr_destroy(&mut attributes);
        libc::posix_spawn_file_actions_destroy(&mut actions);
        error
    };
    match error {
        0 => Pid::from_raw(id).ok_or(Errno::CHILD),
        _ => Err(Errno::from_raw_os_error(error)),
    }
}

impl Child {
    pub fn finish(self) -> Outcome {
        let mut outcome = Outcome::default();
        match &self.stderr {
            Some(stderr) => read_both(&self.stdout, stderr, &mut outcome),
            None => outcome.stdout = file::read_pipe(self.stdout.as_fd()).unwrap_or_default(),
        }
        drop(self.stdout);
        if let Ok(Some((_, status))) =
            retry_on_intr(|| waitpid(Some(self.id), WaitOptions::empty()))
        {
            outcome.status = status.exit_status();
        }
        outcome
    }
}

/// Reads from whichever pipe is ready, so that the child never waits on a full one. The end of
/// `stdout` ends the reading, because something that the child started may keep `stderr` open.
fn read_both(stdout: &OwnedFd, stderr: &OwnedFd, outcome: &mut Outcome) {
    const MOST_COMPLAINTS: usize = 1 << 16;
    let mut pipes = [stdout, stderr].map(|pipe| PollFd::new(pipe, PollFlags::IN));
    let mut watched = pipes.len();
    while retry_on_intr(|| poll(&mut pipes[..watched], None)).is_ok() {
        if watched == 2 && !pipes[1].revents().is_empty() {
            // A program says last why it gave up.
            if outcome.stderr.len() > MOST_COMPLAINTS {
                let start = outcome.stderr.len() - MOST_COMPLAINTS / 2;
                outcome.stderr = outcome.stderr[start..].to_vec();
            }
            if !read_more(stderr, &mut outcome.stderr) {
                watched = 1;
            }
        } else if !read_more(stdout, &mut outcome.stdout) {
            return;
        }
    }
}

/// Returns false at the end.
fn read_more(pipe: &OwnedFd, text: &mut Vec<u8>) -> bool {
    text.reserve(4096);
    retry_on_intr(|| rustix::io::read(pipe, spare_capacity(text))).is_ok_and(|count| count > 0)
}

/// An inherited SIG_IGN for SIGCHLD would discard exit statuses.
fn keep_exit_statuses() {
    // SAFETY: restoring a default action has no preconditions.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

fn inherited<'a>() -> impl Iterator<Item = &'a [u8]> {
    // SAFETY: `environ` is a null-terminated vector of C strings that lsr never changes, and
    // `map_while` stops at the terminator.
    (0..).map_while(|index| unsafe {
        let entry = *environ.add(index);
        (!entry.is_null()).then(|| CStr::from_ptr(entry).to_bytes())
    })
}

fn variable_name(entry: &[u8]) -> Option<&[u8]> {
    entry.split(|&byte| byte == b'=').next()
}

fn c_strings(strings: &[&[u8]]) -> Result<Vec<CString>, Errno> {
    let mut converted = Vec::new();
    for &string in strings {
        converted.push(CString::new(string).map_err(|_| Errno::INVAL)?);
    }
    Ok(converted)
}

fn pointers(strings: &[CString]) -> Vec<*mut c_char> {
    strings
        .iter()
        .map(|string| string.as_ptr().cast_mut())
        .chain([null_mut()])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sys::signal_mask;

    #[test]
    fn a_child_starts_with_no_signal_blocked() {
        let arguments: [&[u8]; 3] = [b"grep", b"SigBlk", b"/proc/self/status"];
        let child = signal_mask::with_all_blocked(|| start_with_stderr(&arguments, &[]));
        let line = String::from_utf8(child.unwrap().finish().stdout).unwrap();
        assert_eq!(line.trim_end().trim_end_matches('0'), "SigBlk:\t");
    }

    #[test]
    fn floods_on_both_streams_are_read_and_the_last_complaint_is_kept() {
        let script = b"seq 99999 >&2; seq 99999; seq 99999 >&2; echo why >&2; exit 3";
        let outcome = start_with_stderr(&[b"sh", b"-c", script], &[])
            .unwrap()
            .finish();
        assert_eq!(outcome.status, Some(3));
        assert_eq!(outcome.stdout.len(), 588_888);
        assert!(outcome.stderr.ends_with(b"\n99999\nwhy\n"));
        assert!(outcome.stderr.len() < 588_888);
    }
}
