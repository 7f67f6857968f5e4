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
fn ends_name(byte: u8, is_nul_separated: bool) -> bool {
    byte == 0 || (byte == b'\n' && !is_nul_separated)
}

/// Splits the input into names, and skips empty ones.
pub fn names(input: &'static [u8], is_nul_separated: bool) -> impl Iterator<Item = &'static [u8]> {
    let names = input.split(move |&byte| ends_name(byte, is_nul_separated));
    names.filter(|name| !name.is_empty())
}

/// The names read so far, each with its terminator.
#[derive(Default)]
struct Input {
    bytes: Vec<u8>,
    /// Where the unfinished name starts in `bytes`.
    name_start: usize,
    /// The number of bytes read, including those of empty names.
    total: usize,
}

impl Input {
    /// Appends a chunk. Empty names are dropped, so that endless terminators take no memory.
    fn push(&mut self, chunk: &[u8], is_nul_separated: bool) -> Result<(), Mistake> {
        for piece in chunk.split_inclusive(|&byte| ends_name(byte, is_nul_separated)) {
            let is_finished = (piece.last()).is_some_and(|&byte| ends_name(byte, is_nul_separated));
            let length =
                self.bytes.len() - self.name_start + piece.len() - usize::from(is_finished);
            if length > LONGEST_NAME {
                let end: &[u8] = if is_nul_separated {
                    b"a NUL"
                } else {
                    b"a newline"
                };
                return Err(Mistake::plain(&[
                    b"standard input has a name of over 128 KiB; end each with ",
                    end,
                ]));
            }
            if length > 0 {
                self.bytes.extend_from_slice(piece);
            }
            if is_finished {
                self.name_start = self.bytes.len();
            }
        }
        self.total += chunk.len();
        if self.total > LARGEST_INPUT {
            return Err(Mistake::plain(&[b"standard input is larger than 1 GiB"]));
        }
        Ok(())
    }
}

/// Reads the input to its end. Fails as soon as a name or the whole input is too long.
pub fn read_all(is_nul_separated: bool) -> Result<&'static [u8], Mistake> {
    let mut input = Input::default();
    let mut chunk = Vec::with_capacity(READ_SIZE);
    loop {
        chunk.clear();
        match read(stdin(), spare_capacity(&mut chunk)) {
            Ok(0) => break,
            Ok(_) => input.push(&chunk, is_nul_separated)?,
            Err(Errno::INTR) => {}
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
    Ok(input.bytes.leak())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_names_take_no_memory_but_count_towards_the_limit() {
        let mut input = Input::default();
        for chunk in [&b"\0a"[..], b"b", &[0; READ_SIZE], b"\0c\0\0d"] {
            assert!(input.push(chunk, true).is_ok());
        }
        assert_eq!(input.bytes, b"ab\0c\0d");
        input.total = LARGEST_INPUT - 2;
        assert!(input.push(b"\0\0", true).is_ok());
        assert!(input.push(b"\0", true).is_err());
    }
}
