//! Runs git so that a repository cannot make it run anything else.
//!
//! A repository that was unpacked rather than cloned brings its own configuration, and plain
//! `git status` would run its file monitor, its `post-index-change` hook, and a transport for any
//! object that a partial clone lacks. Those are switched off here. `settings` deals with its
//! filters, and `submodules` with the repositories inside it.

use std::ffi::CStr;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard};

use rustix::io::Errno;

use crate::bytes::number;
use crate::bytes::path;
use crate::gather::real_path;
use crate::sys::spawn::{Child, Invocation, Outcome};
use crate::sys::thread::{lock, wait};
use crate::sys::{errno, process, search_path};

/// Options for every git command. The index is not rewritten, so no hook has cause to run. Gits
/// from before 2024 ignore `GIT_NO_LAZY_FETCH`, and the invalid `fetch.parallel` ends their fetch
/// before it does anything.
const PRECAUTIONS: &[u8] = b"--no-pager --no-optional-locks \
    -c core.hooksPath=/dev/null -c core.fsmonitor= -c diff.autoRefreshIndex=false -c fetch.parallel=-1";

/// The list of allowed transports outranks all configuration. A repository can define a transport
/// of any name, the empty one included, so the list holds a name that cannot be guessed.
static NO_TRANSPORT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let random = number::decimal(RandomState::new().hash_one(()));
    [b"GIT_ALLOW_PROTOCOL=none-", &random[..]].concat()
});

/// Some messages must be recognised, so they are in English. `GIT_CONFIG` would make `git config`
/// read another file than `git status` does, and the last four change what a path means.
const ENVIRONMENT: &[u8] = b"GIT_NO_LAZY_FETCH=1 GIT_LFS_SKIP_SMUDGE=1 \
    LANGUAGE=C GIT_FLUSH=0 GIT_CONFIG \
    GIT_LITERAL_PATHSPECS GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS";

/// Variables that describe one repository, and do not hold for its submodules.
const REPOSITORY_VARIABLES: [&CStr; 6] = [
    c"GIT_DIR",
    c"GIT_WORK_TREE",
    c"GIT_COMMON_DIR",
    c"GIT_INDEX_FILE",
    c"GIT_OBJECT_DIRECTORY",
    c"GIT_ALTERNATE_OBJECT_DIRECTORIES",
];

/// Variables whose relative paths are made absolute. Git runs in another directory than lsr, where
/// a relative path could pass off a repository's file as the user's configuration or as one of
/// git's programs.
const PATH_VARIABLES: [&CStr; 7] = [
    c"GIT_EXEC_PATH",
    c"GIT_DIR",
    c"GIT_WORK_TREE",
    c"GIT_CONFIG_GLOBAL",
    c"GIT_CONFIG_SYSTEM",
    c"HOME",
    c"XDG_CONFIG_HOME",
];

pub const SILENT_FAILURE: &[u8] = b"git failed";

static PROGRAM: LazyLock<Option<Vec<u8>>> = LazyLock::new(|| search_path::find(b"git"));

/// How many git processes are running. They start one at a time, because starting takes extra
/// descriptors.
static RUNNING: Mutex<usize> = Mutex::new(0);
static ENDED: Condvar = Condvar::new();

#[derive(Clone)]
pub enum Failure {
    /// Git found no work tree. This is not an error, and gets no message.
    NoWorkTree,
    NoGit,
    /// Git failed, for the given reason.
    Refused(Vec<u8>),
    NotStarted(Errno),
}

/// The options and variables that a series of commands share.
pub struct Command {
    options: Vec<Vec<u8>>,
    variables: Vec<Vec<u8>>,
}

pub fn has_repository_variables() -> bool {
    REPOSITORY_VARIABLES
        .iter()
        .any(|name| process::variable(name).is_some())
}

