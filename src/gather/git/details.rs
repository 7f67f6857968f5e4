//! What git knows of an entry besides its status.

use std::sync::Arc;

use bumpalo_herd::Member;

use super::Git;
use super::command::Failure;
use super::question::Answer;
use super::queue::Query;
use crate::bytes::path;
use crate::entry::{Entry, GitStatus, Listing};
use crate::facts::Facts;
use crate::gather::directory::{Directory, amend_lookups};
use crate::locale::Locale;
use crate::select::{Parent, Selection};

/// An entry's place in its listing, the question about it, and its real path.
pub type Asked = (usize, Arc<Query>, Vec<u8>);

impl Git {
    /// Waits for git.
    pub fn add_details(&self, directory: &mut Directory, selection: &Selection, locale: &Locale) {
        let (depth, operand_length) = (directory.depth, directory.operand_length);
        let itself = directory.itself.clone();
        let query = itself
            .as_ref()
            .and_then(|itself| itself.git.as_ref()?.query.clone());
        directory.edit(|arena, listing| {
            for (position, query, real_path) in self.questions_about(listing, query) {
                let entry = &mut listing.entries[position];
                let answer = match self.queue.wait(&query) {
                    Ok(answer) => answer,
                    Err(failure) => {
                        mark_unanswered(entry, Facts::COMMIT | Facts::DIFF, failure, arena);
                        continue;
                    }
                };
                let Some(inside) = answer.place(&real_path) else {
                    continue;
                };
                let shown_path = path::join(listing.path, entry.name);
                let parent = Parent {
                    path: &shown_path,
                    operand_length: if depth == 0 {
                        shown_path.len()
                    } else {
                        operand_length
                    },
                    depth: depth + 1,
                    verdict: entry.verdict,
                    ..selection.top(locale)
                };
                let counts = |below: &[u8]| selection.counts_by_name(below, &parent);
                self.add_rename(entry, answer, inside, arena);
                for (facts, outcome) in [
                    (
                        Facts::DIFF,
                        self.add_lines(entry, answer, inside, arena, &counts),
                    ),
                    (Facts::COMMIT, self.add_commit(entry, answer, inside, arena)),
                ] {
                    if let Err(failure) = outcome {
                        self.queue
                            .failures
                            .note_lack(&query.question.origin, &failure, facts);
                        mark_unanswered(entry, facts, &failure, arena);
                    }
                }
            }
        });
    }

    fn questions_about(&self, listing: &Listing<'_>, query: Option<Arc<Query>>) -> Vec<Asked> {
        let is_wanted = |entry: &Entry<'_>| entry.is_shown() && self.may_have_details(entry);
        // The names of the operands and of a flat list are paths.
        if listing.path.is_empty() {
            return self.ask_about_paths(listing, true, &is_wanted);
        }
        let (Some(query), Some(directory)) = (query, listing.real_path) else {
            return Vec::new();
        };
        let real_path = |name: &[u8]| match name {
            b"." => directory.to_vec(),
            b".." => path::split(directory).0.to_vec(),
            _ => path::join(directory, name),
        };
        let wanted = listing
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_wanted(entry));
        wanted
            .map(|(position, entry)| (position, query.clone(), real_path(entry.name)))
            .collect()
    }

    fn may_have_details(&self, entry: &Entry<'_>) -> bool {
        self.request.needs_commits || self.request.counts_lines || entry.git.0.contains(&b'R')
    }

    fn add_rename<'l>(
        &self,
        entry: &mut Entry<'l>,
        answer: &Answer,
        inside: &[u8],
        arena: &Member<'l>,
    ) {
        if let Some(path) = answer
            .statuses
            .renames
            .get(inside)
            .filter(|_| self.request.shows_renames)
        {
            let path = &*arena.alloc_slice_copy(path);
            amend_lookups(entry, arena, &|lookups| lookups.renamed_from = Some(path));
        }
    }

    fn add_lines<'l>(
        &self,
        entry: &mut Entry<'l>,
        answer: &Answer,
        inside: &[u8],
        arena: &Member<'l>,
        counts: &dyn Fn(&[u8]) -> bool,
    ) -> Result<(), Failure> {
        // Without its filter, a file's lines are not those that git would count.
        let is_tracked = !matches!(
            entry.git,
            GitStatus::UNTRACKED | GitStatus::IGNORED | GitStatus([_, b'~'])
        );
        if self.request.counts_lines && is_tracked {
            let lines = match &answer.lines {
                // A file that has replaced a directory has a row beside that of the directory.
                Ok(lines) if !entry.mode.is_directory() => lines.of_file(inside),
                Ok(lines) if entry.is_deleted() => lines.of_directory(inside, [0; 2], counts),
                Ok(lines) => lines.of_directory(inside, lines.of_file(inside), counts),
                Err(_) if entry.git == GitStatus::CLEAN => [0, 0],
                Err(failure) => return Err(failure.clone()),
            };
            amend_lookups(entry, arena, &|lookups| lookups.lines = Some(lines));
        }
        Ok(())
    }

    fn add_commit<'l>(
        &self,
        entry: &mut Entry<'l>,
        answer: &Answer,
        inside: &[u8],
        arena: &Member<'l>,
    ) -> Result<(), Failure> {
        if self.request.needs_commits && entry.git != GitStatus::IGNORED {
            let commit = answer.last_commit(inside, self.request.abbreviates)?;
            amend_lookups(entry, arena, &|lookups| lookups.commit = commit);
        }
        Ok(())
    }
}

fn mark_unanswered<'l>(entry: &mut Entry<'l>, facts: Facts, failure: &Failure, arena: &Member<'l>) {
    match failure {
        Failure::NoWorkTree => {}
        // That leaves the columns out, so that one alias serves on a machine without git too.
        Failure::NoGit => entry.git = GitStatus::UNANSWERED,
        _ => amend_lookups(entry, arena, &|lookups| lookups.unanswered |= facts),
    }
}
