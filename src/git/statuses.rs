//! What `git status` said, by path from the top of the work tree.

use rustc_hash::FxHashMap;

use super::Request;
use super::report::{Head, Report};
use crate::bytes::path;
use crate::entry::{FileType, GitStatus};

/// When a directory sums up its contents, the later of two letters wins in each column.
const SIGNIFICANCE: &[u8] = b" ~?mTCRADMU";

#[derive(Default)]
pub struct Statuses {
    known: FxHashMap<Vec<u8>, Known>,
    /// With `core.ignorecase`, the paths that are known, by their spelling in lower case.
    by_lower_case: FxHashMap<Vec<u8>, Vec<u8>>,
    /// The paths whose changes are not yet part of the sums above them.
    reported: Vec<Vec<u8>>,
    /// The files that differ from the index in their contents alone.
    pub edited: Vec<Vec<u8>>,
    pub head: Head,
    /// The old path of each renamed file.
    pub renames: FxHashMap<Vec<u8>, Vec<u8>>,
    /// Git can call a path both deleted and ignored. If this is set, it counts as ignored.
    selects_by_ignored: bool,
}

struct Known {
    /// What git said of this very path, other than that it is ignored.
    own: GitStatus,
    /// The sum of all that lies below it, or that was renamed away from it.
    contents: GitStatus,
    /// Untracked or ignored, if that holds for the path and for all below it that git did not name.
    blanket: GitStatus,
    /// The path, or something below it, may be absent from the work tree.
    has_removal: bool,
    /// The names directly below it that have a removal.
    removals: Vec<Vec<u8>>,
}

impl Statuses {
    /// `limit` is the part of the work tree that is listed. [`Statuses::sum_up`] must follow.
    pub fn new(report: Report, shows_untracked: bool, limit: &[u8], request: Request) -> Self {
        let mut statuses = Self {
            head: report.head,
            selects_by_ignored: request.selects_by_ignored,
            ..Self::default()
        };
        for change in report.changes {
            statuses.add_change(
                &change.path,
                change.status,
                shows_untracked && !request.only_changes,
            );
            // Outside a sparse checkout, a file is absent although git does not call it deleted.
            if request.only_changes && change.status.0[1] == b' ' {
                statuses.add_removal(&change.path);
            }
            if let Some(source) = change.renamed_from {
                if !request.only_changes {
                    statuses.add_source(&source, change.status);
                } else if path::below(limit, &change.path).is_none() {
                    // The row of a rename is at its new name, which is not listed.
                    statuses.add_change(&source, rename_as(b'D', change.status), false);
                }
                statuses.renames.insert(change.path.clone(), source);
            }
            if change.is_edited {
                statuses.edited.push(change.path);
            }
        }
        for path in report.untracked.iter().filter(|_| shows_untracked) {
            statuses.at(path).blanket = GitStatus::UNTRACKED;
            statuses.add(path, GitStatus::UNTRACKED);
        }
        for path in &report.unreadable {
            statuses.add(path, GitStatus::MAYBE_DIRTY);
        }
        for path in &report.ignored {
            statuses.at(path).blanket = GitStatus::IGNORED;
        }
        statuses
    }

    fn at(&mut self, path: &[u8]) -> &mut Known {
        self.known.entry(path.to_vec()).or_insert(Known {
            own: GitStatus::CLEAN,
            contents: GitStatus::CLEAN,
            blanket: GitStatus::CLEAN,
            has_removal: false,
            removals: Vec::new(),
        })
    }

    fn add_change(&mut self, path: &[u8], status: GitStatus, may_be_replaced: bool) {
        self.add(path, status);
        if matches!(status.0, [b'D' | b'U', _] | [_, b'D' | b'U']) {
            self.add_removal(path);
        }
        // Unless it names every file, git may not mention a directory that has taken a tracked file's place.
        if status.0[1] == b'D' && may_be_replaced {
            self.at(path).blanket = GitStatus::UNTRACKED;
        }
    }

    /// The old name of a rename changes its directories too.
    fn add_source(&mut self, path: &[u8], status: GitStatus) {
        let known = self.at(path);
        known.contents = sum(known.contents, rename_as(b'R', status));
        self.reported.push(path.to_vec());
    }

    fn add_removal(&mut self, mut path: &[u8]) {
        while !matches!(path, b"" | b"/") && !self.at(path).has_removal {
            self.at(path).has_removal = true;
            let (parent, name) = path::split(path);
            self.at(parent).removals.push(name.to_vec());
            path = parent;
        }
    }

    pub fn add(&mut self, path: &[u8], status: GitStatus) {
        let known = self.at(path);
        known.own = sum(known.own, status);
        self.reported.push(path.to_vec());
    }

    /// Replaces the letter that says that a file is modified.
    pub fn mark_unknown(&mut self, path: &[u8]) {
        self.at(path).own.0[1] = GitStatus::MAYBE_DIRTY.0[1];
    }

    pub fn forget_work_tree_change(&mut self, path: &[u8]) {
        let known = self.at(path);
        known.own.0[1] = b' ';
        known.blanket = GitStatus::CLEAN;
    }

    /// Adds each change to the directories above it.
    pub fn sum_up(&mut self) {
        for reported in std::mem::take(&mut self.reported) {
            let status = self.changes_of(&reported);
            let mut path = &reported[..];
            while !matches!(path, b"" | b"/") {
                path = path::split(path).0;
                let above = self.at(path);
                let before = above.contents;
                above.contents = sum(before, status);
                if above.contents == before {
                    break;
                }
            }
        }
    }

