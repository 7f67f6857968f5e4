//! Case folding, to compare names without regard to case.

use crate::locale::{Charset, Locale};

/// Appends `text` in lower case. Where the locale knows only ASCII, the rest is taken for UTF-8.
pub fn push_folded(out: &mut Vec<u8>, text: &[u8], locale: &Locale) {
    let start = out.len();
    if text.is_ascii() {
        out.extend_from_slice(text);
        return out[start..].make_ascii_lowercase();
    }
    match locale.charset() {
        charset @ Charset::SingleByte(_) => {
            out.extend_from_slice(text);
            charset.change_case(&mut out[start..], false);
        }
        // The second byte of a character can look like a letter.
        charset @ Charset::Multibyte(..) => {
            for (_, bytes) in charset.characters(text) {
                match bytes {
                    [alone] => out.push(alone.to_ascii_lowercase()),
                    _ => out.extend_from_slice(bytes),
                }
            }
        }
        Charset::Ascii | Charset::Utf8(_) | Charset::BuiltInUtf8 => {
            for chunk in text.utf8_chunks() {
                // `İ` would become two characters, of which the first is the letter.
                for lower in chunk
                    .valid()
                    .chars()
                    .filter_map(|letter| letter.to_lowercase().next())
                {
                    out.extend_from_slice(lower.encode_utf8(&mut [0; 4]).as_bytes());
                }
                out.extend_from_slice(chunk.invalid());
            }
        }
    }
}
