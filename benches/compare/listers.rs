//! The programs under comparison, and where they are on this machine.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, process};

/// A column of a table. The order here is the order there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lister {
    Lsr,
    LsrNoAcl,
    LsrThreads,
    /// No lister, but a program that only makes the calls.
    Floor,
    Gnu,
    Uutils,
    Busybox,
    Eza,
    Lsd,
    Tree,
    Fd,
    Find,
    Du,
    Dust,
    Git,
}

use Lister::*;

impl Lister {
    pub const PROGRAMS: [Lister; 12] = [
        Lsr, Gnu, Uutils, Busybox, Eza, Lsd, Tree, Fd, Find, Du, Dust, Git,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Lsr => "lsr",
            LsrNoAcl => "lsr --no-acl",
            LsrThreads => "lsr, no ring",
            Floor => "The calls alone",
            Gnu => "GNU ls",
            Uutils => "uutils",
            Busybox => "busybox",
            Eza => "eza",
            Lsd => "lsd",
            Fd => "fd",
            Tree => "tree",
            Find => "find",
            Git => "git",
            Du => "du",
            Dust => "dust",
        }
    }

    pub fn is_lsr(self) -> bool {
        matches!(self, Lsr | LsrNoAcl | LsrThreads)
    }

    /// What comes before a workload's own options.
    pub fn leading_arguments(self) -> &'static [&'static str] {
        match self {
            LsrNoAcl => &["--no-acl"],
            Busybox => &["ls"],
            Lsd => &["--ignore-config"],
            Fd => &["--unrestricted"],
            Dust => &["--no-progress"],
            _ => &[],
        }
    }

    pub fn environment(self) -> Option<(&'static str, &'static str)> {
        (self == LsrThreads).then_some(("LSR_ENGINE", "threads"))
    }
}

/// The listers that are installed.
pub struct Listers(Vec<(Lister, PathBuf)>);

impl Listers {
    pub fn find() -> Result<Self> {
        let system_ls =
            process::find("ls").filter(|ls| version_text(ls).contains("(GNU coreutils)"));
        let candidates = [
            (
                Lsr,
                named_by("LSR_BIN")?.or_else(|| Some(env!("CARGO_BIN_EXE_lsr").into())),
            ),
            (Gnu, named_by("LSR_GNU_LS")?.or(system_ls)),
            (
                Uutils,
                named_by("LSR_UUTILS_LS")?.or_else(|| process::find("uu-ls")),
            ),
            (Busybox, process::find("busybox")),
            (Eza, process::find("eza")),
            (Lsd, process::find("lsd")),
            // Debian gives fd another name.
            (Fd, process::find("fd").or_else(|| process::find("fdfind"))),
            (Tree, process::find("tree")),
            (Find, process::find("find")),
            (Git, process::find("git")),
            (Du, process::find("du")),
            (Dust, process::find("dust")),
        ];
        Ok(Self(
            candidates
                .into_iter()
                .filter_map(|(lister, path)| Some((lister, path?)))
                .collect(),
        ))
    }

    pub fn and(&self, lister: Lister, path: PathBuf) -> Self {
        Self([&self.0[..], &[(lister, path)]].concat())
    }

    pub fn path(&self, lister: Lister) -> Option<&Path> {
        let program = if lister.is_lsr() { Lsr } else { lister };
        self.0
            .iter()
            .find(|(installed, _)| *installed == program)
            .map(|(_, path)| path.as_path())
    }

    pub fn version(&self, lister: Lister) -> Option<String> {
        let path = self.path(lister)?;
        let text = match lister {
            Busybox => process::output(Command::new(path).arg("--help")).unwrap_or_default(),
            _ => version_text(path),
        };
        let mut words = text
            .split_whitespace()
            .map(|word| word.trim_matches(['v', ',']));
        let number = words.find(|word| word.starts_with(|first: char| first.is_ascii_digit()));
        Some(number.unwrap_or("(unknown version)").to_owned())
    }
}

fn named_by(variable: &str) -> Result<Option<PathBuf>> {
    let Some(program) = env::var_os(variable) else {
        return Ok(None);
    };
    let path =
        process::find(&program).ok_or(format!("{variable}: cannot find {}", program.display()))?;
    Ok(Some(path))
}

fn version_text(program: &Path) -> String {
    process::output(Command::new(program).arg("--version")).unwrap_or_default()
}
