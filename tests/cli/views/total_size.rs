//! `--total-size`, beside `du -sb` of coreutils 9.11, which counts nothing for a directory itself.

use std::fs;

use crate::env::{Sandbox, fixtures, gnu_ls, require};

fn sizes(listing: &str) -> Vec<(&str, &str)> {
    let rows = listing.lines().filter(|row| !row.starts_with("total"));
    rows.map(|row| {
        (
            row.rsplit(' ').next().unwrap(),
            row.split_whitespace().nth(2).unwrap(),
        )
    })
    .collect()
}

fn shelves() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("big/deep/er/file", 3 << 20);
    sandbox.file("big/.hidden", 1);
    sandbox.file("linked/one", 5000);
    sandbox.file("file", 6000);
    sandbox.link("small/link", "../big");
    sandbox.dir("void");
    for name in ["linked/two", "small/three"] {
        fs::hard_link(sandbox.path("linked/one"), sandbox.path(name)).unwrap();
    }
    sandbox
}

#[test]
fn contents_count_with_each_hard_link_once_in_a_directory() {
    let listing = shelves().ls("-go --total-size").text();
    let want = [
        ("big", "3145729"),
        ("file", "6000"),
        ("linked", "5000"),
        ("small", "5006"),
        ("void", "0"),
    ];
    assert_eq!(sizes(&listing), want);
}

/// Deeper levels reuse what was found for their ancestors, except where hard links are involved.
#[test]
fn every_level_of_a_recursive_listing_has_the_size_it_has_alone() {
    let sandbox = shelves();
    sandbox.sh("mkdir top; mv big linked small void top");
    let whole = sandbox.ls("-goR --total-size").text();
    for directory in [".", "./top", "./top/big", "./top/big/deep"] {
        let alone = sandbox.ls("-go --total-size").args([directory]).text();
        assert!(whole.contains(&format!("{directory}:\n{alone}")), "{whole}");
    }
}

#[test]
fn order_and_units_follow_it() {
    let sandbox = shelves();
    assert_eq!(
        sandbox.ls("-S --total-size").text(),
        "big\nfile\nsmall\nlinked\nvoid\n"
    );
    assert_eq!(
        sizes(&sandbox.ls("-gohd --total-size big").text()),
        [("big", "3.1M")]
    );
    assert_eq!(
        super::json::entries(&sandbox.ls("--json -d --total-size big").run().text())[0]["size"],
        3_145_729
    );
}

#[test]
fn same_as_du() {
    require!(GnuLs);
    let sandbox = shelves();
    fixtures::forest(&sandbox);
    fixtures::kinds(&sandbox);
    let du = gnu_ls().with_file_name("du");
    for directory in [".", "forest", "forest/a"] {
        let listing = sandbox.ls("-goa --total-size").inside(directory).text();
        let directories: String = listing
            .split_inclusive('\n')
            .filter(|row| row.starts_with('d'))
            .collect();
        assert!(sizes(&directories).len() > 3, "{listing}");
        for (name, size) in sizes(&directories)
            .into_iter()
            .filter(|&(name, _)| name != "..")
        {
            let answer = sandbox.sh(&format!("'{}' -sb {directory}/{name}", du.display()));
            assert_eq!(
                size,
                answer.split('\t').next().unwrap(),
                "{directory}/{name}"
            );
        }
    }
}
