//! What git says about a file.

use bumpalo_herd::Member;

use super::Timestamp;

#[derive(Clone, Copy)]
pub struct Repository<'a> {
    /// Or the start of the commit's name, if there is no branch. It is other people's text.
    pub branch: &'a [u8],
    /// The sum of the statuses in it.
    pub status: GitStatus,
    /// `None` if the branch has none, or if that is gone. Its commits may then be nowhere else.
    pub upstream: Option<Upstream<'a>>,
    pub has_commits: bool,
}

#[derive(Clone, Copy)]
pub struct Upstream<'a> {
    pub name: &'a [u8],
    /// How many commits the branch is ahead of it and behind it, if they were counted.
    pub distance: Option<[u64; 2]>,
}

impl Repository<'_> {
    pub fn copy_into<'l>(self, arena: &Member<'l>) -> Repository<'l> {
        Repository {
            branch: arena.alloc_slice_copy(self.branch),
            upstream: self.upstream.map(|upstream| Upstream {
                name: arena.alloc_slice_copy(upstream.name),
                ..upstream
            }),
            ..self
        }
    }
}

/// The name and the subject are other people's text.
pub struct Commit {
    /// How many come before it in the log.
    pub place: usize,
    pub hash: Vec<u8>,
    pub author: Vec<u8>,
    /// When it was committed.
    pub time: Timestamp,
    pub subject: Vec<u8>,
}

/// The two characters of `git status --short`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct GitStatus(pub [u8; 2]);

impl GitStatus {
    /// Not in a repository.
    pub const NONE: Self = Self([0; 2]);
    pub const CLEAN: Self = Self(*b"  ");
    pub const UNTRACKED: Self = Self(*b"??");
    pub const IGNORED: Self = Self(*b"!!");
    /// Git failed, or is missing.
    pub const UNANSWERED: Self = Self(*b"~~");
    /// Git answered, but could not tell whether the file is modified.
    pub const DOUBTFUL: Self = Self(*b" ~");

    pub fn is_answer(self) -> bool {
        !matches!(self, Self::NONE | Self::UNANSWERED)
    }

    /// Whether it differs from the last commit, or may.
    pub fn is_change(self) -> bool {
        !matches!(self, Self::NONE | Self::CLEAN | Self::IGNORED)
    }

    /// Why it is not the whole truth, if it is not.
    pub fn doubt(self) -> Option<&'static [u8]> {
        match self {
            Self::UNANSWERED => Some(b"git gave no status"),
            Self([_, b'~']) => Some(b"git could not tell whether it is modified"),
            _ => None,
        }
    }
}
