//! `--json`: one object on each line. The manual gives the schema.

use super::absolute;
use super::fields::cell::BLOCK_SIZE;
use super::output::Output;
use crate::config::Config;
use crate::diag;
use crate::entry::{
    Attribute, Details, Entry, Failure, FileType, GitStatus, Listing, Mode, OwnerNames, Owners,
    Repository, Tally, Timestamp,
};
use crate::facts::{Facts, TimeField};
use crate::locale::calendar::{Date, SECONDS_PER_DAY};
use crate::sys::errno;
use crate::text::{number, path};

const TIMES: [(&str, TimeField); 4] = [
    ("atime", TimeField::Access),
    ("mtime", TimeField::Modification),
    ("ctime", TimeField::Change),
    ("btime", TimeField::Birth),
];

/// Writes the entries, and a short object for each operand or directory that could not be read.
pub fn push_listing(
    out: &mut Output<'_>,
    config: &Config,
    listing: &Listing<'_>,
    shown: &[Entry<'_>],
    owners: &Owners,
) {
    let is_operands = listing.path.is_empty();
    let mut path = Vec::new();
    for entry in shown {
        path.clear();
        path.extend_from_slice(listing.path);
        path::push(&mut path, entry.name);
        if let Some(how) = &config.names.absolute {
            path = absolute::path_of(how, listing, entry);
        }
        let mut object = Object::open(&mut out.buffer, &path, entry.name, entry.mode);
        if let Some(details) = entry.details() {
            object.details(entry.mode, details, owners);
            object.chosen_facts(config.columns.facts, entry);
        }
        if config.columns.facts.intersects(Facts::GIT) && entry.git.is_answer() {
            object.text("git", &entry.git.0);
        }
        object.close(error_of(entry));
        out.flush_if_full();
    }
    for problem in &listing.problems {
        let mode = match problem.failure {
            Failure::Access if is_operands => Mode::UNKNOWN,
            Failure::NoRepository => Mode::UNKNOWN,
            Failure::OpenDirectory
            | Failure::IdentifyDirectory
            | Failure::Loop
            | Failure::ReadDirectory => Mode::of_type(FileType::Directory),
            _ => continue,
        };
        let name = if problem.serious && problem.failure != Failure::Loop {
            problem.path
        } else {
            path::split(problem.path).1
        };
        Object::open(&mut out.buffer, problem.path, name, mode).close(Some(diag::reason(problem)));
    }
}

fn error_of(entry: &Entry<'_>) -> Option<Vec<u8>> {
    if let Some(error) = entry.extras().and_then(|extras| extras.error) {
        return Some(errno::wording(error));
    }
    let repository = entry.lookups().and_then(|lookups| lookups.repository);
    let doubt = entry.git.doubt().or_else(|| repository?.status.doubt());
    doubt.map(Vec::from)
}

pub fn push_summary(out: &mut Output<'_>, tally: Tally) {
    out.push(b"{");
    let mut object = Object(&mut out.buffer);
    object.text("type", b"summary");
    object.number("directories", tally.directories);
    object.number("files", tally.files);
    object.number("size", tally.bytes);
    object.close(None);
}

struct Object<'a>(&'a mut Vec<u8>);

impl<'a> Object<'a> {
    fn open(out: &'a mut Vec<u8>, path: &[u8], name: &[u8], mode: Mode) -> Self {
        out.push(b'{');
        let mut object = Self(out);
        object.file_name("path", path);
        object.file_name("name", name);
        let kind = match mode.kind() {
            FileType::RegularFile => "file",
            FileType::Directory => "directory",
            FileType::Symlink => "symlink",
            FileType::Fifo => "fifo",
            FileType::Socket => "socket",
            FileType::CharacterDevice => "char-device",
            FileType::BlockDevice => "block-device",
            FileType::Unknown => "unknown",
        };
        object.text("type", kind.as_bytes());
        object
    }

    fn close(mut self, error: Option<Vec<u8>>) {
        if let Some(error) = error {
            self.text("error", &error);
        }
        self.0.extend_from_slice(b"}\n");
    }

    fn details(&mut self, mode: Mode, details: &Details<'_>, owners: &Owners) {
        self.number("size", details.size);
        self.number("blocks", details.blocks);
        self.key("mode", "").push(b'"');
        number::push_bits(self.0, mode.0.into(), 3, 4);
        self.0.push(b'"');
        self.number("links", details.links.into());
        self.number("inode", details.inode);
        self.number("uid", details.common.user.into());
        self.number("gid", details.common.group.into());
        self.owner("user", &owners.users, details.common.user);
        self.owner("group", &owners.groups, details.common.group);
        let extras = details.common.extras.copied().unwrap_or_default();
        let times = extras.times.unwrap_or(&[Timestamp::UNKNOWN; 4]);
        for (key, field) in TIMES {
            push_time(self.key(key, ""), times[field as usize]);
        }
        if let Some(target) = details.common.link_target {
            self.file_name("target", target);
        }
        for (key, field) in TIMES {
            push_epoch(self.key(key, "_epoch"), times[field as usize]);
        }
    }

