//! What git prints about one commit.

use crate::bytes::number;
use crate::entry::{Commit, Timestamp};
use crate::git::Request;
use crate::git::command::Failure;
use crate::git::stream::Stream;

pub struct Header {
    pub hash: Vec<u8>,
    pub tree: Vec<u8>,
    pub parents: Vec<Vec<u8>>,
    pub time: Timestamp,
    shown_hash: Vec<u8>,
    author: Vec<u8>,
    subject: Vec<u8>,
}

/// The options that make git print a header as three fields, each ended by a NUL. Converted text
/// can hold a newline.
pub fn options(request: Request) -> Vec<u8> {
    // Short hashes take git longer.
    let shown_hash: &[u8] = if request.abbreviates { b"%h" } else { b"%H" };
    [
        b"-z --no-show-signature --no-notes --no-color --abbrev --format=tformat:%H%n%T%n%P%n%ct%n",
        shown_hash,
        b"%x00%aN%x00%s --encoding=",
        request.encoding.unwrap_or(b"UTF-8"),
    ]
    .concat()
}

impl Header {
    /// Takes the first field, and reads the others from `stream`.
    pub fn read(first: &[u8], stream: &mut Stream) -> Result<Self, Failure> {
        let lines: Vec<_> = first.split(|&byte| byte == b'\n').collect();
        let [hash, tree, parents, time, shown_hash] = lines[..] else {
            return Err(Failure::malformed_output());
        };
        let parents = parents.split(|&byte| byte == b' ');
        let parents: Vec<_> = parents.filter(|parent| !parent.is_empty()).collect();
        // Hashes go back to git as requests.
        let is_hash = |word: &&[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_hexdigit);
        if ![hash, tree].iter().chain(&parents).all(is_hash) {
            return Err(Failure::malformed_output());
        }
        let seconds =
            number::read_digits(time, 10).and_then(|(seconds, _)| i64::try_from(seconds).ok());
        Ok(Self {
            hash: hash.to_vec(),
            tree: tree.to_vec(),
            parents: parents.into_iter().map(Vec::from).collect(),
            time: seconds.map_or(Timestamp::UNKNOWN, |seconds| Timestamp {
                seconds,
                nanoseconds: 0,
            }),
            shown_hash: shown_hash.to_vec(),
            author: stream.read_field()?.to_vec(),
            subject: stream.read_field()?.to_vec(),
        })
    }

    pub fn into_commit(self, place: usize) -> Commit {
        Commit {
            place,
            hash: self.shown_hash,
            author: self.author,
            time: self.time,
            subject: self.subject,
        }
    }
}
