//! How a locale is chosen and where its files are found.

use std::path::PathBuf;

use super::order::mixed_scripts;
use super::{BYTES, ENGLISH, SWEDISH, three_orders};
use crate::env::{Sandbox, require};

#[test]
fn precedence_of_the_variables() {
    require!(Locale("en_US.UTF-8"), Locale("sv_SE.UTF-8"));
    let sandbox = Sandbox::new();
    let ls = three_orders(&sandbox);
    for (variables, want) in [
        ("LANG=en_US.UTF-8", ENGLISH),
        ("LANG=sv_SE.utf8", SWEDISH),
        ("LANG=POSIX", BYTES),
        ("LANG=en_US.UTF-8 LC_COLLATE=sv_SE.UTF-8", SWEDISH),
        ("LANG=en_US.UTF-8 LC_COLLATE= LC_ALL=", ENGLISH),
        ("LC_COLLATE=sv_SE.UTF-8 LC_ALL=en_US.UTF-8", ENGLISH),
        ("LANG=xx_XX.UTF-8", BYTES),
        // One missing category leaves them all in C.
        ("LANG=en_US.UTF-8 LC_PAPER=xx_XX.UTF-8", BYTES),
        ("LANG=../locale/en_US.utf8", BYTES),
    ] {
        let pairs = variables
            .split(' ')
            .map(|pair| pair.split_once('=').unwrap());
        assert_eq!(
            pairs
                .fold(ls.clone(), |ls, (key, value)| ls.env(key, value))
                .text(),
            want,
            "{variables}"
        );
    }
}

#[test]
fn locpath() {
    require!(File("/usr/lib/locale/sv_SE.utf8"));
    let sandbox = Sandbox::new();
    sandbox.link("locales/qq_QQ.utf8", "/usr/lib/locale/sv_SE.utf8");
    let ls = three_orders(&sandbox).locale("qq_QQ.UTF-8");
    assert_eq!(ls.text(), BYTES);
    assert_eq!(
        ls.env(
            "LOCPATH",
            format!("/absent:{}", sandbox.path("locales").display())
        )
        .text(),
        SWEDISH
    );
}

#[test]
fn aliases() {
    require!(
        MountNamespace,
        Locale("sv_SE.UTF-8"),
        File("/usr/share/locale")
    );
    let sandbox = Sandbox::new();
    sandbox.write(
        "share/locale.alias",
        "# A comment\nother\tde_DE.UTF-8\nnordic \t sv_SE.UTF-8\n",
    );
    let ls = three_orders(&sandbox).under("bind share /usr/share/locale");
    for (name, want) in [("nordic", SWEDISH), ("NORDIC", SWEDISH), ("nord", BYTES)] {
        assert_eq!(ls.clone().locale(name).text(), want, "{name}");
    }
}

/// Makes `usr/lib/locale/locale-archive`, and returns the condition under which it is the only source.
pub fn archive(sandbox: &Sandbox) -> &'static str {
    sandbox.dir("usr/lib/locale");
    sandbox.sh("localedef --prefix=. --add-to-archive /usr/lib/locale/sv_SE.utf8 /usr/lib/locale/fr_CA.utf8");
    "bind usr/lib/locale /usr/lib/locale"
}

#[test]
fn archive_made_by_localedef() {
    require!(
        MountNamespace,
        Program("localedef"),
        File("/usr/lib/locale/sv_SE.utf8")
    );
    let sandbox = Sandbox::new();
    let only_the_archive = archive(&sandbox);
    let ls = three_orders(&sandbox).under(only_the_archive);
    assert_eq!(ls.clone().locale("sv_SE.UTF-8").text(), SWEDISH);
    assert_eq!(ls.clone().locale("en_US.UTF-8").text(), BYTES);
    assert_eq!(
        ls.locale("sv_SE.UTF-8").env("LOCPATH", "/absent").text(),
        BYTES
    );

    mixed_scripts(&sandbox, 3000);
    for locale in ["sv_SE.UTF-8", "fr_CA.UTF-8"] {
        let ls = sandbox.ls("-lh mixed").locale(locale);
        ls.clone().under(only_the_archive).assert_gives(&ls.run());
    }

    // An archive that others can write to is read in parts, and not mapped.
    sandbox.chmod("usr/lib/locale/locale-archive", 0o666);
    let ls = sandbox.ls("-lh mixed").locale("sv_SE.UTF-8");
    ls.clone().under(only_the_archive).assert_gives(&ls.run());
}

#[test]
fn utf_8_without_any_locale_files() {
    require!(MountNamespace, File("/usr/lib/locale"));
    let sandbox = Sandbox::new();
    sandbox.dir("nothing");
    sandbox.files("names", ["abcdef", "e\u{301}té", "日本語", "😀"]);
    for locale in ["C.UTF-8", "en_US.UTF-8"] {
        let ls = sandbox
            .ls("-x -T0 names")
            .locale(locale)
            .on_terminal(15)
            .under("bind nothing /usr/lib/locale");
        assert_eq!(ls.text(), "abcdef  e\u{301}té\n日本語  😀\n", "{locale}");
    }
}

/// Makes an archive of one installed locale, and returns its path.
fn archive_of(sandbox: &Sandbox, locale: &str) -> PathBuf {
    sandbox.dir(format!("{locale}/usr/lib/locale"));
    sandbox.sh(&format!(
        "localedef --prefix={locale} --add-to-archive /usr/lib/locale/{locale}"
    ));
    sandbox.path(locale).join("usr/lib/locale/locale-archive")
}

