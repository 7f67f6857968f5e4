//! The nearest option or value to one that is mistyped.

use super::option::{Action, Opt};
use super::words::{WHEN_WORDS, synonyms};
use super::{aliases, help, table};

/// Names from other programs that are too far from ours to be found by spelling.
const FOREIGN: &[(&str, &str)] = &[
    ("nouser", "owner='?'"),
    ("nogroup", "owner=':?'"),
    ("maxdepth", "depth=N"),
    ("mindepth", "depth=N.."),
    ("min-depth", "depth=N.."),
    ("iname", "name=GLOBS"),
    ("null", "print0"),
    ("exec", "print0 | xargs -0r COMMAND"),
    ("delete", "print0 | xargs -0r rm"),
    ("changed-before", "older=TIME"),
    ("dirsfirst", "group-dirs=first"),
    ("du", "total-size"),
    ("filelimit", "limit=N"),
    ("hidden", "all"),
    ("max-depth", "depth=N"),
    ("changed-within", "newer=TIME"),
];
/// The longest word that is compared. No valid word is longer, and edit distance is slow on long
/// ones.
const LONGEST_WORD: usize = 64;

pub fn nearest_option(name: &[u8]) -> Option<Vec<u8>> {
    let foreign = FOREIGN.iter().find(|(theirs, _)| theirs.as_bytes() == name);
    let names = table::all()
        .chain(aliases::OPTIONS)
        .map(|option| option.long.as_bytes());
    let ours = foreign
        .map(|(_, ours)| ours.as_bytes())
        .or_else(|| nearest(name, &names.collect::<Vec<_>>()))?;
    Some([b"--", ours].concat())
}

/// The option with each word of its value corrected, if every word can be.
pub fn nearest_value(option: &Opt, value: &[u8]) -> Option<Vec<u8>> {
    let words = match option.action {
        Action::When(_) => WHEN_WORDS.iter().copied().flat_map(synonyms).collect(),
        Action::OptionalValue("always", ..) => {
            option.examples.iter().map(|word| word.as_bytes()).collect()
        }
        _ => help::all_values(option),
    };
    let mend = |item: &[u8]| {
        let (sign, word) = item.split_at(usize::from(matches!(item, [b'+' | b'-', ..])));
        Some([sign, nearest(word, &words)?].concat())
    };
    let items: Option<Vec<_>> = value.split(|&byte| byte == b',').map(mend).collect();
    let mended = items?.join(&b',');
    (mended != value).then(|| [b"--", option.long.as_bytes(), b"=", &mended].concat())
}

fn nearest<'w>(typed: &[u8], words: &[&'w [u8]]) -> Option<&'w [u8]> {
    let typed = str::from_utf8(typed)
        .ok()
        .filter(|typed| typed.len() <= LONGEST_WORD)?;
    let distance = |word: &&'w [u8]| {
        Some((
            strsim::osa_distance(typed, str::from_utf8(word).ok()?),
            *word,
        ))
    };
    let (distance, word) = words
        .iter()
        .filter_map(distance)
        .min_by_key(|(distance, _)| *distance)?;
    (distance <= typed.len().div_ceil(4) && !word.is_empty()).then_some(word)
}
