//! `git diff`: the lines that were added and removed, and what has changed since a merge base.

use rustc_hash::{FxHashMap, FxHashSet};

use super::command::{Command, Failure, SILENT_FAILURE};
use super::report::{Change, Report};
use crate::bytes::{number, path};
use crate::entry::GitStatus;
use crate::sys::file;

/// So many paths of any length fit on a command line.
const MOST_PATHS: usize = 30;

/// Nothing that a repository configures is run, and git stays out of submodules.
const DIFF: &[u8] =
    b"diff -z --no-ext-diff --no-textconv --no-color --ignore-submodules=dirty -O/dev/null";

/// The lines added and removed in each changed file, sorted by path from the top.
#[derive(Default)]
pub struct Lines(Vec<(Vec<u8>, [u64; 2])>);

impl Lines {
    /// The lines of the file at `path`, which may have become a directory since.
    pub fn of_file(&self, path: &[u8]) -> [u64; 2] {
        let first = self.from(path).first().filter(|(file, _)| file == path);
        first.map_or([0; 2], |&(_, lines)| lines)
    }

    fn from(&self, start: &[u8]) -> &[(Vec<u8>, [u64; 2])] {
        &self.0[self.0.partition_point(|(file, _)| **file < *start)..]
    }

    /// Adds to `own` the lines of each file that is or was below a directory, if `counts` accepts
    /// its path from that directory.
    pub fn of_directory(
        &self,
        path: &[u8],
        own: [u64; 2],
        counts: &dyn Fn(&[u8]) -> bool,
    ) -> [u64; 2] {
        let directory = path::join(path, b"");
        let below = self
            .from(&directory)
            .iter()
            .map_while(|(file, lines)| Some((file.strip_prefix(&directory[..])?, *lines)));
        let counted = below
            .filter(|(rest, _)| counts(rest))
            .map(|(_, lines)| lines);
        counted.fold(own, |sum, lines| {
            [0, 1].map(|side| sum[side].saturating_add(lines[side]))
        })
    }
}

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

/// Counts the changed lines against `commit`, or against nothing if there is no commit yet.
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
    let mut lines = Vec::new();
    let mut records = output.split(|&byte| byte == 0);
    while let Some(record) = records.next() {
        let [added, removed, named] =
            record.splitn(3, |&byte| byte == b'\t').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        // The two names of a rename follow. A binary file has dashes for its counts.
        let path = if named.is_empty() {
            records.nth(1).unwrap_or_default()
        } else {
            named
        };
        let counts = [added, removed]
            .map(|digits| number::read_digits(digits, 10).map_or(0, |(count, _)| count as u64));
        lines.push((path.to_vec(), counts));
    }
    lines.sort_unstable();
    Ok(Lines(lines))
}

/// `revision` does not start with a dash.
pub fn merge_base(command: &Command, revision: &[u8]) -> Result<Vec<u8>, Failure> {
    let refusal = |why: &[u8]| Failure::Refused([why, b" '", revision, b"'"].concat());
    // A suffix would become part of the text of `:/text`, which always names a commit.
    let suffix: &[u8] = if revision.starts_with(b":/") {
        b""
    } else {
        b"^{commit}"
    };
    let commit = match command.run(
        b"rev-parse --verify --quiet",
        &[[revision, suffix].concat()],
    ) {
        Err(Failure::Refused(reason)) if reason == SILENT_FAILURE => {
            return Err(refusal(b"unknown revision"));
        }
        commit => commit?,
    };
    // What git takes for a range gives more than a hash.
    if !commit.trim_ascii().iter().all(u8::is_ascii_hexdigit) {
        return Err(refusal(b"unknown revision"));
    }
    match command.run(b"merge-base HEAD", &[commit.trim_ascii().to_vec()]) {
        Err(Failure::Refused(_)) => Err(refusal(b"no commit in common with")),
        base => Ok(base?.trim_ascii().to_vec()),
    }
}

