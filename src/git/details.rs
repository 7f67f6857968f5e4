//! What git knows of an entry besides its status.

use std::sync::Arc;

use bumpalo_herd::Member;

use super::command::Failure;
use super::query::Answer;
use super::queue::Job;
use super::{Context, Git};
use crate::bytes::path;
use crate::entry::{Entry, GitStatus, Listing, Verdict};
use crate::facts::Facts;
use crate::select::Parent;

/// An entry's place in its listing, the query about it, and its real path.
pub type EntryQuery = (usize, Arc<Job>, Vec<u8>);

impl Git {
    /// Adds the counts of changed lines and the last commit, if they are among the `facts`.
    pub(super) fn add_details<'l>(
        &self,
        facts: Facts,
        listing: &mut Listing<'l>,
        arena: &Member<'l>,
        context: Context<'_>,
    ) {
        let Context {
            selection, parent, ..
        } = context;
        for (position, job, real_path) in self.queries_about(listing, context.scope.job.clone()) {
            let entry = &mut listing.entries[position];
            let answer = match self.queue.wait(&job) {
                Ok(answer) => answer,
                Err(failure) => {
                    mark_unanswered(entry, facts, failure, arena);
                    continue;
                }
            };
            let Some(inside) = answer.relative_path(&real_path) else {
                continue;
            };
            let path = path::join(parent.path, entry.name);
            let is_whole = parent.verdict.contains(Verdict::COUNTS_ALL_BELOW)
                || (parent.depth > 0
                    && entry.is_match()
                    && selection.totals_include_match_contents);
            let itself = Parent {
                path: &path,
                operand_length: if parent.depth == 0 {
                    path.len()
                } else {
                    parent.operand_length
                },
                depth: parent.depth + 1,
                verdict: if is_whole {
                    Verdict::COUNTS_ALL_BELOW
                } else {
                    Verdict::empty()
                },
                ..*parent
            };
            let counts = |below: &[u8]| selection.counts_by_name(below, &itself);
            for fact in [Facts::DIFF, Facts::COMMIT]
                .into_iter()
                .filter(|&fact| facts.contains(fact))
            {
                let outcome = match fact {
                    Facts::DIFF => add_diff_counts(entry, answer, inside, arena, &counts),
                    _ => self.add_commit(entry, answer, inside, arena),
                };
                if let Err(failure) = outcome {
                    self.queue
                        .failures
                        .note_missing(&job.query.start_directory, &failure, fact);
                    mark_unanswered(entry, fact, &failure, arena);
                }
            }
        }
    }

    fn queries_about(&self, listing: &Listing<'_>, job: Option<Arc<Job>>) -> Vec<EntryQuery> {
        let is_wanted = |entry: &Entry<'_>| {
            entry.is_shown() && (entry.git.is_change() || !self.request.only_changes)
        };
        // The names of the operands and of a flat list are paths.
        if listing.path.is_empty() {
            return self.ask_about_paths(listing, true, &is_wanted);
        }
        let (Some(job), Some(directory)) = (job, listing.real_path()) else {
            return Vec::new();
        };
        let real_path = |name: &[u8]| match name {
            b"." => directory.to_vec(),
            b".." => path::split(&directory).0.to_vec(),
            _ => path::join(&directory, name),
        };
        let wanted = listing
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_wanted(entry));
        wanted
            .map(|(position, entry)| (position, job.clone(), real_path(entry.name)))
            .collect()
    }

    pub(super) fn add_rename<'l>(
        &self,
        entry: &mut Entry<'l>,
        answer: &Answer,
        inside: &[u8],
        arena: &Member<'l>,
    ) {
        if self.request.shows_renames
            && entry.git.0.contains(&b'R')
            && let Some(path) = answer.statuses.renames.get(inside)
        {
            let path = &*arena.alloc_slice_copy(path);
            entry.amend_lookups(arena, &|lookups| lookups.renamed_from = Some(path));
        }
    }

    fn add_commit<'l>(
        &self,
        entry: &mut Entry<'l>,
        answer: &Answer,
        inside: &[u8],
        arena: &Member<'l>,
    ) -> Result<(), Failure> {
        if entry.git != GitStatus::IGNORED {
            let commit = answer.last_commit(inside, self.request)?;
            entry.amend_lookups(arena, &|lookups| lookups.commit = commit);
        }
        Ok(())
    }
}

fn add_diff_counts<'l>(
    entry: &mut Entry<'l>,
    answer: &Answer,
    inside: &[u8],
    arena: &Member<'l>,
    counts: &dyn Fn(&[u8]) -> bool,
) -> Result<(), Failure> {
    // A file whose clean filter was not run would get other counts than git gives it.
    if matches!(
        entry.git,
        GitStatus::UNTRACKED | GitStatus::IGNORED | GitStatus([_, b'~'])
    ) {
        return Ok(());
    }
    let lines = match &answer.lines {
        // A file that has replaced a directory has a row beside that of the directory.
        Ok(lines) if !entry.mode.is_directory() => lines.of_file(inside),
        Ok(lines) if entry.is_deleted() => lines.of_directory(inside, [0; 2], counts),
        Ok(lines) => lines.of_directory(inside, lines.of_file(inside), counts),
        Err(_) if entry.git == GitStatus::CLEAN => [0, 0],
        Err(failure) => return Err(failure.clone()),
    };
    entry.amend_lookups(arena, &|lookups| lookups.lines = Some(lines));
    Ok(())
}

fn mark_unanswered<'l>(entry: &mut Entry<'l>, facts: Facts, failure: &Failure, arena: &Member<'l>) {
    match failure {
        Failure::NoWorkTree => {}
        // Without git the columns are left out, so that one alias serves on every machine.
        Failure::NoGit => entry.git = GitStatus::UNANSWERED,
        _ => entry.amend_lookups(arena, &|lookups| lookups.unanswered |= facts),
    }
}
