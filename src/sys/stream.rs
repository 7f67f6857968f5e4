//! The standard output and error streams, unbuffered.

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fd::BorrowedFd;
use rustix::fs::{FileType, fstat};
use rustix::io::{Errno, write};
use rustix::stdio::{stderr, stdout};
use rustix::termios::{tcgetpgrp, tcgetwinsize};

/// Where standard output leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// `columns` and `rows` are 0 if the terminal does not know its size.
    Terminal {
        columns: u16,
        rows: u16,
    },
    /// A file, a pipe or another device.
    Other,
    Closed,
}

impl Destination {
    /// Must be called before any file is opened, since that file would get a closed stream's
    /// descriptor.
    pub fn of_stdout() -> Self {
        match tcgetwinsize(stdout()) {
            Ok(size) => Self::Terminal {
                columns: size.ws_col,
                rows: size.ws_row,
            },
            Err(Errno::BADF) => Self::Closed,
            Err(_) => Self::Other,
        }
    }

    pub fn is_terminal(self) -> bool {
        matches!(self, Self::Terminal { .. })
    }
}

/// The width of standard error, if it is a terminal. 0 means an unknown width.
pub fn stderr_columns() -> Option<u16> {
    tcgetwinsize(stderr()).ok().map(|size| size.ws_col)
}

/// Whether another program reads standard output. Some shells join a pipeline by sockets.
pub fn is_stdout_piped() -> bool {
    let kind = fstat(stdout()).map(|status| FileType::from_raw_mode(status.st_mode));
    matches!(kind, Ok(FileType::Fifo | FileType::Socket))
}

/// Whether another job is in the foreground on the terminal of standard error.
pub fn is_in_background() -> bool {
    tcgetpgrp(stderr()).is_ok_and(|group| group != rustix::process::getpgrp())
}

pub fn write_stdout(bytes: &[u8]) -> Result<(), Errno> {
    write_all(stdout(), bytes)
}

pub fn write_stderr(bytes: &[u8]) -> Result<(), Errno> {
    write_all(stderr(), bytes)
}

/// Closes standard output. Network file systems may report a full disk only at `close`.
pub fn close_stdout() -> Result<(), Errno> {
    // SAFETY: no Rust value owns descriptor 1 unless it started closed, and then this is not
    // called.
    if unsafe { libc::close(1) } == 0 {
        Ok(())
    } else {
        Err(super::errno::last())
    }
}

fn write_all(stream: BorrowedFd<'_>, mut bytes: &[u8]) -> Result<(), Errno> {
    while !bytes.is_empty() {
        match write(stream, bytes) {
            Ok(0) => return Err(Errno::NOSPC),
            Ok(written) => bytes = &bytes[written..],
            Err(Errno::INTR) => {}
            // Another program left the stream non-blocking. The next write reports any real error.
            Err(Errno::AGAIN) => drop(poll(&mut [PollFd::new(&stream, PollFlags::OUT)], None)),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
