//! An order as a list of criteria, each of which gives an entry a key of bytes.

use crate::config::{Grouping, Order, SortKey};
use crate::entry::{Entry, FileType, GitStatus, Timestamp};
use crate::locale::{Collation, Element, Locale};
use crate::text::{natural, version};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Criterion {
    Directories {
        last: bool,
    },
    Type,
    Inode,
    Git,
    Usage,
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
    /// The name is its own key, so none is built.
    NameBytes,
}

/// Makes keys, with the buffers that this takes.
pub struct KeyMaker<'a> {
    collation: Option<&'a Collation>,
    /// The printed width of each name, if that is a criterion.
    pub widths: Vec<usize>,
    elements: Vec<Element>,
    /// The name that is being rewritten for natural order.
    text: Vec<u8>,
}

pub fn plan(order: Order, locale: &Locale) -> (Vec<Criterion>, KeyMaker<'_>) {
    let collation = if order.key.collates() {
        locale.collation()
    } else {
        None
    };
    let levels = 0..collation.map_or(1, Collation::levels);
    let mut criteria = Vec::with_capacity(levels.len() + 2);
    match order.grouping {
        Grouping::First => criteria.push(Criterion::Directories { last: false }),
        Grouping::Last => criteria.push(Criterion::Directories { last: true }),
        Grouping::None => {}
    }
    match order.key {
        SortKey::Size => criteria.push(Criterion::Size),
        SortKey::Time => criteria.push(Criterion::Time),
        SortKey::Width => criteria.push(Criterion::Width),
        SortKey::Version => criteria.push(Criterion::Version),
        SortKey::Type => criteria.push(Criterion::Type),
        SortKey::Inode => criteria.push(Criterion::Inode),
        SortKey::Git => criteria.push(Criterion::Git),
        SortKey::Usage => criteria.push(Criterion::Usage),
        SortKey::Natural => criteria.push(Criterion::Natural {
            is_utf8: locale.charset().is_utf8(),
        }),
        SortKey::Extension => {
            criteria.extend(levels.clone().map(|level| Criterion::Extension { level }))
        }
        SortKey::Name | SortKey::None => {}
    }
    criteria.extend(levels.map(|level| {
        if collation.is_some() {
            Criterion::Name { level }
        } else {
            Criterion::NameBytes
        }
    }));
    let maker = KeyMaker {
        collation,
        widths: Vec::new(),
        elements: Vec::new(),
        text: Vec::new(),
    };
    (criteria, maker)
}

impl Criterion {
    /// Whether none of its keys starts with another, so that more can follow one.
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
    /// Appends the key of `entry`, whose place in its listing is `index`.
    #[inline]
    pub fn push(
        &mut self,
        keys: &mut Vec<u8>,
        criterion: Criterion,
        entry: &Entry<'_>,
        index: usize,
    ) {
        let mut push_text = |keys: &mut Vec<u8>, text: &[u8], level| match self.collation {
            Some(collation) => collation.push_key(text, level, &mut self.elements, keys),
            None => keys.extend_from_slice(text),
        };
        match criterion {
            Criterion::Directories { last } => {
                keys.push((entry.leads_to_directory() == last).into())
            }
            Criterion::Type => keys.push(rank_of_type(entry.mode.kind())),
            Criterion::Inode => keys.extend(
                entry
                    .details()
                    .map_or(0, |details| details.inode)
                    .to_be_bytes(),
            ),
            Criterion::Usage => push_descending(keys, entry.sums().unwrap_or_default().blocks),
            Criterion::Git => keys.extend(rank_of_status(entry.git)),
            Criterion::Natural { is_utf8 } => {
                self.text.clear();
                natural::push_text(&mut self.text, entry.name, is_utf8);
                push_text(keys, &self.text, 0);
            }
            Criterion::Size => push_descending(keys, entry.size().unwrap_or(0)),
            Criterion::Time => {
                let time = entry
                    .record
                    .map_or(Timestamp::default(), |record| record.time);
                // Flipping all but the sign bit puts the newest first.
                keys.extend((time.seconds ^ i64::MAX).to_be_bytes());
                keys.extend((time.nanoseconds ^ i32::MAX).to_be_bytes());
            }
            Criterion::Width => keys.extend((self.widths[index] as i32 ^ i32::MIN).to_be_bytes()),
            Criterion::Version => version::push_key(keys, entry.name),
            Criterion::Extension { level } => {
                let dot = entry.name.iter().rposition(|&byte| byte == b'.');
                push_text(keys, dot.map_or(b"", |dot| &entry.name[dot..]), level);
            }
            Criterion::Name { level } => push_text(keys, entry.name, level),
            Criterion::NameBytes => keys.extend_from_slice(entry.name),
        }
    }
}

/// The largest comes first. Its length leads, so that a usual number fits one round of sorting.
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

/// What needs attention comes last, next to the prompt. The weightier of the two letters decides.
fn rank_of_status(status: GitStatus) -> [u8; 2] {
    let rank = |letter| {
        let place = b" !~?ACTDRmMU".iter().position(|&known| known == letter);
        place.unwrap_or(0) as u8
    };
    let [index, work_tree] = status.0.map(rank);
    [index.max(work_tree), index.min(work_tree)]
}
