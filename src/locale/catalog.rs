//! The system's translations, from gettext's `.mo` files.

use std::cmp::Ordering;

use super::category::Category;
use super::data::{c_string, word};
use super::name::{self, Name};
use super::{codeset, iconv};
use crate::sys::file;
use crate::sys::process::nonempty_variable;

/// The directories of catalogues. Ubuntu uses the second.
const ROOTS: [&[u8]; 2] = [b"/usr/share/locale/", b"/usr/share/locale-langpack/"];
/// A longer translation is corrupt.
const LONGEST_TRANSLATION: usize = 512;

const MAGIC: u32 = 0x9504_12de;
/// At these byte positions, the header has the number of messages and the offsets of their two
/// tables.
const COUNT_POSITION: usize = 8;
const ORIGINALS_POSITION: usize = 12;
const TRANSLATIONS_POSITION: usize = 16;
/// A table's row has the length of a string, and then its offset.
const ROW_SIZE: usize = 8;

/// The gettext domain of a message.
#[derive(Clone, Copy)]
pub enum Domain {
    Coreutils,
    /// The library that GNU ls is built with. Older systems have its messages with those of coreutils.
    Gnulib,
    /// The texts of errors, and the messages of `getopt_long`.
    Libc,
}

impl Domain {
    fn files(self) -> &'static [&'static [u8]] {
        match self {
            Self::Coreutils => &[b"/coreutils.mo"],
            Self::Gnulib => &[b"/gnulib.mo", b"/coreutils.mo"],
            Self::Libc => &[b"/libc.mo"],
        }
    }
}

pub struct Catalog(&'static [u8]);

pub struct Translation {
    text: &'static [u8],
    codeset: Option<&'static [u8]>,
}

/// The catalogues for a category whose locale has this name, in the order of preference.
pub fn search(locale: &'static [u8], category: Category, domain: Domain) -> Vec<Catalog> {
    let mut catalogs = Vec::new();
    // Since glibc 2.39, C.UTF-8 is as free of translations as C is.
    if locale.starts_with(b"C.") {
        return catalogs;
    }
    let languages = nonempty_variable(c"LANGUAGE").unwrap_or(locale);
    for language in languages.split(|&byte| byte == b':') {
        if name::is_c(language) {
            break;
        }
        if language.is_empty() || language.contains(&b'/') || is_us_english(language) {
            continue;
        }
        let real_name = name::alias(language);
        for variant in Name::split(real_name.as_deref().unwrap_or(language)).variants() {
            catalogs.extend(
                domain
                    .files()
                    .iter()
                    .filter_map(|file| Catalog::open(&variant, category, file)),
            );
        }
    }
    catalogs
}

/// The messages are in US English already, so that language has no catalogue to look for.
fn is_us_english(language: &[u8]) -> bool {
    let name = Name::split(language);
    name.language == b"en" && matches!(name.territory, b"" | b"_US") && name.modifier.is_empty()
}

/// The first translation of `english`.
pub fn translate(catalogs: &[Catalog], english: &[u8]) -> Option<Translation> {
    for catalog in catalogs {
        if let Some(text) = catalog.look_up(english) {
            let codeset = catalog.codeset();
            return (text.len() <= LONGEST_TRANSLATION).then_some(Translation { text, codeset });
        }
    }
    None
}

impl Translation {
    /// The text in the encoding that `wanted` names. `wanted` is called only for text that may need
    /// conversion.
    pub fn encode<'a>(&self, wanted: impl Fn() -> &'a [u8]) -> Option<Vec<u8>> {
        match self.codeset {
            Some(own) if !self.text.is_ascii() && !codeset::are_same(own, wanted()) => {
                iconv::transliterate(self.text, own, wanted())
            }
            _ => Some(self.text.to_vec()),
        }
    }
}

impl Catalog {
    fn open(language: &[u8], category: Category, file: &[u8]) -> Option<Self> {
        let directory = category.variable().to_bytes();
        for root in ROOTS {
            let path = [root, language, b"/", directory, file].concat();
            if let Ok(bytes) = file::map(&path) {
                return Some(Self(bytes));
            }
        }
        None
    }

    /// Reads a number in the byte order that the magic number shows.
    fn number(&self, position: usize) -> Option<usize> {
        let magic = word(self.0, 0)?;
        let number = word(self.0, position)?;
        if magic == MAGIC {
            Some(number as usize)
        } else if magic.swap_bytes() == MAGIC {
            Some(number.swap_bytes() as usize)
        } else {
            None
        }
    }

    /// A string from the table whose offset the header has at `table_position`.
    fn string(&self, table_position: usize, index: usize) -> Option<&'static [u8]> {
        let table = self.number(table_position)?;
        let row = table.checked_add(index.checked_mul(ROW_SIZE)?)?;
        let offset = self.number(row.checked_add(4)?)?;
        c_string(self.0.get(offset..)?)
    }

    fn look_up(&self, english: &[u8]) -> Option<&'static [u8]> {
        let mut low = 0;
        let mut high = self.number(COUNT_POSITION)?;
        while low < high {
            let middle = low.midpoint(high);
            match self.string(ORIGINALS_POSITION, middle)?.cmp(english) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return self.string(TRANSLATIONS_POSITION, middle),
            }
        }
        None
    }

    /// The translation of the empty string describes the catalogue, and names its encoding.
    fn codeset(&self) -> Option<&'static [u8]> {
        self.look_up(b"")?
            .split(u8::is_ascii_whitespace)
            .find_map(|word| word.strip_prefix(b"charset="))
    }
}
