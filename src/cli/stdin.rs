//! The standard input, for `--stdin` and `--from-paths`.

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, read};
use rustix::stdio::stdin;

use super::mistake::Mistake;
use crate::sys::errno;

/// The default capacity of a pipe.
const READ_SIZE: usize = 64 << 10;
/// The kernel's limit on the length of one argument.
const LONGEST_NAME: usize = 128 << 10;
/// The limit on input, enough for ten million typical paths.
const LARGEST_INPUT: usize = 1 << 30;

/// A NUL always ends a name, since no name can hold one.
fn ends_name(byte: u8, only_zero_ends: bool) -> bool {
    byte == 0 || (byte == b'\n' && !only_zero_ends)
}

/// Splits the input into names, and skips empty ones.
pub fn names(input: &'static [u8], only_zero_ends: bool) -> impl Iterator<Item = &'static [u8]> {
    let names = input.split(move |&byte| ends_name(byte, only_zero_ends));
    names.filter(|name| !name.is_empty())
}

/// Reads the input to its end. Fails as soon as a name or the whole input is too long.
pub fn read_all(only_zero_ends: bool) -> Result<&'static [u8], Mistake> {
    let mut input = Vec::new();
    let (mut checked, mut name_start) = (0, 0);
    loop {
        for (index, &byte) in input.iter().enumerate().skip(checked) {
            if ends_name(byte, only_zero_ends) {
                name_start = index + 1;
            } else if index - name_start >= LONGEST_NAME {
                let end: &[u8] = if only_zero_ends {
                    b"a NUL"
                } else {
                    b"a newline"
                };
                return Err(Mistake::plain(&[
                    b"standard input has a name of over 128 KiB; end each with ",
                    end,
                ]));
            }
        }
        checked = input.len();
        if checked > LARGEST_INPUT {
            return Err(Mistake::plain(&[b"standard input is larger than 1 GiB"]));
        }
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