#[test]
fn the_archives_of_nixos() {
    require!(
        MountNamespace,
        Program("localedef"),
        File("/run"),
        File("/usr/lib/locale/sv_SE.utf8"),
        File("/usr/lib/locale/en_US.utf8")
    );
    let sandbox = Sandbox::new();
    let swedish = archive_of(&sandbox, "sv_SE.utf8");
    let english = archive_of(&sandbox, "en_US.utf8");
    sandbox.dir("nothing");
    sandbox.link("run/current-system/sw/lib/locale/locale-archive", &english);
    let nixos = three_orders(&sandbox).under("bind nothing /usr/lib/locale bind run /run");
    let in_swedish = nixos.clone().locale("sv_SE.UTF-8");
    let in_english = nixos.clone().locale("en_US.UTF-8");

    assert_eq!(in_english.text(), ENGLISH);
    assert_eq!(in_swedish.text(), BYTES);
    assert_eq!(in_english.clone().env("LOCPATH", "/absent").text(), BYTES);
    for variable in ["LOCALE_ARCHIVE", "LOCALE_ARCHIVE_2_27"] {
        assert_eq!(in_swedish.clone().env(variable, &swedish).text(), SWEDISH);
        assert_eq!(in_english.clone().env(variable, "/absent").text(), ENGLISH);
    }

    // The first archive that opens is the only one that counts.
    let named = in_swedish.clone().env("LOCALE_ARCHIVE", &swedish);
    assert_eq!(
        named.clone().env("LOCALE_ARCHIVE_2_27", &english).text(),
        BYTES
    );
    assert_eq!(named.env("LOCALE_ARCHIVE_2_27", "/absent").text(), SWEDISH);

    // This is glibc, so a missing locale means ASCII. C.UTF-8 is always there.
    let escaped = "Zebra\napple\nzon\n\\303\\244gg\n";
    assert_eq!(in_swedish.args(["-b"]).text(), escaped);
    assert_eq!(nixos.clone().args(["-b"]).text(), escaped);
    assert_eq!(nixos.locale("C.UTF-8").args(["-b"]).text(), BYTES);
}

#[test]
fn a_nix_archive_does_not_hide_the_locales_of_another_system() {
    require!(
        Program("localedef"),
        File("/usr/lib/locale/sv_SE.utf8"),
        Locale("en_US.UTF-8")
    );
    let sandbox = Sandbox::new();
    let ls = three_orders(&sandbox).env("LOCALE_ARCHIVE", archive_of(&sandbox, "sv_SE.utf8"));
    assert_eq!(ls.locale("en_US.UTF-8").text(), ENGLISH);
}

#[test]
fn with_musl_everything_but_c_is_utf_8() {
    require!(MountNamespace, File("/usr/lib/locale/C.utf8"));
    let sandbox = Sandbox::new();
    sandbox.dir("nothing");
    sandbox.files("names", ["é"]);
    let with_glibc = sandbox.ls("-b names").unset("LC_ALL");
    let with_musl = with_glibc.clone().under("bind nothing /usr/lib/locale");
    let escaped = "\\303\\251\n";

    assert_eq!(with_glibc.text(), escaped);
    assert_eq!(with_musl.text(), "é\n");
    for name in ["", "en_US", "de_DE.ISO-8859-1"] {
        assert_eq!(with_musl.clone().env("LANG", name).text(), "é\n", "{name}");
    }
    for variable in ["LANG", "LC_CTYPE", "LC_ALL"] {
        assert_eq!(with_musl.clone().env(variable, "C").text(), escaped);
        assert_eq!(with_musl.clone().env(variable, "POSIX").text(), escaped);
    }
}

#[test]
fn guix_has_a_directory_for_each_glibc() {
    require!(
        File("/usr/lib/locale/sv_SE.utf8"),
        File("/usr/lib/locale/en_US.utf8")
    );
    let sandbox = Sandbox::new();
    sandbox.link("guix/2.9/qq_QQ.utf8", "/usr/lib/locale/en_US.utf8");
    let ls = three_orders(&sandbox).locale("qq_QQ.UTF-8").env(
        "GUIX_LOCPATH",
        format!("/absent:{}", sandbox.path("guix").display()),
    );
    assert_eq!(ls.text(), ENGLISH);
    sandbox.link("guix/2.39/qq_QQ.utf8", "/usr/lib/locale/sv_SE.utf8");
    assert_eq!(ls.text(), SWEDISH);
}

#[test]
fn locales_in_lib64() {
    require!(
        MountNamespace,
        Program("localedef"),
        File("/usr/lib64"),
        File("/usr/lib/locale/sv_SE.utf8")
    );
    let sandbox = Sandbox::new();
    archive(&sandbox);
    sandbox.dir("nothing");
    sandbox.sh("cp -RL /usr/lib/locale/en_US.utf8 usr/lib/locale");
    let layers = format!("{}:/usr/lib64", sandbox.path("usr/lib").display());
    let ls = three_orders(&sandbox).under(&format!(
        "overlay {layers} /usr/lib64 bind nothing /usr/lib/locale"
    ));
    assert_eq!(ls.clone().locale("sv_SE.UTF-8").text(), SWEDISH);
    assert_eq!(ls.locale("en_US.UTF-8").text(), ENGLISH);
}
