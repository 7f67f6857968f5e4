//! The lines of a large listing are the same whichever thread renders them.

use crate::env::{Sandbox, fixtures, require};

/// Enough for the threads to meet twice, since they share 16,384 lines at a time.
const PLAIN_FILES: usize = 17_000;

/// Whatever widens a column or takes a colour is rare, and most lines have none of it.
fn crowded() -> Sandbox {
    let sandbox = Sandbox::new();
    fixtures::kinds(&sandbox);
    sandbox.files("kinds", ["two words", "résumé", "日本語"]);
    sandbox.files("kinds", fixtures::numbered("e", PLAIN_FILES));
    sandbox
}

#[test]
fn several_threads_render_what_one_does() {
    require!(SeveralProcessors);
    let sandbox = crowded();
    for args in [
        "-1si",
        "-l --quoting-style=shell-escape",
        "-lr --color --hyperlink",
        "-Cs --color --quoting-style=shell",
        "-x --color -w 200",
        "-l --fields=name,size,links --header",
        "-l --pretty --color --color-scale --color-scale-mode=gradient",
        "--usage -r --limit=100000",
        "--flat -l",
        "-l --dired",
    ] {
        let ls = sandbox.ls(args).args(["kinds"]);
        let alone = ls.clone().under("one-processor");
        assert!(ls.most_threads("output") > 1, "{ls}");
        assert_eq!(alone.most_threads("output"), 1);
        ls.assert_same(&ls.run(), &alone.run());
    }
}

/// The reset that opens a listing must come before its first colour, and nowhere else.
#[test]
fn the_first_colour_may_be_on_any_line() {
    require!(SeveralProcessors);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("a", 6000));
    sandbox.dir("b");
    sandbox.files("", fixtures::numbered("c", 600));
    sandbox.dir("d");
    let ls = sandbox.ls("-1 --color").env("LS_COLORS", "di=34");
    assert!(ls.most_threads("output") > 1);
    let listing = ls.text();
    let coloured: Vec<&str> = listing.lines().filter(|line| line.len() > 6).collect();
    assert_eq!(coloured, ["\x1b[0m\x1b[34mb\x1b[0m", "\x1b[34md\x1b[0m"]);
}
