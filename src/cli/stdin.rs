//! `--stdin`: operands from the standard input.

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, read};
use rustix::stdio::stdin;

use super::mistake::Mistake;
use crate::sys::errno;

/// A pipe holds this much.
const READ_SIZE: usize = 64 << 10;

/// No name can hold a NUL, so that ends one in either case. Empty names are skipped.
pub fn push_operands(
    operands: &mut Vec<&'static [u8]>,
    only_zero_ends: bool,
) -> Result<(), Mistake> {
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
    let input: &[u8] = input.leak();
    let names = input.split(|&byte| byte == 0 || (byte == b'\n' && !only_zero_ends));
    operands.extend(names.filter(|name| !name.is_empty()));
    Ok(())
}
