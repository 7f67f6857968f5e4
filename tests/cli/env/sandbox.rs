//! A scratch directory, and the means to fill it.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::{AtFlags, CWD, FileType, Mode, Timespec, Timestamps, XattrFlags};
use rustix::io::Errno;

use super::running::wait_until;
use super::{Ls, split};

pub struct Sandbox {
    top: PathBuf,
}

impl Sandbox {
    /// 2020-03-04 05:06:07 UTC, when files were last changed unless a test says otherwise.
    pub const MOMENT: i64 = 1_583_298_367;

    pub fn new() -> Self {
        rustix::process::umask(Mode::from(0o022));
        let top = tempfile::Builder::new()
            .prefix("lsr-test-")
            .tempdir()
            .unwrap()
            .keep();
        let sandbox = Self {
            top: top.canonicalize().unwrap(),
        };
        fs::set_permissions(&top, Permissions::from_mode(0o755)).unwrap();
        // One level down, so that `..` does not change with the system's temporary directory.
        sandbox.dir("");
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.top.join("here").join(name)
    }

    /// A run of `ls` here, in the C locale and UTC, with the arguments written as in a shell.
    pub fn ls(&self, args: &str) -> Ls {
        Ls::new(self.path("")).args(split(args))
    }

    pub fn dir(&self, name: impl AsRef<Path>) {
        fs::create_dir_all(self.path(name)).unwrap();
    }

    fn new_path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir(name.as_ref().parent().unwrap());
        self.path(name)
    }

    /// Makes a sparse file, and the directories above it.
    pub fn file(&self, name: impl AsRef<Path>, size: u64) {
        File::create(self.new_path(&name))
            .unwrap()
            .set_len(size)
            .unwrap();
        self.set_time(name, Self::MOMENT, 0);
    }

    /// Makes empty files, quickly.
    pub fn files(&self, directory: &str, names: impl IntoIterator<Item: AsRef<Path>>) {
        self.dir(directory);
        let directory = self.path(directory);
        for name in names {
            File::create(directory.join(name)).unwrap();
        }
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::write(self.new_path(name), contents).unwrap();
    }

    pub fn link(&self, name: impl AsRef<Path>, target: impl AsRef<Path>) {
        symlink(target, self.new_path(&name)).unwrap();
        self.set_time(name, Self::MOMENT, 0);
    }

    pub fn fifo(&self, name: &str) {
        rustix::fs::mknodat(
            CWD,
            self.new_path(name),
            FileType::Fifo,
            Mode::from(0o644),
            0,
        )
        .unwrap();
        self.set_time(name, Self::MOMENT, 0);
    }

    pub fn socket(&self, name: &str) {
        UnixListener::bind(self.new_path(name)).unwrap();
        self.set_time(name, Self::MOMENT, 0);
    }

    pub fn chmod(&self, name: impl AsRef<Path>, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    /// Returns false if the file system has no such attributes, or the user may not set them.
    #[must_use]
    pub fn set_attribute(&self, name: impl AsRef<Path>, attribute: &str, value: &[u8]) -> bool {
        match rustix::fs::setxattr(self.path(name), attribute, value, XattrFlags::empty()) {
            Ok(()) => true,
            Err(Errno::NOTSUP | Errno::PERM | Errno::ACCESS) => false,
            // SELinux refuses a label that its policy does not know.
            Err(Errno::INVAL) if self.marks_new_files() => false,
            Err(error) => panic!("cannot set {attribute}: {error}"),
        }
    }

    /// Sets the modification time, and an access time that runs the other way.
    pub fn set_time(&self, name: impl AsRef<Path>, seconds: i64, nanoseconds: u32) {
        let times = Timestamps {
            last_modification: Timespec {
                tv_sec: seconds,
                tv_nsec: nanoseconds.into(),
            },
            last_access: Timespec {
                tv_sec: 1_000_000_000 - seconds / 4,
                tv_nsec: 0,
            },
        };
        rustix::fs::utimensat(CWD, self.path(name), &times, AtFlags::SYMLINK_NOFOLLOW).unwrap();
    }

    /// Waits until another process has made the file.
    #[track_caller]
    pub fn wait_for(&self, name: &str) {
        wait_until(name, || self.path(name).exists());
    }

    /// Runs a script that must succeed, away from the machine's settings, and returns what it printed.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let path = format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", script])
            .current_dir(self.path(""))
            .env_clear()
            .env("PATH", path);
        let output = shell
            .env("LC_ALL", "C.UTF-8")
            .env("TZ", "UTC0")
            .env("HOME", &self.top)
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{script}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.top).is_err() {
            // Some fixtures are locked, or deeper than the limit on descriptors.
            let _ = Command::new("chmod")
                .args(["-R", "u+rwx"])
                .arg(&self.top)
                .output();
            let _ = Command::new("rm").arg("-rf").arg(&self.top).output();
        }
    }
}
