//! What a view hands to a format: one [`Row`] for each line of text, object of JSON or record of
//! CSV.
//!
//! A row only refers to the gathered entries, and adds what the view has worked out: its label, its
//! totals, and whether it is a match.

mod list;
mod sequence;

use bumpalo_herd::Member;

use crate::entry::{
    Attribute, Commit, Details, Entry, FileType, GitStatus, Lookups, Measure, Mode, State, Sums,
    Timestamp, Verdict,
};
use crate::facts::{Facts, TimeField};
pub use list::{AsRow, Rows};
pub use sequence::Sequence;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub subject: Subject<'a>,
    pub label: Label<'a>,
    /// The totals of a directory that was measured, or of a row that stands for several files.
    pub totals: Option<&'a Sums>,
    /// Whether the row's size is that of its totals, as with `--total-size`.
    pub has_total_size: bool,
    pub verdict: Verdict,
    /// The position of this row's directory among its node's children, if that directory has been
    /// read.
    pub child: Option<std::num::NonZeroU32>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A file of any type.
    File(&'a Entry<'a>),
    /// Files that differ only in a number.
    Sequence(&'a Sequence<'a>),
    /// The files that `--by` has summed up.
    Group,
    /// A name that only git still knows.
    Deleted(&'a Entry<'a>),
    /// The rows that a cut has left out.
    Omitted {
        count: usize,
        /// How many of them are directories, if the view says so.
        directories: Option<u32>,
    },
}

/// A row's name, relative to the directory of its listing.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub prefix: Option<&'a Prefix<'a>>,
    pub name: &'a [u8],
}

/// The directory that holds a row's file, where that differs from the directory of the listing.
#[derive(Clone, Copy)]
pub struct Prefix<'a> {
    /// The path with a trailing slash, unless it is empty.
    pub path: &'a [u8],
    pub real_path: Option<&'a [u8]>,
}

impl<'a> Label<'a> {
    /// The whole label, which is joined in `buffer` if it has two parts.
    #[inline]
    pub fn text<'b>(self, buffer: &'b mut Vec<u8>) -> &'b [u8]
    where
        'a: 'b,
    {
        let Some(prefix) = self.prefix else {
            return self.name;
        };
        buffer.clear();
        buffer.extend_from_slice(prefix.path);
        buffer.extend_from_slice(self.name);
        buffer
    }
}

impl<'a> Row<'a> {
    #[inline]
    pub fn new(subject: Subject<'a>, name: &'a [u8]) -> Self {
        Self {
            subject,
            label: Label { prefix: None, name },
            totals: None,
            has_total_size: false,
            verdict: Verdict::SHOWN | Verdict::MATCHED,
            child: None,
        }
    }

    #[inline]
    pub fn of(entry: &'a Entry<'a>) -> Self {
        let subject = match entry.state {
            State::Deleted => Subject::Deleted(entry),
            _ => Subject::File(entry),
        };
        Self {
            verdict: entry.verdict,
            ..Self::new(subject, entry.name)
        }
    }

    /// Gives a directory its totals, unless its stat failed or it is deleted.
    pub fn set_totals(&mut self, totals: Sums, is_size: bool, arena: &Member<'a>) {
        if self.details().is_some() {
            (self.totals, self.has_total_size) = (Some(&*arena.alloc(totals)), is_size);
        }
    }

    /// The file that the row is about. For a sequence it is the first member, which represents the
    /// others unless the row [is mixed](Row::is_mixed_in).
    #[inline]
    pub fn entry(&self) -> Option<&'a Entry<'a>> {
        match self.subject {
            Subject::File(entry) | Subject::Deleted(entry) => Some(entry),
            Subject::Sequence(sequence) => sequence.members.first(),
            Subject::Group | Subject::Omitted { .. } => None,
        }
    }

    #[inline]
    pub fn sequence(&self) -> Option<&'a Sequence<'a>> {
        match self.subject {
            Subject::Sequence(sequence) => Some(sequence),
            _ => None,
        }
    }

    /// Whether the row stands for files that differ in any of `facts`.
    pub fn is_mixed_in(&self, facts: Facts) -> bool {
        matches!(self.subject, Subject::Sequence(files) if files.mixed.intersects(facts))
    }

    pub fn is_shown(&self) -> bool {
        self.verdict.contains(Verdict::SHOWN)
    }

    pub fn is_match(&self) -> bool {
        self.verdict.contains(Verdict::MATCHED)
    }

    pub fn is_entered(&self) -> bool {
        self.verdict.contains(Verdict::ENTERED)
    }

    #[inline]
    pub fn details(&self) -> Option<&'a Details<'a>> {
        self.entry()?.details()
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        match self.subject {
            Subject::File(entry) | Subject::Deleted(entry) => entry.mode,
            Subject::Sequence(sequence) => sequence.mode,
            Subject::Group => Mode::of_type(FileType::RegularFile),
            Subject::Omitted { .. } => Mode::UNKNOWN,
        }
    }

    #[inline]
    pub fn target_mode(&self) -> Mode {
        match self.subject {
            Subject::Sequence(sequence) => sequence.target_mode,
            _ => self.entry().map_or(Mode::UNKNOWN, |link| link.target_mode),
        }
    }

    /// Whether the row is a directory, or a link that is entered like one.
    pub fn is_directory(&self) -> bool {
        self.mode().is_directory() || self.is_entered()
    }

