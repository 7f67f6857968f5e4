//! Mounts `tests/support/xattrfs.c`, which answers queries about attributes as the test says.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::{Ls, Sandbox, slowfs, support};

pub type Answer = Result<Vec<u8>, Errno>;

/// What every entry says to `listxattr` and `getxattr`.
pub struct Answers {
    pub list: Answer,
    pub named: Vec<(&'static str, Answer)>,
    pub others: Answer,
}

impl Default for Answers {
    fn default() -> Self {
        Self {
            list: Ok(Vec::new()),
            named: Vec::new(),
            others: Err(Errno::NODATA),
        }
    }
}

pub struct XattrFs<'a> {
    sandbox: &'a Sandbox,
    server: Child,
    pub point: PathBuf,
}

fn argument(answer: &Answer) -> String {
    match answer {
        Ok(bytes) => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
        Err(error) => format!("-{}", error.raw_os_error()),
    }
}

impl<'a> XattrFs<'a> {
    pub fn mount(sandbox: &'a Sandbox, answers: &Answers) -> Self {
        sandbox.dir("../mount");
        let point = sandbox.path("../mount").canonicalize().unwrap();
        let device = || fs::metadata(&point).unwrap().dev();
        let unmounted = device();
        let mut command = Command::new(support::xattrfs().expect("this test must require FUSE"));
        command.arg(&point);
        command.args([argument(&answers.list), argument(&answers.others)]);
        for (name, answer) in &answers.named {
            command.arg(name).arg(argument(answer));
        }
        // libfuse 3.14 warns about its own default for the number of threads.
        let mut server = command.stderr(Stdio::null()).spawn().unwrap();
        while device() == unmounted {
            assert_eq!(server.try_wait().unwrap(), None, "cannot mount");
            thread::sleep(Duration::from_millis(1));
        }
        Self {
            sandbox,
            server,
            point,
        }
    }

    pub fn ls(&self, args: &str) -> Ls {
        self.sandbox.ls(args).inside(&self.point)
    }

    /// From now on every request waits, as when a server has gone silent.
    pub fn silence(&self) {
        let server = Pid::from_child(&self.server);
        kill_process(server, Signal::STOP).unwrap();
        let (_, status) = waitpid(Some(server), WaitOptions::UNTRACED)
            .unwrap()
            .unwrap();
        assert!(status.stopped());
    }

    /// From now on every request fails, as when a connection has dropped.
    pub fn disconnect(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

impl Drop for XattrFs<'_> {
    fn drop(&mut self) {
        self.disconnect();
        slowfs::unmount(&self.point);
    }
}
