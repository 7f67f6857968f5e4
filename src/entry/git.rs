//! What git says about a file.

use bumpalo_herd::Member;

use super::Timestamp;

#[derive(Clone, Copy)]
pub struct Repository<'a> {
    /// The branch's name, or the abbreviated commit hash if HEAD is detached. Untrusted text.
    pub branch: &'a [u8],
    /// The combined status of all files in the work tree.
    pub status: GitStatus,
    /// `None` if the branch has no upstream, or the upstream is gone. The branch's commits may then
    /// exist nowhere else.
    pub upstream: Option<Upstream<'a>>,
    pub has_commits: bool,
}

#[derive(Clone, Copy)]
pub struct Upstream<'a> {
    pub name: &'a [u8],
    /// How many commits the branch is ahead of and behind its upstream, if they were counted.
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

/// A commit from `git log`. The author's name and the subject are untrusted text.
pub struct Commit {
    /// The commit's rank among the last commits of its repository, with the latest first.
    pub place: usize,
    pub hash: Vec<u8>,
    pub author: Vec<u8>,
    /// The committer date.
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
    pub const MAYBE_DIRTY: Self = Self(*b" ~");

    pub fn is_answer(self) -> bool {
        !matches!(self, Self::NONE | Self::UNANSWERED)
    }

    /// Whether the file differs from the last commit, or may differ.
    pub fn is_change(self) -> bool {
        !matches!(self, Self::NONE | Self::CLEAN | Self::IGNORED)
    }

    /// The reason why the status is uncertain, if it is.
    pub fn doubt(self) -> Option<&'static [u8]> {
        match self {
            Self::UNANSWERED => Some(b"git gave no status"),
            Self([_, b'~']) => Some(b"git could not tell whether it is modified"),
            _ => None,
        }
    }
}
