//! The mount table. Unlike `statfs`, reading it never asks a server.

use std::sync::OnceLock;

use crate::bytes::number;
use crate::sys::file;

const LARGEST_TABLE: usize = 1 << 28;

/// The text of /proc/self/mountinfo, which is empty if the file cannot be read.
struct MountTable(Vec<u8>);

pub struct Mount<'a> {
    pub id: u64,
    /// See [`device_number`].
    pub device: u64,
    pub file_system: &'a [u8],
    /// The source, still escaped as in the table. See [`unescape`].
    pub source: &'a [u8],
    /// The options of the mount, and those of the file system. Each list starts with `rw` or `ro`.
    options: [&'a [u8]; 2],
}

impl Mount<'_> {
    /// The mount's options, separated by commas. A mount is read-only if its file system is.
    pub fn options(&self) -> Vec<u8> {
        match self.options {
            [[b'r', b'w', rest @ ..], [b'r', b'o', ..]] => [b"ro", rest].concat(),
            [own, _] => own.to_vec(),
        }
    }
}

/// The first `Some` that `describe` returns for a mount.
pub fn find_map<T>(describe: &dyn Fn(Mount<'_>) -> Option<T>) -> Option<T> {
    static FIRST_READ: OnceLock<MountTable> = OnceLock::new();
    let search = |table: &MountTable| table.mounts().find_map(describe);
    // An automount can be newer than the cached table.
    search(FIRST_READ.get_or_init(MountTable::read)).or_else(|| search(&MountTable::read()))
}

impl MountTable {
    fn read() -> Self {
        Self(file::read_generated(b"/proc/self/mountinfo", LARGEST_TABLE).unwrap_or_default())
    }

    fn mounts(&self) -> impl Iterator<Item = Mount<'_>> {
        self.0.split(|&byte| byte == b'\n').filter_map(parse_line)
    }
}

/// The major number in the high half, and the minor in the low.
pub fn device_number(major: u32, minor: u32) -> u64 {
    u64::from(major) << 32 | u64::from(minor)
}

/// The table writes blanks and backslashes as `\` and three octal digits.
pub fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while let Some(&byte) = text.split_off_first() {
        let digits = text.get(..3).filter(|_| byte == b'\\');
        match digits.and_then(|digits| number::read_digits(digits, 8)) {
            Some((code, [])) => {
                plain.push(code as u8);
                text = &text[3..];
            }
            _ => plain.push(byte),
        }
    }
    plain
}

/// Reads `ID PARENT MAJOR:MINOR ROOT POINT OPTIONS [TAG...] - TYPE SOURCE OPTIONS`.
fn parse_line(line: &[u8]) -> Option<Mount<'_>> {
    let mut fields = line.split(|&byte| byte == b' ');
    let (id, _) = number::read_digits(fields.next()?, 10)?;
    let (major, rest) = number::read_digits(fields.nth(1)?, 10)?;
    let (minor, _) = number::read_digits(rest.strip_prefix(b":")?, 10)?;
    let own_options = fields.nth(2)?;
    fields.find(|&field| field == b"-")?;
    Some(Mount {
        id: id as u64,
        device: device_number(major as u32, minor as u32),
        file_system: fields.next()?,
        source: fields.next().unwrap_or_default(),
        options: [own_options, fields.next().unwrap_or_default()],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_decoded() {
        assert_eq!(unescape(br"host:/a\040b\134\9\04"), br"host:/a b\\9\04");
    }

    #[test]
    fn a_read_only_file_system_makes_its_mounts_so() {
        let options = |line: &str| parse_line(line.as_bytes()).unwrap().options();
        assert_eq!(
            options("1 0 8:1 / / rw,nosuid - ext4 a ro,errors=remount-ro"),
            b"ro,nosuid"
        );
        assert_eq!(
            options("1 0 8:1 / / rw,nosuid - ext4 a rw,errors=remount-ro"),
            b"rw,nosuid"
        );
    }

    #[test]
    fn lines_are_read_with_or_without_tags_and_broken_ones_are_skipped() {
        let text = "22 1 254:1 / / rw shared:1 master:2 - ext4 /dev/vda1 rw\n\
                    nonsense\n\
                    90 22 0:51 / /mnt/a\\040b rw - fuse.sshfs host:/x rw\n";
        let table = MountTable(text.into());
        let found: Vec<_> = table
            .mounts()
            .map(|mount| (mount.id, mount.device, mount.file_system))
            .collect();
        assert_eq!(
            found,
            [(22, 254 << 32 | 1, &b"ext4"[..]), (90, 51, b"fuse.sshfs")]
        );
    }
}
