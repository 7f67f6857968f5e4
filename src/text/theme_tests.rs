//! Gives arbitrary bytes to LSR_COLORS.

use super::theme::{Role, Theme};
use crate::property::check;

fn lsr_colors(input: &'static [u8]) {
    let theme = Theme::parse(input, &mut |entry| {
        assert!(!entry.is_empty() && !entry.contains(&b':'))
    });
    let codes = theme.codes_for_name(b"A.a", &crate::locale::Locale::fixed(true));
    let is_code = |byte: &u8| byte.is_ascii_digit() || *byte == b';';
    assert!(
        codes
            .flatten()
            .is_none_or(|codes| codes.iter().all(is_code))
    );
    for sequence in [Role::FileType, Role::Size, Role::Date]
        .map(|role| theme.sequences(role))
        .concat()
    {
        let codes = sequence
            .strip_prefix(b"\x1b[")
            .and_then(|rest| rest.strip_suffix(b"m"));
        assert!(sequence.is_empty() || codes.is_some_and(|codes| codes.iter().all(is_code)));
    }
}

#[test]
fn lsr_colors_yields_nothing_but_styles() {
    check(
        5_000,
        r":ty= :sz= :da= :reset :A* :[ :*.a= : = ; ; 0 1 4 31 38;5; 48;2; 58; 255 256 \e \x ^ m é",
        lsr_colors,
    );
}

#[test]
fn red_is_kept_for_what_is_wrong() {
    let red = super::theme::ROLES
        .iter()
        .filter(|role| role.codes.ends_with("31"));
    assert_eq!(
        red.map(|role| &role.key).collect::<Vec<_>>(),
        [b"sp", b"gd", b"fw", b"br"]
    );
}
