//! The entries of one directory, and the errors that were met there.

use std::borrow::Cow;

use bumpalo_herd::Member;
use rustix::io::Errno;

use super::{Entry, Unknown};
use crate::bytes::{SharedPath, path};

/// One directory, or the operands.
#[derive(Default)]
pub struct Listing<'a> {
    /// The directory's path. Empty for the operands.
    pub path: SharedPath,
    /// The canonical path, if the output needs it.
    pub real_path: Option<SharedPath>,
    pub entries: Vec<Entry<'a>>,
    /// The names that the filters have dropped, if the view needs to know that they exist.
    pub hidden_names: Vec<&'a [u8]>,
    /// The errors in directory order, whatever order the requests completed in.
    pub problems: Vec<Problem<'a>>,
    /// Whether git ignores the directory itself.
    pub is_ignored: bool,
}

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// How many entries had been read before the error.
    pub position: usize,
    pub failure: Failure,
    pub path: &'a [u8],
    pub error: Errno,
    /// Whether the error concerns an operand, which makes the exit status 2 rather than 1.
    pub serious: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    OpenDirectory,
    IdentifyDirectory,
    /// The directory is one of its own ancestors.
    Loop,
    ReadDirectory,
    /// The directory's real path is unknown. GNU ls reports this only where it prints the heading.
    ResolveDirectory,
    Resolve,
    Access,
    ReadAttributes,
    ReadLink,
    FollowLink,
    CountEntries,
    BirthTime,
    ListAttributes,
    FindMount,
    NameOwner,
    /// Part of a directory's contents could not be counted.
    Measure,
    /// `--git-changed` has no commit to compare the file with.
    NoRepository,
}

impl<'a> Listing<'a> {
    pub fn real_path(&self) -> Option<Cow<'_, [u8]>> {
        self.real_path.as_ref().map(SharedPath::bytes)
    }

    /// An empty listing of the same directory.
    pub fn without_entries(&self) -> Self {
        Self {
            path: self.path.clone(),
            real_path: self.real_path.clone(),
            is_ignored: self.is_ignored,
            ..Self::default()
        }
    }

    /// Records an error about the entry called `name`.
    pub fn add_problem(&mut self, arena: &Member<'a>, position: usize, name: &[u8], why: Unknown) {
        let mut path = Vec::new();
        path::push_entry(&mut path, &self.path.bytes(), name);
        self.problems.push(Problem {
            position,
            failure: why.failure,
            path: arena.alloc_slice_copy(&path),
            error: why.error,
            serious: false,
        });
    }

    /// The first error that makes a total of the entries incomplete.
    pub fn gap(&self) -> Option<Errno> {
        use Failure::*;
        let is_gap = |problem: &&Problem<'_>| match problem.failure {
            OpenDirectory | IdentifyDirectory | ReadDirectory => true,
            // A test could not tell whether the entry counts.
            ReadLink | FollowLink | CountEntries | BirthTime | NameOwner | Measure => true,
            Access => !path::is_dot_or_dot_dot(path::split(problem.path).1),
            _ => false,
        };
        Some(self.problems.iter().find(is_gap)?.error)
    }

    /// The error that keeps the directory from having any listing, even a heading.
    pub fn refusal(&self) -> Option<&Problem<'a>> {
        use Failure::{IdentifyDirectory, Loop, NoRepository, OpenDirectory};
        let first = self.problems.first()?;
        matches!(
            first.failure,
            OpenDirectory | IdentifyDirectory | Loop | NoRepository
        )
        .then_some(first)
    }
}
