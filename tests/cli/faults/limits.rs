//! Input beyond a limit is refused at once, and hardly any of it is repeated.

use crate::env::{Output, Sandbox, lsr};

fn after(producer: &str, args: &str) -> Output {
    let script = format!("PATH=/usr/bin:/bin; {producer} | \"$0\" {args}");
    let sandbox = Sandbox::new();
    let shell = sandbox.ls("-c").args([script.as_ref(), lsr().as_os_str()]);
    shell.run_program("/bin/sh".as_ref())
}

#[track_caller]
fn assert_refused(output: &Output, cause: &str) {
    let errors = output.errors();
    assert!(
        output.status == 2 && errors.contains(cause) && errors.len() < 400,
        "{output:?}"
    );
}

#[test]
fn a_name_without_an_end() {
    for option in ["--stdin", "--from-paths"] {
        assert_refused(
            &after(r"tr '\0' x </dev/zero", option),
            "128 KiB; end each with a newline",
        );
        assert_refused(
            &after("yes", &format!("{option} --zero")),
            "128 KiB; end each with a NUL",
        );
        assert_refused(
            &after("seq 9000", &format!("{option} --zero")),
            "...': File name too long",
        );
    }
}

#[test]
fn patterns_that_braces_multiply() {
    let sandbox = Sandbox::new();
    let braces = "--name=".to_owned() + &"{a,b}".repeat(10);
    assert_refused(
        &sandbox.ls(&(braces.clone() + &"x".repeat(90_000))).run(),
        "1 MiB",
    );
    assert_refused(&sandbox.ls("").args(vec![braces; 100]).run(), "1 MiB");
}

#[test]
fn a_file_that_is_no_config_file() {
    let sandbox = Sandbox::new();
    sandbox.files("", ["a", "b"]);
    let long = format!("--{}\n", "x".repeat(50_000));
    sandbox.write("../lsr/config", long + &"text\n".repeat(5000) + "-r");
    let ls = sandbox
        .ls("-1")
        .named("lsr")
        .env("XDG_CONFIG_HOME", sandbox.path(".."));
    let output = ls.on_terminal(80).run();
    assert_eq!(
        (&output.stdout[..], output.errors().lines().count()),
        (&b"b\na\n"[..], 6)
    );
    assert!(output.stderr.len() < 1500, "{output:?}");
}

#[test]
fn a_variable_full_of_invalid_entries() {
    let sandbox = Sandbox::new();
    for variable in ["LSR_COLORS", "LSR_ICONS"] {
        let ls = sandbox.ls("--color=always --color-columns --icons=always");
        let errors = ls.env(variable, "bad:".repeat(10_000)).run().errors();
        let last = format!("ls: ignoring more invalid entries in environment variable {variable}");
        assert_eq!(errors.lines().skip(5).collect::<Vec<_>>(), [last]);
    }
}

#[test]
fn a_long_value_that_is_no_valid_word() {
    let option = format!("--by={}", "x".repeat(90_000));
    let errors = Sandbox::new().ls(&option).run().errors();
    assert!(
        errors.contains("x...' for '--by'") && errors.len() < 400,
        "{errors}"
    );
}

#[test]
fn a_missing_path_of_many_components() {
    let output = after(r"yes a | head -n 60000 | tr '\n' /", "--from-paths");
    let errors = output.errors();
    assert!(
        errors.ends_with("...': No such file or directory\n") && errors.len() < 400,
        "{errors}"
    );
}
