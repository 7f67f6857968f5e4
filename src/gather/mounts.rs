//! The table of mounts. Unlike `statfs`, reading it never asks a server.

use crate::sys::file;
use crate::text::number;

const LARGEST_TABLE: usize = 1 << 28;

/// The text of /proc/self/mountinfo, or nothing where that cannot be read.
pub struct MountTable(Vec<u8>);

pub struct Mount<'a> {
    pub id: u64,
    /// The major number in the high half, and the minor in the low.
    pub device: u64,
    pub file_system: &'a [u8],
}

impl MountTable {
    pub fn read() -> Self {
        Self(file::read_generated(b"/proc/self/mountinfo", LARGEST_TABLE).unwrap_or_default())
    }

    pub fn mounts(&self) -> impl Iterator<Item = Mount<'_>> {
        self.0.split(|&byte| byte == b'\n').filter_map(parse_line)
    }
}

/// Reads `ID PARENT MAJOR:MINOR ROOT POINT OPTIONS [TAG...] - TYPE SOURCE OPTIONS`.
fn parse_line(line: &[u8]) -> Option<Mount<'_>> {
    let mut fields = line.split(|&byte| byte == b' ');
    let (id, _) = number::read_digits(fields.next()?, 10)?;
    let (major, rest) = number::read_digits(fields.nth(1)?, 10)?;
    let (minor, _) = number::read_digits(rest.strip_prefix(b":")?, 10)?;
    fields.find(|&field| field == b"-")?;
    Some(Mount {
        id: id as u64,
        device: (major as u64) << 32 | minor as u64,
        file_system: fields.next()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
