//! GNU's messages in the user's language, from the system's catalogues. lsr's own stay in English.

use rustix::io::Errno;

use super::{Diagnostics, template};
use crate::locale::Domain;
use crate::sys::errno;
use crate::sys::thread::lock;

impl Diagnostics<'_> {
    /// Translates a text as it is, without filling in placeholders.
    pub fn translate(&self, domain: Domain, english: &[u8]) -> Vec<u8> {
        // One error is often followed by thousands like it.
        let mut known = lock(&self.translations);
        if let Some((_, text)) = known.iter().find(|(original, _)| original == english) {
            return text.clone();
        }
        let is_valid = |text: &Vec<u8>| {
            let has_controls = text
                .iter()
                .any(|&byte| byte.is_ascii_control() && !matches!(byte, b'\n' | b'\t'));
            !text.is_empty() && !has_controls && text.ends_with(b"\n") == english.ends_with(b"\n")
        };
        let [translation] = self.locale.words(domain, [english]);
        let translation = translation.filter(is_valid);
        let text = translation.unwrap_or_else(|| english.to_vec());
        known.push((english.to_vec(), text.clone()));
        text
    }

    /// `english` must be exactly GNU's template, since that is the key of its translations.
    pub fn format(&self, domain: Domain, english: &str, arguments: &[&[u8]]) -> Vec<u8> {
        let translated = template::fill(&self.translate(domain, english.as_bytes()), arguments);
        translated.unwrap_or_else(|| in_english(english, arguments))
    }

    pub fn describe(&self, error: Errno) -> Vec<u8> {
        let english = errno::wording(error);
        match english.strip_prefix(errno::UNKNOWN) {
            Some(number) => [&self.translate(Domain::Libc, errno::UNKNOWN), number].concat(),
            None => self.translate(Domain::Libc, &english),
        }
    }
}

pub fn in_english(english: &str, arguments: &[&[u8]]) -> Vec<u8> {
    template::fill(english.as_bytes(), arguments).unwrap_or_default()
}
