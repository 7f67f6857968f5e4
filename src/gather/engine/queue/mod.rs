//! The work that is left in one directory: blocks to read, and entries to stat.
//!
//! Threads, or the ring, take a [`Job`] and bring back the result. Entries keep their positions, so
//! they end up in the directory's order whichever thread was quickest. The stat calls follow that
//! order too, until a disk keeps them waiting. Then they follow the inodes, so that each thread waits
//! for a block of its own.

mod part;

use std::ops::Range;

use crate::entry::Entry;
use crate::gather::read::reader::Reader;
use part::Part;

pub struct Queue<'l> {
    /// A directory that several threads read has a part for each.
    parts: Vec<Part<'l>>,
    /// Entries that were taken, and returned without a stat.
    returned: Vec<Batch>,
    jobs_out: usize,
    /// How many of the entries so far need a stat.
    wanted: usize,
}

/// Entries that have been read together.
#[derive(Default)]
pub struct Block<'l> {
    pub entries: Vec<Entry<'l>>,
    /// The low bits of each entry's inode number, which say where on a disk it is.
    pub inodes: Vec<u32>,
}

/// How entries are taken from the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batching {
    /// So many at a time, in the directory's order.
    InOrder(usize),
    /// All whose inode numbers are the same when divided by this.
    ByInode(u32),
}

impl Batching {
    /// The most entries in a batch.
    pub fn size(self) -> usize {
        match self {
            Self::InOrder(size) => size,
            Self::ByInode(span) => span as usize,
        }
    }
}

impl Block<'_> {
    pub fn with_capacity(count: usize) -> Self {
        Self {
            entries: Vec::with_capacity(count),
            inodes: Vec::with_capacity(count),
        }
    }
}

impl<'l> From<Vec<Entry<'l>>> for Block<'l> {
    /// For entries that no directory gave, so that their inodes are unknown.
    fn from(entries: Vec<Entry<'l>>) -> Self {
        Self {
            inodes: (0..entries.len() as u32).collect(),
            entries,
        }
    }
}

#[derive(Clone)]
pub struct Batch {
    pub part: usize,
    pub range: Range<usize>,
}

pub enum Job {
    Read { part: usize, reader: Reader },
    Stat(Batch),
}

impl<'l> Queue<'l> {
    /// Starts with `entries`, of which `wanted` need a stat. `reader` gives the rest, if any.
    pub fn new(
        Block { entries, inodes }: Block<'l>,
        wanted: usize,
        reader: Option<Reader>,
    ) -> Self {
        let mut part = Part::new(reader);
        part.next = if wanted == 0 { entries.len() } else { 0 };
        part.latest_block = entries.len();
        (part.entries, part.inodes) = (entries, inodes);
        Self {
            parts: vec![part],
            returned: Vec::new(),
            jobs_out: 0,
            wanted,
        }
    }

    pub fn entries_so_far(&self) -> usize {
        self.parts.iter().map(|part| part.entries.len()).sum()
    }

    pub fn jobs_out(&self) -> usize {
        self.jobs_out
    }

    pub fn wanted_so_far(&self) -> usize {
        self.wanted
    }

    /// The reader of a directory that is still in one part, unless it is in use.
    pub fn only_reader(&mut self) -> Option<&mut Reader> {
        match &mut self.parts[..] {
            [only] => only.reader.as_mut(),
            _ => None,
        }
    }

    /// `expected` is the estimated number of entries in the directory.
    pub fn add_parts(&mut self, readers: Vec<Reader>, expected: usize) {
        /// A vector of this many entries grows in place. A smaller one leaves each old copy in the
        /// heap.
        const MOST_RESERVED: usize = 32 << 10;
        self.parts
            .extend(readers.into_iter().map(Some).map(Part::new));
        let share = (expected / self.parts.len()).min(MOST_RESERVED);
        for part in &mut self.parts {
            part.entries.reserve(share);
        }
    }

    /// How many threads could be busy at once, with batches of this size.
    pub fn jobs(&self, batch: usize) -> usize {
        let in_part =
            |part: &Part<'_>| part.waiting().div_ceil(batch) + usize::from(part.is_due_to_read());
        let returned = self
            .returned
            .iter()
            .map(|returned| returned.range.len().div_ceil(batch));
        self.jobs_out + returned.sum::<usize>() + self.parts.iter().map(in_part).sum::<usize>()
    }

