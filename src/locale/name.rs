//! The names of locales: their parts, their shorter variants and their aliases.

use super::codeset;
use crate::sys::file;

const ALIASES: &[u8] = b"/usr/share/locale/locale.alias";
const LARGEST_ALIAS_FILE: usize = 1 << 20;

/// A name has the form `language[_territory][.codeset][@modifier]`. Each part keeps its leading
/// separator.
pub struct Name<'a> {
    pub language: &'a [u8],
    pub territory: &'a [u8],
    pub codeset: &'a [u8],
    pub modifier: &'a [u8],
}

impl<'a> Name<'a> {
    pub fn split(name: &'a [u8]) -> Self {
        let (rest, modifier) = split_before(name, b'@');
        let (rest, codeset) = split_before(rest, b'.');
        let (language, territory) = split_before(rest, b'_');
        Self {
            language,
            territory,
            codeset,
            modifier,
        }
    }

    /// The name under which an archive keeps the locale.
    pub fn normalized(&self) -> Vec<u8> {
        let codeset = codeset::normalize(self.codeset);
        [self.language, self.territory, &codeset, self.modifier].concat()
    }

    /// The names to look for, from the most specific down to the bare language.
    pub fn variants(&self) -> Vec<Vec<u8>> {
        let normalized = codeset::normalize(self.codeset);
        let mut variants = Vec::new();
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

fn split_before(text: &[u8], mark: u8) -> (&[u8], &[u8]) {
    let length = text.iter().take_while(|&&byte| byte != mark).count();
    text.split_at(length)
}

/// Whether `name` is C or POSIX, the locale that needs no files.
pub fn is_c(name: &[u8]) -> bool {
    name == b"C" || name == b"POSIX"
}

/// What a name such as `german` stands for.
pub fn alias(name: &[u8]) -> Option<Vec<u8>> {
    // No alias names a UTF-8 locale, so for most users the file is never read.
    if codeset::is_utf8(Name::split(name).codeset) {
        return None;
    }
    let aliases = file::read(ALIASES, LARGEST_ALIAS_FILE)?;
    for line in aliases.split(|&byte| byte == b'\n') {
        let mut words = line
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty());
        if let Some(alias) = words.next()
            && alias.eq_ignore_ascii_case(name)
            && let Some(real) = words.next()
        {
            return Some(real.to_vec());
        }
    }
    None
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
        let variants = Name::split(b"sr_RS@latin").variants().join(&b' ');
        assert_eq!(variants, b"sr_RS@latin sr@latin sr_RS sr");
    }
}
