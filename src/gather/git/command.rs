//! Runs `git status` so that a repository cannot make it run anything else.
//!
//! A repository that was unpacked rather than cloned brings its own configuration, and plain
//! `git status` would run its file monitor, its `post-index-change` hook, its clean filters, the same
//! three in every submodule, and a transport for any object that a partial clone lacks.

use crate::sys::spawn::{self, Child};

#[rustfmt::skip]
const PRECAUTIONS: [&[u8]; 8] = [
    b"--no-pager",
    b"--literal-pathspecs",
    // The index is not rewritten, so no hook has cause to run.
    b"--no-optional-locks",
    b"-c", b"core.hooksPath=/dev/null",
    b"-c", b"core.fsmonitor=",
    // The listed directory is the work tree, whatever `core.worktree` says.
    b"--work-tree=.",
];

#[rustfmt::skip]
const ENVIRONMENT: [&[u8]; 11] = [
    b"GIT_NO_LAZY_FETCH=1",
    // Older gits lack that variable. An empty list of transports outranks all configuration.
    b"GIT_ALLOW_PROTOCOL=",
    b"LSR_NOTHING=",
    // These would point git at another repository, or at another file than `status` reads.
    b"GIT_DIR", b"GIT_WORK_TREE", b"GIT_COMMON_DIR", b"GIT_INDEX_FILE", b"GIT_CONFIG",
    // These contradict --literal-pathspecs.
    b"GIT_GLOB_PATHSPECS", b"GIT_NOGLOB_PATHSPECS", b"GIT_ICASE_PATHSPECS",
];

#[rustfmt::skip]
const STATUS: [&[u8]; 7] = [
    b"status", b"--porcelain=v1", b"-z",
    b"--untracked-files=normal", b"--ignored=matching", b"--ignore-submodules=dirty", b"--",
];

fn start(top: &[u8], arguments: &[&[u8]]) -> Option<Child> {
    spawn::start(
        &[&[b"git", &b"-C"[..], top][..], &PRECAUTIONS, arguments].concat(),
        &ENVIRONMENT,
        b"",
    )
}

/// `scope` is relative to `top`, and empty for the whole work tree.
pub fn start_status(top: &[u8], scope: &[u8]) -> Option<Child> {
    let blanks = blank_filters(top)?;
    let mut arguments: Vec<&[u8]> = blanks.iter().map(Vec::as_slice).collect();
    arguments.extend(STATUS);
    arguments.extend((!scope.is_empty()).then_some(scope));
    start(top, &arguments)
}

/// Options that switch off every filter. Only git can tell their names, because its configuration can
/// include other files. The user's own filters go too: Git LFS runs commands that a repository names.
fn blank_filters(top: &[u8]) -> Option<Vec<Vec<u8>>> {
    let listed = start(top, &[b"config", b"--list", b"--name-only", b"-z"])?.finish();
    (listed.status == Some(0)).then_some(())?;
    let mut blanks = Vec::new();
    for key in listed
        .stdout
        .split(|&byte| byte == 0)
        .filter(|key| key.starts_with(b"filter."))
    {
        let filter = &key[..key.iter().rposition(|&byte| byte == b'.')?];
        for setting in [".clean", ".smudge", ".process", ".required"] {
            // Unlike `-c`, this option copes with a `=` in the filter's name.
            blanks.push(
                [
                    b"--config-env=",
                    filter,
                    setting.as_bytes(),
                    b"=LSR_NOTHING",
                ]
                .concat(),
            );
        }
    }
    Some(blanks)
}