    /// The next job. Reading comes first, since it makes more work.
    pub fn take(&mut self, batching: Batching) -> Option<Job> {
        let job = self
            .take_reading(batching)
            .or_else(|| self.take_batch(batching).map(Job::Stat))?;
        self.jobs_out += 1;
        Some(job)
    }

    fn take_reading(&mut self, batching: Batching) -> Option<Job> {
        let part = self.parts.iter().position(|part| match batching {
            Batching::InOrder(_) => part.is_due_to_read(),
            Batching::ByInode(_) => part.can_read(),
        })?;
        let reader = self.parts[part].reader.take()?;
        self.parts[part].is_being_read = true;
        Some(Job::Read { part, reader })
    }

    fn take_batch(&mut self, batching: Batching) -> Option<Batch> {
        let size = batching.size();
        // One reader sets the pace of a cold directory. Stats would queue before its reads, and would
        // take a disk's head away from the names.
        if matches!(batching, Batching::ByInode(_))
            && matches!(&self.parts[..], [only] if only.is_being_read)
        {
            return None;
        }
        if let Some(Batch { part, range }) = self.returned.pop() {
            let end = range.end.min(range.start + size);
            self.give_back(part, end..range.end);
            return Some(Batch {
                part,
                range: range.start..end,
            });
        }
        let parts = self.parts.iter_mut().enumerate();
        let (index, part) = parts.max_by_key(|(_, part)| part.waiting())?;
        let start = part.next;
        part.next = match batching {
            Batching::ByInode(span) if part.waiting() > 0 => part.end_of_span(span),
            _ => part.entries.len().min(start + size),
        };
        (part.next > start).then_some(Batch {
            part: index,
            range: start..part.next,
        })
    }

    fn give_back(&mut self, part: usize, range: Range<usize>) {
        if !range.is_empty() {
            self.returned.push(Batch { part, range });
        }
    }

    pub fn entries(&mut self, batch: &Batch) -> &mut [Entry<'l>] {
        &mut self.parts[batch.part].entries[batch.range.clone()]
    }

    /// Ends a read job that found `entries`, of which `wanted` need a stat.
    pub fn finish_reading(
        &mut self,
        part: usize,
        reader: Reader,
        Block { entries, inodes }: &Block<'l>,
        wanted: usize,
    ) {
        let part = &mut self.parts[part];
        part.inodes.drain(..part.inodes.len() - part.waiting());
        if wanted == 0 && part.waiting() == 0 {
            part.next += entries.len();
        } else {
            part.inodes.extend_from_slice(inodes);
        }
        part.entries.extend_from_slice(entries);
        part.latest_block = entries.len();
        part.reader = Some(reader);
        part.is_being_read = false;
        self.wanted += wanted;
        self.jobs_out -= 1;
    }

    /// Ends a stat job. The entries after the first `done` go back into the queue.
    pub fn finish_batch(&mut self, batch: Batch, done: usize) {
        self.give_back(batch.part, batch.range.start + done..batch.range.end);
        self.jobs_out -= 1;
    }