impl Command {
    pub fn new(directory: &[u8], uses_git_environment: bool) -> Self {
        let mut command = Self {
            options: Vec::new(),
            variables: Vec::new(),
        };
        command.options.push(b"-C".to_vec());
        command.options.push(directory.to_vec());
        for name in PATH_VARIABLES {
            if let Some(value) = process::nonempty_variable(name)
                && !value.starts_with(b"/")
                && (uses_git_environment || !REPOSITORY_VARIABLES.contains(&name))
            {
                // Nothing is found below /dev/null, as nothing is in a deleted directory.
                let here = real_path::resolve(b".").unwrap_or_else(|_| b"/dev/null".to_vec());
                command.set(name.to_bytes(), &path::join(&here, value));
            }
        }
        if !uses_git_environment {
            for name in REPOSITORY_VARIABLES {
                command.variables.push(name.to_bytes().to_vec());
            }
        }
        command
    }

    pub fn set(&mut self, name: &[u8], value: &[u8]) {
        self.variables.push([name, b"=", value].concat());
    }

    pub fn add_option(&mut self, name: &[u8], value: &[u8]) {
        self.options.push([name, b"=", value].concat());
    }

    /// Overrides a setting. Unlike `-c`, this copes with a `=` in the key.
    pub fn configure(&mut self, key: &[u8], value: &[u8]) {
        let number = number::decimal(self.variables.len());
        let variable = [b"LSR_SETTING_", &number[..]].concat();
        self.add_option(b"--config-env", &[key, b"=", &variable].concat());
        self.set(&variable, value);
    }

    /// Runs the `words`, which spaces separate, and then the `paths`. Gives the output.
    pub fn run(&self, words: &[u8], paths: &[Vec<u8>]) -> Result<Vec<u8>, Failure> {
        output_of(self.execute(words, paths, b"")?)
    }

    /// Like [`Command::run`], but gives the standard error too.
    pub fn run_with_stderr(&self, words: &[u8], paths: &[Vec<u8>]) -> Result<Outcome, Failure> {
        let outcome = self.execute(words, paths, b"")?;
        match outcome.status {
            Some(0) => Ok(outcome),
            _ => Err(failure_of(&outcome.stderr)),
        }
    }

    pub fn run_with_input(&self, words: &[u8], input: &[u8]) -> Result<Vec<u8>, Failure> {
        output_of(self.execute(words, &[], input)?)
    }

    /// Runs a command that looks up each of the `paths`, and gives status 1 if it finds nothing.
    /// Its answer is a series of fields, each ended by a NUL.
    pub fn look_up(&self, words: &[u8], paths: &[Vec<u8>]) -> Result<Vec<u8>, Failure> {
        let mut input = paths.join(&0);
        input.push(0);
        let outcome = self.execute(&[words, b" -z --stdin"].concat(), &[], &input)?;
        match outcome.status {
            Some(0 | 1) if !outcome.stdout.is_empty() => Ok(outcome.stdout),
            _ => Err(failure_of(&outcome.stderr)),
        }
    }

    /// Like [`Command::run`], for output that is read as it comes.
    pub fn start(&self, words: &[u8], paths: &[Vec<u8>]) -> Result<Child<'static>, Failure> {
        self.invoke(words, paths, b"", |invocation| {
            Ok(start_in_turn(&|| invocation.start())?.1)
        })
    }

    /// Like [`Command::start`], for a command that answers what [`Child::send`] asks.
    pub fn start_for_requests(&self, words: &[u8]) -> Result<Child<'static>, Failure> {
        self.invoke(words, &[], b"", |invocation| {
            Ok(start_in_turn(&|| invocation.start_for_requests())?.1)
        })
    }

    fn execute(&self, words: &[u8], paths: &[Vec<u8>], input: &[u8]) -> Result<Outcome, Failure> {
        self.invoke(words, paths, input, run_in_turn)
    }

    fn invoke<'i, T>(
        &self,
        words: &[u8],
        paths: &[Vec<u8>],
        input: &'i [u8],
        run: fn(Invocation<'_, 'i>) -> Result<T, Errno>,
    ) -> Result<T, Failure> {
        let mut arguments = Vec::new();
        push_words(&mut arguments, PRECAUTIONS);
        push_all(&mut arguments, &self.options);
        push_words(&mut arguments, words);
        push_all(&mut arguments, paths);
        let mut variables = vec![&NO_TRANSPORT[..]];
        push_words(&mut variables, ENVIRONMENT);
        push_all(&mut variables, &self.variables);
        let invocation = Invocation {
            program: PROGRAM.as_ref().ok_or(Failure::NoGit)?,
            arguments: &arguments,
            variables: &variables,
            input,
        };
        run(invocation).map_err(Failure::NotStarted)
    }
}

