//! Decodes the extended attributes that grant or deny rights: ACLs and capabilities.
//!
//! A file system can return arbitrary bytes. A decoder gives `None` for a malformed value, which is
//! then shown raw.

pub mod capabilities;
pub mod nfs4_acl;
pub mod posix_acl;
#[cfg(test)]
mod tests;

use crate::bytes::number;
use crate::entry::{Attribute, Owners};
use posix_acl::Acl;

const ACCESS_ACL: &[u8] = b"system.posix_acl_access";
const DEFAULT_ACL: &[u8] = b"system.posix_acl_default";
const NFS4_ACL: &[u8] = b"system.nfs4_acl";
const CAPABILITIES: &[u8] = b"security.capability";

pub enum DecodedAttribute {
    Acl(Acl),
    /// The ACL that new files in a directory inherit.
    DefaultAcl(Acl),
    Nfs4Acl(Vec<Vec<u8>>),
    Capabilities(Vec<u8>),
}

impl DecodedAttribute {
    pub fn of(attribute: &Attribute<'_>) -> Option<Self> {
        let value = attribute.value?;
        match attribute.name {
            ACCESS_ACL => Acl::decode(value).map(Self::Acl),
            DEFAULT_ACL => Acl::decode(value).map(Self::DefaultAcl),
            NFS4_ACL => nfs4_acl::lines(value).map(Self::Nfs4Acl),
            CAPABILITIES => capabilities::text(value).map(Self::Capabilities),
            _ => None,
        }
    }

    /// The lines that getfacl, nfs4_getfacl or getcap would print. `adds_effective` notes the
    /// rights that a mask leaves.
    pub fn lines(self, owners: &Owners, adds_effective: bool) -> Vec<Vec<u8>> {
        match self {
            Self::Acl(acl) | Self::DefaultAcl(acl) => acl.lines(owners, adds_effective),
            Self::Nfs4Acl(lines) => lines,
            Self::Capabilities(text) => vec![text],
        }
    }
}

/// Blanks and separators are written in octal, so that no name can be mistaken for another entry.
fn push_name(line: &mut Vec<u8>, name: &[u8]) {
    for &byte in name {
        match byte {
            b'\\' => line.extend(br"\\"),
            ..=b' ' | b':' | b',' => {
                line.push(b'\\');
                number::push_bits(line, byte.into(), 3, 3);
            }
            _ => line.push(byte),
        }
    }
}
