//! Builds floor.c, which shows how much of a listing's time is the kernel's.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, process};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/compare/floor.c");

/// It is linked with musl, because glibc would take longer to start than lsr does.
pub fn build(directory: &Path) -> Result<PathBuf> {
    let compiler = process::require("musl-gcc")?;
    let ask_cc = |question| process::output(Command::new("cc").arg(question));
    let library = ask_cc("-print-file-name=liburing.a")?;
    if !Path::new(library.trim()).is_absolute() {
        return Err("it needs liburing (on Debian, liburing-dev)".into());
    }
    // musl has no headers of its own for the kernel.
    let kernel_headers = format!("/usr/include/{}", ask_cc("-print-multiarch")?.trim());
    let program = directory.join("floor");
    process::output(
        Command::new(compiler)
            .args(["-O2", "-static", "-idirafter", "/usr/include"])
            .args(["-idirafter", &kernel_headers, SOURCE, library.trim(), "-o"])
            .arg(&program),
    )?;
    Ok(program)
}
