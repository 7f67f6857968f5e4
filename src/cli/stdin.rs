//! The standard input, for `--stdin` and `--from-paths`.

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, read};
use rustix::stdio::stdin;

use super::mistake::Mistake;
use crate::sys::errno;

/// A pipe holds this much.
const READ_SIZE: usize = 64 << 10;

/// No name can hold a NUL, so that ends one in either case. Empty names are skipped.
pub fn names(input: &'static [u8], only_zero_ends: bool) -> impl Iterator<Item = &'static [u8]> {
    let names = input.split(move |&byte| byte == 0 || (byte == b'\n' && !only_zero_ends));
    names.filter(|name| !name.is_empty())
}

pub fn read_all() -> Result<&'static [u8], Mistake> {
    let mut input = Vec::new();
    loop {
        input.reserve(READ_SIZE);
        match read(stdin(), spare_capacity(&mut input)) {
            Ok(0) => break,
            Ok(_) | Err(Errno::INTR) => {}
            // Another program left the stream non-blocking. The next read reports any real error.
            Err(Errno::AGAIN) => drop(poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], None)),
            Err(error) => {
                return Err(Mistake::plain(&[
                    b"cannot read standard input: ",
                    &errno::wording(error),
                ]));
            }
        }
    }
    Ok(input.leak())
}
