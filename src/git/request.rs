//! What a view asks of git.

use crate::facts::Facts;

#[derive(Clone, Copy, Default)]
pub struct Request {
    /// The facts that are added to a directory as it is read, because they can decide on its rows.
    pub early: Facts,
    /// The facts that only fill a column, and are added to the rows that the cut has left.
    pub late: Facts,
    /// The commits' hashes are shown in their short form.
    pub abbreviates: bool,
    /// Whether a file is ignored decides on its row, either way.
    pub selects_by_ignored: bool,
    /// The encoding for authors and subjects, as iconv names it, unless that is UTF-8.
    pub encoding: Option<&'static [u8]>,
    /// Only what differs is shown, with the names that are gone.
    pub only_changes: bool,
    /// The changes are those since the merge base with this, and not since the last commit.
    pub revision: Option<&'static [u8]>,
    /// The distance of each repository from its upstream is shown.
    pub counts_commits: bool,
    /// The old names of renamed files are shown.
    pub shows_renames: bool,
    /// How many levels below an operand need statuses.
    pub levels: usize,
    /// Listings have an entry `..`, which sums up the directory above.
    pub shows_parents: bool,
    /// An operand's row stands over its contents, as the root of a tree does.
    pub shows_roots: bool,
    /// Rows that git failed to judge are shown, with a message that says so.
    pub keeps_rows_if_git_fails: bool,
}

impl Request {
    pub fn has(self, any_of: Facts) -> bool {
        (self.early | self.late).intersects(any_of)
    }

    /// Whether the statuses decide which rows there are.
    pub fn selects(self) -> bool {
        self.selects_by_ignored || self.only_changes
    }
}
