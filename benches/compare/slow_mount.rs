//! A FUSE view of the fixtures in which every request waits, as on a network file system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, process};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support");
const DELAY_MICROSECONDS: &str = "2000";

pub struct SlowMount {
    root: PathBuf,
    mount_point: PathBuf,
}

/// Builds one of the FUSE programs of the tests, in `directory`.
pub fn build_server(name: &str, directory: &Path) -> Result<PathBuf> {
    process::require("fusermount3")?;
    let flags =
        process::output(Command::new("pkg-config").args(["--cflags", "--libs", "fuse3"]))
            .map_err(|_| "it needs pkg-config and libfuse3's headers (on Debian, libfuse3-dev)")?;
    let program = directory.join(name);
    process::output(
        Command::new("cc")
            .args(["-O2", &format!("{SOURCES}/{name}.c"), "-o"])
            .arg(&program)
            .args(flags.split_whitespace()),
    )?;
    Ok(program)
}

impl SlowMount {
    pub fn over(root: &Path) -> Result<Self> {
        let program = build_server("slowfs", root)?;

        let mount = Self {
            root: root.to_owned(),
            mount_point: root.join("slow"),
        };
        // An interrupted run leaves its mount behind.
        mount.unmount();
        fs::create_dir_all(&mount.mount_point)?;
        let mut server = Command::new(program);
        process::output(
            server
                .arg(&mount.mount_point)
                .env("SLOW_ROOT", root)
                .env("SLOW_US", DELAY_MICROSECONDS),
        )?;
        Ok(mount)
    }

    /// Where a fixture appears under the mount.
    pub fn view_of(&self, fixture: &Path) -> Result<PathBuf> {
        Ok(self.mount_point.join(fixture.strip_prefix(&self.root)?))
    }

    fn unmount(&self) {
        let _ = Command::new("fusermount3")
            .arg("-uz")
            .arg(&self.mount_point)
            .output();
    }
}

impl Drop for SlowMount {
    fn drop(&mut self) {
        self.unmount();
    }
}
