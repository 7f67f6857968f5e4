//! What follows the examining of a directory: git's statuses, and the selection that needs either.

use super::git::repositories;
use super::{Directory, Gatherer, given};
use crate::config::Config;
use crate::facts::Facts;
use crate::progress;
use crate::select::Parent;

impl Gatherer<'_> {
    /// Leaves out the entries that only their examination, or git, could rule out.
    pub(super) fn select(&self, mut directory: Directory) -> Directory {
        progress::count(directory.listing().entries.len());
        let parent = Parent {
            path: b"",
            operand_length: directory.operand_length,
            depth: directory.depth,
            verdict: directory.verdict,
            device: directory.identity.map(|(device, _)| device),
            is_ignored: false,
            enters_links: directory.given.is_some(),
            locale: self.locale,
        };
        let needs = if directory.is_listed() {
            &self.request.listed
        } else {
            &self.request.unlisted
        };
        let needs_git = needs.has(Facts::OF_GIT - Facts::REPOSITORY);
        if let Some(paths) = directory.given {
            given::sort_out(&mut directory, paths);
        }
        if needs_git && !self.defers_git() {
            self.add_git_statuses(&mut directory);
        }
        if needs_git && self.config.git.only_changes && directory.given.is_none() {
            self.complete_changes(&mut directory, &parent);
        }
        directory.edit(|arena, listing| {
            let parent = Parent {
                path: listing.path,
                is_ignored: listing.is_ignored,
                ..parent
            };
            self.config.view.selection.by_entry(listing, arena, &parent);
        });
        if self.needs_git_details_early() && directory.is_listed() {
            self.add_git_details(&mut directory);
        }
        directory
    }

    /// Whether a step before the cut uses them, or they depend on where a directory lies.
    pub(super) fn needs_git_details_early(&self) -> bool {
        let view = &self.config.view;
        view.folds_sequences
            || self.config.git.counts_lines
            || view.order.needs(Facts::empty()).intersects(Facts::COMMIT)
    }

    /// Adds what is costly to find out, and so is found only for the entries that have a row.
    pub fn annotate_rows(&self, directory: &mut Directory) {
        if self.request.has_late_marks {
            self.add_late_marks(directory);
        }
        if self.request.listed.has(Facts::REPOSITORY) {
            repositories::add(&self.git, directory);
        }
        if (!self.defers_git() || directory.depth == 0) && !self.needs_git_details_early() {
            self.add_git_details(directory);
        }
    }

    /// The entries must have their statuses.
    pub fn add_git_details(&self, directory: &mut Directory) {
        let git = &self.config.git;
        if git.shows_renames || git.counts_lines || git.needs_commits {
            self.git
                .add_details(directory, &self.config.view.selection, self.locale);
        }
    }

    /// A tree is measured some way ahead before its first row. That must not wait for every
    /// repository on the way, so where git only fills a column, the tree asks for it as it draws.
    pub fn defers_git(&self) -> bool {
        let Config {
            layout, view, git, ..
        } = self.config;
        layout.tree
            && !git.selects()
            && !view.folds_sequences
            && !git.counts_lines
            && !git.needs_commits
            && !view.order.needs(Facts::empty()).intersects(Facts::GIT)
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
            directory.edit(|_, listing| self.git.annotate(scope, listing));
        }
    }
}
