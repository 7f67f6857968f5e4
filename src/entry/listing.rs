//! The entries of one directory, and the errors that were met there.

use std::borrow::Cow;

use bumpalo_herd::Member;
use rustix::io::Errno;

use super::{Entry, Unknown};
use crate::bytes::{SharedPath, path};

/// One directory, or the operands.
#[derive(Default)]
pub struct Listing<'a> {
    /// Empty for the operands.
    pub path: SharedPath,
    /// Absolute and free of links, if the output needs that.
    pub real_path: Option<SharedPath>,
    pub entries: Vec<Entry<'a>>,
    /// In directory order, whatever order the requests completed in.
    pub problems: Vec<Problem<'a>>,
    /// Git ignores the directory itself.
    pub is_ignored: bool,
}

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// How many entries the directory had given before the problem arose.
    pub position: usize,
    pub failure: Failure,
    pub path: &'a [u8],
    pub error: Errno,
    /// It concerns an operand, so the exit status is 2 rather than 1.
    pub serious: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    OpenDirectory,
    IdentifyDirectory,
    /// The directory is one of its own ancestors.
    Loop,
    ReadDirectory,
    /// Its real path is unknown. GNU ls says so only where it prints the heading.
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
    /// `--git-changed` has no commit to compare it with.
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

    /// Notes a problem with the entry of that `name`.
    pub fn add_problem(
        &mut self,
        arena: &Member<'a>,
        position: usize,
        name: &[u8],
        unknown: Unknown,
    ) {
        let mut path = Vec::new();
        path::push_entry(&mut path, &self.path.bytes(), name);
        self.problems.push(Problem {
            position,
            failure: unknown.failure,
            path: arena.alloc_slice_copy(&path),
            error: unknown.error,
            serious: false,
        });
    }

    /// Why a total of the entries lacks something, if it does.
    pub fn gap(&self) -> Option<Errno> {
        let is_gap = |problem: &&Problem<'_>| match problem.failure {
            Failure::OpenDirectory | Failure::IdentifyDirectory | Failure::ReadDirectory => true,
            // A test could not tell whether the entry counts.
            Failure::ReadLink
            | Failure::FollowLink
            | Failure::CountEntries
            | Failure::BirthTime
            | Failure::NameOwner => true,
            Failure::Access => !path::is_dot_or_dot_dot(path::split(problem.path).1),
            _ => false,
        };
        self.problems
            .iter()
            .find(is_gap)
            .map(|problem| problem.error)
    }

    /// The reason why the directory has no listing at all, not even a heading.
    pub fn refusal(&self) -> Option<&Problem<'a>> {
        let refuses = |failure| {
            matches!(
                failure,
                Failure::OpenDirectory
                    | Failure::IdentifyDirectory
                    | Failure::Loop
                    | Failure::NoRepository
            )
        };
        self.problems
            .first()
            .filter(|problem| refuses(problem.failure))
    }
}
