//! Expands the alternatives of a pattern: `{a,b}` and `a|b`.

/// How many patterns the braces of one value may add.
pub const MOST_EXPANSIONS: usize = 1024;
/// How many bytes the braces of all values together may add.
pub const MOST_EXPANDED_BYTES: usize = 1 << 20;

/// The braces of a value give more than a limit allows.
#[derive(Debug)]
pub enum TooLarge {
    Alternatives,
    Bytes,
}

/// Whether a value looks like a list with commas, which only braces make of it.
pub fn has_bare_comma(text: &[u8]) -> bool {
    !text.contains(&b'{') && signs(text).any(|(_, sign)| sign == b',')
}

/// The patterns that `text` stands for. `expanded` counts the bytes that braces have added to all
/// values so far.
pub fn expand(text: &'static [u8], expanded: &mut usize) -> Result<Vec<&'static [u8]>, TooLarge> {
    let mut unfinished = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    let has_pairs = first_group(text).is_some();
    for (place, sign) in signs(text).chain([(text.len(), b'|')]) {
        match sign {
            b'{' => depth += usize::from(has_pairs),
            b'}' => depth = depth.saturating_sub(1),
            b'|' if depth == 0 || place == text.len() => {
                unfinished.push(&text[start..place]);
                start = place + 1;
            }
            _ => {}
        }
    }
    let most = unfinished.len() + MOST_EXPANSIONS;
    let mut finished = Vec::new();
    while let Some(pattern) = unfinished.pop() {
        let group @ [open, .., close] = &first_group(pattern).unwrap_or_default()[..] else {
            finished.push(pattern);
            continue;
        };
        if finished.len() + unfinished.len() + group.len() - 1 > most {
            return Err(TooLarge::Alternatives);
        }
        *expanded += (group.len() - 1) * (pattern.len() - (close - open)) + (close - open);
        if *expanded > MOST_EXPANDED_BYTES {
            return Err(TooLarge::Bytes);
        }
        let variant = |ends: &[usize]| {
            &*[
                &pattern[..*open],
                &pattern[ends[0] + 1..ends[1]],
                &pattern[close + 1..],
            ]
            .concat()
            .leak()
        };
        unfinished.extend(group.windows(2).map(variant));
    }
    Ok(finished)
}

/// The places of the first outermost pair of braces that holds a choice, and of its separators.
fn first_group(text: &[u8]) -> Option<Vec<usize>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut first: Option<Vec<usize>> = None;
    for (place, sign) in signs(text) {
        if sign == b'{' {
            open.push(Vec::new());
        }
        let Some(group) = open.last_mut() else {
            continue;
        };
        group.push(place);
        if let Some(group) = open.pop_if(|_| sign == b'}')
            && group.len() > 2
            && first.as_ref().is_none_or(|first| group[0] < first[0])
        {
            first = Some(group);
        }
    }
    first
}

/// The braces, commas and bars that are neither escaped nor in a set, each after its place.
fn signs(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let last_bracket = text.iter().rposition(|&byte| byte == b']').unwrap_or(0);
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let (place, byte) = (next, *text.get(next)?);
            next += 1;
            match byte {
                b'\\' => next += 1,
                // The first member can be a `]`.
                b'[' if last_bracket > next => {
                    next += 2 + text[next + 1..].iter().position(|&byte| byte == b']')?
                }
                b'{' | b'}' | b',' | b'|' => return Some((place, byte)),
                _ => {}
            }
        }
    })
}
