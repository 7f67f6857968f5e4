//! The one tree that all passes work on.
//!
//! A [`Node`] is a directory that has been read, and its rows. Below each row that is entered is a
//! [`Pending`]: a directory on the disk, or a node that a pass has kept. So a view that needs no pass
//! holds no tree, and the later steps need not know which they are given.

use std::num::NonZeroU32;

use bumpalo_herd::Member;

use crate::config::Order;
use crate::entry::{Entry, Listing, Problem, Sums, Verdict};
use crate::gather::{Directory, Place};
use crate::git::Scope;
use crate::row::{self, Row, Rows};

/// This many entries fit in an arena of the smallest size.
const FEW_ENTRIES: usize = 4;

pub enum Pending {
    /// A directory on the disk, with git's scope in its parent.
    Unread(Place, Scope),
    Held(Box<Node>),
}

pub struct Node {
    cell: Cell,
    pub scope: Scope,
    /// The node's level in the output. The operands are at 0.
    pub depth: usize,
    /// The directory's totals, if the view has any.
    pub sums: Sums,
    pub omitted: Omitted,
    /// The order of the rows, once they have been sorted.
    pub order: Option<Order>,
    /// Whether the node has been sorted and cut, and holds only the rows that are shown.
    pub is_arranged: bool,
    /// Whether the names of all the rows' owners have been looked up.
    pub knows_owners: bool,
    /// Whether the rows are just the entries, which were sorted and cut before the node was made.
    is_plain: bool,
    /// How many rows were copied into the node's arena.
    copies: usize,
    /// The nodes that [`Row::child`] refers to.
    children: Vec<Option<Pending>>,
    /// The subdirectories, once [`Node::settle_below`] has detached them from the rows.
    below: Option<Vec<Pending>>,
}

/// The rows that were cut for lack of room.
#[derive(Clone, Copy, Default)]
pub struct Omitted {
    pub count: usize,
    pub directories: usize,
    /// The other entries, with each member of a sequence.
    pub files: usize,
    pub sums: Sums,
    /// Whether every row was cut.
    pub is_all: bool,
}

impl Omitted {
    fn add(&mut self, row: &Row<'_>) {
        self.count += 1;
        match row.is_directory() {
            true => self.directories += 1,
            false => self.files += row.sequence().map_or(1, |sequence| sequence.members.len()),
        }
        self.sums.add(&row.sums().unwrap_or_default());
    }
}

/// The rows that a view has built for a directory, whose entries no longer change.
#[derive(Default)]
pub struct Contents<'a> {
    pub rows: Vec<Row<'a>>,
    /// The problems that arose in filling the columns of the rows.
    pub problems: Vec<Problem<'a>>,
}

self_cell::self_cell! {
    struct Cell {
        owner: Directory,
        #[covariant]
        dependent: Contents,
    }
}

impl Node {
    /// A directory that is listed gets a row for each entry that is shown or may be an ancestor of
    /// one.
    pub fn new(directory: Directory, scope: Scope) -> Self {
        let wanted = Verdict::SHOWN | Verdict::CONTENTS_SHOWN | Verdict::CONTENTS_COUNTED;
        let is_listed = directory.is_listed();
        let mut node = Self::without_rows(directory, scope);
        node.cell.with_dependent_mut(|directory, contents| {
            let entries = directory.listing().entries.iter();
            let wanted = entries.filter(|entry| is_listed && entry.verdict.intersects(wanted));
            contents.rows.reserve_exact(wanted.clone().count());
            contents.rows.extend(wanted.map(Row::of));
        });
        node
    }

    /// A directory whose entries are its rows, in their order.
    pub fn plain(directory: Directory, scope: Scope, below: Vec<Pending>) -> Self {
        let mut node = Self::without_rows(directory, scope);
        (node.is_plain, node.is_arranged, node.below) = (true, true, Some(below));
        node
    }

    /// A node that is not read from the disk.
    pub fn empty(depth: usize) -> Self {
        Self::without_rows(Directory::empty(depth), Scope::default())
    }

    fn without_rows(directory: Directory, scope: Scope) -> Self {
        Self {
            depth: directory.depth,
            cell: Cell::new(directory, |_| Contents::default()),
            scope,
            sums: Sums::default(),
            omitted: Omitted::default(),
            order: None,
            is_arranged: false,
            knows_owners: false,
            is_plain: false,
            copies: 0,
            children: Vec::new(),
            below: None,
        }
    }

    pub fn directory(&self) -> &Directory {
        self.cell.borrow_owner()
    }

