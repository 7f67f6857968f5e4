//! `--icons`.

use std::collections::BTreeSet;

use crate::env::{Sandbox, fixtures};

/// Nerd Fonts keep their glyphs in the private use areas.
fn is_glyph(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// Replaces each glyph, and the space that must follow it.
fn replace_icons(text: &str, with: &str) -> String {
    let mut pieces = text.split(is_glyph);
    let first = pieces.next().unwrap();
    pieces.fold(first.to_owned(), |text, piece| {
        text + with + piece.strip_prefix(' ').unwrap()
    })
}

#[test]
fn each_name_gets_a_glyph_for_its_kind() {
    let sandbox = Sandbox::new();
    sandbox.files(
        "",
        [
            "Makefile",
            "a.c",
            "b.c",
            "song.opus",
            "run.sh",
            "unknown.qqq",
        ],
    );
    sandbox.dir(".git");
    sandbox.dir("folder");
    let listing = sandbox.ls("-A --icons").locale("C.UTF-8").text();
    let glyph = |name| {
        listing
            .lines()
            .find(|line| line.ends_with(name))
            .unwrap()
            .chars()
            .next()
            .unwrap()
    };
    assert!(
        listing.lines().all(|line| line.starts_with(is_glyph)),
        "{listing}"
    );
    assert_eq!(replace_icons(&listing, ""), sandbox.ls("-A").text());
    assert_eq!(glyph("a.c"), glyph("b.c"));
    let kinds = [
        "Makefile",
        "a.c",
        "song.opus",
        "run.sh",
        "unknown.qqq",
        ".git",
        "folder",
    ];
    assert_eq!(
        BTreeSet::from(kinds.map(glyph)).len(),
        kinds.len(),
        "{listing}"
    );
}

#[test]
fn when_they_show() {
    let sandbox = Sandbox::new();
    sandbox.file("a.c", 0);
    for (args, on_pipe, on_terminal) in [
        ("", false, false),
        ("--icons", true, true),
        ("--icons=always", true, true),
        ("--icons=auto", false, true),
        ("--icons --icons=never", false, false),
    ] {
        let ls = sandbox.ls(args).locale("C.UTF-8");
        assert_eq!(ls.text().contains(is_glyph), on_pipe, "{args} on a pipe");
        assert_eq!(
            ls.on_terminal(80).text().contains(is_glyph),
            on_terminal,
            "{args} on a terminal"
        );
    }
}

/// The layout must be that of names which are two columns longer.
#[test]
fn grids_stay_aligned() {
    let sandbox = Sandbox::new();
    let names: Vec<_> = (0..40)
        .map(|n| format!("{}{n}.{}", "n".repeat(n * 7 % 11), ["c", "rs", "md"][n % 3]))
        .collect();
    sandbox.files("plain", &names);
    sandbox.files("longer", names.iter().map(|name| format!("__{name}")));
    for layout in ["-Cw80", "-xw47", "-Cw30", "-mw60"] {
        let ls = sandbox.ls(layout).args(["-T0"]).locale("C.UTF-8");
        let with_icons = ls.clone().args(["--icons", "plain"]).text();
        assert_eq!(
            replace_icons(&with_icons, "__"),
            ls.args(["longer"]).text(),
            "{layout}"
        );
    }
}

#[test]
fn they_change_nothing_else_in_long_and_tree_views() {
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    for view in ["-l kinds", "--tree kinds"] {
        let ls = sandbox.ls(view).locale("C.UTF-8");
        let with_icons = ls.clone().args(["--icons"]).text();
        assert!(
            with_icons
                .lines()
                .skip(1)
                .all(|line| line.contains(is_glyph)),
            "{with_icons}"
        );
        assert_eq!(replace_icons(&with_icons, ""), ls.text());
    }
}

#[test]
fn emoji_need_no_special_font_and_the_user_can_choose_any_icon() {
    let sandbox = Sandbox::new();
    sandbox.files("src", ["x"]);
    sandbox.files("", ["a.tar.gz", "b.rs", "c.qqq", "readme.md"]);
    let ls = sandbox.ls("--icons --icon-theme=unicode").locale("C.UTF-8");
    assert_eq!(
        ls.text(),
        "📦 a.tar.gz\n📜 b.rs\n📄 c.qqq\n📝 readme.md\n📁 src\n"
    );

    let ls = ls.env(
        "LSR_ICONS",
        "*.MD=M:fi=-:*.tar.gz=🧳:src/=S:src=no:*.rs=\x1b[1m",
    );
    let output = ls.output();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "🧳 a.tar.gz\n-  b.rs\n-  c.qqq\nM  readme.md\nS  src\n"
    );
    assert_eq!(
        output.errors(),
        "ls: ignoring invalid entry in environment variable LSR_ICONS: ‘*.rs=\\033[1m’\n"
    );
}

#[test]
fn an_icon_takes_only_the_hue_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.dir("d");
    let ls = |colors| {
        sandbox
            .ls("--icons --icon-theme=unicode --color")
            .env("LS_COLORS", colors)
            .text()
    };
    assert_eq!(
        ls("di=01;04;34;42"),
        "\x1b[0m\x1b[34m📁 \x1b[0m\x1b[01;04;34;42md\x1b[0m\n"
    );
    assert_eq!(ls("di=01"), "📁 \x1b[0m\x1b[01md\x1b[0m\n");
}

#[test]
fn beside_an_icon_only_what_could_mislead_is_quoted() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["Bob's copy (2)", "a;b", "end ", "x\ny"]);
    let ls = |args| {
        sandbox
            .ls(args)
            .args(["-1", "--pretty", "--color=never", "--icon-theme=unicode"])
            .locale("C.UTF-8")
            .on_terminal(80)
            .text()
    };
    assert_eq!(
        ls(""),
        "📄 Bob's copy (2)\n📄 'a;b'\n📄 'end '\n📄 'x'$'\\n''y'\n"
    );
    assert!(ls("--quoting-style=shell-escape").starts_with("📄 'Bob'"));
}
