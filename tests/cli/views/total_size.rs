//! `--total-size`, beside `du -sb` of coreutils 9.11, which counts nothing for a directory itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use fastrand::Rng;

use crate::env::{Sandbox, fixtures, gnu_ls, is_root, require, setting};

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

#[test]
fn links_are_followed_with_dereference() {
    let sandbox = Sandbox::new();
    sandbox.file("store/data", 9000);
    sandbox.link("view/link", "../store/data");
    let listing = sandbox.ls("-godL --total-size view").text();
    assert_eq!(sizes(&listing), [("view", "9000")]);
}

#[test]
fn a_partial_total_says_so_in_json() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    sandbox.file("partial/locked/file", 1);
    sandbox.file("partial/open", 20);
    sandbox.file("whole/file", 300);
    sandbox.chmod("partial/locked", 0);
    let output = sandbox.ls("--json --total-size").under("nobody").run();
    let rows = super::json::entries(&String::from_utf8_lossy(&output.stdout));
    assert_eq!(rows[0]["size"], 20);
    assert_eq!(rows[0]["error"], "Permission denied");
    assert_eq!(rows[1]["size"], 300);
    assert!(rows[1].get("error").is_none());
    assert_eq!(output.status, 1);
}

/// Fills `top` and a directory beside it. Returns `top` and the directories in it.
fn random_tree(sandbox: &Sandbox, random: &mut Rng) -> Vec<String> {
    let mut directories = vec!["top".to_owned()];
    let mut files = vec!["outside/file".to_owned()];
    sandbox.dir("top");
    sandbox.file("outside/file", 77);
    for number in 0..random.usize(10..50) {
        let parent = random.choice(&directories).unwrap().clone();
        let dot = if random.u8(..5) == 0 { "." } else { "" };
        let name = format!("{parent}/{dot}n{number}");
        let up = "../".repeat(name.matches('/').count());
        let file = random.choice(&files).unwrap().clone();
        match random.u8(..16) {
            0..4 => {
                sandbox.dir(&name);
                directories.push(name);
            }
            4..7 => {
                sandbox.write(&name, vec![b'x'; random.usize(..9000)]);
                files.push(name);
            }
            7 => {
                sandbox.file(&name, random.u64(..1 << 33));
                files.push(name);
            }
            8..11 => fs::hard_link(sandbox.path(file), sandbox.path(name)).unwrap(),
            11 => sandbox.link(name, up + &file),
            12 | 13 => sandbox.link(name, up + random.choice(&directories).unwrap()),
            14 => {
                let targets = [up + "outside", "absent".into(), format!("{dot}n{number}")];
                sandbox.link(name, random.choice(targets).unwrap());
            }
            _ => sandbox.fifo(&name),
        }
    }
    if random.bool() {
        // The deepest come first, so that each can still be reached.
        for directory in directories[1..].iter().rev() {
            if random.u8(..5) == 0 {
                sandbox.chmod(directory, random.choice([0, 0o444, 0o111]).unwrap());
            }
        }
    }
    directories
}

/// What du says of a path alone: its size, and whether it had to leave something out.
fn measure_with_du(sandbox: &Sandbox, follow: &str, path: &str) -> (u64, bool) {
    let mut du = Command::new(gnu_ls().with_file_name("du"));
    if is_root() {
        du.uid(65534).gid(65534);
    }
    du.arg(format!("-sb{follow}")).arg(path);
    let output = du.current_dir(sandbox.path("")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let size = text.split('\t').next().unwrap().parse().unwrap();
    (size, !output.status.success())
}

#[test]
fn random_trees_beside_du() {
    require!(GnuLs, Launcher);
    let first = setting("LSR_SEED").unwrap_or(1);
    let count = setting("LSR_RUNS").unwrap_or(600).div_ceil(20);
    let mut verdicts = BTreeSet::new();
    for seed in first..first + count {
        let sandbox = Sandbox::new();
        let directories = random_tree(&sandbox, &mut Rng::with_seed(seed));
        for follow in ["", "L"] {
            let mut answers = BTreeMap::new();
            for view in ["", "A", "R", "aR", " --tree", "A --tree=2", "d"] {
                let operands = match view {
                    "d" => &directories[..],
                    _ => &directories[..1],
                };
                let ls = sandbox.ls(&format!("--json --total-size -1{follow}{view}"));
                let ls = ls.args(operands).under("nobody");
                for row in super::json::entries(&String::from_utf8_lossy(&ls.run().stdout)) {
                    if row["type"] != "directory" || row["name"] == ".." || row["size"].is_null() {
                        continue;
                    }
                    let path = row["path"].as_str().unwrap();
                    let want = *answers
                        .entry(path.to_owned())
                        .or_insert_with(|| measure_with_du(&sandbox, follow, path));
                    let got = (row["size"].as_u64().unwrap(), row.get("error").is_some());
                    assert_eq!(got, want, "seed {seed}: {path} in {ls}");
                    verdicts.insert(got.1);
                }
            }
        }
    }
    assert!(count < 20 || verdicts.len() == 2, "{verdicts:?}");
}
