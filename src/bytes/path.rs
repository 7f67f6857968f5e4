//! Paths as bytes.

use std::borrow::Cow;

/// Appends a name to a directory's path, with one slash between them unless the path is empty.
pub fn push(path: &mut Vec<u8>, name: &[u8]) {
    if path.last().is_some_and(|&last| last != b'/') {
        path.push(b'/');
    }
    path.extend_from_slice(name);
}

/// The path of a subdirectory, as its heading shows it: the parent's trailing slashes become one.
pub fn join(directory: &[u8], name: &[u8]) -> Vec<u8> {
    let kept = directory
        .iter()
        .rposition(|&byte| byte != b'/')
        .map_or(directory.len().min(1), |last| last + 1);
    let mut path = Vec::with_capacity(kept + 1 + name.len());
    path.extend_from_slice(&directory[..kept]);
    push(&mut path, name);
    path
}

/// Appends the path by which an entry is looked up and named in errors. `.` is left out.
pub fn push_entry(path: &mut Vec<u8>, directory: &[u8], name: &[u8]) {
    if directory != b"." {
        path.extend_from_slice(directory);
    }
    push(path, name);
}

/// What comes before the last slash (`/` for the root's entries, else maybe nothing), and what
/// after.
pub fn split(path: &[u8]) -> (&[u8], &[u8]) {
    match path.iter().rposition(|&byte| byte == b'/') {
        Some(slash) => (&path[..slash.max(1)], &path[slash + 1..]),
        None => (b"", path),
    }
}

/// The rest of `path` if it is `ancestor` or lies below it. An empty ancestor holds everything.
pub fn below<'a>(ancestor: &[u8], path: &'a [u8]) -> Option<&'a [u8]> {
    match path.strip_prefix(ancestor)? {
        rest if rest.is_empty() || matches!(ancestor, b"" | b"/") => Some(rest),
        rest => rest.strip_prefix(b"/"),
    }
}

/// The path that `cd` makes of `given` in the absolute directory `start`: a `..` takes a name away.
pub fn resolve_lexically(start: &[u8], given: &[u8]) -> Vec<u8> {
    let start = if given.starts_with(b"/") { b"" } else { start };
    let mut path = b"/".to_vec();
    for name in [start, given]
        .into_iter()
        .flat_map(|part| part.split(|&byte| byte == b'/'))
    {
        match name {
            b"" | b"." => {}
            b".." => path.truncate(split(&path).0.len()),
            _ => push(&mut path, name),
        }
    }
    path
}

/// The same path, in a form that no program takes for an option.
pub fn guard_dash(path: &[u8]) -> Cow<'_, [u8]> {
    match path {
        [b'-', ..] => Cow::Owned([b"./", path].concat()),
        _ => Cow::Borrowed(path),
    }
}

pub fn is_dot_or_dot_dot(name: &[u8]) -> bool {
    matches!(name, b"." | b"..")
}

pub fn count_components(path: &[u8]) -> usize {
    path.split(|&byte| byte == b'/')
        .filter(|name| !name.is_empty())
        .count()
}
