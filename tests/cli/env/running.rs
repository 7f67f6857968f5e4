//! A started child: reads its output against a deadline, so that a hang fails the test.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes, Winsize};

use super::Output;

pub struct Running {
    child: Child,
    description: String,
    deadline: Instant,
    /// Standard output and standard error, until they end.
    streams: [Option<File>; 2],
    pub seen: Output,
}

impl Running {
    pub(super) fn new(
        mut child: Child,
        stdout: Option<OwnedFd>,
        description: String,
        limit: Duration,
    ) -> Self {
        let streams = [stdout, child.stderr.take().map(OwnedFd::from)].map(|fd| fd.map(File::from));
        Self {
            child,
            description,
            deadline: Instant::now() + limit,
            streams,
            seen: Output::default(),
        }
    }

    /// Waits a moment for at most `limit` bytes from each stream.
    fn read(&mut self, limit: usize) {
        assert!(
            Instant::now() < self.deadline,
            "{} hangs: {:?}",
            self.description,
            self.seen
        );
        let mut open: Vec<_> = self
            .streams
            .iter()
            .flatten()
            .map(|fd| PollFd::new(fd, PollFlags::IN))
            .collect();
        let _ = poll(
            &mut open,
            Some(&Timespec {
                tv_sec: 0,
                tv_nsec: 5_000_000,
            }),
        );
        let mut ready = open
            .iter()
            .map(|fd| !fd.revents().is_empty())
            .collect::<Vec<_>>()
            .into_iter();
        let mut buffer = vec![0; limit];
        for (stream, seen) in self
            .streams
            .iter_mut()
            .zip([&mut self.seen.stdout, &mut self.seen.stderr])
        {
            if let Some(file) = stream
                && ready.next() == Some(true)
            {
                // A terminal ends with EIO.
                match file.read(&mut buffer).unwrap_or(0) {
                    0 => *stream = None,
                    count => seen.extend(&buffer[..count]),
                }
            }
        }
    }

    /// Reads until stdout has given `count` bytes in all.
    pub fn read_up_to(&mut self, count: usize) {
        while self.seen.stdout.len() < count {
            assert!(
                self.streams[0].is_some(),
                "{} ended early: {:?}",
                self.description,
                self.seen
            );
            self.read(count - self.seen.stdout.len());
        }
    }

    /// Reads nothing until the pipe is nearly full and the child has had to wait for room.
    pub fn let_stdout_fill(&self) {
        let pipe = self.streams[0].as_ref().unwrap();
        let capacity = rustix::pipe::fcntl_getpipe_size(pipe).unwrap() as u64;
        wait_until("a full pipe", || {
            rustix::io::ioctl_fionread(pipe).unwrap() > capacity / 2 && self.state() == 'S'
        });
    }

    /// Reads nothing until the terminal takes no more output and the child is blocked.
    pub fn let_terminal_fill(&self) {
        let slave = open_slave(self.streams[0].as_ref().unwrap());
        wait_until("a full terminal", || {
            !is_ready(&slave, PollFlags::OUT) && self.state() == 'S'
        });
    }

    /// The state of the child's main thread, as a letter of proc_pid_stat(5).
    pub fn state(&self) -> char {
        state_of(format!("/proc/{}", self.child.id()).as_ref())
    }

    /// The directories in /proc of the child's threads.
    fn threads(&self) -> impl Iterator<Item = PathBuf> {
        let tasks = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        tasks.flatten().map(|task| task.path())
    }

    pub fn wait_for_blocked_threads(&self, count: usize) {
        let is_blocked = |thread: &PathBuf| matches!(state_of(thread), 'S' | 'D');
        wait_until("blocked threads", || {
            self.threads().filter(is_blocked).count() >= count
        });
    }

    /// Returns as soon as the child has been seen to fork `count` times, or has ended. It polls
    /// without sleeping, so that the latest process has usually not reached its `exec` yet.
    pub fn wait_for_forks(&self, count: usize) {
        let mut seen = HashSet::new();
        while seen.len() < count && self.state() != 'Z' {
            assert!(Instant::now() < self.deadline, "{} hangs", self.description);
            for thread in self.threads() {
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                seen.extend(children.split_whitespace().map(str::to_owned));
            }
        }
    }

    pub fn close_stdout(&mut self) {
        self.streams[0] = None;
    }

    /// Returns once the terminal has sent SIGINT. The kernel handles input later than the write,
    /// but in order, so the signal is out when the newline after the key can be read.
    pub fn type_ctrl_c(&self) {
        let master = self.streams[0].as_ref().unwrap();
        let slave = open_slave(master);
        rustix::io::write(master, b"\x03\n").unwrap();
        wait_until("the terminal to take Ctrl-C", || {
            is_ready(&slave, PollFlags::IN)
        });
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.id(), signal).unwrap();
    }

    pub fn finish(self) -> Output {
        self.finish_with(1 << 16, |_| {})
    }

    /// Reads `chunk` bytes at a time, and calls `between` after each read.
    pub fn finish_with(mut self, chunk: usize, mut between: impl FnMut(&Self)) -> Output {
        while self.streams.iter().any(Option::is_some) {
            self.read(chunk);
            between(&self);
        }
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                self.seen.status = status.code().unwrap_or_else(|| -status.signal().unwrap());
                return std::mem::take(&mut self.seen);
            }
            assert!(
                Instant::now() < self.deadline,
                "{} does not exit",
                self.description
            );
            thread::sleep(Duration::from_micros(100));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn wait_until(what: &str, has_happened: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !has_happened() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(1));
    }
}

/// The state of the process or thread with this directory in /proc. A missing one counts as a
/// zombie.
fn state_of(directory: &Path) -> char {
    let status = fs::read_to_string(directory.join("stat")).unwrap_or_default();
    let rest = status.rsplit_once(") ").map_or("Z", |(_, rest)| rest);
    rest.chars().next().unwrap()
}

fn is_ready(fd: &OwnedFd, events: PollFlags) -> bool {
    poll(&mut [PollFd::new(fd, events)], Some(&Timespec::default())) == Ok(1)
}

fn open_slave(master: impl AsFd) -> OwnedFd {
    let name = pty::ptsname(master, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    rustix::fs::open(name, flags, Mode::empty()).unwrap()
}

/// The two ends of a terminal that passes output through unchanged: the reader's, then the child's.
pub(super) fn terminal(columns: u16) -> (OwnedFd, OwnedFd) {
    let master =
        pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&master).unwrap();
    let slave = open_slave(&master);
    let mut modes = termios::tcgetattr(&slave).unwrap();
    modes.output_modes.remove(OutputModes::OPOST);
    modes.local_modes.remove(LocalModes::ECHO);
    // Otherwise Ctrl-C discards queued output, and what was written last is a matter of luck.
    modes.local_modes.insert(LocalModes::NOFLSH);
    termios::tcsetattr(&slave, OptionalActions::Now, &modes).unwrap();
    termios::tcsetwinsize(
        &slave,
        Winsize {
            ws_row: 24,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        },
    )
    .unwrap();
    (master, slave)
}
