//! How a locale is chosen and where its files are found.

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