impl Failure {
    /// For a git that succeeded without printing what it must.
    pub fn malformed_output() -> Self {
        Self::Refused(b"git's answer makes no sense".to_vec())
    }

    pub fn reason(&self) -> Vec<u8> {
        match self {
            Self::NoWorkTree => b"not a work tree".to_vec(),
            Self::NoGit => b"git was not found".to_vec(),
            Self::Refused(reason) => reason.clone(),
            Self::NotStarted(error) => errno::wording(*error),
        }
    }
}

/// The pathspecs for a path from the top of the work tree, or for all of it if that is empty.
pub fn literal(path: &[u8]) -> Vec<Vec<u8>> {
    Vec::from_iter((!path.is_empty()).then(|| [b":(literal)", path].concat()))
}

fn output_of(outcome: Outcome) -> Result<Vec<u8>, Failure> {
    match outcome.status {
        Some(0) => Ok(outcome.stdout),
        _ => Err(failure_of(&outcome.stderr)),
    }
}

fn push_words<'a>(list: &mut Vec<&'a [u8]>, words: &'a [u8]) {
    for word in words.split(|&byte| byte == b' ') {
        list.push(word);
    }
}

fn push_all<'a>(list: &mut Vec<&'a [u8]>, more: &'a [Vec<u8>]) {
    for word in more {
        list.push(word);
    }
}

/// When descriptors or processes run out, waits for another git to give its own back.
fn start_in_turn<'i>(
    start: &dyn Fn() -> Result<Child<'i>, Errno>,
) -> Result<(MutexGuard<'static, usize>, Child<'i>), Errno> {
    let mut running = lock(&RUNNING);
    loop {
        match start() {
            Err(Errno::MFILE | Errno::NFILE | Errno::AGAIN) if *running > 0 => {
                running = wait(&ENDED, running);
            }
            result => return Ok((running, result?)),
        }
    }
}

fn run_in_turn(invocation: Invocation<'_, '_>) -> Result<Outcome, Errno> {
    let (mut running, child) = start_in_turn(&|| invocation.start())?;
    *running += 1;
    drop(running);
    let outcome = child.finish();
    *lock(&RUNNING) -= 1;
    ENDED.notify_all();
    Ok(outcome)
}

/// Picks the reason out of git's stderr, where warnings may precede it and advice may follow.
pub fn failure_of(complaints: &[u8]) -> Failure {
    if complaints
        .split(|&byte| byte == b'\n')
        .any(|line| line.starts_with(b"usage: git"))
    {
        return Failure::Refused(b"git 2.31 or later is needed".to_vec());
    }
    let mut reason = SILENT_FAILURE.to_vec();
    let mut is_fatal = false;
    for line in complaints.split(|&byte| byte == b'\n') {
        if reason != SILENT_FAILURE && continues_message(line) {
            reason.extend([b" ", line.trim_ascii()].concat());
        } else if is_fatal {
            break;
        } else if let Some(fatal) = line.strip_prefix(b"fatal: ") {
            (reason, is_fatal) = (fatal.to_vec(), true);
        } else if !line.is_empty() {
            reason = line.to_vec();
        }
    }
    if reason.starts_with(b"not a git repository (or any")
        || reason.starts_with(b"this operation must be run in a work tree")
    {
        return Failure::NoWorkTree;
    }
    if reason.starts_with(b"fetch.parallel") {
        return Failure::Refused(b"an object is missing, and lsr lets git fetch nothing".to_vec());
    }
    Failure::Refused(reason)
}

/// A new message starts with a label such as `hint:`, and advice with a capital.
fn continues_message(line: &[u8]) -> bool {
    const LABELS: [&[u8]; 4] = [b"fatal:", b"error:", b"warning:", b"hint:"];
    line.first()
        .is_some_and(|first| !first.is_ascii_uppercase())
        && !LABELS.iter().any(|label| line.starts_with(label))
}
