//! `--type`.

use super::{BadValue, Parent, Test};
use crate::entry::{Entry, FileType, Mode, Unknown};
use crate::facts::Facts;

bitflags::bitflags! {
    /// The types that match. Any one is enough, except that `EMPTY` narrows the others.
    #[derive(Clone, Copy, Default)]
    pub struct Kinds: u16 {
        const FILE = 1 << 0;
        const DIRECTORY = 1 << 1;
        const LINK = 1 << 2;
        const BROKEN = 1 << 3;
        const EXECUTABLE = 1 << 4;
        const SOCKET = 1 << 5;
        const PIPE = 1 << 6;
        const BLOCK_DEVICE = 1 << 7;
        const CHARACTER_DEVICE = 1 << 8;
        const EMPTY = 1 << 9;
    }
}

pub const WORDS: &[&str] = &[
    "file", "dir", "link", "broken", "exec", "socket", "pipe", "device", "empty",
];

impl Kinds {
    /// Parses a list of types. The spellings beyond [`WORDS`] are fd's.
    pub fn parse(list: &[u8]) -> Result<Self, BadValue> {
        let of_word = |word: &[u8]| {
            Ok(match word {
                b"file" | b"f" => Self::FILE,
                b"dir" | b"d" | b"directory" => Self::DIRECTORY,
                b"link" | b"l" | b"symlink" => Self::LINK,
                b"broken" => Self::BROKEN,
                b"exec" | b"x" | b"executable" => Self::EXECUTABLE,
                b"socket" | b"s" => Self::SOCKET,
                b"pipe" | b"p" => Self::PIPE,
                b"device" => Self::BLOCK_DEVICE | Self::CHARACTER_DEVICE,
                b"b" | b"block-device" => Self::BLOCK_DEVICE,
                b"c" | b"char-device" => Self::CHARACTER_DEVICE,
                b"empty" | b"e" => Self::EMPTY,
                _ => {
                    return Err(BadValue::new(
                        "type",
                        "use file, dir, link, broken, exec, socket, pipe, device or empty, as in --type=file,link or --type='!dir'",
                    ));
                }
            })
        };
        list.split(|&byte| byte == b',')
            .map(|word| of_word(word.trim_ascii()))
            .collect()
    }

    /// Whether the entry is one of these kinds. It asks only for the facts that can decide that.
    fn include(self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        Ok(match parent.kind_of(entry)? {
            FileType::RegularFile => {
                self.contains(Self::FILE)
                    || (self.contains(Self::EXECUTABLE)
                        && entry.try_details()?.is_some()
                        && entry.mode.has_any(Mode::EXECUTABLE))
            }
            FileType::Symlink => {
                self.contains(Self::LINK)
                    || (self.contains(Self::BROKEN) && entry.try_target_kind()?.is_none())
            }
            FileType::Directory => self.contains(Self::DIRECTORY),
            FileType::Socket => self.contains(Self::SOCKET),
            FileType::Fifo => self.contains(Self::PIPE),
            FileType::BlockDevice => self.contains(Self::BLOCK_DEVICE),
            FileType::CharacterDevice => self.contains(Self::CHARACTER_DEVICE),
            FileType::Unknown => false,
        })
    }
}

fn is_empty(entry: &Entry<'_>) -> Result<bool, Unknown> {
    Ok(match entry.try_kind()? {
        FileType::RegularFile => entry
            .try_details()?
            .is_some_and(|details| details.size == 0),
        FileType::Directory => entry.try_entry_count()? == Some(0),
        _ => false,
    })
}

impl Test for Kinds {
    fn needs(&self) -> Facts {
        let mut facts = Facts::TYPE;
        facts.set(Facts::TARGET_TYPE, self.contains(Self::BROKEN));
        facts.set(Facts::MODE, self.contains(Self::EXECUTABLE));
        facts.set(Facts::SIZE | Facts::ENTRIES, self.contains(Self::EMPTY));
        facts
    }

    fn passes(&self, entry: &Entry<'_>, parent: &Parent<'_>) -> Result<bool, Unknown> {
        let wanted = *self - Self::EMPTY;
        Ok((wanted.is_empty() || wanted.include(entry, parent)?)
            && (!self.contains(Self::EMPTY) || is_empty(entry)?))
    }
}
