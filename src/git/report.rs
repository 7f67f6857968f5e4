//! The output of `git status --porcelain=v2 --branch -z`, as it stands.

use crate::bytes::number;
use crate::entry::{GitStatus, Upstream};

const SHORT_COMMIT: usize = 7;

/// Every path is from the top of the work tree.
#[derive(Default)]
pub struct Report {
    pub head: Head,
    pub changes: Vec<Change>,
    pub untracked: Vec<Vec<u8>>,
    pub ignored: Vec<Vec<u8>>,
    /// The files and directories that git skipped because it could not read them.
    pub unreadable: Vec<Vec<u8>>,
    /// Git's first warning that makes the report incomplete.
    pub warning: Option<Vec<u8>>,
    /// Git's first warning that it could not read a `.gitignore` or another exclude file.
    pub exclude_warning: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Head {
    /// The branch, or else the start of the commit's name.
    pub name: Vec<u8>,
    /// There is no commit yet.
    pub is_unborn: bool,
    upstream: Vec<u8>,
    /// Git compares the branch only with an upstream that exists.
    has_upstream: bool,
    /// The commits ahead of the upstream, and behind it.
    distance: Option<[u64; 2]>,
}

pub struct Change {
    pub path: Vec<u8>,
    pub status: GitStatus,
    /// The old name of a rename. `None` for a copy.
    pub renamed_from: Option<Vec<u8>>,
    /// The file differs from the index in its contents alone.
    pub is_edited: bool,
}

impl Report {
    pub fn parse(output: &[u8]) -> Self {
        let mut report = Self::default();
        let mut records = output.split(|&byte| byte == 0);
        let without_slash = |path: &[u8]| path.strip_suffix(b"/").unwrap_or(path).to_vec();
        while let Some(record) = records.next() {
            match record {
                [b'#', b' ', header @ ..] => report.head.note(header),
                [b'!', b' ', path @ ..] => report.ignored.push(without_slash(path)),
                [b'?', b' ', path @ ..] => report.untracked.push(without_slash(path)),
                &[kind @ (b'1' | b'2' | b'u'), b' ', index, work_tree, ..] => {
                    let status = GitStatus(
                        [index, work_tree].map(|letter| if letter == b'.' { b' ' } else { letter }),
                    );
                    // The path is the last field of a change, a rename or a conflict.
                    let count = match kind {
                        b'1' => 9,
                        b'2' => 10,
                        _ => 11,
                    };
                    let fields: Vec<_> = record.splitn(count, |&byte| byte == b' ').collect();
                    let source = (kind == b'2').then(|| records.next()).flatten();
                    report.changes.push(Change {
                        path: fields.last().copied().unwrap_or_default().to_vec(),
                        status,
                        renamed_from: source.filter(|_| status.0.contains(&b'R')).map(Vec::from),
                        // `before` and `after` are the modes in the index and in the work tree.
                        is_edited: work_tree == b'M' && matches!(fields[..], [_, _, b"N...", _, before, after, ..] if before == after),
                    });
                }
                _ => {}
            }
        }
        report
    }

    /// `git status` succeeds even if it cannot read a path, and only warns on `stderr`.
    pub fn add_warnings(&mut self, stderr: &[u8]) {
        for line in stderr.split(|&byte| byte == b'\n') {
            let message = line.strip_prefix(b"warning: ").unwrap_or(line);
            let path = if let Some(rest) = message.strip_prefix(b"could not open directory '") {
                let end = rest.iter().rposition(|&byte| byte == b'\'');
                end.and_then(|end| rest[..end].strip_suffix(b"/"))
                    .unwrap_or_default()
            } else if let Some(rest) = message.strip_prefix(b"unable to access '") {
                // The only other files that git warns of in these words hold attributes.
                let mut names = rest.rsplit(|&byte| byte == b'\'').skip(1);
                let name = names.next().unwrap_or_default();
                // Git also warns if HOME is another user's, as it can be in a container or under
                // sudo. This user then has no such file.
                let is_in_closed_home =
                    name.ends_with(b"/git/ignore") && rustix::fs::stat(name).is_err();
                if !name.ends_with(b"attributes") && !is_in_closed_home {
                    self.exclude_warning.get_or_insert_with(|| message.to_vec());
                }
                continue;
            } else if let Some(path) = line.strip_suffix(b": Permission denied") {
                path
            } else {
                continue;
            };
            self.unreadable.push(path.to_vec());
            self.warning.get_or_insert_with(|| message.to_vec());
        }
    }

    /// Whether something was added or deleted, which may be one end of a rename.
    pub fn may_hide_rename(&self) -> bool {
        self.changes
            .iter()
            .any(|change| matches!(change.status.0, [b'A' | b'D', _] | [_, b'A']))
    }
}

impl Head {
    /// Takes one line of the header. The commit comes before the branch.
    fn note(&mut self, header: &[u8]) {
        if let Some(commit) = header.strip_prefix(b"branch.oid ") {
            self.is_unborn = commit == b"(initial)";
            self.name = commit.get(..SHORT_COMMIT).unwrap_or(commit).to_vec();
        } else if let Some(branch) = header.strip_prefix(b"branch.head ")
            && branch != b"(detached)"
        {
            self.name = branch.to_vec();
        } else if let Some(upstream) = header.strip_prefix(b"branch.upstream ") {
            self.upstream = upstream.to_vec();
        } else if let Some(counts) = header.strip_prefix(b"branch.ab +") {
            self.has_upstream = true;
            if let Some((ahead, [b' ', b'-', rest @ ..])) = number::read_digits(counts, 10)
                && let Some((behind, _)) = number::read_digits(rest, 10)
            {
                self.distance = Some([ahead as u64, behind as u64]);
            }
        }
    }

    pub fn forget_upstream(&mut self) {
        self.has_upstream = false;
    }

    pub fn upstream(&self) -> Option<Upstream<'_>> {
        self.has_upstream.then_some(Upstream {
            name: &self.upstream,
            distance: self.distance,
        })
    }
}
