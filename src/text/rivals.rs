//! Cuts the long names of one listing so that they stay apart.
//!
//! Names that would lose all their differences with their middle keep the word in which they first
//! differ, as in `quarterly…north…final.pdf`. Those that are still the same keep another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::shorten::{self, Cluster};
use super::width;
use crate::locale::Locale;

/// A name keeps at most this many differences, since each takes room from the others.
const MOST_DIFFERENCES: usize = 8;
/// A word is kept for at most this many clusters on each side of a difference.
const WORD_REACH: usize = 8;

type Cuts = FxHashMap<Vec<u8>, Vec<u8>>;

#[derive(Clone, Default)]
pub struct Rivals {
    names: Arc<Vec<Vec<u8>>>,
    /// For each room that was asked about, the names that need more than the usual cut.
    cuts: FxHashMap<usize, Cuts>,
}

impl Rivals {
    pub fn new(mut names: Vec<Vec<u8>>) -> Self {
        names.sort_unstable();
        names.dedup();
        Self {
            names: Arc::new(names),
            cuts: FxHashMap::default(),
        }
    }

    /// Appends `name` in at most `room` columns. It must be wider than that.
    pub fn push_cut(&mut self, out: &mut Vec<u8>, name: &[u8], room: usize, locale: &Locale) {
        let find = || cut_apart(&self.names, room, locale);
        match self.cuts.entry(room).or_insert_with(find).get(name) {
            Some(cut) => out.extend_from_slice(cut),
            None => shorten::push_without_middle(out, name, room, locale),
        }
    }
}

struct Rival<'n> {
    name: &'n [u8],
    /// The clusters at which it differs from the names that it was confused with.
    differences: Vec<usize>,
    cut: Vec<u8>,
}

fn cut_apart(names: &[Vec<u8>], room: usize, locale: &Locale) -> Cuts {
    let mut rivals = Vec::new();
    for name in names {
        if width::without_escapes(name, locale) > room {
            let (differences, mut cut) = (Vec::new(), Vec::new());
            shorten::push_without_middle(&mut cut, name, room, locale);
            rivals.push(Rival {
                name,
                differences,
                cut,
            });
        }
    }
    for _ in 0..MOST_DIFFERENCES {
        rivals.sort_by(|one, other| one.cut.cmp(&other.cut));
        let groups = rivals.chunk_by_mut(|one, other| one.cut == other.cut);
        let mut confused = groups.filter(|group| group.len() > 1).peekable();
        if confused.peek().is_none() {
            break;
        }
        confused.for_each(|group| tell_apart(group, room, locale));
    }
    rivals.retain(|rival| !rival.differences.is_empty());
    rivals
        .into_iter()
        .map(|rival| (rival.name.to_vec(), rival.cut))
        .collect()
}

/// Makes names that are cut alike keep one more cluster that is not the same in all.
fn tell_apart(group: &mut [Rival<'_>], room: usize, locale: &Locale) {
    let first = shorten::clusters(group[0].name, locale);
    let first_difference = |rival: &Rival<'_>| {
        let clusters = shorten::clusters(rival.name, locale);
        let is_kept =
            |index| rival.differences.contains(&index) && group[0].differences.contains(&index);
        (0..clusters.len().max(first.len()))
            .find(|&index| clusters.get(index) != first.get(index) && !is_kept(index))
    };
    let Some(difference) = group.iter().filter_map(first_difference).min() else {
        return;
    };
    for rival in group {
        rival.differences.push(difference);
        let clusters = shorten::clusters(rival.name, locale);
        if let Some(cut) = cut_around(&clusters, &rival.differences, room, locale) {
            rival.cut = cut;
        }
    }
}

/// Keeps the `differences`, and then as much as fits of the extension, of the words around them,
/// and of both ends. `None` if not even the differences fit.
fn cut_around(
    clusters: &[Cluster<'_>],
    differences: &[usize],
    room: usize,
    locale: &Locale,
) -> Option<Vec<u8>> {
    let count = clusters.len();
    let mut cut = Cut::new(clusters, room, locale);
    // A name can end where a longer one goes on.
    let differences = differences.iter().map(|&index| index.min(count - 1));
    if !differences.clone().all(|index| cut.keep(index)) {
        return None;
    }
    cut.keep_run((count - shorten::extension_length(clusters)..count).rev());
    let is_in_word =
        |&index: &usize| !matches!(clusters[index].0, [byte] if !byte.is_ascii_alphanumeric());
    for index in differences {
        cut.keep_run((index..count).take(WORD_REACH).take_while(is_in_word));
        cut.keep_run((0..index).rev().take(WORD_REACH).take_while(is_in_word));
    }
    // As in the usual cut, the start gets twice the room of the end.
    let (mut start, mut end) = (0, count);
    while start < end {
        let is_start = start <= 2 * (count - end);
        if !cut.keep(if is_start { start } else { end - 1 }) {
            break;
        }
        (start, end) = if is_start {
            (start + 1, end)
        } else {
            (start, end - 1)
        };
    }
    Some(cut.text(locale))
}

/// The clusters that stay of a name. An ellipsis stands for each run of the others.
struct Cut<'c> {
    clusters: &'c [Cluster<'c>],
    is_kept: Vec<bool>,
    width: usize,
    room: usize,
    ellipsis_width: usize,
}

