//! Which repository git finds at a start directory, and whether it needs any care.

use rustix::fs::FileType;
use rustix::io::{Errno, pread};
use rustix::process::geteuid;

use super::command::{Command, Failure};
use super::discovery::look_at;
use crate::bytes::path;
use crate::sys::{file, process};

const LARGEST_PLAIN_CONFIGURATION: usize = 1 << 20;

/// `top` and `git_directory` are real paths.
pub struct Repository {
    /// The top of the work tree.
    pub top: Vec<u8>,
    git_directory: Vec<u8>,
    /// The top as a shell would call it, if that differs.
    pub logical_top: Option<Vec<u8>>,
    uses_git_environment: bool,
}

impl Repository {
    /// Asks git, which also decides whether a repository of another owner is safe.
    pub fn find(start_directory: &[u8], uses_git_environment: bool) -> Result<Self, Failure> {
        // Git repeats an option that it does not know. No real path holds two slashes in a row, so
        // this one parts the two answers even if they hold newlines.
        const SEPARATOR: &[u8] = b"\n--//\n";
        let words = b"rev-parse --absolute-git-dir --// --show-toplevel";
        let output = Command::new(start_directory, uses_git_environment).run(words, &[])?;
        let output = output.strip_suffix(b"\n").unwrap_or_default();
        let middle = find(output, SEPARATOR).ok_or_else(Failure::malformed_output)?;
        Ok(Self {
            top: output[middle + SEPARATOR.len()..].to_vec(),
            git_directory: output[..middle].to_vec(),
            logical_top: None,
            uses_git_environment,
        })
    }

    /// Recognises, without running git, a repository that belongs to the user, lies in `.git` and
    /// configures nothing that lsr must know. For such a one, `git status` is the only process.
    /// Gives `None` if any of this is uncertain.
    pub fn plain(start_directory: &[u8]) -> Option<Self> {
        let is_own = |name: &[u8], kind: FileType| {
            look_at(start_directory, name).is_ok_and(|status| {
                status.stx_uid == geteuid().as_raw()
                    && FileType::from_raw_mode(status.stx_mode.into()) == kind
            })
        };
        // Through a link into /proc, git could read another file than lsr does.
        let is_ordinary = is_own(b"", FileType::Directory)
            && is_own(b".git", FileType::Directory)
            && is_own(b".git/config", FileType::RegularFile)
            && look_at(start_directory, b".git/commondir").is_err();
        if !is_ordinary {
            return None;
        }
        let git_directory = path::join(start_directory, b".git");
        let configuration = path::join(&git_directory, b"config");
        let mut text = file::read_generated(&configuration, LARGEST_PLAIN_CONFIGURATION)?;
        text.make_ascii_lowercase();
        is_plain(&text).then(|| Self {
            top: start_directory.to_vec(),
            git_directory,
            logical_top: None,
            uses_git_environment: false,
        })
    }

    /// Every command names the repository outright and runs at its top, so all read the same
    /// settings.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.top, self.uses_git_environment);
        // Git takes only a relative path by way of `PWD`.
        let is_usual = path::split(&self.git_directory) == (&self.top, b".git");
        command.add_option(
            b"--git-dir",
            if is_usual {
                b".git"
            } else {
                &self.git_directory
            },
        );
        if let Some(logical_top) = &self.logical_top {
            command.set(b"PWD", logical_top);
        }
        command.add_option(b"--work-tree", &self.top);
        command
    }

    /// False only if the index certainly has no submodule. Scanning it is far quicker than running
    /// git.
    pub fn may_have_submodules(&self) -> bool {
        if self.uses_git_environment && process::variable(c"GIT_INDEX_FILE").is_some() {
            return true;
        }
        match search_index(&path::join(&self.git_directory, b"index")) {
            Ok(is_found) => is_found,
            Err(error) => error != Errno::NOENT,
        }
    }
}

/// Looks for the mode of a submodule, and for the extension that refers to a shared index.
fn search_index(path: &[u8]) -> Result<bool, Errno> {
    const SUBMODULE_MODE: [u8; 4] = 0o160_000_u32.to_be_bytes();
    /// Blocks overlap, so that nothing is missed at their edges.
    const OVERLAP: usize = 8;
    const BLOCK: usize = 32 << 10;
    let index = file::open(path)?;
    let mut block = vec![0; BLOCK];
    let mut offset = 0;
    let mut step = 1;
    loop {
        let length = pread(&index, &mut block[..], offset)?;
        // Before version 4, every field is aligned.
        if offset == 0 && matches!(block[..], [_, _, _, _, 0, 0, 0, 2 | 3, ..]) {
            step = 4;
        }
        let mut rest = &block[..length];
        while let Some((word, [next, ..])) = rest.split_first_chunk() {
            // An extension's name is followed by its length, whose first byte is zero.
            if *word == SUBMODULE_MODE || (word == b"link" && *next == 0) {
                return Ok(true);
            }
            rest = &rest[step..];
        }
        if length < block.len() {
            return Ok(false);
        }
        offset += (length - OVERLAP) as u64;
    }
}

/// Whether a configuration, in lower case, certainly has none of the settings that need care. The
/// names of sections and keys cannot be disguised, but a backslash can hide a line in a value.
fn is_plain(text: &[u8]) -> bool {
    const SIGNS: [&[u8]; 7] = [
        b"[filter",
        b"[include",
        b"[lfs",
        b"[status",
        b"ignorecase",
        b"worktree",
        b"\\",
    ];
    (0..text.len()).all(|start| {
        let rest = &text[start..];
        let may_be_bare = rest.starts_with(b"bare") && !rest.starts_with(b"bare = false\n");
        let may_track_locally = rest.strip_prefix(b"remote").is_some_and(|value| {
            value.iter().find(|byte| !b" \t=\"".contains(byte)) == Some(&b'.')
        });
        !may_be_bare && !may_track_locally && !SIGNS.iter().any(|sign| rest.starts_with(sign))
    })
}

fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    (0..text.len()).find(|&start| text[start..].starts_with(part))
}
