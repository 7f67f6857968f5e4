//! `--git` and `--git-ignore`: one `git status` for each repository, limited to what is listed.

mod command;
mod statuses;

use std::mem;
use std::sync::Mutex;

use super::real_path;
use crate::entry::{GitStatus, Listing};
use crate::sys::file;
use crate::sys::spawn::Child;
use crate::sys::thread::lock;
use crate::text::path;
use statuses::Statuses;

/// What git has been asked so far. All threads share it.
#[derive(Default)]
pub struct Git(Mutex<Repositories>);

/// Where a directory stands with git. It is handed down to the directories below.
pub struct Scope {
    /// How much of the real path is the top of a work tree, and which run of git covers it.
    work_tree: Option<usize>,
    repository: Option<usize>,
}

impl Git {
    /// Sets git to work for a directory that has just been opened, without waiting for it. `parent`
    /// is the scope of the directory whose real path this one's extends, if that is being listed.
    pub fn enter(&self, real_path: &[u8], parent: Option<&Scope>) -> Scope {
        let work_tree = match parent {
            Some(_) if is_work_tree(real_path) => Some(real_path.len()),
            Some(parent) => parent.work_tree.filter(|_| !real_path.ends_with(b"/.git")),
            None => find_work_tree(real_path),
        };
        let watch = |length: usize| {
            let top = &real_path[..length];
            Some(lock(&self.0).watch(top, path::below(top, real_path)?))
        };
        Scope {
            work_tree,
            repository: work_tree.and_then(watch),
        }
    }

    pub fn has_answered(&self, scope: &Scope) -> bool {
        let is_running =
            |index: usize| matches!(lock(&self.0).0[index].progress, Progress::Running(_));
        !scope.repository.is_some_and(is_running)
    }

    /// Waits for git, and gives each entry its status.
    pub fn annotate(&self, scope: &Scope, listing: &mut Listing<'_>) {
        if let Some(repository) = scope.repository {
            lock(&self.0).annotate(repository, listing);
        }
    }

    pub fn annotate_operands(&self, listing: &mut Listing<'_>, shows_directories: bool) {
        lock(&self.0).annotate_operands(listing, shows_directories);
    }
}

#[derive(Default)]
struct Repositories(Vec<Repository>);

struct Repository {
    /// The real path of the work tree's top.
    top: Vec<u8>,
    /// The part of the work tree that git was asked about.
    scope: Vec<u8>,
    progress: Progress,
}

enum Progress {
    Planned,
    Running(Child),
    Answered(Statuses),
    Failed,
}

impl Repository {
    fn start(&mut self) {
        if matches!(self.progress, Progress::Planned) {
            self.progress = command::start_status(&self.top, &self.scope)
                .map_or(Progress::Failed, Progress::Running);
        }
    }
}

pub fn is_work_tree(directory: &[u8]) -> bool {
    file::exists(&path::join(directory, b".git"))
}

/// The length of the prefix of a real path that is the top of its work tree, if it is in one.
pub fn find_work_tree(mut directory: &[u8]) -> Option<usize> {
    while !is_work_tree(directory) {
        let (parent, name) = path::split(directory);
        if matches!(name, b"" | b".git") {
            return None;
        }
        directory = parent;
    }
    Some(directory.len())
}

impl Repositories {
    fn watch(&mut self, top: &[u8], scope: &[u8]) -> usize {
        let covers =
            |known: &Repository| known.top == top && path::below(&known.scope, scope).is_some();
        let index = self
            .0
            .iter()
            .rposition(covers)
            .unwrap_or_else(|| self.plan(top, scope));
        self.0[index].start();
        index
    }

    fn plan(&mut self, top: &[u8], scope: &[u8]) -> usize {
        self.0.push(Repository {
            top: top.to_vec(),
            scope: scope.to_vec(),
            progress: Progress::Planned,
        });
        self.0.len() - 1
    }

    /// Waits for git, unless it has answered or failed already.
    fn statuses(&mut self, index: usize) -> Option<&Statuses> {
        self.0[index].start();
        self.0[index].progress = match mem::replace(&mut self.0[index].progress, Progress::Failed) {
            Progress::Running(child) => self
                .collect(index, child)
                .map_or(Progress::Failed, Progress::Answered),
            settled => settled,
        };
        if let Progress::Answered(statuses) = &self.0[index].progress {
            Some(statuses)
        } else {
            None
        }
    }