    pub fn listing(&self) -> &Listing<'_> {
        self.directory().listing()
    }

    pub fn rows(&self) -> Rows<'_> {
        match self.is_plain {
            true => Rows::OfEntries(&self.listing().entries),
            false => Rows::Built(self.built_rows()),
        }
    }

    /// The rows of a node that is not plain.
    pub fn built_rows(&self) -> &[Row<'_>] {
        &self.cell.borrow_dependent().rows
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem<'_>> {
        let of_columns = &self.cell.borrow_dependent().problems;
        self.listing().problems.iter().chain(of_columns)
    }

    /// Lends the rows to `change`, which may reorder or drop them. Each row's subdirectory moves or
    /// goes with it.
    pub fn edit<R>(&mut self, change: impl for<'a> FnOnce(&mut Vec<Row<'a>>) -> R) -> R {
        self.cell
            .with_dependent_mut(|_, contents| change(&mut contents.rows))
    }

    /// Like [`Node::edit`], with the directory, and its arena for whatever `change` adds.
    pub fn extend<R>(
        &mut self,
        change: impl for<'a> FnOnce(&'a Directory, &Member<'a>, &mut Contents<'a>) -> R,
    ) -> R {
        self.cell.with_dependent_mut(|directory, contents| {
            change(directory, &directory.arena(), contents)
        })
    }

    /// Keeps the first `kept` rows, and records the rest as omitted.
    pub fn cut(&mut self, kept: usize) {
        let mut omitted = self.omitted;
        self.edit(|rows| {
            rows.drain(kept.min(rows.len())..)
                .for_each(|row| omitted.add(&row))
        });
        self.omitted = omitted;
    }

    /// Keeps the rows at the sorted `indices`, and records the rest as omitted.
    pub fn keep_only(&mut self, indices: &[usize]) {
        self.edit(|rows| {
            (0..)
                .zip(indices)
                .for_each(|(to, &from)| rows.swap(to, from))
        });
        self.cut(indices.len());
    }

    pub fn add_copies(&mut self, rows: &[Row<'_>]) {
        self.copies += rows.len();
        self.order = None;
        self.extend(|_, arena, contents| row::copy_all(rows, arena, &mut contents.rows));
    }

    /// Moves the rows to an arena of their own size, if most of what was read has no row.
    pub fn compact(&mut self) {
        let count = self.built_rows().len();
        if self.directory().entries_in_arena + self.copies <= 2 * count + FEW_ENTRIES {
            return;
        }
        let copy = Cell::new(self.directory().without_entries(), |directory| {
            let mut contents = Contents::default();
            row::copy_all(self.built_rows(), &directory.arena(), &mut contents.rows);
            contents
        });
        (self.cell, self.copies) = (copy, count);
    }

    /// The approximate memory use, in bytes.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.directory().size() + size_of_val(self.built_rows())
    }

    /// The directories on the disk for the entries whose verdicts are `wanted`.
    pub fn unread(&self, wanted: impl Fn(Verdict) -> bool) -> Vec<Pending> {
        unread_in(self.directory(), &self.scope, wanted)
    }

    /// The directories that count towards a total, to be read for that alone.
    pub fn measured(&self, is_read_once: bool) -> Vec<Pending> {
        let mut all = self.unread(|verdict| verdict.contains(Verdict::CONTENTS_COUNTED));
        for pending in &mut all {
            if let Pending::Unread(place, _) = pending {
                place.verdict -= Verdict::ENTERED;
                place.is_read_once = is_read_once;
            }
        }
        all
    }

    /// Keeps `child` as the node below the row at `index`. With `None`, nothing is left to read
    /// there.
    pub fn hold(&mut self, index: usize, child: Option<Self>) {
        self.children.push(child.map(Pending::from));
        let number = NonZeroU32::new(self.children.len() as u32);
        self.edit(|rows| rows[index].child = number);
        self.below = None;
    }

    /// Detaches the subdirectories from the rows, so that they are no longer moved or dropped with
    /// them.
    pub fn settle_below(&mut self) -> &mut Vec<Pending> {
        let (directory, contents) = (self.cell.borrow_owner(), self.cell.borrow_dependent());
        let below_row = |row: &Row<'_>| match row.child {
            Some(number) => self.children[number.get() as usize - 1].take(),
            None => {
                let place = directory.place_of(row.entry()?, row.verdict);
                Some(Pending::Unread(place, self.scope.clone()))
            }
        };
        let entered = contents.rows.iter().filter(|row| row.is_entered());
        (self.below).get_or_insert_with(|| entered.filter_map(below_row).collect())
    }

    pub fn take_below(&mut self) -> Vec<Pending> {
        std::mem::take(self.settle_below())
    }

    /// Frees the nodes below rows that have been dropped.
    pub fn drop_orphans(&mut self) {
        let mut kept: Vec<_> = self.children.iter().map(|_| None).collect();
        let rows = &self.cell.borrow_dependent().rows;
        for index in rows
            .iter()
            .filter_map(|row| Some(row.child?.get() as usize - 1))
        {
            kept[index] = self.children[index].take();
        }
        self.children = kept;
    }

    fn take_held(&mut self) -> impl Iterator<Item = Pending> + use<> {
        let children = std::mem::take(&mut self.children).into_iter().flatten();
        children.chain(self.below.take().unwrap_or_default())
    }
}

/// See [`Node::unread`].
pub fn unread_in(
    parent: &Directory,
    scope: &Scope,
    test: impl Fn(Verdict) -> bool,
) -> Vec<Pending> {
    let unread =
        |entry: &Entry<'_>| Pending::Unread(parent.place_of(entry, entry.verdict), scope.clone());
    let entries = parent.listing().entries.iter();
    entries
        .filter(|entry| test(entry.verdict))
        .map(unread)
        .collect()
}

impl Drop for Node {
    /// Dropping a deep tree by recursion would overflow the stack.
    fn drop(&mut self) {
        let mut rest: Vec<_> = self.take_held().collect();
        while let Some(pending) = rest.pop() {
            if let Pending::Held(mut node) = pending {
                rest.extend(node.take_held());
            }
        }
    }
}

impl From<Node> for Pending {
    fn from(node: Node) -> Self {
        Self::Held(Box::new(node))
    }
}
