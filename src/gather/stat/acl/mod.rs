//! The `+`, `.` and `?` after a file's permissions, and its security label.
//!
//! [`read`] serves every size of directory and every engine. It must find out whether a file has
//! certain attributes. `listxattr` tells that, and where no list is available, `getxattr` by name
//! does. On file systems where the two are known to agree, the list can be skipped: it is a round
//! trip on NFSv4.2 and SMB, and the ring does not offer it. `shortcuts` decides the usual cases
//! with fewer calls.

mod labels;
mod shortcuts;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ffi::CStr;

use rustix::io::Errno;

use crate::entry::{FileType, Mark};
use crate::xattr::nfs4_acl;
pub use labels::LabelPolicy;

const ACCESS_ACL: &CStr = c"system.posix_acl_access";
const DEFAULT_ACL: &CStr = c"system.posix_acl_default";
pub const NFS4_ACL: &CStr = c"system.nfs4_acl";
const LABEL: &CStr = c"security.selinux";

/// The value that SELinux gives for a file that has no label.
const NO_LABEL: &[u8] = b"unlabeled\0";
/// Room for nearly every label or list of names.
const USUAL_LENGTH: usize = 256;
/// GNU ls marks every longer NFSv4 ACL, whatever its contents.
const LONGEST_TRIVIAL_ACL: usize = 152;
/// The kernel allows no longer value or list.
pub const GREATEST_LENGTH: usize = 64 << 10;

/// A file's extended attributes. Each call returns a length, and an empty buffer asks for the
/// length alone.
pub trait Attributes {
    fn list(&self, names: &mut [u8]) -> Result<usize, Errno>;
    fn get(&self, name: &CStr, value: &mut [u8]) -> Result<usize, Errno>;
}

#[derive(Clone, Copy)]
pub struct MarkRequest {
    pub acls: bool,
    pub label: bool,
    /// Whether the label's text is shown, and not only the mark for it.
    pub label_text: bool,
}

/// What is known of a file system's support for extended attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AclSupport {
    Unknown,
    /// The file system has no `listxattr`, and supports neither labels nor NFSv4 ACLs, as sshfs
    /// does.
    OnlyPosixAcls,
    /// `getxattr` agrees with `listxattr`, and a list costs a round trip.
    Remote,
    /// `getxattr` agrees with `listxattr`, and one list is cheaper than two queries by name.
    Local,
    /// Like `Local`, and a label has been seen. So probably no file's list is empty.
    Labelled,
}

/// The length of each of the [`mark_attributes`] that a file has.
pub type Lengths = [Option<usize>; 3];

#[derive(Default, PartialEq, Eq)]
pub struct MarkInfo {
    pub mark: Mark,
    pub label: Option<Vec<u8>>,
    /// An error to report.
    pub error: Option<Errno>,
    /// Whether the file system's support has turned out to be [`AclSupport::OnlyPosixAcls`].
    pub knows_only_posix_acls: bool,
}

/// The attributes that can give a local file of this type a mark. For a link, the query must not
/// follow the link.
pub fn mark_attributes(kind: FileType, wanted: MarkRequest) -> [Option<&'static CStr>; 3] {
    let may_have_acl = wanted.acls && kind != FileType::Symlink;
    [
        may_have_acl.then_some(ACCESS_ACL),
        (may_have_acl && kind == FileType::Directory).then_some(DEFAULT_ACL),
        wanted.label.then_some(LABEL),
    ]
}

/// Finds a file's mark and label. `lengths` holds the ring's results for the file, if there are
/// any.
pub fn read(
    file: &dyn Attributes,
    kind: FileType,
    wanted: MarkRequest,
    support: AclSupport,
    lengths: Option<Lengths>,
) -> MarkInfo {
    match shortcuts::quick_mark(file, kind, wanted, support, lengths) {
        Some(mark) => MarkInfo {
            mark,
            ..MarkInfo::default()
        },
        None => ask(file, kind, wanted, support),
    }
}

fn ask(
    file: &dyn Attributes,
    kind: FileType,
    wanted: MarkRequest,
    support: AclSupport,
) -> MarkInfo {
    if support == AclSupport::Remote {
        let mut by_name = MarkReader::new(file, None);
        let wanted = MarkRequest {
            acls: wanted.acls && kind != FileType::Symlink,
            ..wanted
        };
        let mark_info = by_name.mark_info(kind, wanted);
        if !by_name.has_failed_query && mark_info.error.is_none() && mark_info.mark != Mark::Unknown
        {
            return mark_info;
        }
    }
    with_buffer(&|names| file.list(names), |listed| match listed {
        Ok(names) => MarkReader::new(file, Some(names)).mark_info(kind, wanted),
        Err(error) if is_unsupported(error) || matches!(error, Errno::ACCESS | Errno::TOOBIG) => {
            // Links lack attributes on many file systems that have them.
            let asks_all = wanted.label && kind != FileType::Symlink;
            let probe = SupportProbe {
                file,
                knows_only_posix_acls: Cell::new(asks_all && error == Errno::NOTSUP),
            };
            let mark_info = MarkReader::new(&probe, None).mark_info(kind, wanted);
            MarkInfo {
                knows_only_posix_acls: probe.knows_only_posix_acls.get(),
                ..mark_info
            }
        }
        Err(error) => failed(error, None),
    })
}

/// The errors by which a file system says that it has no such attributes at all.
pub fn is_unsupported(error: Errno) -> bool {
    matches!(
        error,
        Errno::NOTSUP | Errno::NOSYS | Errno::INVAL | Errno::BUSY
    )
}

