//! POSIX access control lists, in the form that the kernel gives them.

use crate::entry::{OwnerNames, Owners};
use crate::text::number;

const VERSION: [u8; 4] = 2_u32.to_le_bytes();

/// In the order of the entries.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Owner,
    User(u32),
    OwningGroup,
    Group(u32),
    Mask,
    Other,
}

/// Each subject with its rights, as the three bits of a mode.
pub struct Acl(Vec<(Subject, u8)>);

impl Acl {
    pub fn decode(value: &[u8]) -> Option<Self> {
        let (entries, []) = value.strip_prefix(&VERSION)?.as_chunks::<8>() else {
            return None;
        };
        let entry = |bytes: &[u8; 8]| {
            let [tag, 0, rights @ ..=7, 0, id @ ..] = *bytes else {
                return None;
            };
            let subject = match tag {
                0x01 => Subject::Owner,
                0x02 => Subject::User(u32::from_le_bytes(id)),
                0x04 => Subject::OwningGroup,
                0x08 => Subject::Group(u32::from_le_bytes(id)),
                0x10 => Subject::Mask,
                0x20 => Subject::Other,
                _ => return None,
            };
            Some((subject, rights))
        };
        let acl = Self(entries.iter().map(entry).collect::<Option<_>>()?);
        acl.is_valid().then_some(acl)
    }

    /// The kernel allows named entries in any order among their own kind.
    fn is_valid(&self) -> bool {
        let kind = |subject| match subject {
            Subject::User(_) => Subject::User(0),
            Subject::Group(_) => Subject::Group(0),
            other => other,
        };
        let count = |wanted| {
            self.subjects()
                .filter(|&subject| kind(subject) == wanted)
                .count()
        };
        let has_names = count(Subject::User(0)) + count(Subject::Group(0)) > 0;
        self.subjects().map(kind).is_sorted()
            && [Subject::Owner, Subject::OwningGroup, Subject::Other].map(count) == [1; 3]
            && (usize::from(has_names)..=1).contains(&count(Subject::Mask))
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.0.iter().map(|&(subject, _)| subject)
    }

    /// Those of getfacl, such as `user:daemon:rwx`.
    pub fn lines(&self, owners: &Owners, adds_effective: bool) -> Vec<Vec<u8>> {
        let mask = self
            .0
            .iter()
            .find(|entry| entry.0 == Subject::Mask)
            .map_or(7, |entry| entry.1);
        let line = |&(subject, rights): &(Subject, u8)| {
            let mut line: Vec<u8> = match subject {
                Subject::Owner | Subject::User(_) => "user:",
                Subject::OwningGroup | Subject::Group(_) => "group:",
                Subject::Mask => "mask:",
                Subject::Other => "other:",
            }
            .into();
            match subject {
                Subject::User(id) => push_owner(&mut line, &owners.users, id),
                Subject::Group(id) => push_owner(&mut line, &owners.groups, id),
                _ => {}
            }
            push_rights(&mut line, rights);
            if adds_effective
                && rights & !mask != 0
                && !matches!(subject, Subject::Owner | Subject::Other)
            {
                line.extend(b"  #effective");
                push_rights(&mut line, rights & mask);
            }
            line
        };
        self.0.iter().map(line).collect()
    }
}

fn push_owner(line: &mut Vec<u8>, names: &OwnerNames, id: u32) {
    match names.get(&id) {
        Some(Some(name)) => super::push_name(line, name),
        _ => number::push(line, id),
    }
}

fn push_rights(line: &mut Vec<u8>, rights: u8) {
    line.push(b':');
    line.extend(
        [(4, b'r'), (2, b'w'), (1, b'x')]
            .map(|(bit, letter)| if rights & bit == 0 { b'-' } else { letter }),
    );
}
