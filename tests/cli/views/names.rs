//! A word means the same in `--fields`, `--sort`, `--by`, `--time` and JSON.

use crate::env::{Sandbox, require};

fn sample() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.files("many", ["1", "2", "3"]);
    sandbox.files("deep/down", crate::env::fixtures::numbered("f", 10));
    sandbox.file("old.rs", 3);
    sandbox.file("new.png", 1);
    sandbox.link("link", "zzz");
    sandbox.sh("ln old.rs many/again; touch -d 2001-01-01 old.rs; touch -d 2002-01-01 new.png; touch -ad 2003-01-01 old.rs");
    sandbox
}

#[test]
fn synonyms_give_the_same_output() {
    let sandbox = sample();
    for (one, other) in [
        (
            "--fields=owner,mtime,atime,ctime,btime,ext,mode",
            "--fields=user,modified,accessed,changed,created,extension,octal",
        ),
        ("--fields=time", "--fields=modified"),
        ("-n --fields=user,group", "--fields=uid,gid"),
        ("--sort=mtime", "-t"),
        ("--sort=atime", "-tu"),
        ("--sort=mtime -r", "--sort=modified"),
        ("--sort=path", "--sort=name"),
        ("--sort=owner", "--sort=user"),
        ("--time=btime -l", "--time=birth -l"),
        ("--time=accessed -l", "-lu"),
        ("--by=owner", "--by=user"),
    ] {
        let text = |args| sandbox.ls(args).args(["new.png", "old.rs"]).text();
        assert_eq!(text(one), text(other), "{one}");
    }
}

#[test]
fn every_field_is_an_order_in_which_numbers_fall_and_texts_rise() {
    let sandbox = sample();
    for (args, expected) in [
        ("--sort=entries", "many deep link new.png old.rs"),
        ("--sort=files", "deep many link new.png old.rs"),
        ("--sort=items -r --only-dirs", "many deep"),
        ("--sort=links --only-files", "old.rs link new.png"),
        ("--sort=kind", "deep many new.png link old.rs"),
        ("--sort=target,size --only-files", "old.rs new.png link"),
        (
            "--sort=links,path --flat --type=file --limit=2",
            "many/again old.rs",
        ),
        (
            "--sort=kind --flat --depth=1",
            "deep many new.png link old.rs",
        ),
    ] {
        assert_eq!(
            sandbox.ls(args).text().replace('\n', " ").trim(),
            expected,
            "{args}"
        );
    }
    let list = sandbox.ls("--fields=help").text();
    for row in list.lines().filter_map(|line| line.strip_prefix("  ")) {
        let sorted = sandbox.ls(&format!("--sort={}", row.split(' ').next().unwrap()));
        assert_eq!(sorted.text().lines().count(), 5, "{row}");
    }
}

#[test]
fn owners_sort_by_their_names_or_their_numbers() {
    require!(Root);
    let sandbox = sample();
    sandbox.sh("chown 1 old.rs");
    assert_eq!(
        sandbox.ls("--sort=user new.png old.rs").text(),
        "old.rs\nnew.png\n"
    );
    assert_eq!(
        sandbox.ls("--sort=uid -r old.rs new.png").text(),
        "new.png\nold.rs\n"
    );
    assert_eq!(
        sandbox
            .ls("--by=uid --csv --fields=name --sort=name")
            .text(),
        "name\r\n0\r\n1\r\n"
    );
}

#[test]
fn files_are_grouped_by_their_type_or_mode() {
    let sandbox = sample();
    sandbox.chmod("new.png", 0o4711);
    let modes = sandbox.ls("--by=mode --csv --fields=name new.png").text();
    assert_eq!(modes, "name\r\n4711\r\n");
    let groups = sample()
        .ls("--by=type --csv --fields=name,files --sort=files")
        .text();
    assert_eq!(groups, "name,files\r\nfile,15\r\nsymlink,1\r\n");
}

#[test]
fn a_bad_order_tells_a_person_of_the_others() {
    require!(Launcher);
    let sandbox = Sandbox::new();
    let ls = sandbox.ls("--sort=bigness").named("lsr");
    assert!(!ls.run().errors().contains("natural"));
    let screen = ls.on_terminal(200).under("merge-stderr").run();
    let screen = String::from_utf8(screen.stdout).unwrap();
    assert!(
        screen.contains("'width'")
            && screen.contains("\nlsr: natural works too, and so does any field"),
        "{screen}"
    );
}
