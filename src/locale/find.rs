//! Chooses each category's locale from the environment, and finds its compiled data.

use std::cell::OnceCell;
use std::ffi::CStr;

use rustix::io::Errno;

use super::data::{Data, c_string, word};
use crate::sys::file;
use crate::sys::process::nonempty_variable;

const SYSTEM_DIRECTORY: &[u8] = b"/usr/lib/locale";
const ARCHIVE: &[u8] = b"/usr/lib/locale/locale-archive";
const ARCHIVE_MAGIC: u32 = 0xde02_0109;
const ALIASES: &[u8] = b"/usr/share/locale/locale.alias";

/// The categories that a listing uses, by glibc's numbers.
#[derive(Clone, Copy)]
pub enum Category {
    Ctype = 0,
    Numeric = 1,
    Time = 2,
    Collate = 3,
    Messages = 5,
}

/// Every category's variable, by glibc's numbers. `LC_ALL` holds the place of no category.
const VARIABLES: [&CStr; 13] = [
    c"LC_CTYPE",
    c"LC_NUMERIC",
    c"LC_TIME",
    c"LC_COLLATE",
    c"LC_MONETARY",
    c"LC_MESSAGES",
    c"LC_ALL",
    c"LC_PAPER",
    c"LC_NAME",
    c"LC_ADDRESS",
    c"LC_TELEPHONE",
    c"LC_MEASUREMENT",
    c"LC_IDENTIFICATION",
];
const ALL: usize = 6;

impl Category {
    pub fn label(self) -> &'static [u8] {
        VARIABLES[self as usize].to_bytes()
    }

    fn magic(self) -> u32 {
        let base = match self {
            Self::Ctype => 0x2009_0720,
            Self::Collate => 0x2005_1014,
            _ => 0x2003_1115,
        };
        base ^ self as u32
    }
}

/// Where a locale's categories are.
#[derive(Clone)]
enum Place {
    Archive {
        archive: &'static [u8],
        record: usize,
    },
    Directory(Vec<u8>),
}

/// The locale of each category. `None` is the C locale.
#[derive(Default)]
pub struct Selection {
    chosen: [Option<(&'static [u8], Place)>; 13],
}

fn requested(category: usize) -> Option<&'static [u8]> {
    [c"LC_ALL", VARIABLES[category], c"LANG"]
        .into_iter()
        .find_map(nonempty_variable)
        .filter(|&name| name != b"C" && name != b"POSIX")
}

impl Selection {
    /// As with `setlocale(LC_ALL, "")`, one missing locale leaves every category in C.
    pub fn from_environment() -> Self {
        let (mut selection, archive) = (Self::default(), OnceCell::new());
        for category in (0..VARIABLES.len()).filter(|&category| category != ALL) {
            let Some(name) = requested(category) else {
                continue;
            };
            let known = selection
                .chosen
                .iter()
                .flatten()
                .find(|(other, _)| *other == name);
            match known
                .map(|(_, place)| place.clone())
                .or_else(|| locate(name, category, &archive))
            {
                Some(place) => selection.chosen[category] = Some((name, place)),
                None => return Self::default(),
            }
        }
        selection
    }

    pub fn name(&self, category: Category) -> Option<&'static [u8]> {
        self.chosen[category as usize]
            .as_ref()
            .map(|(name, _)| *name)
    }

    pub fn load(&self, category: Category) -> Option<Data> {
        let bytes = match &self.chosen[category as usize].as_ref()?.1 {
            Place::Archive { archive, record } => {
                let extent = record + 4 + 8 * category as usize;
                archive
                    .get(word(archive, extent)? as usize..)?
                    .get(..word(archive, extent + 4)? as usize)?
            }
            Place::Directory(directory) => map_category(directory, category.label())?,
        };
        Data::new(bytes, category.magic())
    }

    /// Whether the user asked for UTF-8 on a system that has no glibc data to describe it.
    pub fn needs_built_in_utf8(&self) -> bool {
        let Some(name) = requested(Category::Ctype as usize).map(Name::split) else {
            return false;
        };
        let has_glibc_data = || file::exists(ARCHIVE) || file::exists(b"/usr/lib/locale/C.utf8");
        self.name(Category::Ctype).is_none()
            && normalize_codeset(name.codeset) == b".utf8"
            && !has_glibc_data()
    }
}

fn map_category(directory: &[u8], label: &[u8]) -> Option<&'static [u8]> {
    let path = [directory, b"/", label].concat();
    match file::map(&path) {
        Err(Errno::ISDIR) => file::map(&[&path[..], b"/SYS_", label].concat()).ok(),
        result => result.ok(),
    }
}

