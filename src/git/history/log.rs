//! Reads the output of `git log` as it comes, and hands it to a [`Trace`].

use super::trace::{Step, Trace};
use crate::bytes::number;
use crate::entry::{Commit, Timestamp};

/// Every commit, with a diff of the paths against each of its parents. Without `--sparse` git would
/// skip commits, and lose a parent where clocks were wrong. The rest keeps the configuration from
/// running anything, or from changing the form.
const LOG: &[u8] = b"-c log.follow=false -c log.diffMerges=separate \
    log --full-history --sparse --parents -m --root --raw --no-renames -z --encoding=UTF-8 \
    --pretty=fuller --date=unix --use-mailmap --no-expand-tabs \
    --no-show-signature --no-ext-diff --no-textconv --no-notes --no-decorate --no-color \
    --ignore-submodules=none -O/dev/null";

/// The arguments of `git log`. With `abbreviates`, every hash is as short as `core.abbrev` allows,
/// which takes git longer.
pub fn command(abbreviates: bool) -> Vec<u8> {
    let hashes: &[u8] = match abbreviates {
        true => b" --abbrev-commit",
        false => b" --no-abbrev --no-abbrev-commit",
    };
    [LOG, hashes, b" HEAD --"].concat()
}

#[derive(Default)]
pub struct Log {
    step: Option<Step>,
    /// Which parent the present diff is against.
    parent: usize,
    expects_path: bool,
}

impl Log {
    /// Takes the whole fields from the start of `output`.
    pub fn read(&mut self, output: &mut Vec<u8>, trace: &mut Trace) {
        let Some(end) = output.iter().rposition(|&byte| byte == 0) else {
            return;
        };
        for field in output[..end].split(|&byte| byte == 0) {
            self.take(field, trace);
        }
        output.drain(..=end);
    }

    /// `rest` is what [`Log::read`] has left.
    pub fn finish(mut self, rest: &[u8], trace: &mut Trace) {
        self.take(rest, trace);
        if let Some(step) = self.step {
            trace.add(step, describe);
        }
    }

    fn take(&mut self, field: &[u8], trace: &mut Trace) {
        if std::mem::take(&mut self.expects_path) {
            if let Some(step) = &mut self.step {
                trace.add_change(step, self.parent, field);
            }
            return;
        }
        // A message is indented, so a line that starts with a colon is one of the diff.
        let last_line = field
            .rsplit(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        self.expects_path = last_line.starts_with(b":");
        let Some(header) = field.trim_ascii_start().strip_prefix(b"commit ") else {
            return;
        };
        // The commit line is `HASH PARENT...`, and for each diff of a merge ends with `(from
        // PARENT)`.
        let line = header
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        let mut words = line.split(|&byte| byte == b' ');
        let hash = words.next().unwrap_or_default();
        let parents: Vec<_> = words
            .by_ref()
            .take_while(|word| !word.starts_with(b"("))
            .collect();
        let from = words.next().and_then(|word| word.strip_suffix(b")"));
        self.parent = parents
            .iter()
            .position(|&parent| Some(parent) == from)
            .unwrap_or(0);
        if let Some(finished) = self.step.take_if(|step| step.hash != hash) {
            trace.add(finished, describe);
        }
        self.step
            .get_or_insert_with(|| Step::new(hash, &parents, header));
    }
}

fn describe(step: &Step) -> Commit {
    let lines = step.header.split(|&byte| byte == b'\n');
    let header = |key: &[u8]| {
        lines
            .clone()
            .find_map(|line| line.strip_prefix(key))
            .unwrap_or_default()
    };
    // The address follows the name.
    let author = header(b"Author:")
        .split(|&byte| byte == b'<')
        .next()
        .unwrap_or_default();
    let date = header(b"CommitDate:");
    let seconds = number::read_digits(date.trim_ascii_start(), 10)
        .and_then(|(seconds, _)| i64::try_from(seconds).ok());
    // The subject is the first paragraph, on one line.
    let message = lines.clone().skip_while(|line| !line.is_empty()).skip(1);
    let paragraph = message.map_while(|line| {
        line.strip_prefix(b"    ")
            .map(<[u8]>::trim_ascii_end)
            .filter(|line| !line.is_empty())
    });
    Commit {
        place: step.place,
        hash: step.hash.clone(),
        author: author.trim_ascii().to_vec(),
        time: seconds.map_or(Timestamp::UNKNOWN, |seconds| Timestamp {
            seconds,
            nanoseconds: 0,
        }),
        subject: paragraph.collect::<Vec<_>>().join(&b' '),
    }
}
