//! `--tree`: the same directories as `-R`, in the same order, but each printed inside its parent.

use std::collections::VecDeque;

use crate::config::{ChosenField, Config, Format};
use crate::entry::{Entry, Listing};
use crate::facts::Facts;
use crate::gather::Directory;
use crate::render::Text;
use crate::render::fields::id;
use crate::render::formats::Printer;
use crate::view::Walk;
use crate::view::tree::{Node, Pending};
use crate::view::walker::{Found, Results, Visit};

/// Rows are printed before the whole tree is known, so columns can only widen as it goes on.
/// Measuring this many entries first keeps all but large trees perfectly aligned.
const ENTRIES_MEASURED_AHEAD: usize = 8192;

struct Drawing<'d, 'a, 'p, 'r, 's> {
    walk: &'a Walk<'a>,
    printer: &'d mut Text<'p>,
    results: &'d mut Results<'r, 's, 'a>,
    /// Directories that were taken early to be measured, each with whether git has been asked.
    ahead: VecDeque<(Node, bool)>,
}

/// A directory on the way down to the current row.
struct Level {
    directory: Directory,
    /// The index of its next row.
    next: usize,
}

/// Draws a tree for each of the operands. `below` are the directories among them.
pub fn print<'a>(
    walk: &'a Walk<'a>,
    operands: &Listing<'_>,
    below: Vec<Pending>,
    printer: &mut Text<'_>,
) {
    if operands.entries.is_empty() {
        return;
    }
    let step = |mut node: Node, _: &mut _| {
        walk.prepare(&mut node);
        let below = node.take_below();
        Visit::of_node(node, below)
    };
    walk.visit_all(below, walk.reach(), &step, &mut |results| {
        let mut drawing = Drawing {
            walk,
            printer,
            results,
            ahead: VecDeque::new(),
        };
        drawing.draw(operands, &operands.entries);
    });
}

impl Drawing<'_, '_, '_, '_, '_> {
    fn draw(&mut self, operands: &Listing<'_>, roots: &[Entry<'_>]) {
        let Config {
            layout, columns, ..
        } = self.walk.config;
        let owners = &self.walk.gatherer.owners;
        self.printer.share_out(operands);
        self.printer.widen(operands, roots, 0, &owners.names());
        let is_measured = |field: &ChosenField| !matches!(field.id, id::GIT | id::NAME);
        let has_columns = layout.format == Format::Long || columns.fields.iter().any(is_measured);
        // Git's column is there once any entry has a status.
        let seeks_repository = columns.facts.intersects(Facts::GIT) && !has_git_status(roots);
        if has_columns || seeks_repository {
            self.measure_ahead(has_columns, seeks_repository);
        }
        self.printer.header();
        for root in roots {
            if root.is_entered() {
                self.note_next_directory();
            }
            self.printer.tree_row(operands, root, &[], &owners.names());
            if root.is_entered() {
                self.branches();
            }
        }
        self.printer.usage_total(operands);
    }

    fn measure_ahead(&mut self, has_columns: bool, mut seeks_repository: bool) {
        let mut measured = 0;
        while measured <= ENTRIES_MEASURED_AHEAD
            && (has_columns || seeks_repository)
            && let Some(mut node) = self.take_from_walker()
        {
            let has_asked_git = seeks_repository;
            if seeks_repository {
                self.ask_git(&mut node);
                seeks_repository = !has_git_status(&node.listing().entries);
            }
            let directory = &node.directory;
            let entries = &directory.listing().entries;
            self.printer.widen(
                directory.listing(),
                entries,
                directory.depth,
                &self.walk.gatherer.owners.names(),
            );
            measured += 1 + entries.len();
            self.ahead.push_back((node, has_asked_git));
        }
    }

    fn take_from_walker(&mut self) -> Option<Node> {
        let Found::Node(node) = self.results.next(&mut || self.printer.output().flush())? else {
            return None;
        };
        self.walk.name_owners(&node.directory, self.results);
        Some(node)
    }

    fn ask_git(&mut self, node: &mut Node) {
        if self.walk.config.git.late.contains(Facts::GIT) {
            if !self.walk.git.has_answered(&node.scope) {
                self.printer.output().flush();
            }
            self.walk
                .annotate(&mut node.directory, &node.scope, Facts::GIT);
        }
    }

    /// Tells a person what the next directory holds, if that will not be seen below its row.
    fn note_next_directory(&mut self) {
        if !self.walk.config.layout.is_screen {
            return;
        }
        if self.ahead.is_empty()
            && let Some(directory) = self.take_from_walker()
        {
            self.ahead.push_back((directory, false));
        }
        if let Some((directory, _)) = self.ahead.front() {
            self.printer.note_on_next_row(directory.listing());
        }
    }

    fn branches(&mut self) {
        let mut levels = Vec::from_iter(self.descend());
        // For each level, whether rows will follow the current one.
        let mut goes_on = Vec::new();
        while let Some(level) = levels.last_mut() {
            let listing = level.directory.listing();
            let depth = level.directory.depth;
            goes_on.truncate(depth - 1);
            let Some(entry) = listing.entries.get(level.next) else {
                if listing.omitted > 0 && !listing.is_closed {
                    goes_on.push(false);
                    self.printer.omitted_row(listing, &goes_on);
                }
                levels.pop();
                continue;
            };
            level.next += 1;
            goes_on.push(level.next < listing.entries.len() || listing.omitted > 0);
            let is_entered = entry.is_entered();
            if is_entered {
                self.note_next_directory();
            }
            self.printer
                .tree_row(listing, entry, &goes_on, &self.walk.gatherer.owners.names());
            if is_entered {
                levels.extend(self.descend());
            }
        }
    }

    fn descend(&mut self) -> Option<Level> {
        let (mut node, has_asked_git) = match self.ahead.pop_front() {
            Some(ahead) => ahead,
            None => (self.take_from_walker()?, false),
        };
        if !has_asked_git {
            self.ask_git(&mut node);
        }
        let directory = node.directory;
        let listing = directory.listing();
        self.walk
            .errors
            .report(&listing.problems, self.printer.output());
        self.printer.widen(
            listing,
            &listing.entries,
            directory.depth,
            &self.walk.gatherer.owners.names(),
        );
        Some(Level { directory, next: 0 })
    }
}

fn has_git_status(entries: &[Entry<'_>]) -> bool {
    entries.iter().any(|entry| entry.git.is_answer())
}
