//! Compares some paths in two of git's trees. It reads only the subtrees that differ and hold one
//! of the paths.

use std::collections::BTreeSet;

use super::objects::Objects;
use crate::bytes::{number, path};
use crate::git::command::Failure;

/// Paths from the top of the work tree, for which the empty one stands.
pub type Paths = BTreeSet<Vec<u8>>;

const DIRECTORY: u32 = 0o040_000;
const REGULAR_FILE: u32 = 0o100_000;
const TYPE_BITS: u32 = 0o170_000;
const EXECUTABLE: u32 = 0o100;

#[derive(PartialEq)]
struct Entry<'t> {
    name: &'t [u8],
    /// The bits of the mode that git compares.
    mode: u32,
    hash: &'t [u8],
}

/// Takes from `paths` those that differ between two trees. The first tree has all of the paths.
pub fn take_changed(
    objects: &mut Objects,
    trees: [Vec<u8>; 2],
    paths: &mut Paths,
) -> Result<Paths, Failure> {
    let mut changed = Paths::new();
    let mut pending = Vec::from_iter((trees[0] != trees[1]).then(|| (Vec::new(), trees)));
    while let Some((directory, trees)) = pending.pop() {
        if paths.contains(&directory) && differ_in_a_file(objects, &trees)? {
            changed.extend(paths.take(&directory));
        }
        if below(paths, &directory).next().is_none() {
            continue;
        }
        let contents = objects.trees(&trees)?;
        let [new, old] = parse_both(&contents, &trees)?;
        for (entry, before) in differences(&new, &old) {
            let path = path::join(&directory, entry.name);
            match before {
                Some(before) if entry.mode == DIRECTORY => {
                    pending.push((path, [hex(entry.hash), hex(before.hash)]));
                }
                _ => {
                    let inside: Vec<_> = below(paths, &path).cloned().collect();
                    let all = inside.iter().chain([&path]);
                    changed.extend(all.filter_map(|path| paths.take(path)));
                }
            }
        }
    }
    Ok(changed)
}

/// Trees with different hashes are still the same to `git log` if they differ only in empty subtrees.
fn differ_in_a_file(objects: &mut Objects, trees: &[Vec<u8>; 2]) -> Result<bool, Failure> {
    // A subtree that only one side has is paired with itself, and then compared with nothing.
    let mut pending = vec![trees.clone()];
    while let Some(trees) = pending.pop() {
        let contents = objects.trees(&trees)?;
        let [new, mut old] = parse_both(&contents, &trees)?;
        if trees[0] == trees[1] {
            old.clear();
        }
        let removed = differences(&old, &new).filter(|(_, after)| after.is_none());
        for (entry, other) in differences(&new, &old).chain(removed) {
            if entry.mode != DIRECTORY {
                return Ok(true);
            }
            pending.push([hex(entry.hash), hex(other.unwrap_or(entry).hash)]);
        }
    }
    Ok(false)
}

fn below<'p>(paths: &'p Paths, directory: &[u8]) -> impl Iterator<Item = &'p Vec<u8>> {
    let prefix = path::join(directory, b"");
    paths
        .range(prefix.clone()..)
        .take_while(move |path| path.starts_with(&prefix))
}

/// The entries of `new` that are not the same in `old`. Each comes with the old entry of its name,
/// if both are directories or neither is.
fn differences<'e, 't>(
    new: &'e [Entry<'t>],
    old: &'e [Entry<'t>],
) -> impl Iterator<Item = (&'e Entry<'t>, Option<&'e Entry<'t>>)> {
    let mut old = old.iter().peekable();
    new.iter().filter_map(move |entry| {
        if old.next_if_eq(&entry).is_some() {
            return None;
        }
        while old.next_if(|old| old.key().lt(entry.key())).is_some() {}
        let before = old.next_if(|old| old.key().eq(entry.key()));
        (before != Some(entry)).then_some((entry, before))
    })
}

impl Entry<'_> {
    /// A tree is sorted as if the name of each directory ended with a slash.
    fn key(&self) -> impl Iterator<Item = &u8> {
        let slash = (self.mode == DIRECTORY).then_some(&b'/');
        self.name.iter().chain(slash)
    }
}

fn parse_both<'t>(
    contents: &'t [Vec<u8>; 2],
    hashes: &[Vec<u8>; 2],
) -> Result<[Vec<Entry<'t>>; 2], Failure> {
    let [new, old] = contents
        .each_ref()
        .map(|tree| parse(tree, hashes[0].len() / 2));
    Ok(new.zip(old).ok_or_else(Failure::malformed_output)?.into())
}

/// Each entry is an octal mode, a space, a name, a NUL, and a binary hash.
fn parse(mut tree: &[u8], hash_length: usize) -> Option<Vec<Entry<'_>>> {
    let mut entries = Vec::new();
    while !tree.is_empty() {
        let mut mode = 0u32;
        while let Some(digit) = number::take_digit(&mut tree, 8) {
            mode = mode.checked_mul(8)? | digit;
        }
        tree = tree.strip_prefix(b" ")?;
        let name = tree.split_off(..tree.iter().position(|&byte| byte == 0)?)?;
        let hash = &tree.split_off(..=hash_length)?[1..];
        let mode = match mode & TYPE_BITS {
            REGULAR_FILE => mode & (TYPE_BITS | EXECUTABLE),
            kind => kind,
        };
        entries.push(Entry { name, mode, hash });
    }
    Some(entries)
}

fn hex(hash: &[u8]) -> Vec<u8> {
    let mut digits = Vec::new();
    for &byte in hash {
        number::push_bits(&mut digits, byte.into(), 4, 2);
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::{check, halves};

    fn names_that_differ(new: &[u8], old: &[u8]) -> Option<Vec<Vec<u8>>> {
        let (new, old) = (parse(new, 1)?, parse(old, 1)?);
        let names = differences(&new, &old).map(|(entry, _)| entry.name.to_vec());
        Some(names.collect())
    }

    #[test]
    fn entries_differ_in_their_hash_their_type_or_the_owner_s_right_to_execute() {
        let old =
            b"100644 a\0x100644 b\0x100644 c\0x100664 d\0x100644 e\0x100644 e.c\0x040000 f\0x";
        let new = b"100644 b\0y100755 c\0x100644 d\0x100644 e.c\0x40000 e\0x40000 f\0x120000 g\0x";
        let names = names_that_differ(new, old).unwrap();
        assert_eq!(names.concat(), b"bceg");
    }

    #[test]
    fn any_bytes_are_refused_or_equal_themselves() {
        check(5_000, "100644 40000 77777777777 \x20 \0 a / x", |input| {
            let (tree, _) = halves(input);
            for tree in [input, tree, &[b"40000 ", input].concat()] {
                assert!(names_that_differ(tree, tree).is_none_or(|names| names.is_empty()));
            }
        });
    }
}
