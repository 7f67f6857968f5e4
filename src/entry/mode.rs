//! A file's type and permissions.

use rustix::fs::FileType;

/// The type and permission bits. Zero means unknown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mode(pub u16);

/// Each type with its name and its letter in `-l`, in the order of `--sort=type`.
const TYPES: [(FileType, &str, u8); 8] = [
    (FileType::Directory, "directory", b'd'),
    (FileType::RegularFile, "file", b'-'),
    (FileType::Symlink, "symlink", b'l'),
    (FileType::Fifo, "fifo", b'p'),
    (FileType::Socket, "socket", b's'),
    (FileType::CharacterDevice, "char-device", b'c'),
    (FileType::BlockDevice, "block-device", b'b'),
    (FileType::Unknown, "unknown", b'?'),
];

impl Mode {
    pub const UNKNOWN: Self = Self(0);
    pub const SET_UID: u16 = 0o4000;
    pub const SET_GID: u16 = 0o2000;
    pub const STICKY: u16 = 0o1000;
    pub const EXECUTABLE: u16 = 0o111;
    pub const OTHER_WRITABLE: u16 = 0o002;

    pub fn of_type(kind: FileType) -> Self {
        match kind {
            FileType::Unknown => Self::UNKNOWN,
            _ => Self(kind.as_raw_mode() as u16),
        }
    }

    pub fn kind(self) -> FileType {
        FileType::from_raw_mode(self.0.into())
    }

    /// The type's name in JSON and in the field `type`.
    pub fn type_name(self) -> &'static str {
        TYPES[self.type_rank()].1
    }

    pub fn type_letter(self) -> u8 {
        TYPES[self.type_rank()].2
    }

    pub fn type_rank(self) -> usize {
        TYPES.iter().take_while(|row| row.0 != self.kind()).count()
    }

    pub fn is_directory(self) -> bool {
        self.kind() == FileType::Directory
    }

    pub fn is_device(self) -> bool {
        [FileType::BlockDevice, FileType::CharacterDevice].contains(&self.kind())
    }

    pub fn has_any(self, bits: u16) -> bool {
        self.0 & bits != 0
    }
}
