//! `--tree`: the same directories as `-R`, in the same order, but each printed inside its parent.

use super::Walk;
use super::lookahead::{Lookahead, Visit, is_entered};
use crate::config::{Config, Format, Only};
use crate::entry::{Entry, Listing};
use crate::gather::Place;

/// A directory on the way down to the current row.
struct Level {
    visit: Visit,
    /// The index of its next row, if there is one.
    next: Option<usize>,
}

impl Walk<'_> {
    /// Draws a tree for each of `roots`. `places` are the directories among them.
    pub(super) fn trees(
        &mut self,
        operands: &Listing<'_>,
        roots: &[Entry<'_>],
        places: Vec<Place>,
    ) {
        let mut lookahead = Lookahead::new(places);
        if roots.is_empty() {
            return;
        }
        let Config {
            layout,
            columns,
            selection,
            ..
        } = self.config;
        self.gatherer.name_owners(std::slice::from_ref(operands));
        self.printer.widen(roots, self.gatherer.owners());
        // Rows are printed before the whole tree is known, so columns can only widen as it goes on.
        // Measuring up to the horizon first keeps all but large trees perfectly aligned.
        let switches = columns.switches;
        if layout.format == Format::Long
            || switches.inode
            || switches.blocks
            || switches.context
            || switches.git
        {
            lookahead.fill(self);
            lookahead
                .gathered()
                .for_each(|listing| self.printer.widen(&listing.entries, self.gatherer.owners()));
        }
        self.printer.header();
        for root in roots {
            self.printer
                .tree_row(operands, root, &[], self.gatherer.owners());
            if root.mode.is_directory() && selection.depth > 0 {
                self.branches(&mut lookahead);
            }
        }
    }

    fn branches(&mut self, lookahead: &mut Lookahead) {
        let mut levels = Vec::from_iter(self.descend(lookahead));
        // For each level, whether rows will follow the current one.
        let mut goes_on = Vec::new();
        while let Some(level) = levels.last_mut() {
            let Some(index) = level.next else {
                levels.pop();
                continue;
            };
            level.next = self.row_from(&level.visit, index + 1);
            let (listing, depth) = (level.visit.listing(), level.visit.depth);
            goes_on.truncate(depth - 1);
            goes_on.push(level.next.is_some());
            self.printer.tree_row(
                listing,
                &listing.entries[index],
                &goes_on,
                self.gatherer.owners(),
            );
            if is_entered(&self.config.selection, &listing.entries[index], depth) {
                levels.extend(self.descend(lookahead));
            }
        }
    }

    fn descend(&mut self, lookahead: &mut Lookahead) -> Option<Level> {
        let visit = lookahead.next(self)?;
        self.printer.report(&visit.listing().problems);
        self.printer
            .widen(&visit.listing().entries, self.gatherer.owners());
        Some(Level {
            next: self.row_from(&visit, 0),
            visit,
        })
    }

    /// The first entry from `start` on that gets a row.
    fn row_from(&self, visit: &Visit, start: usize) -> Option<usize> {
        let (selection, entries) = (&self.config.selection, &visit.listing().entries);
        let has_row = |entry: &Entry<'_>| {
            selection.only != Some(Only::Files)
                || !entry.leads_to_directory()
                || is_entered(selection, entry, visit.depth)
        };
        (start..entries.len()).find(|&index| has_row(&entries[index]))
    }
}
