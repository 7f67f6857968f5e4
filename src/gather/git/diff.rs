//! `git diff`: the lines that were added and removed.

use rustc_hash::FxHashMap;

use super::command::{Command, Failure};
use crate::text::{number, path};

/// Nothing that a repository configures is run, and git stays out of submodules.
const DIFF: &[u8] =
    b"diff -z --no-ext-diff --no-textconv --no-color --ignore-submodules=dirty -O/dev/null";

/// Added and removed, by path from the top. A directory has the sum of what it holds or held.
pub type Lines = FxHashMap<Vec<u8>, [u64; 2]>;

/// Runs `git diff` with more words, and the commit to compare with. To see a rename git may need
/// contents that a partial clone lacks, and then it does without.
fn run(
    command: &Command,
    words: &[u8],
    commit: &[u8],
    paths: &[Vec<u8>],
) -> Result<Vec<u8>, Failure> {
    let run = |more: &[u8]| command.run(&[DIFF, more, words, commit, b"--"].join(&b' '), paths);
    run(b"--no-relative").or_else(|_| run(b"--no-renames"))
}

/// Against `commit`, or against nothing where there is none yet.
pub fn count_lines(
    command: &Command,
    commit: Option<&[u8]>,
    paths: &[Vec<u8>],
) -> Result<Lines, Failure> {
    let commit = match commit {
        Some(commit) => commit.to_vec(),
        None => command
            .run(b"hash-object -t tree /dev/null", &[])?
            .trim_ascii()
            .to_vec(),
    };
    let output = run(command, b"--numstat", &commit, paths)?;
    let mut lines = Lines::default();
    let mut records = output.split(|&byte| byte == 0);
    while let Some(record) = records.next() {
        let [added, removed, named] =
            record.splitn(3, |&byte| byte == b'\t').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        // The two names of a rename follow. A binary file has dashes for its counts.
        let mut path = if named.is_empty() {
            records.nth(1).unwrap_or_default()
        } else {
            named
        };
        let counts = [added, removed]
            .map(|digits| number::read_digits(digits, 10).map_or(0, |(count, _)| count as u64));
        loop {
            let sums = lines.entry(path.to_vec()).or_default();
            *sums = [
                sums[0].saturating_add(counts[0]),
                sums[1].saturating_add(counts[1]),
            ];
            if matches!(path, b"" | b"/") {
                break;
            }
            path = path::split(path).0;
        }
    }
    Ok(lines)
}
