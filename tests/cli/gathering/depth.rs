//! Every view lists what lies deeper than a path can reach.

use std::fs;

use crate::env::fixtures::{ACCESS_ACL, POSIX_ACL};
use crate::env::{Sandbox, fixtures, require};

/// With names of 200 bytes, this is twice `PATH_MAX` and more.
const LEVELS: usize = 45;

fn level_name() -> String {
    "d".repeat(200)
}

fn path_at(depth: usize) -> String {
    "top".to_owned() + &format!("/{}", level_name()).repeat(depth)
}

fn shallow() -> Sandbox {
    let sandbox = Sandbox::new();
    fixtures::mixed(&sandbox, "top");
    sandbox
}

/// Moves what `top` holds to the bottom of a chain of directories.
fn bury(sandbox: &Sandbox) {
    for _ in 0..LEVELS {
        sandbox.dir("outer");
        let inner = sandbox.path("outer").join(level_name());
        fs::rename(sandbox.path("top"), inner).unwrap();
        fs::rename(sandbox.path("outer"), sandbox.path("top")).unwrap();
    }
}

#[test]
fn recursive_listings() {
    for view in ["-R top", "-lR top", "-lFR top", "-lR --total-size top"] {
        let sandbox = shallow();
        let bottom = sandbox.ls(view).text().replace("top", &path_at(LEVELS));
        bury(&sandbox);
        let listing = sandbox.ls(view).text();
        let above = listing.strip_suffix(&bottom).expect(view);
        let headings: Vec<_> = above
            .lines()
            .filter_map(|line| line.strip_suffix(':'))
            .collect();
        assert!(headings == (0..LEVELS).map(path_at).collect::<Vec<_>>());
    }
}

#[test]
fn trees() {
    let sandbox = shallow();
    let rows = |view| -> Vec<String> {
        let listing = sandbox.ls(view).text();
        let names = listing.lines().filter_map(|row| row.split_once("-- "));
        names.map(|(_, name)| name.to_owned()).collect()
    };
    let want = [vec![level_name(); LEVELS], rows("--tree top")].concat();
    assert_eq!(want.len(), LEVELS + 306);
    bury(&sandbox);
    assert!(rows("--tree top") == want);
}

#[test]
fn json() {
    let sandbox = shallow();
    let paths = || -> Vec<String> {
        let listing = sandbox.ls("--json -R top").run().text();
        let path = |line| {
            let entry: serde_json::Value = serde_json::from_str(line).unwrap();
            assert!(entry["size"].is_u64(), "{entry}");
            entry["path"].as_str().unwrap().to_owned()
        };
        listing.lines().map(path).collect()
    };
    let mut want: Vec<_> = (1..=LEVELS).map(path_at).collect();
    let bottom = path_at(LEVELS);
    want.extend(paths().iter().map(|path| path.replace("top", &bottom)));
    bury(&sandbox);
    assert!(paths() == want);
}

#[test]
fn totals() {
    let sandbox = shallow();
    let first_size = |view| {
        let listing = sandbox.ls("-go --total-size top").args([view]).text();
        let row = listing.lines().find(|row| row.starts_with('d')).unwrap();
        row.split_whitespace().nth(2).unwrap().to_owned()
    };
    let want = first_size("-d");
    assert!(want.parse::<u64>().unwrap() > 100_000);
    bury(&sandbox);
    for view in ["-d", "-R", "--tree"] {
        assert_eq!(first_size(view), want, "ls {view}");
    }
}

/// Under any filter, lsr does without the attribute calls that take a descriptor.
#[test]
fn marks() {
    require!(Launcher);
    let sandbox = shallow();
    let is_set = sandbox.set_attribute("top/f00123", ACCESS_ACL, POSIX_ACL);
    require!(That("a file system with ACLs", is_set));
    bury(&sandbox);
    for conditions in ["", "filter acct eperm"] {
        let listing = sandbox.ls("-lR top").under(conditions).text();
        let marked: Vec<_> = listing
            .lines()
            .filter(|row| row.get(10..11) == Some("+"))
            .collect();
        assert!(
            matches!(marked[..], [row] if row.ends_with(" f00123")),
            "{conditions}: {marked:?}"
        );
    }
}

#[test]
fn a_loop_is_found_at_any_depth() {
    let sandbox = Sandbox::new();
    let directory = |depth| "top".to_owned() + &"/d".repeat(depth);
    for target in [0, 62, 63, 64, 90] {
        let link = format!("{}/to{target}", directory(100));
        sandbox.link(link, sandbox.path(directory(target)));
    }
    sandbox.dir("elsewhere");
    sandbox.link(directory(70) + "/twice", sandbox.path("elsewhere"));
    sandbox.link(directory(80) + "/twice", sandbox.path("elsewhere"));
    let errors = sandbox.ls("-RL top").output().errors();
    assert_eq!(errors.matches("already-listed").count(), 5, "{errors}");
}
