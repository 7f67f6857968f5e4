//! `--tree`: the same directories as `-R`, in the same order, but each printed inside its parent.

use std::collections::VecDeque;

use crate::config::{ChosenField, Format};
use crate::entry::Failure;
use crate::facts::Facts;
use crate::render::fields::id;
use crate::render::printer::{Batch, Part, Printer, Unseen};
use crate::row::Rows;
use crate::view::Walk;
use crate::view::tree::{Node, Pending};
use crate::view::walker::{Results, Visit};

/// Rows are printed before the whole tree is known, so columns can only widen as it goes on.
/// Measuring this many rows first keeps all but large trees perfectly aligned.
const ROWS_MEASURED_AHEAD: usize = 8192;

struct Drawing<'d, 'a, 'p, 'r, 's> {
    walk: &'a Walk<'a>,
    printer: &'d mut dyn Printer<'p>,
    results: &'d mut Results<'r, 's, 'a, Node>,
    /// Directories that were taken from the walk before their turn, each with whether git has
    /// annotated it.
    ahead: VecDeque<(Node, bool)>,
}

/// Draws a tree for each of the operands in `top`. `below` are the directories among them.
pub fn print<'a>(walk: &'a Walk<'a>, top: &Node, below: Vec<Pending>, to: &mut dyn Printer<'_>) {
    let step = |mut node: Node, _: &mut _| {
        walk.prepare(&mut node);
        Visit::new(node.size(), node.take_below(), node)
    };
    walk.visit_all(below, walk.reach(), &step, &mut |results| {
        Drawing {
            walk,
            printer: to,
            results,
            ahead: VecDeque::new(),
        }
        .draw(top);
    });
}

fn part(levels: &[bool], unseen: Option<Unseen>) -> Part<'_> {
    Part::Branches {
        levels,
        unseen,
        is_total: false,
    }
}

impl Drawing<'_, '_, '_, '_, '_> {
    fn draw(&mut self, top: &Node) {
        let (walk, roots) = (self.walk, top.rows());
        let (layout, columns) = (&walk.config.layout, &walk.config.columns);
        self.measure(top);
        let is_measured = |field: &ChosenField| !matches!(field.id, id::GIT | id::NAME);
        let has_columns = layout.format == Format::Long || columns.fields.iter().any(is_measured);
        // Git's column is shown once any row has a status.
        let seeks_repository = columns.facts.intersects(Facts::GIT) && !has_git_status(roots);
        self.measure_ahead(has_columns, seeks_repository);
        let is_total = walk.config.view.is_usage && layout.is_screen && roots.len() == 1;
        for (index, root) in roots.iter().enumerate() {
            let unseen = root.is_entered().then(|| self.unseen_in_next()).flatten();
            let part = Part::Branches {
                levels: &[],
                unseen,
                is_total,
            };
            walk.print(self.printer, top, roots.slice(index..index + 1), part);
            if root.is_entered() {
                self.branches();
            }
        }
        walk.print_last(self.printer, top, Rows::NONE, part(&[], None));
    }

    fn measure(&mut self, node: &Node) {
        let measure = |batch: Batch<'_>| self.printer.measure(&batch, node.depth);
        self.walk.batch(node, node.rows(), part(&[], None), measure);
    }

    fn measure_ahead(&mut self, has_columns: bool, mut seeks_repository: bool) {
        let mut measured = 0;
        while measured <= ROWS_MEASURED_AHEAD
            && (has_columns || seeks_repository)
            && let Some(mut node) = self.take_from_walker()
        {
            let has_asked_git = seeks_repository;
            if seeks_repository {
                self.ask_git(&mut node);
                seeks_repository = !has_git_status(node.rows());
            }
            self.measure(&node);
            measured += 1 + node.rows().len();
            self.ahead.push_back((node, has_asked_git));
        }
    }

    fn take_from_walker(&mut self) -> Option<Node> {
        let node = self.results.next(&mut || self.printer.output().flush())?;
        self.walk.name_owners(&node, self.results);
        Some(node)
    }

    fn ask_git(&mut self, node: &mut Node) {
        if self.walk.config.git.late.contains(Facts::GIT) {
            if !self.walk.git.has_answered(&node.scope) {
                self.printer.output().flush();
            }
            self.walk.fill_columns(node, Facts::GIT, false);
        }
    }

    /// Why the next directory has no rows below it, if a note must say so.
    fn unseen_in_next(&mut self) -> Option<Unseen> {
        let config = self.walk.config;
        if !config.layout.is_screen {
            return None;
        }
        if self.ahead.is_empty() {
            let node = self.take_from_walker()?;
            self.ahead.push_back((node, false));
        }
        let (node, _) = self.ahead.front()?;
        match node.listing().refusal().map(|problem| problem.failure) {
            Some(Failure::Loop) => Some(Unseen::Loop),
            Some(_) => Some(Unseen::Unreadable),
            None if node.listing().gap().is_some() && node.rows().is_empty() => {
                Some(Unseen::Unreadable)
            }
            // In the usage view, the size already shows that the directory is not empty.
            None => (node.omitted.is_all && !config.view.is_usage)
                .then_some(Unseen::Closed(node.omitted.count)),
        }
    }

    /// Draws all that is below one root.
    fn branches(&mut self) {
        // The directories from the root down to the present row, each with the index of its next row.
        let mut ancestors = Vec::from_iter(self.descend());
        let (walk, mut levels) = (self.walk, Vec::new());
        while let Some(depth) = ancestors.len().checked_sub(1) {
            let (node, next) = &mut ancestors[depth];
            let rows = node.rows();
            let entered = (*next..rows.len()).find(|&index| rows.get(index).is_entered());
            let files = rows.slice(*next..entered.unwrap_or(rows.len()));
            levels.truncate(depth);
            levels.push(entered.is_some() || node.omitted.count > 0);
            let Some(index) = entered else {
                walk.print_last(self.printer, node, files, part(&levels, None));
                ancestors.pop();
                continue;
            };
            if !files.is_empty() {
                walk.print(self.printer, node, files, part(&levels, None));
            }
            *next = index + 1;
            levels[depth] = *next < rows.len() || node.omitted.count > 0;
            let part = part(&levels, self.unseen_in_next());
            walk.print(self.printer, node, rows.slice(index..*next), part);
            ancestors.extend(self.descend());
        }
    }

    fn descend(&mut self) -> Option<(Node, usize)> {
        let (mut node, has_asked_git) = match self.ahead.pop_front() {
            Some(ahead) => ahead,
            None => (self.take_from_walker()?, false),
        };
        if !has_asked_git {
            self.ask_git(&mut node);
        }
        let output = self.printer.output();
        self.walk.errors.report(node.problems(), output);
        self.measure(&node);
        Some((node, 0))
    }
}

fn has_git_status(rows: Rows<'_>) -> bool {
    rows.iter().any(|row| row.git().is_answer())
}
