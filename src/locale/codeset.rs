//! The names of encodings, which have many spellings.

/// The spelling in the names of compiled locales: `.UTF-8` is `.utf8`, and `8859-1` is `.iso88591`.
pub fn normalize(codeset: &[u8]) -> Vec<u8> {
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

pub fn are_same(one: &[u8], other: &[u8]) -> bool {
    normalize(one) == normalize(other)
}

pub fn is_utf8(codeset: &[u8]) -> bool {
    normalize(codeset) == b".utf8"
}
