//! The entries of one directory, and the errors that were met there.

use rustix::io::Errno;

use super::Entry;

/// One directory, or the operands.
#[derive(Default)]
pub struct Listing<'a> {
    /// Empty for the operands.
    pub path: &'a [u8],
    /// Absolute and free of links, if the output needs that.
    pub real_path: Option<&'a [u8]>,
    pub entries: Vec<Entry<'a>>,
    /// In directory order, whatever order the requests completed in.
    pub problems: Vec<Problem<'a>>,
    /// How many entries were cut off the end for lack of room.
    pub omitted: usize,
    /// There was no room to show what it holds, if it holds anything.
    pub is_closed: bool,
    /// The blocks that the omitted entries take, if usage is wanted.
    pub omitted_usage: u64,
    /// The blocks that the whole takes, if usage is wanted.
    pub usage: u64,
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
    /// Part of a directory's contents could not be counted.
    Measure,
    /// `--git-changed` has no commit to compare it with.
    NoRepository,
}

/// How much has been listed.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub directories: u64,
    pub files: u64,
    pub bytes: u64,
}

impl<'a> Listing<'a> {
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