    /// All the entries in the directory's order, and the reader of the last part that was used.
    pub fn into_entries(self) -> (Vec<Entry<'l>>, Option<Reader>) {
        let count = self.entries_so_far();
        let mut entries: Vec<Entry<'l>> = Vec::new();
        let mut reader = None;
        for mut part in self.parts {
            part.restore_order();
            if let Some(last) = entries.last() {
                // The previous part may end with a name of this part: see `Reader::split`. That
                // name comes first here, unless files were created between the two reads, and so
                // only the start of the part is searched.
                const MOST_MADE_BETWEEN_READS: usize = 1000;
                let mut first = part.entries.iter().take(MOST_MADE_BETWEEN_READS);
                if first.any(|entry| entry.name == last.name) {
                    entries.pop();
                }
                entries.extend_from_slice(&part.entries);
            } else {
                entries = part.entries;
                entries.reserve_exact(count - entries.len());
            }
            reader = part.reader;
            // A single reader would have stopped at this error.
            if reader.as_ref().is_some_and(|reader| reader.error.is_some()) {
                break;
            }
        }
        (entries, reader)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entry::Mode;

    fn entries(names: &'static str) -> Block<'static> {
        let names = names.as_bytes().chunks(1);
        Vec::from_iter(names.map(|name| Entry::new(name, Mode::UNKNOWN))).into()
    }

    fn take_batch(queue: &mut Queue<'_>, size: usize) -> Batch {
        match queue.take(Batching::InOrder(size)) {
            Some(Job::Stat(batch)) => batch,
            _ => panic!("expected entries"),
        }
    }

    #[test]
    fn the_next_block_is_read_once_half_of_the_latest_is_taken() {
        let mut queue = Queue::new(entries("abcdefgh"), 8, Some(Reader::new()));
        assert_eq!(take_batch(&mut queue, 3).range, 0..3);
        assert_eq!(take_batch(&mut queue, 1).range, 3..4);
        let Some(Job::Read { part, reader }) = queue.take(Batching::InOrder(3)) else {
            panic!("expected a read");
        };
        assert_eq!(take_batch(&mut queue, 9).range, 4..8);
        assert!(queue.take(Batching::InOrder(1)).is_none());
        queue.finish_reading(part, reader, &Block::default(), 0);
    }

    #[test]
    fn the_unfinished_rest_of_a_batch_is_shared_out_again() {
        let mut queue = Queue::new(entries("abcde"), 5, None);
        let batch = take_batch(&mut queue, 5);
        queue.finish_batch(batch, 2);
        assert_eq!(queue.jobs(1), 3);
        let ranges = [1, 1, 1].map(|size| take_batch(&mut queue, size).range);
        assert_eq!(ranges, [2..3, 3..4, 4..5]);
        assert!(queue.take(Batching::InOrder(1)).is_none());
    }

    #[test]
    fn entries_that_are_taken_by_inode_end_up_in_the_directory_s_order() {
        let block = |names, inodes: &[u32]| Block {
            inodes: inodes.to_vec(),
            ..entries(names)
        };
        let mut queue = Queue::new(
            block("abcde", &[50, 31, 12, 39, 10]),
            5,
            Some(Reader::new()),
        );
        let take_names = |queue: &mut Queue<'_>, batching| match queue.take(batching) {
            Some(Job::Stat(batch)) => String::from_iter(
                queue
                    .entries(&batch)
                    .iter()
                    .map(|entry| char::from(entry.name[0])),
            ),
            _ => panic!("expected entries"),
        };
        let by_inode = Batching::ByInode(10);
        assert_eq!(take_names(&mut queue, Batching::InOrder(1)), "a");
        let Some(Job::Read { part, mut reader }) = queue.take(by_inode) else {
            panic!("expected a read");
        };
        assert!(queue.take(by_inode).is_none(), "the names come first");
        reader.stop();
        queue.finish_reading(part, reader, &block("fgh", &[9, 20, 1]), 3);
        assert_eq!(
            [(); 4].map(|()| take_names(&mut queue, by_inode)),
            ["hf", "ec", "g", "bd"]
        );
        let names: Vec<u8> = queue
            .into_entries()
            .0
            .iter()
            .map(|entry| entry.name[0])
            .collect();
        assert_eq!(names, b"abcdefgh");
    }

    #[test]
    fn a_name_that_two_parts_have_read_is_kept_once() {
        let mut queue = Queue::new(entries("abd"), 0, None);
        queue.add_parts(vec![Reader::new(), Reader::new(), Reader::new()], 0);
        let jobs = [1, 1, 1].map(|size| queue.take(Batching::InOrder(size)));
        for (job, names) in jobs.into_iter().zip(["d", "cde", "fg"]) {
            let Some(Job::Read { part, reader }) = job else {
                panic!("expected reading");
            };
            queue.finish_reading(part, reader, &entries(names), 0);
        }
        let joined: Vec<u8> = queue
            .into_entries()
            .0
            .iter()
            .map(|entry| entry.name[0])
            .collect();
        assert_eq!(joined, b"abcdefg");
    }
}