/// Makes the first letter of each status tell how the index differs from `base`, and not from the
/// last commit.
pub fn compare_with(
    command: &Command,
    base: &[u8],
    top: &[u8],
    report: &mut Report,
) -> Result<(), Failure> {
    let is_conflict =
        |status: GitStatus| matches!(&status.0, [b'U', _] | [_, b'U'] | b"AA" | b"DD");
    let mut changes: FxHashMap<Vec<u8>, Change> = FxHashMap::default();
    for mut change in report
        .changes
        .drain(..)
        .filter(|change| change.status.0[1] != b' ')
    {
        if !is_conflict(change.status) {
            change.status.0[0] = b' ';
        }
        change.renamed_from.take_if(|_| change.status.0[1] != b'R');
        changes.insert(change.path.clone(), change);
    }
    let output = run(command, b"--cached --name-status", base, &[])?;
    let mut fields = output.split(|&byte| byte == 0);
    while let (Some(&[letter, ..]), Some(first)) = (fields.next(), fields.next()) {
        let path = if matches!(letter, b'R' | b'C') {
            fields.next().unwrap_or_default()
        } else {
            first
        };
        let new = || Change {
            path: path.to_vec(),
            status: GitStatus::CLEAN,
            renamed_from: None,
            is_edited: false,
        };
        let change = changes.entry(path.to_vec()).or_insert_with(new);
        if !is_conflict(change.status) {
            change.status.0[0] = letter;
        }
        if letter == b'R' {
            change.renamed_from = Some(first.to_vec());
        }
    }
    // The work tree may have taken back what the index changed.
    let may_cancel =
        |change: &Change| matches!(&change.status.0, b"AD" | [b'M' | b'T', b'M' | b'T']);
    if changes.values().any(may_cancel) {
        let candidates = changes.values().filter(|change| may_cancel(change));
        let differing = differing_from(
            command,
            base,
            top,
            candidates.map(|change| &change.path[..]).collect(),
        )?;
        changes.retain(|path, change| !may_cancel(change) || differing.contains(path));
    }
    report.changes.extend(changes.into_values());
    Ok(())
}

/// The `candidates` that are not the same in the work tree as in `base`. Hashes tell that of binary
/// files too, and without the contents that a partial clone lacks.
fn differing_from(
    command: &Command,
    base: &[u8],
    top: &[u8],
    candidates: FxHashSet<&[u8]>,
) -> Result<FxHashSet<Vec<u8>>, Failure> {
    let output = run(command, b"--raw --no-abbrev --no-renames", base, &[])?;
    let mut differing = FxHashSet::default();
    let (mut files, mut old_hashes) = (Vec::new(), Vec::new());
    let mut fields = output.split(|&byte| byte == 0);
    while let (Some([b':', record @ ..]), Some(path)) = (fields.next(), fields.next()) {
        let [old_mode, new_mode, old_hash, ..] =
            record.split(|&byte| byte == b' ').collect::<Vec<_>>()[..]
        else {
            return Err(Failure::malformed_output());
        };
        let is_same = match new_mode {
            _ if !candidates.contains(path) => continue,
            _ if old_mode != new_mode => false,
            b"120000" => {
                let target =
                    file::link_target(&path::join(top, path)).map_err(Failure::NotStarted)?;
                command
                    .run_with_input(b"hash-object --stdin", &target)?
                    .trim_ascii()
                    == old_hash
            }
            [b'1', b'0', ..] => {
                files.push(path.to_vec());
                old_hashes.push(old_hash);
                continue;
            }
            _ => false,
        };
        differing.extend((!is_same).then(|| path.to_vec()));
    }
    for (files, old_hashes) in files.chunks(MOST_PATHS).zip(old_hashes.chunks(MOST_PATHS)) {
        let output = command.run(b"hash-object --", files)?;
        let mut new_hashes = output.split(|&byte| byte == b'\n');
        for (path, &old_hash) in files.iter().zip(old_hashes) {
            differing.extend((new_hashes.next() != Some(old_hash)).then(|| path.clone()));
        }
    }
    Ok(differing)
}
