//! What git prints about one commit.

use crate::bytes::number;
use crate::entry::{Commit, Timestamp};
use crate::git::command::Failure;

pub struct Header {
    pub hash: Vec<u8>,
    pub tree: Vec<u8>,
    pub parents: Vec<Vec<u8>>,
    pub time: Timestamp,
    shown_hash: Vec<u8>,
    author: Vec<u8>,
    subject: Vec<u8>,
}

/// The options that make git print a header, ended by a NUL. With `abbreviates`, the hash to show
/// is as short as `core.abbrev` allows, which takes git longer.
pub fn options(abbreviates: bool) -> Vec<u8> {
    const FORMAT: &[u8] =
        b"-z --encoding=UTF-8 --no-show-signature --no-notes --no-color --abbrev \
        --format=tformat:%H%n%T%n%P%n%ct%n%aN%n%s%n%";
    [FORMAT, if abbreviates { b"h" } else { b"H" }].concat()
}

impl Header {
    pub fn parse(text: &[u8]) -> Result<Self, Failure> {
        let lines: Vec<_> = text.split(|&byte| byte == b'\n').collect();
        let [hash, tree, parents, time, author, subject, shown_hash] = lines[..] else {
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
            author: author.to_vec(),
            subject: subject.to_vec(),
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
