//! A file's type and permissions.

use rustix::fs::FileType;

/// The type and permission bits. Zero means unknown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mode(pub u16);

impl Mode {
    pub const UNKNOWN: Self = Self(0);
    pub const SET_UID: u16 = 0o4000;
    pub const SET_GID: u16 = 0o2000;
    pub const STICKY: u16 = 0o1000;
    pub const EXECUTABLE: u16 = 0o111;
    pub const OTHER_WRITABLE: u16 = 0o002;

    pub fn of_type(kind: FileType) -> Self {
        if kind == FileType::Unknown {
            Self::UNKNOWN
        } else {
            Self(kind.as_raw_mode() as u16)
        }
    }

    pub fn kind(self) -> FileType {
        FileType::from_raw_mode(self.0.into())
    }

    /// The type's name in JSON and in the field `type`.
    pub fn type_name(self) -> &'static str {
        match self.kind() {
            FileType::RegularFile => "file",
            FileType::Directory => "directory",
            FileType::Symlink => "symlink",
            FileType::Fifo => "fifo",
            FileType::Socket => "socket",
            FileType::CharacterDevice => "char-device",
            FileType::BlockDevice => "block-device",
            FileType::Unknown => "unknown",
        }
    }

    pub fn is_directory(self) -> bool {
        self.kind() == FileType::Directory
    }

    pub fn is_device(self) -> bool {
        matches!(
            self.kind(),
            FileType::BlockDevice | FileType::CharacterDevice
        )
    }

    pub fn has_any(self, bits: u16) -> bool {
        self.0 & bits != 0
    }
}
