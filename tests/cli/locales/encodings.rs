//! Names in the encodings, other than UTF-8, that have several bytes to a character.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use crate::env::{Sandbox, require, setting};

const LOCALES: [&str; 8] = [
    "ja_JP.eucjp",
    "ko_KR.euckr",
    "zh_CN.gb2312",
    "zh_CN.gbk",
    "zh_CN.gb18030",
    "zh_TW.big5",
    "zh_TW.euctw",
    "zh_HK.big5hkscs",
];

/// The starts and the ends of characters of every length, and bytes that mean something alone.
#[rustfmt::skip]
const PARTS: [&[u8]; 28] = [
    b"a", b"`", b"\\", b"|", b"'", b" ", b"0", b"9", b"\x1b", b"\x80", b"\x9b", b"\xa0", b"\xff",
    b"\x8e", b"\x8f", b"\x8e\xa1", b"\x8e\xa2", b"\x8e\xb1", b"\xa4", b"\xa1\xa1", b"\xb0\xa1",
    b"\xc4\xa1", b"\xfe\xfe", b"\x81\x30", b"\x81\x31", b"\x82\x35", b"\x94\x39", b"\xfc\x36",
];

#[test]
fn random_names_are_quoted_and_measured_as_gnu_does() {
    require!(GnuLs, Program("iconv"));
    let mut random = fastrand::Rng::with_seed(setting("LSR_SEED").unwrap_or(1));
    let sandbox = Sandbox::new();
    let name = |_| {
        let parts = (0..random.usize(1..5)).map(|_| random.choice(PARTS).unwrap());
        OsString::from_vec(parts.collect::<Vec<_>>().concat())
    };
    sandbox.files("", (0..1500).map(name).collect::<Vec<_>>());
    for locale in LOCALES {
        require!(Locale(locale));
        for args in [
            "-q",
            "-b",
            "-qCw200",
            "--quoting-style=shell",
            "--quoting-style=shell-escape -Cw200",
        ] {
            let ls = sandbox.ls(args).args(["-U"]).locale(locale);
            if let Some(difference) = ls.difference_from_gnu() {
                panic!("{difference}");
            }
        }
    }
}

#[test]
fn no_byte_hides_behind_another() {
    require!(Locale("ja_JP.eucjp"), Program("iconv"));
    for (name, args, want) in [
        (&b"a\x9bJb"[..], "-q", &b"a?Jb\n"[..]),
        (b"\x8f\xb0\xa1", "-q", b"\x8f\xb0\xa1\n"),
        (b"\xa4`id`", "--quoting-style=shell", b"'\xa4`id`'\n"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.files("", [OsString::from_vec(name.into())]);
        assert_eq!(sandbox.ls(args).locale("ja_JP.eucjp").run().stdout, want);
    }
}
