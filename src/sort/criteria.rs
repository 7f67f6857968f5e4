//! An order as a list of criteria, each of which gives an entry a key of bytes.

use crate::bytes::path;
use crate::config::{Grouping, Order, SortKey};
use crate::entry::{FileType, GitStatus, Measure, Timestamp};
use crate::locale::{Collation, Element, Locale};
use crate::row::Row;
use crate::text::{natural, version};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Criterion {
    Directories,
    Type,
    Inode,
    Git,
    Blocks,
    Usage(Measure),
    Touched,
    Committed,
    Natural {
        is_utf8: bool,
    },
    Size,
    Time,
    Width,
    Version,
    Extension {
        level: usize,
    },
    Name {
        level: usize,
    },
    /// A name without a prefix is its own key, so none is built.
    NameBytes,
}

/// Builds sort keys, and owns the buffers for that.
pub struct KeyMaker<'a> {
    collation: Option<&'a Collation>,
    /// The printed width of each name, if that is a criterion.
    pub widths: Vec<usize>,
    elements: Vec<Element>,
    /// The name that is being rewritten for natural order.
    text: Vec<u8>,
    label: Vec<u8>,
}

/// A criterion, and whether its keys are taken in descending order.
pub type Step = (Criterion, bool);

pub fn plan(order: Order, locale: &Locale) -> (Vec<Step>, KeyMaker<'_>) {
    let collates =
        order.key.collates() || order.further.iter().any(|further| further.key.collates());
    let collation = collates.then(|| locale.collation()).flatten();
    let mut criteria = Vec::new();
    if order.grouping != Grouping::None {
        // `-r` does not move the directories to the other end.
        criteria.push((Criterion::Directories, order.grouping == Grouping::Last));
    }
    let levels = 0..collation.map_or(1, Collation::levels);
    let further = order
        .further
        .iter()
        .map(|further| (further.key, further.is_flipped));
    let keys = [(order.key, false)]
        .into_iter()
        .chain(further)
        .chain([(SortKey::Name, false)]);
    for (key, is_flipped) in keys {
        let has_levels = matches!(key, SortKey::Name | SortKey::Extension);
        for level in levels.clone().take(if has_levels { usize::MAX } else { 1 }) {
            let criterion = match key {
                SortKey::Name | SortKey::None if collation.is_none() => Criterion::NameBytes,
                SortKey::Name | SortKey::None => Criterion::Name { level },
                SortKey::Extension => Criterion::Extension { level },
                SortKey::Natural => Criterion::Natural {
                    is_utf8: locale.charset().is_utf8(),
                },
                SortKey::Size => Criterion::Size,
                SortKey::Time => Criterion::Time,
                SortKey::Width => Criterion::Width,
                SortKey::Version => Criterion::Version,
                SortKey::Type => Criterion::Type,
                SortKey::Inode => Criterion::Inode,
                SortKey::Git => Criterion::Git,
                SortKey::Blocks => Criterion::Blocks,
                SortKey::Usage => Criterion::Usage(order.measure),
                SortKey::Touched => Criterion::Touched,
                SortKey::Committed => Criterion::Committed,
            };
            criteria.push((criterion, order.reversed != is_flipped));
        }
        if key == SortKey::Name {
            break;
        }
    }
    let maker = KeyMaker {
        collation,
        widths: Vec::new(),
        elements: Vec::new(),
        text: Vec::new(),
        label: Vec::new(),
    };
    (criteria, maker)
}

impl Criterion {
    /// Whether no key of this criterion is a prefix of another, so that further keys can be
    /// appended.
    pub fn delimits_itself(self) -> bool {
        !matches!(
            self,
            Self::Natural { .. }
                | Self::Version
                | Self::Extension { .. }
                | Self::Name { .. }
                | Self::NameBytes
        )
    }
}

