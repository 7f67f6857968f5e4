//! What `git status` said, by path from the top of the work tree.

use rustc_hash::FxHashMap;

use crate::entry::GitStatus;
use crate::text::path;

/// When a directory sums up its contents, the later of two letters wins in each column.
const SIGNIFICANCE: &[u8] = b" ?mTCRADMU";

#[derive(Default)]
pub struct Statuses(FxHashMap<Vec<u8>, Known>);

#[derive(Clone, Copy)]
struct Known {
    status: GitStatus,
    /// git named the directory in place of everything in it.
    covers_contents: bool,
}

impl Statuses {
    /// Reads `--porcelain=v1 -z`.
    pub fn parse(output: &[u8]) -> Self {
        let mut statuses = Self::default();
        let mut records = output.split(|&byte| byte == 0);
        while let Some(&[index, work_tree, b' ', ref path @ ..]) = records.next() {
            let status = GitStatus([index, work_tree]);
            if status.0.iter().any(|letter| b"RC".contains(letter)) {
                // The path that the file came from.
                records.next();
            }
            let directory = path.strip_suffix(b"/");
            statuses.add(
                directory.unwrap_or(path),
                Known {
                    status,
                    covers_contents: directory.is_some(),
                },
            );
        }
        statuses
    }

    /// Notes the state inside a submodule, given its summary, with the letters that git uses for that.
    pub fn add_submodule(&mut self, path: &[u8], inside: GitStatus) {
        if inside != GitStatus::CLEAN {
            let status = GitStatus(if inside == GitStatus::UNTRACKED {
                *b" ?"
            } else {
                *b" m"
            });
            self.add(
                path,
                Known {
                    status,
                    covers_contents: false,
                },
            );
        }
    }

    fn add(&mut self, mut path: &[u8], mut new: Known) {
        loop {
            match self.0.get_mut(path) {
                Some(old) => {
                    *old = Known {
                        status: sum(old.status, new.status),
                        covers_contents: old.covers_contents || new.covers_contents,
                    }
                }
                None => drop(self.0.insert(path.to_vec(), new)),
            }
            if path.is_empty() || new.status == GitStatus::IGNORED {
                return;
            }
            (path, new.covers_contents) = (
                &path[..path.iter().rposition(|&byte| byte == b'/').unwrap_or(0)],
                false,
            );
        }
    }

    /// A file's status, or the sum of a directory's contents.
    pub fn of(&self, mut path: &[u8]) -> GitStatus {
        if let Some(known) = self.0.get(path) {
            return known.status;
        }
        while !matches!(path, b"" | b"/") {
            path = path::split(path).0;
            if let Some(known) = self.0.get(path).filter(|known| known.covers_contents) {
                return known.status;
            }
        }
        GitStatus::CLEAN
    }
}

/// Changes to tracked files outrank untracked files, which outrank ignored ones.
fn sum(one: GitStatus, other: GitStatus) -> GitStatus {
    match (one, other) {
        (GitStatus::IGNORED, kept) | (kept, GitStatus::IGNORED) => kept,
        (GitStatus::UNTRACKED, kept) | (kept, GitStatus::UNTRACKED) => kept,
        _ => {
            let rank = |letter: &u8| SIGNIFICANCE.iter().position(|known| known == letter);
            GitStatus(
                [0, 1].map(|column| std::cmp::max_by_key(one.0[column], other.0[column], rank)),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directories_sum_up_and_pass_down() {
        let statuses =
            Statuses::parse(b"R  a/new\0old\0 M a/b/c\0?? a/x\0?? u/\0!! u/o\0!! i/\0!! clean/o\0");
        let expected = [
            ("a", "RM"),
            ("a/b", " M"),
            ("a/y", "  "),
            ("old", "  "),
            ("u/v/w", "??"),
            ("u/o", "!!"),
        ];
        for (path, status) in
            expected
                .into_iter()
                .chain([("i/j", "!!"), ("clean", "  "), ("", "RM")])
        {
            assert_eq!(statuses.of(path.as_bytes()).0, status.as_bytes(), "{path}");
        }
    }
}
