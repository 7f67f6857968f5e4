//! A listing to be made, and the command with which each lister makes it.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::listers::{Lister, Listers};
use crate::process;

/// The colours that most distributions set, which every lister has to parse.
static LS_COLORS: LazyLock<String> = LazyLock::new(|| {
    let script = process::output(Command::new("dircolors").arg("-b").env("TERM", "xterm"));
    script
        .unwrap_or_default()
        .split('\'')
        .nth(1)
        .unwrap_or_default()
        .to_owned()
});

pub struct Workload {
    pub label: String,
    /// Its title in the chart, if it is one of the headline results.
    pub headline: Option<&'static str>,
    directory: PathBuf,
    locale: &'static str,
    options: BTreeMap<Lister, &'static str>,
}

impl Workload {
    pub fn new(label: impl Into<String>, directory: &Path) -> Self {
        let label = label.into();
        let directory = directory.to_owned();
        Self {
            label,
            headline: None,
            directory,
            locale: "C",
            options: BTreeMap::new(),
        }
    }

    pub fn run_by(mut self, listers: &[Lister], options: &'static str) -> Self {
        self.options
            .extend(listers.iter().map(|&lister| (lister, options)));
        self
    }

    pub fn in_locale(self, locale: &'static str) -> Self {
        Self { locale, ..self }
    }

    pub fn headline(self, title: impl Into<Option<&'static str>>) -> Self {
        Self {
            headline: title.into(),
            ..self
        }
    }

    /// One for each of its listers that is installed.
    pub fn invocations(&self, listers: &Listers) -> Vec<Invocation> {
        let invocation = |(&lister, options): (&Lister, &&str)| {
            let mut words = vec![listers.path(lister)?.into()];
            words.extend(lister.leading_arguments().iter().map(OsString::from));
            words.extend(options.split_whitespace().map(OsString::from));
            // Without an operand, eza reads names from its standard input. find takes none at the end.
            words.extend((lister != Lister::Find).then(|| ".".into()));
            Some(Invocation {
                lister,
                words,
                directory: self.directory.clone(),
                locale: self.locale,
            })
        };
        self.options.iter().filter_map(invocation).collect()
    }
}

pub struct Invocation {
    pub lister: Lister,
    /// The program and its arguments.
    pub words: Vec<OsString>,
    pub directory: PathBuf,
    locale: &'static str,
}

impl Invocation {
    pub fn command(&self) -> Command {
        let mut command = self.surroundings(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    /// A command for `program` with the listing's directory and environment, and none of the user's settings.
    pub fn surroundings(&self, program: impl Into<OsString>) -> Command {
        let mut command = Command::new(program.into());
        command
            .current_dir(&self.directory)
            .stdin(Stdio::null())
            .env_clear();
        command.envs([
            ("LC_ALL", self.locale),
            ("TERM", "xterm"),
            ("LS_COLORS", &LS_COLORS),
        ]);
        command
            .env("PATH", env::var_os("PATH").unwrap_or_default())
            .envs(self.lister.environment());
        command
    }
}
