//! Finds a mark with cheaper calls than reading the list of attributes, where the result is the
//! same.

use rustix::io::Errno;

use super::{ACCESS_ACL, AclSupport, Attributes, DEFAULT_ACL, Lengths, MarkRequest, NO_LABEL};
use crate::entry::{FileType, Mark};

/// The file's mark, if it surely has no label to show and no error to report.
pub fn quick_mark(
    file: &dyn Attributes,
    kind: FileType,
    wanted: MarkRequest,
    support: AclSupport,
    lengths: Option<Lengths>,
) -> Option<Mark> {
    match (support, lengths) {
        (_, Some([_, _, Some(_)])) if wanted.label_text => None,
        (AclSupport::Unknown, _) => None,
        (_, Some(lengths)) => from_lengths(lengths),
        (AclSupport::OnlyPosixAcls, None) => lacks_posix_acls(file, kind).then_some(Mark::None),
        (AclSupport::Local | AclSupport::Labelled, None)
            if kind == FileType::Symlink && !wanted.label =>
        {
            Some(Mark::None)
        }
        // Few files have attributes, and asking for the length alone spares the kernel a buffer.
        (AclSupport::Local, None) => (file.list(&mut []) == Ok(0)).then_some(Mark::None),
        (AclSupport::Labelled | AclSupport::Remote, None) => None,
    }
}

fn from_lengths([access, default, label]: Lengths) -> Option<Mark> {
    match label {
        _ if access.is_some() || default.is_some() => Some(Mark::Acl),
        None => Some(Mark::None),
        Some(length) if length <= NO_LABEL.len() => None,
        Some(_) => Some(Mark::SecurityLabel),
    }
}

fn lacks_posix_acls(file: &dyn Attributes, kind: FileType) -> bool {
    let lacks = |name| matches!(file.get(name, &mut []), Err(Errno::NODATA | Errno::NOTSUP));
    lacks(ACCESS_ACL) && (kind != FileType::Directory || lacks(DEFAULT_ACL))
}
