//! `--from-paths`: builds trees from the paths that another program printed.

use std::collections::BTreeMap;

use rustix::process::getcwd;

use super::mistake::Mistake;
use super::stdin;
use crate::bytes::path;
use crate::sys::file;
use crate::text::ls_colors;
use crate::text::path_set::PathSet;

/// The root of each tree, and the paths below it. Mostly there is one root, which is `.`. A path
/// that is not on the disk keeps its final slash, which alone shows that it is a directory.
pub fn read(
    operands: &[&'static [u8]],
    is_nul_separated: bool,
    is_on_disk: bool,
) -> Result<Vec<(&'static [u8], PathSet)>, Mistake> {
    let input = stdin::read_all(is_nul_separated)?;
    if matches!(input, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Err(Mistake::plain(&[
            b"standard input is in UTF-16; convert it with iconv -f UTF-16",
        ]));
    }
    let input = input.strip_prefix(b"\xef\xbb\xbf").unwrap_or(input);
    let lines = stdin::names(input, is_nul_separated).map(|line| {
        if is_nul_separated {
            line
        } else {
            path_in(line, is_on_disk)
        }
    });
    let here = is_on_disk
        .then(|| getcwd(Vec::new()).ok())
        .flatten()
        .map(|here| here.into_bytes());
    let mut trees: BTreeMap<&[u8], Vec<&[u8]>> = BTreeMap::new();
    for given in lines
        .chain(operands.iter().copied())
        .filter(|path| !path.is_empty())
    {
        let (root, below) = split_at_root(tidy(given), here.as_deref());
        let paths = trees.entry(root).or_default();
        paths.push(below);
        if !is_on_disk && !below.is_empty() && given.ends_with(b"/") {
            paths.push([below, b"/"].concat().leak());
        }
    }
    let finish = |(root, paths)| match is_on_disk {
        true => lower_root(root, PathSet::new(paths)),
        false => (root, PathSet::new(paths)),
    };
    Ok(trees.into_iter().map(finish).collect())
}

/// Unquotes a line. Git puts a name with unusual bytes or a space in quotes, with C's escapes.
fn path_in(line: &'static [u8], is_on_disk: bool) -> &'static [u8] {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let mut plain = Vec::new();
    match line {
        [b'"', quoted @ ..] if line.ends_with(b"\"") && !(is_on_disk && file::exists(line)) => {
            // LS_COLORS has the same escapes plus the caret, so carets are escaped first.
            let guarded = quoted
                .split(|&byte| byte == b'^')
                .collect::<Vec<_>>()
                .join(&br"\^"[..]);
            match ls_colors::decode(&mut &guarded[..], b'"', &mut plain) {
                Some(_) if !plain.contains(&0) => plain.leak(),
                _ => line,
            }
        }
        _ => line,
    }
}

/// Removes `.` and empty components from a path.
fn tidy(given: &'static [u8]) -> &'static [u8] {
    let given = given
        .strip_prefix(b"./")
        .filter(|rest| !rest.starts_with(b"/"))
        .unwrap_or(given);
    let (start, rest) = given.split_at(usize::from(given.starts_with(b"/")));
    let names = rest.split(|&byte| byte == b'/');
    let is_name = |name: &&[u8]| !matches!(*name, b"" | b".");
    if names.clone().all(|name| is_name(&name)) {
        return given;
    }
    [
        start,
        &names.filter(is_name).collect::<Vec<_>>().join(&b'/'),
    ]
    .concat()
    .leak()
}

/// Splits a path into its root and the rest. `..` cannot be a row, so the root ends at the last
/// `..`.
fn split_at_root(tidy: &'static [u8], here: Option<&[u8]>) -> (&'static [u8], &'static [u8]) {
    let inside = here
        .filter(|_| tidy.starts_with(b"/"))
        .and_then(|here| path::below(here, tidy));
    let whole = inside.unwrap_or(tidy);
    let mut above = whole;
    while !matches!(above, b"" | b"/") && path::split(above).1 != b".." {
        above = path::split(above).0;
    }
    (
        if above.is_empty() { b"." } else { above },
        path::below(above, whole).unwrap_or_default(),
    )
}

/// Moves the root of absolute paths down to the deepest directory that holds them all.
fn lower_root(root: &'static [u8], mut paths: PathSet) -> (&'static [u8], PathSet) {
    let mut lowered = root.to_vec();
    while root == b"/"
        && let [only] = paths.names().take(2).collect::<Vec<_>>()[..]
        && !paths.has(only)
        && !paths.has(b"")
        && file::exists(&path::join(&lowered, &[only, b"/"].concat()))
    {
        path::push(&mut lowered, only);
        paths = paths.below(only);
    }
    (lowered.leak(), paths)
}