    /// The keys that appear only when an option asks for them.
    fn chosen_facts(&mut self, facts: Facts, entry: &Entry<'_>) {
        if let Some(blocks) = entry.usage().filter(|_| facts.intersects(Facts::USAGE)) {
            self.number("usage", blocks.saturating_mul(BLOCK_SIZE));
        }
        let Some(lookups) = entry.lookups() else {
            return;
        };
        if let Some(Repository { branch, status }) = lookups.repository
            && status.is_answer()
        {
            self.file_name("git_branch", branch);
            let is_dirty: &[u8] = match status {
                GitStatus::CLEAN => b"false",
                GitStatus::DOUBTFUL => b"null",
                _ => b"true",
            };
            self.key("git_dirty", "").extend_from_slice(is_dirty);
        }
        if let Some(count) = lookups.entries {
            self.number("entries", count);
        }
        if let Some(mount) = lookups.mount {
            self.file_name("mount_source", mount.source);
            self.text("mount_type", mount.file_system);
        }
        if !lookups.attributes.is_empty() {
            self.attributes(lookups.attributes);
        }
    }

    fn attributes(&mut self, attributes: &[Attribute<'_>]) {
        self.key("attributes", "");
        for (index, attribute) in attributes.iter().enumerate() {
            self.0
                .extend_from_slice(if index == 0 { b"[{" } else { b",{" });
            self.file_name("name", attribute.name);
            match attribute.value {
                Some(value) => self.file_name("value", value),
                None => self.key("value", "").extend_from_slice(b"null"),
            }
            self.0.push(b'}');
        }
        self.0.push(b']');
    }

    fn key(&mut self, key: &str, suffix: &str) -> &mut Vec<u8> {
        let comma = if self.0.ends_with(b"{") { "" } else { "," };
        for part in [comma, "\"", key, suffix, "\":"] {
            self.0.extend_from_slice(part.as_bytes());
        }
        self.0
    }

    fn number(&mut self, key: &str, value: u64) {
        number::push(self.key(key, ""), value);
    }

    fn owner(&mut self, key: &str, names: &OwnerNames, id: u32) {
        match names.get(&id) {
            Some(Some(name)) => self.text(key, name),
            _ => self.key(key, "").extend_from_slice(b"null"),
        }
    }

    /// Invalid UTF-8 becomes U+FFFD. Control characters are escaped, so none reaches a terminal.
    fn text(&mut self, key: &str, text: &[u8]) {
        let out = self.key(key, "");
        out.push(b'"');
        for chunk in text.utf8_chunks() {
            for character in chunk
                .valid()
                .chars()
                .chain(chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER))
            {
                match character {
                    '"' | '\\' => out.extend_from_slice(&[b'\\', character as u8]),
                    ' '..='~' => out.push(character as u8),
                    '\0'..='\u{9f}' | '\u{2028}' | '\u{2029}' => {
                        out.extend_from_slice(b"\\u");
                        number::push_bits(out, character.into(), 4, 4);
                    }
                    _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
                }
            }
        }
        out.push(b'"');
    }

    /// Adds the exact bytes under a second key if they are not UTF-8.
    fn file_name(&mut self, key: &str, name: &[u8]) {
        self.text(key, name);
        if str::from_utf8(name).is_err() {
            push_base64(self.key(key, "_base64"), name);
        }
    }
}

fn push_base64(out: &mut Vec<u8>, bytes: &[u8]) {
    const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    out.push(b'"');
    for group in bytes.chunks(3) {
        let bits = group
            .iter()
            .fold(0, |bits, &byte| bits << 8 | usize::from(byte))
            << (8 * (3 - group.len()));
        out.extend((0..4).map(|place| {
            if place <= group.len() {
                ALPHABET[bits >> (18 - 6 * place) & 63]
            } else {
                b'='
            }
        }));
    }
    out.push(b'"');
}

/// Whole seconds since 1970, or `null` for a time that is unknown.
fn push_epoch(out: &mut Vec<u8>, time: Timestamp) {
    if time == Timestamp::UNKNOWN {
        return out.extend_from_slice(b"null");
    }
    number::push(out, time.seconds);
}

/// RFC 3339 in UTC, or `null` for a time that is unknown or outside its years.
fn push_time(out: &mut Vec<u8>, time: Timestamp) {
    let date = Date::from_days(time.seconds.div_euclid(SECONDS_PER_DAY));
    let second = time.seconds.rem_euclid(SECONDS_PER_DAY);
    if time == Timestamp::UNKNOWN || !(0..=9999).contains(&date.year) {
        return out.extend_from_slice(b"null");
    }
    let mut push = |before: u8, number: i64, digits: usize| {
        out.push(before);
        number::push_padded(out, number as u64, digits, b'0');
    };
    push(b'"', date.year, 4);
    push(b'-', date.month.into(), 2);
    push(b'-', date.day.into(), 2);
    push(b'T', second / 3600, 2);
    push(b':', second / 60 % 60, 2);
    push(b':', second % 60, 2);
    push(b'.', time.nanoseconds.into(), 9);
    out.extend_from_slice(b"Z\"");
}
