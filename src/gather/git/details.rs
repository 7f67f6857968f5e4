//! What git knows of an entry besides its status.

use std::sync::Arc;

use bumpalo_herd::Member;

use super::Git;
use super::question::Answer;
use super::queue::Query;
use crate::entry::{Entry, GitStatus, Listing};
use crate::gather::directory::{Directory, amend_lookups};
use crate::locale::Locale;
use crate::select::{Parent, Selection};
use crate::text::path;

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
                if let Ok(answer) = self.queue.wait(&query)
                    && let Some(inside) = answer.place(&real_path)
                {
                    let entry = &mut listing.entries[position];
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
                    self.add_to(entry, answer, inside, arena, &|below| {
                        selection.counts_by_name(below, &parent)
                    });
                    if self.request.needs_commits && entry.git != GitStatus::IGNORED {
                        match answer.last_commit(inside) {
                            Ok(commit) => {
                                amend_lookups(entry, arena, &|lookups| lookups.commit = commit)
                            }
                            Err(failure) => {
                                self.queue.failures.note(&query.question.origin, &failure)
                            }
                        }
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

    fn add_to<'l>(
        &self,
        entry: &mut Entry<'l>,
        answer: &Answer,
        inside: &[u8],
        arena: &Member<'l>,
        counts: &dyn Fn(&[u8]) -> bool,
    ) {
        let renamed_from = answer
            .statuses
            .renames
            .get(inside)
            .filter(|_| self.request.shows_renames);
        let renamed_from = renamed_from.map(|path| &*arena.alloc_slice_copy(path));
        // Without its filter, a file's lines are not those that git would count.
        let is_tracked = !matches!(
            entry.git,
            GitStatus::UNTRACKED | GitStatus::IGNORED | GitStatus([_, b'~'])
        );
        let lines =
            (self.request.counts_lines && is_tracked).then(|| answer.lines.sum(inside, counts));
        amend_lookups(entry, arena, &|lookups| {
            lookups.renamed_from = renamed_from;
            lookups.lines = lines;
        });
    }
}
