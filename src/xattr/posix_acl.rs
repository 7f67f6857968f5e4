//! POSIX access control lists, in the form that the kernel gives them.

use crate::bytes::number;
use crate::entry::{OwnerNames, Owners};

const VERSION: [u8; 4] = 2_u32.to_le_bytes();

/// Whom an entry applies to. The variants are in the order in which a valid ACL has its entries.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Principal {
    Owner,
    User(u32),
    OwningGroup,
    Group(u32),
    Mask,
    Other,
}

/// Each principal with its rights, as the three bits of a mode.
pub struct Acl(Vec<(Principal, u8)>);

impl Acl {
    pub fn decode(value: &[u8]) -> Option<Self> {
        let (entries, []) = value.strip_prefix(&VERSION)?.as_chunks::<8>() else {
            return None;
        };
        let entry = |bytes: &[u8; 8]| {
            let [tag, 0, rights @ ..=7, 0, id @ ..] = *bytes else {
                return None;
            };
            let principal = match tag {
                0x01 => Principal::Owner,
                0x02 => Principal::User(u32::from_le_bytes(id)),
                0x04 => Principal::OwningGroup,
                0x08 => Principal::Group(u32::from_le_bytes(id)),
                0x10 => Principal::Mask,
                0x20 => Principal::Other,
                _ => return None,
            };
            Some((principal, rights))
        };
        let acl = Self(entries.iter().map(entry).collect::<Option<_>>()?);
        acl.is_valid().then_some(acl)
    }

    /// The kernel allows named entries in any order among their own kind.
    fn is_valid(&self) -> bool {
        let kind = |principal| match principal {
            Principal::User(_) => Principal::User(0),
            Principal::Group(_) => Principal::Group(0),
            other => other,
        };
        let count = |wanted| {
            self.principals()
                .filter(|&principal| kind(principal) == wanted)
                .count()
        };
        let has_names = count(Principal::User(0)) + count(Principal::Group(0)) > 0;
        self.principals().map(kind).is_sorted()
            && [Principal::Owner, Principal::OwningGroup, Principal::Other].map(count) == [1; 3]
            && (usize::from(has_names)..=1).contains(&count(Principal::Mask))
    }

    pub fn principals(&self) -> impl Iterator<Item = Principal> {
        self.0.iter().map(|&(principal, _)| principal)
    }

    /// The lines that getfacl prints, such as `user:daemon:rwx`.
    pub fn lines(&self, owners: &Owners, adds_effective: bool) -> Vec<Vec<u8>> {
        let mask = self
            .0
            .iter()
            .find(|entry| entry.0 == Principal::Mask)
            .map_or(7, |entry| entry.1);
        let line = |&(principal, rights): &(Principal, u8)| {
            let mut line: Vec<u8> = match principal {
                Principal::Owner | Principal::User(_) => "user:",
                Principal::OwningGroup | Principal::Group(_) => "group:",
                Principal::Mask => "mask:",
                Principal::Other => "other:",
            }
            .into();
            match principal {
                Principal::User(id) => push_owner(&mut line, &owners.users, id),
                Principal::Group(id) => push_owner(&mut line, &owners.groups, id),
                _ => {}
            }
            push_rights(&mut line, rights);
            if adds_effective
                && rights & !mask != 0
                && !matches!(principal, Principal::Owner | Principal::Other)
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