fn failed(error: Errno, label: Option<Vec<u8>>) -> MarkInfo {
    let is_hidden = matches!(error, Errno::ACCESS | Errno::NOENT);
    let mark = match label {
        Some(_) => Mark::SecurityLabel,
        None if is_hidden => Mark::Unknown,
        None => Mark::None,
    };
    MarkInfo {
        mark,
        label,
        error: (!is_hidden).then_some(error),
        knows_only_posix_acls: false,
    }
}

/// Passes what `call` reads to `consume`, with a larger buffer if the usual one is too small.
fn with_buffer<T>(
    call: &dyn Fn(&mut [u8]) -> Result<usize, Errno>,
    consume: impl FnOnce(Result<&[u8], Errno>) -> T,
) -> T {
    let mut usual = [0; USUAL_LENGTH];
    match call(&mut usual) {
        Err(Errno::RANGE) => {
            // With the largest buffer, the kernel would turn a second ERANGE into E2BIG.
            let mut greatest = vec![0; GREATEST_LENGTH];
            let length = call(&mut []).and_then(|_| call(&mut greatest));
            consume(length.map(|length| &greatest[..length]))
        }
        result => consume(result.map(|length| &usual[..length])),
    }
}

/// Wraps a file that has no list, and records whether it supports more than POSIX ACLs. On FUSE the
/// kernel itself answers about POSIX ACLs.
struct SupportProbe<'a> {
    file: &'a dyn Attributes,
    knows_only_posix_acls: Cell<bool>,
}

impl Attributes for SupportProbe<'_> {
    fn list(&self, names: &mut [u8]) -> Result<usize, Errno> {
        self.file.list(names)
    }

    fn get(&self, name: &CStr, value: &mut [u8]) -> Result<usize, Errno> {
        let result = self.file.get(name, value);
        if result != Err(Errno::NOTSUP) && name != ACCESS_ACL && name != DEFAULT_ACL {
            self.knows_only_posix_acls.set(false);
        }
        result
    }
}

struct MarkReader<'a> {
    file: &'a dyn Attributes,
    /// The names from `listxattr`. Without them, each attribute is queried by name.
    listed: Option<&'a [u8]>,
    /// Whether a query by name failed, and its attribute was assumed absent.
    has_failed_query: bool,
    /// Why a label that is listed could not be read.
    label_error: Option<Errno>,
}

impl<'a> MarkReader<'a> {
    fn new(file: &'a dyn Attributes, listed: Option<&'a [u8]>) -> Self {
        Self {
            file,
            listed,
            has_failed_query: false,
            label_error: None,
        }
    }

    fn mark_info(&mut self, kind: FileType, wanted: MarkRequest) -> MarkInfo {
        if self.listed == Some(b"") {
            return MarkInfo::default();
        }
        let label = if wanted.label { self.label() } else { None };
        let has_acl = if wanted.acls {
            self.has_acl(kind)
        } else {
            Ok(false)
        };
        let mark = match has_acl {
            Ok(true) => Mark::Acl,
            Ok(false) if label.is_some() => Mark::SecurityLabel,
            Ok(false) => Mark::None,
            Err(error) => return failed(error, label),
        };
        MarkInfo {
            mark,
            label,
            error: self.label_error,
            knows_only_posix_acls: false,
        }
    }

    /// Whether the list has `name`, or `None` if there is no list.
    fn is_listed(&self, name: &CStr) -> Option<bool> {
        let mut names = self.listed?.split(|&byte| byte == 0);
        Some(names.any(|listed| listed == name.to_bytes()))
    }

    fn note_failure(&mut self, error: Errno) {
        self.has_failed_query |= error != Errno::NODATA && !is_unsupported(error);
    }

    fn has(&mut self, name: &CStr) -> bool {
        self.is_listed(name)
            .unwrap_or_else(|| match self.file.get(name, &mut []) {
                Ok(_) | Err(Errno::RANGE | Errno::TOOBIG) => true,
                Err(error) => {
                    self.note_failure(error);
                    false
                }
            })
    }

    fn label(&mut self) -> Option<Vec<u8>> {
        if self.is_listed(LABEL) == Some(false) {
            return None;
        }
        let file = self.file;
        with_buffer(&|value| file.get(LABEL, value), |value| {
            if let Err(error) = value {
                self.note_failure(error);
                self.label_error =
                    (self.has_failed_query && self.listed.is_some()).then_some(error);
            }
            let value = value.ok()?;
            let label = value.split(|&byte| byte == 0).next()?;
            let is_label = !label.is_empty() && NO_LABEL.strip_suffix(b"\0") != Some(label);
            is_label.then(|| label.to_vec())
        })
    }

    /// Whether the file has an ACL that earns a `+`. Where it has an NFSv4 ACL, its POSIX ACLs are
    /// ignored.
    fn has_acl(&mut self, kind: FileType) -> Result<bool, Errno> {
        let is_listed = self.is_listed(NFS4_ACL);
        if is_listed != Some(false) {
            let mut acl = [0; LONGEST_TRIVIAL_ACL];
            match self.file.get(NFS4_ACL, &mut acl) {
                Ok(length) => {
                    let is_trivial = nfs4_acl::is_trivial(&acl[..length]).ok_or(Errno::INVAL)?;
                    return Ok(!is_trivial);
                }
                Err(Errno::RANGE) => return Ok(true),
                Err(Errno::TOOBIG) => return Err(Errno::TOOBIG),
                Err(error) if is_listed.is_none() => self.note_failure(error),
                Err(error) if error == Errno::NODATA || is_unsupported(error) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        Ok(self.has(ACCESS_ACL) || (kind == FileType::Directory && self.has(DEFAULT_ACL)))
    }
}
