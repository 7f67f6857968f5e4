//! Builds the C programs of `tests/support` when a test first needs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::LazyLock;

pub fn launcher() -> Option<&'static Path> {
    static BUILT: LazyLock<Option<PathBuf>> = LazyLock::new(|| compile("launch", ""));
    BUILT.as_deref()
}

pub fn slowfs() -> Option<&'static Path> {
    static BUILT: LazyLock<Option<PathBuf>> = LazyLock::new(|| compile_with_fuse("slowfs"));
    BUILT.as_deref()
}

pub fn slowdisk() -> Option<&'static Path> {
    static BUILT: LazyLock<Option<PathBuf>> = LazyLock::new(|| compile_with_fuse("slowdisk"));
    BUILT.as_deref()
}

pub fn xattrfs() -> Option<&'static Path> {
    static BUILT: LazyLock<Option<PathBuf>> = LazyLock::new(|| compile_with_fuse("xattrfs"));
    BUILT.as_deref()
}

fn compile_with_fuse(name: &str) -> Option<PathBuf> {
    let flags = Command::new("pkg-config")
        .args(["--cflags", "--libs", "fuse3"])
        .output()
        .ok()?;
    compile(name, &String::from_utf8_lossy(&flags.stdout))
}

fn compile(name: &str, flags: &str) -> Option<PathBuf> {
    let source = format!("{}/tests/support/{name}.c", env!("CARGO_MANIFEST_DIR"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    // Renamed into place, because another run of the suite may be executing the old one.
    let draft = program.with_extension(process::id().to_string());
    let mut cc = Command::new("cc");
    let output = cc
        .args(["-O1", &source, "-o"])
        .arg(&draft)
        .args(flags.split_whitespace())
        .output()
        .ok()?;
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    fs::rename(draft, &program).ok().map(|()| program)
}
