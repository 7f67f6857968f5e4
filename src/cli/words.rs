//! Values that are one of a few words, each of which may be abbreviated.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Always,
    Never,
    Auto,
}

pub const WHEN_WORDS: &[&str] = &["always yes force", "never no none", "auto tty if-tty"];
pub const WHENS: [When; 3] = [When::Always, When::Never, When::Auto];

/// A word and its synonyms.
pub fn synonyms(group: &'static str) -> impl Iterator<Item = &'static [u8]> {
    group.as_bytes().split(|&byte| byte == b' ')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMatch {
    Unknown,
    Ambiguous,
}

/// The index of the group that has `given` as a word, or that alone has a word starting with it.
pub fn match_word(given: &[u8], groups: &[&'static str]) -> Result<usize, NoMatch> {
    if let Some(exact) = groups
        .iter()
        .position(|group| synonyms(group).any(|word| word == given))
    {
        return Ok(exact);
    }
    let mut candidates = (0..groups.len())
        .filter(|&index| synonyms(groups[index]).any(|word| word.starts_with(given)));
    match (candidates.next(), candidates.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(NoMatch::Unknown),
        _ => Err(NoMatch::Ambiguous),
    }
}
