//! Dates, numbers and translated words, beside GNU ls.

use std::time::{SystemTime, UNIX_EPOCH};

use super::{gnu_catalogues, in_each_locale};
use crate::env::{Sandbox, require};

/// A file for each month, half of them recent, with sizes that have decimals and groups.
fn a_year_of_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs() as i64;
    for month in 0..13 {
        sandbox.file(format!("m{month:02}"), 5_u64.pow(month));
        sandbox.set_time(
            format!("m{month:02}"),
            now - 3600 - i64::from(month) * 2_500_000,
            0,
        );
    }
    sandbox
}

fn compare_in_each_locale(args: &str) {
    require!(GnuLs, MountNamespace, Locale("fr_CA.UTF-8"));
    let sandbox = a_year_of_files();
    let ls = sandbox.ls(args).under(&gnu_catalogues());
    in_each_locale(&sandbox, |locale| {
        ls.clone().locale(locale).difference_from_gnu()
    });
}

#[test]
fn long_listing() {
    compare_in_each_locale("-l");
}

#[test]
fn date_formats() {
    compare_in_each_locale("-go '--time-style=+%a|%A|%B|%x|%X|%p|%r'");
}

/// These are the answers of Debian's ls. Builds for an old glibc drop the last words.
#[test]
fn the_date_and_time_of_a_locale_are_whole() {
    let sandbox = Sandbox::new();
    sandbox.file("file", 0);
    sandbox.set_time("file", 1_625_403_845, 0);
    let ls = sandbox
        .ls("-go --time-style=+|%c| file")
        .env("TZ", "CEST-2");
    for (locale, want) in [
        ("C", "Sun Jul  4 15:04:05 2021"),
        ("en_US.UTF-8", "Sun 04 Jul 2021 03:04:05 PM CEST"),
        ("de_DE.UTF-8", "So 04 Jul 2021 15:04:05 CEST"),
        ("fr_FR.UTF-8", "dim. 04 juil. 2021 15:04:05"),
        ("ru_RU.UTF-8", "Вс 04 июл 2021 15:04:05"),
        ("ja_JP.UTF-8", "2021年07月04日 15時04分05秒"),
        (
            "cs_CZ.UTF-8",
            "Ne\u{a0}4.\u{a0}července\u{a0}2021,\u{a0}15:04:05",
        ),
    ] {
        require!(Locale(locale));
        let row = ls.clone().locale(locale).text();
        assert_eq!(row.split('|').nth(1), Some(want), "{locale}");
    }
}

#[test]
fn decimal_mark() {
    compare_in_each_locale("-goh --time-style=+");
}

#[test]
fn digit_groups() {
    compare_in_each_locale("-go --time-style=+ \"--block-size='1\"");
}

#[test]
fn quotation_marks() {
    compare_in_each_locale("--quoting-style=locale");
}

#[test]
fn every_diagnostic_is_in_gnu_s_words() {
    require!(
        GnuLs,
        MountNamespace,
        Locale("ja_JP.UTF-8"),
        File("/usr/share/locale/ja/LC_MESSAGES/libc.mo")
    );
    let sandbox = Sandbox::new();
    sandbox.link("loop", "loop");
    sandbox.link("ring/back", ".");
    sandbox.dir("locked");
    sandbox.chmod("locked", 0);
    let mistakes = [
        "absent",
        "-L loop",
        "-LR ring",
        "locked",
        "--bogus=1",
        "-j",
        "-T",
        "--width",
        "--all=1",
        "--a",
        "--color=x",
        "--time=''",
        "-w x",
        "-T x",
        "-T 99999999999999999999",
        "--block-size=x",
        "--block-size=1x",
        "--block-size=99Y",
        "-l --dired --zero",
        "-l --time-style=x",
        "-l '--time-style=+a\nb\nc'",
        "-C --color ring",
    ];
    for locale in [
        "de_DE.UTF-8",
        "ja_JP.UTF-8",
        "fr_FR.UTF-8",
        "de_DE@euro",
        "ru_RU.KOI8-R",
    ] {
        for args in mistakes {
            let mut ls = sandbox
                .ls(args)
                .locale(locale)
                .under(&gnu_catalogues())
                .under("nobody");
            if args.starts_with("-C") {
                for variable in ["COLUMNS", "TABSIZE", "QUOTING_STYLE"] {
                    ls = ls.env(variable, "x");
                }
                ls = ls.env("LS_COLORS", "qq=1");
            }
            ls.assert_like_gnu();
        }
    }
    let ls = sandbox
        .ls("absent")
        .locale("de_DE.UTF-8")
        .under(&gnu_catalogues());
    assert!(
        ls.run()
            .errors()
            .contains("Datei oder Verzeichnis nicht gefunden")
    );
    assert!(
        String::from_utf8_lossy(&ls.args(["--json"]).run().stdout)
            .contains("No such file or directory")
    );
}

#[test]
fn a_damaged_translation_gives_english() {
    let catalogue = "/usr/share/locale/de/LC_MESSAGES/coreutils.mo";
    require!(
        MountNamespace,
        Program("msgfmt"),
        Locale("de_DE.UTF-8"),
        File(catalogue)
    );
    let sandbox = Sandbox::new();
    let english = "cannot access 'absent'";
    for (translation, want) in [
        ("%1$s fehlt", "'absent' fehlt"),
        ("%s %s", english),
        ("%n%s", english),
        ("fehlt", english),
        (r"\033[2J%s", english),
    ] {
        sandbox.write(
            "de.po",
            format!("msgid \"cannot access %s\"\nmsgstr \"{translation}\"\n"),
        );
        sandbox.sh("msgfmt -o de.mo de.po");
        let output = sandbox
            .ls("absent")
            .locale("de_DE.UTF-8")
            .under(&format!("bind de.mo {catalogue}"))
            .run();
        assert!(
            output.errors().starts_with(&format!("ls: {want}: ")),
            "{translation}: {output:?}"
        );
    }
}

#[test]
fn the_catalogue_of_errors_is_read_only_for_an_error() {
    require!(Strace, Locale("de_DE.UTF-8"));
    let sandbox = Sandbox::new();
    let lookups = |args| {
        sandbox
            .ls(args)
            .locale("de_DE.UTF-8")
            .run_traced()
            .1
            .matches("libc.mo")
            .count()
    };
    assert!(lookups("-l") == 0 && lookups("a") > 0);
    assert_eq!(lookups("a b c d"), lookups("a"));
}

#[test]
fn the_list_of_languages() {
    require!(
        Locale("en_US.UTF-8"),
        Locale("C.UTF-8"),
        File("/usr/share/locale/de/LC_MESSAGES/coreutils.mo")
    );
    let sandbox = Sandbox::new();
    let total = |locale, languages| {
        sandbox
            .ls("-l")
            .locale(locale)
            .env("LANGUAGE", languages)
            .text()
    };
    for languages in [
        "de",
        ":de",
        "de:fr",
        "xx:de",
        "en_US:de",
        "en_US:en:de_AT",
        "C.UTF-8:de",
    ] {
        assert_eq!(
            total("en_US.UTF-8", languages),
            "insgesamt 0\n",
            "{languages}"
        );
    }
    for languages in ["", "xx", "en_US:en", "C:de", "xx:POSIX:de"] {
        assert_eq!(total("en_US.UTF-8", languages), "total 0\n", "{languages}");
    }
    for locale in ["C", "C.UTF-8", "C.utf8"] {
        assert_eq!(total(locale, "de"), "total 0\n", "{locale}");
    }
}
