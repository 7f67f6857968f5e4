//! The steps that concern one directory alone: fold, order and cut.

use super::Walk;
use super::tree::Node;
use crate::config::{Grouping, Order, Shape};
use crate::entry::{Entry, Listing};
use crate::facts::Facts;
use crate::gather::Directory;
use crate::{render, sort};

impl Walk<'_> {
    pub(super) fn sort(&self, listing: &mut Listing<'_>, order: Order) {
        sort::sort(&mut listing.entries, order, self.locale, &|entries| {
            self.name_widths(entries)
        });
    }

    pub(super) fn name_widths(&self, entries: &[Entry<'_>]) -> Vec<usize> {
        render::name_widths(self.config, self.locale, entries)
    }

    /// Sorts a node, and leaves only the entries that get a row.
    pub(super) fn arrange(&self, node: &mut Node) {
        if std::mem::replace(&mut node.is_arranged, true) {
            return;
        }
        let view = &self.config.view;
        self.fold_sequences(&mut node.directory);
        node.rearrange(|listing| self.sort(listing, view.order));
        let is_top = node.directory.depth == 0;
        let keep_rows = |listing: &mut Listing<'_>| {
            if is_top && !view.selection.counts {
                let unshown = listing.entries.iter().filter(|entry| !entry.is_shown());
                listing.unshown.extend(unshown);
            }
            listing.entries.retain(Entry::is_shown);
            // Each root of a tree has its row.
            if let Some(limit) = view
                .cut
                .limit
                .filter(|_| !is_top || view.shape != Shape::Tree)
            {
                listing.cut(limit);
            }
        };
        if view.shape == Shape::Tree && !is_top {
            node.rearrange(keep_rows);
        } else {
            // A directory without a row still gets its own listing.
            node.below_mut();
            node.directory.edit(|_, listing| keep_rows(listing));
        }
    }

    /// The last step before a directory's rows are printed.
    pub(super) fn finish_rows(&self, directory: &mut Directory, scope: &crate::git::Scope) {
        let grouping = self.config.view.regrouping;
        if grouping != Grouping::None {
            // The directories that are entered keep their order, which is that of what is below them.
            let comes_last = |entry: &Entry<'_>| {
                (entry.leads_to_directory() || entry.is_entered()) == (grouping == Grouping::Last)
            };
            directory.edit(|_, listing| {
                let last: Vec<_> = listing
                    .entries
                    .extract_if(.., |entry| comes_last(entry))
                    .collect();
                listing.entries.extend(last);
            });
        }
        // These are the listings that end with a total.
        if self.config.view.shows_free
            && (directory.depth == 0 || self.config.view.shape == Shape::Sections)
        {
            directory.edit(|_, listing| listing.free = self.free_space(listing.path));
        }
        if self.config.columns.facts.intersects(Facts::ENTRIES) {
            report_uncounted(directory);
        }
        if self.config.gather.has_late_marks {
            directory
                .edit(|_, listing| self.gatherer.add_late_marks(listing, &self.config.operands));
        }
        // A tree asks for the statuses as it is drawn.
        self.annotate(directory, scope, self.config.git.late - Facts::GIT);
        self.count(&directory.listing().entries, directory.depth);
    }
}

/// Adds a problem for each row whose field `entries` is unknown.
fn report_uncounted(directory: &mut Directory) {
    directory.edit(|arena, listing| {
        for position in 0..listing.entries.len() {
            let entry = listing.entries[position];
            if let Err(unknown) = entry.try_entry_count()
                && !entry.has_reported(unknown)
            {
                listing.add_problem(arena, position, entry.name, unknown);
            }
        }
    });
}
