//! Fetches single commits and trees, from two git processes that answer one request after another.
//! Each starts with its first request, so a history without merges needs neither. Both get a
//! small cache, since they read few trees.

use super::header::{self, Header};
use crate::bytes::number;
use crate::git::Request;
use crate::git::command::{Command, Failure};
use crate::git::stream::Stream;

/// Unlike `cat-file`, this applies the mail map, converts the message to UTF-8, and knows where a
/// shallow clone ends.
const COMMITS: &[u8] = b"-c core.deltaBaseCacheLimit=8m \
    diff-tree --stdin --always --no-patch --no-ext-diff --no-textconv";
const TREES: &[u8] = b"-c core.deltaBaseCacheLimit=8m cat-file --batch";

pub struct Objects {
    command: Command,
    request: Request,
    commits: Option<Stream>,
    trees: Option<Stream>,
}

impl Objects {
    pub fn new(command: Command, request: Request) -> Self {
        Self {
            command,
            request,
            commits: None,
            trees: None,
        }
    }

    pub fn commit(&mut self, hash: &[u8]) -> Result<Header, Failure> {
        // A process that has failed is not put back, because its answers may be out of step.
        let mut stream = match self.commits.take() {
            Some(stream) => stream,
            None => {
                let words = [COMMITS, &header::options(self.request)].join(&b' ');
                Stream::start_for_requests(&self.command, &words)?
            }
        };
        // Git repeats a line that is no hash, and flushes its output. So an empty line ends the
        // answer, and is all of it where git has no such commit.
        stream.send(&[hash, b"\n\n"].concat())?;
        let first_line = stream.read_until(b'\n')?.unwrap_or_default().to_vec();
        if first_line.is_empty() {
            return Err(missing_object());
        }
        let field = [&first_line, stream.read_field()?].join(&b'\n');
        let header = Header::read(&field, &mut stream)?;
        stream.read_until(b'\n')?;
        self.commits = Some(stream);
        Ok(header)
    }

    /// The contents of two trees, for one round trip.
    pub fn trees(&mut self, [first, second]: &[Vec<u8>; 2]) -> Result<[Vec<u8>; 2], Failure> {
        let mut stream = match self.trees.take() {
            Some(stream) => stream,
            None => Stream::start_for_requests(&self.command, TREES)?,
        };
        stream.send(&[first, &b"\n"[..], second, b"\n"].concat())?;
        let trees = [read_tree(&mut stream)?, read_tree(&mut stream)?];
        self.trees = Some(stream);
        Ok(trees)
    }
}

/// An answer is the line `HASH tree SIZE`, the contents, and a newline.
fn read_tree(stream: &mut Stream) -> Result<Vec<u8>, Failure> {
    let line = stream.read_until(b'\n')?.unwrap_or_default();
    let [_, b"tree", size] = line.split(|&byte| byte == b' ').collect::<Vec<_>>()[..] else {
        return Err(missing_object());
    };
    let size = number::read_digits(size, 10).and_then(|(size, _)| usize::try_from(size).ok());
    let tree = stream.read_exactly(size.ok_or_else(Failure::malformed_output)?)?;
    let tree = tree.to_vec();
    stream.read_until(b'\n')?;
    Ok(tree)
}

fn missing_object() -> Failure {
    Failure::Refused(b"an object is missing".to_vec())
}
