//! The steps that concern one directory alone: fold, order, cut, and fill the columns of the rows
//! that remain.

use super::Walk;
use super::passes::{sequences, small};
use super::tree::{self, Node};
use crate::bytes::SharedPath;
use crate::config::{Grouping, Order, Shape, SortKey};
use crate::entry::{Entry, Listing, Verdict};
use crate::facts::Facts;
use crate::gather::Directory;
use crate::git::{self, Scope};
use crate::row::{AsRow, Row, Rows};
use crate::{render, sort};

impl Walk<'_> {
    pub(super) fn sort<T: AsRow>(&self, rows: &mut [T], order: Order) {
        let owners = &self.gatherer.owners;
        sort::sort(rows, order, self.locale, &|key, rows| {
            if matches!(key, SortKey::Field(..)) {
                owners.settle(rows);
            }
            render::sort_keys::values(self.environment(), key, rows, &owners.names())
        });
    }

    pub(super) fn sort_node(&self, node: &mut Node, order: Order) {
        if node.order.replace(order) != Some(order) {
            node.edit(|rows| self.sort(rows, order));
        }
    }

    /// Whether the rows of each directory are just its entries, as in GNU's listings and a bare tree.
    pub(super) fn is_plain(&self) -> bool {
        let view = &self.config.view;
        matches!(view.shape, Shape::Sections | Shape::Tree)
            && view.grouping_after_cut == Grouping::None
            && !(self.reads_ahead() || view.folds_sequences || view.cut.is_some())
            && self.config.git.late.is_empty()
            && !self.config.columns.facts.intersects(Facts::ENTRIES)
    }

    /// Arranges the entries themselves, so that no row is built.
    pub(super) fn plain_node(&self, mut directory: Directory, scope: Scope) -> Node {
        // Before sorting, entries are in the order of the arena, which is quickest to go through.
        let entries = Rows::OfEntries(&directory.listing().entries);
        let knows_owners = self.gatherer.owners.look_up(entries);
        let view = &self.config.view;
        directory.edit(|_, listing| self.sort(&mut listing.entries, view.order));
        // A tree enters a directory only through its row.
        let mut entered = Verdict::ENTERED;
        entered.set(Verdict::SHOWN, view.shape == Shape::Tree);
        let below = match directory.depth < view.selection.depth {
            true => tree::unread_in(&directory, &scope, |verdict| verdict.contains(entered)),
            false => Vec::new(),
        };
        directory.edit(|_, listing| listing.entries.retain(Entry::is_shown));
        let mut node = Node::plain(directory, scope, below);
        node.knows_owners = knows_owners;
        node
    }

    /// Folds the numbered files of a directory, if the view does that.
    pub(super) fn fold_sequences(&self, node: &mut Node) {
        if self.config.view.folds_sequences {
            let (shown, are_operands) = (self.config.columns.facts, node.depth == 0);
            node.extend(|directory, arena, contents| {
                sequences::fold(
                    arena,
                    directory.listing(),
                    &mut contents.rows,
                    shown,
                    are_operands,
                )
            });
        }
    }

    /// Sorts a node, and leaves only the rows that are shown.
    pub(super) fn arrange(&self, node: &mut Node) {
        if std::mem::replace(&mut node.is_arranged, true) {
            return;
        }
        let view = &self.config.view;
        self.fold_sequences(node);
        self.sort_node(node, view.order);
        let is_tree = view.shape == Shape::Tree;
        if !is_tree || node.depth == 0 {
            // A directory without a row still gets its own listing.
            node.settle_below();
        }
        node.edit(|rows| rows.retain(Row::is_shown));
        // `--limit` cuts neither the roots of a tree, nor the matches that stand in for a row.
        let is_below_view = view
            .selection
            .depth_of_view
            .is_some_and(|last| node.depth > last);
        let is_cut = !is_below_view && (!is_tree || node.depth > 0);
        if let Some(limit) = view.cut.limit.filter(|_| is_cut) {
            node.cut(limit);
        }
    }

    /// Replaces the smallest rows of an arranged node with one row for their sum, if the view does
    /// that.
    pub(super) fn sum_up_small(&self, node: &mut Node) {
        let view = &self.config.view;
        if view.cut.merges_small_rows {
            let is_top = node.depth == 1 || view.shape != Shape::Tree;
            small::cut(node, view, *self.whole_for(node), is_top);
        }
    }

    /// The last step before a node's rows are printed.
    pub(super) fn finish_rows(&self, node: &mut Node) {
        let grouping = self.config.view.grouping_after_cut;
        if grouping != Grouping::None {
            // The directories that are entered keep their order, which must match that of the
            // node's children.
            let comes_last = |row: &Row<'_>| {
                (row.leads_to_directory() || row.is_entered()) == (grouping == Grouping::Last)
            };
            node.edit(|rows| rows.sort_by_key(comes_last));
        }
        // A tree asks git for the statuses later, as it is drawn.
        let of_git = self.config.git.late - Facts::GIT;
        self.fill_columns(node, of_git, self.config.gather.has_late_marks);
        if self.config.columns.facts.intersects(Facts::ENTRIES) {
            report_uncounted(node);
        }
        self.count(node.rows(), node.depth);
    }

    /// Fetches the facts that are expensive, and so are fetched only for the entries that have a
    /// row.
    pub(super) fn fill_columns(&self, node: &mut Node, of_git: Facts, adds_marks: bool) {
        if of_git.is_empty() && !adds_marks {
            return;
        }
        let scope = node.scope.clone();
        node.extend(|directory, arena, contents| {
            // Git and the marks find a file by its label, which in a flat list is its path.
            let mut label = Vec::new();
            let is_flat = self.config.view.shape == Shape::Flat;
            let mut copy = match is_flat {
                true => Listing::default(),
                false => directory.listing().without_entries(),
            };
            for row in &contents.rows {
                let Some(&entry) = file_of(row, is_flat) else {
                    continue;
                };
                let name = match is_flat {
                    true => arena.alloc_slice_copy(row.label.text(&mut label)),
                    false => entry.name,
                };
                let verdict = row.verdict;
                copy.entries.push(Entry {
                    name,
                    verdict,
                    ..entry
                });
            }
            if adds_marks {
                (self.gatherer).add_late_marks(&mut copy, &self.config.operands);
            }
            let path = copy.path.bytes().into_owned();
            let parent = directory.as_parent(&path, self.locale);
            let context = git::Context {
                scope: &scope,
                selection: &self.config.view.selection,
                parent: &parent,
                is_deleted: directory.is_deleted,
            };
            self.git.annotate(of_git, &mut copy, arena, context);
            let rows = contents.rows.iter_mut();
            let files = rows.filter_map(|row| Some((file_of(row, is_flat)?, row)));
            for ((old, row), mut new) in files.zip(copy.entries) {
                (new.name, new.verdict) = (old.name, old.verdict);
                row.subject = Row::of(arena.alloc(new)).subject;
            }
            contents.problems.append(&mut copy.problems);
        });
    }
}

/// The file whose columns are still to be filled. In a tree, a row with a path is a chain, which was
/// filled in its own directory.
fn file_of<'a>(row: &Row<'a>, is_flat: bool) -> Option<&'a Entry<'a>> {
    row.entry()
        .filter(|_| row.sequence().is_none() && (is_flat || row.label.prefix.is_none()))
}

/// Adds a problem for each row whose field `entries` is unknown.
fn report_uncounted(node: &mut Node) {
    node.extend(|directory, arena, contents| {
        let mut listing = directory.listing().without_entries();
        for (position, row) in contents.rows.iter().enumerate() {
            if let Some(entry) = row.entry()
                && let Err(unknown) = entry.try_entry_count()
                && !entry.has_reported(unknown)
            {
                if row.label.prefix.is_some() {
                    listing.path = SharedPath::default();
                }
                listing.add_problem(arena, position, row.label.text(&mut Vec::new()), unknown);
            }
        }
        contents.problems.append(&mut listing.problems);
    });
}