impl KeyMaker<'_> {
    /// Appends the first-level key of a piece of a path that ends with a slash or with the path.
    /// Returns false unless the keys of such pieces add up to that of the whole.
    pub fn push_part_of_name(&self, keys: &mut Vec<u8>, part: &[u8]) -> bool {
        match self.collation {
            Some(collation) => collation.push_plain_key(part, keys).is_some(),
            None => {
                keys.extend_from_slice(part);
                true
            }
        }
    }

    /// Appends the keys of `row` for `steps` as one key, which is to be compared in the direction
    /// of `reversed`. No step may be a width.
    pub fn push_joined(
        &mut self,
        keys: &mut Vec<u8>,
        steps: &[Step],
        reversed: bool,
        row: &Row<'_>,
    ) {
        for &(criterion, is_descending) in steps {
            let start = keys.len();
            self.push(keys, criterion, row, 0);
            if is_descending != reversed {
                keys[start..].iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
    }

    /// Appends the key of `row`, which is at `index` in its listing.
    #[inline]
    pub fn push(&mut self, keys: &mut Vec<u8>, criterion: Criterion, row: &Row<'_>, index: usize) {
        let mut push_text = |keys: &mut Vec<u8>, text: &[u8], level| match self.collation {
            Some(collation) => collation.push_key(text, level, &mut self.elements, keys),
            None => keys.extend_from_slice(text),
        };
        match criterion {
            Criterion::Directories => keys.push((!row.leads_to_directory()).into()),
            Criterion::Type => keys.push(rank_of_type(row.mode().kind())),
            Criterion::Inode => keys.extend(
                row.details()
                    .map_or(0, |details| details.inode)
                    .to_be_bytes(),
            ),
            Criterion::Usage(measure) => push_descending(keys, row.amount(measure)),
            Criterion::Blocks => push_descending(keys, row.blocks().unwrap_or(0)),
            Criterion::Git => keys.extend(rank_of_status(row.git())),
            Criterion::Natural { is_utf8 } => {
                let name = row.label.text(&mut self.label);
                keys.push(u8::from(!path::is_dot_or_dot_dot(name)));
                self.text.clear();
                natural::push_text(&mut self.text, name, is_utf8);
                push_text(keys, &self.text, 0);
            }
            Criterion::Size => push_descending(keys, row.size().unwrap_or(0)),
            Criterion::Time => push_newest_first(keys, row.main_time()),
            Criterion::Touched => push_newest_first(keys, row.touched()),
            Criterion::Committed => push_newest_first(keys, row.commit().map(|commit| commit.time)),
            Criterion::Width => keys.extend((self.widths[index] as i32 ^ i32::MIN).to_be_bytes()),
            Criterion::Version => version::push_key(keys, row.label.text(&mut self.label)),
            Criterion::Extension { level } => {
                let name = row.label.text(&mut self.label);
                let dot = name.iter().rposition(|&byte| byte == b'.');
                push_text(keys, dot.map_or(b"", |dot| &name[dot..]), level);
            }
            Criterion::Name { level } => push_text(keys, row.label.text(&mut self.label), level),
            Criterion::NameBytes => keys.extend_from_slice(row.label.text(&mut self.label)),
        }
    }
}

/// Appends a key that sorts the newest time first, by flipping all but the sign bit.
fn push_newest_first(keys: &mut Vec<u8>, time: Option<Timestamp>) {
    let time = time.unwrap_or_default();
    keys.extend((time.seconds ^ i64::MAX).to_be_bytes());
    keys.extend((time.nanoseconds ^ i32::MAX).to_be_bytes());
}

/// Appends a key that sorts the largest number first. The number's length leads, so that a usual
/// number is settled in one round of sorting.
fn push_descending(keys: &mut Vec<u8>, number: u128) {
    let zeros = number.leading_zeros() as usize / 8;
    keys.push(zeros as u8);
    keys.extend_from_slice(&(!number).to_be_bytes()[zeros..]);
}

fn rank_of_type(kind: FileType) -> u8 {
    match kind {
        FileType::Directory => 0,
        FileType::RegularFile => 1,
        FileType::Symlink => 2,
        FileType::Fifo => 3,
        FileType::Socket => 4,
        FileType::CharacterDevice => 5,
        FileType::BlockDevice => 6,
        FileType::Unknown => 7,
    }
}

/// The sort key of a git status. Files that need attention come last, next to the prompt. The more
/// important of the two letters decides.
fn rank_of_status(status: GitStatus) -> [u8; 2] {
    let rank = |letter| {
        let place = b" !~?ACTDRmMU".iter().position(|&known| known == letter);
        place.unwrap_or(0) as u8
    };
    let [index, work_tree] = status.0.map(rank);
    [index.max(work_tree), index.min(work_tree)]
}
