//! Finding and running other programs.

use std::env;
use std::ffi::OsStr;
use std::path::{self, PathBuf};
use std::process::Command;

use crate::Result;

/// The absolute path of a program, given its name or its path as one would type it in a shell.
pub fn find(program: impl AsRef<OsStr>) -> Option<PathBuf> {
    let program = program.as_ref();
    let found = if program.as_encoded_bytes().contains(&b'/') {
        Some(PathBuf::from(program)).filter(|path| path.is_file())
    } else {
        env::split_paths(&env::var_os("PATH")?)
            .map(|dir| dir.join(program))
            .find(|path| path.is_file())
    };
    path::absolute(found?).ok()
}

/// Like [`find`], for a program that a group cannot do without.
pub fn require(program: &str) -> Result<PathBuf> {
    find(program).ok_or_else(|| format!("{program} is not installed").into())
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .map_err(|error| format!("{program}: {error}"))?;
    if !output.status.success() {
        return Err(format!(
            "{program} failed: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        )
        .into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
