//! Puts a row's label together with the directory of its listing: as a path, or as `--absolute` asks.

use crate::bytes::path;
use crate::config::{Absolute, Names};
use crate::entry::Listing;
use crate::row::{Row, Subject};

#[derive(Clone)]
pub struct Labels<'a> {
    style: &'a Names,
    keeps_directory: bool,
    directory: Vec<u8>,
    real_directory: Option<Vec<u8>>,
    /// `absolute` and `protects_leading_dash` are set by [`Labels::enter`], before which a label is shown
    /// as it is.
    absolute: Option<&'a Absolute>,
    protects_leading_dash: bool,
}

impl<'a> Labels<'a> {
    /// `gives_paths` says that [`Labels::push_path`] will be called.
    pub fn new(style: &'a Names, gives_paths: bool) -> Self {
        Self {
            style,
            keeps_directory: gives_paths || style.absolute.is_some() || style.hyperlinks,
            directory: Vec::new(),
            real_directory: None,
            absolute: None,
            protects_leading_dash: false,
        }
    }

    /// Prepares for the rows of `listing`. After a tree's branch a name is not a path, so a leading
    /// dash needs no guard.
    pub fn enter(&mut self, listing: &Listing<'_>, is_behind_branch: bool) {
        self.absolute = self.style.absolute.as_ref();
        self.protects_leading_dash = self.style.protects_leading_dash && !is_behind_branch;
        if self.keeps_directory {
            listing.path.bytes()[..].clone_into(&mut self.directory);
            self.real_directory = listing.real_path().map(Vec::from);
        }
    }

    /// The two parts of a row's displayed label, if joining them is all that it takes.
    #[inline(always)]
    pub fn plain_parts<'r>(&self, row: &Row<'r>) -> Option<[&'r [u8]; 2]> {
        let prefix = row.label.prefix.map_or(&[][..], |prefix| prefix.path);
        let has_dash = || prefix.first().or(row.label.name.first()) == Some(&b'-');
        (self.absolute.is_none() && !(self.protects_leading_dash && has_dash()))
            .then_some([prefix, row.label.name])
    }

    /// A row's displayed label, which is built in `buffer` if need be.
    #[inline]
    pub fn text<'b>(&self, row: &Row<'b>, buffer: &'b mut Vec<u8>) -> &'b [u8] {
        if self.plain_parts(row).is_some() {
            return row.label.text(buffer);
        }
        buffer.clear();
        match self.absolute {
            Some(_) => self.push_path(buffer, row),
            None => {
                buffer.extend_from_slice(b"./");
                push_label(buffer, row);
            }
        }
        buffer
    }

    /// Appends a path that opens the row's file from the working directory, to an empty buffer.
    pub fn push_path(&self, out: &mut Vec<u8>, row: &Row<'_>) {
        if let (Some(Absolute::Resolved), Some([directory, name])) =
            (self.absolute, self.real_path(row))
        {
            out.extend_from_slice(directory);
            if !name.is_empty() {
                path::push(out, name);
            }
            return;
        }
        out.extend_from_slice(&self.directory);
        path::push(out, b"");
        push_label(out, row);
        if let Some(Absolute::From(start)) = self.absolute {
            *out = resolve_dots(start, out);
        } else if out.starts_with(b"-") {
            out.splice(..0, *b"./");
        }
    }

    /// The row's path without links, as a directory and a name that may be empty.
    pub fn real_path<'b>(&'b self, row: &Row<'b>) -> Option<[&'b [u8]; 2]> {
        if let Subject::File(entry) = row.subject
            && let Some(own) = entry.extras().and_then(|extras| extras.real_path)
        {
            return Some([own, b""]);
        }
        let directory = match row.label.prefix {
            Some(prefix) => prefix.real_path?,
            None => self.real_directory.as_ref()?,
        };
        Some([directory, row.label.name])
    }
}

fn push_label(out: &mut Vec<u8>, row: &Row<'_>) {
    out.extend_from_slice(row.label.prefix.map_or(&[], |prefix| prefix.path));
    out.extend_from_slice(row.label.name);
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
