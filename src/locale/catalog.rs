//! The system's translations of coreutils, from `coreutils.mo`.

use super::Locale;
use super::data::{c_string, word};
use super::find::{self, Category, Name, Selection, same_codeset};
use crate::sys::process::nonempty_variable;
use crate::sys::{file, spawn};

/// Ubuntu keeps its translations in the second.
const ROOTS: [&[u8]; 2] = [b"/usr/share/locale/", b"/usr/share/locale-langpack/"];
const MAGIC: u32 = 0x9504_12de;
/// A longer translation of a word or a date layout is corrupt.
const LONGEST_TRANSLATION: usize = 256;

pub struct Catalog(&'static [u8]);

/// The catalogues for a category, the most specific first.
pub fn search(selection: &Selection, category: Category) -> Vec<Catalog> {
    let Some(locale) = selection.name(category) else {
        return Vec::new();
    };
    let languages = nonempty_variable(c"LANGUAGE")
        .unwrap_or(locale)
        .split(|&byte| byte == b':');
    let mut catalogs = Vec::new();
    for language in languages.filter(|language| !language.is_empty() && !language.contains(&b'/')) {
        let language = find::alias(language).unwrap_or_else(|| language.to_vec());
        let name = Name::split(&language);
        // The messages are American English already.
        if matches!(
            (name.language, name.territory),
            (b"C" | b"POSIX", b"") | (b"en", b"_US")
        ) {
            break;
        }
        for variant in name.variants() {
            let path =
                |root| [root, &variant[..], b"/", category.label(), b"/coreutils.mo"].concat();
            catalogs.extend(
                ROOTS
                    .into_iter()
                    .find_map(|root| file::map(&path(root)).ok())
                    .map(Catalog),
            );
        }
    }
    catalogs
}

/// The first translation of `english`, in the locale's encoding.
pub fn translate(catalogs: &[Catalog], english: &[u8], locale: &Locale) -> Option<Vec<u8>> {
    let (catalog, text) = catalogs
        .iter()
        .find_map(|catalog| Some((catalog, catalog.look_up(english)?)))?;
    if text.len() > LONGEST_TRANSLATION {
        return None;
    }
    match catalog.codeset() {
        Some(from) if !text.is_ascii() && !same_codeset(from, locale.charset().codeset()) => {
            convert(text, from, locale.charset().codeset())
        }
        _ => Some(text.to_vec()),
    }
}

/// The tables for legacy encodings are in glibc's plug-ins, which a static binary cannot load.
fn convert(text: &[u8], from: &[u8], to: &[u8]) -> Option<Vec<u8>> {
    let (from, to) = (
        [b"--from-code=", from].concat(),
        [b"--to-code=", to, b"//TRANSLIT"].concat(),
    );
    let outcome = spawn::start(&[&spawn::system_tool(b"iconv")?, &from, &to], &[], text)?.finish();
    (outcome.status == Some(0)).then_some(outcome.stdout)
}

impl Catalog {
    fn number(&self, offset: usize) -> Option<usize> {
        let (magic, number) = (word(self.0, 0)?, word(self.0, offset)?);
        let number = if magic == MAGIC {
            number
        } else {
            (magic.swap_bytes() == MAGIC).then(|| number.swap_bytes())?
        };
        Some(number as usize)
    }

    /// A string of the table whose offset is at `header_field`. Its rows are a length and an offset.
    fn string(&self, header_field: usize, index: usize) -> Option<&'static [u8]> {
        let row = self
            .number(header_field)?
            .checked_add(index.checked_mul(8)?)?;
        c_string(self.0.get(self.number(row.checked_add(4)?)?..)?)
    }

    fn look_up(&self, english: &[u8]) -> Option<&'static [u8]> {
        let (mut low, mut high) = (0, self.number(8)?);
        while low < high {
            let middle = low + (high - low) / 2;
            match self.string(12, middle)?.cmp(english) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return self.string(16, middle),
            }
        }
        None
    }

    fn codeset(&self) -> Option<&'static [u8]> {
        self.look_up(b"")?
            .split(u8::is_ascii_whitespace)
            .find_map(|word| word.strip_prefix(b"charset="))
    }
}
