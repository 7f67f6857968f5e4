//! The user's locale, read from the system's own compiled glibc files.
//!
//! libc's locale functions are never called, so the static build and the glibc build agree. Each
//! part loads on first use. Every offset is checked, and a part that is missing or corrupt acts as
//! in C.

mod archive;
pub mod calendar;
mod catalog;
mod category;
mod character;
mod charset;
mod codeset;
mod collation;
mod data;
mod era;
mod find;
mod iconv;
mod multibyte;
mod name;
mod selection;
mod table;
mod time_names;
mod widths;
mod zone;

use std::sync::OnceLock;

pub use catalog::Domain;
use category::Category;
pub use charset::{Charset, Class};
pub use collation::{Collation, Element};
use data::Data;
use selection::Selection;
pub use time_names::TimeNames;
pub use zone::{Offset, Zone};

#[derive(Default)]
pub struct Locale {
    selection: OnceLock<Selection>,
    charset: OnceLock<Charset>,
    collation: OnceLock<Option<Collation>>,
    zone: OnceLock<Zone>,
    time: OnceLock<Option<Data>>,
}

/// How numbers are punctuated.
pub struct Punctuation {
    pub decimal_point: &'static [u8],
    pub thousands_separator: &'static [u8],
    /// The sizes of the digit groups from the right. The last one repeats.
    pub grouping: &'static [u8],
}

impl Punctuation {
    pub const C: Self = Self {
        decimal_point: b".",
        thousands_separator: b"",
        grouping: b"",
    };

    fn read(data: Data) -> Option<Self> {
        Some(Self {
            decimal_point: data.string(0).filter(|point| !point.is_empty())?,
            thousands_separator: data.string(1)?,
            grouping: data.string(2)?,
        })
    }
}

impl Locale {
    /// The C locale or C.UTF-8, whatever the environment says.
    #[cfg(test)]
    pub fn fixed(utf8: bool) -> Self {
        let charset = if utf8 {
            Charset::BuiltInUtf8
        } else {
            Charset::Ascii
        };
        Self {
            selection: Selection::default().into(),
            charset: charset.into(),
            ..Self::default()
        }
    }

    fn selection(&self) -> &Selection {
        self.selection.get_or_init(Selection::from_environment)
    }

    pub fn charset(&self) -> &Charset {
        self.charset.get_or_init(|| {
            let selection = self.selection();
            match selection.load(Category::Ctype).and_then(Charset::new) {
                Some(charset) => charset,
                None if selection.needs_built_in_utf8() => Charset::BuiltInUtf8,
                None => Charset::Ascii,
            }
        })
    }

    /// Returns `None` if the locale sorts by bytes.
    pub fn collation(&self) -> Option<&Collation> {
        let load = || Collation::new(self.selection().load(Category::Collate)?);
        self.collation.get_or_init(load).as_ref()
    }

    /// `unicode` in a UTF-8 locale, and `ascii` in any other.
    pub fn sign<T>(&self, unicode: T, ascii: T) -> T {
        if self.charset().is_utf8() {
            unicode
        } else {
            ascii
        }
    }

    pub fn zone(&self) -> &Zone {
        self.zone.get_or_init(Zone::from_environment)
    }

    pub fn punctuation(&self) -> Punctuation {
        let data = self.selection().load(Category::Numeric);
        data.and_then(Punctuation::read).unwrap_or(Punctuation::C)
    }

    pub fn time_names(&self) -> TimeNames {
        let load = || self.selection().load(Category::Time);
        TimeNames::new(*self.time.get_or_init(load))
    }

    /// The name of the locale for dates, unless that is C or POSIX.
    pub fn time_locale(&self) -> Option<&'static [u8]> {
        self.selection().name(Category::Time)
    }

    /// The translation of each word in the system's catalogues, if there is one.
    pub fn words<const N: usize>(
        &self,
        domain: Domain,
        english: [&[u8]; N],
    ) -> [Option<Vec<u8>>; N] {
        self.translate(Category::Messages, domain, english)
    }

    /// Date layouts as the system's coreutils catalogue translates them, if it does.
    pub fn date_layouts(&self, english: [&[u8]; 2]) -> [Option<Vec<u8>>; 2] {
        self.translate(Category::Time, Domain::Coreutils, english)
    }

    fn translate<const N: usize>(
        &self,
        category: Category,
        domain: Domain,
        english: [&[u8]; N],
    ) -> [Option<Vec<u8>>; N] {
        let catalogs = match self.selection().name(category) {
            Some(locale) => catalog::search(locale, category, domain),
            None => Vec::new(),
        };
        english.map(|text| {
            let translation = catalog::translate(&catalogs, text)?;
            translation.encode(|| self.charset().codeset())
        })
    }
}
