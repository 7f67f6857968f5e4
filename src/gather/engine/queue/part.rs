//! The entries that one reader has found. They can wait in the order of their inodes, and are put
//! back into the directory's order at the end.

use crate::entry::Entry;
use crate::gather::read::reader::Reader;

pub struct Part<'l> {
    /// `None` while a thread is reading, or if the entries come from operands or `--from-paths`.
    pub reader: Option<Reader>,
    pub entries: Vec<Entry<'l>>,
    /// See [`Block::inodes`](super::Block::inodes). Only the last entries have theirs here, and that includes all that wait.
    pub inodes: Vec<u32>,
    /// The entries that wait before this index are in the order of their inodes.
    sorted_end: usize,
    /// For each entry before `sorted_end`, its index in the directory's order.
    positions: Vec<u32>,
    /// The index of the first entry that has not been taken yet.
    pub next: usize,
    pub is_being_read: bool,
    /// How many entries the latest block had.
    pub latest_block: usize,
}

impl<'l> Part<'l> {
    pub fn new(reader: Option<Reader>) -> Self {
        Self {
            reader,
            entries: Vec::new(),
            inodes: Vec::new(),
            sorted_end: 0,
            positions: Vec::new(),
            next: 0,
            is_being_read: false,
            latest_block: 0,
        }
    }

    pub fn waiting(&self) -> usize {
        self.entries.len() - self.next
    }

    /// Where the next batch ends, if it is to hold the entries of one `span` of inodes.
    pub fn end_of_span(&mut self, span: u32) -> usize {
        if self.next >= self.sorted_end {
            self.sort_waiting();
        }
        let inodes =
            &self.inodes[self.inodes.len() - self.waiting()..][..self.sorted_end - self.next];
        let is_near = |&&inode: &&u32| inode / span == inodes[0] / span;
        self.next
            + inodes
                .iter()
                .take(span as usize)
                .take_while(is_near)
                .count()
    }

    fn sort_waiting(&mut self) {
        let waiting = self.next..self.entries.len();
        let dropped = self.entries.len() - self.inodes.len();
        let mut sorted: Vec<_> = waiting
            .clone()
            .map(|index| {
                (
                    self.inodes[index - dropped],
                    index as u32,
                    self.entries[index],
                )
            })
            .collect();
        sorted.sort_unstable_by_key(|&(inode, ..)| inode);
        self.positions
            .extend(self.sorted_end as u32..waiting.end as u32);
        self.sorted_end = waiting.end;
        for (index, moved) in waiting.zip(sorted) {
            (
                self.inodes[index - dropped],
                self.positions[index],
                self.entries[index],
            ) = moved;
        }
    }

    pub fn restore_order(&mut self) {
        for index in 0..self.positions.len() {
            while self.positions[index] as usize != index {
                let home = self.positions[index] as usize;
                self.entries.swap(index, home);
                self.positions.swap(index, home);
            }
        }
    }

    pub fn can_read(&self) -> bool {
        self.reader.as_ref().is_some_and(Reader::has_more)
    }

    /// The NFS client fetches attributes with the names only while the previous block's entries are
    /// getting stat calls. So the next block is read once half of the latest has been taken.
    pub fn is_due_to_read(&self) -> bool {
        self.can_read() && self.waiting() <= self.latest_block / 2
    }
}
