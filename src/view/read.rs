//! Reads a directory and gives its entries their verdicts: gather, annotate, select.

use super::Walk;
use super::tree::Node;
use crate::config::Shape;
use crate::entry::{Entry, FileType, Mode};
use crate::facts::Facts;
use crate::gather::{Caller, Directory, Extent, OpenDirectory, Place};
use crate::git::{self, Scope};
use crate::progress::{self, Wait};

impl<'a> Walk<'a> {
    /// The top of the tree, whose entries are the operands.
    pub(super) fn read_operands(&'a self) -> Node {
        let selection = &self.config.view.selection;
        let names: &[&[u8]] = match &self.config.operands[..] {
            [] => &[b"."],
            names => names,
        };
        let mut operands;
        let is_listing = self.config.view.shape == Shape::Sections && selection.depth > 0;
        if self.config.operands.is_empty() && is_listing {
            // GNU ls opens `.` without a stat.
            operands = Directory::empty(0);
            let here = Entry::new(b".", Mode::of_type(FileType::Directory));
            operands.edit(|_, listing| listing.entries.push(here));
        } else {
            let _wait = (names.len() == 1).then(|| Wait::for_path(names[0], self.locale));
            operands = self.gatherer.operands(names);
            operands.edit(|arena, listing| self.git.start_operands(listing, arena, selection));
        }
        if let Some(totals) = selection.totals {
            totals.0.get_or_init(|| self.measure_ahead(&operands));
        }
        operands.edit(|arena, listing| selection.judge_operands(listing, arena, self.locale));
        self.annotate(&mut operands, &Scope::default(), self.config.git.early);
        Node::new(operands, Scope::default())
    }

    /// Reads a whole directory, in directory order. `outer` is git's scope in its parent.
    pub(super) fn read(&self, place: Place, outer: Scope, caller: Caller) -> Node {
        let _wait = Wait::for_path(&place.path.bytes(), self.locale);
        let mut open = self.gatherer.open(place, caller);
        let scope = self.git.enter(&open, outer);
        self.read_next(&mut open, scope, Extent::Whole)
    }

    pub(super) fn read_next(&self, open: &mut OpenDirectory, scope: Scope, extent: Extent) -> Node {
        let mut directory = open.gather(extent);
        progress::count(directory.listing().entries.len());
        let facts = match directory.is_listed() {
            true => self.config.git.early,
            false => self.config.gather.unlisted.facts & Facts::GIT,
        };
        self.annotate(&mut directory, &scope, facts);
        let path = open.place().path.bytes();
        let mut parent = directory.as_parent(&path, self.locale);
        parent.is_ignored = directory.listing().is_ignored;
        let selection = &self.config.view.selection;
        directory.edit(|arena, listing| selection.judge_after_stat(listing, arena, &parent));
        if self.is_plain() && directory.is_listed() {
            return self.plain_node(directory, scope);
        }
        let mut node = Node::new(directory, scope);
        if let Some(graph) = self.graph.get() {
            graph.annotate(&mut node, &self.config.view);
        }
        node
    }

    /// Waits for git, and adds the `facts` to the entries.
    fn annotate(&self, directory: &mut Directory, scope: &Scope, facts: Facts) {
        if facts.is_empty() {
            return;
        }
        let path = directory.listing().path.bytes().into_owned();
        let context = git::Context {
            scope,
            selection: &self.config.view.selection,
            parent: &directory.as_parent(&path, self.locale),
            is_deleted: directory.is_deleted,
        };
        directory.edit(|arena, listing| self.git.annotate(facts, listing, arena, context));
    }

    /// The free space on the volume of a listing, if that is shown. `path` is empty for the
    /// operands.
    pub(super) fn free_space(&self, path: &[u8]) -> Option<u128> {
        let paths: &[&[u8]] = match (path, &self.config.operands[..]) {
            (b"", []) => &[b"."],
            (b"", operands) => operands,
            _ => &[path],
        };
        let view = &self.config.view;
        view.shows_free
            .then(|| crate::gather::mount::free::free_space(paths, view.order.measure))?
    }
}
