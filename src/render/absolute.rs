//! `--absolute`: full paths in place of names.

use std::borrow::Cow;

use crate::bytes::path;
use crate::config::{Absolute, Names};
use crate::entry::{Entry, Listing};

pub fn path_of(how: &Absolute, listing: &Listing<'_>, entry: &Entry<'_>) -> Vec<u8> {
    let inside = |directory: &[u8]| {
        let mut path = directory.to_vec();
        path::push(&mut path, entry.name);
        path
    };
    match how {
        Absolute::From(start) => resolve_dots(start, &inside(listing.path)),
        Absolute::Resolved => match entry.extras().and_then(|extras| extras.real_path) {
            Some(own) => own.to_vec(),
            None => inside(listing.real_path.unwrap_or(listing.path)),
        },
    }
}

/// Joins a path to `start`, which is free of links. A `..` after any other name has to stay,
/// because that name may be a link.
fn resolve_dots(start: &[u8], given: &[u8]) -> Vec<u8> {
    let mut path = if given.starts_with(b"/") { b"/" } else { start }.to_vec();
    let mut is_real = true;
    for name in given.split(|&byte| byte == b'/') {
        match name {
            b"" | b"." => {}
            b".." if is_real => path.truncate(path::split(&path).0.len()),
            _ => {
                path::push(&mut path, name);
                is_real = false;
            }
        }
    }
    path
}

/// The entries as they are shown. With `--absolute`, or where a name gets `./`, they are copies,
/// whose names are kept in `paths`. Behind a branch of a tree, a name is not a path.
pub fn shown<'a>(
    names: &Names,
    listing: &Listing<'_>,
    entries: &'a [Entry<'a>],
    is_behind_branch: bool,
    paths: &'a mut Vec<u8>,
) -> Cow<'a, [Entry<'a>]> {
    let has_dash = || entries.iter().any(|entry| entry.name.starts_with(b"-"));
    if names.absolute.is_none() && (is_behind_branch || !names.guards_dashes || !has_dash()) {
        return Cow::Borrowed(entries);
    }
    for entry in entries {
        match &names.absolute {
            Some(how) => paths.extend(path_of(how, listing, entry)),
            None => paths.extend_from_slice(&path::guard_dash(entry.name)),
        }
        paths.push(0);
    }
    let paths = paths.split(|&byte| byte == 0);
    entries
        .iter()
        .zip(paths)
        .map(|(entry, name)| Entry { name, ..*entry })
        .collect()
}
