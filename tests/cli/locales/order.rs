//! Collation, printability and width, beside GNU ls.

use std::collections::BTreeSet;
use std::ffi::OsString;

use fastrand::Rng;

use super::in_each_locale;
use crate::env::{Sandbox, fixtures, require};

const PIECES: &str = "a b c d e h l s z A B C H Z 0 1 2 9 10 . . - _ + ~ , ch Ch CH ll dz dzs cs ccs aa Aa ss ß \
    ng ij cote côte coté côté é É è e\u{301} å Å ä ö ø æ ñ č ř ł ı İ i I ő ư ế α Ά ς σ ж Ж ё е й ї א ب ی ٣ क \
    क्ष ก เก ่ あ ア ｱ ー 日 本 中 文 한 글 😀 € ½ \u{200b} \u{e000} \u{10ffff} .c .h .tar.gz";

/// Short names from few pieces, so that many differ only in accents, case or punctuation.
pub fn mixed_scripts(sandbox: &Sandbox, count: usize) {
    let pieces: Vec<_> = PIECES.split(' ').chain([" "]).collect();
    let mut rng = Rng::with_seed(4);
    let mut names: BTreeSet<OsString> = fixtures::awkward_names().into_iter().collect();
    names.extend(["z3.h".into(), "z3++.h".into()]);
    while names.len() < count {
        let start = rng.usize(..pieces.len());
        let reach = if rng.bool() { 12 } else { pieces.len() };
        let name: String = (0..rng.usize(1..6))
            .map(|_| pieces[(start + rng.usize(..reach)) % pieces.len()])
            .collect();
        names.extend((name != "." && name != "..").then(|| name.into()));
    }
    sandbox.files("mixed", names);
}

#[test]
fn names() {
    require!(GnuLs, Locale("fr_CA.UTF-8"));
    let sandbox = Sandbox::new();
    mixed_scripts(&sandbox, 3000);
    in_each_locale(&sandbox, |locale| {
        sandbox.ls("-a mixed").locale(locale).difference_from_gnu()
    });
}

/// Most locales join `l` with a middle dot, and names of ASCII alone take a route of their own.
#[test]
fn a_contraction_that_only_starts_in_ascii() {
    require!(GnuLs, Locale("fr_CA.UTF-8"));
    let sandbox = Sandbox::new();
    let long = "l".repeat(31);
    for middle in ["l", "L", "l·", "L·", "ŀ", "l.", "·", "ll", "l·l"] {
        for (start, end) in [("", ""), ("co", "la"), ("co", "a"), (&long, "z")] {
            sandbox.file(format!("{start}{middle}{end}"), 0);
        }
    }
    in_each_locale(&sandbox, |locale| {
        sandbox.ls("").locale(locale).difference_from_gnu()
    });
}

#[test]
fn ties_extensions_and_operands() {
    require!(GnuLs, Locale("fr_CA.UTF-8"));
    let sandbox = Sandbox::new();
    mixed_scripts(&sandbox, 500);
    let operands: Vec<_> = sandbox
        .path("mixed")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    for locale in ["en_US.UTF-8", "fr_CA.UTF-8", "cs_CZ.UTF-8"] {
        let ls = |args| sandbox.ls(args).inside("mixed").locale(locale);
        for args in ["-r", "-S", "-X", "-Xr", "-v", "--sort=width"] {
            ls(args).assert_like_gnu();
        }
        ls("--").args(&operands).assert_like_gnu();
    }
}

#[test]
fn printability_and_width() {
    require!(GnuLs, Locale("ru_RU.KOI8-R"));
    let sandbox = Sandbox::new();
    mixed_scripts(&sandbox, 500);
    for locale in [
        "C.UTF-8",
        "en_US.UTF-8",
        "ja_JP.UTF-8",
        "en_US.ISO-8859-15",
        "ru_RU.KOI8-R",
    ] {
        for args in ["", "-N", "-b"] {
            sandbox
                .ls(args)
                .inside("mixed")
                .locale(locale)
                .on_terminal(120)
                .assert_like_gnu();
        }
    }
}