    fn collect(&mut self, index: usize, child: Child) -> Option<Statuses> {
        let outcome = Some(child.finish()).filter(|outcome| outcome.status == Some(0))?;
        let mut statuses = Statuses::parse(&outcome.stdout);
        let (top, scope) = (self.0[index].top.clone(), self.0[index].scope.clone());
        // git was told not to look inside submodules, where it would trust their configuration.
        for submodule in submodules(&top)
            .iter()
            .filter(|submodule| path::below(&scope, submodule).is_some())
        {
            let inner = self.watch(&path::join(&top, submodule), b"");
            if let Some(inner) = self.statuses(inner) {
                statuses.add_submodule(submodule, inner.of(b""));
            }
        }
        Some(statuses)
    }

    pub fn annotate(&mut self, index: usize, listing: &mut Listing<'_>) {
        let Some(inside) = listing
            .real_path
            .and_then(|real_path| path::below(&self.0[index].top, real_path))
        else {
            return;
        };
        let Some(statuses) = self.statuses(index) else {
            return;
        };
        let mut path = inside.to_vec();
        for entry in &mut listing.entries {
            path.truncate(inside.len());
            if entry.name != b"." {
                path::push(&mut path, entry.name);
            }
            entry.git = if matches!(entry.name, b".." | b".git") {
                GitStatus::CLEAN
            } else {
                statuses.of(&path)
            };
        }
    }

    /// Plans one run of git for each repository among the operands, on the directory that holds them
    /// all, and gives those operands that are shown their status.
    pub fn annotate_operands(&mut self, listing: &mut Listing<'_>, shows_directories: bool) {
        let mut shown = Vec::new();
        // Operands from a wildcard share a directory, which is looked up once.
        let (mut latest, mut location): (&[u8], _) = (b"", None);
        for (position, entry) in listing
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.details().is_some())
        {
            let (directory, name) = if entry.mode.is_directory() {
                (entry.name, &b""[..])
            } else {
                path::split(entry.name)
            };
            let directory = if directory.is_empty() {
                b"."
            } else {
                directory
            };
            if directory != latest {
                (latest, location) = (directory, locate(directory));
            }
            let Some((top, inside)) = &location else {
                continue;
            };
            let inside = if name.is_empty() {
                inside.clone()
            } else {
                path::join(inside, name)
            };
            let index = self
                .0
                .iter()
                .rposition(|known| known.top == *top)
                .unwrap_or_else(|| self.plan(top, &inside));
            let scope = &mut self.0[index].scope;
            while path::below(scope, &inside).is_none() {
                scope.truncate(path::split(scope).0.len());
            }
            if shows_directories || !name.is_empty() {
                shown.push((position, index, inside));
            }
        }
        for (position, index, inside) in shown {
            listing.entries[position].git = self
                .statuses(index)
                .map_or(GitStatus::NONE, |statuses| statuses.of(&inside));
        }
    }
}

/// The top of a directory's work tree, and the directory's path from there.
fn locate(directory: &[u8]) -> Option<(Vec<u8>, Vec<u8>)> {
    let real_path = real_path::resolve(directory).ok()?;
    let top = &real_path[..find_work_tree(&real_path)?];
    Some((top.to_vec(), path::below(top, &real_path)?.to_vec()))
}

/// The paths in `.gitmodules` that are checked out, and really lie below the work tree's top.
fn submodules(top: &[u8]) -> Vec<Vec<u8>> {
    let text = file::read(&path::join(top, b".gitmodules"), 1 << 20).unwrap_or_default();
    let paths = text.split(|&byte| byte == b'\n').filter_map(|line| {
        let value = line
            .trim_ascii()
            .strip_prefix(b"path")?
            .trim_ascii()
            .strip_prefix(b"=")?
            .trim_ascii();
        let value = value
            .strip_prefix(b"\"")
            .and_then(|quoted| quoted.strip_suffix(b"\""))
            .unwrap_or(value);
        let whole = path::join(top, value);
        (whole != top && real_path::resolve(&whole).ok()? == whole && is_work_tree(&whole))
            .then(|| value.to_vec())
    });
    paths.collect()
}
