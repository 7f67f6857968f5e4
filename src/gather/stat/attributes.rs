//! Reads all the extended attributes of a file, for `--extended`.

use bumpalo_herd::Member;
use rustix::io::Errno;

use super::acl::{Attributes, GREATEST_LENGTH};
use crate::entry::Attribute;
use crate::sys::file;

/// The kernel allocates a buffer as large as the caller's, so a small buffer is tried first.
const USUAL_LENGTH: usize = 1 << 10;

/// A file's extended attributes, sorted by name.
pub fn read<'l>(file: &dyn Attributes, arena: &Member<'l>) -> Result<&'l [Attribute<'l>], Errno> {
    let names = match fetch(arena, &|buffer| file.list(buffer)) {
        Err(Errno::NOTSUP | Errno::NOSYS) => return Ok(&[]),
        names => names?,
    };
    let mut attributes: Vec<Attribute<'l>> = Vec::new();
    for with_nul in names.split_inclusive(|&byte| byte == 0) {
        let Some(name) = with_nul.strip_suffix(b"\0") else {
            continue;
        };
        let value = fetch(arena, &|buffer| file.get(file::c_path(with_nul), buffer)).ok();
        let place = attributes.partition_point(|earlier| earlier.name < name);
        attributes.insert(place, Attribute { name, value });
    }
    Ok(arena.alloc_slice_copy(&attributes))
}

type Call<'a> = dyn Fn(&mut [u8]) -> Result<usize, Errno> + 'a;

/// Copies what `call` reads into the arena. Unlike the code for marks, this need not make GNU's
/// calls, so a long value costs one call less.
fn fetch<'l>(arena: &Member<'l>, call: &Call<'_>) -> Result<&'l [u8], Errno> {
    let attempt = |buffer: &mut [u8]| {
        let length = call(buffer)?;
        Ok(&*arena.alloc_slice_copy(buffer.get(..length).ok_or(Errno::RANGE)?))
    };
    match attempt(&mut [0; USUAL_LENGTH]) {
        Err(Errno::RANGE) => attempt(&mut vec![0; GREATEST_LENGTH]),
        result => result,
    }
}
