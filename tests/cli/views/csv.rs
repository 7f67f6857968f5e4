//! `--csv`.

use crate::env::Sandbox;

#[test]
fn cells_follow_the_fields_and_are_plain() {
    let sandbox = Sandbox::new();
    sandbox.file("a, \"b\"", 5000);
    sandbox.file("line\nbreak", 0);
    let csv = |args| {
        sandbox
            .ls(args)
            .args(["--csv"])
            .env("TZ", "JST-9")
            .env("BLOCK_SIZE", "K")
            .text()
    };
    assert_eq!(
        csv("--pretty --fields=name,size,modified,entries"),
        "name,size,modified,entries\r\n\
         \"a, \"\"b\"\"\",5000,2020-03-04T14:06:07+09:00,\r\n\
         \"line\nbreak\",0,2020-03-04T14:06:07+09:00,\r\n"
    );
    assert_eq!(
        csv("--fields=size,modified -h --time-style=+%Y --limit=1"),
        "size,modified\r\n4.9K,2020\r\n"
    );
    assert_eq!(csv("--fields=entries --limit=1"), "entries\r\n\"\"\r\n");
    assert!(
        csv("")
            .starts_with("permissions,links,user,group,size,modified,name,target\r\n'-rw-r--r--")
    );
    assert!(csv("--usage").starts_with("usage,share,name\r\n0,0,"));
}

#[test]
fn views_that_go_down_give_paths() {
    let sandbox = Sandbox::new();
    sandbox.file("d/e/f", 0);
    let names = |args| {
        sandbox
            .ls(args)
            .args(["--csv", "--fields=name"])
            .text()
            .replace("\r\n", " ")
    };
    for view in ["-R", "--tree", "--flat", "--fit", "--flat -U"] {
        assert_eq!(names(view), "name d d/e d/e/f ", "{view}");
    }
    assert_eq!(names("d"), "name e ");
    assert_eq!(names("d d/e"), "name d/e d/e/f ");
}

#[test]
fn no_cell_is_a_formula() {
    let sandbox = Sandbox::new();
    let names = ["\t=1", " =1", "+a", "-2", "=1+1", "@sum", "＝1"];
    sandbox.files("", names);
    let csv = sandbox.ls("--csv --fields=name").text().replace('"', "");
    let guarded: Vec<_> = names
        .map(|name| format!("./{}", name.replace('\t', "\t'")))
        .into();
    assert_eq!(csv.lines().skip(1).collect::<Vec<_>>(), guarded);
    assert!(
        sandbox
            .ls("--csv --fields=modified --time-style=+=1")
            .text()
            .contains("\n'=1\r")
    );
}

#[test]
fn a_summary_has_no_place_in_it() {
    let output = Sandbox::new().ls("--csv --summary").output();
    assert_eq!(
        output.errors(),
        "ls: --csv and --summary are incompatible\n"
    );
}

#[test]
fn no_cell_is_a_formula_whatever_the_separator() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a;=1;", "b;\"=2", "c\n@3", "d\t +4", "e;f"]);
    assert_eq!(
        sandbox.ls("--csv --fields=links,name").text(),
        "links,name\r\n1,\"a;'=1;\"\r\n1,\"b;'\"\"=2\"\r\n1,\"c\n'@3\"\r\n1,\"d\t' +4\"\r\n1,\"e;f\"\r\n"
    );
}

#[test]
fn only_a_cell_without_a_value_is_empty() {
    let sandbox = Sandbox::new();
    sandbox.file("f", 0);
    let cells = |args: &str| {
        sandbox
            .ls(args)
            .args(["--csv"])
            .text()
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!(cells("--fields=modified,entries --time-style=+?"), "?,");
    assert_eq!(cells("--fields=modified,entries --time-style=+-"), "'-,");
    assert_eq!(cells("--fields=created,flags /proc/cpuinfo"), ",?");
}
