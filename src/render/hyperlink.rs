//! OSC 8 sequences, which make a name a link to its file.

use crate::bytes::number;

const START: &[u8] = b"\x1b]8;;";
const END: &[u8] = b"\x1b\\";

pub struct Linker {
    /// `file://` and the host's name.
    origin: Vec<u8>,
}

impl Linker {
    pub fn new() -> Self {
        let mut origin = b"file://".to_vec();
        push_encoded(&mut origin, rustix::system::uname().nodename().to_bytes());
        Self { origin }
    }

    /// Appends `text` as a link to the absolute path that is `directory`, then `name` if there is
    /// one.
    pub fn push(&self, out: &mut Vec<u8>, [directory, name]: [&[u8]; 2], text: &[u8]) {
        out.extend_from_slice(START);
        out.extend_from_slice(&self.origin);
        push_encoded(out, directory);
        if !name.is_empty() && directory != b"/" {
            out.push(b'/');
        }
        push_encoded(out, name);
        for part in [END, text, START, END] {
            out.extend_from_slice(part);
        }
    }
}

fn push_encoded(out: &mut Vec<u8>, path: &[u8]) {
    for &byte in path {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            out.push(byte);
        } else {
            out.push(b'%');
            number::push_bits(out, byte.into(), 4, 2);
        }
    }
}