    /// Applies `core.ignorecase`, under which git names a file as the index spells it, however the
    /// directory does.
    pub fn ignore_case(&mut self) {
        let changed = self
            .known
            .iter()
            .filter(|(_, known)| known.changes() != GitStatus::CLEAN);
        self.by_lower_case = changed
            .map(|(path, _)| (path.to_ascii_lowercase(), path.clone()))
            .collect();
    }

    fn in_other_case(&self, path: &[u8]) -> Option<&Known> {
        if self.by_lower_case.is_empty() {
            return None;
        }
        self.known
            .get(self.by_lower_case.get(&path.to_ascii_lowercase())?)
    }

    /// A file's status, or the sum of a directory's contents.
    pub fn of(&self, path: &[u8], kind: FileType) -> GitStatus {
        self.of_entry(path, kind, self.inherited_in(path::split(path).0))
    }

    /// The status of whatever git did not name in a directory.
    pub fn inherited_in(&self, mut directory: &[u8]) -> GitStatus {
        while !matches!(directory, b"" | b"/") {
            match self.known.get(directory) {
                Some(known) if known.blanket != GitStatus::CLEAN => return known.blanket,
                _ => directory = path::split(directory).0,
            }
        }
        GitStatus::CLEAN
    }

    /// Whether a directory, or one above it, stands where the index has a file.
    pub fn replaces_file(&self, mut directory: &[u8]) -> bool {
        while !matches!(directory, b"" | b"/") {
            match self.known.get(directory) {
                Some(known) if known.own.0[1] == b'D' => return true,
                _ => directory = path::split(directory).0,
            }
        }
        false
    }

    /// Like [`Statuses::of`], given what is inherited in the path's directory.
    pub fn of_entry(&self, path: &[u8], kind: FileType, inherited: GitStatus) -> GitStatus {
        let Some(known) = self.known.get(path).or_else(|| self.in_other_case(path)) else {
            return inherited;
        };
        let blanket = match known.blanket {
            GitStatus::CLEAN => inherited,
            blanket => blanket,
        };
        // A file does not answer for a directory that was in its place.
        let changes = match kind {
            FileType::Directory | FileType::Unknown => known.changes(),
            _ => known.own,
        };
        match changes {
            _ if self.selects_by_ignored && blanket == GitStatus::IGNORED => blanket,
            GitStatus::CLEAN => blanket,
            changes => changes,
        }
    }

    /// Like [`Statuses::of`], but nothing is inherited and nothing counts as ignored.
    pub fn changes_of(&self, path: &[u8]) -> GitStatus {
        self.known
            .get(path)
            .map_or(GitStatus::CLEAN, Known::changes)
    }

    /// The sum of what is or was below a path.
    pub fn changes_below(&self, path: &[u8]) -> GitStatus {
        self.known
            .get(path)
            .map_or(GitStatus::CLEAN, |known| known.contents)
    }

    /// The names in a directory that may be gone, or may hold something that is.
    pub fn removed_from(&self, directory: &[u8]) -> &[Vec<u8>] {
        self.known
            .get(directory)
            .map_or(&[], |known| &known.removals)
    }
}

impl Known {
    fn changes(&self) -> GitStatus {
        sum(self.own, self.contents)
    }
}

/// A status that has `letter` where a rename's has its `R`, and nothing else.
fn rename_as(letter: u8, rename: GitStatus) -> GitStatus {
    GitStatus(rename.0.map(|old| if old == b'R' { letter } else { b' ' }))
}

/// Changes to tracked files outrank untracked files, which outrank an unknown status.
fn sum(one: GitStatus, other: GitStatus) -> GitStatus {
    match (one, other) {
        (GitStatus::CLEAN, kept) | (kept, GitStatus::CLEAN) => kept,
        (GitStatus::MAYBE_DIRTY, kept) | (kept, GitStatus::MAYBE_DIRTY) => kept,
        (GitStatus::UNTRACKED, kept) | (kept, GitStatus::UNTRACKED) => kept,
        _ => {
            let rank = |letter| SIGNIFICANCE.iter().position(|&known| known == letter);
            let greater = |one, other| if rank(one) > rank(other) { one } else { other };
            GitStatus([greater(one.0[0], other.0[0]), greater(one.0[1], other.0[1])])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directories_sum_up_and_pass_down() {
        let mut statuses = Statuses::new(
            Report::parse(
                b"2 RM N... 1 1 1 a a R100 a/new name\0from/old\0\
            2 C. N... 1 1 1 a a C100 copy\0source/file\0\
            1 .M N... 1 1 1 a a a/b/c\0\
            1 D. N... 1 0 0 a 0 u/was\0\
            ? a/x\0? u/\0! u/o\0! i/\0! clean/o\0",
            ),
            true,
            b"",
            Request::default(),
        );
        statuses.sum_up();
        for (path, status) in [
            ("a", "RM"),
            ("a/new name", "RM"),
            ("a/b", " M"),
            ("a/y", "  "),
            ("from", "R "),
            ("source", "  "),
            ("u", "D "),
            ("u/v/w", "??"),
            ("u/o", "!!"),
            ("i/j", "!!"),
            ("clean", "  "),
            ("", "DM"),
        ] {
            let got = statuses.of(path.as_bytes(), FileType::Unknown);
            assert_eq!(got.0, status.as_bytes(), "{path}");
        }
    }
}
