//! Error messages, worded as glibc does.

use rustix::io::Errno;

use super::file;

/// The errors of file systems and streams that musl words differently, or not at all.
const GLIBC_WORDING: &[(i32, &str)] = &[
    (libc::EIO, "Input/output error"),
    (libc::ENOMEM, "Cannot allocate memory"),
    (libc::EBUSY, "Device or resource busy"),
    (libc::EXDEV, "Invalid cross-device link"),
    (libc::ENFILE, "Too many open files in system"),
    (libc::EMFILE, "Too many open files"),
    (libc::ENOTTY, "Inappropriate ioctl for device"),
    (libc::ESPIPE, "Illegal seek"),
    (libc::EDOM, "Numerical argument out of domain"),
    (libc::ERANGE, "Numerical result out of range"),
    (libc::EDEADLK, "Resource deadlock avoided"),
    (libc::ENAMETOOLONG, "File name too long"),
    (libc::ELOOP, "Too many levels of symbolic links"),
    (libc::ENOLINK, "Link has been severed"),
    (libc::EREMOTE, "Object is remote"),
    (libc::ECOMM, "Communication error on send"),
    (libc::EPROTO, "Protocol error"),
    (libc::EMULTIHOP, "Multihop attempted"),
    (libc::EOVERFLOW, "Value too large for defined data type"),
    (
        libc::EILSEQ,
        "Invalid or incomplete multibyte or wide character",
    ),
    (libc::EMSGSIZE, "Message too long"),
    (libc::EOPNOTSUPP, "Operation not supported"),
    (libc::ENETRESET, "Network dropped connection on reset"),
    (libc::ECONNABORTED, "Software caused connection abort"),
    (libc::ENOTCONN, "Transport endpoint is not connected"),
    (
        libc::ESHUTDOWN,
        "Cannot send after transport endpoint shutdown",
    ),
    (libc::ETIMEDOUT, "Connection timed out"),
    (libc::EHOSTUNREACH, "No route to host"),
    (libc::EINPROGRESS, "Operation now in progress"),
    (libc::EUCLEAN, "Structure needs cleaning"),
    (libc::EDQUOT, "Disk quota exceeded"),
    (libc::ENOKEY, "Required key not available"),
    (libc::EKEYEXPIRED, "Key has expired"),
    (libc::EKEYREVOKED, "Key has been revoked"),
    (libc::EKEYREJECTED, "Key was rejected by service"),
    (libc::EBADE, "Invalid exchange"),
    (libc::ENONET, "Machine is not on the network"),
];

/// The message for an unknown error, which the error's number follows.
pub const UNKNOWN: &[u8] = b"Unknown error ";

pub fn wording(error: Errno) -> Vec<u8> {
    let number = error.raw_os_error();
    match GLIBC_WORDING.iter().find(|(known, _)| *known == number) {
        Some((_, text)) => text.as_bytes().to_vec(),
        None => libc_wording(number),
    }
}

/// Uses `strerror_r`, because workers format errors too, for `--json`, and `strerror` has one
/// shared buffer.
fn libc_wording(number: i32) -> Vec<u8> {
    let mut text = [0u8; 128];
    // SAFETY: the call writes no more than the length that it is given.
    unsafe { libc::strerror_r(number, text.as_mut_ptr().cast(), text.len() - 1) };
    match file::c_path(&text).to_bytes() {
        b"No error information" => {
            [UNKNOWN, itoa::Buffer::new().format(number).as_bytes()].concat()
        }
        text => text.to_vec(),
    }
}

/// The error of the libc call that just failed.
pub(super) fn last() -> Errno {
    // SAFETY: the location is this thread's own, and always valid.
    Errno::from_raw_os_error(unsafe { *libc::__errno_location() })
}

#[cfg(all(test, target_env = "gnu"))]
mod tests {
    #[test]
    fn the_table_agrees_with_glibc() {
        for &(number, text) in super::GLIBC_WORDING {
            assert_eq!(
                std::io::Error::from_raw_os_error(number).to_string(),
                format!("{text} (os error {number})")
            );
        }
    }

    #[test]
    fn libc_words_the_other_errors_and_unknown_numbers() {
        let wording = |number| super::wording(super::Errno::from_raw_os_error(number));
        assert_eq!(wording(libc::ENOENT), b"No such file or directory");
        assert_eq!(wording(524), b"Unknown error 524");
    }
}