impl<'c> Cut<'c> {
    fn new(clusters: &'c [Cluster<'c>], room: usize, locale: &Locale) -> Self {
        let ellipsis_width = shorten::ellipsis_width(locale);
        Self {
            clusters,
            is_kept: vec![false; clusters.len()],
            width: ellipsis_width,
            room,
            ellipsis_width,
        }
    }

    /// Returns false if there is no room for the cluster.
    fn keep(&mut self, index: usize) -> bool {
        if !self.is_kept[index] {
            // The run that held the cluster gives way to one on each side that has any left.
            let is_run = |index: usize| usize::from(self.is_kept.get(index) == Some(&false));
            let runs = is_run(index.wrapping_sub(1)) + is_run(index + 1);
            let added = self.clusters[index].1 + runs * self.ellipsis_width;
            let width = self.width + added - self.ellipsis_width;
            if width <= self.room {
                (self.is_kept[index], self.width) = (true, width);
            }
        }
        self.is_kept[index]
    }

    fn keep_run(&mut self, mut indexes: impl Iterator<Item = usize>) {
        indexes.all(|index| self.keep(index));
    }

    fn text(&self, locale: &Locale) -> Vec<u8> {
        let mut text = Vec::new();
        for (index, (bytes, _)) in self.clusters.iter().enumerate() {
            if self.is_kept[index] {
                text.extend_from_slice(bytes);
            } else if index == 0 || self.is_kept[index - 1] {
                text.extend_from_slice(shorten::ellipsis(locale).as_bytes());
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::property::check;

    fn cut_all<T: AsRef<[u8]>>(names: &[T], room: usize, locale: &Locale) -> Vec<Vec<u8>> {
        let mut rivals = Rivals::new(names.iter().map(|name| name.as_ref().to_vec()).collect());
        let cut = |name: &T| {
            let mut out = Vec::new();
            rivals.push_cut(&mut out, name.as_ref(), room, locale);
            out
        };
        names.iter().map(cut).collect()
    }

    #[test]
    fn only_names_that_would_be_confused_keep_a_word_of_their_middle() {
        let names = [
            "quarterly-report-north-region-for-the-year-final.pdf",
            "quarterly-report-south-region-for-the-year-final.pdf",
            "quarterly-report-south-region-for-the-year-draft.pdf",
        ];
        let cuts = cut_all(&names, 24, &Locale::fixed(true)).join(&b' ');
        assert_eq!(
            str::from_utf8(&cuts),
            Ok("quarterly-r…north…al.pdf quarterly-r…south…al.pdf quarterly-report…aft.pdf")
        );
    }

    #[test]
    fn names_that_differ_in_a_few_words_stay_apart() {
        const WORDS: [&str; 7] = ["a", "ab", "2023", "2024", "north", "東京", "👍🏽"];
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (room, locale) = (random.usize(24..60), Locale::fixed(true));
            let mut name = |_| {
                let [one, two, three] = [(); 3].map(|_| random.choice(WORDS).unwrap());
                format!(
                    "the-same-long-start-{one}-of-a-name-{two}-that-goes-{three}-on-to-the-same-end.txt"
                )
            };
            let names = Vec::from_iter(BTreeSet::from_iter((0..20).map(&mut name)));
            let cuts = BTreeSet::from_iter(cut_all(&names, room, &locale));
            assert_eq!(cuts.len(), names.len(), "seed {seed}");
        }
    }

    #[test]
    fn any_names_are_cut_to_their_room() {
        check(
            2_000,
            "\0 \0 aaaaaaaaa b . / 語 \u{301} \u{200d} \x1b[1m",
            |input| {
                let (room, locale) = (3 + input.len() % 12, Locale::fixed(input.len() % 5 > 0));
                let names = input.split(|&byte| byte == 0);
                let names =
                    names.map(|middle| [b"the-same-start", middle, b"-the-same-end"].concat());
                let printable = |name: Vec<u8>| {
                    let mut text = Vec::new();
                    width::push_printable(&mut text, &name, &locale);
                    text
                };
                for cut in cut_all(&Vec::from_iter(names.map(printable)), room, &locale) {
                    assert!(width::without_escapes(&cut, &locale) <= room);
                }
            },
        );
    }
}
