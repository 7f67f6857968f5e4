//! Runs `git status`, in the cheapest way that answers a query.

use std::sync::OnceLock;

use super::command::{Command, Failure, literal};
use super::report::Report;
use crate::sys::pool;
use crate::sys::process;

/// Git would trust the configuration of any submodule that it looked into.
const STATUS: &[u8] = b"status --porcelain=v2 -z --branch --ignore-submodules=dirty";

/// With fewer free descriptors, a second git at once could keep a directory from being opened.
const AMPLE_DESCRIPTORS: usize = 64;
/// A tree that goes deeper is as good as whole.
const MOST_LEVELS: usize = 64;
/// This many paths fit on any command line.
const MOST_PATHS: usize = 30;

pub struct Status<'a> {
    pub command: &'a Command,
    /// A path from the top, or nothing for the whole work tree.
    pub limit: &'a [u8],
    /// How many names from the top the longest path of a row has. 0 if there are no rows.
    pub deepest: usize,
    pub shows_untracked: bool,
    /// See [`Query::wants_untracked`](super::query::Query::wants_untracked).
    pub wants_untracked: bool,
    pub selects_by_ignored: bool,
    /// Each untracked file is wanted by name, and no ignored one.
    pub only_changes: bool,
    /// Counting the commits to the upstream can take long.
    pub counts_commits: bool,
}

impl Status<'_> {
    pub fn run(&self) -> Result<Report, Failure> {
        let mut report = self.changes_and_ignored()?;
        // No pattern matches a directory such as `.venv`, whose own `.gitignore` covers all of it.
        let suspects = report
            .ignored
            .iter()
            .filter_map(|path| path.strip_suffix(b"/.gitignore"));
        let suspects: Vec<&[u8]> = suspects.collect();
        let mut whole = Vec::new();
        for suspects in suspects.chunks(MOST_PATHS) {
            let paths: Vec<_> = suspects.iter().flat_map(|path| literal(path)).collect();
            let found = self.ask(
                b" --ignored=traditional --untracked-files=normal --no-renames",
                &paths,
            )?;
            whole.extend(
                found
                    .ignored
                    .into_iter()
                    .filter(|path| suspects.contains(&&path[..])),
            );
        }
        report.ignored.append(&mut whole);
        Ok(report)
    }

    fn changes_and_ignored(&self) -> Result<Report, Failure> {
        if self.only_changes && self.deepest > 0 {
            let ignored: &[u8] = if self.selects_by_ignored {
                b" --ignored=matching"
            } else {
                b""
            };
            return self.changes(&[b" --untracked-files=all", ignored].concat());
        }
        if self.wants_untracked {
            return self.changes(b" --untracked-files=normal");
        }
        let ignored: &[u8] = match self.deepest {
            0 => b"",
            _ if self.shows_untracked => b" --ignored=matching",
            // Git finds the ignored files only by looking for untracked ones.
            _ if self.selects_by_ignored => b" --ignored=matching --untracked-files=normal",
            _ => b"",
        };
        if ignored.is_empty() || self.deepest > MOST_LEVELS {
            return self.changes(ignored);
        }
        // Asked for ignored files, git reads each untracked directory to the bottom. So a second
        // `git status` seeks them, and stops one level below the rows.
        let mut paths = literal(self.limit);
        paths.push([b":(exclude)", &b"*/".repeat(self.deepest + 1)[..], b"*"].concat());
        let second = OnceLock::new();
        let ask = || second.get_or_init(|| self.ask(&[ignored, b" --no-renames"].concat(), &paths));
        let report = pool::lead(&|_| _ = ask(), |team| {
            if process::free_descriptors::<AMPLE_DESCRIPTORS>() == AMPLE_DESCRIPTORS {
                team.invite();
            }
            self.changes(b"")
        })?;
        let ignored = ask().as_ref().map_err(Failure::clone)?.ignored.clone();
        Ok(Report { ignored, ..report })
    }

    /// To see a rename git may need contents that a partial clone lacks.
    fn changes(&self, more: &[u8]) -> Result<Report, Failure> {
        self.changes_with_renames(more)
            .or_else(|failure| match failure {
                Failure::Refused(_) => {
                    self.ask(&[more, b" --no-renames"].concat(), &literal(self.limit))
                }
                _ => Err(failure),
            })
    }

    fn changes_with_renames(&self, more: &[u8]) -> Result<Report, Failure> {
        let report = self.ask(more, &literal(self.limit))?;
        // Git sees a rename only if it is shown both ends.
        if !self.limit.is_empty() && report.may_hide_rename() {
            return self.ask(more, &[]);
        }
        Ok(report)
    }

    fn ask(&self, more: &[u8], paths: &[Vec<u8>]) -> Result<Report, Failure> {
        let counting: &[u8] = if self.counts_commits {
            b" --ahead-behind"
        } else {
            b" --no-ahead-behind"
        };
        let outcome = self
            .command
            .run_with_stderr(&[STATUS, counting, more].concat(), paths)?;
        if !outcome.stdout.starts_with(b"# ") {
            return Err(Failure::malformed_output());
        }
        let mut report = Report::parse(&outcome.stdout);
        report.add_warnings(&outcome.stderr);
        if self.selects_by_ignored
            && self.deepest > 0
            && let Some(warning) = report.exclude_warning
        {
            return Err(Failure::Refused(warning));
        }
        Ok(report)
    }
}
