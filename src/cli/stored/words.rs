//! The words of LSR_OPTIONS.

/// Splits at blanks, except between single or double quotes. Also says whether every quotation is
/// closed; a word in which one is not is left out.
pub fn split(value: &[u8]) -> (Vec<&'static [u8]>, bool) {
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut quote = None;
    for &byte in value.iter().chain(b" ") {
        match (quote, byte) {
            (None, b' ' | b'\t' | b'\n') => words.extend(word.take().map(|word| &*word.leak())),
            (None, b'\'' | b'"') => {
                word.get_or_insert_default();
                quote = Some(byte);
            }
            (Some(open), _) if byte == open => quote = None,
            _ => word.get_or_insert_default().push(byte),
        }
    }
    (words, quote.is_none())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quotes_hold_words_together() {
        let (words, is_complete) = split(b" -l\t--time-style='+%F \"%R'x \"\" 'open");
        assert_eq!(words, [&b"-l"[..], b"--time-style=+%F \"%Rx", b""]);
        assert!(!is_complete);
    }
}