fn locate(
    name: &[u8],
    category: usize,
    archive: &OnceCell<Option<&'static [u8]>>,
) -> Option<Place> {
    let escapes = name.split(|&byte| byte == b'/').any(|part| part == b"..");
    if name.len() > 255 || escapes || (name.contains(&b'/') && !name.starts_with(b"/")) {
        return None;
    }
    let search_path = nonempty_variable(c"LOCPATH");
    let in_archive = |name: &[u8]| {
        let archive =
            (*archive.get_or_init(|| search_path.is_none().then(|| file::map(ARCHIVE).ok())?))?;
        let name = Name::split(name);
        let stored = [
            name.language,
            name.territory,
            &normalize_codeset(name.codeset),
            name.modifier,
        ]
        .concat();
        Some(Place::Archive {
            archive,
            record: archive_record(archive, &stored)?,
        })
    };
    let in_directories = |name: &[u8]| {
        let roots = search_path
            .unwrap_or_default()
            .split(|&byte| byte == b':')
            .filter(|root| !root.is_empty());
        let name = Name::split(name);
        name.variants().into_iter().find_map(|variant| {
            let mut directories = roots
                .clone()
                .chain([SYSTEM_DIRECTORY])
                .map(|root| [root, b"/", &variant].concat());
            let directory = directories.find(|directory| {
                file::exists(&[directory, &b"/"[..], VARIABLES[category].to_bytes()].concat())
            })?;
            // A variant without the codeset serves only if its data has that codeset.
            let names_codeset = name.codeset.is_empty() || variant.contains(&b'.');
            let has_codeset =
                || codeset_in(&directory).is_some_and(|own| same_codeset(own, name.codeset));
            (names_codeset || has_codeset()).then(|| Place::Directory(directory.clone()))
        })
    };
    in_archive(name).or_else(|| match alias(name) {
        Some(real) => in_archive(&real).or_else(|| in_directories(&real)),
        None => in_directories(name),
    })
}

fn codeset_in(directory: &[u8]) -> Option<&'static [u8]> {
    let ctype = Category::Ctype;
    Data::new(map_category(directory, ctype.label())?, ctype.magic())?
        .string(super::charset::CODESET_ITEM)
}

/// The offset of a locale's record, from the archive's open-addressed table of names.
fn archive_record(archive: &[u8], name: &[u8]) -> Option<usize> {
    let (table, size) = (word(archive, 8)? as usize, word(archive, 16)? as usize);
    if word(archive, 0)? != ARCHIVE_MAGIC || size <= 2 || size > archive.len() {
        return None;
    }
    let hash = name.iter().fold(name.len() as u32, |hash, &byte| {
        hash.rotate_left(9).wrapping_add(byte.into())
    });
    let hash = if hash == 0 { u32::MAX } else { hash } as usize;
    let mut index = hash % size;
    for _ in 0..size {
        let entry = table.checked_add(12 * index)?;
        let name_offset = word(archive, entry + 4).filter(|&offset| offset != 0)?;
        if word(archive, entry)? as usize == hash
            && c_string(archive.get(name_offset as usize..)?)? == name
        {
            return word(archive, entry + 8)
                .filter(|&record| record != 0)
                .map(|record| record as usize);
        }
        index = (index + 1 + hash % (size - 2)) % size;
    }
    None
}

/// What a name such as `german` stands for.
pub fn alias(name: &[u8]) -> Option<Vec<u8>> {
    // No alias names a UTF-8 locale, which spares most users the file.
    if normalize_codeset(Name::split(name).codeset) == b".utf8" {
        return None;
    }
    file::read(ALIASES, 1 << 20)?
        .split(|&byte| byte == b'\n')
        .find_map(|line| {
            let mut words = line
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty());
            words
                .next()
                .filter(|word| word.eq_ignore_ascii_case(name))?;
            words.next().map(<[u8]>::to_vec)
        })
}

/// `language[_territory][.codeset][@modifier]`. Each optional part keeps its leading mark.
pub struct Name<'a> {
    pub language: &'a [u8],
    pub territory: &'a [u8],
    pub codeset: &'a [u8],
    modifier: &'a [u8],
}

impl<'a> Name<'a> {
    pub fn split(name: &'a [u8]) -> Self {
        let at = |text: &'a [u8], mark| {
            text.split_at(
                text.iter()
                    .position(|&byte| byte == mark)
                    .unwrap_or(text.len()),
            )
        };
        let (rest, modifier) = at(name, b'@');
        let (rest, codeset) = at(rest, b'.');
        let (language, territory) = at(rest, b'_');
        Self {
            language,
            territory,
            codeset,
            modifier,
        }
    }

    /// The names to look for, from the most specific down to the bare language.
    pub fn variants(&self) -> Vec<Vec<u8>> {
        let (mut variants, normalized) = (Vec::new(), normalize_codeset(self.codeset));
        for modifier in [self.modifier, b""] {
            for territory in [self.territory, b""] {
                for codeset in [self.codeset, &normalized, b""] {
                    let variant = [self.language, territory, codeset, modifier].concat();
                    if !variants.contains(&variant) {
                        variants.push(variant);
                    }
                }
            }
        }
        variants
    }
}

/// `.UTF-8` is stored as `.utf8`, and `.8859-1` as `.iso88591`.
fn normalize_codeset(codeset: &[u8]) -> Vec<u8> {
    let kept: Vec<u8> = codeset
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric())
        .map(u8::to_ascii_lowercase)
        .collect();
    match &kept[..] {
        [] => kept,
        digits if digits.iter().all(u8::is_ascii_digit) => [b".iso", digits].concat(),
        letters => [b".", letters].concat(),
    }
}

pub fn same_codeset(one: &[u8], other: &[u8]) -> bool {
    normalize_codeset(one) == normalize_codeset(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_run_from_specific_to_general() {
        let variants = Name::split(b"de_AT.UTF-8").variants().join(&b' ');
        assert_eq!(
            variants,
            b"de_AT.UTF-8 de_AT.utf8 de_AT de.UTF-8 de.utf8 de"
        );
        assert_eq!(
            Name::split(b"sr_RS@latin").variants().join(&b' '),
            b"sr_RS@latin sr@latin sr_RS sr"
        );
    }
}