    pub fn leads_to_directory(&self) -> bool {
        self.mode().is_directory() || self.target_mode().is_directory()
    }

    pub fn link_target(&self) -> Option<&'a [u8]> {
        match self.subject {
            Subject::File(entry) => entry.link_target(),
            _ => None,
        }
    }

    #[inline]
    pub fn size(&self) -> Option<u128> {
        match self.subject {
            _ if self.has_total_size => Some(self.totals?.bytes),
            Subject::Sequence(sequence) => Some(sequence.sums?.bytes),
            _ => Some(self.details()?.size.into()),
        }
    }

    /// The row's own 512-byte blocks, without those of a directory's contents.
    #[inline]
    pub fn blocks(&self) -> Option<u128> {
        match self.subject {
            Subject::Sequence(sequence) => Some(sequence.sums?.blocks),
            _ => Some(self.details()?.blocks.into()),
        }
    }

    /// The time that is sorted by. A file whose stat failed has one too.
    #[inline]
    pub fn main_time(&self) -> Option<Timestamp> {
        match self.subject {
            Subject::Sequence(sequence) => Some(sequence.main_time),
            Subject::Group => self.totals?.touched,
            _ => Some(self.entry()?.stat?.time),
        }
    }

    #[inline]
    pub fn time(&self, which: TimeField) -> Option<Timestamp> {
        match self.subject {
            Subject::Sequence(sequence) => Some(sequence.times[which as usize]),
            _ => self.entry()?.time(which),
        }
    }

    /// The latest time below a directory, or else the row's own time.
    pub fn touched(&self) -> Option<Timestamp> {
        let below = self.totals.and_then(|totals| totals.touched);
        below.or_else(|| self.details().and(self.main_time()))
    }

    /// What the row adds to a total, including the contents of a directory that was measured.
    pub fn sums(&self) -> Option<Sums> {
        self.totals.copied().or_else(|| self.entry()?.sums())
    }

    pub fn amount(&self, measure: Measure) -> u128 {
        measure.of(&self.sums().unwrap_or_default())
    }

    /// How much of the row has hard links outside it, and so stays if the row is deleted.
    pub fn shared(&self, measure: Measure) -> u128 {
        match self.totals {
            Some(totals) => totals.shared.amount(measure),
            None => self.sums().map_or(0, |sums| sums.linked.amount(measure)),
        }
    }

    /// Whether the row's totals are incomplete.
    pub fn is_partial(&self) -> bool {
        self.totals.is_some_and(|totals| totals.error.is_some())
    }

    pub fn git(&self) -> GitStatus {
        self.entry().map_or(GitStatus::NONE, |entry| entry.git)
    }

    pub fn lookups(&self) -> Option<&'a Lookups<'a>> {
        match self.subject {
            Subject::Sequence(sequence) => Some(&sequence.lookups),
            _ => self.entry()?.lookups(),
        }
    }

    pub fn attributes(&self) -> &'a [Attribute<'a>] {
        self.lookups().map_or(&[], |lookups| lookups.attributes)
    }

    pub fn commit(&self) -> Option<&'static Commit> {
        self.lookups()?.commit
    }

    /// Whether git failed to give any of `facts`.
    pub fn is_unanswered(&self, facts: Facts) -> bool {
        self.lookups()
            .is_some_and(|lookups| lookups.unanswered.intersects(facts))
    }

    /// A copy that borrows only from `arena`. `prefix` is the copy of the row's prefix in that
    /// arena.
    pub fn copy_into<'l>(&self, arena: &Member<'l>, prefix: Option<&'l Prefix<'l>>) -> Row<'l> {
        let subject = match self.subject {
            Subject::File(entry) => Subject::File(arena.alloc(entry.copy_into(arena))),
            Subject::Deleted(entry) => Subject::Deleted(arena.alloc(entry.copy_into(arena))),
            Subject::Sequence(files) => Subject::Sequence(arena.alloc(files.copy_into(arena))),
            Subject::Group => Subject::Group,
            Subject::Omitted { count, directories } => Subject::Omitted { count, directories },
        };
        let name = match subject {
            Subject::File(entry) if entry.name == self.label.name => entry.name,
            _ => arena.alloc_slice_copy(self.label.name),
        };
        Row {
            subject,
            label: Label { prefix, name },
            totals: self.totals.map(|&totals| &*arena.alloc(totals)),
            ..*self
        }
    }
}

/// Appends copies of `rows` that borrow only from `arena`. Neighbours go on sharing a prefix.
pub fn copy_all<'l>(rows: &[Row<'_>], arena: &Member<'l>, copies: &mut Vec<Row<'l>>) {
    let address = |row: &Row<'_>| Some(std::ptr::from_ref(row.label.prefix?).addr());
    let copy = |prefix: &Prefix<'_>| Prefix::new(arena, prefix.path, prefix.real_path);
    copies.reserve(rows.len());
    for run in rows.chunk_by(|one, next| address(one) == address(next)) {
        let prefix = run[0].label.prefix.map(copy);
        copies.extend(run.iter().map(|row| row.copy_into(arena, prefix)));
    }
}

impl<'a> Prefix<'a> {
    pub fn new(arena: &Member<'a>, path: &[u8], real_path: Option<&[u8]>) -> &'a Self {
        arena.alloc(Self {
            path: arena.alloc_slice_copy(path),
            real_path: real_path.map(|path| &*arena.alloc_slice_copy(path)),
        })
    }
}
