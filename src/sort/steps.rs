//! An order as a list of steps, each of which gives an entry a key of bytes.

use crate::bytes::path;
use crate::config::{Grouping, Order, SortKey};
use crate::entry::{GitStatus, Measure, Timestamp};
use crate::locale::{Collation, Element, Locale};
use crate::row::Row;
use crate::text::{natural, version};

#[derive(Clone, Copy)]
pub struct Step {
    pub key: SortKey,
    /// The level of collation, for a key that is compared as text.
    level: usize,
    pub is_descending: bool,
}

/// A value for each row of a listing, which only rendering can give.
#[derive(Default)]
pub struct Rendered {
    pub bytes: Vec<u8>,
    /// Where each row's value ends in `bytes`.
    pub ends: Vec<usize>,
    /// Whether the values are texts for the locale to compare, and not keys already.
    pub are_texts: bool,
}

/// Builds sort keys, and owns the buffers for that.
pub struct KeyMaker<'a> {
    locale: &'a Locale,
    measure: Measure,
    collation: Option<&'a Collation>,
    /// The values for the keys that do not stand alone.
    pub rendered: Vec<(SortKey, Rendered)>,
    elements: Vec<Element>,
    /// The name that is being rewritten for natural order.
    text: Vec<u8>,
    label: Vec<u8>,
}

pub fn plan(order: Order, locale: &Locale) -> (Vec<Step>, KeyMaker<'_>) {
    let collates =
        order.key.collates() || order.further.iter().any(|further| further.key.collates());
    let collation = collates.then(|| locale.collation()).flatten();
    let mut steps = Vec::new();
    let mut add = |key, is_descending| {
        let is_text = matches!(key, SortKey::Name | SortKey::Extension | SortKey::Field(..));
        let levels = collation.filter(|_| is_text).map_or(1, Collation::levels);
        steps.extend((0..levels).map(|level| Step {
            key,
            level,
            is_descending,
        }));
        key == SortKey::Name
    };
    if order.grouping != Grouping::None {
        // `-r` does not move the directories to the other end.
        add(SortKey::Directories, order.grouping == Grouping::Last);
    }
    // The name breaks the last ties, and no key after it can matter.
    let mut has_name = add(order.key, order.reversed);
    for further in order.further {
        has_name = has_name || add(further.key, order.reversed != further.is_flipped);
    }
    if !has_name {
        add(SortKey::Name, order.reversed);
    }
    let maker = KeyMaker {
        locale,
        measure: order.measure,
        collation,
        rendered: Vec::new(),
        elements: Vec::new(),
        text: Vec::new(),
        label: Vec::new(),
    };
    (steps, maker)
}

impl Step {
    /// Whether no key of this step is a prefix of another, so that further keys can be appended.
    pub fn delimits_itself(self) -> bool {
        use SortKey::{Extension, Field, Name, Natural, Version};
        !matches!(self.key, Natural | Version | Extension | Name | Field(..))
    }

    /// Whether a row's key is known without rendering its listing.
    pub fn stands_alone(self) -> bool {
        !matches!(self.key, SortKey::Width | SortKey::Field(..))
    }
}

impl KeyMaker<'_> {
    /// Whether a name is its own key for `step`, so that none need be built.
    pub fn takes_names_as_they_are(&self, step: Step) -> bool {
        step.key == SortKey::Name && self.collation.is_none()
    }
    /// Appends the first-level key of a piece of a path that ends with a slash or with the path.
    /// Returns false unless the keys of such pieces add up to that of the whole.
    pub fn push_piece(&self, keys: &mut Vec<u8>, part: &[u8]) -> bool {
        let Some(collation) = self.collation else {
            keys.extend_from_slice(part);
            return true;
        };
        collation.push_plain_key(part, keys).is_some()
    }

    /// Appends the keys of `row` for `steps` as one key, which is to be compared in the direction
    /// of `reversed`. Each step must stand alone.
    pub fn push_all(&mut self, keys: &mut Vec<u8>, steps: &[Step], reversed: bool, row: &Row<'_>) {
        for &step in steps {
            let start = keys.len();
            self.push(keys, step, row, 0);
            if step.is_descending != reversed {
                keys[start..].iter_mut().for_each(|byte| *byte = !*byte);
            }
        }
    }

    /// Appends the key of `row`, which is at `index` in its listing.
    #[inline]
    pub fn push(&mut self, keys: &mut Vec<u8>, step: Step, row: &Row<'_>, index: usize) {
        let mut push_text = |keys: &mut Vec<u8>, text: &[u8]| match self.collation {
            Some(collation) => collation.push_key(text, step.level, &mut self.elements, keys),
            None => keys.extend_from_slice(text),
        };
        match step.key {
            SortKey::None => {}
            SortKey::Directories => keys.push((!row.leads_to_directory()).into()),
            SortKey::Type => keys.push(row.mode().type_rank() as u8),
            SortKey::Inode => keys.extend(row.details().map_or(0, |stat| stat.inode).to_be_bytes()),
            SortKey::Usage => push_descending(keys, row.amount(self.measure)),
            SortKey::Blocks => push_descending(keys, row.blocks().unwrap_or(0)),
            SortKey::Git => keys.extend(rank_of_status(row.git())),
            SortKey::Natural => {
                let name = row.label.text(&mut self.label);
                keys.push(u8::from(!path::is_dot_or_dot_dot(name)));
                self.text.clear();
                natural::push_text(&mut self.text, name, self.locale.charset().is_utf8());
                push_text(keys, &self.text);
            }
            SortKey::Size => push_descending(keys, row.size().unwrap_or(0)),
            SortKey::Time => push_newest_first(keys, row.main_time()),
            SortKey::Touched => push_newest_first(keys, row.touched()),
            SortKey::Committed => push_newest_first(keys, row.commit().map(|commit| commit.time)),
            SortKey::Width | SortKey::Field(..) => {
                let Some((_, values)) = self.rendered.iter().find(|(key, _)| *key == step.key)
                else {
                    return;
                };
                let start = index
                    .checked_sub(1)
                    .map_or(0, |previous| values.ends[previous]);
                match (&values.bytes[start..values.ends[index]], values.are_texts) {
                    (text, true) => push_text(keys, text),
                    (key, false) => keys.extend_from_slice(key),
                }
            }
            SortKey::Diff => {
                let lines = row.lookups().and_then(|lookups| lookups.lines);
                push_descending(keys, lines.into_iter().flatten().map(u128::from).sum());
            }
            SortKey::Version => version::push_key(keys, row.label.text(&mut self.label)),
            SortKey::Extension => {
                let name = row.label.text(&mut self.label);
                let dot = name.iter().rposition(|&byte| byte == b'.');
                push_text(keys, dot.map_or(b"", |dot| &name[dot..]));
            }
            SortKey::Name => push_text(keys, row.label.text(&mut self.label)),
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
pub fn push_descending(keys: &mut Vec<u8>, number: u128) {
    let zeros = number.leading_zeros() as usize / 8;
    keys.push(zeros as u8);
    keys.extend_from_slice(&(!number).to_be_bytes()[zeros..]);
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
