//! A description of one run of `ls`, which can be given to lsr and to GNU ls alike.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fmt, fs, io};

use super::running::{Running, terminal};
use super::{Output, engines, escape, gnu_ls, lsr, needs, split, support};

#[derive(Clone)]
pub struct Ls {
    name: OsString,
    args: Vec<OsString>,
    env: BTreeMap<OsString, OsString>,
    cwd: PathBuf,
    columns: Option<u16>,
    conditions: Vec<OsString>,
    time_limit: Duration,
}

impl Ls {
    pub(super) fn new(cwd: PathBuf) -> Self {
        // The suite keeps the processors busy, and lsr would then use neither the ring nor threads.
        let env = [
            ("LC_ALL", "C"),
            ("TZ", "UTC0"),
            ("TERM", "xterm"),
            ("LSR_PROCESSORS", "2"),
        ];
        Self {
            name: "ls".into(),
            args: Vec::new(),
            env: env
                .into_iter()
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
            cwd,
            columns: None,
            conditions: Vec::new(),
            time_limit: Duration::from_secs(60),
        }
    }

    /// Sets `argv[0]`.
    pub fn named(mut self, name: impl AsRef<OsStr>) -> Self {
        self.name = name.as_ref().into();
        self
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args
            .extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn env(mut self, key: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.env.insert(key.as_ref().into(), value.as_ref().into());
        self
    }

    pub fn unset(mut self, key: impl AsRef<OsStr>) -> Self {
        self.env.remove(key.as_ref());
        self
    }

    pub fn locale(self, name: &str) -> Self {
        self.env("LC_ALL", name)
    }

    pub fn engine(self, name: &str) -> Self {
        self.env("LSR_ENGINE", name)
    }

    pub fn inside(mut self, directory: impl AsRef<Path>) -> Self {
        self.cwd.push(directory);
        self
    }

    pub fn on_terminal(mut self, columns: u16) -> Self {
        self.columns = Some(columns);
        self
    }

    /// Adds conditions, in the words of `tests/support/launch.c`.
    pub fn under(mut self, conditions: &str) -> Self {
        self.conditions.extend(split(conditions));
        self
    }

    /// Shortens the time after which the run counts as hung.
    pub fn within(mut self, seconds: u64) -> Self {
        self.time_limit = Duration::from_secs(seconds);
        self
    }

    fn command(&self, program: &Path, tracer: &[OsString]) -> Command {
        let mut command;
        if self.conditions.is_empty() && tracer.is_empty() {
            command = Command::new(program);
            command.arg0(&self.name);
        } else {
            let launcher = support::launcher()
                .expect("this test must require the launcher")
                .into();
            let words = [tracer, &[launcher], &self.conditions].concat();
            command = Command::new(&words[0]);
            command
                .args(&words[1..])
                .arg("--")
                .arg(program)
                .arg(&self.name);
        }
        command
            .args(&self.args)
            .env_clear()
            .envs(&self.env)
            .current_dir(&self.cwd);
        command.stdin(Stdio::null()).stderr(Stdio::piped());
        command
    }

    fn spawn(&self, mut command: Command, stdout: Option<OwnedFd>) -> Running {
        let (reader, writer) = match (stdout, self.columns) {
            (Some(file), _) => (None, file),
            (None, Some(columns)) => {
                let (reader, writer) = terminal(columns);
                (Some(reader), writer)
            }
            (None, None) => io::pipe()
                .map(|(reader, writer)| (Some(reader.into()), writer.into()))
                .unwrap(),
        };
        let child = command
            .stdout(writer)
            .spawn()
            .unwrap_or_else(|error| panic!("{self}: {error}"));
        Running::new(child, reader, self.to_string(), self.time_limit)
    }

    pub fn start(&self) -> Running {
        self.spawn(self.command(&lsr(), &[]), None)
    }

    pub fn run(&self) -> Output {
        self.start().finish()
    }

    pub fn run_into(&self, file: &fs::File) -> Output {
        self.spawn(
            self.command(&lsr(), &[]),
            Some(file.try_clone().unwrap().into()),
        )
        .finish()
    }

    /// Runs GNU's `ls`, or the `dir` or `vdir` beside it.
    pub fn run_gnu(&self) -> Output {
        let program = match Path::new(&self.name).file_name().and_then(OsStr::to_str) {
            Some(name @ ("dir" | "vdir")) => gnu_ls().with_file_name(name),
            _ => gnu_ls().into(),
        };
        self.run_program(&program)
    }

    /// Runs another program in place of lsr.
    pub fn run_program(&self, program: &Path) -> Output {
        self.spawn(self.command(program, &[]), None).finish()
    }

    /// The system calls of a successful run, from all its threads and children, as strace shows them.
    #[track_caller]
    pub fn trace(&self) -> String {
        let (output, trace) = self.run_traced();
        assert_eq!(output.status, 0, "{self}: {output:?}");
        trace
    }

    /// The lines of [`Ls::trace`] that start a call about extended attributes.
    #[track_caller]
    pub fn attribute_calls(&self) -> Vec<String> {
        // An older strace shows `listxattrat` as a number.
        let asks = |line: &&str| line.contains("xattr") || line.contains("syscall_0x1d1(");
        let trace = self.trace();
        let calls = trace.lines().filter(asks);
        let starts = calls.filter(|line| !line.contains("resumed"));
        starts.map(str::to_owned).collect()
    }

    /// The output of a run that may fail, and its [`Ls::trace`].
    pub fn run_traced(&self) -> (Output, String) {
        self.run_under_strace(&[])
    }

    /// Fails that `turn` of a system call with EIO. Gives the call's line of the trace and the
    /// output, or `None` if lsr made fewer such calls. Git is not traced.
    pub fn run_with_failing_call(&self, call: &str, turn: usize) -> Option<(String, Output)> {
        let inject = format!("--inject={call}:error=EIO:when={turn}");
        let (output, trace) = self.run_under_strace(&[
            "-qq",
            "-bexecve",
            &format!("--trace={call},execve"),
            &inject,
        ]);
        let failed = trace.lines().find(|line| line.contains("INJECTED"))?;
        Some((failed.to_owned(), output))
    }

    fn run_under_strace(&self, options: &[&str]) -> (Output, String) {
        let log = tempfile::NamedTempFile::new().unwrap();
        let strace = needs::find_program("strace").unwrap();
        let mut tracer: Vec<OsString> = vec![
            strace.into(),
            "-f".into(),
            "-s64".into(),
            "-o".into(),
            log.path().into(),
        ];
        tracer.extend(options.iter().map(OsString::from));
        let output = self.spawn(self.command(&lsr(), &tracer), None).finish();
        (output, fs::read_to_string(log).unwrap())
    }

    /// This run once for each engine.
    pub fn per_engine(&self) -> impl Iterator<Item = Self> {
        engines().iter().map(|engine| self.clone().engine(engine))
    }

    /// The output, on which all engines must agree, but for the free space of the shared disk.
    #[track_caller]
    pub fn output(&self) -> Output {
        let first = self.run();
        for ls in self.per_engine().skip(1) {
            ls.assert_same(
                &ls.run().without_free_space(),
                &first.clone().without_free_space(),
            );
        }
        first
    }

    /// Standard output of a silent, successful run, on which all engines must agree.
    #[track_caller]
    pub fn text(&self) -> String {
        self.output().text()
    }

    #[track_caller]
    pub fn assert_same(&self, got: &Output, want: &Output) {
        assert!(
            got == want,
            "{self}\n{}",
            Output::difference(&got.transcript(), &want.transcript())
        );
    }

    #[track_caller]
    pub fn assert_gives(&self, want: &Output) {
        for ls in self.per_engine() {
            ls.assert_same(&ls.run(), want);
        }
    }

    /// How one run differs from GNU's. Listing can move access times and other processes can change
    /// system directories, so a difference counts only once GNU answers alike before and after.
    pub fn difference_from_gnu(&self) -> Option<String> {
        let mut want = self.run_gnu();
        assert_ne!(want.status, 125, "{self}: {want:?}");
        for retries_left in (0..4).rev() {
            let got = self.run();
            if got == want {
                break;
            }
            let again = self.run_gnu();
            if again == want || retries_left == 0 {
                return Some(format!(
                    "{self}\n{}",
                    Output::difference(&got.transcript(), &want.transcript())
                ));
            }
            want = again;
        }
        None
    }

    #[track_caller]
    pub fn assert_like_gnu(&self) {
        if let Some(difference) = self.per_engine().find_map(|ls| ls.difference_from_gnu()) {
            panic!("{difference}");
        }
    }
}

impl fmt::Display for Ls {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let show = |word: &OsString| format!("{:.120}", escape(word.as_bytes()));
        for (key, value) in &self.env {
            write!(out, "{}='{}' ", show(key), show(value))?;
        }
        write!(out, "{}", show(&self.name))?;
        for arg in self.args.iter().take(16) {
            write!(out, " '{}'", show(arg))?;
        }
        if let Some(columns) = self.columns {
            write!(out, " [terminal of {columns} columns]")?;
        }
        if !self.conditions.is_empty() {
            write!(out, " [{}]", self.conditions.join(" ".as_ref()).display())?;
        }
        Ok(())
    }
}
