//! The next program gets what the terminal showed.

use super::without_escapes;
use crate::env::{Ls, Sandbox};

fn screen(ls: Ls) -> String {
    without_escapes(&ls.named("lsr").on_terminal(200).run().text())
}

#[test]
fn no_path_can_be_taken_for_an_option() {
    let sandbox = Sandbox::new();
    sandbox.files("-d", ["-i"]);
    sandbox.file("-rf", 1);
    for (args, expected) in [
        ("--flat", "./-d\n./-d/-i\n./-rf\n"),
        ("--flat --zero --type=file", "./-d/-i\0./-rf\0"),
        ("--flat -- -d", "./-d/-i\n"),
        ("--name=*f", "./-rf\n"),
        ("--only-files -- -rf", "./-rf\n"),
        ("-R --name=-i -- -d", "./-d:\n./-i\n"),
        ("--tree -- -d", "./-d\n`-- -i\n"),
        ("--newest --fields=name -- -rf", "./-rf\n"),
        ("--csv --fields=name --type=file", "name\r\n./-rf\r\n"),
        ("-R -- -d", "-d:\n-i\n"),
        ("--pretty --icons=never --color=never", "-d\n-rf\n"),
    ] {
        assert_eq!(sandbox.ls(args).text(), expected, "{args}");
    }
    assert_eq!(screen(sandbox.ls("--flat --name=*f")), "./-rf\n");
    let json = sandbox.ls("--json --flat --name=*f").text();
    assert!(json.starts_with(r#"{"path":"./-rf","#), "{json}");
}
