//! What follows the examining of a directory: git's statuses, and the selection that needs either.

use super::git::repositories;
use super::read::filter::{self, has_shown_type};
use super::{Directory, Gatherer};
use crate::config::{Config, SortKey};
use crate::entry::{Entry, GitStatus};
use crate::progress;

impl Gatherer<'_> {
    /// Leaves out the entries that only their examination, or git, could rule out.
    pub(super) fn select(&self, mut directory: Directory) -> Directory {
        progress::count(directory.listing().entries.len());
        if !directory.is_listed && !self.needs.counts_selection {
            return directory;
        }
        let selection = &self.config.view.selection;
        if !self.defers_git() {
            self.add_git_statuses(&mut directory);
        }
        if selection.git_changed {
            self.add_deleted(&mut directory);
        }
        if selection.git_ignore || selection.git_changed || !selection.matched.is_empty() {
            directory.edit(|_, contents| {
                contents.leave_out(&|entry| {
                    self.withholds(entry)
                        || (selection.git_ignore && entry.git == GitStatus::IGNORED)
                        || (selection.git_changed && !entry.git.is_change())
                        || !filter::passes_match(selection, entry.name, entry.mode, self.locale)
                });
                if self.needs.counts_selection {
                    contents.unlisted.clear();
                }
            });
        }
        if selection.only.is_some() || selection.links.is_some() {
            directory.edit(|_, contents| {
                // Directories are still entered under `--only-files`, so the walk hides those.
                contents.leave_out(&|entry| {
                    !has_shown_type(selection, entry) && !entry.mode.is_directory()
                });
            });
        }
        if self.needs.repositories && directory.is_listed {
            repositories::add(&self.git, &mut directory, true);
        }
        directory
    }

    /// Whether an entry is left out because git failed to say if it belongs.
    pub(super) fn withholds(&self, entry: &Entry<'_>) -> bool {
        let selection = &self.config.view.selection;
        entry.git == GitStatus::UNANSWERED
            && (selection.git_ignore || selection.git_changed)
            && !self.git.shows_unanswered
    }

    /// A tree is measured some way ahead before its first row. That must not wait for every
    /// repository on the way, so where git only fills a column, the tree asks for it as it draws.
    pub fn defers_git(&self) -> bool {
        let Config { layout, .. } = self.config;
        let selection = &self.config.view.selection;
        let order = &self.config.view.order;
        layout.tree && !selection.git_ignore && !selection.git_changed && order.key != SortKey::Git
    }

    /// Whether [`Gatherer::add_git_statuses`] would return at once.
    pub fn has_git_answered(&self, directory: &Directory) -> bool {
        let scope = directory
            .itself
            .as_ref()
            .and_then(|itself| itself.git.as_ref());
        scope.is_none_or(|scope| self.git.has_answered(scope))
    }

    /// Waits for git, if the directory is in a repository.
    pub fn add_git_statuses(&self, directory: &mut Directory) {
        let Some(itself) = directory.itself.clone() else {
            return;
        };
        if let Some(scope) = &itself.git {
            directory.edit(|_, contents| self.git.annotate(scope, &mut contents.listing));
        }
    }
}
