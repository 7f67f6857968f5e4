//! A real file system on the modelled disk of `slowdisk.c`, for the tests and the benchmark. It needs root.

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

pub struct SlowDisk {
    directory: PathBuf,
    file_system: &'static str,
    device: String,
}

impl SlowDisk {
    /// Makes a volume with a copy of each of the `contents`, and keeps its files in the empty
    /// `directory`. `server` is the built `slowdisk.c`.
    pub fn new(
        server: &Path,
        directory: &Path,
        file_system: &'static str,
        model: &str,
        contents: &[&Path],
    ) -> io::Result<Self> {
        let mut disk = Self {
            directory: directory.to_owned(),
            file_system,
            device: String::new(),
        };
        let make = format!(
            "mkdir volume; truncate -s 20G image; mkfs.{file_system} -q image >&2; losetup --find --show image"
        );
        disk.device = disk.run(&make, &[])?;
        disk.run(
            &format!("mount {} volume; cp -a \"$@\" volume", disk.device),
            contents,
        )?;
        disk.unmount()?;
        disk.run(&format!("losetup --detach {}", disk.device), &[])?;
        disk.device.clear();
        disk.run(
            &format!("touch disk; DISK_IMAGE=image DISK_MODEL={model} \"$1\" disk"),
            &[server],
        )?;
        disk.device = disk.run("losetup --read-only --direct-io=on --find --show disk", &[])?;
        disk.empty_caches()?;
        Ok(disk)
    }

    pub fn mount_point(&self) -> PathBuf {
        self.directory.join("volume")
    }

    /// Mounts the volume afresh.
    pub fn empty_caches(&self) -> io::Result<()> {
        let device = &self.device;
        let options = if self.file_system == "xfs" {
            "ro,norecovery"
        } else {
            "ro"
        };
        self.unmount()?;
        let script = format!("blockdev --flushbufs {device}; mount -o {options} {device} volume");
        self.run(&script, &[]).map(drop)
    }

    /// Another test may hold a copy of the mount in its namespace. The device is busy until that ends.
    fn unmount(&self) -> io::Result<()> {
        self.run("umount volume || true", &[])?;
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            match File::options()
                .read(true)
                .custom_flags(libc::O_EXCL)
                .open(&self.device)
            {
                Err(error)
                    if error.kind() == io::ErrorKind::ResourceBusy && Instant::now() < deadline =>
                {
                    thread::sleep(Duration::from_millis(10))
                }
                opened => return opened.map(drop),
            }
        }
    }

    fn run(&self, script: &str, arguments: &[&Path]) -> io::Result<String> {
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-ec", script, "sh"])
            .args(arguments)
            .current_dir(&self.directory)
            .output()?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
            false => Err(io::Error::other(format!(
                "{script}: {}",
                String::from_utf8_lossy(&output.stderr).trim()
            ))),
        }
    }
}

impl Drop for SlowDisk {
    fn drop(&mut self) {
        let _ = self.run(
            &format!(
                "set +e; umount -l volume; losetup --detach {}; umount -l disk",
                self.device
            ),
            &[],
        );
    }
}
