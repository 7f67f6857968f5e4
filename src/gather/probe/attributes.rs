//! The steps of a probe that look at extended attributes: ACLs, labels and capabilities.

use std::ffi::CStr;

use rustix::fs;
use rustix::io::{Errno, retry_on_intr};

use super::{Probe, nfs4_acl, only_if, step};
use crate::entry::{Failure, FileType, Mark};
use crate::sys::file;

pub const ACCESS_ACL: &CStr = c"system.posix_acl_access";
pub const DEFAULT_ACL: &CStr = c"system.posix_acl_default";
const NFS4_ACL: &CStr = c"system.nfs4_acl";
pub const CAPABILITIES: &CStr = c"security.capability";
pub const SECURITY_LABEL: &CStr = c"security.selinux";

/// Room for a label, a trivial NFSv4 ACL, or the names of a file's attributes.
const BUFFER: usize = 1024;

/// The errors by which a file system says that it has no such attributes at all.
fn is_unsupported(error: Errno) -> bool {
    matches!(
        error,
        Errno::NOTSUP | Errno::NOSYS | Errno::INVAL | Errno::BUSY
    )
}

impl Probe {
    /// Which attributes a file of this type could have that the output would show.
    pub(super) fn attribute_steps(&self) -> u16 {
        let Self { needs, context, .. } = self;
        let kind = self.mode.kind();
        let is_link = kind == FileType::Symlink;
        let may_have_acl =
            needs.marks && !is_link && context.device_without_acls != Some(self.device);
        let may_have_label = needs.marks && (context.expect_labels || context.list_attributes);
        let attributes = only_if(may_have_acl, step::ACCESS_ACL | only_if(context.list_attributes, step::NFS4_ACL))
            | only_if(may_have_acl && kind == FileType::Directory, step::DEFAULT_ACL)
            // The ring's query would follow a link.
            | only_if(needs.labels || (may_have_label && is_link), step::READ_LABEL)
            | only_if(may_have_label && !needs.labels && !is_link, step::HAS_LABEL)
            | only_if(needs.capabilities && kind == FileType::RegularFile, step::CAPABILITIES);
        attributes
            | only_if(
                context.list_attributes && attributes.count_ones() > 1,
                step::LIST_ATTRIBUTES,
            )
    }

    pub(super) fn on_attribute(&mut self, step: u16, found: Result<(), Errno>) {
        match (step, found) {
            (step::CAPABILITIES, Ok(())) => self.rare().has_capabilities = true,
            (step::HAS_LABEL | step::READ_LABEL, Ok(())) if self.mark != Mark::Acl => {
                self.mark = Mark::SecurityLabel
            }
            (step::HAS_LABEL | step::READ_LABEL | step::CAPABILITIES, _)
            | (_, Err(Errno::NODATA)) => {}
            (_, Ok(())) => (self.mark, self.steps) = (Mark::Acl, self.steps & !step::ACLS),
            (step::ACCESS_ACL, Err(error)) if is_unsupported(error) => {
                self.steps = self.steps & !step::ACLS | step::NFS4_ACL;
            }
            (step::NFS4_ACL, Err(error)) if is_unsupported(error) => {
                self.rare().device_without_acls = Some(self.device)
            }
            (_, Err(error)) => {
                self.steps &= !step::ATTRIBUTES;
                if matches!(error, Errno::ACCESS | Errno::NOENT) {
                    self.mark = Mark::Unknown;
                } else if !is_unsupported(error) && (self.needs.marks || self.needs.labels) {
                    self.fail(Failure::ReadAttributes, error);
                }
            }
        }
    }

    pub(super) fn read_nfs4_acl(&mut self) {
        let mut buffer = [0; BUFFER];
        let found = match file::attribute(file::c_path(&self.path), NFS4_ACL, true, &mut buffer) {
            Ok(length) if nfs4_acl::is_trivial(&buffer[..length]) => Err(Errno::NODATA),
            Ok(_) | Err(Errno::RANGE) => Ok(()),
            Err(error) => Err(error),
        };
        self.on_attribute(step::NFS4_ACL, found);
    }

    pub(super) fn read_label(&mut self) {
        let mut buffer = [0; BUFFER];
        let length = file::attribute(
            file::c_path(&self.path),
            SECURITY_LABEL,
            self.follow,
            &mut buffer,
        );
        if let Some(label @ [_, ..]) = buffer[..length.unwrap_or(0)]
            .split(|&byte| byte == 0)
            .next()
        {
            self.rare().security_label = Some(label.to_vec());
            self.on_attribute(step::READ_LABEL, Ok(()));
        }
    }

    pub(super) fn list_attributes(&mut self) {
        let buffer = &mut [0; BUFFER][..];
        let path = file::c_path(&self.path);
        let listed = retry_on_intr(|| {
            if self.follow {
                fs::listxattr(path, &mut *buffer)
            } else {
                fs::llistxattr(path, &mut *buffer)
            }
        });
        let names = match listed {
            Ok(length) => buffer[..length].split(|&byte| byte == 0),
            // The list is long, so each attribute is asked for by name.
            Err(Errno::RANGE | Errno::TOOBIG) => return self.steps &= !step::NFS4_ACL,
            Err(error) => return self.on_attribute(step::LIST_ATTRIBUTES, Err(error)),
        };
        let steps_by_name = [
            (ACCESS_ACL, step::ACCESS_ACL),
            (DEFAULT_ACL, step::DEFAULT_ACL),
            (NFS4_ACL, step::NFS4_ACL),
            (SECURITY_LABEL, step::HAS_LABEL | step::READ_LABEL),
            (CAPABILITIES, step::CAPABILITIES),
        ];
        for (wanted, steps) in steps_by_name {
            self.steps &= !only_if(!names.clone().any(|name| name == wanted.to_bytes()), steps);
        }
    }
}
