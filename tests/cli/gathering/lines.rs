//! The lines of a large listing are the same whichever thread renders them.

use std::time::{Duration, SystemTime};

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
    ] {
        let ls = sandbox.ls(args).args(["kinds"]);
        let alone = ls.clone().env("LSR_PROCESSORS", "1");
        assert!(ls.most_threads("output") > 1, "{ls}");
        assert_eq!(alone.most_threads("output"), 1);
        ls.assert_same(&ls.run(), &alone.run());
    }
}

/// The reset that opens a listing must come before its first colour, and nowhere else.
#[test]
fn the_first_colour_may_be_on_any_line() {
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

/// A pager can hold lsr up between its reading of the clock and the start of its helpers.
#[test]
fn all_lines_count_from_one_moment() {
    let sandbox = Sandbox::new();
    let names = [("a/file", 2500), ("b/file", 6000)];
    let names = names
        .map(|(prefix, count)| fixtures::numbered(prefix, count))
        .concat();
    sandbox.dir("a");
    sandbox.dir("b");
    sandbox.files("", &names);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    for name in &names {
        sandbox.set_time(name, now as i64 - 10, 0);
    }
    let running = sandbox.ls("-l --time-style=relative a b").start();
    running.let_stdout_fill();
    std::thread::sleep(Duration::from_millis(1100));
    let listing = running.finish().text();
    let rows = listing.lines().filter_map(|row| row.split_once(" ago "));
    let columns: Vec<&str> = rows.map(|(columns, _)| columns).collect();
    assert_eq!(columns.len(), names.len());
    assert!(columns.iter().all(|each| *each == columns[0]));
}

/// Two threads would race for the locale's files, and the loser's dates would be English.
#[test]
fn one_thread_renders_where_one_descriptor_is_free() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.files("", fixtures::numbered("f", 4000));
    let threads = |limit| sandbox.ls("-l").under(limit).most_threads("output");
    assert_eq!(["limit nofile 4", "limit nofile 5"].map(threads), [1, 2]);
}
