//! Mounts `tests/support/slowfs.c`, whose faults follow from the names of the files.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{Ls, Sandbox, support};

pub struct SlowFs<'a> {
    sandbox: &'a Sandbox,
    pub point: PathBuf,
}

impl<'a> SlowFs<'a> {
    /// How long the kernel may keep an answer.
    pub const CACHE_TIME: Duration = Duration::from_millis(100);

    /// A view of the sandbox in which every request takes `microseconds` longer.
    pub fn mount(sandbox: &'a Sandbox, microseconds: u32) -> Self {
        Self::mount_with(sandbox, ("SLOW_US", &microseconds.to_string()))
    }

    /// A view of the sandbox in which every entry's type is `DT_UNKNOWN`.
    pub fn without_types(sandbox: &'a Sandbox) -> Self {
        Self::mount_with(sandbox, ("SLOW_NO_DTYPE", "1"))
    }

    fn mount_with(sandbox: &'a Sandbox, setting: (&str, &str)) -> Self {
        sandbox.dir("../mount");
        let point = sandbox.path("../mount").canonicalize().unwrap();
        let mut slowfs = Command::new(support::slowfs().expect("this test must require FUSE"));
        slowfs
            .arg(&point)
            .env("SLOW_ROOT", sandbox.path(""))
            .envs([("SLOW_US", "0"), setting]);
        let output = slowfs.output().unwrap();
        assert!(
            output.status.success(),
            "cannot mount: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Self { sandbox, point }
    }

    pub fn ls(&self, args: &str) -> Ls {
        self.sandbox.ls(args).inside(&self.point)
    }
}

impl Drop for SlowFs<'_> {
    fn drop(&mut self) {
        unmount(&self.point);
    }
}

pub(super) fn unmount(point: &Path) {
    let _ = Command::new("fusermount3").arg("-uz").arg(point).output();
}
