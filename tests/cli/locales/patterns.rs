//! Patterns, with the answers of Debian 12's ls. Builds of GNU ls for an old glibc answer
//! otherwise.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::env::{Sandbox, require};

/// Asserts which of `names` each pattern hides. Names are split at spaces, and listed as `-b` shows
/// them.
fn assert_hidden(locale: &str, names: &[u8], cases: &[(&[u8], &str)]) {
    let sandbox = Sandbox::new();
    sandbox.files(
        "names",
        names.split(|&byte| byte == b' ').map(OsStr::from_bytes),
    );
    let ls = sandbox.ls("-b names").locale(locale);
    let all = ls.text();
    for &(pattern, want) in cases {
        let kept = ls
            .clone()
            .args(["-I"])
            .args([OsStr::from_bytes(pattern)])
            .text();
        let is_hidden = |name: &&str| !kept.lines().any(|line| line == *name);
        let hidden: Vec<_> = all.lines().filter(is_hidden).collect();
        assert_eq!(
            hidden.join(" "),
            want,
            "{} in {locale}",
            pattern.escape_ascii()
        );
    }
}

#[test]
fn a_name_also_matches_as_bytes() {
    require!(Locale("C.UTF-8"));
    let names = b"ab caf\xc3\xa9.o caf\xe9.o \xc3\xa9 \xff";
    assert_hidden(
        "C.UTF-8",
        names,
        &[
            (b"*.o", r"café.o caf\351.o"),
            (b"caf?.o", r"café.o caf\351.o"),
            (b"caf??.o", "café.o"),
            (b"?", r"é \377"),
            (b"??", "ab é"),
            (b"[!a]", r"é \377"),
            (b"[[:alpha:]]", "é"),
            (b"*\xe9*", r"caf\351.o"),
            (b"\xc3*", "é"),
            (b"[\xf0-\xff]", r"\377"),
        ],
    );
}

#[test]
fn ranges_follow_the_locale() {
    require!(
        Locale("C.UTF-8"),
        Locale("en_US.UTF-8"),
        Locale("sv_SE.UTF-8")
    );
    let names = "1 ½ a A ä b é É z Z б".as_bytes();
    assert_hidden(
        "en_US.UTF-8",
        names,
        &[
            (b"[a-z]", "a ä b é z"),
            (b"[A-Z]", "A É Z"),
            (b"[!a-z]", "1 ½ A É Z б"),
            (b"[0-9]", "1 ½"),
            (b"[z-a]", ""),
            ("[а-я]".as_bytes(), "б"),
        ],
    );
    assert_hidden("sv_SE.UTF-8", names, &[(b"[a-z]", "a b é z")]);
    assert_hidden(
        "C.UTF-8",
        names,
        &[
            (b"[a-z]", "a b z"),
            ("[a-é]".as_bytes(), "a b z ½ É ä é"),
            // The order of C ends at U+00FF.
            ("[а-я]".as_bytes(), ""),
        ],
    );
}

#[test]
fn ranges_in_a_single_byte_locale() {
    require!(Locale("de_DE@euro"));
    let sandbox = Sandbox::new();
    sandbox.files(
        "names",
        [b"a", b"B", b"\xe4"].map(|name| OsStr::from_bytes(name)),
    );
    let ls = sandbox.ls("-I [a-z] names").locale("de_DE@euro");
    assert_eq!(ls.text(), "B\n");
}

#[test]
fn equivalents_and_named_elements() {
    require!(Locale("en_US.UTF-8"), Locale("cs_CZ.UTF-8"));
    let names = "- a A á b c ch č h".as_bytes();
    assert_hidden(
        "C",
        names,
        &[
            (b"[[=a=]]", "a"),
            (b"[[.a.]]", "a"),
            (b"[[.-.]b]", "- b"),
            (b"[[.a.]-[.c.]]", "a b c"),
            (b"[[.ch.]]", ""),
        ],
    );
    assert_hidden(
        "en_US.UTF-8",
        names,
        &[
            (b"[[=a=]]", "a A á"),
            ("[[=Á=][=c=]]".as_bytes(), "a A á c č"),
            (b"[![=a=]]", "- b c č h"),
            ("[[.á.]]".as_bytes(), "á"),
            (b"[[.a.]-b]", "a á b"),
            (b"[[.a.]-[.c.]]", ""),
            (b"[[.ch.]]", ""),
            (b"[b[.hyphen.]]", "b"),
        ],
    );
    assert_hidden(
        "cs_CZ.UTF-8",
        names,
        &[
            (b"[[=c=]]*", "c"),
            (b"[[.ch.]]", "ch"),
            (b"[![.ch.]]*", "- a A á b c č h"),
        ],
    );
}

#[test]
fn malformed_sets() {
    assert_hidden(
        "C",
        b"=] [: [a [a- a a. a] ab",
        &[
            (b"[a", "[a"),
            (b"[a-", ""),
            (b"[[:alpha:]", "[: [a"),
            (b"[a[.b]", ""),
            (b"[[:nope:]a]", ""),
            (b"[a[:nope:]]", "a"),
            (b"[[=ab=]]", "=] a]"),
            (b"[a[=bc=]]", "=]"),
            (b"[[.a.]-]", ""),
            (b"*?[.b]", "ab"),
        ],
    );
}
