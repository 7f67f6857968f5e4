//! What this machine can do, and the variables that steer the suite.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io, thread};

use super::{Sandbox, support};

#[derive(Debug, Clone, Copy)]
pub enum Need<'a> {
    GnuLs,
    Root,
    /// A C compiler, for every run that uses [`Ls::under`](super::Ls::under).
    Launcher,
    MountNamespace,
    Fuse,
    Ring,
    /// The binary does not run under an emulator, which has calls, threads and limits of its own.
    Native,
    /// With one, there is no other to move a worker to.
    SeveralProcessors,
    Strace,
    Program(&'a str),
    File(&'a str),
    Locale(&'a str),
    /// Something that the test found out by itself.
    That(&'a str, bool),
}

impl Need<'_> {
    pub fn is_met(&self) -> bool {
        match *self {
            Need::GnuLs => GNU_LS.is_some(),
            Need::Root => is_root(),
            Need::Launcher => support::launcher().is_some(),
            Need::MountNamespace => support::launcher().is_some_and(|launcher| {
                succeeds(
                    Command::new(launcher)
                        .args(["bind", "/etc", "/etc", "--", "/bin/sh", "sh", "-c", ":"]),
                )
            }),
            Need::Fuse => {
                fs::File::options().write(true).open("/dev/fuse").is_ok()
                    && Need::Program("fusermount3").is_met()
                    && support::slowfs().is_some()
            }
            Need::Ring => has_ring(),
            Need::Native => !is_on("LSR_EMULATED"),
            Need::SeveralProcessors => {
                thread::available_parallelism().is_ok_and(|count| count.get() > 1)
            }
            Need::Strace => {
                Need::Native.is_met()
                    && Need::Launcher.is_met()
                    && succeeds(Command::new("strace").arg("true"))
            }
            Need::Program(name) => find_program(name).is_some(),
            Need::File(path) => Path::new(path).exists(),
            Need::Locale(name) => Command::new("locale")
                .env("LC_ALL", name)
                .output()
                .is_ok_and(|output| output.status.success() && output.stderr.is_empty()),
            Need::That(_, holds) => holds,
        }
    }

    pub fn is_met_or_reported(&self) -> bool {
        let met = self.is_met();
        if !met {
            let what = if let Need::That(what, _) = self {
                what.to_string()
            } else {
                format!("{self:?}")
            };
            assert!(
                !is_on("LSR_TEST_ALL"),
                "LSR_TEST_ALL is set, but this machine lacks {what}"
            );
            let line = format!(
                "skipped {}: needs {what}\n",
                thread::current().name().unwrap_or("a test")
            );
            // The harness captures `eprintln!`, and would hide the line.
            io::stderr().write_all(line.as_bytes()).unwrap();
        }
        met
    }
}

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

pub fn find_program(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let directories = env::split_paths(&path).chain(["/usr/sbin".into(), "/sbin".into()]);
    directories
        .map(|directory| directory.join(name))
        .find(|program| program.is_file())
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// A number from the environment.
pub fn setting(variable: &str) -> Option<u64> {
    let text = env::var(variable).ok().filter(|text| !text.is_empty())?;
    Some(
        text.parse()
            .unwrap_or_else(|_| panic!("{variable} must be a number")),
    )
}

pub fn is_on(variable: &str) -> bool {
    setting(variable).is_some_and(|value| value != 0)
}

pub(super) fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .filter(|path| !path.is_empty())
        .map(|path| std::path::absolute(path).unwrap())
}

/// The binary under test.
pub fn lsr() -> PathBuf {
    path_in("LSR_BIN").unwrap_or_else(|| env!("CARGO_BIN_EXE_lsr").into())
}

static GNU_LS: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let path = path_in("LSR_GNU_LS")?;
    let version = Command::new(&path)
        .arg("--version")
        .output()
        .expect("LSR_GNU_LS must name a program");
    assert!(
        version.stdout.starts_with(b"ls (GNU coreutils) 9.11\n"),
        "LSR_GNU_LS must be GNU ls 9.11"
    );
    Some(path)
});

pub fn gnu_ls() -> &'static Path {
    GNU_LS.as_deref().expect("LSR_GNU_LS is not set")
}

/// Asks the kernel, so that a ring that lsr fails to use is not mistaken for one that is missing.
fn has_ring() -> bool {
    #[cfg(target_pointer_width = "64")]
    static PRESENT: LazyLock<bool> = LazyLock::new(|| io_uring::IoUring::new(8).is_ok());
    #[cfg(not(target_pointer_width = "64"))]
    static PRESENT: LazyLock<bool> = LazyLock::new(|| false);
    *PRESENT && Need::Native.is_met()
}

/// The values of `LSR_ENGINE` that work here.
pub fn engines() -> &'static [&'static str] {
    if has_ring() {
        &["auto", "threads", "uring"]
    } else {
        &["auto", "threads"]
    }
}

impl Sandbox {
    /// Whether new files get an SELinux label or an ACL, and with it a mark in long listings.
    pub fn marks_new_files(&self) -> bool {
        ["security.selinux", "system.posix_acl_default"]
            .iter()
            .any(|name| rustix::fs::getxattr(self.path("."), *name, &mut [0u8; 1024][..]).is_ok())
    }
}
