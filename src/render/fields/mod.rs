//! What a row can show. Each field says what it needs, how wide it is and how it is written.
//!
//! To add one, define it in a file of this folder, give it its place in [`FIELDS`], and give it a
//! row in the command line's table of names.

pub mod cell;
mod commit;
mod counts;
mod diff;
mod field;
mod flags;
mod git;
mod mode;
mod mount;
mod naming;
mod numbers;
mod owners;
mod rights;
mod times;
mod usage;

use crate::config::FieldId;
use crate::facts::TimeField;
pub use field::Field;

/// All fields, in the order of the columns. The fields that GNU ls has are in GNU's order.
pub static FIELDS: &[Field] = &[
    numbers::INODE,
    numbers::BLOCKS,
    mode::OCTAL,
    mode::PERMISSIONS,
    flags::FLAGS,
    numbers::LINKS,
    owners::USER,
    owners::GROUP,
    owners::UID,
    owners::GID,
    owners::AUTHOR,
    owners::CONTEXT,
    numbers::SIZE,
    counts::ENTRIES,
    counts::COUNT,
    counts::MISSING,
    times::MODIFIED,
    times::ACCESSED,
    times::CHANGED,
    times::CREATED,
    times::TOUCHED,
    usage::USAGE,
    usage::ITEMS,
    usage::SHARE,
    usage::BAR,
    counts::FILES,
    naming::TYPE,
    naming::KIND,
    naming::EXTENSION,
    mount::MOUNT,
    git::REPOSITORY,
    git::STATUS,
    diff::DIFF,
    field::NAME,
    naming::PATH,
    commit::HASH,
    commit::WHO,
    commit::COMMITTED,
    commit::SUBJECT,
    rights::CAPABILITIES,
    rights::ACL,
    rights::DEFAULT_ACL,
    naming::TARGET,
];

pub fn get(id: FieldId) -> &'static Field {
    &FIELDS[usize::from(id.0)]
}

pub fn all() -> impl Iterator<Item = FieldId> {
    (0..FIELDS.len() as u8).map(FieldId)
}

/// The fields that options and layouts single out.
pub mod id {
    use super::{FIELDS, FieldId, TimeField};
    use crate::entry::Measure;

    pub const INODE: FieldId = find("inode");
    pub const BLOCKS: FieldId = find("blocks");
    pub const OCTAL: FieldId = find("octal");
    pub const PERMISSIONS: FieldId = find("permissions");
    pub const FLAGS: FieldId = find("flags");
    pub const LINKS: FieldId = find("links");
    pub const USER: FieldId = find("user");
    pub const GROUP: FieldId = find("group");
    pub const AUTHOR: FieldId = find("author");
    pub const CONTEXT: FieldId = find("context");
    pub const SIZE: FieldId = find("size");
    pub const FILES: FieldId = find("files");
    pub const COUNT: FieldId = find("count");
    pub const MISSING: FieldId = find("missing");
    pub const TOUCHED: FieldId = find("touched");
    pub const SHARE: FieldId = find("share");
    pub const BAR: FieldId = find("bar");
    pub const MOUNT: FieldId = find("mount");
    pub const REPOSITORY: FieldId = find("repo");
    pub const GIT: FieldId = find("git");
    pub const COMMIT: FieldId = find("commit");
    pub const COMMITTED: FieldId = find("committed");
    pub const SUBJECT: FieldId = find("subject");
    pub const ACL: FieldId = find("acl");
    pub const DEFAULT_ACL: FieldId = find("default_acl");
    pub const CAPABILITIES: FieldId = find("capabilities");
    pub const NAME: FieldId = find("name");
    pub const PATH: FieldId = find("path");
    pub const TARGET: FieldId = find("target");

    pub fn of_measure(measure: Measure) -> FieldId {
        match measure {
            Measure::Blocks => const { find("usage") },
            Measure::Inodes => const { find("items") },
        }
    }

    pub fn of_time(time: TimeField) -> FieldId {
        match time {
            TimeField::Access => const { find("accessed") },
            TimeField::Change => const { find("changed") },
            TimeField::Modification => const { find("modified") },
            TimeField::Birth => const { find("created") },
        }
    }

    /// Finds a field by name. It is meant for compile time, where a wrong name stops the build.
    pub const fn find(name: &str) -> FieldId {
        let mut index = 0;
        while !FIELDS[index]
            .name
            .as_bytes()
            .eq_ignore_ascii_case(name.as_bytes())
        {
            index += 1;
        }
        FieldId(index as u8)
    }
}
