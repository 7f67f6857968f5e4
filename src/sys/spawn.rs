//! Runs another program and collects what it prints. No shell is involved.

use std::ffi::{CStr, CString, c_char};
use std::mem::zeroed;
use std::ptr::{null, null_mut};

use rustix::fd::{AsFd, AsRawFd, OwnedFd};
use rustix::io::retry_on_intr;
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
}

/// What a program printed, and its exit status if it had one.
pub struct Outcome {
    pub stdout: Vec<u8>,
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

/// Starts `arguments[0]`, searching `PATH` if it has no slash, with `input` (at most a page) to read.
///
/// Each of `changes` is `NAME=value` to set a variable, or `NAME` to remove it.
pub fn start(arguments: &[&[u8]], changes: &[&[u8]], input: &[u8]) -> Option<Child> {
    let arguments = c_strings(arguments.iter().copied())?;
    let kept = inherited().filter(|old| {
        !changes
            .iter()
            .any(|new| variable_name(new) == variable_name(old))
    });
    let environment =
        c_strings(kept.chain(changes.iter().copied().filter(|new| new.contains(&b'='))))?;
    let (stdin, feed) = pipe_with(PipeFlags::CLOEXEC).ok()?;
    rustix::io::write(&feed, input.get(..input.len().min(4096))?).ok()?;
    drop(feed);
    let (stdout, sink) = pipe_with(PipeFlags::CLOEXEC).ok()?;
    let (argument_vector, environment_vector) = (pointers(&arguments), pointers(&environment));
    keep_exit_statuses();
    let mut id = 0;
    // SAFETY: the actions are initialised before use and destroyed after it. The vectors end in null,
    // and they and their strings outlive the call.
    let failed = unsafe {
        let mut actions = zeroed();
        libc::posix_spawn_file_actions_init(&mut actions);
        // `stdin` was opened first, so this order is right even if our own streams were closed.
        libc::posix_spawn_file_actions_adddup2(&mut actions, stdin.as_raw_fd(), 0);
        libc::posix_spawn_file_actions_adddup2(&mut actions, sink.as_raw_fd(), 1);
        // The read end of a pipe swallows the child's complaints where there is no /dev/null.
        libc::posix_spawn_file_actions_adddup2(&mut actions, 0, 2);
        let (program, vector) = (argument_vector[0], argument_vector.as_ptr());
        let error = libc::posix_spawnp(
            &mut id,
            program,
            &actions,
            null(),
            vector,
            environment_vector.as_ptr(),
        );
        libc::posix_spawn_file_actions_destroy(&mut actions);
        error != 0
    };
    if failed {
        None
    } else {
        Some(Child {
            id: Pid::from_raw(id)?,
            stdout,
        })
    }
}

impl Child {
    pub fn finish(self) -> Outcome {
        let stdout = file::read_pipe(self.stdout.as_fd()).unwrap_or_default();
        drop(self.stdout);
        let ending = retry_on_intr(|| waitpid(Some(self.id), WaitOptions::empty()))
            .ok()
            .flatten();
        Outcome {
            stdout,
            status: ending.and_then(|(_, status)| status.exit_status()),
        }
    }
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

fn c_strings<'a>(strings: impl Iterator<Item = &'a [u8]>) -> Option<Vec<CString>> {
    strings.map(|string| CString::new(string).ok()).collect()
}

fn pointers(strings: &[CString]) -> Vec<*mut c_char> {
    strings
        .iter()
        .map(|string| string.as_ptr().cast_mut())
        .chain([null_mut()])
        .collect()
}
