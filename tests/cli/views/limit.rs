//! `--limit`, beside the same listing without it.

use super::{head, woods};

#[test]
fn a_listing_keeps_its_first_entries() {
    let sandbox = woods();
    for args in [
        "d1/e.1",
        "-S d1/e.1",
        "-tr d1/e.1",
        "-U d1/e.1",
        "-d d3 d1 d2 d0",
        "--json d1/e.1",
    ] {
        let whole = sandbox.ls(args).text();
        assert_eq!(
            sandbox.ls(args).args(["--limit=3"]).text(),
            head(&whole, 3),
            "{args}"
        );
    }
}

#[test]
fn recursion_still_lists_every_directory() {
    let sandbox = woods();
    for args in ["-R", "-RS --only-files"] {
        let whole = sandbox.ls(args).text().replace("\n\n", "\n\0");
        let sections: Vec<_> = whole.split('\0').map(|section| head(section, 3)).collect();
        assert_eq!(
            sandbox.ls(args).args(["--limit=2"]).text(),
            sections.join("\n")
        );
    }
}

#[test]
fn a_tree_says_how_many_it_left_out() {
    let drawn = "\
.
├── d0
│   ├── e.0
│   │   ├── file0
│   │   └── … 9 more
│   └── … 2 more
└── … 3 more
";
    let sandbox = woods();
    assert_eq!(
        sandbox.ls("--tree --limit=1").locale("C.UTF-8").text(),
        drawn
    );
    assert!(
        sandbox
            .ls("--tree --limit=1")
            .text()
            .ends_with("\n`-- ... 3 more\n")
    );
}
