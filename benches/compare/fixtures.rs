//! The directories that are listed. They are made once, from fixed seeds, and kept between runs.

use std::fs::{self, File};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, io};

use fastrand::Rng;
use rustix::fs::{AtFlags, CWD, Timespec, Timestamps};

use crate::{Result, process};

const STEMS: &[&str] = &[
    "report",
    "Draft",
    "main",
    "lib",
    "test_data",
    "IMG",
    "notes",
    "Makefile",
    "config",
    "index",
    "README",
    "build",
    "cache",
    "résumé",
];
const SEPARATORS: &[&str] = &["-", "_", "."];
const SUFFIXES: &[&str] = &[
    ".txt", ".rs", ".c", ".h", ".jpg", ".png", ".tar.gz", ".log", ".json", ".md", ".py", ".o", "",
];

/// Long enough for listings to show dates in both the recent and the old format.
const OLDEST_AGE_SECONDS: i64 = 2 * 365 * 24 * 3600;
const BRANCHES: usize = 20;

pub struct Fixtures {
    root: PathBuf,
}

impl Fixtures {
    pub fn open() -> Result<Self> {
        let default = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
        let root =
            path::absolute(env::var_os("LSR_BENCH_DIR").map_or_else(default, PathBuf::from))?;
        fs::create_dir_all(&root).map_err(|error| format!("{}: {error}", root.display()))?;
        Ok(Self { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn flat(&self, entries: usize) -> Result<PathBuf> {
        self.make(&format!("flat-{entries}"), |path, rng| {
            fill(path, entries, rng)
        })
    }

    /// `directories` leaves of `entries` entries each, two levels down.
    pub fn tree(&self, directories: usize, entries: usize) -> Result<PathBuf> {
        self.make(&format!("tree-{directories}x{entries}"), |path, rng| {
            (0..directories).try_for_each(|leaf| {
                fill(
                    &path.join(format!("d{}/d{leaf}", leaf % BRANCHES)),
                    entries,
                    rng,
                )
            })
        })
    }

    /// A flat git work tree in which 1% of the entries are untracked and 1% are modified.
    pub fn repository(&self, entries: usize) -> Result<PathBuf> {
        self.make(&format!("git-{entries}"), |path, rng| {
            let changes = entries / 100;
            fill(path, entries - changes, rng)?;
            let mut tracked = fs::read_dir(path)?
                .map(|entry| Ok(entry?.path()))
                .collect::<io::Result<Vec<_>>>()?;
            tracked.retain(|file| file.is_file());
            tracked.sort();
            git(path, "init")?;
            git(path, "add .")?;
            git(
                path,
                "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -m fixture",
            )?;
            for file in rng.choose_multiple(tracked, changes) {
                fs::write(file, "modified\n")?;
            }
            fill(path, changes, rng)
        })
    }

    /// A repository of 40 directories. Each commit changes two files, and in `d0` one never changes.
    pub fn history(&self, commits: usize) -> Result<PathBuf> {
        self.make(&format!("history-{commits}"), |path, rng| {
            let mut stream = String::new();
            for number in 0..commits {
                let time = 1_500_000_000 + 3600 * number;
                stream += &format!("commit refs/heads/main\ncommitter bench <bench@example.com> {time} +0000\ndata <<END\nChange {number}\nEND\n");
                let files = match number {
                    0 => ["LICENSE".into(), "d0/first".into()],
                    _ => [(); 2].map(|()| format!("d{}/f{}", rng.u8(..40), rng.u8(..20))),
                };
                for file in files {
                    stream += &format!("M 644 inline {file}\ndata <<END\n{number}\nEND\n");
                }
            }
            fs::create_dir(path)?;
            git(path, "init -b main")?;
            fs::write(path.join(".git/stream"), stream)?;
            let mut import = Command::new(process::require("git")?);
            process::output(import.args(["fast-import", "--quiet"]).current_dir(path).stdin(File::open(path.join(".git/stream"))?))?;
            git(path, "reset --hard").map(drop)
        })
    }

    /// Builds under another name first, so that an interrupted run leaves no half-made fixture in use.
    fn make(
        &self,
        name: &str,
        build: impl FnOnce(&Path, &mut Rng) -> Result<()>,
    ) -> Result<PathBuf> {
        let path = self.root.join(name);
        if !path.exists() {
            eprintln!("making the fixture {name}");
            let draft = path.with_extension("draft");
            if draft.exists() {
                fs::remove_dir_all(&draft)?;
            }
            build(&draft, &mut Rng::with_seed(1))?;
            fs::rename(&draft, &path)?;
            // Otherwise the write-back would run during the measurements.
            rustix::fs::sync();
        }
        Ok(path)
    }
}

/// 93% files, 5% directories and 2% links, with mixed names, sizes and times.
fn fill(directory: &Path, entries: usize, rng: &mut Rng) -> Result<()> {
    fs::create_dir_all(directory)?;
    let now = i64::try_from(SystemTime::UNIX_EPOCH.elapsed()?.as_secs())?;
    for index in 0..entries {
        let [stem, separator, suffix] =
            [STEMS, SEPARATORS, SUFFIXES].map(|list| list[rng.usize(..list.len())]);
        let path = directory.join(format!(
            "{stem}{separator}{:05x}{index}{suffix}",
            rng.u32(..1 << 20)
        ));
        match rng.u8(..100) {
            0..5 => fs::create_dir(&path)?,
            5..7 => symlink("../elsewhere", &path)?,
            7..12 => create_sparse_file(&path, 0o755, rng)?,
            _ => create_sparse_file(&path, 0o644, rng)?,
        }
        let moment = Timespec {
            tv_sec: now - rng.i64(0..OLDEST_AGE_SECONDS),
            tv_nsec: 0,
        };
        let times = Timestamps {
            last_access: moment,
            last_modification: moment,
        };
        rustix::fs::utimensat(CWD, &path, &times, AtFlags::SYMLINK_NOFOLLOW)?;
    }
    Ok(())
}

fn create_sparse_file(path: &Path, mode: u32, rng: &mut Rng) -> io::Result<()> {
    let magnitude = rng.u32(6..=18);
    File::options()
        .write(true)
        .create_new(true)
        .mode(mode)
        .open(path)?
        .set_len(rng.u64(..1 << magnitude))
}

fn git(directory: &Path, arguments: &str) -> Result<String> {
    let mut git = Command::new(process::require("git")?);
    // The user's own settings might sign the commit or run hooks.
    git.env_clear().env("GIT_CONFIG_NOSYSTEM", "1");
    process::output(git.current_dir(directory).args(arguments.split(' ')))
}
